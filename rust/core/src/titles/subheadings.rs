//! Finds the subheadings of a text without splitting the rest into sentences.

use memchr::memchr2_iter;

use super::document::may_end_heading;
use crate::Span;
use crate::sentences::Splitter;
use crate::sentences::layout::is_terminator;
use crate::text::{first, head, is_space, last, span_of};

/// A longer line is no subheading.
const MAX_BYTES: usize = 90;
/// Enough of the text below a line to tell whether it wraps.
const LOOKAHEAD_BYTES: usize = 200;

/// The lines in `within` that are among the `headings` of a parsed file.
pub(super) fn locate(text: &str, within: Span, headings: &[String]) -> impl Iterator<Item = Span> {
    let headings: foldhash::HashSet<_> = headings.iter().map(String::as_str).collect();
    let lines = text[within].lines().skip(1);
    lines.filter(move |line| headings.contains(line)).map(|line| span_of(text, line))
}

/// For plain text: calls `found` with each line in `within` that is short, not indented and a sentence of its own.
/// The first line is the end of one that has been read.
pub(super) fn guess(text: &str, within: Span, splitter: &Splitter, mut found: impl FnMut(Span)) {
    let ends =
        memchr2_iter(b'\n', b'\r', text[within.clone()].as_bytes()).map(|at| within.start + at);
    let (mut start, mut follows_end) = (within.start, true);
    for end in ends.chain((within.end == text.len()).then_some(text.len())) {
        let line = text[start..end].trim_end_matches(is_space);
        let is_heading = start > within.start
            && follows_end
            && looks_like_heading(line)
            && is_one_sentence(&text[start..], line.len(), splitter);
        if is_heading {
            found(start..start + line.len());
        }
        follows_end = is_heading || line.is_empty() || is_terminator(last(line));
        start = end + 1;
    }
}

fn looks_like_heading(line: &str) -> bool {
    line.len() <= MAX_BYTES && !is_space(first(line)) && may_end_heading(last(line))
}

/// Whether the first `length` bytes of `rest` are a sentence.
fn is_one_sentence(rest: &str, length: usize, splitter: &Splitter) -> bool {
    let first = splitter.split(head(rest, length + LOOKAHEAD_BYTES)).next();
    first.is_some_and(|sentence| sentence.end == length)
}
