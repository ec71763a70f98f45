//! The two kernels that any search for places in a text gives: the slices, and their offsets.

use std::borrow::Cow;

use rubricate_core::matching::SearchError;
use rubricate_core::{CodePoints, Span};

use super::{Hints, Kernel};
use crate::arrow::export::Offsets;
use crate::errors::Cause;

pub trait Locate: Send + Sync + 'static {
    /// Calls `found` with each place, in bytes.
    fn locate(&self, text: &str, found: impl FnMut(Span)) -> Result<(), SearchError>;

    /// How many places to make room for at once.
    fn room(&self, _text: &str) -> usize {
        0
    }

    fn backtracks(&self) -> bool {
        false
    }
}

pub struct Slices<L>(pub L);

impl<L: Locate> Kernel for Slices<L> {
    type Input = str;
    type Output<'t> = Vec<Cow<'t, str>>;

    fn apply<'t>(&self, text: &'t str, _: Hints) -> Result<Self::Output<'t>, Cause> {
        let mut slices = Vec::with_capacity(self.0.room(text));
        let located = self.0.locate(text, |span| slices.push(text[span].into()));
        located.map(|()| slices).map_err(|error| error.to_string())
    }

    fn may_be_slow(&self) -> bool {
        self.0.backtracks()
    }
}

pub struct Spans<L>(pub L);

impl<L: Locate> Kernel for Spans<L> {
    type Input = str;
    type Output<'t> = Vec<Offsets>;

    fn apply(&self, text: &str, _: Hints) -> Result<Vec<Offsets>, Cause> {
        let mut spans = Vec::with_capacity(self.0.room(text));
        let located = if text.is_ascii() {
            self.0.locate(text, |span| spans.push(Offsets(span.start, span.end)))
        } else {
            // A cursor for each side: overlapping values would drag a single one back and forth.
            let (mut starts, mut ends) = (CodePoints::new(text), CodePoints::new(text));
            self.0
                .locate(text, |span| spans.push(Offsets(starts.at(span.start), ends.at(span.end))))
        };
        located.map(|()| spans).map_err(|error| error.to_string())
    }

    fn may_be_slow(&self) -> bool {
        self.0.backtracks()
    }
}
