//! Hebrew and Arabic, which a page places from left to right like all else.

use super::Glyph;

pub(super) fn is_leftwards(letter: char) -> bool {
    matches!(letter, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
        && !letter.is_numeric()
}

fn is_rightwards(letter: char) -> bool {
    letter.is_alphanumeric() && !is_leftwards(letter)
}

/// Puts glyphs that stand from left to right into the order in which they are read.
pub(super) fn reorder(glyphs: &mut [Glyph]) {
    let count = |test: fn(char) -> bool| {
        glyphs.iter().filter(|glyph| glyph.letter.is_alphabetic() && test(glyph.letter)).count()
    };
    if count(is_leftwards) >= count(is_rightwards) {
        reverse(glyphs);
        reverse_runs(glyphs, is_rightwards, is_leftwards);
    } else {
        reverse_runs(glyphs, is_leftwards, is_rightwards);
    }
}

/// Reverses each stretch from one glyph that `is_own` to another, without any that `is_other`.
fn reverse_runs(glyphs: &mut [Glyph], is_own: fn(char) -> bool, is_other: fn(char) -> bool) {
    for run in glyphs.split_mut(|glyph| is_other(glyph.letter)) {
        let is_own = |glyph: &Glyph| is_own(glyph.letter);
        if let (Some(first), Some(last)) =
            (run.iter().position(is_own), run.iter().rposition(is_own))
        {
            reverse(&mut run[first..=last]);
        }
    }
}

/// The spaces stay between the same glyphs, and brackets turn round.
fn reverse(glyphs: &mut [Glyph]) {
    glyphs.reverse();
    let mut is_spaced = glyphs.last().is_some_and(|last| last.is_spaced);
    for glyph in glyphs {
        std::mem::swap(&mut glyph.is_spaced, &mut is_spaced);
        glyph.letter = match glyph.letter {
            '(' => ')',
            ')' => '(',
            '[' => ']',
            ']' => '[',
            other => other,
        };
    }
}
