//! The sentences of a text.

use rubricate_core::Span;
use rubricate_core::matching::SearchError;
use rubricate_core::sentences::Splitter;

use super::spans::Locate;

#[derive(Clone)]
pub struct Sentences(pub Splitter);

impl Locate for Sentences {
    fn locate(&self, text: &str, found: impl FnMut(Span)) -> Result<(), SearchError> {
        self.0.split(text).for_each(found);
        Ok(())
    }
}
