//! The text of a page that has it only in its JSON-LD, for a script to show.

use super::page::Page;
use crate::document::{BlockKind, Builder, Detail, Extent, Parsed};
use crate::text::{head, tail};

const KEY: &str = "\"articleBody\"";
/// The body is so many times as long as all that the page shows of it.
const MIN_FACTOR: usize = 2;
/// So much of its end is looked for in the page.
const ENDING_BYTES: usize = 24;

/// The `articleBody`, if the page does not show it.
pub(super) fn unshown(page: &Page, is_main: &[bool], skipped: &[bool]) -> Option<String> {
    let main = page.runs.iter().enumerate().filter(|&(at, _)| is_main[at] && !skipped[at]);
    let shown: usize = main.map(|(_, run)| run.text.len()).sum();
    let body = page.metadata.long_text(KEY, MIN_FACTOR * shown)?;
    let middle = tail(head(&body, body.len() / 2), ENDING_BYTES);
    let is_shown =
        [middle, tail(body.trim_end(), ENDING_BYTES)].iter().any(|own| page.text.contains(own));
    (!is_shown).then_some(body)
}

pub(super) fn may_exist(page: &Page) -> bool {
    page.metadata.long_text(KEY, 0).is_some()
}

/// `body` becomes the main content, under the page's first heading.
pub(super) fn append(mut page: Parsed, body: &str, detail: Detail) -> Parsed {
    let heading = page
        .blocks
        .iter()
        .position(|block| block.extent == Extent::Main && block.kind == BlockKind::Heading(1));
    for (at, block) in page.blocks.iter_mut().enumerate() {
        if Some(at) != heading {
            block.extent = block.extent.max(Extent::Readable);
        }
    }
    let mut out = Builder::new(detail);
    out.parsed = page;
    if body.contains("</") {
        out.append(super::parse_part(body, detail));
    } else {
        htmlize::unescape(body).lines().for_each(|line| out.paragraph(BlockKind::Paragraph, line));
    }
    out.finish()
}
