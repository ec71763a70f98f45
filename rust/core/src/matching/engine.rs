//! Chooses the fastest engine that gives a pattern its exact meaning, and keeps it from hanging.

use memchr::memmem::Finder;
use regex_automata::meta::Regex;
use regex_automata::util::captures::Captures;
use regex_automata::{Anchored, Input};

use super::SearchError;
use super::backtracking::{Backtracker, Ladder};
use super::budget::{Budget, Gauge, Runaway};
use super::chain::{Attempt, Chain};
use super::exception::Exception;
use super::pattern::{Dialect, Node, PatternError, Syntax};
use super::prefix::{self, Prefix};
use crate::Span;

/// Bytes of a compiled pattern. Each repetition of Unicode's `\w` takes some 50 kB.
pub(super) const SIZE_LIMIT: usize = 64 << 20;
/// Room for the states of the automaton, taken as needed. With too little for a large pattern,
/// a far slower engine does the search.
pub(super) const CACHE_LIMIT: usize = 16 << 20;
/// That slower engine also takes over for Unicode's word boundaries in text that is not ASCII.
const SLOW_ENGINE_COST: u64 = 64;

pub(super) struct Engine {
    source: String,
    literal: Option<Finder<'static>>,
    /// The pattern in the linear engine, which is exact on texts that `exception` does not match.
    linear: Option<Regex>,
    exception: Option<Exception>,
    /// For a pattern that may read far past its match in the linear engine.
    gauge: Option<Gauge>,
    has_unicode_boundary: bool,
    prefix: Option<Prefix>,
    /// Whether the prefix is the whole pattern.
    is_all_prefix: bool,
    chain: Option<Chain>,
    backtracker: Option<Backtracker>,
    /// Finds the groups of a match, where the linear engine would not give the dialect's.
    for_groups: Option<Ladder>,
    /// Python follows an empty match with a longer one at the same place; Java moves on.
    not_empty: Option<Ladder>,
}

pub(super) fn compile(syntax: &str) -> Result<Regex, PatternError> {
    let config =
        Regex::config().nfa_size_limit(Some(SIZE_LIMIT)).hybrid_cache_capacity(CACHE_LIMIT);
    Regex::builder().configure(config).build(syntax).map_err(|_| PatternError::TooLarge)
}

impl Engine {
    pub(super) fn new(source: &str, node: &Node, dialect: Dialect) -> Result<Self, PatternError> {
        let literal = node.as_literal().filter(|text| !text.is_empty());
        let is_linear = literal.is_none() && node.is_regular();
        let exception = node.exception().filter(|_| is_linear);
        let backtracks = literal.is_none() && (!is_linear || exception.is_some());
        let retries = dialect == Dialect::Python && node.prefers_empty();
        let mut sets = Vec::new();
        let is_all_prefix = node.leading_sets(&mut sets);
        let linear = is_linear.then(|| node.write(Syntax::Linear));
        Ok(Self {
            gauge: linear.as_deref().filter(|_| node.reads_far()).map(Gauge::forward),
            has_unicode_boundary: node.has_unicode_boundary(),
            prefix: Prefix::new(sets),
            is_all_prefix,
            chain: Chain::new(node),
            for_groups: (is_linear && node.captures_empty_turns())
                .then(|| Ladder::new(node, false))
                .transpose()?,
            source: source.into(),
            literal: literal.map(|text| Finder::new(&text).into_owned()),
            linear: linear.as_deref().map(compile).transpose()?,
            exception: exception.map(|syntax| Exception::new(&syntax)).transpose()?,
            backtracker: backtracks.then(|| Backtracker::new(node)).transpose()?,
            not_empty: retries.then(|| Ladder::new(node, true)).transpose()?,
        })
    }

    pub(super) fn backtracks(&self) -> bool {
        self.backtracker.is_some() || self.for_groups.is_some()
    }

    pub(super) fn whole_prefix(&self) -> Option<&Prefix> {
        self.prefix.as_ref().filter(|_| self.is_all_prefix)
    }

