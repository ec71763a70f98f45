//! How much work the search of one text may do.
//!
//! Work is counted, never timed, so a text has the same outcome on a busy or a paused machine.
//! The unit is a byte that a finite automaton reads, which takes a nanosecond or two.

use std::cell::Cell;
use std::ops::Range;

use once_cell::race::OnceBox;
use regex_automata::hybrid::dfa::{Cache, DFA};
use regex_automata::nfa::thompson;
use regex_automata::util::pool::Pool;
use regex_automata::util::{start, syntax};
use regex_automata::{Anchored, MatchKind};

use super::comparisons::Comparisons;

const BASE_WORK: u64 = 500_000_000;
const WORK_PER_BYTE: u64 = 500;
/// What one look of the backtracking engine at the text costs.
const STEP_COST: u64 = 4;
/// One search in so many is measured, and stands for the others.
const SAMPLED: u32 = 64;
/// So few searches are linear in time, however far each reads.
const FREE_SEARCHES: u32 = 128;
/// One sample may be a rare case, so it takes this many to use up the budget.
const FEWEST_SAMPLES: u64 = 8;

/// The budget is used up.
pub(super) struct Runaway;

pub(super) struct Budget {
    allowed: u64,
    spent: u64,
    searches: u32,
}

impl Budget {
    pub(super) fn new(text: &str) -> Self {
        Self { allowed: BASE_WORK + WORK_PER_BYTE * text.len() as u64, spent: 0, searches: 0 }
    }

    pub(super) fn spend(&mut self, work: u64) -> Result<(), Runaway> {
        self.spent = self.spent.saturating_add(work);
        if self.covers(0) { Ok(()) } else { Err(Runaway) }
    }

    pub(super) fn covers(&self, work: u64) -> bool {
        self.spent.saturating_add(work) <= self.allowed
    }

    /// Counts a search, and now and then calls `measure` for its work.
    #[inline]
    pub(super) fn sample(&mut self, measure: impl FnOnce() -> u64) -> Result<(), Runaway> {
        /// Its multiples spread evenly, so that no rhythm in a text escapes the samples.
        const GOLDEN_RATIO: u32 = 0x9e37_79b9;
        self.searches = self.searches.wrapping_add(1);
        let is_sampled = self.searches.wrapping_mul(GOLDEN_RATIO) < u32::MAX / SAMPLED;
        if self.searches <= FREE_SEARCHES || !is_sampled {
            return Ok(());
        }
        self.spend((measure() * u64::from(SAMPLED)).min(self.allowed / FEWEST_SAMPLES))
    }
}

/// A text that counts how often the backtracking engine looks at it, which that does not tell.
pub(super) struct Watched<'t> {
    text: &'t str,
    looks: Cell<u64>,
    comparisons: Cell<Comparisons>,
}

impl<'t> Watched<'t> {
    pub(super) fn new(text: &'t str, comparisons: Comparisons) -> Self {
        Self { text, looks: Cell::new(0), comparisons: Cell::new(comparisons) }
    }

    pub(super) fn work(&self) -> u64 {
        self.looks.get() * STEP_COST + self.comparisons.get().work()
    }

    #[inline]
    fn look(&self) -> &'t str {
        self.looks.set(self.looks.get() + 1);
        self.text
    }
}

impl fancy_regex::Input for Watched<'_> {
    type Match<'m>
        = Range<usize>
    where
        Self: 'm;

    fn len(&self) -> usize {
        self.look().len()
    }

    fn as_bytes(&self) -> &[u8] {
        self.look().as_bytes()
    }

    fn is_char_boundary(&self, at: usize) -> bool {
        self.look().is_char_boundary(at)
    }

    fn is_ascii(&self) -> bool {
        self.look().is_ascii()
    }

    fn prev_codepoint_ix(&self, at: usize) -> usize {
        self.comparisons.update(|comparisons| comparisons.step_back(at, self.looks.get()));
        self.look().prev_codepoint_ix(at)
    }

    fn make_match(&self, start: usize, end: usize) -> Range<usize> {
        start..end
    }

    fn advance_position(&self, at: usize) -> usize {
        self.look().advance_position(at)
    }
}

/// Repeats a search of the linear engine to learn how far that read, which it does not tell.
///
/// Each search is linear, but many can be quadratic: `.*;|a` reads to the end for every `a`.
pub(super) struct Gauge {
    syntax: String,
    is_backward: bool,
    automaton: OnceBox<Option<DFA>>,
    caches: Pool<Option<Cache>>,
}

impl Gauge {
    pub(super) fn forward(syntax: &str) -> Self {
        Self::new(syntax, false)
    }

    /// For the body of a look-behind.
    pub(super) fn backward(syntax: &str) -> Self {
        Self::new(syntax, true)
    }

    fn new(syntax: &str, is_backward: bool) -> Self {
        // An automaton knows only ASCII's word boundaries, which are near enough for a measure.
        let syntax = syntax.replace(r"\b", r"(?-u:\b)").replace(r"\B", r"(?-u:\B)");
        Self { syntax, is_backward, automaton: OnceBox::new(), caches: Pool::new(|| None) }
    }

    fn compile(&self) -> Option<DFA> {
        let kind = if self.is_backward { MatchKind::All } else { MatchKind::LeftmostFirst };
        DFA::builder()
            .configure(DFA::config().match_kind(kind).skip_cache_capacity_check(true))
            .syntax(syntax::Config::new().utf8(false))
            .thompson(thompson::Config::new().reverse(self.is_backward))
            .build(&self.syntax)
            .ok()
    }

    /// How many bytes a search from `at` reads before its outcome is certain.
    pub(super) fn reach(&self, text: &str, at: usize) -> usize {
        let (before, after) = text.as_bytes().split_at(at);
        let reach = if self.is_backward {
            self.read(Anchored::Yes, after.first(), before.iter().rev())
        } else {
            self.read(Anchored::No, before.last(), after.iter())
        };
        reach.unwrap_or(0)
    }

    fn read<'t>(
        &self,
        anchored: Anchored,
        previous: Option<&u8>,
        bytes: impl Iterator<Item = &'t u8>,
    ) -> Option<usize> {
        let automaton = self.automaton.get_or_init(|| Box::new(self.compile())).as_ref()?;
        let mut cache = self.caches.get();
        let cache = cache.get_or_insert_with(|| automaton.create_cache());
        let start = start::Config::new().anchored(anchored).look_behind(previous.copied());
        let (mut state, mut count) = (automaton.start_state(cache, &start).ok()?, 0);
        for &byte in bytes {
            state = automaton.next_state(cache, state, byte).ok()?;
            if state.is_dead() {
                break;
            }
            count += 1;
        }
        Some(count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gauge_stops_where_the_outcome_is_certain() {
        let text = "a".repeat(1000);
        assert!(Gauge::forward("a|.*;").reach(&text, 10) < 3);
        assert_eq!(Gauge::forward(".*;|a").reach(&text, 10), 990);
        assert_eq!(Gauge::backward("x.*").reach(&text, 600), 600);
        assert_eq!(Gauge::backward("ab*").reach(&text, 600), 2);
    }
}
