//! Reading order. The order of drawing is nearly always right, so it stands unless the page shows
//! otherwise: columns of prose that are drawn row by row, or a block that is drawn late.

use std::ops::Range;

use super::Line;
use super::lines::MIN_GUTTER;

const MAX_COLUMNS: usize = 8;
/// In ems. The cells of a table are mostly narrower.
const MIN_COLUMN_WIDTH: f32 = 9.0;
/// Of a column's lines, the share that is full and runs on into the next.
const MIN_RUNNING_SHARE: f32 = 0.35;
/// Type that is this many times as large as other type is no part of the same line.
const UNLIKE: f32 = 1.4;
/// How many places a block may move, which keeps the time linear.
const MAX_MOVES: usize = 16;

pub(super) fn in_reading_order(pieces: Vec<Line>) -> Vec<Line> {
    let lines = rows(by_column(pieces, MAX_COLUMNS));
    let mut blocks = blocks(lines);
    for late in 1..blocks.len() {
        for place in (1..=late).rev().take(MAX_MOVES) {
            if !blocks[place].comes_before(&blocks[place - 1]) {
                break;
            }
            blocks.swap(place - 1, place);
        }
    }
    blocks.into_iter().flat_map(|block| block.lines).collect()
}

/// Joins the pieces that follow one another at one height, such as the cells of a table's row.
pub(super) fn rows(pieces: Vec<Line>) -> Vec<Line> {
    joined(pieces, |row, piece| {
        // As the name of a form and the small print beside it.
        let (em, is_worded) = (row.size.min(piece.size), |own: &Line| own.width() > 2.0 * own.size);
        let is_apart = row.size.max(piece.size) > UNLIKE * em
            && (piece.left - row.right).max(row.left - piece.right) > 2.0 * em;
        row.table.is_none()
            && piece.table.is_none()
            && !(is_apart && is_worded(row) && is_worded(piece))
    })
}

/// The same, where a row `takes` a piece.
pub(super) fn joined(pieces: Vec<Line>, takes: impl Fn(&Line, &Line) -> bool) -> Vec<Line> {
    let mut rows: Vec<Line> = Vec::new();
    for piece in pieces {
        match rows.last_mut() {
            Some(row)
                if row.angle == piece.angle && row.is_level_with(&piece) && takes(row, &piece) =>
            {
                extend(row, piece)
            }
            _ => rows.push(piece),
        }
    }
    rows
}

fn extend(row: &mut Line, piece: Line) {
    let is_longer = piece.text.len() > row.text.len();
    let own = piece.unmarked.as_ref().unwrap_or(&piece.text);
    // Of two pieces in very different sizes, the shorter is a mark or a part of a stamp.
    let is_alike = row.size.max(piece.size) < UNLIKE * row.size.min(piece.size);
    if !is_alike && is_longer {
        row.unmarked = Some(own.clone());
    } else if !is_alike || row.unmarked.is_some() || piece.unmarked.is_some() {
        let unmarked = row.unmarked.get_or_insert_with(|| row.text.clone());
        if is_alike {
            unmarked.extend([" ", own]);
        }
    }
    row.is_bold = if row.text.contains(char::is_alphabetic) {
        row.is_bold && piece.is_bold
    } else {
        piece.is_bold
    };
    row.is_in_one_font &= piece.is_in_one_font && piece.font == row.font;
    row.level = row.level.max(piece.level);
    if is_longer {
        (row.size, row.font, row.baseline) = (piece.size, piece.font, piece.baseline);
    }
    if row.text.ends_with(super::letters::SOFT_HYPHEN) {
        row.text.pop();
    }
    row.has_gap = true;
    row.text.extend([" ", &piece.text]);
    (row.left, row.right) = (row.left.min(piece.left), row.right.max(piece.right));
}

fn by_column(mut pieces: Vec<Line>, columns: usize) -> Vec<Line> {
    let (mut settled, mut place) = (0, 0);
    while columns > 1 && place + 1 < pieces.len() {
        let Some((run, gutter)) = beside_gutter(&pieces, settled, place) else {
            place += 1;
            continue;
        };
        let (left, right): (Vec<_>, Vec<_>) =
            pieces[run.clone()].iter().partition(|piece| piece.left < gutter);
        if is_prose(&left) && is_prose(&right) {
            let sides = [left, right].map(|side| side.into_iter().cloned().collect());
            let ordered = sides.into_iter().flat_map(|side| by_column(side, columns - 1));
            for (slot, piece) in pieces[run.clone()].iter_mut().zip(ordered) {
                *slot = piece;
            }
            settled = run.end;
        } else {
            settled = place + 1;
        }
        place = run.end;
    }
    pieces
}

