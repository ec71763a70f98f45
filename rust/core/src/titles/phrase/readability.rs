//! What a full title keeps of its weight for how it reads.
//!
//! The weight estimates the overlap with the author's title. A bare name often has the most, yet
//! tells a reader little.

use super::Source;
use super::cuts::Kind;
use super::listing::Phrase;
use super::units::{Gap, Unit};
use crate::lexicon::Class;

/// By the number of content words.
const FULLNESS: [f32; 7] = [0.0, 0.25, 0.55, 0.74, 0.88, 0.96, 1.0];
/// A Chinese or Japanese word has about this many characters.
const CHARACTERS_PER_WORD: usize = 3;
/// A noun phrase that nothing but capitalised words make up.
const BARE_NAME: f32 = 0.75;
/// A noun phrase whose start rests on guessed word classes alone, and the same for its end.
const GUESSED_CUT: f32 = 0.91;
/// "We have been busy" speaks of the author, and not of the subject.
const PERSONAL: f32 = 0.8;

/// `characters` is the size of a Chinese or Japanese phrase.
pub(super) fn factor(source: &Source, phrase: &Phrase, characters: Option<usize>) -> f32 {
    let units = &source.units[phrase.units.clone()];
    let content = || units.iter().filter(|unit| !unit.class.is_function());
    let words = characters.map_or_else(|| content().count(), |size| size / CHARACTERS_PER_WORD);
    let mut factor = FULLNESS[words.min(FULLNESS.len() - 1)];
    if units[0].class == Class::Pronoun {
        factor *= PERSONAL;
    }
    if matches!(phrase.kind, Kind::Nominal | Kind::Action) {
        if units.iter().all(|unit| unit.is_capitalised) {
            factor *= BARE_NAME;
        }
        let goes_on = |next: &Unit| next.gap == Gap::Space;
        if source.units.get(phrase.units.end).is_some_and(goes_on) {
            factor *= GUESSED_CUT;
        }
        if goes_on(&units[0]) {
            factor *= GUESSED_CUT;
        }
    }
    factor
}
