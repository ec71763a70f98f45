//! The word model: each term's chance of being in the title.

use super::document::{Document, Term};
use super::model::Model;
use super::network::{float, log, share};
use super::usage::{Debut, Usage, usages};
use super::vocabulary::{Reputation, Vocabulary};
use crate::Span;
use crate::lexicon::{Class, KeyMap, List, key_at};
use crate::text::{first, is_unspaced, take_chars};
use crate::weights::features;

/// A word that occurs once, and only after this many sentences, is not weighed. That is over half
/// of all terms, and hardly any of them is in a title.
const OPENING_SENTENCES: usize = 2;
/// Inflected forms mostly share this many first letters.
const STEM_LETTERS: usize = 5;
/// A longer word is an identifier or a compound, whose length says nothing more.
const MAX_LETTERS: usize = 16;

features! {
    /// What the word model sees of a term. Counts are logarithms; [`Usage`] explains most.
    struct TermFeatures {
        /// This and the next are its [`Reputation`].
        commonness: f32,
        title_rate: f32,
        /// This and the next tell an abstract from a manual, whose titles differ.
        document_tokens: f32,
        document_paragraphs: f32,
        count: f32,
        stem_count: f32,
        /// This and the next are shares of the commonest stem's count.
        relative_stem_count: f32,
        relative_count: f32,
        tokens_before: f32,
        in_subject: f32,
        cues: f32,
        relative_neighbour_count: f32,
        sentences_before: f32,
        place_in_sentence: f32,
        in_prose: f32,
        early: f32,
        in_headings: f32,
        collocated: f32,
        collocated_share: f32,
        capitalised_share: f32,
        closing_share: f32,
        after_preposition_share: f32,
        after_determiner_share: f32,
        /// The share of the document between its first and its last occurrence.
        spread: f32,
        length: f32,
        in_first_sentence: bool,
        in_lead: bool,
        is_content: bool,
        is_cue: bool,
        is_determiner: bool,
        is_genitive: bool,
        is_preposition: bool,
        is_conjunction: bool,
        is_verb: bool,
        is_verb_or_noun: bool,
        is_modifier: bool,
        ends_as_modifier: bool,
        ends_as_plural: bool,
        ends_as_action: bool,
        is_number: bool,
        has_inner_capital: bool,
        is_unspaced: bool,
    }
}

pub(super) const FEATURE_NAMES: &[&str] = TermFeatures::NAMES;

type Inputs = [f32; FEATURE_NAMES.len()];

impl TermFeatures {
    #[inline]
    fn of(
        document: &Document,
        term: &Term,
        usage: &Usage,
        debut: Debut,
        reputation: Reputation,
        stem_count: usize,
        commonest: usize,
    ) -> Self {
        let word = &document.text[document.tokens[term.token].span.clone()];
        let length = if word.is_ascii() { word.len() } else { word.chars().count() };
        let is_content = !term.class.is_function();
        Self {
            commonness: reputation.commonness,
            title_rate: reputation.title_rate,
            document_tokens: log(document.tokens.len()),
            document_paragraphs: log(document.sentences.last().map_or(0, |last| last.paragraph)),
            count: log(term.count),
            stem_count: log(stem_count),
            relative_stem_count: share(stem_count, commonest),
            relative_count: if is_content { share(term.count, commonest) } else { 0.0 },
            tokens_before: log(debut.tokens_before),
            in_subject: log(usage.in_subject),
            cues: float(usage.cues),
            relative_neighbour_count: share(usage.neighbour, commonest),
            sentences_before: log(debut.sentences_before),
            place_in_sentence: log(debut.place_in_sentence),
            in_prose: log(usage.in_prose),
            early: log(usage.early),
            in_headings: log(usage.in_headings),
            collocated: log(usage.collocated),
            collocated_share: share(usage.collocated, term.count).min(1.0),
            capitalised_share: share(usage.capitalised, usage.in_prose),
            closing_share: share(usage.closing, usage.in_prose),
            after_preposition_share: share(usage.after_preposition, usage.in_prose),
            after_determiner_share: share(usage.after_determiner, usage.in_prose),
            spread: share(usage.last_token - term.token, document.tokens.len()),
            length: log(length.min(MAX_LETTERS)),
            in_first_sentence: debut.sentences_before == 0,
            in_lead: usage.in_lead,
            is_content,
            is_cue: term.word.is(List::Cue),
            is_determiner: term.class == Class::Determiner,
            is_genitive: term.class == Class::Genitive,
            is_preposition: term.class == Class::Preposition,
            is_conjunction: term.class == Class::Conjunction,
            is_verb: term.class == Class::Verb,
            is_verb_or_noun: term.class == Class::VerbOrNoun,
            is_modifier: term.class == Class::Modifier,
            ends_as_modifier: word.ends_with("ed") || word.ends_with("ly"),
            ends_as_plural: word.ends_with('s'),
            ends_as_action: word.ends_with("ing") || word.ends_with("ion") || word.ends_with("ung"),
            is_number: first(word).is_numeric(),
            has_inner_capital: word.as_bytes()[1..]
                .iter()
                .fold(false, |any, b| any | b.is_ascii_uppercase()),
            is_unspaced: is_unspaced(first(word)),
        }
    }
}

