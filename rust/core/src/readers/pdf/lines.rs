//! Glyphs into pieces of lines. A piece ends at a gap that could be one between columns.

use super::{Glyph, Line, letters};
use crate::document::{Shift, shifts};

/// In ems. Word spaces are rarely wider, and the space between columns rarely narrower.
pub const MIN_GUTTER: f32 = 0.8;
/// In ems, how far an index or a footnote mark stands from its neighbour's baseline.
const MAX_SHIFT: f32 = 0.75;

pub fn pieces(glyphs: &[Glyph]) -> Vec<Line> {
    let mut pieces = Vec::new();
    let mut rest = glyphs;
    while !rest.is_empty() {
        let (run, after) = rest.split_at(run_length(rest));
        pieces.extend(piece(run));
        rest = after;
    }
    pieces
}

/// A gap is measured from either end of the run, as some scripts are written leftwards.
fn run_length(glyphs: &[Glyph]) -> usize {
    let (mut left, mut right) = (glyphs[0].left, glyphs[0].right);
    for (place, pair) in glyphs.windows(2).enumerate() {
        let (last, next) = (&pair[0], &pair[1]);
        let em = last.size.max(next.size);
        let shift = (next.baseline - last.baseline).abs();
        let gap = (next.left - right).max(left - next.right);
        let returns = next.right < last.left - em && shift > 0.3 * last.size.min(next.size);
        let is_apart = gap > MIN_GUTTER * em || shift > MAX_SHIFT * em;
        let returns = returns && !letters::is_accent(next.letter);
        if is_apart || returns || next.angle != last.angle {
            return place + 1;
        }
        (left, right) = (left.min(next.left), right.max(next.right));
    }
    glyphs.len()
}

fn piece(glyphs: &[Glyph]) -> Option<Line> {
    let mut text = letters::spell(glyphs);
    if text.chars().all(|letter| letter == letters::SOFT_HYPHEN) {
        return None;
    }
    let usual = usual(glyphs);
    let is_mark = |glyph: &Glyph| {
        glyph.size < 0.9 * usual.size
            && glyph.baseline < usual.baseline - 0.2 * usual.size
            && (glyph.letter.is_ascii_lowercase() || !glyph.letter.is_alphabetic())
    };
    let unmarked = glyphs.iter().any(is_mark).then(|| {
        let kept: Vec<_> = glyphs.iter().filter(|glyph| !is_mark(glyph)).copied().collect();
        letters::spell(&kept)
    });
    if unmarked.is_some() {
        let raised = |glyph: &Glyph| {
            let figure = shifts::figure(glyph.letter, Shift::Raised).filter(|_| is_mark(glyph));
            Glyph { letter: figure.unwrap_or(glyph.letter), ..*glyph }
        };
        text = letters::spell(&Vec::from_iter(glyphs.iter().map(raised)));
    }
    Some(Line {
        text,
        unmarked,
        left: glyphs.iter().map(|glyph| glyph.left).fold(f32::MAX, f32::min),
        right: glyphs.iter().map(|glyph| glyph.right).fold(f32::MIN, f32::max),
        baseline: usual.baseline,
        size: with_small_capitals(glyphs, usual),
        font: usual.font,
        angle: usual.angle,
        has_gap: false,
    })
}

/// A glyph of the size and font that most have, by Boyer and Moore's majority vote.
fn usual(glyphs: &[Glyph]) -> &Glyph {
    let (mut leader, mut lead) = (&glyphs[0], 0);
    for glyph in glyphs.iter().filter(|glyph| glyph.letter.is_alphanumeric()) {
        if lead == 0 {
            leader = glyph;
        }
        let is_alike = glyph.size == leader.size && glyph.font == leader.font;
        lead += if is_alike { 1 } else { -1 };
    }
    leader
}

/// Small capitals are often capitals of a smaller size. Their line has the size of the full ones.
fn with_small_capitals(glyphs: &[Glyph], usual: &Glyph) -> f32 {
    if glyphs.iter().any(|glyph| glyph.letter.is_lowercase()) {
        return usual.size;
    }
    let capitals = glyphs.iter().filter(|glyph| glyph.letter.is_uppercase());
    let sizes = capitals.map(|glyph| glyph.size);
    sizes.filter(|&size| size < 1.5 * usual.size).fold(usual.size, f32::max)
}
