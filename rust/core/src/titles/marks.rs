//! Finds the inline marks of Markdown, reStructuredText and Jira.
//!
//! The text may be neither, so a pair of marks counts only if it hugs whole words: `*args`, `2*x*y`
//! and `*test*.py` stay as they are.

use memchr::memchr_iter;

use super::labels::{Labels, is_address};
use crate::Span;
use crate::text::scan::{any_of, find};
use crate::text::{FIRST_UNSPACED, first, head, is_space, is_word, last};

/// Marks that are further apart are no pair.
const MAX_PAIR_BYTES: usize = 400;
/// As in ":py:func:".
const MAX_ROLE_BYTES: usize = 24;
/// As in "?),".
const MAX_PUNCTUATION_BYTES: usize = 8;

/// What opens and what closes some emphasis, code or link.
pub(super) struct Pair {
    pub opening: Span,
    pub closing: Span,
}

/// The pairs in `text`, in the order of their openings.
pub(super) fn pairs(text: &str, labels: &Labels) -> Vec<Pair> {
    let (bytes, mut pairs, mut from) = (text.as_bytes(), Vec::<Pair>::new(), 0);
    loop {
        let at = find(bytes, from, |lane| any_of(lane, b"`*_[{"));
        let Some(&mark) = bytes.get(at) else { return pairs };
        let run = bytes[at..].iter().take_while(|&&byte| byte == mark).count();
        from = at + run;
        if let Some(open) = pairs.last().filter(|pair| pair.closing.contains(&at)) {
            from = open.closing.end;
        } else if mark == b'{' {
            if let Some(pair) = braces(text, at..from) {
                from = pair.opening.end;
                pairs.push(pair);
            }
        } else if !may_open_at(text, at) && mark != b'`' {
            continue;
        } else if mark == b'`' {
            // Code holds no other marks.
            if let Some(pair) = code(text, at..from) {
                from = pair.closing.end;
                pairs.push(pair);
            }
        } else {
            let is_link = mark == b'[';
            pairs.extend(if is_link { link(text, at, labels) } else { emphasis(text, at..from) });
        }
    }
}

/// The text after `at` in which a pair may close.
fn reach(text: &str, at: usize) -> &str {
    let rest = head(&text[at..], MAX_PAIR_BYTES);
    let is_blank_below = |&at: &usize| rest[at + 1..].starts_with('\n');
    &rest[..memchr_iter(b'\n', rest.as_bytes()).find(is_blank_below).unwrap_or(rest.len())]
}

/// Chinese, Japanese and Korean set marks right beside their letters.
fn parts_words(c: char) -> bool {
    c == '\0' || is_space(c) || c >= FIRST_UNSPACED || "*_\"'“”‘’«»—".contains(c)
}

fn may_open_at(text: &str, at: usize) -> bool {
    let before = last(&text[..at]);
    parts_words(before) || matches!(before, '(' | '[') || &text[..at] == "!"
}

fn may_close_at(text: &str, at: usize) -> bool {
    let after = &text[at..];
    let past_punctuation = head(after, MAX_PUNCTUATION_BYTES)
        .trim_start_matches(['.', ',', ':', ';', '!', '?', ')', ']']);
    parts_words(first(past_punctuation)) || after.starts_with('-')
}

/// `*this*`, `**this**`, `_this_` or `__several words__`.
fn emphasis(text: &str, opening: Span) -> Option<Pair> {
    let (marks, initial) = (&text[opening.clone()], first(&text[opening.end..]));
    let opens = match marks {
        "*" | "_" | "__" => is_word(initial) || "[`\"“".contains(initial),
        "**" | "***" => !is_space(initial),
        _ => false,
    };
    if !opens {
        return None;
    }
    let (inside, after) = reach(text, opening.end).split_once(marks)?;
    let closing = opening.end + inside.len()..opening.end + inside.len() + marks.len();
    // Python's `__init__` is no emphasis.
    let is_name = marks == "__" && !inside.contains(is_space);
    let closes = inside.contains(is_word)
        && !inside.ends_with(is_space)
        && first(after) != first(marks)
        && may_close_at(text, closing.end);
    (closes && !is_name).then_some(Pair { opening, closing })
}

