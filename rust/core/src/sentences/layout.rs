//! Tells the line breaks that end a sentence from those that only wrap it.

pub(crate) use super::mark::is_terminator;
use super::shape::Shape;
use crate::lexicon::{Class, List, lookup};
use crate::text::{
    BOM, first, first_line, first_word, head, is_line_break, is_space, is_unspaced, is_word, last,
    last_word, skip, skip_space, words,
};

/// Nobody wraps text wider than this many columns.
const WIDEST_WRAP: usize = 130;
/// Nor narrower than this, unless the lines around show it.
const NARROWEST_WRAP: usize = 45;

/// The number or letter of a list item: `1.`, `b)`, `(3)`, `2.)`.
pub(crate) struct Enumerator<'t> {
    open: &'t str,
    label: &'t str,
    close: &'t str,
}

/// The enumerator that `text` starts with.
#[inline]
pub(crate) fn enumerator(text: &str) -> Option<Enumerator<'_>> {
    let bytes = text.as_bytes();
    if bytes.get(1)?.is_ascii_alphabetic() && bytes[0] != b'(' {
        return None;
    }
    let open = usize::from(bytes.first() == Some(&b'('));
    let digits = bytes[open..].iter().take(4).take_while(|b| b.is_ascii_digit()).count();
    let label = match digits {
        0 if bytes.get(open)?.is_ascii_lowercase() => open + 1,
        1..=3 => open + digits,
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

    /// Whether `number` is the next one in a list that this item opens and `text` continues.
    pub(super) fn is_followed_by(&self, text: &str, number: u32) -> bool {
        self.label.parse::<u32>().is_ok_and(|own| {
            number == own + 1 || number > own && text.contains(&format!(" {}. ", number - 1))
        })
    }

    fn successor(&self) -> String {
        let label = match self.label.parse::<u32>() {
            Ok(number) => (number + 1).to_string(),
            Err(_) => char::from(self.label.as_bytes()[0] + 1).to_string(),
        };
        format!(" {}{label}{} ", self.open, self.close)
    }
}

/// Where the second item starts in "1) Rinse the jar 2) Dry the lid".
#[inline]
pub(super) fn next_inline_item(sentence: &str) -> Option<usize> {
    let item = enumerator(sentence)?;
    let rest = head(&sentence[item.len()..], 1000);
    memchr::memchr(item.close.as_bytes()[0], &rest.as_bytes()[..rest.len().saturating_sub(2)])?;
    let successor = item.successor();
    let at = item.len() + rest.find(&successor)?;
    // "1. Juli bis 2. August" is no list.
    let joined = lookup(last_word(&sentence[..at])).any.class <= Class::Conjunction;
    (first(&sentence[at + successor.len()..]).is_uppercase() && !joined).then_some(at + 1)
}

/// The length of the bullet or enumerator that `text` starts with.
#[inline]
pub(crate) fn list_marker(text: &str) -> Option<usize> {
    match first(text) {
        c @ ('-' | '*' | '+' | '–' | '—' | '·') => {
            text[c.len_utf8()..].starts_with([' ', '\t']).then_some(c.len_utf8())
        }
        c @ ('•' | '◦' | '‣' | '⁃' | '▪' | '■' | '●' | '○' | '・' | '①'..='⑳') => {
            Some(c.len_utf8())
        }
        _ => enumerator(text).map(|item| item.len()),
    }
}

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
    (rest.is_empty() || is_line_break(first(rest))) && line.matches(c).nth(2).is_some()
}

/// The text of a Markdown heading, if `text` starts with one.
pub(crate) fn after_hashes(text: &str) -> Option<&str> {
    let rest = text.trim_start_matches('#');
    ((1..=6).contains(&(text.len() - rest.len())) && rest.starts_with([' ', '\t'])).then_some(rest)
}

/// Whether the line that `text` starts with never shares a sentence with another.
#[inline]
fn stands_apart(text: &str) -> bool {
    !first(text).is_ascii_alphanumeric()
        && (is_rule(text)
            || after_hashes(text).is_some()
            || text.starts_with('|')
            || text.starts_with("```"))
}

/// The width of a line in columns, as far as it matters.
fn width(line: &str) -> usize {
    let line = head(line, 4 * WIDEST_WRAP);
    if line.is_ascii() {
        line.len()
    } else {
        line.chars().map(|c| 1 + usize::from(is_unspaced(c))).sum()
    }
}

/// Whether `line` is about as long as a wrapper would have made it, given the text that follows
/// and the width of the line above.
pub(crate) fn is_full(line: &str, following: &str, above: usize) -> bool {
    let own = width(line);
    if own > WIDEST_WRAP || 4 * own >= 3 * WIDEST_WRAP {
        return own <= WIDEST_WRAP;
    }
    let following = head(following, 4 * WIDEST_WRAP);
    let next = first_line(following);
    let word = if is_unspaced(first(next)) {
        2
    } else {
        width(&next[..next.bytes().take_while(|&b| b != b' ').count()])
    };
    let wraps_nearby = above > 0 || wraps_onward(&following[next.len()..]);
    let least = if wraps_nearby {
        0
    } else if is_unspaced(last(line)) {
        36
    } else {
        NARROWEST_WRAP
    };
    let margin = width(next).max(above).max(least);
    4 * (own + 1 + word) >= 3 * margin.min(WIDEST_WRAP)
}

