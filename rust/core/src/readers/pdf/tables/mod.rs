//! Finds the tables among a page's pieces of lines: `ruled` by their rules, and `aligned` without.

mod aligned;
mod ruled;

use super::Line;
use super::rules::Rules;

/// A page with more pieces is a map or a chart.
const MAX_PIECES: usize = 20_000;

#[derive(Clone, Debug, Default)]
pub(super) struct Table {
    /// By row and then by column. Empty ones are left out.
    pub cells: Vec<TableCell>,
    /// The height of its last line.
    pub bottom: f32,
}

#[derive(Clone, Debug)]
pub(super) struct TableCell {
    pub row: u32,
    pub column: u32,
    pub lines: Vec<String>,
}

/// A piece, by its place among those of the page, with its row and its column.
#[derive(Clone, Copy)]
struct Placed {
    piece: usize,
    row: usize,
    column: usize,
}

/// `pieces`, with one line for each table where its first piece was.
pub(super) fn gathered(
    pieces: Vec<Line>,
    rules: &Rules,
    with_shades: impl FnOnce() -> Rules,
) -> Vec<Line> {
    if pieces.len() > MAX_PIECES {
        return pieces;
    }
    let mut is_free = vec![true; pieces.len()];
    let mut tables = ruled::tables(&pieces, rules, &mut is_free);
    tables.extend(aligned::tables(&pieces, &mut is_free, with_shades));
    let mut lines = Vec::from_iter(pieces.into_iter().map(Some));
    for table in tables {
        let first = table.iter().map(|placed| placed.piece).min().unwrap_or(0);
        lines[first] = Some(as_line(table, &mut lines));
    }
    lines.into_iter().flatten().collect()
}

fn as_line(mut table: Vec<Placed>, pieces: &mut [Option<Line>]) -> Line {
    let ranks = |of: fn(&Placed) -> usize| {
        let mut used = Vec::from_iter(table.iter().map(of));
        used.sort_unstable();
        used.dedup();
        move |place: usize| used.partition_point(|&own| own < place) as u32
    };
    let (row_of, column_of) = (ranks(|placed| placed.row), ranks(|placed| placed.column));
    table.sort_by_key(|placed| (placed.row, placed.column));
    let mut whole = Line { left: f32::MAX, right: f32::MIN, baseline: f32::MAX, ..Line::default() };
    let mut own = Table { bottom: f32::MIN, ..Table::default() };
    for cell in table.chunk_by(|one, other| (one.row, one.column) == (other.row, other.column)) {
        let parts = Vec::from_iter(cell.iter().filter_map(|placed| pieces[placed.piece].take()));
        for part in &parts {
            (whole.left, whole.right) = (whole.left.min(part.left), whole.right.max(part.right));
            (whole.baseline, own.bottom) =
                (whole.baseline.min(part.baseline), own.bottom.max(part.baseline));
            whole.size = part.size;
        }
        let line = |row: Vec<usize>| {
            Vec::from_iter(row.iter().map(|&at| parts[at].text.as_str())).join(" ")
        };
        let lines = rows(&parts, 0..parts.len()).into_iter().map(line).collect();
        own.cells.push(TableCell {
            row: row_of(cell[0].row),
            column: column_of(cell[0].column),
            lines,
        });
    }
    Line { table: Some(Box::new(own)), ..whole }
}

/// The `wanted` pieces that stand at each height, from the top down and from left to right.
fn rows(pieces: &[Line], wanted: impl Iterator<Item = usize>) -> Vec<Vec<usize>> {
    let mut downwards = Vec::from_iter(wanted);
    downwards.sort_by(|&one, &other| pieces[one].baseline.total_cmp(&pieces[other].baseline));
    let mut rows: Vec<Vec<usize>> = Vec::new();
    for at in downwards {
        match rows.last_mut() {
            Some(row)
                if pieces[at].baseline - pieces[row[0]].baseline
                    < 0.45 * pieces[at].size.max(pieces[row[0]].size) =>
            {
                row.push(at)
            }
            _ => rows.push(vec![at]),
        }
    }
    for row in &mut rows {
        row.sort_by(|&one, &other| pieces[one].left.total_cmp(&pieces[other].left));
    }
    rows
}

/// A figure, a sum or a dash that stands for none.
fn is_number(piece: &Line) -> bool {
    let digits = piece.text.bytes().filter(u8::is_ascii_digit).count();
    let letters = piece.text.chars().filter(|c| c.is_alphabetic()).count();
    letters == 0 || digits > 2 * letters
}
