//! What the ranker sees of a phrase.

use super::Source;
use super::clauses::follows_opener;
use super::cuts::Kind;
use super::grammar::{class_after, class_before};
use super::listing::Phrase;
use super::units::{Gap, Unit};
use crate::Language;
use crate::lexicon::Class::{self, *};
use crate::lexicon::List;
use crate::text::{first, is_unspaced};
use crate::titles::document::Document;
use crate::titles::network::log;
use crate::titles::overlap::Overlap;
use crate::weights::features;

features! {
    /// Sizes and places are logarithms; [`Overlap`] explains some.
    struct PhraseFeatures {
        f1: f32,
        precision: f32,
        recall: f32,
        best_chance: f32,
        function_share: f32,
        size: f32,
        units: f32,
        title_words: f32,
        sentence_weight: f32,
        relative_sentence_weight: f32,
        sentence_rank: f32,
        sentences_before: f32,
        units_before: f32,
        first_chance: f32,
        last_chance: f32,
        /// This and the next are of the words that the phrase just leaves out.
        chance_before: f32,
        chance_after: f32,
        least_content_chance: f32,
        prepositions: f32,
        genitives: f32,
        determiners: f32,
        conjunctions: f32,
        is_clause: bool,
        is_action: bool,
        is_whole: bool,
        starts_with_gerund: bool,
        follows_determiner: bool,
        follows_modifier: bool,
        follows_preposition: bool,
        follows_verb: bool,
        precedes_punctuation: bool,
        precedes_preposition: bool,
        precedes_verb: bool,
        has_marker: bool,
        is_topic: bool,
        is_heading: bool,
        starts_sentence: bool,
        ends_sentence: bool,
        follows_opener: bool,
        has_pronoun: bool,
        cues: f32,
        own_cues: f32,
        commas: f32,
        capitalised_share: f32,
        numbers: f32,
        is_unspaced: bool,
        is_english: bool,
        /// The share of the sentence's expected hits that the phrase keeps.
        kept_share: f32,
    }
}

pub(in crate::titles) const FEATURE_NAMES: &[&str] = PhraseFeatures::NAMES;

pub(in crate::titles) type Inputs = [f32; FEATURE_NAMES.len()];

/// What is counted over a phrase's units.
#[derive(Default)]
struct Tally {
    classes: [u8; Noun as usize + 1],
    least_content_chance: f32,
    cues: f32,
    commas: f32,
    capitalised: f32,
    numbers: f32,
}

impl Tally {
    fn of(units: &[Unit], chance: impl Fn(usize) -> f32) -> Self {
        let mut tally = Self { least_content_chance: 1.0, ..Self::default() };
        for unit in units {
            tally.classes[unit.class as usize] += 1;
            if !unit.class.is_function() {
                tally.least_content_chance =
                    tally.least_content_chance.min(chance(unit.tokens.start));
            }
            tally.cues += f32::from(unit.is(List::Cue));
            tally.commas += f32::from(unit.gap == Gap::Comma);
            tally.capitalised += f32::from(unit.is_capitalised);
            tally.numbers += f32::from(unit.is_number);
        }
        tally
    }
}

#[inline]
pub(super) fn inputs(
    document: &Document,
    source: &Source,
    phrase: &Phrase,
    overlap: &Overlap,
) -> Inputs {
    let own = &source.units[phrase.units.clone()];
    let (head, tail) = (&own[0], &own[own.len() - 1]);
    let chance = |token: usize| {
        if source.sentence.tokens.contains(&token) {
            document.terms[document.tokens[token].term].chance
        } else {
            0.0
        }
    };
    let tally = Tally::of(own, chance);
    let count = |class: Class| f32::from(tally.classes[class as usize]);
    let before = class_before(&source.units, phrase.units.start);
    let after = class_after(&source.units, phrase.units.end - 1);
    let features = PhraseFeatures {
        f1: overlap.f1,
        precision: overlap.precision,
        recall: overlap.recall,
        best_chance: overlap.best,
        function_share: overlap.function_share,
        size: log(overlap.size),
        units: log(own.len()),
        title_words: document.title_words(),
        sentence_weight: source.weight,
        relative_sentence_weight: source.relative_weight,
        sentence_rank: log(source.rank),
        sentences_before: log(source.sentences_before),
        units_before: log(phrase.units.start),
        first_chance: chance(head.tokens.start),
        last_chance: chance(tail.tokens.end - 1),
        chance_before: head.tokens.start.checked_sub(1).map_or(0.0, chance),
        chance_after: chance(tail.tokens.end),
        least_content_chance: tally.least_content_chance,
        prepositions: count(Preposition),
        genitives: count(Genitive),
        determiners: count(Determiner),
        conjunctions: count(Conjunction),
        is_clause: phrase.kind == Kind::Clause,
        is_action: phrase.kind == Kind::Action,
        is_whole: phrase.kind == Kind::Whole,
        starts_with_gerund: head.class == Gerund,
        follows_determiner: before == Some(Determiner),
        follows_modifier: before == Some(Modifier),
        follows_preposition: matches!(before, Some(Genitive | Preposition)),
        follows_verb: before == Some(Verb),
        precedes_punctuation: after.is_none(),
        precedes_preposition: after == Some(Preposition),
        precedes_verb: matches!(after, Some(Verb | Auxiliary)),
        has_marker: source.sentence.has_marker,
        is_topic: phrase.kind == Kind::Topic,
        is_heading: source.is_heading,
        starts_sentence: phrase.units.start == 0,
        ends_sentence: phrase.units.end == source.units.len(),
        follows_opener: phrase.kind == Kind::Topic
            || follows_opener(
                &source.units,
                phrase.units.start - usize::from(before == Some(Determiner)),
            ),
        has_pronoun: count(Pronoun) > 0.0,
        cues: source.sentence.cues as f32,
        own_cues: tally.cues,
        commas: tally.commas,
        capitalised_share: tally.capitalised / own.len() as f32,
        numbers: tally.numbers,
        is_unspaced: is_unspaced(first(tail.text)),
        is_english: document.language == Language::English,
        kept_share: overlap.recall / source.recall.max(f32::MIN_POSITIVE),
    };
    features.values()
}
