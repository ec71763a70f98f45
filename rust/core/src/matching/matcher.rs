//! Norconex's TextMatcher.

use std::ops::ControlFlow;

use super::SearchError;
use super::budget::Budget;
use super::chain::Margins;
use super::diacritics::View;
use super::engine::{Captured, Engine, Search};
use super::pattern::{self, Dialect, Flags, Node, PatternError};
use super::prefix::Prefix;
use crate::Span;
use crate::text::{first, span_of};

/// How a pattern is read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Method {
    /// Literal text.
    #[default]
    Basic,
    /// Literal alternatives between commas; the first that matches wins.
    Csv,
    /// `?` is any character and `*` any run of them.
    Wildcard,
    /// A regular expression.
    Regex(Dialect),
}

/// The options that change what a [`Matcher`] finds.
#[derive(Clone, Copy, Debug, Default)]
pub struct MatcherOptions {
    /// How the pattern is read.
    pub method: Method,
    /// Unicode case folding, one character to one.
    pub ignore_case: bool,
    /// Drops diacritics from the pattern and the text.
    pub ignore_diacritic: bool,
    /// Leaves out the spaces and control characters around the text.
    pub trim: bool,
    /// Whether an empty text matches. The pattern has no say in that, unless it is Python's.
    pub match_empty: bool,
    /// Only a match of the whole text counts.
    pub whole: bool,
}

/// A compiled pattern.
pub struct Matcher {
    engine: Engine,
    options: MatcherOptions,
    names: Vec<Option<String>>,
    margins: Vec<Margins>,
}

impl Matcher {
    /// Compiles `pattern`, or says which part of it cannot be honoured.
    pub fn new(pattern: &str, options: MatcherOptions) -> Result<Self, PatternError> {
        let dialect = match options.method {
            Method::Regex(dialect) => dialect,
            _ => Dialect::Java,
        };
        let flags = Flags::new(dialect, options.ignore_case, options.ignore_diacritic);
        let literal = |text: &str| Node::Concat(text.chars().map(|c| flags.literal(c)).collect());
        let mut names = Vec::new();
        let mut node = match options.method {
            Method::Basic => literal(pattern),
            Method::Csv => Node::Either(pattern.split(',').map(str::trim).map(literal).collect()),
            Method::Wildcard => Node::Concat(
                pattern
                    .chars()
                    .map(|c| match c {
                        '?' => Node::any(),
                        '*' => Node::Repeat {
                            body: Node::any().into(),
                            min: 0,
                            max: None,
                            greedy: true,
                        },
                        _ => flags.literal(c),
                    })
                    .collect(),
            ),
            Method::Regex(_) => {
                let node;
                (node, names) = pattern::parse(pattern, flags)?;
                node
            }
        };
        if options.whole {
            node = node.whole();
        }
        let engine = Engine::new(pattern, &node, dialect)?;
        Ok(Self { engine, options, names, margins: Margins::all(&node) })
    }

    /// The name of each group, from group 1 on.
    pub fn group_names(&self) -> &[Option<String>] {
        &self.names
    }

    /// Whether a search may need the backtracking engine, and so be slow on a short text.
    pub fn backtracks(&self) -> bool {
        self.engine.backtracks()
    }

    /// Whether `text` has a match.
    pub fn is_match(&self, text: &str) -> Result<bool, SearchError> {
        Ok(self.scan(text).find(0, &mut Budget::new(text))?.is_some())
    }

    /// Whether the pattern would match an empty text if `match_empty` did not overrule it.
    pub fn accepts_empty(&self) -> Result<bool, SearchError> {
        Ok(self.engine.search("").find("", 0, &mut Budget::new(""))?.is_some())
    }

    /// Calls `found` with each match, in order.
    pub fn matches(&self, text: &str, mut found: impl FnMut(Span)) -> Result<(), SearchError> {
        let (mut scan, mut budget) = (self.scan(text), Budget::new(text));
        let mut next = scan.find(0, &mut budget)?;
        while let Some(span) = next {
            next = scan.find_after(&span, &mut budget)?;
            found(span);
        }
        Ok(())
    }

