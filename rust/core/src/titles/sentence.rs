//! Ranks whole sentences.

use wide::u8x16;

use super::document::{Document, Sentence, Token, Weighed};
use super::network::{log, share};
use super::overlap::{Overlap, Overlaps};
use crate::Span;
use crate::lexicon::Class;
use crate::sentences::layout::is_terminator;
use crate::text::scan::{count, within};
use crate::text::{first, last, take_chars};
use crate::weights::features;

/// The length of title that the weights were fitted for.
const FITTED_LENGTH: usize = 150;
/// A sentence that would be cut must be better by this factor to win.
const CUT_PENALTY: f32 = 0.98;

features! {
    /// What the ranker sees of a sentence. Counts are logarithms; [`Overlap`] explains some.
    struct SentenceFeatures {
        /// This and the next three are zero in prose. Brevity speaks for a subheading, but in prose
        /// it would only favour asides over the lead.
        heading_precision: f32,
        heading_size: f32,
        heading_number: f32,
        heading_least_chance: f32,
        f1: f32,
        /// This and the next are shares of the document's highest `f1`.
        relative_f1: f32,
        gain_over_earlier: f32,
        recall: f32,
        best_chance: f32,
        function_share: f32,
        sentences_before: f32,
        cues: f32,
        title_words: f32,
        paragraphs_before: f32,
        indent: f32,
        punctuation_share: f32,
        digit_share: f32,
        is_first: bool,
        is_lead: bool,
        has_marker: bool,
        starts_paragraph: bool,
        has_verb: bool,
        has_preposition: bool,
        starts_with_function_word: bool,
        fills_line: bool,
        is_terminated: bool,
        ends_in_colon: bool,
        is_question: bool,
        starts_in_lower_case: bool,
        is_one_word: bool,
        has_auxiliary: bool,
        has_pronoun: bool,
        has_subordinator: bool,
    }
}

pub(super) const FEATURE_NAMES: &[&str] = SentenceFeatures::NAMES;

type Inputs = [f32; FEATURE_NAMES.len()];

/// A candidate, measured on as much of it as a title shows.
struct Measured<'a> {
    index: usize,
    sentence: &'a Sentence,
    shown: &'a str,
    overlap: Overlap,
    is_heading: bool,
}

/// How a candidate stands among the others.
#[derive(Default)]
struct Standing {
    sentences_before: usize,
    /// How many subheadings there are, up to and with this candidate.
    headings: usize,
    is_lead: bool,
    /// The highest `f1` of all, and of those before this one.
    top: f32,
    top_before: f32,
}

impl SentenceFeatures {
    #[inline]
    fn of(document: &Document, measured: &Measured, standing: &Standing) -> Self {
        let Measured { sentence, shown, overlap, .. } = measured;
        let whole = &document.text[sentence.span.clone()];
        let own = &document.tokens[sentence.tokens.clone()];
        let class = |token: &Token| document.terms[token.term].class;
        let bit = |class: Class| 1_u32 << class as u8;
        let classes = own.iter().fold(0, |all, token| all | bit(class(token)));
        let has = |class| classes & bit(class) != 0;
        let if_heading = |value| if measured.is_heading { value } else { 0.0 };
        Self {
            heading_precision: if_heading(overlap.precision),
            heading_size: if_heading(log(overlap.size)),
            heading_number: if_heading(log(standing.headings)),
            heading_least_chance: if_heading(overlap.least),
            f1: overlap.f1,
            relative_f1: overlap.f1 / standing.top,
            gain_over_earlier: (overlap.f1 - standing.top_before) / standing.top,
            recall: overlap.recall,
            best_chance: overlap.best,
            function_share: overlap.function_share,
            sentences_before: log(standing.sentences_before),
            cues: sentence.cues as f32,
            title_words: document.title_words(),
            paragraphs_before: log(sentence.paragraph),
            indent: log(sentence.indent),
            punctuation_share: share(count(shown, punctuation), shown.len()),
            digit_share: share(count(shown, |lane| within(lane, b'0', b'9')), shown.len()),
            is_first: standing.sentences_before == 0,
            is_lead: standing.is_lead,
            has_marker: sentence.has_marker,
            starts_paragraph: sentence.starts_paragraph,
            has_verb: has(Class::Verb),
            has_preposition: has(Class::Genitive) || has(Class::Preposition),
            starts_with_function_word: own.first().is_some_and(|token| class(token).is_function()),
            fills_line: sentence.fills_line(),
            is_terminated: is_terminator(last(whole)),
            ends_in_colon: whole.ends_with([':', '：']),
            is_question: whole.ends_with(['?', '？']),
            starts_in_lower_case: first(whole).is_lowercase(),
            is_one_word: own.len() == 1,
            has_auxiliary: has(Class::Auxiliary),
            has_pronoun: has(Class::Pronoun),
            has_subordinator: has(Class::Subordinator),
        }
    }
}

#[inline(always)]
fn punctuation(lane: u8x16) -> u8x16 {
    within(lane, b'!', b'/') | within(lane, b':', b'@') | within(lane, b'[', b'`')
}

fn measure<'a>(document: &'a Document) -> Vec<Measured<'a>> {
    let mut overlaps = Overlaps::new(document);
    let measured = document.candidates().map(|(index, sentence)| {
        let whole = &document.text[sentence.span.clone()];
        let shown = take_chars(whole, FITTED_LENGTH);
        let visible = document.tokens[sentence.tokens.clone()]
            .partition_point(|token| token.span.start < sentence.span.start + shown.len());
        let overlap = overlaps.of(sentence.tokens.start..sentence.tokens.start + visible);
        let is_heading = document.is_heading(index);
        Measured { index, sentence, shown, overlap, is_heading }
    });
    measured.collect()
}

/// The candidates, best first by the weight that `weigh` gives them.
pub(super) fn rank(
    document: &Document,
    max_length: usize,
    mut weigh: impl FnMut(&Span, &Inputs) -> f32,
) -> Vec<Weighed> {
    let candidates = measure(document);
    let top = candidates.iter().map(|own| own.overlap.f1).fold(f32::MIN_POSITIVE, f32::max);
    let lead = document.lead();
    let mut standing = Standing { top, ..Standing::default() };
    let mut ranked = Vec::with_capacity(candidates.len());
    for (place, measured) in candidates.iter().enumerate() {
        standing.sentences_before = place;
        standing.is_lead = lead == Some(measured.index);
        standing.headings += usize::from(measured.is_heading);
        let inputs = SentenceFeatures::of(document, measured, &standing).values();
        standing.top_before = standing.top_before.max(measured.overlap.f1);

        let Sentence { span, tokens, .. } = measured.sentence;
        let mut weight = weigh(span, &inputs);
        if !document.fits(span, max_length) {
            weight *= CUT_PENALTY;
        }
        let (span, tokens) = (span.clone(), tokens.clone());
        ranked.push(Weighed { span, tokens, sentence: measured.index, weight, acceptable: None });
    }
    ranked.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    ranked
}
