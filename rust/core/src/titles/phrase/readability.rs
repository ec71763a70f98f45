//! What a title keeps of its weight for how it reads.
//!
//! The weight estimates the overlap with the author's title. A bare name often has the most, yet
//! tells a reader little.

use super::cuts::Kind;
use super::listing::Phrase;
use super::units::Gap;
use super::{Source, Style};
use crate::lexicon::Class;

/// By the number of content words.
const FULLNESS: [f32; 7] = [0.0, 0.25, 0.55, 0.74, 0.88, 0.96, 1.0];
/// A Chinese or Japanese word has about this many characters.
const CHARACTERS_PER_WORD: usize = 3;
/// A noun phrase that nothing but capitalised words make up.
const BARE_NAME: f32 = 0.75;
/// A noun phrase whose start rests on guessed word classes alone, and the same for its end.
const GUESSED_CUT: f32 = 0.91;
/// A headline is nearly always cut out of a sentence, so it loses less.
const GUESSED_TERSE_CUT: f32 = 0.97;
/// "We have been busy" speaks of the author, and not of the subject.
const PERSONAL: f32 = 0.8;
/// A row of figures is a title only for want of prose.
const FIGURES: f32 = 0.7;

/// What a full title keeps for how much it says. `characters` is the size of a Chinese or Japanese phrase.
pub(super) fn fullness(source: &Source, phrase: &Phrase, characters: Option<usize>) -> f32 {
    let units = &source.units[phrase.units.clone()];
    let content = || units.iter().filter(|unit| !unit.class.is_function());
    let words = characters.map_or_else(|| content().count(), |size| size / CHARACTERS_PER_WORD);
    let mut factor = FULLNESS[words.min(FULLNESS.len() - 1)];
    if units[0].class == Class::Pronoun {
        factor *= PERSONAL;
    }
    if is_guessed(phrase) && units.iter().all(|unit| unit.is_capitalised) {
        factor *= BARE_NAME;
    }
    factor
}

/// What a title of either style keeps for its chance of not being a fragment.
pub(super) fn soundness(source: &Source, phrase: &Phrase, style: Style) -> f32 {
    if source.first_row.is_some() {
        return FIGURES;
    }
    if !is_guessed(phrase) {
        return 1.0;
    }
    let factor = match style {
        Style::Full => GUESSED_CUT,
        Style::Terse => GUESSED_TERSE_CUT,
    };
    let cuts = [phrase.units.start, phrase.units.end].into_iter();
    let goes_on = |&at: &usize| source.units.get(at).is_some_and(|unit| unit.gap == Gap::Space);
    cuts.filter(goes_on).map(|_| factor).product()
}

fn is_guessed(phrase: &Phrase) -> bool {
    matches!(phrase.kind, Kind::Nominal | Kind::Action)
}
