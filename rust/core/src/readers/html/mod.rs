//! Web pages: one pass from markup to text, blocks and stated titles.
//!
//! `scanner` cuts the markup into tokens, and `reader` follows the open elements and gathers the
//! text into a `Page`. `navigation`, `main_content`, `headline` and `description` then judge that page. Time and
//! memory are linear in the markup, which is never refused. `dom` stands apart: it builds a whole
//! tree, for selectors.

mod attributes;
mod blocks;
mod byline;
mod cues;
mod description;
pub mod dom;
mod fragment;
mod grid;
mod headline;
mod linked_body;
mod main_content;
mod meta_tags;
mod metadata;
mod navigation;
mod page;
mod reader;
mod scanner;
mod stack;
mod streaming;
mod tags;
mod unseen;
mod writer;

pub use description::day_in_address;
pub use fragment::strip_tags;
pub(crate) use grid::Grid;
pub use main_content::training;
pub use meta_tags::meta_tags;
pub use stack::MAX_DEPTH;

use self::page::Page;
use crate::document::{Detail, Metadata, Parsed};

/// Reads a page.
///
/// ```
/// use rubricate_core::document::{Detail, Extent};
/// use rubricate_core::readers::html;
///
/// let page = html::parse("<nav>Home</nav><h1>Dues</h1><p>They rise.", Detail::Text);
/// assert_eq!(page.plain_text(Extent::Readable).text, "Dues\n\nThey rise.");
/// assert_eq!(page.headline().unwrap().text, "Dues");
/// ```
pub fn parse(html: &str, detail: Detail) -> Parsed {
    reader::with_page(html, |page| {
        let skipped = navigation::skipped_runs(&page);
        let main = main_content::of(&page, &skipped);
        let (stated_titles, site) = headline::stated_titles(&page, &main.is_main);
        let metadata = match detail {
            Detail::Headline => Metadata { title: page.metadata.title(), ..Metadata::default() },
            _ => description::of(&page, &site, &main, &skipped),
        };
        Parsed {
            stated_titles,
            metadata,
            ..with_linked_body(page, &skipped, &main.is_main, detail)
        }
    })
}

/// The readable blocks of [`parse`] and the page's `<title>`, for a caller that needs no more.
pub fn parse_readable(html: &str, detail: Detail) -> Parsed {
    reader::with_page(html, |page| {
        let skipped = navigation::skipped_runs(&page);
        // The main content is readable even where it looks like navigation, or is only linked.
        let is_main = match skipped.contains(&true) || linked_body::may_exist(&page) {
            true => main_content::of(&page, &skipped).is_main,
            false => vec![false; skipped.len()],
        };
        let metadata = Metadata { title: page.metadata.title(), ..Metadata::default() };
        Parsed { metadata, ..with_linked_body(page, &skipped, &is_main, detail) }
    })
}

fn with_linked_body(page: Page, skipped: &[bool], is_main: &[bool], detail: Detail) -> Parsed {
    let body = linked_body::unshown(&page, is_main, skipped);
    let mut parsed = blocks::of(page, skipped, is_main, detail);
    if let Some(body) = body {
        parsed = linked_body::append(parsed, &body, detail);
    }
    Parsed { is_web_page: true, ..parsed }
}

/// Only the blocks, for HTML that is a part of another document.
pub fn parse_part(html: &str, detail: Detail) -> Parsed {
    reader::with_page(html, |page| {
        let skipped = navigation::skipped_runs(&page);
        blocks::of(page, &skipped, &vec![false; skipped.len()], detail)
    })
}
