//! Tables that only the alignment of their cells shows.

use std::ops::Range;

use super::super::paragraphs::is_caption;
use super::super::rules::Rules;
use super::super::{Line, lists};
use super::{Placed, is_number, rows};

/// In ems: the least width of a line of running text, and the most space between two rows.
const MIN_PROSE_WIDTH: f32 = 14.0;
const MAX_ROW_DISTANCE: f32 = 3.2;
/// So many lines with a single piece may stand between the rows of a table.
const MAX_LONE_LINES: usize = 3;
const MIN_ROWS: usize = 3;
/// In ems, how far the edges or the middles of a column's cells may differ.
const TOLERANCE: f32 = 0.8;
const MIN_ALIGNED: f32 = 0.7;
const MIN_FILLED: f32 = 0.55;
/// In ems, from baseline to baseline, in a cell that wraps.
const MAX_WRAP_PITCH: f32 = 1.45;

pub(super) fn tables(
    pieces: &[Line],
    is_free: &mut [bool],
    rules: impl FnOnce() -> Rules,
) -> Vec<Vec<Placed>> {
    let is_prose = prose(pieces);
    let lines = rows(pieces, (0..pieces.len()).filter(|&at| is_free[at] && !is_prose[at]));
    let (rules, mut tables, mut start) = (std::cell::LazyCell::new(rules), Vec::new(), 0);
    while start < lines.len() {
        let end =
            if lines[start].len() > 1 { end_of_table(pieces, &lines, start) } else { start + 1 };
        let found =
            (end - start > 1).then(|| table(pieces, lines[start..end].to_vec(), &rules)).flatten();
        if let Some(table) = found
            .filter(|table| !surrounds_others(table, pieces, |at| is_prose[at] || !is_free[at]))
        {
            table.iter().for_each(|placed| is_free[placed.piece] = false);
            tables.push(table);
        }
        start = end;
    }
    tables
}

/// For each piece, whether it is a line of a paragraph that fills its column.
fn prose(pieces: &[Line]) -> Vec<bool> {
    let mut is_prose = vec![false; pieces.len()];
    // Columns may be drawn row by row.
    for step in 1..=3 {
        for (at, (upper, lower)) in pieces.iter().zip(pieces.iter().skip(step)).enumerate() {
            let is_next = (0.8 * upper.size..2.2 * upper.size)
                .contains(&(lower.baseline - upper.baseline))
                && (upper.left - lower.left).abs() < 3.0 * upper.size
                && upper.width() > MIN_PROSE_WIDTH * upper.size
                && lower.right < upper.right + 5.0 * upper.size;
            let is_beside_figure = pieces[at + 1..].iter().take(step + 1).any(|other| {
                (other.is_level_with(upper) || other.is_level_with(lower))
                    && other.left > upper.right
                    && is_number(other)
            });
            if is_next
                && !is_beside_figure
                && (upper.runs_into(lower) || (is_prose[at] && step == 1))
            {
                (is_prose[at], is_prose[at + step]) = (true, true);
            }
        }
    }
    is_prose
}

fn extent(pieces: &[Line], line: &[usize]) -> Range<f32> {
    pieces[line[0]].left..pieces[line[line.len() - 1]].right
}

/// The end of the lines from `start` on that follow each other closely, and mostly have gaps.
fn end_of_table(pieces: &[Line], lines: &[Vec<usize>], start: usize) -> usize {
    let (mut end, mut across) = (start + 1, extent(pieces, &lines[start]));
    for at in start + 1..lines.len() {
        let (upper, lower, own) =
            (&pieces[lines[at - 1][0]], &pieces[lines[at][0]], extent(pieces, &lines[at]));
        let is_far =
            lower.baseline - upper.baseline > MAX_ROW_DISTANCE * lower.size.min(upper.size);
        let is_wide = lines[at].len() == 1 && lower.width() > 0.7 * (across.end - across.start);
        if is_far || is_wide || at - end > MAX_LONE_LINES || is_caption(lower) {
            break;
        }
        if lines[at].len() > 1 {
            (end, across) = (at + 1, across.start.min(own.start)..across.end.max(own.end));
        } else if at == end
            && lower.begins_small()
            && lower.baseline - upper.baseline < MAX_WRAP_PITCH * lower.size
        {
            end += 1;
        }
    }
    end
}

