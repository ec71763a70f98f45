//! The labels that a Markdown text defines for its links, as in `[dues]: https://example.org`.

use std::cell::OnceCell;
use std::collections::HashSet;

use memchr::memmem;

use crate::text::{BOM, first, first_line, head, is_line_break, is_space, tail};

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

/// The label that ends at `end`, if it opens a line that has only an address and its title besides.
fn label_before(text: &str, end: usize) -> Option<&str> {
    let (before, label) = tail(&text[..end], MAX_LABEL_BYTES).rsplit_once('[')?;
    let before = before.trim_end_matches([' ', BOM]);
    let opens_line = before.ends_with(is_line_break) || before.is_empty() && end < MAX_LABEL_BYTES;
    let after = first_line(head(&text[end + "]:".len()..], ADDRESS_BYTES).trim_start());
    let mut words = after.split_whitespace();
    // The full stop of "[Ada]: Yes." makes no address.
    let defines = words.next().is_some_and(|word| is_address(word.trim_end_matches('.')))
        && words.next().is_none_or(|title| title.starts_with(['"', '\'', '(']));
    // "[^1]: ..." is a footnote.
    (opens_line && defines && first(label) != '^').then_some(label)
}

/// Whether `word` may be a URL, a path or an anchor.
pub(super) fn is_address(word: &str) -> bool {
    word.contains(['/', '.', '#']) && !word.contains(is_space)
}

/// Labels match whatever their case and their white space.
fn folded(label: &str) -> String {
    label.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}
