//! Tables whose cells have rules between them.

use super::super::rules::{Rule, Rules, THICKNESS};
use super::super::{Line, commonest};
use super::{Placed, aligned, is_number, rows};

/// Type that is this many times the usual size stands out.
const LARGER: f32 = 1.2;
/// More rules are those of a chart.
const MAX_RULES: usize = 1500;
/// Of its rows times its columns, the share that has text in a table, and not in a chart or a form.
const MIN_FILLED: f32 = 0.3;
/// A cell with more lines, and most of all the text, is a frame around a part of the page.
const MAX_CELL_LINES: usize = 14;

pub(super) fn tables(pieces: &[Line], rules: &Rules, is_free: &mut [bool]) -> Vec<Vec<Placed>> {
    let mut tables = Vec::new();
    if rules.level.len() + rules.upright.len() > MAX_RULES {
        return tables;
    }
    for grid in grids(rules) {
        let inside = (0..pieces.len()).filter(|&at| is_free[at]);
        let cells = Vec::from_iter(inside.filter_map(|at| grid.place(at, &pieces[at])));
        if let Some(table) = refined(cells, pieces) {
            table.iter().for_each(|placed| is_free[placed.piece] = false);
            tables.push(table);
        }
    }
    tables
}

/// Rules that all touch each other.
struct Grid {
    rules: Rules,
    /// The edges of its columns and of its rows.
    across: Vec<f32>,
    down: Vec<f32>,
}

/// The smallest first, as one may stand inside another.
fn grids(rules: &Rules) -> Vec<Grid> {
    let touch = |level: &Rule, upright: &Rule| level.covers(upright.at) && upright.covers(level.at);
    let (mut level, mut upright) = (rules.level.clone(), rules.upright.clone());
    let mut grids = Vec::new();
    while let Some(first) = upright.pop() {
        let mut own = Rules { level: Vec::new(), upright: vec![first] };
        let (mut next_level, mut next_upright) = (0, 0);
        while next_upright < own.upright.len() {
            let added = &own.upright[next_upright..];
            own.level
                .extend(level.extract_if(.., |rule| added.iter().any(|other| touch(rule, other))));
            next_upright = own.upright.len();
            let added = &own.level[next_level..];
            own.upright.extend(
                upright.extract_if(.., |rule| added.iter().any(|other| touch(other, rule))),
            );
            next_level = own.level.len();
        }
        let (across, down) = (edges(&own.upright, &own.level), edges(&own.level, &own.upright));
        if across.len() > 2 && down.len() > 2 {
            grids.push(Grid { rules: own, across, down });
        }
    }
    let area = |grid: &Grid| {
        (grid.across[grid.across.len() - 1] - grid.across[0])
            * (grid.down[grid.down.len() - 1] - grid.down[0])
    };
    grids.sort_by(|one, other| area(one).total_cmp(&area(other)));
    grids
}

/// The places of `rules`, and the outer ends of those that cross them, for a table with no frame.
fn edges(rules: &[Rule], crossing: &[Rule]) -> Vec<f32> {
    let first = crossing.iter().map(|rule| rule.from).reduce(f32::min);
    let last = crossing.iter().map(|rule| rule.to).reduce(f32::max);
    let mut edges = Vec::from_iter(rules.iter().map(|rule| rule.at).chain(first).chain(last));
    edges.sort_by(f32::total_cmp);
    edges.dedup_by(|one, other| *one - *other <= THICKNESS);
    edges
}

impl Grid {
    /// A cell that spans several rows or columns is in the first.
    fn place(&self, at: usize, piece: &Line) -> Option<Placed> {
        let (x, y) = (piece.left.midpoint(piece.right), piece.baseline - 0.3 * piece.size);
        let slot = |edges: &[f32], rules: &[Rule], place: f32, other: f32| {
            let before =
                rules.iter().filter(|rule| rule.at < place && rule.from < other && other < rule.to);
            let nearest = before.map(|rule| rule.at).fold(edges[0], f32::max);
            edges.partition_point(|&edge| edge <= nearest) - 1
        };
        let is_inside =
            |edges: &[f32], place: f32| edges[0] < place && place <= edges[edges.len() - 1];
        if !is_inside(&self.across, x) || !is_inside(&self.down, y) {
            return None;
        }
        let column = slot(&self.across, &self.rules.upright, x, y);
        Some(Placed { piece: at, row: slot(&self.down, &self.rules.level, y, x), column })
    }
}

