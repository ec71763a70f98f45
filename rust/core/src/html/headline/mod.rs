//! The titles that a page states, and which of them is its headline.

use super::page::Page;
use super::tags::Tag;
use crate::parsed::StatedTitle;

/// Best first. `is_main` marks the runs of the main content.
pub(super) fn stated_titles(page: &Page, _is_main: &[bool]) -> Vec<StatedTitle> {
    let heading = page.elements.iter().find(|element| element.tag == Tag::H1);
    let heading = heading.map(|element| page.text[element.text.clone()].trim().replace('\n', " "));
    let stated = [
        ("h1", heading),
        ("og:title", page.metadata.named(&["og:title"])),
        ("title", page.metadata.title()),
    ];
    let titles = stated.into_iter();
    titles
        .filter_map(|(source, text)| Some(StatedTitle { text: text?, source, weight: 1.0 }))
        .collect()
}
