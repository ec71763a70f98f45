//! From a page's glyphs to its lines and tables, in reading order.

use std::ops::Range;

use super::canvas::Canvas;
use super::rules::Rules;
use super::{Glyph, Line, Turn, commonest, lines, order, tables};

/// In ems. What is further apart in the head of a page, such as a form's name and its number, is no one line.
const MAX_GAP: f32 = 2.5;
/// With more fields than this, a page's are left after its text, which keeps the time linear.
const MAX_PLACED: usize = 1000;

#[derive(Default)]
pub(super) struct Page {
    /// In reading order.
    pub body: Vec<Line>,
    /// The running head, which belongs to no sentence of the body.
    pub head: Vec<String>,
    /// The same for the running foot.
    pub foot: Vec<String>,
    /// The lines that are written in another direction.
    pub turned: Option<String>,
    /// The heights of its top and bottom edges.
    pub edges: Range<f32>,
}

impl Page {
    pub fn of(canvas: &Canvas) -> Self {
        let angle = usual_angle(&canvas.glyphs);
        let turn = Turn::new(angle);
        let rules = Rules::of(&canvas.strokes, turn, false);
        let (upright, turned): (Vec<_>, Vec<_>) =
            pieces(canvas, &rules).into_iter().partition(|piece| piece.angle == angle);
        let turned = Vec::from_iter(order::rows(turned).into_iter().map(|row| row.text));
        let frame = canvas.frame;
        let [one, other] = [(frame.x0, frame.y0), (frame.x1, frame.y1)]
            .map(|(x, y)| turn.upright(x as f32, y as f32).1);
        let with_tables =
            tables::gathered(upright, &rules, || Rules::of(&canvas.strokes, turn, true));
        Self {
            turned: (!turned.is_empty()).then(|| turned.join("\n")),
            body: order::in_reading_order(with_tables),
            edges: one.min(other)..one.max(other),
            ..Self::default()
        }
    }
}

/// The lines that are not turned, with no thought of tables.
pub(super) fn upright_lines(canvas: &Canvas) -> Vec<Line> {
    let (mut pieces, angle) = (pieces(canvas, &Rules::default()), usual_angle(&canvas.glyphs));
    pieces.retain(|piece| piece.angle == angle);
    order::joined(pieces, |line, piece| {
        piece.left - line.right < MAX_GAP * line.size.max(piece.size)
            || line.text.ends_with([':', '：'])
    })
}

fn usual_angle(glyphs: &[Glyph]) -> i16 {
    let runs = glyphs.chunk_by(|one, other| one.angle == other.angle);
    commonest(runs.map(|run| (run[0].angle, run.len()))).unwrap_or(0)
}

/// In the order of drawing, with each field's value after its label.
fn pieces(canvas: &Canvas, rules: &Rules) -> Vec<Line> {
    let (own, late) = canvas.glyphs.split_at(canvas.first_late.unwrap_or(canvas.glyphs.len()));
    let (mut pieces, mut values) = (lines::pieces(own, rules), lines::pieces(late, rules));
    if values.len() > MAX_PLACED {
        pieces.append(&mut values);
    }
    for value in values {
        pieces.insert(label_of(&value, &pieces).map_or(pieces.len(), |label| label + 1), value);
    }
    pieces
}

/// The nearest piece on its left, or above it.
fn label_of(value: &Line, pieces: &[Line]) -> Option<usize> {
    let distance = |piece: &Line| {
        let is_above = piece.baseline < value.baseline
            && piece.left < value.right
            && value.left < piece.right + value.size;
        match piece.is_level_with(value) {
            true => (piece.left < value.left).then_some(-piece.left - f32::from(u16::MAX)),
            false => is_above.then_some(value.baseline - piece.baseline),
        }
    };
    let near =
        pieces.iter().enumerate().filter_map(|(place, piece)| Some((place, distance(piece)?)));
    near.min_by(|one, other| one.1.total_cmp(&other.1)).map(|(place, _)| place)
}
