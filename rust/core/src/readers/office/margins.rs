//! Page headers and footers, which mostly repeat the title or count the pages.

use foldhash::HashSet;

use crate::document::Parsed;

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty())
}

/// Of the blocks from the place `first` on, keeps those that have a word which none before has.
pub fn drop_repeated(parsed: &mut Parsed, first: usize) {
    let mut margins = parsed.blocks.split_off(first);
    let Some(start) = margins.first().map(|block| block.span.start) else { return };
    let own = parsed.text[start..].to_lowercase();
    let mut new: HashSet<_> = words(&own).map(String::from).collect();
    for word in words(&parsed.text[..start].to_lowercase()) {
        if new.remove(word) && new.is_empty() {
            break;
        }
    }
    margins.retain(|block| {
        words(&parsed.text_in(block).to_lowercase()).filter(|word| new.remove(*word)).count() > 0
    });
    parsed.blocks.extend(margins);
}
