//! Character classes and cursor moves that every algorithm shares.

mod language;
pub(crate) mod properties;
pub(crate) mod reach;
pub(crate) mod scan;
pub(crate) mod tokens;

use std::borrow::Cow;

use crate::Span;
pub use language::Language;
use scan::{Cursor, LANE, Window, alphanumeric, any_of, bits, lane, within};

pub(crate) const BOM: char = '\u{feff}';
/// No letter of Chinese or Japanese comes before this one.
pub(crate) const FIRST_UNSPACED: char = '々';
/// No listed word is longer.
pub(crate) const MAX_WORD_BYTES: usize = 48;

/// White space as Python's `str.isspace` has it.
#[inline]
pub(crate) fn is_space(c: char) -> bool {
    c.is_whitespace() || ('\x1c'..='\x1f').contains(&c)
}

#[inline]
pub(crate) fn is_line_break(c: char) -> bool {
    matches!(c, '\n' | '\r' | '\x0c' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// A letter, a digit, or a mark that belongs to one.
#[inline]
pub(crate) fn is_word(c: char) -> bool {
    match c {
        '\0'..='\x7f' => c.is_ascii_alphanumeric(),
        'à'..='ö' | 'а'..='я' | 'ぁ'..='ゖ' | 'ァ'..='ヺ' | '一'..='鿿' => true,
        _ => properties::is_word(c),
    }
}

pub(crate) fn is_han(c: char) -> bool {
    matches!(c, '々' | '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{3ffff}')
}

pub(crate) fn is_hiragana(c: char) -> bool {
    ('ぁ'..='ゟ').contains(&c)
}

pub(crate) fn is_katakana(c: char) -> bool {
    matches!(c, 'ァ'..='ヺ' | 'ー'..='ヿ' | 'ｦ'..='ﾟ')
}

/// A letter of Chinese or Japanese, which put no spaces between words.
#[inline]
pub(crate) fn is_unspaced(c: char) -> bool {
    c >= FIRST_UNSPACED && (is_han(c) || is_hiragana(c) || is_katakana(c))
}

/// The first character, or NUL if there is none.
#[inline]
pub(crate) fn first(text: &str) -> char {
    text.chars().next().unwrap_or('\0')
}

/// The last character, or NUL if there is none.
#[inline]
pub(crate) fn last(text: &str) -> char {
    text.chars().next_back().unwrap_or('\0')
}

/// The first offset from `at` on whose character fails `test`.
#[inline]
pub(crate) fn skip(text: &str, at: usize, test: impl Fn(char) -> bool) -> usize {
    text.len() - text[at..].trim_start_matches(test).len()
}

/// The first offset from `at` on that is not white space.
#[inline]
pub(crate) fn skip_space(text: &str, mut at: usize) -> usize {
    let bytes = text.as_bytes();
    while matches!(bytes.get(at), Some(b' ' | b'\n' | b'\r')) {
        at += 1;
    }
    if bytes.get(at).is_some_and(u8::is_ascii_graphic) { at } else { skip(text, at, is_space) }
}

/// At most the first `bytes` bytes. Bounded looks keep the algorithms linear.
#[inline]
pub(crate) fn head(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}

/// At most the last `bytes` bytes.
#[inline]
pub(crate) fn tail(text: &str, bytes: usize) -> &str {
    &text[text.ceil_char_boundary(text.len().saturating_sub(bytes))..]
}

/// In any case of its ASCII letters.
#[inline]
pub(crate) fn opens_with(bytes: &[u8], start: &str) -> bool {
    bytes.get(..start.len()).is_some_and(|own| own.eq_ignore_ascii_case(start.as_bytes()))
}

/// The first `count` code points.
pub(crate) fn take_chars(text: &str, count: usize) -> &str {
    if text.len() <= count {
        return text;
    }
    let (mut at, mut left) = (0, count);
    while let Some(bytes) = text.as_bytes()[at..].first_chunk::<LANE>() {
        let mut starts = !within(lane(bytes, 0), 0x80, 0xbf).to_bitmask() as u16;
        if left < starts.count_ones() as usize {
            (0..left).for_each(|_| starts &= starts - 1);
            return &text[..at + starts.trailing_zeros() as usize];
        }
        (at, left) = (at + LANE, left - starts.count_ones() as usize);
    }
    let end = (at..text.len()).filter(|&at| text.is_char_boundary(at)).nth(left);
    &text[..end.unwrap_or(text.len())]
}

/// The word that `text` starts with, cut short if it is longer than any listed word.
#[inline]
pub(crate) fn first_word(text: &str) -> &str {
    let text = head(text, MAX_WORD_BYTES);
    &text[..skip(text, ascii_word_at_start(text), is_word)]
}

/// The word that `text` ends with, cut short likewise.
#[inline]
pub(crate) fn last_word(text: &str) -> &str {
    last_run(text, is_word)
}

/// The same for the characters that pass `test`, as every ASCII letter and digit must.
#[inline]
pub(crate) fn last_run(text: &str, test: impl Fn(char) -> bool) -> &str {
    let text = tail(text, MAX_WORD_BYTES);
    let rest = &text[..text.len() - ascii_word_at_end(text)];
    &text[rest.trim_end_matches(test).len()..]
}

/// How many of the first [`LANE`] bytes are ASCII letters or digits in a row; zero in a shorter
/// text. A loop over them would mispredict where the word ends.
#[inline]
fn ascii_word_at_start(text: &str) -> usize {
    text.as_bytes().first_chunk().map_or(0, |bytes| alphanumerics(bytes).trailing_ones() as usize)
}

#[inline]
fn ascii_word_at_end(text: &str) -> usize {
    text.as_bytes().last_chunk().map_or(0, |bytes| alphanumerics(bytes).leading_ones() as usize)
}

#[inline]
fn alphanumerics(bytes: &[u8; LANE]) -> u16 {
    alphanumeric(lane(bytes, 0)).to_bitmask() as u16
}

/// The words of a short text.
pub(crate) fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|c| !is_word(c)).filter(|word| !word.is_empty())
}