/// How often the content words occur, with their inflected forms.
struct Stems {
    /// Each term's place in `counts`. Function words have the first, which stays zero.
    of_term: Vec<usize>,
    counts: Vec<usize>,
    commonest: usize,
}

impl Stems {
    fn of(document: &Document) -> Self {
        let Document { text, tokens, terms, .. } = document;
        let mut places = KeyMap::with_capacity_and_hasher(terms.len(), Default::default());
        let (mut counts, mut commonest) = (vec![0; terms.len() + 1], 1);
        let of_term = terms.iter().enumerate().map(|(id, term)| {
            if term.class.is_function() {
                return 0;
            }
            let place = *places.entry(stem(text, &tokens[term.token].span)).or_insert(id + 1);
            counts[place] += term.count;
            commonest = commonest.max(counts[place]);
            place
        });
        Self { of_term: of_term.collect(), counts, commonest }
    }
}

fn stem(text: &str, word: &Span) -> u64 {
    let plural_ending = usize::from(text.as_bytes()[word.end - 1] == b's');
    let singular = &text[word.start..word.end - plural_ending];
    key_at(text, word.start..word.start + take_chars(singular, STEM_LETTERS).len())
}

/// The model's inputs for each term that is worth weighing.
pub(super) fn inputs<'a>(
    document: &'a Document,
    vocabulary: &'a Vocabulary,
) -> impl Iterator<Item = (usize, Inputs)> + 'a {
    let stems = Stems::of(document);
    usages(document).into_iter().enumerate().filter_map(move |(id, usage)| {
        let (term, debut) = (&document.terms[id], usage.debut?);
        let stem_count = stems.counts[stems.of_term[id]];
        let stands_out = usage.in_headings > 0 || usage.in_lead || usage.cues > 0;
        if stem_count == 1 && debut.sentences_before >= OPENING_SENTENCES && !stands_out {
            return None;
        }
        let reputation = vocabulary.get(term.key);
        let features = TermFeatures::of(
            document,
            term,
            &usage,
            debut,
            reputation,
            stem_count,
            stems.commonest,
        );
        Some((id, features.values()))
    })
}

pub(super) fn weigh(document: &mut Document, model: &Model) {
    let mut chances = Vec::with_capacity(document.terms.len());
    inputs(document, &model.vocabulary)
        .for_each(|(term, inputs)| chances.push((term, model.words.apply(&inputs))));
    for (term, chance) in chances {
        let term = &mut document.terms[term];
        term.chance = chance;
        document.mass += chance * float(document.tokens[term.token].size);
    }
}
