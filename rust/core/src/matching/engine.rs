//! Chooses the fastest engine that gives a pattern its exact meaning, and keeps it from hanging.

use std::time::{Duration, Instant};

use fancy_regex::{RegexBuilder, RegexInput, RuntimeError};
use memchr::memmem::Finder;
use once_cell::race::OnceBox;
use regex_automata::meta::Regex;
use regex_automata::{Anchored, Input};

use super::SearchError;
use super::pattern::{Dialect, Node, PatternError, Syntax};
use super::prefix::Prefix;
use crate::Span;
use crate::text::{first, take_chars};

/// The time that the search of one text may take: two seconds, and half a second per megabyte.
/// Even the linear engine can be quadratic over many matches, so it is held to this too.
pub(super) struct Budget {
    allowed: Duration,
    started: Option<Instant>,
    searches: u32,
}

impl Budget {
    pub(super) fn new(text: &str) -> Self {
        let allowed = Duration::from_secs(2) + Duration::from_nanos(500 * text.len() as u64);
        Self { allowed, started: None, searches: 0 }
    }

    fn left(&mut self) -> Duration {
        self.allowed.saturating_sub(self.started.get_or_insert_with(Instant::now).elapsed())
    }

    /// Counts a search, and looks at the clock now and then.
    #[inline]
    fn is_spent(&mut self) -> bool {
        self.searches = self.searches.wrapping_add(1);
        self.searches.is_multiple_of(32) && self.left().is_zero()
    }
}

pub(super) struct Engine {
    source: String,
    literal: Option<Finder<'static>>,
    /// The pattern in the linear engine, which is exact on texts that `exception` does not match.
    linear: Option<Regex>,
    exception: Option<Regex>,
    prefix: Option<Prefix>,
    /// Whether the prefix is the whole pattern.
    is_all_prefix: bool,
    backtracker: Option<Backtracker>,
    /// Python follows an empty match with a longer one at the same place; Java moves on.
    not_empty: Option<Ladder>,
}

fn compile(syntax: &str) -> Result<Regex, PatternError> {
    Regex::new(syntax).map_err(|_| PatternError::TooLarge)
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
        Ok(Self {
            prefix: Prefix::new(sets),
            is_all_prefix,
            source: source.into(),
            literal: literal.map(|text| Finder::new(&text).into_owned()),
            linear: is_linear.then(|| compile(&node.write(Syntax::Linear))).transpose()?,
            exception: exception.map(|syntax| compile(&syntax)).transpose()?,
            backtracker: backtracks.then(|| Backtracker::new(node)).transpose()?,
            not_empty: retries.then(|| Ladder::new(node, true)).transpose()?,
        })
    }

    pub(super) fn backtracks(&self) -> bool {
        self.backtracker.is_some()
    }

    /// The way to search `text`.
    #[inline]
    pub(super) fn search(&self, text: &str) -> Search<'_> {
        let is_exceptional = || self.exception.as_ref().is_some_and(|regex| regex.is_match(text));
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
        if let Some(prefix) = &self.prefix {
            for _ in 0..TRIES {
                let at = prefix.find(text.as_bytes(), from)?;
                if self.is_all_prefix {
                    return Some(at..at + prefix.len());
                }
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

    fn runaway(&self) -> SearchError {
        SearchError::Runaway(self.source.clone())
    }
}

enum Way<'a> {
    Literal(&'a Finder<'static>),
    Linear(&'a Regex),
    Backtrack(&'a Backtracker),
}

pub(super) struct Search<'a> {
    way: Way<'a>,
    engine: &'a Engine,
}

impl Search<'_> {
    #[inline]
    pub(super) fn find(
        &self,
        text: &str,
        from: usize,
        budget: &mut Budget,
    ) -> Result<Option<Span>, SearchError> {
        match self.way {
            Way::Literal(finder) => {
                let found = finder.find(&text.as_bytes()[from..]);
                Ok(found.map(|at| from + at..from + at + finder.needle().len()))
            }
            Way::Linear(_) if budget.is_spent() => Err(Runaway),
            Way::Linear(regex) => Ok(self.engine.find_linear(regex, text, from)),
            Way::Backtrack(backtracker) => backtracker.find(text, from, budget),
        }
        .map_err(|Runaway| self.engine.runaway())
    }
}

