//! A text without what must not change its title: a byte-order mark, its kind of line end, its
//! asides and its inline marks.

use std::borrow::Cow;

use super::heading::skip_blank;
use super::labels::Labels;
use super::{asides, marks, reader};
use crate::Span;
use crate::text::properties::is_letter;
use crate::text::{BOM, head, skip};

/// Enough of a text with CRLF to fill the reader, even if all of it is line ends.
const MAX_BYTES: usize = 3 * reader::MAX_BYTES;
/// Titles hardly ever come from further on.
const MARKED_BYTES: usize = 20_000;

pub(super) struct View<'t> {
    pub text: Cow<'t, str>,
    /// For each round of cuts, in order.
    shifts: Vec<Shifts>,
}

/// From each of these offsets on, so many bytes have been left out.
type Shifts = Vec<(usize, usize)>;

/// Bytes that are left out.
struct Cut {
    span: Span,
    /// Whether they go with what follows them, and not with what comes before.
    opens: bool,
}

impl<'t> View<'t> {
    /// Asides are looked for as far as `reach` goes.
    pub(super) fn of(text: &'t str, reach: reader::Reach) -> Self {
        let mut view = Self { text: text.into(), shifts: Vec::new() };
        view.unify_line_ends();
        view.blank_asides(reach.bytes());
        view.leave_out_marks(&Labels::of(text));
        view
    }

    /// Of `part` alone. The rest of `text` may define its links.
    pub(super) fn of_part(text: &'t str, part: Span) -> Self {
        let mut view = Self { text: text[part].into(), shifts: Vec::new() };
        // Marks come second, as how far apart two are must not depend on the line ends.
        view.unify_line_ends();
        view.leave_out_marks(&Labels::of(text));
        view
    }

    /// The first `bytes` bytes, not counting what is blank before them.
    fn opening(&self, bytes: usize) -> &str {
        let blank = self.text.len() - skip_blank(&self.text).len();
        head(&self.text, blank + bytes)
    }

    fn unify_line_ends(&mut self) {
        let read = self.opening(MAX_BYTES);
        let (mut cuts, mut has_lone_return) = (Vec::new(), false);
        if read.starts_with(BOM) {
            cuts.push(Cut { span: 0..skip(read, 0, |c| c == BOM), opens: false });
        }
        for at in memchr::memchr_iter(b'\r', read.as_bytes()) {
            if read[at + 1..].starts_with('\n') {
                cuts.push(Cut { span: at..at + 1, opens: true });
            } else {
                has_lone_return = true;
            }
        }
        self.leave_out(&cuts);
        if has_lone_return {
            self.text = self.text.replace('\r', "\n").into();
        }
    }

    /// Line breaks take their place, so that no sentence runs over one. A text of nothing else keeps them.
    fn blank_asides(&mut self, wanted_bytes: usize) {
        let asides = asides::of(self.opening(MAX_BYTES), wanted_bytes);
        if asides.is_empty() {
            return;
        }
        let mut bytes = self.opening(MAX_BYTES).as_bytes().to_vec();
        asides.into_iter().for_each(|aside| bytes[aside].fill(b'\n'));
        let text = String::from_utf8(bytes).expect("an aside has whole characters");
        if text.contains(is_letter) {
            self.text = text.into();
        }
    }

    fn leave_out_marks(&mut self, labels: &Labels) {
        let mut cuts = Vec::new();
        for pair in marks::pairs(self.opening(MARKED_BYTES), labels) {
            cuts.push(Cut { span: pair.opening, opens: true });
            cuts.push(Cut { span: pair.closing, opens: false });
        }
        cuts.sort_by_key(|cut| cut.span.start);
        self.leave_out(&cuts);
    }

    fn leave_out(&mut self, cuts: &[Cut]) {
        if cuts.is_empty() {
            return;
        }
        let mut kept = String::with_capacity(self.text.len());
        let (mut shifts, mut from, mut at) = (Vec::with_capacity(cuts.len()), 0, 0);
        for cut in cuts {
            kept.push_str(&self.text[from..cut.span.start.max(from)]);
            from = from.max(cut.span.end);
            at = at.max(kept.len() + usize::from(cut.opens));
            shifts.push((at, from - kept.len()));
        }
        kept.push_str(&self.text[from..]);
        self.text = kept.into();
        self.shifts.push(shifts);
    }

    /// Where `span` is in the original, with the marks that hug it.
    pub(super) fn original(&self, span: &Span) -> Span {
        let before_cuts = |at: usize, shifts: &Shifts| {
            let passed = shifts.partition_point(|&(from, _)| from <= at);
            at + shifts[..passed].last().map_or(0, |&(_, shift)| shift)
        };
        let original = |at| self.shifts.iter().rev().fold(at, before_cuts);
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
            let view = View::of_part(&text, 0..text.len());
            for (at, c) in view.text.char_indices() {
                let original = view.original(&(at..at + c.len_utf8()));
                assert!(text[original].contains(c), "{text:?}");
            }
        }
    }
}
