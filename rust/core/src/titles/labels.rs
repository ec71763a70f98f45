//! The labels that a Markdown text defines for its links, as in `[dues]: https://example.org`.

use std::cell::OnceCell;
use std::collections::HashSet;

use memchr::memmem;

use crate::text::{first, head, is_line_break, is_space, tail};

/// A longer label is not looked for.
const MAX_LABEL_BYTES: usize = 200;
/// An address shows one of its signs within this many bytes.
const ADDRESS_BYTES: usize = 100;

pub(super) struct Labels<'t> {
    text: &'t str,
    /// Read at the first question, which most texts never ask.
    defined: OnceCell<HashSet<String>>,
}

impl<'t> Labels<'t> {
    pub(super) fn of(text: &'t str) -> Self {
        Self { text, defined: OnceCell::new() }
    }

    pub(super) fn contains(&self, label: &str) -> bool {
        let defined = self.defined.get_or_init(|| {
            let ends = memmem::find_iter(self.text.as_bytes(), "]:");
            ends.filter_map(|end| label_before(self.text, end)).map(folded).collect()
        });
        !defined.is_empty() && defined.contains(&folded(label))
    }
}

/// The label that ends at `end`, if it opens a line and an address follows it.
fn label_before(text: &str, end: usize) -> Option<&str> {
    let (before, label) = tail(&text[..end], MAX_LABEL_BYTES).rsplit_once('[')?;
    let after = head(&text[end + "]:".len()..], ADDRESS_BYTES);
    let address = after.split(is_space).find(|word| !word.is_empty())?;
    // "[^1]: ..." is a footnote.
    let defines = before.trim_end_matches(' ').ends_with(is_line_break) && first(label) != '^';
    (defines && is_address(address)).then_some(label)
}

/// Whether `word` may be a URL, a path or an anchor, and is not just the last word of a sentence.
pub(super) fn is_address(word: &str) -> bool {
    word.trim_end_matches('.').contains(['/', '.', '#']) && !word.contains(is_space)
}

/// Labels match whatever their case and their white space.
fn folded(label: &str) -> String {
    label.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}