/// Parts the rows and columns that have no rules between them. `None` if it is no table.
fn refined(mut placed: Vec<Placed>, pieces: &[Line]) -> Option<Vec<Placed>> {
    if is_form(&placed, pieces) {
        return None;
    }
    placed.sort_by_key(|own| (own.row, own.column));
    let same_cell =
        |one: &Placed, other: &Placed| (one.row, one.column) == (other.row, other.column);
    let lines_in = |cell: &[Placed]| rows(pieces, cell.iter().map(|own| own.piece));
    let (mut lines, mut parted, mut longest) = (0, 0, 0);
    for cell in placed.chunk_by(same_cell) {
        let own = lines_in(cell);
        parted += own
            .iter()
            .filter(|line| {
                line.len() > 1
                    && line
                        .iter()
                        .filter(|&&at| {
                            is_number(&pieces[at]) && pieces[at].text.contains(char::is_numeric)
                        })
                        .count()
                        > 1
            })
            .count();
        (lines, longest) = (lines + own.len(), longest.max(own.len()));
    }
    if 5 * parted > lines {
        return aligned::table(pieces, lines_in(&placed), &Rules::default());
    }
    let mut table = Vec::with_capacity(placed.len());
    for row in placed.chunk_by(|one, other| one.row == other.row) {
        let first = table.last().map_or(0, |last: &Placed| last.row + 1);
        let starts = row_starts(row, pieces);
        let inner = |own: &Placed| {
            starts
                .partition_point(|&start| {
                    start < pieces[own.piece].baseline + 0.45 * pieces[own.piece].size
                })
                .saturating_sub(1)
        };
        let start = table.len();
        table.extend(row.iter().map(|own| Placed { row: first + inner(own), ..*own }));
        table[start..].sort_by_key(|own| (own.row, own.column));
    }
    let is_frame = longest > MAX_CELL_LINES && 2 * longest > lines;
    (is_filled(&table) && !is_frame).then_some(table)
}

/// The boxes of a form hold its headings too, in larger type than a table's header has.
fn is_form(placed: &[Placed], pieces: &[Line]) -> bool {
    let pieces = || placed.iter().map(|own| &pieces[own.piece]);
    let usual =
        commonest(pieces().map(|piece| ((2.0 * piece.size).round() as i32, piece.text.len())))
            .unwrap_or(0) as f32
            / 2.0;
    let is_heading = |piece: &&Line| {
        piece.size > LARGER * usual && piece.text.chars().filter(|c| c.is_alphabetic()).count() > 3
    };
    let headings = pieces().filter(is_heading).count();
    headings > 0 && pieces().any(|piece| piece.text == "." || piece.text.contains(". . ."))
        || pieces().filter(is_heading).any(|piece| piece.size > LARGER * LARGER * usual)
}

/// Where the rows between two rules start: at each line of a column of figures, if there are several.
fn row_starts(row: &[Placed], pieces: &[Line]) -> Vec<f32> {
    let cells = Vec::from_iter(
        row.chunk_by(|one, other| one.column == other.column)
            .map(|cell| rows(pieces, cell.iter().map(|own| own.piece))),
    );
    let is_figures = |lines: &&Vec<Vec<usize>>| {
        4 * lines.iter().filter(|line| is_number(&pieces[line[0]])).count() > 3 * lines.len()
    };
    let figures = cells.iter().filter(is_figures).max_by_key(|lines| lines.len());
    let Some(figures) = figures.filter(|lines| {
        lines.len() > 1 && cells.iter().filter(|own| own.len() >= lines.len()).count() > 1
    }) else {
        return Vec::new();
    };
    let mut starts = Vec::from_iter(figures.iter().map(|line| pieces[line[0]].baseline));
    // A label without figures is a row too, unless it goes on from the line above.
    let labels = Vec::from_iter(cells[0].iter().map(|line| &pieces[line[0]]));
    for (at, label) in labels.iter().enumerate() {
        let level =
            starts.iter().position(|start| (start - label.baseline).abs() < 0.45 * label.size);
        match (
            level,
            at > 0 && label.begins_small() && labels[0].text.starts_with(char::is_uppercase),
        ) {
            (None, false) => starts.push(label.baseline),
            (Some(own), true)
                if !figures.iter().any(|line| pieces[line[0]].is_level_with(labels[at - 1])) =>
            {
                _ = starts.swap_remove(own)
            }
            _ => {}
        }
    }
    starts.sort_by(f32::total_cmp);
    starts
}

/// `table` is in the order of its cells.
fn is_filled(table: &[Placed]) -> bool {
    let rows = || table.chunk_by(|one, other| one.row == other.row);
    let cells_in = |row: &[Placed]| row.chunk_by(|one, other| one.column == other.column).count();
    let columns = foldhash::HashSet::from_iter(table.iter().map(|own| own.column)).len();
    let cells: usize = rows().map(cells_in).sum();
    let full_rows = rows().filter(|row| cells_in(row) > 1).count();
    full_rows > 0
        && rows().count() > 1
        && cells as f32 >= MIN_FILLED * (rows().count() * columns) as f32
}
