//! The word model: each term's chance of being in the title.

use super::document::{Document, Term};
use super::model::Model;
use super::network::{float, log, share};
use super::usage::{Usage, usages};
use super::vocabulary::{Level, Vocabulary};
use crate::Span;
use crate::lexicon::{Class, KeyMap, List, key_at};
use crate::text::properties::is_number;
use crate::text::{first, is_unspaced, take_chars};
use crate::weights::features;

/// A word that occurs once, and only after this many sentences, is not weighed. That is over half
/// of all terms, and hardly any of them is in a title.
const OPENING_SENTENCES: usize = 2;
/// Inflected forms mostly share this many first letters.
const STEM_LETTERS: usize = 5;

features! {
    /// What the word model sees of a term. Counts are logarithms; [`Usage`] explains most.
    struct TermFeatures {
        /// This and the next are its reputation.
        commonness: Level,
        title_rate: Level,
        /// This and the next tell an abstract from a manual, whose titles differ.
        document_tokens: f32,
        document_paragraphs: f32,
        count: f32,
        stem_count: f32,
        /// This and the next are shares of the commonest stem's count.
        relative_stem_count: f32,
        relative_count: f32,
        tokens_before: f32,
        cues: f32,
        sentences_before: f32,
        place_in_sentence: f32,
        early: f32,
        in_headings: f32,
        capitalised_share: f32,
        in_first_sentence: bool,
        in_lead: bool,
        is_content: bool,
        is_cue: bool,
        is_determiner: bool,
        is_genitive: bool,
        is_preposition: bool,
        is_conjunction: bool,
        is_number: bool,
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
        stem_count: usize,
        commonest: usize,
    ) -> Self {
        let initial = first(&document.text[document.tokens[term.token].span.start..]);
        let debut = usage.debut;
        let is_content = !term.class.is_function();
        Self {
            commonness: term.reputation.commonness,
            title_rate: term.reputation.title_rate,
            document_tokens: log(document.tokens.len()),
            document_paragraphs: log(document.sentences.last().map_or(0, |last| last.paragraph)),
            count: log(term.count),
            stem_count: log(stem_count),
            relative_stem_count: share(stem_count, commonest),
            relative_count: if is_content { share(term.count, commonest) } else { 0.0 },
            tokens_before: log(debut.tokens_before),
            cues: float(usage.cues),
            sentences_before: log(debut.sentences_before),
            place_in_sentence: log(debut.place_in_sentence),
            early: log(usage.early),
            in_headings: log(usage.in_headings),
            capitalised_share: share(usage.capitalised, usage.in_prose),
            in_first_sentence: debut.sentences_before == 0,
            in_lead: usage.in_lead,
            is_content,
            is_cue: term.word.is(List::Cue),
            is_determiner: term.class == Class::Determiner,
            is_genitive: term.class == Class::Genitive,
            is_preposition: term.class == Class::Preposition,
            is_conjunction: term.class == Class::Conjunction,
            is_number: is_number(initial),
            is_unspaced: is_unspaced(initial),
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
    // From the long text, which is cut faster than the short word.
    let stem_end = word.start + take_chars(&text[word.start..], STEM_LETTERS).len();
    key_at(text, word.start..stem_end.min(word.end - plural_ending))
}

/// Gives each term its reputation. In a loop of their own, the misses of the cache overlap.
pub(super) fn look_up(document: &mut Document, vocabulary: &Vocabulary) {
    for term in &mut document.terms {
        term.reputation = vocabulary.get(term.key);
    }
}

/// The model's inputs for each term that is worth weighing, after [`look_up`].
pub(super) fn inputs<'a>(document: &'a Document) -> impl Iterator<Item = (usize, Inputs)> + 'a {
    let stems = Stems::of(document);
    usages(document).into_iter().enumerate().filter_map(move |(id, usage)| {
        let (term, debut) = (&document.terms[id], usage.debut);
        let stem_count = stems.counts[stems.of_term[id]];
        let stands_out = usage.in_headings > 0 || usage.in_lead || usage.cues > 0;
        let is_negligible =
            stem_count == 1 && debut.sentences_before >= OPENING_SENTENCES && !stands_out;
        if usage.in_prose == 0 || is_negligible {
            return None;
        }
        let features = TermFeatures::of(document, term, &usage, stem_count, stems.commonest);
        Some((id, features.values()))
    })
}

pub(super) fn weigh(document: &mut Document, model: &Model) {
    look_up(document, &model.vocabulary);
    let mut chances = Vec::with_capacity(document.terms.len());
    inputs(document).for_each(|(term, inputs)| chances.push((term, model.words.apply(&inputs))));
    for (term, chance) in chances {
        let term = &mut document.terms[term];
        term.chance = chance;
        document.mass += chance * float(document.tokens[term.token].size);
    }
}
