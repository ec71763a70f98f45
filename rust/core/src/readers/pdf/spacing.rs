//! Where the words of a line part. Many files draw no spaces, and only leave room for them.

use super::{Glyph, MIN_SPACE, letters};
use crate::text::is_unspaced;

/// So many letters that all stand apart are letter-spaced words.
const MIN_SPACED_LETTERS: usize = 4;

/// Chinese and Japanese, with their punctuation.
fn needs_no_space(letter: char) -> bool {
    is_unspaced(letter) || matches!(letter, '\u{2e80}'..='\u{303f}' | '\u{ff01}'..='\u{ff20}')
}

/// Sets `is_spaced` for glyphs that stand in one line, from left to right.
pub(super) fn mark_spaces(glyphs: &mut [Glyph]) {
    let mut end = glyphs[0].right;
    for at in 1..glyphs.len() {
        let (last, next) = (glyphs[at - 1], &mut glyphs[at]);
        let is_apart = next.left - end > MIN_SPACE * last.size.max(next.size);
        next.is_spaced |= is_apart && !(needs_no_space(last.letter) && needs_no_space(next.letter));
        // An accent or a mark may be drawn back over a letter that is not the last.
        end = if letters::is_accent(next.letter) {
            end.max(next.right)
        } else {
            next.right.max(end.min(next.right + next.size))
        };
    }
    let in_one_style =
        |one: &Glyph, other: &Glyph| one.font == other.font && one.size == other.size;
    glyphs.chunk_by_mut(in_one_style).for_each(close_spaced_letters);
}

/// Where every letter stands apart, only the wider gaps are spaces.
fn close_spaced_letters(glyphs: &mut [Glyph]) {
    let is_lone = |glyph: &Glyph| glyph.is_spaced || !glyph.letter.is_alphabetic();
    let letters = glyphs.iter().filter(|glyph| glyph.letter.is_alphabetic());
    if glyphs.len() < MIN_SPACED_LETTERS
        || !glyphs[1..].iter().all(is_lone)
        || letters.count() < MIN_SPACED_LETTERS.max(glyphs.len() / 2)
    {
        return;
    }
    let gaps = Vec::from_iter(glyphs.windows(2).map(|pair| pair[1].left - pair[0].right));
    let mut sorted = gaps.clone();
    sorted.sort_by(f32::total_cmp);
    // The letters of an index or a key, which no word has in that order.
    let is_alphabet = glyphs.windows(2).all(|pair| pair[0].letter < pair[1].letter);
    let least_space = sorted[sorted.len() / 2] + MIN_SPACE * glyphs[0].size;
    for (glyph, gap) in glyphs[1..].iter_mut().zip(gaps) {
        glyph.is_spaced &= is_alphabet || gap > least_space;
    }
}
