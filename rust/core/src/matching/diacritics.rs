//! Text without its diacritics, and the way back to the original offsets.

use std::borrow::Cow;

use unicode_normalization::char::{canonical_combining_class, decompose_canonical};

use super::pattern::class_of;
use crate::lazy::Lazy;

/// Below this lie all diacritics and all letters that have one built in, bar a few rare scripts'.
const TABLE_END: char = '\u{10000}';

/// What each character becomes: its base letter, or `None` for a diacritic.
/// Vowel signs of Indic scripts are marks too, but they spell the word and so stay.
static BARE: Lazy<Vec<Option<char>>> = Lazy::new(|| {
    let marks = class_of(r"[\p{Mn}&&\p{Diacritic}]");
    let is_diacritic = |c: char| {
        canonical_combining_class(c) >= 200
            || marks.ranges().iter().any(|range| (range.start()..=range.end()).contains(&c))
    };
    let mut table = vec![None; TABLE_END as usize];
    for c in '\0'..TABLE_END {
        let mut letters = Vec::new();
        decompose_canonical(c, |part| letters.push(part));
        let parts = letters.len();
        letters.retain(|&part| part < '\u{300}' || !is_diacritic(part));
        table[c as usize] = match letters[..] {
            [] => None,
            [base] if parts > 1 && base.is_alphabetic() => Some(base),
            _ => Some(c),
        }
        .map(unstruck);
    }
    table
});

/// Unicode gives letters with a stroke no decomposition.
fn unstruck(c: char) -> char {
    "łŁøØđĐħĦ"
        .chars()
        .zip("lLoOdDhH".chars())
        .find(|&(struck, _)| struck == c)
        .map_or(c, |(_, bare)| bare)
}

pub(super) fn bare(c: char) -> Option<char> {
    if c.is_ascii() || c >= TABLE_END { Some(c) } else { BARE[c as usize] }
}

/// The characters that [`bare`] turns into another, with that other.
pub(super) fn accented() -> impl Iterator<Item = (char, char)> {
    ('\u{80}'..TABLE_END).filter_map(|c| Some((c, bare(c).filter(|&base| base != c)?)))
}

/// The text that a matcher searches in place of the original.
pub(super) struct View<'t> {
    pub text: Cow<'t, str>,
    /// Where the view starts in the original.
    origin: usize,
    /// The offsets in the view and in the original just past each character that changed length.
    shifts: Vec<(usize, usize)>,
}

impl<'t> View<'t> {
    pub(super) fn new(part: &'t str, origin: usize, strip: bool) -> Self {
        if !strip || part.is_ascii() {
            return Self { text: part.into(), origin, shifts: Vec::new() };
        }
        let (mut text, mut shifts) = (String::with_capacity(part.len()), Vec::new());
        for (at, c) in part.char_indices() {
            let base = bare(c);
            text.extend(base);
            if base.map(char::len_utf8) != Some(c.len_utf8()) {
                shifts.push((text.len(), origin + at + c.len_utf8()));
            }
        }
        Self { text: text.into(), origin, shifts }
    }

    /// The last shift that `passed` holds for.
    #[inline]
    fn shift(&self, passed: impl Fn(&(usize, usize)) -> bool) -> (usize, usize) {
        self.shifts[..self.shifts.partition_point(passed)]
            .last()
            .copied()
            .unwrap_or((0, self.origin))
    }

    /// A dropped mark stays with the letter before it.
    #[inline]
    pub(super) fn to_original(&self, at: usize) -> usize {
        let (view, original) = self.shift(|&(view, _)| view <= at);
        original + (at - view)
    }

    #[inline]
    pub(super) fn to_view(&self, at: usize) -> usize {
        let (view, original) = self.shift(|&(_, original)| original <= at);
        view + at.saturating_sub(original)
    }
}
