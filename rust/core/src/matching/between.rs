//! Pairs start markers with end markers.

use std::borrow::Cow;
use std::sync::Arc;

use super::budget::Budget;
use super::{Matcher, SearchError};
use crate::Span;
use crate::readers::html::strip_tags;

/// What is made of a text may take this many times its bytes, plus the allowance.
const OUTPUT_RATIO: usize = 32;
const OUTPUT_ALLOWANCE: usize = 4 << 20;

pub(super) fn output_limit(text: &str) -> usize {
    text.len().saturating_mul(OUTPUT_RATIO).saturating_add(OUTPUT_ALLOWANCE)
}

/// How markers pair up, and what is kept.
#[derive(Clone, Copy, Debug, Default)]
pub struct PairOptions {
    /// Values include their markers.
    pub inclusive: bool,
    /// Every start pairs with the next end, also a start inside another value.
    pub overlap: bool,
    /// Stops after one value.
    pub first: bool,
    /// [`Between::values`] strips tags and decodes entities.
    pub clean: bool,
}

/// Finds the text between two markers.
#[derive(Clone)]
pub struct Between {
    start: Arc<Matcher>,
    end: Arc<Matcher>,
    options: PairOptions,
}

impl Between {
    /// Pairs `start` with `end`.
    pub fn new(start: Arc<Matcher>, end: Arc<Matcher>, options: PairOptions) -> Self {
        Self { start, end, options }
    }

    /// Whether a search may need the backtracking engine, and so be slow on a short text.
    pub fn backtracks(&self) -> bool {
        self.start.backtracks() || self.end.backtracks()
    }

    /// Calls `found` with the start and end marker of each pair, in document order.
    #[inline]
    pub fn pairs(
        &self,
        text: &str,
        mut found: impl FnMut(&Span, &Span),
    ) -> Result<(), SearchError> {
        let mut budget = Budget::new(text);
        let mut starts = self.start.scan(text);
        let Some(mut start) = starts.find(0, &mut budget)? else { return Ok(()) };
        let mut ends = self.end.scan(text);
        // Without an end for this start there is none for a later one, and an end that was found
        // serves every start before it. So no stretch of text is searched twice.
        let mut next_end = ends.find(start.end, &mut budget)?;
        while let Some(end) = &next_end {
            found(&start, end);
            if self.options.first {
                break;
            }
            let consumed = if self.options.overlap { start } else { start.start..end.end };
            let Some(next) = starts.find_after(&consumed, &mut budget)? else { break };
            start = next;
            if end.start < start.end {
                next_end = ends.find(start.end, &mut budget)?;
            }
        }
        Ok(())
    }

    /// Calls `found` with the place of each value.
    #[inline]
    pub fn spans(&self, text: &str, mut found: impl FnMut(Span)) -> Result<(), SearchError> {
        self.pairs(text, |start, end| {
            found(if self.options.inclusive { start.start..end.end } else { start.end..end.start });
        })
    }

    /// The text without the values.
    pub fn strip<'t>(&self, text: &'t str) -> Result<Cow<'t, str>, SearchError> {
        let (mut kept, mut done) = (String::new(), 0);
        self.spans(text, |span| {
            kept.push_str(&text[done..span.start.max(done)]);
            done = span.end;
        })?;
        Ok(if kept.is_empty() { text[done..].into() } else { (kept + &text[done..]).into() })
    }

    /// The values. Too many bytes are refused before any is copied.
    pub fn values<'t>(&self, text: &'t str) -> Result<Vec<Cow<'t, str>>, SearchError> {
        let (mut values, mut bytes) = (Vec::new(), 0_usize);
        self.spans(text, |span| {
            bytes = bytes.saturating_add(span.len());
            values.push(text[span].into());
        })?;
        let limit = output_limit(text);
        if bytes > limit {
            return Err(SearchError::TooMuchOutput(limit));
        }
        if self.options.clean {
            for value in &mut values {
                if let Cow::Borrowed(html) = *value {
                    *value = strip_tags(html);
                }
            }
        }
        Ok(values)
    }
}
