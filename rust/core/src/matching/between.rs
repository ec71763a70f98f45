//! Pairs start markers with end markers.

use std::borrow::Cow;
use std::sync::Arc;

use super::budget::Budget;
use super::matcher::Scan;
use super::prefix::{Prefix, WORTHWHILE};
use super::{Marks, Matcher, SearchError};
use crate::readers::html::strip_tags;
use crate::{CodePoints, Span};

/// What is made of a text may take this many times its bytes, plus the allowance.
const OUTPUT_RATIO: usize = 32;
const OUTPUT_ALLOWANCE: usize = 4 << 20;

pub(super) fn output_limit(text: &str) -> usize {
    text.len().saturating_mul(OUTPUT_RATIO).saturating_add(OUTPUT_ALLOWANCE)
}

/// Which of a text's values are kept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Pick {
    #[default]
    All,
    First,
    Last,
    /// In code points. Of equals, the earliest.
    Longest,
}

/// How markers pair up, and what is kept.
#[derive(Clone, Copy, Debug, Default)]
pub struct PairOptions {
    /// Values include their markers.
    pub inclusive: bool,
    /// Every start pairs with the next end, also a start inside another value.
    pub overlap: bool,
    /// Of the starts before an end, the last one counts.
    pub nearest: bool,
    /// The end of the text closes a value too, and an end marker may be the next start.
    pub or_end: bool,
    /// All values, or one.
    pub pick: Pick,
    /// Values have no white space at their ends.
    pub strip: bool,
    /// [`Between::values`] strips tags and decodes entities.
    pub clean: bool,
}

/// A value with its markers.
#[derive(Clone)]
#[allow(missing_docs)]
pub struct Pair {
    pub start: Span,
    pub value: Span,
    /// Empty at the end of the text.
    pub end: Span,
}

/// The places of one marker in one text.
trait Markers {
    /// The first that starts at or after `from`.
    fn find(&mut self, from: usize, budget: &mut Budget) -> Found;

    #[inline]
    fn find_after(&mut self, previous: &Span, budget: &mut Budget) -> Found {
        self.find(previous.end, budget)
    }
}

type Found = Result<Option<Span>, SearchError>;

impl Markers for Scan<'_> {
    #[inline]
    fn find(&mut self, from: usize, budget: &mut Budget) -> Found {
        Scan::find(self, from, budget)
    }

    #[inline]
    fn find_after(&mut self, previous: &Span, budget: &mut Budget) -> Found {
        Scan::find_after(self, previous, budget)
    }
}

impl Markers for (&Prefix, &[u8]) {
    #[inline]
    fn find(&mut self, from: usize, _: &mut Budget) -> Found {
        Ok(self.0.find(self.1, from).map(|at| at..at + self.0.len()))
    }
}

/// Finds the text between two markers.
#[derive(Clone)]
pub struct Between {
    start: Arc<Matcher>,
    end: Option<Arc<Matcher>>,
    options: PairOptions,
}

impl Between {
    /// Pairs `start` with `end`. Without one, only `or_end` closes a value.
    pub fn new(start: Arc<Matcher>, end: Option<Arc<Matcher>>, options: PairOptions) -> Self {
        Self { start, end, options }
    }

    /// Whether a search may need the backtracking engine, and so be slow on a short text.
    pub fn backtracks(&self) -> bool {
        self.start.backtracks() || self.end.as_ref().is_some_and(|end| end.backtracks())
    }

    /// Calls `found` with the start and end marker of each pair, in document order.
    #[inline]
    fn markers<S: Markers>(
        &self,
        length: usize,
        mut budget: Budget,
        mut starts: S,
        ends: impl FnOnce() -> Option<S>,
        mut found: impl FnMut(Span, Span),
    ) -> Result<(), SearchError> {
        let PairOptions { overlap, nearest, or_end, pick, .. } = self.options;
        let Some(mut start) = starts.find(0, &mut budget)? else { return Ok(()) };
        let mut ends = ends();
        let mut end_from = |from, budget: &mut Budget| {
            let marker = ends.as_mut().map_or(Ok(None), |ends| ends.find(from, budget))?;
            Ok(marker.or(or_end.then_some(length..length)))
        };
        // Without an end for this start there is none for a later one, and an end that was found
        // serves every start before it. So no stretch of text is searched twice for an end.
        let mut next_end = end_from(start.end, &mut budget)?;
        while let Some(end) = next_end.clone() {
            let mut ahead = None;
            while nearest && ahead.is_none() {
                match starts.find_after(&start, &mut budget)? {
                    Some(next) if next.end <= end.start => start = next,
                    other => ahead = Some(other),
                }
            }
            found(start.clone(), end.clone());
            if pick == Pick::First {
                break;
            }
            let consumed =
                if overlap { start } else { start.start..if or_end { end.start } else { end.end } };
            let is_past =
                |next: &Option<Span>| next.as_ref().is_none_or(|next| next.start >= consumed.end);
            let next = ahead
                .filter(is_past)
                .map_or_else(|| starts.find_after(&consumed, &mut budget), Ok)?;
            let Some(next) = next else { break };
            start = next;
            if end.start < start.end {
                next_end = end_from(start.end, &mut budget)?;
            }
        }
        Ok(())
    }

