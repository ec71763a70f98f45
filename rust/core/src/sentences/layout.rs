//! What one line shows of a text's layout: rules, headings, and whether it was wrapped.

pub(crate) use super::lists::list_marker;
pub(crate) use super::mark::is_terminator;
use crate::lexicon::{Class, List, lookup};
use crate::text::{
    first, first_line, head, is_line_break, is_space, is_unspaced, is_word, last, skip, words,
};

/// Nobody wraps text wider than this many columns.
const WIDEST_WRAP: usize = 130;
/// Nor narrower than this, unless the lines around show it.
const NARROWEST_WRAP: usize = 45;
/// The same for Chinese and Japanese.
const NARROWEST_UNSPACED_WRAP: usize = 36;
/// Any wrapped line fits in this many bytes.
const LINE_BYTES: usize = char::MAX.len_utf8() * WIDEST_WRAP;
/// The columns that a Chinese or Japanese character takes.
const UNSPACED_WIDTH: usize = 2;
/// Fewer signs are a dash or a bullet.
const MIN_RULE_SIGNS: usize = 3;
/// Markdown has this many levels of heading.
const MAX_HASHES: usize = 6;

/// Whether `text` starts with a line such as `-----` or `* * *`.
#[inline]
pub(crate) fn is_rule(text: &str) -> bool {
    let c = first(text);
    if !matches!(
        c,
        '-' | '=' | '*' | '_' | '~' | '#' | '^' | '+' | '"' | '`' | '─' | '━' | '═' | '—'
    ) {
        return false;
    }
    let (line, rest) = text.split_at(skip(text, 0, |other| other == c || other == ' '));
    (rest.is_empty() || is_line_break(first(rest)))
        && line.matches(c).nth(MIN_RULE_SIGNS - 1).is_some()
}

/// The text of a Markdown heading, if `text` starts with one.
pub(crate) fn after_hashes(text: &str) -> Option<&str> {
    let rest = text.trim_start_matches('#');
    ((1..=MAX_HASHES).contains(&(text.len() - rest.len())) && rest.starts_with([' ', '\t']))
        .then_some(rest)
}

/// Whether the line that `text` starts with never shares a sentence with another.
#[inline(always)]
pub(super) fn stands_apart(text: &str) -> bool {
    !text.as_bytes().first().is_some_and(u8::is_ascii_alphanumeric) && is_markup(text)
}

fn is_markup(text: &str) -> bool {
    is_rule(text)
        || after_hashes(text).is_some()
        || text.starts_with('|')
        || text.starts_with("```")
}

/// Whether the line that `text` starts with has cells that tabs part.
pub(super) fn is_row(text: &str) -> bool {
    first_line(text).trim_end_matches(is_space).contains('\t')
}

/// Whether `text` starts with two such rows.
pub(super) fn starts_table(text: &str) -> bool {
    is_row(text) && is_row(text[first_line(text).len()..].trim_start_matches(is_space))
}

/// The width of a line in columns, as far as it matters.
pub(super) fn width(line: &str) -> usize {
    let line = head(line, LINE_BYTES);
    if line.is_ascii() {
        return line.len();
    }
    line.chars().map(|c| if is_unspaced(c) { UNSPACED_WIDTH } else { 1 }).sum()
}

/// Wrapping by hand or in proportional type is ragged, so three quarters of the margin will do.
fn reaches(width: usize, margin: usize) -> bool {
    4 * width >= 3 * margin
}

/// Whether `line` is about as long as a wrapper would have made it, given the text that follows
/// and the width of the line above.
pub(crate) fn is_full(line: &str, following: &str, above: usize) -> bool {
    let own = width(line);
    if reaches(own, WIDEST_WRAP) {
        return own <= WIDEST_WRAP;
    }
    let following = head(following, LINE_BYTES);
    let next = first_line(following);
    let next_word = if is_unspaced(first(next)) {
        UNSPACED_WIDTH
    } else {
        width(&next[..next.bytes().take_while(|&b| b != b' ').count()])
    };
    let wraps_nearby = above > 0 || wraps_onward(&following[next.len()..]);
    let least = if wraps_nearby {
        0
    } else if is_unspaced(last(line)) {
        NARROWEST_UNSPACED_WRAP
    } else {
        NARROWEST_WRAP
    };
    let margin = width(next).max(above).max(least).min(WIDEST_WRAP);
    reaches(own + " ".len() + next_word, margin)
}

/// A first line may be short where a dateline or a drop cap was taken out. A verb in it tells it
/// from a heading, if the lines below are wrapped.
pub(super) fn is_clause_above_prose(line: &str, following: &str) -> bool {
    let is_finite = |word: &str| {
        let known = lookup(word).any();
        first(word).is_lowercase() && (known.class == Class::Auxiliary || known.is(List::Speech))
    };
    let following = head(following, LINE_BYTES);
    line.len() <= WIDEST_WRAP
        && is_word(last(line))
        && first(following).is_uppercase()
        && wraps_onward(&following[first_line(following).len()..])
        && words(line).any(is_finite)
}

/// Whether the line after the break that `rest` starts with is in lower case.
fn wraps_onward(rest: &str) -> bool {
    rest.strip_prefix("\r\n").or(rest.get(1..)).is_some_and(|second| first(second).is_lowercase())
}
