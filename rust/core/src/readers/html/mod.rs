//! Web pages: one pass from markup to text, blocks and stated titles.
//!
//! `scanner` cuts the markup into tokens, and `reader` follows the open elements and gathers the
//! text into a `Page`. `navigation`, `main_content` and `headline` then judge that page. Time and
//! memory are linear in the markup, which is never refused. `dom` stands apart: it builds a whole
//! tree, for selectors.

mod attributes;
pub mod dom;
mod fragment;
mod headline;
mod main_content;
mod meta_tags;
mod metadata;
mod navigation;
mod page;
mod reader;
mod scanner;
mod stack;
mod tags;
mod writer;

pub use fragment::strip_tags;
pub use main_content::training;
pub use meta_tags::meta_tags;
pub use stack::MAX_DEPTH;

use crate::document::{Block, BlockKind, Extent, Parsed};
use page::{Element, Page};
use tags::Tag;

/// Reads a page.
///
/// ```
/// use rubricate_core::{document::Extent, readers::html};
///
/// let page = html::parse("<nav>Home</nav><h1>Dues</h1><p>They rise.");
/// assert_eq!(page.text_of(Extent::Readable), "Dues\n\nThey rise.");
/// assert_eq!(page.headline().unwrap().text, "Dues");
/// ```
pub fn parse(html: &str) -> Parsed {
    let page = reader::read(html);
    let skipped = navigation::skipped_runs(&page);
    let is_main = main_content::main_runs(&page, &skipped);
    Parsed {
        blocks: blocks(&page, &skipped, &is_main),
        stated_titles: headline::stated_titles(&page, &is_main),
        title: page.metadata.title(),
        description: page.metadata.description(),
        creator: page.metadata.creator(),
        language: page.metadata.language(),
        text: page.text,
    }
}

fn blocks(page: &Page, skipped: &[bool], is_main: &[bool]) -> Vec<Block> {
    let kinds = page.inherited(BlockKind::Paragraph, kind_inside);
    let blocks = page.runs.iter().enumerate().map(|(at, run)| Block {
        kind: kinds[run.element],
        span: run.text.clone(),
        gap: run.gap,
        extent: match (is_main[at], skipped[at]) {
            (true, _) => Extent::Main,
            (false, false) => Extent::Readable,
            (false, true) => Extent::Everything,
        },
    });
    blocks.collect()
}

fn kind_inside(outer: BlockKind, element: &Element) -> BlockKind {
    match element.tag {
        Tag::Li | Tag::Dt | Tag::Dd => BlockKind::Item,
        Tag::Td | Tag::Th => BlockKind::Cell,
        Tag::Pre => BlockKind::Preformatted,
        Tag::P if outer == BlockKind::Cell => BlockKind::Paragraph,
        tag => tag.heading_level().map_or(outer, BlockKind::Heading),
    }
}
