//! Ranks the phrases inside the best sentences.

mod cuts;
mod features;
mod grammar;
mod listing;
mod units;

use std::ops::RangeInclusive;

pub(super) use features::FEATURE_NAMES;

use super::document::{Document, Sentence, Weighed};
use super::network::Network;
use super::overlap::Overlaps;
use crate::Span;
use crate::text::{first, is_unspaced};
use cuts::Kind;
use listing::{Phrase, WORDS, phrases};
use units::Unit;

/// Phrases come from this many of the best sentences.
const SHORTLIST: usize = 7;
/// The length of a Chinese or Japanese headline.
const CHARACTERS: RangeInclusive<usize> = 4..=32;
/// A phrase with more numbers is a citation or a row of figures.
const MAX_NUMBERS: usize = 2;
const FULL_STOPS: [char; 4] = ['.', '。', '।', '۔'];
const BRACKETS: [(char, char); 7] =
    [('(', ')'), ('[', ']'), ('{', '}'), ('«', '»'), ('「', '」'), ('（', '）'), ('《', '》')];

/// A sentence that phrases are cut from.
struct Source<'a> {
    sentence: &'a Sentence,
    units: Vec<Unit<'a>>,
    /// Its place among the ranked sentences.
    rank: usize,
    /// How many candidates come before it in the text.
    sentences_before: usize,
    weight: f32,
    /// Its weight as a share of the best sentence's.
    relative_weight: f32,
}

impl<'a> Source<'a> {
    fn new(document: &'a Document, ranked: &[Weighed], rank: usize) -> Self {
        let Weighed { sentence: index, weight, .. } = ranked[rank];
        let sentence = &document.sentences[index];
        let mut units = units::units(document, sentence);
        grammar::tag(&mut units, document.language);
        let earlier = &document.sentences[..index];
        let sentences_before = earlier.iter().filter(|other| other.is_candidate).count();
        let relative_weight = weight / ranked[0].weight;
        Self { sentence, units, rank, sentences_before, weight, relative_weight }
    }

    fn span_of(&self, text: &str, phrase: &Phrase) -> Span {
        let whole = &self.sentence.span;
        let end = match phrase.kind {
            Kind::Whole => whole.start + text[whole.clone()].trim_end_matches(FULL_STOPS).len(),
            _ => self.units[phrase.units.end - 1].span.end,
        };
        self.units[phrase.units.start].span.start..end
    }
}

/// The phrases of the best of the ranked `sentences`, best first.
pub(super) fn rank(
    document: &Document,
    sentences: &[Weighed],
    network: &Network,
    max_length: usize,
) -> Vec<Weighed> {
    let mut overlaps = Overlaps::new(document);
    let mut ranked = Vec::new();
    for (rank, &Weighed { sentence, .. }) in sentences.iter().take(SHORTLIST).enumerate() {
        let source = Source::new(document, sentences, rank);
        for phrase in phrases(document, sentence, &source.units) {
            let span = source.span_of(document.text, &phrase);
            let units = &source.units[phrase.units.clone()];
            let tokens = units[0].tokens.start..units[units.len() - 1].tokens.end;
            let overlap = overlaps.of(tokens.clone());
            if may_be_title(&document.text[span.clone()], units, overlap.size, max_length) {
                let inputs = features::inputs(document, &source, &phrase, &overlap);
                let weight = network.apply(&inputs);
                ranked.push(Weighed { span, tokens, sentence, inputs, weight });
            }
        }
    }
    ranked.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    ranked
}

/// `size` counts the phrase's words, and its Chinese and Japanese characters.
fn may_be_title(phrase: &str, units: &[Unit], size: usize, max_length: usize) -> bool {
    let has_headline_length = if !phrase.is_ascii() && phrase.contains(is_unspaced) {
        CHARACTERS.contains(&size)
    } else {
        WORDS.contains(&units.len())
    };
    has_headline_length
        && (phrase.len() <= max_length || phrase.chars().count() <= max_length)
        && is_balanced(phrase)
        && units.iter().filter(|unit| first(unit.text).is_numeric()).count() <= MAX_NUMBERS
}

/// Whether each bracket and quote has its partner.
fn is_balanced(text: &str) -> bool {
    let may_pair = |c| matches!(c, '(' | ')' | '[' | ']' | '{' | '}' | '"' | '`' | '«'..);
    if !text.contains(may_pair) {
        return true;
    }
    let count = |c| text.matches(c).count();
    let quotes = [count('"'), count('`'), count('“') + count('”') + count('„')];
    BRACKETS.iter().all(|&(open, close)| count(open) == count(close))
        && quotes.iter().all(|count| count % 2 == 0)
}
