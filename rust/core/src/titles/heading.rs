//! Finds the heading that a plain-text file starts with.

use std::ops::RangeInclusive;

use super::render::without_hashes;
use crate::Span;
use crate::sentences::Splitter;
use crate::sentences::layout::{is_full, is_rule, is_terminator};
use crate::text::{BOM, first, first_line, is_line_break, is_space, last, line_breaks, span_of};

pub(super) fn skip_blank(text: &str) -> &str {
    text.trim_start_matches(|c| c == BOM || is_space(c))
}

/// Whether a line only sets something up: reStructuredText's `.. label:` and `:field:`, or a comment.
fn is_directive(line: &str) -> bool {
    let is_field = line
        .strip_prefix(':')
        .and_then(|rest| rest.split_once(':'))
        .is_some_and(|(_, value)| value.is_empty() || value.starts_with(' '));
    is_field || line.starts_with(".. ") || line.starts_with("<!--") && line.ends_with("-->")
}

/// The text after YAML front matter, if it has any.
pub(super) fn after_front_matter(text: &str) -> Option<&str> {
    let inside = skip_blank(text).strip_prefix("---").filter(|rest| is_line_break(first(rest)))?;
    let (key, _) = first_line(inside.trim_start()).split_once(':')?;
    let is_key = key.chars().all(|c| c.is_ascii_lowercase() || c == '_' || c == '-');
    let starts_line = |&(at, _): &(usize, &str)| inside[..at].ends_with(['\n', '\r']);
    let (at, fence) = inside.match_indices("---").find(starts_line)?;
    is_key.then(|| &inside[at + fence.len()..])
}

pub(super) fn find(
    text: &str,
    splitter: &Splitter,
    lengths: &RangeInclusive<usize>,
) -> Option<Span> {
    let mut rest = after_front_matter(text).unwrap_or(text);
    let line = loop {
        rest = skip_blank(rest);
        let line = first_line(rest).trim_end_matches(is_space);
        if !is_rule(line) && !is_directive(line) {
            break line;
        }
        rest = &rest[line.len()..];
    };
    let heading = without_hashes(line).unwrap_or(line);
    if !lengths.contains(&heading.chars().count()) || !heading.contains(char::is_alphanumeric) {
        return None;
    }
    let next = skip_blank(&rest[line.len()..]);
    let gap = &rest[line.len()..rest.len() - next.len()];
    let breaks = line_breaks(gap);
    let is_marked = heading.len() < line.len() || breaks == 1 && is_rule(next);
    let is_sentence =
        || splitter.split(rest).next().is_some_and(|sentence| sentence.end == line.len());
    // A paragraph's first sentence may happen to end where its first line does.
    let opens_paragraph =
        || breaks == 1 && !next.is_empty() && is_terminator(last(line)) && is_full(line, next, 0);
    (is_marked || breaks > 0 && is_sentence() && !opens_paragraph()).then(|| span_of(text, heading))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::scan::BLOCKS_SCANNED;

    #[test]
    fn each_line_that_is_passed_over_costs_one_block() {
        const LINES: usize = 1000;
        let breaks = (char::MIN..=char::MAX).filter(|&c| is_line_break(c)).map(String::from);
        for separator in breaks.chain(["\r\n".into()]) {
            for line in ["---", "═══", ".. _label:", ":field: é", "<!-- note -->"] {
                let text = format!("{line}{separator}").repeat(LINES) + "# Harbour dues";
                BLOCKS_SCANNED.set(0);
                let found = find(&text, &Splitter::default(), &(1..=100));
                assert_eq!(found.map(|span| &text[span]), Some("Harbour dues"));
                // Fewer would mean that the lines are found by a search that is not counted.
                let blocks = BLOCKS_SCANNED.get();
                assert!((LINES..LINES + 5).contains(&blocks), "{blocks}: {line}{separator:?}");
            }
        }
    }
}
