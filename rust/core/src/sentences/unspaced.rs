//! Judges the marks of scripts that put no space after them, and those whose space was forgotten.

use super::mark::{Closer, Kind, Mark};
use super::shape::Shape;
use crate::lexicon::{List, lookup};
use crate::text::properties::{is_letter, is_number};
use crate::text::reach::{look_ahead, look_back};
use crate::text::{first, first_word, is_space, is_unspaced, last, last_word};

/// What is no longer than this before a `．` is the number of a list item.
const MAX_LABEL_BYTES: usize = 6;
/// A brief aside reaches no further from the mark than thirty Chinese characters.
const ASIDE_BYTES: usize = 90;
/// In a script without case, a shorter word before a full stop is an abbreviation.
const MIN_UNCASED_LETTERS: usize = 3;

/// Whether Japanese text starts with a particle that binds it to a quotation or name before it.
pub(super) fn starts_with_particle(text: &str) -> bool {
    const OPENERS: [&str; 12] = [
        "とても",
        "ところ",
        "とにかく",
        "ともかく",
        "とはいえ",
        "とりあえず",
        "でも",
        "では",
        "はい",
        "はじめ",
        "もう",
        "もし",
    ];
    (text.starts_with(['と', 'の', 'を', 'が', 'は', 'に', 'で', 'も', 'や', 'っ'])
        || text.starts_with("など"))
        && !OPENERS.iter().any(|opener| text.starts_with(opener))
}

/// Marks that need no space after them.
pub(super) fn ends_in_script(
    before: &str,
    mark: &Mark,
    gap: &str,
    after: &str,
    text: &str,
) -> bool {
    let terminator = first(&text[mark.start..]);
    if terminator == '．'
        && !is_unspaced(last(before))
        && (gap.is_empty() || look_ahead(before, MAX_LABEL_BYTES) == before)
    {
        return false;
    }
    // A verse number, as in "॥ १ ॥", belongs to its verse.
    if terminator == '॥' && is_number(first(after)) {
        return false;
    }
    if !gap.is_empty() {
        return true;
    }
    let full_stop = matches!(terminator, '。' | '｡' | '．');
    match mark.closer {
        _ if mark.kind == Kind::Ellipsis => false,
        Closer::Bracket => full_stop && !starts_with_particle(after),
        Closer::None if inside_short_brackets(before, after) => false,
        _ => full_stop || !starts_with_particle(after),
    }
}

/// Whether the mark lies in a brief aside or title that the sentence goes on after.
fn inside_short_brackets(before: &str, after: &str) -> bool {
    const PAIRS: [(char, char); 4] = [('（', '）'), ('《', '》'), ('「', '」'), ('『', '』')];
    let (before, after) = (look_back(before, ASIDE_BYTES), look_ahead(after, ASIDE_BYTES));
    let is_bracket = |c| PAIRS.iter().any(|&(open, close)| c == open || c == close);
    let Some(opener) = before.chars().rfind(|&c| is_bracket(c)) else { return false };
    after.chars().find(|&c| is_bracket(c)).is_some_and(|closer| PAIRS.contains(&(opener, closer)))
}

/// A forgotten space, as opposed to a number, a URL or a qualified name.
pub(super) fn ends_without_space(before: &str, mark: &Mark, after: &str) -> bool {
    let next = first(after);
    if next.is_lowercase() || !is_letter(next) {
        return false;
    }
    let (left, right) = (last_word(before), first_word(after));
    let ahead = &after[right.len()..];
    let behind = last(&before[..before.len() - left.len()]);
    let in_prose = (behind == '\0' || is_space(behind) || behind == '\'')
        && (ahead.is_empty() || ahead.starts_with([' ', ',', '\'', '’', '\n', '\r']));
    let known = lookup(left).any();
    if !in_prose || known.is(List::Prefix) {
        return false;
    }
    match (Shape::of(left), Shape::of(right)) {
        (Shape::Uncased, Shape::Uncased) => {
            mark.kind != Kind::Ellipsis
                && left.chars().count() >= MIN_UNCASED_LETTERS
                && right.chars().count() > 1
        }
        (Shape::Lower | Shape::Title, Shape::Title) if left.chars().count() > 1 => {
            mark.kind == Kind::Exclamation || lookup(right).any().class.is_function()
        }
        _ => false,
    }
}
