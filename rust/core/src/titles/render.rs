//! Turns a slice of a document into the title that is stored.

use std::borrow::Cow;

use unicode_segmentation::GraphemeCursor;

use crate::Span;
use crate::sentences::layout::{after_hashes, list_marker};
use crate::text::properties::is_letter;
use crate::text::{BOM, first, is_line_break, is_space, skip, span_of, take_chars};

/// The sentence less a byte-order mark. `None` if it has no letter or digit.
pub(super) fn without_bom(text: &str, span: Span) -> Option<Span> {
    let sentence = text[span].trim_start_matches(|c| c == BOM || is_space(c));
    sentence.contains(char::is_alphanumeric).then(|| span_of(text, sentence))
}

/// A Markdown heading's own words, or `None` if `line` is no such heading.
pub(super) fn without_hashes(line: &str) -> Option<&str> {
    let inner = after_hashes(line)?;
    let open = inner.trim_end_matches('#');
    Some(if open.ends_with(' ') { open } else { inner }.trim_matches(is_space))
}

/// The sentence less its bullet, number or heading marks.
pub(super) fn without_markers(sentence: &str) -> &str {
    let marked =
        || list_marker(sentence).map(|length| sentence[length..].trim_start_matches(is_space));
    without_hashes(sentence).or_else(marked).filter(|rest| !rest.is_empty()).unwrap_or(sentence)
}

/// Each run of white space that is more than one space becomes one.
pub(super) fn unwrap_lines(text: Cow<'_, str>) -> Cow<'_, str> {
    let is_gap = |c| is_line_break(c) || matches!(c, '\t' | ' ');
    if !text.contains(|c| c != ' ' && is_gap(c))
        && !text.contains("  ")
        && !text.contains(" \u{a0}")
    {
        return text;
    }
    let words = text.split(is_gap).map(|word| word.trim_matches(is_space));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ").into()
}

/// Gives a phrase a capital, unless it starts with an identifier such as `os.path` or `gRPC`.
pub(super) fn capitalize(phrase: Cow<'_, str>) -> Cow<'_, str> {
    let word = &phrase[..skip(&phrase, 0, |c| c != ' ')];
    let word = word.trim_end_matches([',', ':']);
    let initial = first(word);
    let is_spelling = |c: char| is_letter(c) || matches!(c, '-' | '\'' | '’');
    let is_plain = word.chars().all(is_spelling)
        && word
            .split(['-', '\'', '’'])
            .next()
            .is_some_and(|part| part.chars().all(char::is_lowercase));
    if !initial.is_lowercase() || !is_plain {
        return phrase;
    }
    format!("{}{}", initial.to_uppercase(), &phrase[initial.len_utf8()..]).into()
}

/// Cuts after at most `max_length` code points, between two graphemes.
pub(super) fn truncate(title: Cow<'_, str>, max_length: usize) -> Cow<'_, str> {
    let mut end = take_chars(&title, max_length).len();
    if end == title.len() {
        return title;
    }
    let mut cursor = GraphemeCursor::new(end, title.len(), true);
    if cursor.is_boundary(&title, 0) != Ok(true) {
        end = cursor.prev_boundary(&title, 0).ok().flatten().unwrap_or(0);
    }
    format!("{}[...]", &title[..end]).into()
}
