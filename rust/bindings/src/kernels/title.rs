//! The title of a text, as a list of one or none.

use std::borrow::Cow;

use rubricate_core::Span;
use rubricate_core::matching::SearchError;
use rubricate_core::titles::Titler;

use super::spans::Locate;
use super::{Hints, Kernel};
use crate::errors::Cause;

#[derive(Clone)]
pub struct Title(pub Titler);

impl Kernel for Title {
    type Input = str;
    type Output<'t> = Vec<Cow<'t, str>>;

    fn apply<'t>(&self, text: &'t str, _: Hints) -> Result<Self::Output<'t>, Cause> {
        Ok(Vec::from_iter(self.0.title(text)))
    }
}

impl Locate for Title {
    fn locate(&self, text: &str, mut found: impl FnMut(Span)) -> Result<(), SearchError> {
        if let Some(choice) = self.0.explain(text) {
            found(choice.span);
        }
        Ok(())
    }
}
