//! What the groups of a pattern capture.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::between::output_limit;
use super::{Matcher, SearchError};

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
        let (mut values, mut bytes, limit) = (Vec::new(), 0, output_limit(text));
        self.matcher.captures(text, &self.wanted, |_, groups| {
            if !matches!(groups.last(), Some(Some(_))) {
                return ControlFlow::Continue(());
            }
            for group in groups {
                let value = &text[group.clone().unwrap_or_default()];
                bytes += value.len();
                values.push(value);
            }
            if self.first || bytes > limit {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })?;
        if bytes > limit { Err(SearchError::TooMuchCaptured(limit)) } else { Ok(values) }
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
        let (mut values, mut bytes, limit) = (Vec::new(), 0, output_limit(text));
        self.matcher.captures(text, &self.numbers, |_, groups| {
            bytes += groups.iter().flatten().map(|group| group.len()).sum::<usize>();
            values.extend(groups.iter().map(|group| group.clone().map(|span| &text[span])));
            if self.first || bytes > limit {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })?;
        if bytes > limit { Err(SearchError::TooMuchCaptured(limit)) } else { Ok(values) }
    }
}
