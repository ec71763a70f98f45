//! The sentences of a text.

use rubricate_core::Span;
use rubricate_core::matching::SearchError;
use rubricate_core::sentences::Splitter;

use super::spans::Locate;

/// Few texts have shorter sentences than this on average.
const SENTENCE_BYTES: usize = 80;

#[derive(Clone)]
pub struct Sentences(pub Splitter);

impl Locate for Sentences {
    fn locate(&self, text: &str, found: impl FnMut(Span)) -> Result<(), SearchError> {
        self.0.split(text).for_each(found);
        Ok(())
    }

    fn room(&self, text: &str) -> usize {
        text.len().div_ceil(SENTENCE_BYTES)
    }
}