    /// Calls `found` with each pair that is picked.
    #[inline]
    pub fn pairs(&self, text: &str, mut found: impl FnMut(Pair)) -> Result<(), SearchError> {
        let PairOptions { inclusive, pick, strip, .. } = self.options;
        let (mut trimmer, mut picked) = (Trimmer::default(), None);
        // A cursor for each side: overlapping values would drag a single one back and forth.
        let (mut from, mut to) = (CodePoints::new(text), CodePoints::new(text));
        let (starts, ends) =
            (self.start.scan(text), || self.end.as_ref().map(|end| end.scan(text)));
        self.markers(text.len(), Budget::new(text), starts, ends, |start, end| {
            let value = if inclusive { start.start..end.end } else { start.end..end.start };
            let pair = Pair {
                start,
                end,
                value: if strip { trimmer.trimmed(text, value) } else { value },
            };
            match pick {
                Pick::All | Pick::First => found(pair),
                Pick::Last => picked = Some((pair, 0)),
                // It has no more code points than bytes, so most need not be counted.
                Pick::Longest
                    if picked.as_ref().is_some_and(|(_, most)| pair.value.len() <= *most) => {}
                Pick::Longest => {
                    let length = to.at(pair.value.end) - from.at(pair.value.start);
                    if picked.as_ref().is_none_or(|(_, most)| length > *most) {
                        picked = Some((pair, length));
                    }
                }
            }
        })?;
        picked.into_iter().for_each(|(pair, _)| found(pair));
        Ok(())
    }

    /// Calls `found` with the place of each value.
    #[inline]
    pub fn spans(&self, text: &str, mut found: impl FnMut(Span)) -> Result<(), SearchError> {
        self.pairs(text, |pair| found(pair.value))
    }

    /// Calls `found` with what stands before each value. Gives what follows the last.
    #[inline]
    fn gaps(&self, text: &str, mut found: impl FnMut(Span)) -> Result<Span, SearchError> {
        let mut done = 0;
        self.spans(text, |span| {
            found(done..span.start.max(done));
            done = span.end;
        })?;
        Ok(done..text.len())
    }

    /// The text without the values.
    pub fn strip<'t>(&self, text: &'t str) -> Result<Cow<'t, str>, SearchError> {
        let mut kept = String::new();
        let rest = &text[self.gaps(text, |gap| kept.push_str(&text[gap]))?];
        Ok(if kept.is_empty() { rest.into() } else { (kept + rest).into() })
    }

    /// Moves `marks` to where [`Between::strip`] puts them.
    pub fn move_marks(&self, text: &str, marks: &mut Marks) -> Result<(), SearchError> {
        let mut size = 0;
        let rest = self.gaps(text, |gap| {
            marks.copied(gap.clone(), size);
            size += gap.len();
        })?;
        marks.copied(rest, size);
        Ok(())
    }

    /// The values, with only them checked to be UTF-8, which spares a pass over the rest. None if
    /// one is not, or if the markers or the options need characters and not bytes.
    pub fn values_in_bytes<'t>(&self, bytes: &'t [u8]) -> Option<Vec<Cow<'t, str>>> {
        let PairOptions { inclusive, overlap, pick, strip, clean, .. } = self.options;
        if overlap
            || strip
            || clean
            || !matches!(pick, Pick::All | Pick::First)
            || bytes.len() < WORTHWHILE
        {
            return None;
        }
        let (start, end) = (self.start.as_prefix()?, self.end.as_ref()?.as_prefix()?);
        let (mut values, mut is_text) = (Vec::new(), true);
        self.markers(
            bytes.len(),
            Budget::new(""),
            (start, bytes),
            || Some((end, bytes)),
            |start, end| {
                let value = if inclusive { start.start..end.end } else { start.end..end.start };
                match simdutf8::basic::from_utf8(&bytes[value]) {
                    Ok(value) => values.push(value.into()),
                    Err(_) => is_text = false,
                }
            },
        )
        .ok()?;
        is_text.then_some(values)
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
                    let words = strip_tags(html);
                    *value =
                        if self.options.strip { words.trim().to_owned().into() } else { words };
                }
            }
        }
        Ok(values)
    }
}

/// Overlapping values share the white space at their ends, which is read only once.
#[derive(Default)]
struct Trimmer {
    /// The last runs of it that were found, at a value's start and at its end.
    leading: Span,
    trailing: Span,
}

impl Trimmer {
    #[inline]
    fn trimmed(&mut self, text: &str, value: Span) -> Span {
        if !self.leading.contains(&value.start) {
            self.leading = value.start..text.len() - text[value.start..].trim_start().len();
        }
        let start = self.leading.end.min(value.end);
        if start < value.end && self.trailing.end != value.end {
            self.trailing = text[..value.end].trim_end().len()..value.end;
        }
        start..if start < value.end { self.trailing.start } else { start }
    }
}
