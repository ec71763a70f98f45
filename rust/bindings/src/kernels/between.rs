//! The values between two markers, and the markers themselves.

use std::borrow::Cow;

use rubricate_core::Span;
use rubricate_core::matching::{Between, SearchError};

use super::spans::Locate;
use super::{Hints, Kernel};
use crate::errors::Cause;

#[derive(Clone)]
pub struct Values(pub Between);

impl Kernel for Values {
    type Input = str;
    type Output<'t> = Vec<Cow<'t, str>>;

    fn apply<'t>(&self, text: &'t str, _: Hints) -> Result<Self::Output<'t>, Cause> {
        self.0.values(text).map_err(|error| error.to_string())
    }

    fn may_be_slow(&self) -> bool {
        self.0.backtracks()
    }
}

impl Locate for Values {
    fn locate(&self, text: &str, found: impl FnMut(Span)) -> Result<(), SearchError> {
        self.0.spans(text, found)
    }

    fn backtracks(&self) -> bool {
        self.0.backtracks()
    }
}

/// The start and the end marker of each pair.
#[derive(Clone)]
pub struct Markers(pub Between);

impl Locate for Markers {
    fn locate(&self, text: &str, mut found: impl FnMut(Span)) -> Result<(), SearchError> {
        self.0.pairs(text, |start, end| {
            found(start.clone());
            found(end.clone());
        })
    }

    fn backtracks(&self) -> bool {
        self.0.backtracks()
    }
}
