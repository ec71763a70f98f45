//! What the ranker sees of a phrase.

use super::Source;
use super::cuts::Kind;
use super::grammar::{class_after, class_before};
use super::listing::Phrase;
use crate::lexicon::Class::*;
use crate::titles::document::Document;
use crate::titles::network::{Inputs, log, padded};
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
    let count = |class| own.iter().filter(|unit| unit.class == class).count() as f32;
    let content = own.iter().filter(|unit| !unit.class.is_function());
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
        least_content_chance: content.map(|unit| chance(unit.tokens.start)).fold(1.0, f32::min),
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
    };
    padded(features.values())
}
