//! How much of the title a stretch of tokens is expected to hold.

use std::ops::Range;

use super::document::Document;
use super::network::{float, share};

/// Titles have about this many words that are nowhere in their document.
const UNSEEN_WORDS: f32 = 3.0;

/// How a stretch of tokens is expected to overlap the title.
pub(super) struct Overlap {
    pub size: usize,
    pub f1: f32,
    pub precision: f32,
    pub recall: f32,
    /// The highest and the lowest chance among its words.
    pub best: f32,
    pub least: f32,
    pub function_share: f32,
}

/// Measures overlaps, counting each term once.
pub(super) struct Overlaps<'a> {
    document: &'a Document<'a>,
    /// The last measurement that met each term.
    met: Vec<u32>,
    round: u32,
}

impl<'a> Overlaps<'a> {
    pub(super) fn new(document: &'a Document) -> Self {
        Self { document, met: vec![0; document.terms.len()], round: 0 }
    }

    pub(super) fn of(&mut self, tokens: Range<usize>) -> Overlap {
        self.round += 1;
        let (mut size, mut function_size, mut hits) = (0, 0, 0.0);
        let (mut best, mut least) = (0.0_f32, 1.0_f32);
        for token in &self.document.tokens[tokens] {
            let term = &self.document.terms[token.term];
            let is_new = self.met[token.term] != self.round;
            self.met[token.term] = self.round;
            let new_size = if is_new { token.size } else { 0 };
            size += token.size;
            function_size += if term.class.is_function() { token.size } else { 0 };
            hits += term.chance * float(new_size);
            best = best.max(term.chance);
            least = least.min(term.chance);
        }
        let title = self.document.mass + UNSEEN_WORDS;
        Overlap {
            size,
            f1: 2.0 * hits / (float(size) + title),
            precision: hits / float(size.max(1)),
            recall: hits / title,
            best,
            least,
            function_share: share(function_size, size),
        }
    }
}
