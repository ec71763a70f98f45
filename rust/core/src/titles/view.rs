//! A text without what must not change its title: the CR of CRLF, and inline marks.

use std::borrow::Cow;

use super::{marks, reader};
use crate::Span;
use crate::text::head;

/// Enough of a text with CRLF to fill the reader, even if all of it is line ends.
const MAX_BYTES: usize = 3 * reader::MAX_BYTES;
/// Titles hardly ever come from further on.
const MARKED_BYTES: usize = 20_000;

pub(super) struct View<'t> {
    pub text: Cow<'t, str>,
    /// From each of these offsets on, so many bytes of the original have been left out.
    shifts: Vec<(usize, usize)>,
}

/// Bytes that are left out.
struct Cut {
    span: Span,
    /// Whether they go with what follows them, and not with what comes before.
    opens: bool,
}

impl<'t> View<'t> {
    pub(super) fn of(text: &'t str) -> Self {
        let start = text.len() - text.trim_start().len();
        let read = head(text, start + MAX_BYTES);
        let mut cuts = Vec::new();
        for pair in marks::pairs(head(read, start + MARKED_BYTES)) {
            cuts.push(Cut { span: pair.opening, opens: true });
            cuts.push(Cut { span: pair.closing, opens: false });
        }
        let returns = memchr::memchr_iter(b'\r', read.as_bytes());
        let before_feeds = returns.filter(|&at| read[at + 1..].starts_with('\n'));
        cuts.extend(before_feeds.map(|at| Cut { span: at..at + 1, opens: true }));
        if cuts.is_empty() {
            return Self { text: text.into(), shifts: Vec::new() };
        }
        cuts.sort_by_key(|cut| cut.span.start);
        Self::without(text, &cuts)
    }

    fn without(text: &str, cuts: &[Cut]) -> Self {
        let mut kept = String::with_capacity(text.len());
        let (mut shifts, mut from, mut at) = (Vec::with_capacity(cuts.len()), 0, 0);
        for cut in cuts {
            kept.push_str(&text[from..cut.span.start.max(from)]);
            from = from.max(cut.span.end);
            at = at.max(kept.len() + usize::from(cut.opens));
            shifts.push((at, from - kept.len()));
        }
        kept.push_str(&text[from..]);
        Self { text: kept.into(), shifts }
    }

    /// Where `span` is in the original, with the marks that hug it.
    pub(super) fn original(&self, span: &Span) -> Span {
        let original = |at: usize| {
            let passed = self.shifts.partition_point(|&(from, _)| from <= at);
            at + self.shifts[..passed].last().map_or(0, |&(_, shift)| shift)
        };
        original(span.start)..original(span.end)
    }

    pub(super) fn slice(&self, span: Span) -> Cow<'t, str> {
        match self.text {
            Cow::Borrowed(text) => text[span].into(),
            Cow::Owned(ref text) => text[span].to_owned().into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_character_is_found_again() {
        let pieces =
            ["a", "é", " ", "*", "**", "_", "`", "[", "](x)", "\r\n", ":r:", " <x>`_", "."];
        let mut rng = fastrand::Rng::with_seed(8);
        for _ in 0..20_000 {
            let text: String =
                (0..rng.usize(..14)).map(|_| pieces[rng.usize(..pieces.len())]).collect();
            let view = View::of(&text);
            for (at, c) in view.text.char_indices() {
                let original = view.original(&(at..at + c.len_utf8()));
                assert!(text[original].contains(c), "{text:?}");
            }
        }
    }
}
