//! What the groups of a pattern capture.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::between::output_limit;
use super::{Matcher, SearchError};
use crate::Span;

/// Takes one group of each match, and perhaps another that names it.
pub struct Groups {
    matcher: Arc<Matcher>,
    /// The name's group, if there is one, and then the value's.
    wanted: Vec<usize>,
    first: bool,
}

impl Groups {
    /// Group 0 is the whole match. With `first`, the search ends at the first value.
    pub fn new(matcher: Arc<Matcher>, value: usize, name: Option<usize>, first: bool) -> Self {
        Self { matcher, wanted: name.into_iter().chain([value]).collect(), first }
    }

    /// Whether a search may need the backtracking engine, and so be slow on a short text.
    pub fn backtracks(&self) -> bool {
        self.matcher.backtracks()
    }

    /// The values, each after its name if they have names. A match in which the value's group took
    /// no part gives nothing. Too many bytes are refused before any is copied.
    pub fn values<'t>(&self, text: &'t str) -> Result<Vec<&'t str>, SearchError> {
        let mut values = Vec::new();
        take_matches(&self.matcher, text, &self.wanted, self.first, |groups| {
            let has_value = matches!(groups.last(), Some(Some(_)));
            if has_value {
                values.extend(groups.iter().map(|group| &text[group.clone().unwrap_or_default()]));
            }
            has_value
        })?;
        Ok(values)
    }
}

/// Takes every named group of each match, in one search.
pub struct NamedGroups {
    matcher: Arc<Matcher>,
    numbers: Vec<usize>,
    first: bool,
}

impl NamedGroups {
    /// With `first`, the search ends at the first match.
    pub fn new(matcher: Arc<Matcher>, numbers: Vec<usize>, first: bool) -> Self {
        Self { matcher, numbers, first }
    }

    /// Whether a search may need the backtracking engine, and so be slow on a short text.
    pub fn backtracks(&self) -> bool {
        self.matcher.backtracks()
    }

    /// For each match and each group in turn, what it captured, or None if it took no part.
    pub fn values<'t>(&self, text: &'t str) -> Result<Vec<Option<&'t str>>, SearchError> {
        let mut values = Vec::new();
        take_matches(&self.matcher, text, &self.numbers, self.first, |groups| {
            values.extend(groups.iter().map(|group| group.clone().map(|span| &text[span])));
            true
        })?;
        Ok(values)
    }
}

/// Offers the `wanted` groups of each match to `take`, which says whether it took them. Ends with
/// the `first` that is taken, or with an error once they have too many bytes.
#[inline]
fn take_matches(
    matcher: &Matcher,
    text: &str,
    wanted: &[usize],
    first: bool,
    mut take: impl FnMut(&[Option<Span>]) -> bool,
) -> Result<(), SearchError> {
    let (mut bytes, limit) = (0, output_limit(text));
    matcher.captures(text, wanted, |_, groups| {
        if !take(groups) {
            return ControlFlow::Continue(());
        }
        bytes += groups.iter().flatten().map(|group| group.len()).sum::<usize>();
        if first || bytes > limit { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    if bytes > limit { Err(SearchError::TooMuchCaptured(limit)) } else { Ok(()) }
}
