//! Tells text from the noise of a font that does not say which letters it draws.

use foldhash::HashMap;

use super::canvas::Canvas;

/// Fewer glyphs are a formula or an ornament.
const MIN_GLYPHS: usize = 40;
/// Such a font numbers its letters as it meets them, so the commonest get the codes of the control
/// characters and of these marks. A table of sums has few kinds of them.
const MARKS: &str = "!\"#$%&'()*+/:;<=>?@";
const MIN_KINDS: u32 = 10;
const MIN_SHARE: f32 = 0.3;

#[derive(Default)]
struct Counts {
    all: usize,
    odd: usize,
    letters: usize,
    nameless: usize,
    /// A bit for each odd code.
    kinds: u128,
}

/// If most of the page is noise, takes that away and says so.
pub(super) fn drop_noise(canvas: &mut Canvas) -> bool {
    let is_letter =
        |letter: char| letter.is_ascii_alphabetic() || (!letter.is_ascii() && !is_private(letter));
    let letters = canvas.glyphs.iter().filter(|glyph| is_letter(glyph.letter)).count();
    let all = canvas.glyphs.len() + canvas.unknown;
    if 2 * letters >= all || all < MIN_GLYPHS {
        return false;
    }
    let mut fonts = HashMap::<u32, Counts>::default();
    for glyph in &canvas.glyphs {
        let (counts, letter) = (fonts.entry(glyph.font).or_default(), glyph.letter);
        counts.all += 1;
        counts.nameless += usize::from(letter == char::REPLACEMENT_CHARACTER);
        counts.letters += usize::from(is_letter(letter));
        if letter.is_ascii_control() || MARKS.contains(letter) || is_private(letter) {
            counts.odd += 1;
            counts.kinds |= 1 << (letter as u32 % u128::BITS);
        }
    }
    let is_scrambled = |own: &Counts| {
        own.odd as f32 >= MIN_SHARE * own.all as f32 && own.kinds.count_ones() >= MIN_KINDS
    };
    fonts.retain(|_, own| {
        4 * own.letters < own.all && (is_scrambled(own) || 2 * own.nameless > own.all)
    });
    let noise = canvas.unknown + fonts.values().map(|own| own.all).sum::<usize>();
    if 2 * noise > all {
        // Fonts with too few glyphs to judge are no better than the rest, if that is nearly all.
        let is_all = 10 * noise > 8 * all && letters < MIN_GLYPHS;
        canvas.glyphs.retain(|glyph| !is_all && !fonts.contains_key(&glyph.font));
        canvas.first_late = None;
    }
    2 * noise > all
}

/// Whether more than an ornament is lost, on a page that is legible for the most part.
pub(super) fn lacks_letters(canvas: &Canvas) -> bool {
    let nameless = canvas.glyphs.iter().filter(|glyph| glyph.letter == char::REPLACEMENT_CHARACTER);
    canvas.unknown + nameless.count() >= MIN_GLYPHS
}

fn is_private(letter: char) -> bool {
    matches!(letter, '\u{e000}'..='\u{f8ff}' | char::REPLACEMENT_CHARACTER)
}
