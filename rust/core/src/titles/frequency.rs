//! Norconex's formula, in two passes over the words.

use std::collections::HashMap;

use super::{Candidate, Ranking, render, tokens};
use crate::Span;
use crate::sentences::Splitter;

const MIN_TERM_LENGTH: usize = 4;
const MIN_OCCURRENCES: usize = 3;
/// A sentence's weight falls with its length, and is zero at this one.
const ZERO_LENGTH: f64 = 500.0;

/// Calls `found` with each word of `sentence` that is long enough to be a term.
#[inline]
fn long_words<'t>(sentence: &'t str, mut found: impl FnMut(Span, &'t str)) {
    tokens::words(sentence, |span| {
        if span.len() >= MIN_TERM_LENGTH {
            let word = &sentence[span.clone()];
            if word.is_ascii() || word.chars().count() >= MIN_TERM_LENGTH {
                found(span, word);
            }
        }
    });
}

pub(super) fn rank(text: &str, splitter: &Splitter, explain: bool) -> Ranking {
    let mut ids = HashMap::with_capacity_and_hasher(
        (text.len() / 16).min(4096),
        foldhash::fast::RandomState::default(),
    );
    let (mut counts, mut occurrences, mut sentences) = (Vec::new(), Vec::new(), Vec::new());
    for span in splitter.split(text).filter_map(|span| render::without_bom(text, span)) {
        let first = occurrences.len();
        long_words(&text[span.clone()], |_, word| {
            let id = *ids.entry(word).or_insert_with(|| {
                counts.push(0);
                counts.len() - 1
            });
            counts[id] += 1;
            occurrences.push(id);
        });
        sentences.push((span, first..occurrences.len()));
    }
    let count = |id: usize| if counts[id] >= MIN_OCCURRENCES { counts[id] } else { 0 };
    let fallback = sentences.first().map(|(span, _)| span.clone());
    let weighed = sentences.into_iter().map(|(span, own)| {
        let sentence = &text[span.clone()];
        // CRLF counts as one, so that line ends do not change the title.
        let length = sentence.chars().count()
            - memchr::memchr_iter(b'\r', sentence.as_bytes())
                .filter(|&at| sentence[at..].starts_with("\r\n"))
                .count();
        let sum: usize = occurrences[own].iter().map(|&id| count(id)).sum();
        let mut terms = Vec::new();
        if explain {
            long_words(sentence, |at, word| {
                terms.push((span.start + at.start..span.start + at.end, count(ids[word]) as f64))
            });
            terms.retain(|&(_, count)| count > 0.0);
        }
        // Adding zero turns a negative zero into the one that it must tie with.
        Candidate { span, weight: (ZERO_LENGTH - length as f64) * sum as f64 + 0.0, terms }
    });
    let best_first = |a: &Candidate, b: &Candidate| b.weight.total_cmp(&a.weight);
    let mut candidates: Vec<_> =
        if explain { weighed.collect() } else { weighed.min_by(best_first).into_iter().collect() };
    candidates.sort_by(best_first);
    let decisive = candidates.first().is_some_and(|best| best.weight > 0.0);
    Ranking { candidates, decisive, phrases: false, fallback }
}
