//! The characters of a run of glyphs: ligatures spelt out, accents on their letters, no controls.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use super::{Glyph, MIN_SPACE};

pub const SOFT_HYPHEN: char = '\u{ad}';

const OFFICE_BULLETS: [char; 6] =
    ['\u{f06c}', '\u{f06e}', '\u{f0b7}', '\u{f0a7}', '\u{f0d8}', '\u{f076}'];

/// Radicals that fonts draw with the glyph of an ideograph, and that Unicode does not fold into it.
const RADICALS: &str = "⺠民⻄西⻑長⻘青⻝食⻩黄⻭歯⻯竜⻲亀⻤鬼⻨麦⻫斉⻆角⻋车⻓长⻔门⻚页⻛风⻜飞⻢马⻥鱼⻦鸟⻉贝⻅见⻰龙⻬齐⻮齿";

/// How many glyphs from its letter an accent may be drawn, as after the whole run of text.
const ACCENT_REACH: usize = 100;

pub(super) fn spell(glyphs: &[Glyph]) -> String {
    let glyphs = with_accents_placed(glyphs);
    let mut text = String::with_capacity(glyphs.len() * 5 / 4);
    for (place, glyph) in glyphs.iter().enumerate() {
        if glyph.is_spaced && !text.is_empty() && !text.ends_with(' ') {
            text.push(' ');
        }
        if glyph.letter.is_ascii_graphic() {
            text.push(glyph.letter);
        } else {
            let before = place.checked_sub(1).map(|place| &glyphs[place]);
            push(glyph, before, glyphs.get(place + 1), &mut text);
        }
    }
    text.truncate(text.trim_end().len());
    if text.is_ascii() || unicode_normalization::is_nfc(&text) {
        return text;
    }
    text.nfc().collect()
}

/// Each accent that is drawn on a letter becomes a combining mark right after that letter.
fn with_accents_placed(glyphs: &[Glyph]) -> Cow<'_, [Glyph]> {
    let accents = glyphs.iter().enumerate().filter_map(|(place, glyph)| {
        let mark = combining(glyph.letter)?;
        let mut near = place.saturating_sub(ACCENT_REACH)..glyphs.len().min(place + ACCENT_REACH);
        let base = near.find(|&base| bears(&glyphs[base], glyph))?;
        Some((place, base, mark))
    });
    let accents: Vec<_> = accents.collect();
    if accents.is_empty() {
        return Cow::Borrowed(glyphs);
    }
    let mut placed: Vec<_> = (0..).step_by(2).zip(glyphs.iter().copied()).collect();
    for (place, base, mark) in accents {
        placed[base].1.letter = dotted(glyphs[base].letter);
        placed[place] = (2 * base + 1, Glyph { letter: mark, is_spaced: false, ..glyphs[base] });
        // The spaces around the accent were measured from it, and not from the letters.
        if let Some((_, after)) = placed.get_mut(place + 1)
            && let Some(before) = place.checked_sub(1)
            && !is_accent(glyphs[place + 1].letter)
        {
            after.is_spaced = after.left - glyphs[before].right > MIN_SPACE * after.size;
        }
    }
    placed.sort_by_key(|&(order, _)| order);
    placed.into_iter().map(|(_, glyph)| glyph).collect()
}

fn push(glyph: &Glyph, before: Option<&Glyph>, after: Option<&Glyph>, text: &mut String) {
    match glyph.letter {
        '\u{2e80}'..='\u{2eff}' => {
            let ideograph = RADICALS.chars().skip_while(|&own| own != glyph.letter).nth(1);
            text.push(ideograph.unwrap_or(glyph.letter));
        }
        // Kangxi radicals, ligatures, and the shapes that an Arabic letter has in a word.
        '\u{2f00}'..='\u{2fd5}' | '\u{fb00}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}' => {
            text.extend(glyph.letter.nfkc())
        }
        // At a line's end it tells that the word goes on.
        SOFT_HYPHEN if after.is_none() => text.push(SOFT_HYPHEN),
        SOFT_HYPHEN | '\u{200b}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}' => {}
        // Office programs draw a bullet from the private use area of a symbol font.
        letter if before.is_none() && OFFICE_BULLETS.contains(&letter) => text.push('•'),
        code if code.is_control() => {
            let is_latin =
                |other: &Glyph| other.letter.is_ascii_alphabetic() && other.font == glyph.font;
            let in_word = before.is_some_and(|other| !glyph.is_spaced && is_latin(other))
                || after.is_some_and(|other| !other.is_spaced && is_latin(other));
            if in_word {
                text.push_str(tex_ligature(code));
            }
        }
        letter => text.push(letter),
    }
}

/// A font without a table of characters gives its own codes. These are TeX's, in OT1 and T1.
fn tex_ligature(code: char) -> &'static str {
    match code {
        '\x0b' | '\x1b' => "ff",
        '\x0c' | '\x1c' => "fi",
        '\x0d' | '\x1d' => "fl",
        '\x0e' | '\x1e' => "ffi",
        '\x0f' | '\x1f' => "ffl",
        _ => "",
    }
}

/// The combining form of an accent that is drawn as a glyph of its own. The controls are OT1's.
fn combining(accent: char) -> Option<char> {
    Some(match accent {
        '`' | 'ˋ' | '\x12' => '\u{300}',
        '´' | 'ˊ' | '\x13' => '\u{301}',
        '^' | 'ˆ' => '\u{302}',
        '~' | '˜' => '\u{303}',
        '¯' | 'ˉ' => '\u{304}',
        '˘' => '\u{306}',
        '˙' => '\u{307}',
        '¨' | '\x7f' => '\u{308}',
        '˚' => '\u{30a}',
        '˝' => '\u{30b}',
        'ˇ' | '\x14' => '\u{30c}',
        '¸' | '\x18' => '\u{327}',
        '˛' => '\u{328}',
        _ => return None,
    })
}

pub(super) fn is_accent(letter: char) -> bool {
    combining(letter).is_some()
}

fn bears(base: &Glyph, accent: &Glyph) -> bool {
    let middle = accent.left.midpoint(accent.right);
    base.left < middle
        && middle < base.right
        && base.letter.is_alphabetic()
        && !is_accent(base.letter)
}

/// An accent takes the place of the dot, so it is drawn on a letter without one.
fn dotted(letter: char) -> char {
    match letter {
        'ı' => 'i',
        'ȷ' => 'j',
        _ => letter,
    }
}
