//! Norconex's formula, in two passes over the words.

use std::collections::HashMap;

use foldhash::fast::RandomState;

use super::{Candidate, Ranking, render};
use crate::Span;
use crate::lexicon::packed;
use crate::sentences::Splitter;
use crate::text::tokens;

const MIN_TERM_LENGTH: usize = 4;
const MIN_OCCURRENCES: usize = 3;
/// A sentence's weight falls with its length, and is zero at this one.
const ZERO_LENGTH: f64 = 500.0;

/// How much an explanation lists.
const MAX_CANDIDATES: usize = 1000;
const MAX_TERMS: usize = 100;

/// Numbers the distinct words. Nearly all fit one integer, which is quicker to compare than text.
struct Vocabulary<'t> {
    text: &'t str,
    short: HashMap<u128, u32, RandomState>,
    long: HashMap<&'t str, u32, RandomState>,
}

impl Vocabulary<'_> {
    /// Calls `found` with the place and number of each word within `sentence` that is long enough.
    #[inline]
    fn read(&mut self, sentence: &Span, mut found: impl FnMut(Span, u32)) {
        let text = self.text;
        tokens::words(&text[sentence.clone()], |word| {
            if word.len() < MIN_TERM_LENGTH {
                return;
            }
            let span = sentence.start + word.start..sentence.start + word.end;
            let next = (self.short.len() + self.long.len()) as u32;
            let id = match packed(text, span.clone()) {
                Some(number) => *self.short.entry(number).or_insert(next),
                None if text[span.clone()].chars().count() < MIN_TERM_LENGTH => return,
                None => *self.long.entry(&text[span.clone()]).or_insert(next),
            };
            found(span, id);
        });
    }
}

pub(super) fn rank(text: &str, splitter: &Splitter, explain: bool) -> Ranking {
    let short =
        HashMap::with_capacity_and_hasher((text.len() / 12).min(1500), RandomState::default());
    let mut vocabulary = Vocabulary { text, short, long: HashMap::default() };
    let (mut occurrences, mut sentences) = (Vec::with_capacity(text.len() / 8), Vec::new());
    for span in splitter.split(text).filter_map(|span| render::without_bom(text, span)) {
        let first = occurrences.len();
        vocabulary.read(&span, |_, id| occurrences.push(id));
        sentences.push((span, first..occurrences.len()));
    }
    let mut counts = vec![0; vocabulary.short.len() + vocabulary.long.len()];
    occurrences.iter().for_each(|&id| counts[id as usize] += 1);
    counts.iter_mut().for_each(|count| *count *= usize::from(*count >= MIN_OCCURRENCES));
    let count = |id: u32| counts[id as usize];
    let has_returns = text.contains('\r');
    let fallback = sentences.first().map(|(span, _)| span.clone());
    let weighed = sentences.into_iter().map(|(span, own)| {
        let sentence = &text[span.clone()];
        // CRLF counts as one, so that line ends do not change the title.
        let returns = if has_returns { sentence.matches("\r\n").count() } else { 0 };
        let length =
            if sentence.is_ascii() { sentence.len() } else { sentence.chars().count() } - returns;
        let sum: usize = occurrences[own].iter().map(|&id| count(id)).sum();
        let mut terms = Vec::new();
        if explain {
            vocabulary.read(&span, |at, id| terms.push((at, count(id) as f64)));
            terms.retain(|&(_, count)| count > 0.0);
            terms.truncate(MAX_TERMS);
        }
        // Adding zero turns a negative zero into the one that it must tie with.
        Candidate { span, weight: (ZERO_LENGTH - length as f64) * sum as f64 + 0.0, terms }
    });
    let best_first = |a: &Candidate, b: &Candidate| b.weight.total_cmp(&a.weight);
    let mut candidates: Vec<_> =
        if explain { weighed.collect() } else { weighed.min_by(best_first).into_iter().collect() };
    candidates.sort_by(best_first);
    candidates.truncate(MAX_CANDIDATES);
    let decisive = candidates.first().is_some_and(|best| best.weight > 0.0);
    Ranking { candidates, decisive, phrases: false, fallback }
}
