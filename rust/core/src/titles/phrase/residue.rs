//! Recognises what is cut from a table or from markup, and not from prose.

use super::units::{Gap, Unit};
use crate::lexicon::Class::*;
use crate::sentences::layout::is_terminator;
use crate::text::{is_line_break, last};
use crate::titles::boilerplate::COLUMN_GAP;

/// One number makes no row of figures.
const MIN_FIGURES: usize = 2;
/// With a full stop, a row has a number among every so many units.
const UNITS_PER_FIGURE: usize = 3;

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

/// Whether a phrase spans the cells of a table, or holds what is left of a link.
pub(super) fn has_residue(text: &str, units: &[Unit]) -> bool {
    units.windows(2).any(|pair| {
        let (before, unit) = (&pair[0], &pair[1]);
        let spans_cells = unit.gap == Gap::Symbol
            && text[before.span.end..unit.span.start].starts_with(COLUMN_GAP);
        let ends_link = before.text.ends_with("__") && before.is_capitalised;
        spans_cells || ends_link
    })
}
