//! The sentences that titles are cut from.

use super::brackets::Brackets;
use super::cuts::Kind;
use super::listing::Phrase;
use super::units::{self, Unit};
use super::{Style, grammar, residue};
use crate::Span;
use crate::lexicon::{Class, List};
use crate::sentences::layout::is_terminator;
use crate::text::{first, head, last};
use crate::titles::document::{Document, Sentence, Weighed};
use crate::titles::overlap::Overlaps;

const CLOSERS: [char; 11] = [')', ']', '"', '\'', '”', '“', '»', '’', '）', '」', '』'];
/// What closes a sentence after its last word is no longer.
const TAIL_BYTES: usize = 16;
/// A turn that is so many units away concerns something else.
const TURN_UNITS: u32 = 12;
const FULL_STOPS: [char; 4] = ['.', '。', '।', '۔'];

pub(super) struct Source<'a> {
    pub sentence: &'a Sentence,
    pub units: Vec<Unit<'a>>,
    pub brackets: Brackets,
    pub is_ascii: bool,
    /// Its place among the ranked sentences.
    pub rank: usize,
    /// How many candidates come before it in the text.
    pub sentences_before: usize,
    pub weight: f32,
    /// Its weight as a share of the best sentence's.
    pub relative_weight: f32,
    /// The share of the title that it is expected to hold.
    pub recall: f32,
    pub is_lead: bool,
    pub is_heading: bool,
    /// Whether its last unit is known to end it.
    pub is_complete: bool,
    pub is_terminated: bool,
    pub precedes_list: bool,
    /// If it is rows of figures, the number of units in the first.
    pub first_row: Option<usize>,
    /// A bit for each unit at which the sentence turns against what it has said.
    turns: u128,
}

impl<'a> Source<'a> {
    pub(super) fn new(
        document: &'a Document,
        ranked: &[Weighed],
        rank: usize,
        overlaps: &mut Overlaps,
    ) -> Self {
        let Weighed { sentence: index, weight, .. } = ranked[rank];
        let (sentence, next) = (&document.sentences[index], document.sentences.get(index + 1));
        let mut units = units::units(document, sentence);
        grammar::tag(&mut units, document.language);
        let earlier = document.sentences[..index].iter().filter(|other| other.is_candidate);
        let whole = &document.text[sentence.span.clone()];
        let last_end = units.last().map_or(sentence.span.start, |unit| unit.span.end);
        let read_end =
            last_end + head(&document.text[last_end..sentence.span.end], TAIL_BYTES).len();
        let is_terminated = is_terminator(last(whole.trim_end_matches(CLOSERS)));
        let is_read = units.last().is_some_and(|unit| unit.tokens.end == sentence.tokens.end);
        Self {
            sentence,
            brackets: Brackets::of(document.text, sentence.span.start..read_end),
            is_ascii: whole.is_ascii(),
            rank,
            sentences_before: earlier.count(),
            weight,
            relative_weight: weight / ranked[0].weight,
            recall: overlaps.of(sentence.tokens.clone()).recall,
            is_lead: document.lead() == Some(index),
            is_heading: document.is_heading(index),
            is_complete: is_read
                && (is_terminated || stops_of_itself(document.text, sentence, next, &units)),
            is_terminated,
            precedes_list: next.is_some_and(|next| next.has_marker),
            first_row: residue::first_row(document.text, whole, &units),
            turns: (1..units.len())
                .fold(0, |bits, at| bits | u128::from(turns_at(&units, at)) << at),
            units,
        }
    }

    /// Whether the sentence goes on to take back or limit what `phrase` states.
    pub(super) fn is_turned_after(&self, phrase: &Phrase) -> bool {
        let later = self.turns.checked_shr(phrase.units.end as u32).unwrap_or(0);
        phrase.progress.has_verb && later.trailing_zeros() < TURN_UNITS
    }

    pub(super) fn span_of(&self, text: &str, phrase: &Phrase, style: &Style) -> Span {
        let whole = &self.sentence.span;
        let start = self.units[phrase.units.start].span.start;
        let is_all = phrase.units == (0..self.units.len());
        let end = if phrase.kind != Kind::Whole && !(is_all && self.is_terminated) {
            self.units[phrase.units.end - 1].span.end
        } else if style.keeps_full_stop {
            whole.end
        } else {
            whole.start + text[whole.clone()].trim_end_matches(FULL_STOPS).len()
        };
        // A bracket or quotation may close right after the last word.
        let closer = first(&text[end..whole.end]);
        if CLOSERS.contains(&closer) && !self.brackets.are_balanced_in(&(start..end)) {
            return start..end + closer.len_utf8();
        }
        start..end
    }
}

/// At "but" or "unless", or at "and has failed" and "and did not".
fn turns_at(units: &[Unit], at: usize) -> bool {
    let fails = || units[at + 1..].iter().take(2).any(|next| next.is(List::Negation));
    units[at].is(List::Turn) || (units[at].class == Class::Conjunction && fails())
}

/// A line that just stops, with more text right below, may have been cut at a wrap. So may one with
/// a verb, if the items of a list finish it.
fn stops_of_itself(
    text: &str,
    sentence: &Sentence,
    next: Option<&Sentence>,
    units: &[Unit],
) -> bool {
    let Some(next) = next else { return true };
    let runs_into_list = next.has_marker
        && first(&text[next.span.clone()]).is_lowercase()
        && units.iter().any(|unit| unit.class == Class::Auxiliary);
    !runs_into_list && (sentence.has_marker || next.starts_paragraph)
}