/// A first line may be short where a dateline or a drop cap was taken out. A verb in it tells it
/// from a heading, if the lines below are wrapped.
fn is_clause_above_prose(line: &str, following: &str) -> bool {
    let is_finite = |word: &str| {
        let known = lookup(word).any;
        first(word).is_lowercase() && (known.class == Class::Auxiliary || known.is(List::Speech))
    };
    let following = head(following, 4 * WIDEST_WRAP);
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

/// Follows the lines of a text.
pub(super) struct Lines<'t> {
    text: &'t str,
    /// The first character of the present line that is not white space.
    start: usize,
    /// The line above, if it wrapped into this one.
    above: &'t str,
    in_list: bool,
}

impl<'t> Lines<'t> {
    pub(super) fn new(text: &'t str, start: usize) -> Self {
        let start = skip(text, start, |c| c == BOM);
        Self { text, start, above: "", in_list: list_marker(&text[start..]).is_some() }
    }

    pub(super) fn start(&self) -> usize {
        self.start
    }

    /// As [`Self::cross`], for a line feed before a blank line or a lower-case word.
    #[inline]
    pub(super) fn cross_plainly(&mut self, at: usize, sentence: usize) -> Option<bool> {
        let bytes = self.text.as_bytes();
        let indent = bytes[at + 1..].iter().take_while(|&&b| b == b' ').count();
        match bytes[at + 1 + indent..] {
            [b'a'..=b'z', second, ..]
                if !matches!(second, b'.' | b')')
                    && bytes[at - 1].is_ascii_graphic()
                    && !stands_apart(&self.text[self.start..at]) =>
            {
                self.above = if sentence > at { "" } else { &self.text[self.start..at] };
                self.start = at + 1 + indent;
                Some(false)
            }
            [b'\n', ..] => {
                self.start = skip_space(self.text, at + 2);
                (self.above, self.in_list) = ("", list_marker(&self.text[self.start..]).is_some());
                Some(true)
            }
            _ => None,
        }
    }

    /// Moves over the line break at `at`, and says whether it ends the sentence begun at `sentence`.
    #[inline]
    pub(super) fn cross(&mut self, at: usize, sentence: usize) -> bool {
        let text = self.text;
        let line = text[self.start..at].trim_end_matches(is_space);
        let c = first(&text[at..]);
        let length = if text[at..].starts_with("\r\n") { 2 } else { c.len_utf8() };
        self.start = skip_space(text, at + length);
        let next = &text[self.start..];
        let blank = text[at + length..self.start].contains(is_line_break) || c == '\u{2029}';
        let marked = list_marker(next).is_some();
        let item = marked && (blank || sentence > at || self.starts_item(line, next));
        let ends = blank
            || item
            || stands_apart(line)
            || stands_apart(next)
            || sentence < at && !self.wraps(line, next);
        self.in_list = item || self.in_list && !blank;
        self.above = if ends || sentence > at { "" } else { line };
        ends
    }

    /// A wrap can leave a dash or an ordinal at the start of a line too.
    fn starts_item(&self, line: &str, next: &str) -> bool {
        let doubtful = next.starts_with(|c: char| c.is_ascii_alphanumeric() || "(–—".contains(c));
        let leads_on = || lookup(last_word(line)).any.class <= Class::Preposition;
        !doubtful
            || line.ends_with([':', ';'])
            || !leads_on() && (self.in_list || !is_full(line, next, width(self.above)))
    }

    #[inline]
    fn wraps(&self, line: &str, next: &str) -> bool {
        let (end, start) = (last(line), first(next));
        if start.is_lowercase() {
            return true;
        }
        if line.starts_with('>') && start == '>' {
            let quoted = first_line(head(next, 16)).trim_start_matches(['>', ' ']);
            return !quoted.is_empty() && line.contains(is_word) && !next.starts_with(">>>");
        }
        let full = is_full(line, next, width(self.above));
        if full && !self.above.is_empty() && !matches!(end, ':' | '：') {
            return true;
        }
        let afresh = start.is_uppercase() && {
            let word = first_word(next);
            word != "I" && Shape::of(word) == Shape::Title && lookup(word).any.class.is_function()
        };
        let dangles = || {
            let word = last_word(line);
            is_word(end)
                && !first(word).is_uppercase()
                && lookup(word).any.class <= Class::Auxiliary
        };

        match end {
            // A short line that ends in a comma before a capital is a greeting.
            ',' if !afresh => words(line).nth(3).is_some() || !start.is_uppercase() || full,
            '、' | '，' | '،' | '-' | '(' | '\u{ad}' => true,
            ':' | '：' => !afresh && full,
            _ if afresh => (end == ',' || !self.above.is_empty() || dangles()) && full,
            _ => full || dangles() || is_clause_above_prose(line, next),
        }
    }
}
