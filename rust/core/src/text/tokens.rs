//! Cuts text into words.

use wide::u8x16;

use crate::Span;
use crate::text::scan::{alphanumeric, equals, runs};
use crate::text::{first, is_han, is_hiragana, is_katakana, is_unspaced, is_word};

/// No Chinese or Japanese letter starts with a lower byte. Testing this spares decoding the others.
pub(crate) const UNSPACED_FIRST_BYTE: u8 = 0xe3;

#[inline(always)]
fn word_bytes(lane: u8x16) -> u8x16 {
    // A byte outside ASCII has its top bit set already.
    alphanumeric(lane) | lane
}

/// The kinds of letter that never share a word.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Script {
    Spaced,
    Han,
    Hiragana,
    Katakana,
}

impl Script {
    /// `None` if `c` belongs in no word.
    #[inline]
    fn of(c: char) -> Option<Self> {
        if !is_unspaced(c) {
            (is_word(c) || c == '_').then_some(Self::Spaced)
        } else if is_hiragana(c) {
            Some(Self::Hiragana)
        } else if is_katakana(c) {
            Some(Self::Katakana)
        } else {
            Some(Self::Han)
        }
    }
}

/// Cuts a run of bytes where a character is no letter, or Japanese changes script.
fn split_wide(text: &str, run: Span, found: &mut impl FnMut(Span)) {
    let (mut start, mut current) = (run.start, None);
    for (offset, c) in text[run.clone()].char_indices().chain([(run.len(), ' ')]) {
        let next = Script::of(c);
        if next != current {
            if current.is_some() {
                found(start..run.start + offset);
            }
            (start, current) = (run.start + offset, next);
        }
    }
}

#[inline(always)]
fn split(text: &str, select: impl Fn(u8x16) -> u8x16, mut found: impl FnMut(Span)) {
    let ascii = text.is_ascii();
    runs(text.as_bytes(), select, |run| {
        if ascii || text.as_bytes()[run.clone()].is_ascii() {
            found(run)
        } else {
            split_wide(text, run, &mut found)
        }
    });
}

/// The runs of letters, digits and underscores.
#[inline]
pub(crate) fn words(text: &str, found: impl FnMut(Span)) {
    split(text, |lane| word_bytes(lane) | equals(lane, b'_'), found);
}

/// The runs of letters and digits. Han characters come as overlapping pairs, since most words
/// have two and nothing marks where they end.
#[inline]
pub(crate) fn terms(text: &str, mut found: impl FnMut(Span)) {
    split(text, word_bytes, |word| {
        if text.as_bytes()[word.start] < UNSPACED_FIRST_BYTE || !is_han(first(&text[word.start..]))
        {
            return found(word);
        }
        let mut chars = text[word.clone()]
            .char_indices()
            .map(|(at, c)| word.start + at..word.start + at + c.len_utf8());
        let mut previous = chars.next().expect("a word has a character");
        if previous.end == word.end {
            found(previous.clone());
        }
        for next in chars {
            found(previous.start..next.end);
            previous = next;
        }
    });
}
