//! What the form of a word beside a mark says: an initial, an ordinal, the start of a sentence.

use super::doubt::Short;
use super::lists::{MAX_DIGITS, enumerator, is_bullet};
use super::shape::Shape;
use crate::lexicon::{List, Word, lookup};
use crate::text::properties::is_letter;
use crate::text::reach::{look_ahead, look_back};
use crate::text::{
    FIRST_UNSPACED, MAX_WORD_BYTES, first, first_word, is_space, is_word, last_run, last_word, tail,
};

/// What no abbreviation ends in.
pub(super) const CLOSED: [char; 6] = [')', ']', '`', '"', '>', '%'];
/// As in "XVIII". Monarchs and chapters rarely count higher.
const MAX_ROMAN_LETTERS: usize = 5;
/// As in each part of "Ph.D".
const MAX_DOTTED_LETTERS: usize = 2;
/// As in each part of "Fed.R.Crim.P".
const MAX_CLIPPED_LETTERS: usize = 5;
/// As in "10.12.11.13".
const MAX_SECTION_NUMBER_BYTES: usize = 11;
/// The signs before an item's number, as in "### 1.", take no more than this.
const MAX_BULLET_BYTES: usize = 7;
/// The colon that opens a list is no further than this before the first number.
const COLON_BYTES: usize = 16;
/// How much of a list that runs on in one line is searched for the number before.
const INLINE_LIST_BYTES: usize = 2000;

/// The word before a full stop, with its inner dots: `e.g`, `U.S`, `J.-C`.
pub(super) fn dotted_word(before: &str) -> &str {
    let before = tail(before, MAX_WORD_BYTES);
    let word = last_run(before, |c| is_word(c) || c == '.' || c == '°');
    let outside = &before[..before.len() - word.len()];
    if let Some(stem) = outside.strip_suffix(".-") {
        return &before[stem.len() - last_word(stem).len()..];
    }
    let after_ellipsis = word.as_bytes().windows(2).rposition(|pair| pair == b"..").unwrap_or(0);
    word[after_ellipsis..].trim_start_matches('.')
}

pub(super) fn is_initial(word: &str, rest: &str) -> bool {
    word.chars().count() == 1 && rest.starts_with('.')
}

/// Whether the text starts with a capitalised function word, which names rarely do.
pub(super) fn starts_afresh(word: &str, rest: &str, known: Word) -> bool {
    let in_names = matches!(word, "De" | "Van" | "Von" | "Da" | "Di" | "Del" | "Du" | "Do" | "Al");
    (known.class.is_function() || known.is(List::Opener))
        && Shape::of(word) == Shape::Title
        && !is_initial(word, rest)
        && !in_names
}

/// Whether the text after a semicolon is written as a new sentence.
pub(super) fn restarts(after: &str) -> bool {
    let word = first_word(after);
    let rest = &after[word.len()..];
    // Citations are strung together with semicolons: "...; In re Marlow; See also ...".
    if !first(word).is_uppercase() || word == "I" || after.starts_with("In re ") {
        return false;
    }
    let known = lookup(word).any();
    known.class.is_function() && rest.starts_with([' ', ',']) && starts_afresh(word, rest, known)
}

pub(super) fn is_roman(word: &str) -> bool {
    (1..=MAX_ROMAN_LETTERS).contains(&word.len()) && word.bytes().all(|b| b"IVX".contains(&b))
}

/// The `s` of "Ada's" or "km/s", which is no initial. A Hebrew acronym has a mark before its last letter.
pub(super) fn is_suffix(word: &str, lead: &str) -> bool {
    let is_hebrew_letter = matches!(first(word), 'א'..='ת') && word.chars().count() == 1;
    let marks: &[char] =
        if is_hebrew_letter { &['"', '״', '”'] } else { &['\'', '’', '/', '_', '&'] };
    (word.len() == 1 || is_hebrew_letter)
        && lead.strip_suffix(marks).is_some_and(|stem| stem.ends_with(is_word))
}

pub(super) fn abbreviation_by_form(word: &str, listed: bool) -> Short {
    let is_brief =
        |part: &str| part.chars().count() <= MAX_DOTTED_LETTERS && is_letter(first(part));
    let is_clipped = |part: &str| {
        let part = part.trim_start_matches(|c: char| c.is_ascii_digit());
        is_brief(part) || Shape::of(part) == Shape::Title && part.len() <= MAX_CLIPPED_LETTERS
    };
    // One syllable of Korean or Chinese is a whole word.
    let is_letter = word.chars().count() == 1 && is_brief(word) && first(word) < FIRST_UNSPACED;
    if is_letter && first(word).is_uppercase() {
        Short::Initial
    } else if listed {
        Short::Listed
    } else if is_letter {
        Short::Letter
    } else if word.contains('.') && word.split('.').all(is_clipped) {
        Short::Dotted
    } else {
        Short::No
    }
}

pub(super) fn is_small_number(digits: &[u8]) -> bool {
    (1..=MAX_DIGITS).contains(&digits.len()) && digits.iter().all(u8::is_ascii_digit)
}

/// A day, a rank or a monarch's number. Four digits are a year, which may end a sentence.
pub(super) fn is_ordinal(word: &str) -> bool {
    let is_date = word.len() <= "31.12".len()
        && word
            .as_bytes()
            .split(|&b| b == b'.')
            .all(|part| part.len() <= "31".len() && is_small_number(part));
    is_roman(word) || is_small_number(word.as_bytes()) || is_date
}

/// Whether `word` numbers a list item or section: it opens one, or goes on counting.
pub(super) fn is_item_number(before: &str, word: &str, lead: &str) -> bool {
    let numeric = word.len() <= MAX_SECTION_NUMBER_BYTES
        && first(word).is_ascii_digit()
        && word.as_bytes().split(|&b| b == b'.').all(is_small_number);
    if !(numeric || is_roman(word) || word.len() == 1) {
        return false;
    }
    let opens = look_ahead(lead, MAX_BULLET_BYTES) == lead && !lead.contains(is_word)
        || lead.strip_suffix(' ').is_some_and(|lead| lead.ends_with(is_bullet));
    let after_colon = matches!(word, "1" | "a")
        && lead.ends_with(is_space)
        && look_back(lead, COLON_BYTES).trim_end().ends_with(':');
    let counts_on = || {
        let Some(item) = enumerator(before) else { return false };
        !item.ends_in_bracket()
            && lead.ends_with(' ')
            && item.is_followed_by(look_ahead(lead, INLINE_LIST_BYTES), word)
    };
    opens || after_colon || counts_on()
}
