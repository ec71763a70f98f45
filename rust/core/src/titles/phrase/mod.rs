//! Ranks the clauses and phrases inside the best sentences.

mod clauses;
mod cuts;
mod features;
mod grammar;
mod listing;
mod readability;
mod residue;
mod units;

use std::ops::RangeInclusive;

pub(super) use features::FEATURE_NAMES;

use super::document::{Document, Sentence, Weighed, may_end_heading};
use super::overlap::Overlaps;
use crate::lexicon::{Class, List};
use crate::sentences::layout::is_terminator;
use crate::text::scan::{any_of, count};
use crate::text::{first, is_unspaced, last};
use crate::{Language, Span};
use cuts::Kind;
use features::Inputs;
use listing::{Phrase, WORDS, phrases};
use units::Unit;

/// A sentence of no more words than this is as short as a headline.
const SHORT_SENTENCE: usize = 10;
/// In a text of more words than this, a short sentence after the first is mostly an aside.
const SHORT_TEXT: usize = 80;
/// The lengths of a full title, in units and in Chinese or Japanese characters.
const FULL_WORDS: RangeInclusive<usize> = 3..=26;
const FULL_CHARACTERS: RangeInclusive<usize> = 6..=60;
/// A noun of this length has two parts or more.
const COMPOUND_BYTES: usize = 12;
const CLOSERS: [char; 6] = [')', ']', '"', '”', '»', '’'];
/// The length of a Chinese or Japanese headline.
const CHARACTERS: RangeInclusive<usize> = 4..=32;
/// A phrase with more numbers is a citation or a row of figures.
const MAX_NUMBERS: usize = 2;
const FULL_STOPS: [char; 4] = ['.', '。', '।', '۔'];
const BRACKETS: [(char, char); 7] =
    [('(', ')'), ('[', ']'), ('{', '}'), ('«', '»'), ('「', '」'), ('（', '）'), ('《', '》')];

/// What kind of title is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    /// As short as a headline.
    Terse,
    /// Long enough to say what the document is about.
    Full,
}

impl Style {
    /// Titles come from this many of the best sentences.
    fn shortlist(self) -> usize {
        match self {
            Self::Terse => 7,
            Self::Full => 4,
        }
    }

    /// Once there is a candidate, a sentence needs this share of the best one's weight.
    fn min_relative_weight(self) -> f32 {
        match self {
            Self::Terse => 0.3,
            Self::Full => 0.7,
        }
    }
}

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
    /// The share of the title that it is expected to hold.
    recall: f32,
    is_heading: bool,
    /// If it is rows of figures, the number of units in the first.
    first_row: Option<usize>,
}

impl<'a> Source<'a> {
    fn new(
        document: &'a Document,
        ranked: &[Weighed],
        rank: usize,
        overlaps: &mut Overlaps,
    ) -> Self {
        let Weighed { sentence: index, weight, .. } = ranked[rank];
        let sentence = &document.sentences[index];
        let mut units = units::units(document, sentence);
        grammar::tag(&mut units, document.language);
        let earlier = &document.sentences[..index];
        let sentences_before = earlier.iter().filter(|other| other.is_candidate).count();
        let relative_weight = weight / ranked[0].weight;
        let recall = overlaps.of(sentence.tokens.clone()).recall;
        let whole = &document.text[sentence.span.clone()];
        let is_heading = sentence.fills_line() && may_end_heading(last(whole));
        let first_row = residue::first_row(document.text, whole, &units);
        Self {
            sentence,
            units,
            rank,
            sentences_before,
            weight,
            relative_weight,
            recall,
            is_heading,
            first_row,
        }
    }

    fn span_of(&self, text: &str, phrase: &Phrase, style: Style) -> Span {
        let whole = &self.sentence.span;
        let start = self.units[phrase.units.start].span.start;
        let end = match (phrase.kind, style) {
            (Kind::Whole, Style::Full) => whole.end,
            (Kind::Whole, Style::Terse) => {
                whole.start + text[whole.clone()].trim_end_matches(FULL_STOPS).len()
            }
            _ => self.units[phrase.units.end - 1].span.end,
        };
        // A bracket or quotation may close right after the last word.
        let closer = first(&text[end..whole.end]);
        if CLOSERS.contains(&closer) && !is_balanced(&text[start..end]) {
            return start..end + closer.len_utf8();
        }
        start..end
    }
}

