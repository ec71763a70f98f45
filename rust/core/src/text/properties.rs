//! What Unicode says of a character, kept once it is looked up: the standard tables are packed, and
//! a search in them takes longer than all other work on a letter.

use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use unicode_normalization::char::is_combining_mark;

const KNOWN: u8 = 1;
const WORD: u8 = 2;
const OWN_LOWER: u8 = 4;
const LETTER: u8 = 8;
const NUMBER: u8 = 16;

/// For the Basic Multilingual Plane. Threads that race store the same value.
static SEEN: [AtomicU8; 1 << 16] = [const { AtomicU8::new(0) }; 1 << 16];

#[inline]
fn properties(c: char) -> u8 {
    match SEEN.get(c as usize).map_or(0, |seen| seen.load(Relaxed)) {
        0 => look_up(c),
        known => known,
    }
}

#[cold]
fn look_up(c: char) -> u8 {
    let is_word = c.is_alphanumeric() || is_combining_mark(c);
    let is_own_lower = c.to_lowercase().next() == Some(c);
    let flags = [
        (WORD, is_word),
        (OWN_LOWER, is_own_lower),
        (LETTER, c.is_alphabetic()),
        (NUMBER, c.is_numeric()),
    ];
    let found = flags.iter().fold(KNOWN, |found, &(flag, holds)| found | (flag * u8::from(holds)));
    if let Some(seen) = SEEN.get(c as usize) {
        seen.store(found, Relaxed);
    }
    found
}

#[inline]
pub(super) fn is_word(c: char) -> bool {
    properties(c) & WORD != 0
}

#[inline]
pub(crate) fn is_letter(c: char) -> bool {
    properties(c) & LETTER != 0
}

#[inline]
pub(crate) fn is_number(c: char) -> bool {
    properties(c) & NUMBER != 0
}

/// The first character of its lower case.
#[inline]
pub(crate) fn lower(c: char) -> char {
    if properties(c) & OWN_LOWER != 0 { c } else { c.to_lowercase().next().unwrap_or(c) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_kept_is_what_the_tables_say() {
        for c in ('\0'..='\u{11000}').flat_map(|c| [c, c]) {
            assert_eq!(is_word(c), c.is_alphanumeric() || is_combining_mark(c));
            assert_eq!((is_letter(c), is_number(c)), (c.is_alphabetic(), c.is_numeric()));
            assert_eq!(Some(lower(c)), c.to_lowercase().next());
        }
    }
}
