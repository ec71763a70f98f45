//! Glyphs into pieces of lines. A piece ends at a rule, or at a gap that could part two columns.

use super::rules::Rules;
use super::{Glyph, Line, leftwards, letters, spacing};
use crate::document::{Shift, shifts};

/// In ems. Word spaces are rarely wider, and the space between columns rarely narrower.
pub const MIN_GUTTER: f32 = 0.8;
/// In ems, how far an index or a footnote mark stands from its neighbour's baseline.
const MAX_SHIFT: f32 = 0.75;

pub(super) fn pieces(glyphs: &[Glyph], rules: &Rules) -> Vec<Line> {
    let (mut pieces, mut ordered) = (Vec::new(), Vec::new());
    let mut rest = glyphs;
    while !rest.is_empty() {
        let (run, after) = rest.split_at(run_length(rest, rules));
        ordered.clear();
        ordered.extend_from_slice(run);
        put_in_order(&mut ordered);
        pieces.extend(piece(&ordered));
        rest = after;
    }
    pieces
}

/// As they are read, and with their spaces.
fn put_in_order(glyphs: &mut Vec<Glyph>) {
    if glyphs.windows(2).any(|pair| pair[1].left < pair[0].left.midpoint(pair[0].right)) {
        drop_overprints(glyphs);
    }
    let has_leftwards = glyphs.iter().any(|glyph| leftwards::is_leftwards(glyph.letter));
    if has_leftwards {
        // They are drawn in either direction, and a space then belongs before the glyph on its right.
        for at in 1..glyphs.len() {
            if glyphs[at].right < glyphs[at - 1].left && std::mem::take(&mut glyphs[at].is_spaced) {
                glyphs[at - 1].is_spaced = true;
            }
        }
        glyphs.sort_by(|one, other| (one.left + one.right).total_cmp(&(other.left + other.right)));
    }
    spacing::mark_spaces(glyphs);
    if has_leftwards {
        leftwards::reorder(glyphs);
    }
}

/// Letters are printed twice, a little apart, to look bold: one by one, or several at a time.
/// Two texts that overlap may also share a letter, but not its neighbours.
fn drop_overprints(glyphs: &mut Vec<Glyph>) {
    /// How many glyphs back the first print is looked for.
    const REACH: usize = 100;
    let first_print = |at: usize| {
        let own = glyphs[at];
        glyphs[..at].iter().rev().take(REACH).position(|other| {
            other.letter == own.letter
                && other.size == own.size
                && (other.left - own.left).abs() < 0.3 * (own.right - own.left)
                && (other.baseline - own.baseline).abs() < 0.1 * own.size
        })
    };
    let distances = Vec::from_iter((0..glyphs.len()).map(first_print));
    let mut is_first = distances.chunk_by(|one, next| one == next).flat_map(|run| {
        run.iter().map(|own| own.is_none_or(|between| between > 0 && run.len() == 1))
    });
    glyphs.retain(|_| is_first.next().unwrap_or(true));
}

/// A gap is measured from either end of the run, as some scripts are written leftwards.
fn run_length(glyphs: &[Glyph], rules: &Rules) -> usize {
    let (mut left, mut right) = (glyphs[0].left, glyphs[0].right);
    for (place, pair) in glyphs.windows(2).enumerate() {
        let (last, next) = (&pair[0], &pair[1]);
        let em = last.size.max(next.size);
        let shift = (next.baseline - last.baseline).abs();
        let gap = (next.left - right).max(left - next.right);
        let returns = next.right < last.left - em && shift > 0.3 * last.size.min(next.size);
        let is_ruled = gap > 0.1 * em && rules.parts(right, next.left, next.baseline - 0.3 * em);
        let is_apart = gap > MIN_GUTTER * em || is_ruled || shift > MAX_SHIFT * em;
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
        is_bold: 10
            * glyphs.iter().filter(|glyph| !glyph.is_bold && glyph.letter.is_alphabetic()).count()
            < glyphs.len()
            && usual.is_bold,
        is_in_one_font: glyphs.iter().all(|glyph| glyph.font == usual.font),
        level: usual.level,
        ..Line::default()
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
