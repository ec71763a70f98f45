//! Counts how a document uses each of its terms.

use super::document::{Document, Sentence};
use crate::sentences::layout::is_terminator;
use crate::text::{first, last};

/// A longer line is prose, even without a full stop.
const MAX_HEADING_TOKENS: usize = 10;
/// About a first paragraph.
const EARLY_TOKENS: usize = 80;

/// Where a term first occurs. Only the candidates count.
#[derive(Clone, Copy, Default)]
pub(super) struct Debut {
    pub tokens_before: usize,
    pub sentences_before: usize,
    pub place_in_sentence: usize,
}

/// What is counted for a term over the sentences that were read.
#[derive(Clone, Default)]
pub(super) struct Usage {
    /// It has a debut only if this is above zero.
    pub in_prose: usize,
    pub debut: Debut,
    pub early: usize,
    pub in_lead: bool,
    /// The most cues in a sentence that has it.
    pub cues: usize,
    pub in_headings: usize,
    pub capitalised: usize,
}

/// The usage of each of the document's terms.
pub(super) fn usages(document: &Document) -> Vec<Usage> {
    let Document { text, tokens, terms, .. } = document;
    let mut usages = vec![Usage::default(); terms.len()];
    let lead = document.lead();
    let (mut tokens_before, mut sentences_before) = (0, 0);
    for (index, sentence) in document.candidates() {
        let is_heading = is_short_heading(text, sentence);
        for (place, token) in tokens[sentence.tokens.clone()].iter().enumerate() {
            let usage = &mut usages[token.term];
            let here = Debut { tokens_before, sentences_before, place_in_sentence: place };
            usage.debut = if usage.in_prose == 0 { here } else { usage.debut };
            usage.in_prose += 1;
            usage.early += usize::from(tokens_before < EARLY_TOKENS);
            usage.in_lead |= lead == Some(index);
            usage.cues = usage.cues.max(sentence.cues);
            usage.in_headings += usize::from(is_heading);
            usage.capitalised +=
                usize::from(place > 0 && is_capitalised(&text[token.span.start..]));
            tokens_before += 1;
        }
        sentences_before += 1;
    }
    usages
}

#[inline]
fn is_capitalised(word: &str) -> bool {
    let initial = word.as_bytes()[0];
    if initial.is_ascii() { initial.is_ascii_uppercase() } else { first(word).is_uppercase() }
}

fn is_short_heading(text: &str, sentence: &Sentence) -> bool {
    sentence.fills_line()
        && !sentence.has_marker
        && sentence.indent == 0
        && sentence.tokens.len() <= MAX_HEADING_TOKENS
        && !is_terminator(last(&text[sentence.span.clone()]))
}