fn surrounds_others(table: &[Placed], pieces: &[Line], is_other: impl Fn(usize) -> bool) -> bool {
    let bounds = |of: fn(&Line) -> f32| {
        let places = || table.iter().map(|placed| of(&pieces[placed.piece]));
        places().fold(f32::MAX, f32::min)..places().fold(f32::MIN, f32::max)
    };
    let (across, down) =
        (bounds(|own| own.left).start..bounds(|own| own.right).end, bounds(|own| own.baseline));
    let is_inside = |piece: &Line| {
        down.contains(&piece.baseline) && across.contains(&piece.left.midpoint(piece.right))
    };
    (0..pieces.len()).any(|at| is_other(at) && is_inside(&pieces[at]))
}

/// The table that these lines make, if they make one.
pub(super) fn table(pieces: &[Line], lines: Vec<Vec<usize>>, rules: &Rules) -> Option<Vec<Placed>> {
    let columns = columns(pieces, &lines);
    let column_of = |at: usize| {
        columns.partition_point(|column| column.end <= pieces[at].left).min(columns.len() - 1)
    };
    let cells_in = |line: &Vec<usize>| {
        line.chunk_by(|&one, &other| column_of(one) == column_of(other)).count()
    };
    let full = Vec::from_iter(lines.iter().filter(|line| cells_in(line) > 1));
    let cells: usize = full.iter().map(|line| cells_in(line)).sum();
    let is_large = full.len() >= MIN_ROWS
        || (full.len() > 1 && columns.len() > MIN_ROWS && cells == full.len() * columns.len());
    if !is_large
        || (cells as f32) < MIN_FILLED * (full.len() * columns.len()) as f32
        || is_other_layout(pieces, &full, columns.len())
    {
        return None;
    }
    let starts = row_starts(pieces, &lines, rules, column_of);
    let mut placed = Vec::new();
    for (line, row) in lines.iter().zip(starts.iter().scan(0, |row, &starts| {
        *row += usize::from(starts);
        Some(*row)
    })) {
        placed.extend(line.iter().map(|&piece| Placed { piece, row, column: column_of(piece) }));
    }
    is_aligned(&placed, pieces).then_some(placed)
}

/// From left to right. The lines with most pieces come first, so that a wide header joins none.
fn columns(pieces: &[Line], lines: &[Vec<usize>]) -> Vec<Range<f32>> {
    let mut counts = Vec::from_iter(lines.iter().map(Vec::len).filter(|&count| count > 1));
    counts.sort_unstable();
    let usual = counts.get(counts.len() / 2).copied().unwrap_or(1);
    let mut by_trust = Vec::from_iter(lines);
    by_trust.sort_by_key(|line| (line.len() < usual, line.len().abs_diff(usual)));
    let mut columns: Vec<Range<f32>> = Vec::new();
    for line in by_trust {
        for piece in line.iter().map(|&at| &pieces[at]) {
            let first = columns.partition_point(|column| column.end <= piece.left);
            match columns[first..].iter().take_while(|column| column.start < piece.right).count() {
                0 if line.len() > 1 || columns.is_empty() => {
                    columns.insert(first, piece.left..piece.right)
                }
                1 if line.len() >= usual => {
                    columns[first] =
                        columns[first].start.min(piece.left)..columns[first].end.max(piece.right)
                }
                _ => {}
            }
        }
    }
    columns
}