struct Runaway;

/// Tries the backtracking engine only where the linear one sees the beginning of a match.
/// Left to search by itself, it is slow and counts each failed position against its limit.
struct Backtracker {
    beginning: Regex,
    /// How many characters of `beginning` are a look-behind, and so lie before the match.
    lead: usize,
    ladder: Ladder,
}

impl Backtracker {
    fn new(node: &Node) -> Result<Self, PatternError> {
        let (lead, beginning) = node.beginning();
        Ok(Self { beginning: compile(&beginning)?, lead, ladder: Ladder::new(node, false)? })
    }

    fn find(&self, text: &str, from: usize, budget: &mut Budget) -> Result<Option<Span>, Runaway> {
        let mut from =
            text[..from].char_indices().rev().take(self.lead).last().map_or(from, |(at, _)| at);
        while let Some(hit) = self.beginning.search(&Input::new(text).range(from..)) {
            let rest = &text[hit.start()..];
            let at = hit.start() + take_chars(rest, self.lead).len();
            if let Some(found) = self.ladder.match_at(text, at, budget)? {
                return Ok(Some(found));
            }
            if rest.is_empty() {
                break;
            }
            from = hit.start() + first(rest).len_utf8();
        }
        Ok(None)
    }
}

/// One pattern under ever higher backtrack limits, each compiled when first needed.
///
/// One step can scan the whole text, so no single limit bounds the time. Instead an attempt that
/// hits its limit moves up a rung, as long as its duration says that the next will end in time.
struct Ladder {
    /// The second is for a match so long that the first overflows the engine's stack.
    syntaxes: [String; 2],
    not_empty: bool,
    fold: fn(char) -> char,
    rungs: [[OnceBox<Option<fancy_regex::Regex>>; 9]; 2],
}

const LOWEST_LIMIT: usize = 64;
const RUNG_FACTOR: u32 = 8;

impl Ladder {
    fn new(node: &Node, not_empty: bool) -> Result<Self, PatternError> {
        let syntaxes = [Syntax::Backtracking, Syntax::Blocks].map(|syntax| node.write(syntax));
        let ladder = Self {
            syntaxes,
            not_empty,
            fold: node.backreference_fold(),
            rungs: Default::default(),
        };
        let lowest =
            ladder.compile(0, 0).map_err(|error| PatternError::Engine(error.to_string()))?;
        ladder.rungs[0][0].get_or_init(|| Box::new(Some(lowest)));
        Ok(ladder)
    }

    fn compile(&self, form: usize, rung: usize) -> fancy_regex::Result<fancy_regex::Regex> {
        RegexBuilder::new(&self.syntaxes[form])
            .backtrack_limit(LOWEST_LIMIT * (RUNG_FACTOR as usize).pow(rung as u32))
            .find_not_empty(self.not_empty)
            .backref_fold(Some(self.fold))
            .build()
    }

    fn match_at(
        &self,
        text: &str,
        at: usize,
        budget: &mut Budget,
    ) -> Result<Option<Span>, Runaway> {
        let (mut form, mut rung) = (0, 0);
        while let Some(regex) = self.rungs[form]
            .get(rung)
            .and_then(|slot| slot.get_or_init(|| Box::new(self.compile(form, rung).ok())).as_ref())
        {
            let before = budget.left();
            if before.is_zero() {
                break;
            }
            match regex.find_input(RegexInput::new(text).from_pos(at).anchored(true)) {
                Ok(found) => return Ok(found.map(|found| found.range())),
                Err(fancy_regex::Error::RuntimeError(RuntimeError::BacktrackLimitExceeded)) => {
                    let after = budget.left();
                    if (before - after) * RUNG_FACTOR > after {
                        break;
                    }
                    rung += 1;
                }
                Err(fancy_regex::Error::RuntimeError(RuntimeError::StackOverflow)) if form == 0 => {
                    form = 1
                }
                Err(_) => break,
            }
        }
        Err(Runaway)
    }
}