/// Code between one or two backticks, and what reStructuredText writes like it: a role such as
/// ``:func:`this` `` and a link such as `` `this <address>`_ ``.
fn code(text: &str, ticks: Span) -> Option<Pair> {
    let (marks, start) = (&text[ticks.clone()], role_start(text, ticks.start));
    if marks.len() > 2 || !may_open_at(text, start) {
        return None;
    }
    let (inside, after) = reach(text, ticks.end).split_once(marks)?;
    let underscores = after.len() - after.trim_start_matches('_').len();
    let end = ticks.end + inside.len() + marks.len() + underscores;
    let hugs = inside.contains(is_word) && inside.trim_matches(is_space) == inside;
    if !hugs || !may_close_at(text, end) {
        return None;
    }
    let is_reference = underscores > 0 || start < ticks.start;
    let words = match inside.strip_suffix('>').and_then(|rest| rest.rsplit_once('<')) {
        Some((words, _)) if is_reference && words.ends_with(is_space) => {
            words.trim_end_matches(is_space)
        }
        _ => inside,
    };
    Some(Pair { opening: start..ticks.end, closing: ticks.end + words.len()..end })
}

/// Jira's `{{code}}`, `{{{}code{}}}` and `{color:red}this{color}`.
fn braces(text: &str, run: Span) -> Option<Pair> {
    let rest = reach(text, run.start);
    let (opening, closer) = match run.len() {
        1 if rest.starts_with("{color:") => (rest.find('}')? + 1, "{color}"),
        1 if rest.starts_with("{*}") => ("{*}".len(), "{*}"),
        // With a space, they are a template's.
        2 if !rest.starts_with("{{ ") => (2, "}}"),
        3 if rest.starts_with("{{{}") => (4, "{}}}"),
        _ => return None,
    };
    let end = run.start + opening + rest[opening..].find(closer)?;
    Some(Pair { opening: run.start..run.start + opening, closing: end..end + closer.len() })
}

/// Where a role that ends at `end` starts, or else `end`.
fn role_start(text: &str, end: usize) -> usize {
    let before = text.as_bytes()[..end].iter().rev().take(MAX_ROLE_BYTES);
    let length = before.take_while(|&&byte| byte == b':' || byte.is_ascii_lowercase()).count();
    let role = &text[end - length..end];
    if length > 2 && role.starts_with(':') && role.ends_with(':') { end - length } else { end }
}

/// `[this](address)`, `[this][label]` or `[label]` amid prose, and Jira's `[this|address]`.
/// A link that stands alone is navigation, and stays markup unless the text has nothing else.
fn link(text: &str, at: usize, labels: &Labels) -> Option<Pair> {
    let (words, rest) = reach(text, at + 1).split_once(']')?;
    if let Some((shown, _)) = words.split_once("|http") {
        let closing = at + 1 + shown.len()..at + 2 + words.len();
        return Some(Pair { opening: at..at + 1, closing });
    }
    let length = target_length(rest).or_else(|| reference_length(words, rest, labels))?;
    let (target, after) = rest.split_at(length);
    let before = &text[..at];
    let is_prose = |c: char| is_word(c) || matches!(c, ',' | '.');
    let has_neighbour = is_word(last(before.trim_end_matches([' ', '*', '_'])))
        || is_prose(first(after.trim_start_matches([' ', '*', '_'])));
    let start = at + 1 + words.len();
    let closing = start..start + 1 + target.len();
    let is_all = matches!(before.trim_start(), "" | "!") && after.trim_start().is_empty();
    let opening = at - usize::from(is_all && before.ends_with('!'))..at + 1;
    ((has_neighbour || is_all) && !words.contains('[')).then_some(Pair { opening, closing })
}

/// The length of the `(address)` or `(address "title")` that `rest` starts with.
fn target_length(rest: &str) -> Option<usize> {
    let inside = rest.strip_prefix('(')?;
    let mut depth = 1;
    let length = inside.find(|c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth == 0
    })?;
    let address = inside[..length].split(" \"").next()?;
    is_address(address).then_some(length + "()".len())
}

/// The length of the `[label]` or `[]` that `rest` starts with, or zero if `words` are the label.
/// The text must define it, since "[Bug][Core]" is no link. "[1]" stays as a citation.
fn reference_length(words: &str, rest: &str, labels: &Labels) -> Option<usize> {
    let given = rest.strip_prefix('[').and_then(|inside| inside.split_once(']'));
    let (label, length) = match given {
        Some(("", _)) => (words, "[]".len()),
        Some((label, _)) => (label, label.len() + "[]".len()),
        None => (words, 0),
    };
    let is_link = words.contains(char::is_alphabetic) && !rest.starts_with([':', '(']);
    (is_link && labels.contains(label)).then_some(length)
}