    /// The way to search `text`.
    #[inline]
    pub(super) fn search(&self, text: &str) -> Search<'_> {
        let is_exceptional =
            || self.exception.as_ref().is_some_and(|exception| exception.is_in(text));
        if let Some(prefix) = self.whole_prefix()
            && text.len() >= prefix::WORTHWHILE
        {
            return Search { way: Way::Prefix(prefix), engine: self };
        }
        let way = match (&self.literal, &self.linear, &self.backtracker) {
            (Some(finder), ..) => Way::Literal(finder),
            (_, Some(regex), _) if !is_exceptional() => Way::Linear(regex),
            (.., Some(backtracker)) => Way::Backtrack(backtracker),
            _ => unreachable!("a pattern with exceptions has a backtracker"),
        };
        Search { way, engine: self }
    }

    /// The match that the dialect wants after an empty one at `at`, if it starts there too.
    pub(super) fn retry_not_empty(
        &self,
        text: &str,
        at: usize,
        budget: &mut Budget,
    ) -> Result<Option<Span>, SearchError> {
        let Some(ladder) = &self.not_empty else { return Ok(None) };
        ladder.match_at(text, at, budget).map_err(|Runaway| self.runaway())
    }

    #[inline]
    fn find_linear(&self, regex: &Regex, text: &str, mut from: usize) -> Option<Span> {
        /// Each try may read to the end of the text, so only a few keep the time linear.
        const TRIES: usize = 4;
        if let Some(chain) = &self.chain {
            match self.find_chain(chain, regex, text, from) {
                Ok(found) => return found,
                Err(reached) => from = reached,
            }
        } else if let Some(prefix) = &self.prefix {
            for _ in 0..TRIES {
                let at = prefix.find(text.as_bytes(), from)?;
                if let Some(end) =
                    regex.search_half(&Input::new(text).range(at..).anchored(Anchored::Yes))
                {
                    return Some(at..end.offset());
                }
                from = at + 1;
            }
        }
        regex.search(&Input::new(text).range(from..)).map(|found| found.range())
    }

    /// An error is the place from which the automaton had better go on, as attempts keep failing.
    #[inline]
    fn find_chain(
        &self,
        chain: &Chain,
        regex: &Regex,
        text: &str,
        from: usize,
    ) -> Result<Option<Span>, usize> {
        /// What an attempt costs beside the bytes that it reads.
        const ATTEMPT_COST: usize = 8;
        /// Failed attempts may cost this many bytes more than the automaton would have so far.
        const SLACK: usize = 64;
        let (mut next, mut wasted) = (from, 0);
        let byte_cost = if self.has_unicode_boundary { SLOW_ENGINE_COST as usize } else { 1 };
        while wasted <= byte_cost * (SLACK + (next - from)) {
            let candidate = match &self.prefix {
                Some(prefix) => prefix.find(text.as_bytes(), next).map(|at| at..at),
                None => chain.candidate(text, next),
            };
            let Some(Span { start: at, end: read }) = candidate else { return Ok(None) };
            next = text.ceil_char_boundary(at + 1);
            match chain.attempt(text, at) {
                Attempt::Matched(end) => return Ok(Some(at..end)),
                Attempt::Failed { reached, hopeless } => {
                    wasted += ATTEMPT_COST + (reached.max(read) - at);
                    next = next.max(hopeless);
                }
                Attempt::Unsure(reached) => {
                    let input = Input::new(text).range(at..reached).anchored(Anchored::Yes);
                    if let Some(end) = regex.search_half(&input) {
                        return Ok(Some(at..end.offset()));
                    }
                    wasted += byte_cost * (1 + reached.max(read) - at);
                }
            }
        }
        Err(next)
    }

    /// Pays for what the search from `from` read past its match, as the next one reads that again.
    #[inline]
    fn pay_overrun(
        &self,
        text: &str,
        from: usize,
        found: &Span,
        budget: &mut Budget,
    ) -> Result<(), Runaway> {
        let Some(gauge) = &self.gauge else { return Ok(()) };
        budget.sample(|| {
            let end = from + gauge.reach(text, from);
            let overrun = text.as_bytes().get(found.end..end).unwrap_or_default();
            let is_slow = self.has_unicode_boundary && !overrun.is_ascii();
            overrun.len() as u64 * if is_slow { SLOW_ENGINE_COST } else { 1 }
        })
    }

    fn runaway(&self) -> SearchError {
        SearchError::Runaway(self.source.clone())
    }
}

enum Way<'a> {
    /// Its three probes stop less often in markup than the two of a `Finder`.
    Prefix(&'a Prefix),
    Literal(&'a Finder<'static>),
    Linear(&'a Regex),
    Backtrack(&'a Backtracker),
}

pub(super) struct Search<'a> {
    way: Way<'a>,
    engine: &'a Engine,
}

/// The groups of a match, from group 0 on, in memory that serves match after match.
#[derive(Default)]
pub(super) struct Captured {
    pub groups: Vec<Option<Span>>,
    slots: Option<Captures>,
}

impl Search<'_> {
    /// Finds the groups of the match `span`. `is_retry` says that `retry_not_empty` gave it.
    pub(super) fn capture(
        &self,
        text: &str,
        span: Span,
        is_retry: bool,
        budget: &mut Budget,
        captured: &mut Captured,
    ) -> Result<(), SearchError> {
        let (engine, Captured { groups, slots }) = (self.engine, captured);
        let ladder = match self.way {
            _ if is_retry => engine.not_empty.as_ref(),
            Way::Backtrack(backtracker) => Some(&backtracker.ladder),
            _ => engine.for_groups.as_ref(),
        };
        groups.clear();
        if let Some(ladder) = ladder {
            ladder
                .groups_at(text, span.start, budget, groups)
                .map_err(|Runaway| engine.runaway())?;
        } else if let Some(regex) = &engine.linear {
            let slots = slots.get_or_insert_with(|| regex.create_captures());
            regex.search_captures(&Input::new(text).range(span).anchored(Anchored::Yes), slots);
            groups.extend(slots.iter().map(|group| group.map(|group| group.range())));
        }
        Ok(())
    }

    #[inline]
    pub(super) fn find(
        &self,
        text: &str,
        from: usize,
        budget: &mut Budget,
    ) -> Result<Option<Span>, SearchError> {
        match self.way {
            Way::Prefix(prefix) => {
                Ok(prefix.find(text.as_bytes(), from).map(|at| at..at + prefix.len()))
            }
            Way::Literal(finder) => {
                let found = finder.find(&text.as_bytes()[from..]);
                Ok(found.map(|at| from + at..from + at + finder.needle().len()))
            }
            Way::Linear(regex) => match self.engine.find_linear(regex, text, from) {
                Some(found) => {
                    self.engine.pay_overrun(text, from, &found, budget).map(|()| Some(found))
                }
                None => Ok(None),
            },
            Way::Backtrack(backtracker) => backtracker.find(text, from, budget),
        }
        .map_err(|Runaway| self.engine.runaway())
    }
}