/// A list, the head of a memo, a table of contents, or numbered formulas.
fn is_other_layout(pieces: &[Line], lines: &[&Vec<usize>], columns: usize) -> bool {
    let mostly = |test: &dyn Fn(&[usize]) -> bool| {
        2 * lines.iter().filter(|line| test(line)).count() > lines.len()
    };
    let text = |at: usize| pieces[at].text.as_str();
    let is_label = |line: &[usize]| lists::is_marker(text(line[0])) || text(line[0]).ends_with(':');
    let has_leader = |line: &[usize]| {
        line.iter()
            .any(|&at| text(at).contains("....") || text(at).contains(". . . ") || text(at) == ".")
    };
    let is_formula = |line: &[usize]| {
        line.iter().any(|&at| text(at).contains(['=', '→', '⇒', '≤', '∈', '{', '⊢']))
    };
    let is_bulleted = |line: &[usize]| lists::bullet_in(text(line[0])).is_some();
    (columns == 2 && mostly(&is_label))
        || (columns <= 3 && mostly(&has_leader))
        || mostly(&is_formula)
        || mostly(&is_bulleted)
}

/// For each line, whether it starts a row, and does not go on with cells that wrap.
fn row_starts(
    pieces: &[Line],
    lines: &[Vec<usize>],
    rules: &Rules,
    column_of: impl Fn(usize) -> usize,
) -> Vec<bool> {
    let is_ruled_above = |at: usize| {
        let (upper, lower) = (&pieces[lines[at - 1][0]], &pieces[lines[at][lines[at].len() - 1]]);
        let first = rules.level.partition_point(|rule| rule.at < upper.baseline);
        let mut between = rules.level[first..]
            .iter()
            .take_while(|rule| rule.at < lower.baseline - 0.4 * lower.size);
        between.any(|rule| rule.covers(lower.left) && rule.covers(lower.right))
    };
    let figures = |at: usize| {
        lines[at]
            .iter()
            .skip(usize::from(column_of(lines[at][0]) == 0))
            .filter(|&&own| is_number(&pieces[own]))
            .count()
    };
    let has_figures = 2 * (0..lines.len()).filter(|&at| figures(at) > 0).count() > lines.len();
    let ruled = (1..lines.len()).filter(|&at| is_ruled_above(at)).count();
    let is_ruled = ruled > MIN_ROWS && 4 * ruled > lines.len();
    let mut row_has_figures = false;
    let starts = |at: usize| {
        let first = &pieces[lines[at][0]];
        let starts = at == 0 || is_ruled_above(at) || (row_has_figures && figures(at) > 0) || {
            let is_tight =
                first.baseline - pieces[lines[at - 1][0]].baseline < MAX_WRAP_PITCH * first.size;
            let has_label = column_of(lines[at][0]) == 0;
            let is_in_header = has_figures
                && (0..=at).all(|own| figures(own) == 0)
                && lines[at].len() <= lines[at - 1].len() + 1;
            let goes_on = !has_label
                || is_in_header
                || first.text.starts_with('(')
                || (first.text.starts_with(char::is_lowercase)
                    && lines[at].len().min(lines[at - 1].len()) == 1);
            !(is_ruled || (is_tight && goes_on))
        };
        row_has_figures = (row_has_figures && !starts) || figures(at) > 0;
        starts
    };
    (0..lines.len()).map(starts).collect()
}

/// Whether most pieces have an edge or their middle where the one above them has.
fn is_aligned(table: &[Placed], pieces: &[Line]) -> bool {
    let mut by_column = table.to_vec();
    by_column.sort_by_key(|placed| placed.column);
    let pairs = || {
        by_column.windows(2).filter(|pair| pair[0].column == pair[1].column && pair[0].column > 0)
    };
    let is_aligned = |pair: &&[Placed]| {
        let (one, other) = (&pieces[pair[0].piece], &pieces[pair[1].piece]);
        let (left, right) = (one.left - other.left, one.right - other.right);
        [left, right, left.midpoint(right)].iter().any(|shift| shift.abs() < TOLERANCE * one.size)
    };
    pairs().filter(is_aligned).count() as f32 >= MIN_ALIGNED * pairs().count() as f32
}
