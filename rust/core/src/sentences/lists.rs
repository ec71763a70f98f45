//! The bullets and numbers of list items.

use crate::lexicon::{Class, lookup};
use crate::text::reach::look_ahead;
use crate::text::{first, is_word, last_word};

/// A number with more digits is a year.
pub(super) const MAX_DIGITS: usize = 3;
/// No item of a list that runs on in one line is longer than this.
const INLINE_ITEM_BYTES: usize = 1000;

/// The number or letter of a list item: `1.`, `b)`, `(3)`, `2.)`.
pub(super) struct Enumerator<'t> {
    open: &'t str,
    label: &'t str,
    close: &'t str,
}

/// The enumerator that `text` starts with.
#[inline]
pub(super) fn enumerator(text: &str) -> Option<Enumerator<'_>> {
    let bytes = text.as_bytes();
    if bytes.get(1)?.is_ascii_alphabetic() && bytes[0] != b'(' {
        return None;
    }
    let open = usize::from(bytes.first() == Some(&b'('));
    let digits =
        bytes[open..].iter().take(MAX_DIGITS + 1).take_while(|b| b.is_ascii_digit()).count();
    let label = match digits {
        0 if bytes.get(open)?.is_ascii_lowercase() => open + 1,
        1..=MAX_DIGITS => open + digits,
        _ => return None,
    };
    let close = match bytes[label..] {
        [b'.', b')', b' ' | b'\t', ..] => label + 2,
        [b')' | b'.', b' ' | b'\t', ..] => label + 1,
        _ => return None,
    };
    Some(Enumerator { open: &text[..open], label: &text[open..label], close: &text[label..close] })
}

impl Enumerator<'_> {
    fn len(&self) -> usize {
        self.open.len() + self.label.len() + self.close.len()
    }

    pub(super) fn ends_in_bracket(&self) -> bool {
        self.close.ends_with(')')
    }

    /// Whether `label` is the next one in a list that this item opens and `text` continues.
    pub(super) fn is_followed_by(&self, text: &str, label: &str) -> bool {
        let previous = match (label.parse::<u32>(), label.as_bytes()) {
            (Ok(number @ 1..), _) => (number - 1).to_string(),
            (_, &[letter @ b'b'..=b'z']) => char::from(letter - 1).to_string(),
            _ => return false,
        };
        self.label == previous || text.contains(&format!(" {previous}. "))
    }

    fn successor(&self) -> String {
        let label = match self.label.parse::<u32>() {
            Ok(number) => (number + 1).to_string(),
            Err(_) => char::from(self.label.as_bytes()[0] + 1).to_string(),
        };
        format!(" {}{label}{} ", self.open, self.close)
    }
}

/// A sign that has no other use than to open an item.
pub(super) fn is_bullet(c: char) -> bool {
    matches!(c, '•' | '◦' | '‣' | '⁃' | '▪' | '■' | '●' | '○')
}

/// Where the second item starts in "1) Rinse the jar 2) Dry the lid".
#[inline(always)]
pub(super) fn next_inline_item(sentence: &str) -> Option<usize> {
    if starts_as_prose(sentence) { None } else { second_item(sentence) }
}

/// Most sentences and lines start with a capital, and no marker does.
#[inline(always)]
fn starts_as_prose(text: &str) -> bool {
    text.as_bytes().first().is_some_and(u8::is_ascii_uppercase)
}

fn second_item(sentence: &str) -> Option<usize> {
    let bullet = first(sentence);
    if is_bullet(bullet) {
        let item = look_ahead(sentence, INLINE_ITEM_BYTES);
        let text_start = item.find(is_word)?;
        let mut bullets = item.match_indices(bullet).map(|(at, _)| at);
        return bullets.find(|&at| at > text_start && item[..at].ends_with(' '));
    }
    let item = enumerator(sentence)?;
    let rest = look_ahead(&sentence[item.len()..], INLINE_ITEM_BYTES);
    // Most items have no second mark, which is quicker to see than to spell the successor.
    memchr::memchr(item.close.as_bytes()[0], &rest.as_bytes()[..rest.len().saturating_sub(2)])?;
    let successor = item.successor();
    let at = item.len() + rest.find(&successor)?;
    // "1. Juli bis 2. August" is no list.
    let joined = lookup(last_word(&sentence[..at])).any().class <= Class::Conjunction;
    (first(&sentence[at + successor.len()..]).is_uppercase() && !joined).then_some(at + 1)
}

/// The length of the bullet or enumerator that `text` starts with.
#[inline(always)]
pub(crate) fn list_marker(text: &str) -> Option<usize> {
    if starts_as_prose(text) { None } else { marker_length(text) }
}

fn marker_length(text: &str) -> Option<usize> {
    match first(text) {
        c @ ('-' | '*' | '+' | '–' | '—' | '·') => {
            text[c.len_utf8()..].starts_with([' ', '\t']).then_some(c.len_utf8())
        }
        c if is_bullet(c) || matches!(c, '・' | '①'..='⑳') => Some(c.len_utf8()),
        _ => enumerator(text).map(|item| item.len()),
    }
}
