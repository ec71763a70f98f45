//! Norconex's formula, in two passes over the words.
//!
//! A sentence weighs what it lacks of [`ZERO_LENGTH`], times the sum of the document's counts of its
//! terms, which are case-sensitive. The earliest of equals wins, and the first if none has weight.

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

/// Only to size the tables: typical bytes of text for each word that counts, and for each new one.
const BYTES_PER_OCCURRENCE: usize = 8;
const BYTES_PER_NEW_WORD: usize = 12;
/// New words grow rare as a text goes on.
const TYPICAL_VOCABULARY: usize = 1500;

/// Numbers the distinct words. Nearly all fit one integer, which is quicker to compare than text.
struct Vocabulary<'t> {
    text: &'t str,
    short: HashMap<u128, u32, RandomState>,
    long: HashMap<&'t str, u32, RandomState>,
}

impl<'t> Vocabulary<'t> {
    fn new(text: &'t str) -> Self {
        let room = (text.len() / BYTES_PER_NEW_WORD).min(TYPICAL_VOCABULARY);
        let short = HashMap::with_capacity_and_hasher(room, RandomState::default());
        Self { text, short, long: HashMap::default() }
    }

    /// What each word adds to a sentence: its count, or nothing if it is rare.
    fn worth(&self, occurrences: &[u32]) -> Vec<usize> {
        let mut counts = vec![0; self.short.len() + self.long.len()];
        for &id in occurrences {
            counts[id as usize] += 1;
        }
        counts.into_iter().map(|count| if count >= MIN_OCCURRENCES { count } else { 0 }).collect()
    }

    /// The words that add to the weight of `sentence`.
    fn explain(&mut self, sentence: &Span, worth: &[usize]) -> Vec<(Span, f64)> {
        let mut terms = Vec::new();
        self.read(sentence, |span, id| {
            if worth[id as usize] > 0 && terms.len() < MAX_TERMS {
                terms.push((span, worth[id as usize] as f64));
            }
        });
        terms
    }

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

/// In code points. CRLF counts as one, so that line ends do not change the title.
fn length(sentence: &str, may_have_returns: bool) -> usize {
    let returns = if may_have_returns { sentence.matches("\r\n").count() } else { 0 };
    let points = if sentence.is_ascii() { sentence.len() } else { sentence.chars().count() };
    points - returns
}

pub(super) fn rank(text: &str, splitter: &Splitter, explain: bool) -> Ranking {
    let mut vocabulary = Vocabulary::new(text);
    let mut occurrences = Vec::with_capacity(text.len() / BYTES_PER_OCCURRENCE);
    let mut sentences = Vec::new();
    for span in splitter.split(text).filter_map(|span| render::without_bom(text, span)) {
        let first = occurrences.len();
        vocabulary.read(&span, |_, id| occurrences.push(id));
        sentences.push((span, first..occurrences.len()));
    }
    let worth = vocabulary.worth(&occurrences);
    let has_returns = text.contains('\r');
    let fallback = sentences.first().map(|(span, _)| span.clone());
    let weighed = sentences.into_iter().map(|(span, own)| {
        let brevity = ZERO_LENGTH - length(&text[span.clone()], has_returns) as f64;
        let sum: usize = occurrences[own].iter().map(|&id| worth[id as usize]).sum();
        let terms = if explain { vocabulary.explain(&span, &worth) } else { Vec::new() };
        // Adding zero turns a negative zero into the one that it must tie with.
        Candidate { span, weight: brevity * sum as f64 + 0.0, terms }
    });
    let best_first = |a: &Candidate, b: &Candidate| b.weight.total_cmp(&a.weight);
    let mut candidates: Vec<_> =
        if explain { weighed.collect() } else { weighed.min_by(best_first).into_iter().collect() };
    candidates.sort_by(best_first);
    candidates.truncate(MAX_CANDIDATES);
    let decisive = candidates.first().is_some_and(|best| best.weight > 0.0);
    Ranking { candidates, decisive, fallback, ..Ranking::default() }
}
