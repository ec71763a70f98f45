//! Recognises what is cut from a table or from markup, and not from prose.

use super::units::{Gap, Unit, parts_cells};
use crate::lexicon::Class::*;
use crate::sentences::layout::is_terminator;
use crate::text::{is_line_break, last};

/// One number makes no row of figures.
const MIN_FIGURES: usize = 2;
/// With a full stop, a row has a number among every so many units.
const UNITS_PER_FIGURE: usize = 3;
/// Of links and emphasis in Markdown and reStructuredText.
const MARKS: [&str; 5] = ["](", "][", "**", "`_", ":`"];

/// If `sentence` is rows of figures, how many of its `units` are in the first row.
pub(super) fn first_row(text: &str, sentence: &str, units: &[Unit]) -> Option<usize> {
    if units.iter().any(|unit| matches!(unit.class, Determiner | Genitive | Auxiliary)) {
        return None;
    }
    let figures = units.iter().filter(|unit| unit.is_number).count();
    let is_dense = figures * UNITS_PER_FIGURE >= units.len();
    if figures < MIN_FIGURES || is_terminator(last(sentence)) && !is_dense {
        return None;
    }
    let starts_row = |&i: &usize| {
        let between = units[i - 1].span.end.min(units[i].span.start)..units[i].span.start;
        units[i].is_capitalised && text[between].contains(is_line_break)
    };
    Some((1..units.len()).find(starts_row).unwrap_or(units.len()))
}

/// Whether the edge of a cell or what is left of markup stands before unit `i`, or it is a web address.
pub(super) fn precedes(text: &str, units: &[Unit], i: usize) -> bool {
    let (before, unit) = (&units[i - 1], &units[i]);
    let ends_link = before.is_capitalised && before.text.ends_with("__");
    let is_marked = || {
        let between = &text[before.span.end..unit.span.start];
        parts_cells(between) || MARKS.iter().any(|mark| between.contains(mark))
    };
    let is_address = unit.tokens.len() > 2 && unit.text.contains("://");
    ends_link || is_address || unit.gap == Gap::Symbol && is_marked()
}
