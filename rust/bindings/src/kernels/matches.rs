//! What one matcher finds in a text.

use std::borrow::Cow;
use std::sync::Arc;

use rubricate_core::Span;
use rubricate_core::matching::{Groups, Matcher, NamedGroups, SearchError};

use super::spans::Locate;
use super::{Hints, Kernel};
use crate::errors::Cause;

/// Every match.
#[derive(Clone)]
pub struct Matches(pub Arc<Matcher>);

impl Locate for Matches {
    fn locate(&self, text: &str, found: impl FnMut(Span)) -> Result<(), SearchError> {
        self.0.matches(text, found)
    }

    fn backtracks(&self) -> bool {
        self.0.backtracks()
    }
}

/// One empty span if there is a match.
#[derive(Clone)]
pub struct Test(pub Arc<Matcher>);

impl Locate for Test {
    fn locate(&self, text: &str, mut found: impl FnMut(Span)) -> Result<(), SearchError> {
        if self.0.is_match(text)? {
            found(0..0);
        }
        Ok(())
    }

    fn backtracks(&self) -> bool {
        self.0.backtracks()
    }
}

/// The stretches between the matches.
#[derive(Clone)]
pub struct Split(pub Arc<Matcher>);

impl Locate for Split {
    fn locate(&self, text: &str, found: impl FnMut(Span)) -> Result<(), SearchError> {
        self.0.split(text, found)
    }

    fn backtracks(&self) -> bool {
        self.0.backtracks()
    }
}

/// Groups of every match.
pub struct Captures(pub Groups);

impl Kernel for Captures {
    type Input = str;
    type Output<'t> = Vec<Cow<'t, str>>;

    fn apply<'t>(&self, text: &'t str, _: Hints) -> Result<Self::Output<'t>, Cause> {
        let values = self.0.values(text).map_err(|error| error.to_string())?;
        Ok(values.into_iter().map(Cow::Borrowed).collect())
    }

    fn may_be_slow(&self) -> bool {
        self.0.backtracks()
    }
}

/// Gives two strings for each match and group: an empty one if it took no part, and its value.
pub struct NamedCaptures(pub NamedGroups);

impl Kernel for NamedCaptures {
    type Input = str;
    type Output<'t> = Vec<Cow<'t, str>>;

    fn apply<'t>(&self, text: &'t str, _: Hints) -> Result<Self::Output<'t>, Cause> {
        let values = self.0.values(text).map_err(|error| error.to_string())?;
        let marked =
            values.into_iter().flat_map(|value| value.map_or(["", ""], |value| ["+", value]));
        Ok(marked.map(Cow::Borrowed).collect())
    }

    fn may_be_slow(&self) -> bool {
        self.0.backtracks()
    }
}