/// If there is a gap after the piece at `place`: the pieces around it that leave the gap open on
/// their way down the page, and the gap's middle.
fn beside_gutter(pieces: &[Line], first: usize, place: usize) -> Option<(Range<usize>, f32)> {
    let (one, other) = (&pieces[place], &pieces[place + 1]);
    let em = one.size.min(other.size);
    let mut gutter = one.right..other.left;
    let is_open = |gutter: &Range<f32>| gutter.end - gutter.start >= MIN_GUTTER * em;
    if !is_open(&gutter) || (one.baseline - other.baseline).abs() > 1.5 * em {
        return None;
    }
    let mut leaves_open = |piece: &Line| {
        let narrowed = if gutter.end - piece.right > piece.left - gutter.start {
            gutter.start.max(piece.right)..gutter.end
        } else {
            gutter.start..gutter.end.min(piece.left)
        };
        let stays_open = is_open(&narrowed);
        if stays_open {
            gutter = narrowed;
        }
        stays_open
    };
    let descends = |upper: &Line, lower: &Line| {
        (-1.5 * em..4.0 * em).contains(&(lower.baseline - upper.baseline))
    };
    let (mut start, mut end) = (place, place + 2);
    while end < pieces.len()
        && descends(&pieces[end - 1], &pieces[end])
        && leaves_open(&pieces[end])
    {
        end += 1;
    }
    while start > first
        && descends(&pieces[start - 1], &pieces[start])
        && leaves_open(&pieces[start - 1])
    {
        start -= 1;
    }
    Some((start..end, gutter.start.midpoint(gutter.end)))
}

/// Whether the first column of these pieces holds sentences that run from line to line.
fn is_prose(pieces: &[&Line]) -> bool {
    let edge = pieces.iter().map(|piece| piece.left).fold(f32::MAX, f32::min);
    let at_edge = |piece: &&Line| piece.left < edge + 3.0 * piece.size;
    let lines: Vec<&Line> = pieces.iter().copied().filter(at_edge).collect();
    let width = lines.iter().map(|line| line.width()).fold(0.0, f32::max);
    let is_full = |line: &Line| line.width() > (0.7 * width).max(MIN_COLUMN_WIDTH * line.size);
    let running =
        lines.windows(2).filter(|pair| is_full(pair[0]) && pair[0].runs_into(pair[1])).count();
    let has_stops = lines.iter().any(|line| line.text.contains(['.', ',', '。', '，']));
    has_stops && running as f32 >= MIN_RUNNING_SHARE * lines.len() as f32
}

/// Lines that follow one another closely down the page.
struct Block {
    lines: Vec<Line>,
    across: Range<f32>,
    down: Range<f32>,
    is_prose: bool,
}

impl Block {
    fn new(lines: Vec<Line>) -> Block {
        let left = lines.iter().map(|line| line.left).fold(f32::MAX, f32::min);
        let right = lines.iter().map(|line| line.right).fold(f32::MIN, f32::max);
        Block {
            across: left..right,
            down: lines[0].baseline - lines[0].size..lines[lines.len() - 1].bottom(),
            is_prose: is_prose(&lines.iter().collect::<Vec<_>>()),
            lines,
        }
    }

    fn comes_before(&self, other: &Block) -> bool {
        let overlap = |a: &Range<f32>, b: &Range<f32>| a.start < b.end && b.start < a.end;
        if overlap(&self.across, &other.across) {
            // The top of a second column is above a wide block too, but begins further right.
            let starts_left = self.across.start < other.across.start.midpoint(other.across.end);
            return self.down.end < other.down.start && starts_left;
        }
        let is_left = self.across.end <= other.across.start && overlap(&self.down, &other.down);
        is_left && self.is_prose && other.is_prose && !self.is_written_leftwards()
    }

    fn is_written_leftwards(&self) -> bool {
        self.lines[0].text.contains(super::leftwards::is_leftwards)
    }
}

fn blocks(lines: Vec<Line>) -> Vec<Block> {
    let mut groups: Vec<Vec<Line>> = Vec::new();
    for line in lines {
        match groups.last_mut() {
            Some(group) if group.last().is_some_and(|last| is_under(last, &line)) => {
                group.push(line)
            }
            _ => groups.push(vec![line]),
        }
    }
    groups.into_iter().map(Block::new).collect()
}

/// Whether `lower` goes on in the same column as `upper`.
pub(super) fn is_under(upper: &Line, lower: &Line) -> bool {
    let em = upper.size.max(lower.size);
    (0.0..5.0 * em).contains(&(lower.baseline - upper.bottom()))
        && lower.left < upper.right + 3.0 * em
        && upper.left < lower.right + 3.0 * em
}