    /// Calls `found` with each match and its `wanted` groups, until that says to stop.
    #[inline]
    pub(super) fn captures(
        &self,
        text: &str,
        wanted: &[usize],
        mut found: impl FnMut(&Span, &[Option<Span>]) -> ControlFlow<()>,
    ) -> Result<(), SearchError> {
        let (mut scan, mut budget) = (self.scan(text), Budget::new(text));
        let (mut groups, mut captured) = (Vec::new(), Captured::default());
        let mut next = scan.find(0, &mut budget)?;
        while let Some(span) = next {
            groups.clear();
            captured.groups.clear();
            for &group in wanted {
                groups.push(match group {
                    0 => Some(span.clone()),
                    _ => scan.group(&span, group, &mut budget, &mut captured)?,
                });
            }
            // The whole of a text includes what `trim` left out.
            let place = if self.options.whole { 0..text.len() } else { span.clone() };
            if found(&place, &groups).is_break() || self.options.whole {
                break;
            }
            next = scan.find_after(&span, &mut budget)?;
        }
        Ok(())
    }

    /// Calls `found` with each stretch of `text` between matches.
    pub fn split(&self, text: &str, mut found: impl FnMut(Span)) -> Result<(), SearchError> {
        let mut start = 0;
        self.matches(text, |span| found(std::mem::replace(&mut start, span.end)..span.start))?;
        found(start..text.len());
        Ok(())
    }

    /// If it is no more than a few sets of ASCII bytes, and searches a text as it is.
    pub(super) fn as_prefix(&self) -> Option<&Prefix> {
        self.engine.whole_prefix().filter(|_| !self.options.ignore_diacritic && !self.options.trim)
    }

    #[inline]
    pub(super) fn scan<'a>(&'a self, text: &'a str) -> Scan<'a> {
        let part = if self.options.trim { text.trim_matches(|c| c <= ' ') } else { text };
        let view = View::new(part, span_of(text, part).start, self.options.ignore_diacritic);
        let search = self.engine.search(&view.text);
        Scan { matcher: self, view, search, is_retry: false }
    }
}

/// A matcher at work on one text. It takes and gives offsets of the original.
pub(super) struct Scan<'a> {
    matcher: &'a Matcher,
    view: View<'a>,
    search: Search<'a>,
    /// Whether the last match starts where an empty one did.
    is_retry: bool,
}

impl Scan<'_> {
    /// The first match that starts at or after `from`.
    #[inline]
    pub(super) fn find(
        &mut self,
        from: usize,
        budget: &mut Budget,
    ) -> Result<Option<Span>, SearchError> {
        self.find_in_view(self.view.to_view(from), budget)
    }

    /// The match that follows `previous`, which is never the same empty one again.
    #[inline]
    pub(super) fn find_after(
        &mut self,
        previous: &Span,
        budget: &mut Budget,
    ) -> Result<Option<Span>, SearchError> {
        let (text, at) = (&*self.view.text, self.view.to_view(previous.end));
        if !previous.is_empty() {
            return self.find_in_view(at, budget);
        }
        if at >= text.len() {
            return Ok(None);
        }
        match self.matcher.engine.retry_not_empty(text, at, budget)? {
            Some(found) => {
                self.is_retry = true;
                Ok(Some(self.to_original(found)))
            }
            None => self.find_in_view(at + first(&text[at..]).len_utf8(), budget),
        }
    }

    /// A group of the last match, `span`. `captured` must be empty for each new match.
    fn group(
        &self,
        span: &Span,
        group: usize,
        budget: &mut Budget,
        captured: &mut Captured,
    ) -> Result<Option<Span>, SearchError> {
        let text = &*self.view.text;
        let span = self.view.to_view(span.start)..self.view.to_view(span.end);
        if let Some(margins) = self.matcher.margins.iter().find(|own| own.group == group) {
            return Ok(margins.within(text, span).map(|span| self.to_original(span)));
        }
        if captured.groups.is_empty() {
            self.search.capture(text, span, self.is_retry, budget, captured)?;
        }
        Ok(captured.groups.get(group).cloned().flatten().map(|span| self.to_original(span)))
    }

    #[inline]
    fn find_in_view(
        &mut self,
        from: usize,
        budget: &mut Budget,
    ) -> Result<Option<Span>, SearchError> {
        self.is_retry = false;
        let (text, options) = (&*self.view.text, &self.matcher.options);
        let found = if from > text.len() {
            None
        } else if text.is_empty()
            && (options.match_empty || options.method != Method::Regex(Dialect::Python))
        {
            options.match_empty.then_some(0..0)
        } else {
            self.search.find(text, from, budget)?
        };
        Ok(found.map(|span| self.to_original(span)))
    }

    #[inline]
    fn to_original(&self, span: Span) -> Span {
        self.view.to_original(span.start)..self.view.to_original(span.end)
    }
}
