//! How much of the title a stretch of tokens is expected to hold.

use std::ops::Range;

use super::document::Document;
use super::network::{float, larger, share, smaller};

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
    sums: Sums,
}

/// Over the tokens of the present measurement.
#[derive(Default)]
struct Sums {
    size: usize,
    function_size: usize,
    hits: f32,
    best: f32,
    least: f32,
}

impl<'a> Overlaps<'a> {
    pub(super) fn new(document: &'a Document) -> Self {
        Self { document, met: vec![0; document.terms.len()], round: 0, sums: Sums::default() }
    }

    pub(super) fn of(&mut self, tokens: Range<usize>) -> Overlap {
        self.restart();
        self.extended_by(tokens)
    }

    pub(super) fn restart(&mut self) {
        self.round += 1;
        self.sums = Sums { least: 1.0, ..Sums::default() };
    }

    /// The overlap of `tokens` and all others since the last restart.
    #[inline]
    pub(super) fn extended_by(&mut self, tokens: Range<usize>) -> Overlap {
        let Sums { mut size, mut function_size, mut hits, mut best, mut least } = self.sums;
        for token in &self.document.tokens[tokens] {
            let term = &self.document.terms[token.term];
            let is_new = self.met[token.term] != self.round;
            self.met[token.term] = self.round;
            let new_size = if is_new { token.size } else { 0 };
            size += token.size;
            function_size += if term.class.is_function() { token.size } else { 0 };
            hits += term.chance * float(new_size);
            best = larger(best, term.chance);
            least = smaller(least, term.chance);
        }
        self.sums = Sums { size, function_size, hits, best, least };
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