/// `text` up to its first line break. One scan looks for all kinds of break, so it costs the length
/// of the line whichever kind ends it.
pub(crate) fn first_line(text: &str) -> &str {
    let (mut cursor, mut from) = (Cursor::default(), 0);
    while let Some(hit) = cursor.seek(text.as_bytes(), from, line_break_bytes) {
        let at = text.floor_char_boundary(hit);
        if is_line_break(first(&text[at..])) {
            return &text[..at];
        }
        from = hit + 1;
    }
    text
}

/// Selects the last byte of each line break, and bytes of some other characters.
#[inline(always)]
fn line_break_bytes(window: &Window) -> u64 {
    bits(|at| any_of(lane(window, at), b"\n\r\x0c\x85\xa8\xa9"))
}

/// How many line breaks `gap` holds. CRLF is one.
pub(crate) fn line_breaks(gap: &str) -> usize {
    gap.char_indices().filter(|&(at, c)| is_line_break(c) && !gap[at..].starts_with("\r\n")).count()
}

/// With `\n` for each CRLF and each lone CR.
pub(crate) fn with_line_feeds(text: &str) -> Cow<'_, str> {
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text.into()
    }
}

/// Where `part`, a slice of `text`, lies in it.
pub(crate) fn span_of(text: &str, part: &str) -> Span {
    let start = part.as_ptr() as usize - text.as_ptr() as usize;
    start..start + part.len()
}

/// Turns byte offsets into code-point offsets, at the cost of the distance between two calls.
pub struct CodePoints<'t> {
    text: &'t str,
    byte: usize,
    point: usize,
}

impl<'t> CodePoints<'t> {
    /// A cursor at the start of `text`.
    pub fn new(text: &'t str) -> Self {
        Self { text, byte: 0, point: 0 }
    }

    /// The number of code points before `byte`.
    pub fn at(&mut self, byte: usize) -> usize {
        if byte >= self.byte {
            self.point += self.text[self.byte..byte].chars().count();
        } else {
            self.point -= self.text[byte..self.byte].chars().count();
        }
        self.byte = byte;
        self.point
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn starts_and_ends_agree_with_the_iterators() {
        let mut rng = fastrand::Rng::with_seed(7);
        let pieces = ["a", "Z", "09", "harbour", "é", "港", "@", "[", "`", "{", "/", ":", " "];
        for _ in 0..5000 {
            let text: String =
                (0..rng.usize(..20)).map(|_| pieces[rng.usize(..pieces.len())]).collect();
            let (is_gap, count) = (|c| !is_word(c), rng.usize(..40));
            assert_eq!(take_chars(&text, count), String::from_iter(text.chars().take(count)));
            assert_eq!(Some(first_word(&text)), head(&text, MAX_WORD_BYTES).split(is_gap).next());
            assert_eq!(Some(last_word(&text)), tail(&text, MAX_WORD_BYTES).rsplit(is_gap).next());
        }
    }

    #[test]
    fn first_line_agrees_with_split() {
        let mut rng = fastrand::Rng::with_seed(3);
        // These share bytes with the line breaks.
        let letters = ['a', 'é', 'è', 'Å', '…', '\u{2a28}'];
        for c in (char::MIN..=char::MAX).filter(|&c| is_line_break(c)).chain(['a']) {
            for length in 0..150 {
                let line: String =
                    (0..length).map(|_| letters[rng.usize(..letters.len())]).collect();
                let text = format!("{line}{c}{line}");
                assert_eq!(Some(first_line(&text)), text.split(is_line_break).next());
            }
        }
    }
}