/// Whether a sentence is short, ends as prose does, and has nothing that a title should drop.
pub(super) fn is_short_statement(document: &Document, sentence: &Weighed) -> bool {
    let tokens = &document.tokens[sentence.tokens.clone()];
    let Some(opening) = tokens.first().map(|token| &document.terms[token.term]) else {
        return false;
    };
    tokens.len() <= SHORT_SENTENCE
        && (document.tokens.len() <= SHORT_TEXT
            || document.first_sentence().as_ref() == Some(&sentence.span))
        && is_terminator(last(&document.text[sentence.span.clone()]))
        && document.sentences[sentence.sentence].cues == 0
        && !opening.word.is(List::Pointer)
        && opening.class != Class::Pronoun
}

/// The parts of the best of the ranked `sentences`, best first by the weight that `weigh` gives them.
pub(super) fn rank(
    document: &Document,
    sentences: &[Weighed],
    style: Style,
    max_length: usize,
    mut weigh: impl FnMut(&Span, &Inputs) -> f32,
) -> Vec<Weighed> {
    let mut overlaps = Overlaps::new(document);
    let mut ranked = Vec::new();
    for (rank, &Weighed { sentence, .. }) in sentences.iter().take(style.shortlist()).enumerate() {
        if sentences[rank].weight < style.min_relative_weight() * sentences[0].weight
            && !ranked.is_empty()
        {
            break;
        }
        let source = Source::new(document, sentences, rank, &mut overlaps);
        for phrase in phrases(document, sentence, &source, style) {
            let span = source.span_of(document.text, &phrase, style);
            let (text, units) = (&document.text[span.clone()], &source.units[phrase.units.clone()]);
            if !document.fits(&span, max_length)
                || !may_be_title(text, units, phrase.kind, style, document.language)
                || residue::has_residue(document.text, units)
            {
                continue;
            }
            let tokens = units[0].tokens.start..units[units.len() - 1].tokens.end;
            let overlap = overlaps.of(tokens.clone());
            let mut weight = weigh(&span, &features::inputs(document, &source, &phrase, &overlap));
            if style == Style::Full {
                weight *= readability::fullness(&source, &phrase, unspaced_size(text, units));
            }
            weight *= readability::soundness(&source, &phrase, style);
            ranked.push(Weighed { span, tokens, sentence, weight });
        }
    }
    ranked.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    ranked
}

/// How many words a Chinese or Japanese phrase has, each of its characters being one.
fn unspaced_size(phrase: &str, units: &[Unit]) -> Option<usize> {
    if phrase.is_ascii() || !phrase.contains(is_unspaced) {
        return None;
    }
    let spaced = units.iter().filter(|unit| !is_unspaced(first(unit.text))).count();
    Some(spaced + phrase.matches(is_unspaced).count())
}

/// German writes as one word what is a phrase elsewhere: "Hafengebührenordnung".
fn is_compound(units: &[Unit], language: Language) -> bool {
    language == Language::German && matches!(units, [noun] if noun.text.len() >= COMPOUND_BYTES)
}

fn may_be_title(
    phrase: &str,
    units: &[Unit],
    kind: Kind,
    style: Style,
    language: Language,
) -> bool {
    let (words, characters) = match style {
        Style::Terse => (WORDS, CHARACTERS),
        Style::Full => (FULL_WORDS, FULL_CHARACTERS),
    };
    let has_length = match unspaced_size(phrase, units) {
        Some(size) => characters.contains(&size),
        None => {
            words.contains(&units.len()) || style == Style::Terse && is_compound(units, language)
        }
    };
    let numbers = || units.iter().filter(|unit| unit.is_number).count();
    let is_statement = style == Style::Full && matches!(kind, Kind::Clause | Kind::Whole);
    has_length && is_balanced(phrase) && (is_statement || numbers() <= MAX_NUMBERS)
}

/// Whether each bracket and quote has its partner.
fn is_balanced(text: &str) -> bool {
    if text.is_ascii() && count(text, |lane| any_of(lane, b"()[]{}\"`")) == 0 {
        return true;
    }
    let (mut depths, mut open_quotes) = ([0; BRACKETS.len()], [false; 3]);
    for c in text.chars() {
        match c {
            '"' => open_quotes[0] ^= true,
            '`' => open_quotes[1] ^= true,
            '“' | '”' | '„' => open_quotes[2] ^= true,
            _ => {
                for (depth, (open, close)) in depths.iter_mut().zip(BRACKETS) {
                    *depth += i32::from(c == open) - i32::from(c == close);
                }
            }
        }
    }
    depths.iter().all(|&depth| depth == 0) && !open_quotes.contains(&true)
}
