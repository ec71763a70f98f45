//! The values between two markers, and the markers themselves.

use std::borrow::Cow;

use pyo3::prelude::*;
use rubricate_core::Span;
use rubricate_core::matching::{Between, PairOptions, Pick, SearchError};

use super::spans::Locate;
use super::{Hints, Kernel};
use crate::errors::Cause;

/// The attributes of a `rubricate.ops.between.BetweenOptions`.
#[derive(FromPyObject)]
pub struct GivenOptions {
    inclusive: bool,
    overlap: bool,
    nearest: bool,
    or_end: bool,
    first: bool,
    last: bool,
    longest: bool,
    strip: bool,
    clean: bool,
}

impl From<GivenOptions> for PairOptions {
    fn from(given: GivenOptions) -> Self {
        let GivenOptions { inclusive, overlap, nearest, or_end, strip, clean, .. } = given;
        let picks =
            [(given.first, Pick::First), (given.last, Pick::Last), (given.longest, Pick::Longest)];
        let pick = picks.into_iter().find(|own| own.0).map_or(Pick::All, |own| own.1);
        Self { inclusive, overlap, nearest, or_end, pick, strip, clean }
    }
}

#[derive(Clone)]
pub struct Values(pub Between);

impl Kernel for Values {
    type Input = str;
    type Output<'t> = Vec<Cow<'t, str>>;

    fn apply<'t>(&self, text: &'t str, _: Hints) -> Result<Self::Output<'t>, Cause> {
        self.0.values(text).map_err(|error| error.to_string())
    }

    fn apply_to_bytes<'t>(&self, bytes: &'t [u8]) -> Option<Self::Output<'t>> {
        self.0.values_in_bytes(bytes)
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
        self.0.pairs(text, |pair| {
            found(pair.start);
            found(pair.end);
        })
    }

    fn backtracks(&self) -> bool {
        self.0.backtracks()
    }
}
