//! The backtracking engine, held to a budget.

use fancy_regex::{RegexBuilder, RegexInput, RuntimeError};
use once_cell::race::OnceBox;
use regex_automata::Input;
use regex_automata::meta::Regex;

use super::budget::{Budget, Gauge, Runaway, Watched};
use super::comparisons::{Comparisons, counted_fold, with_probes};
use super::engine::{CACHE_LIMIT, SIZE_LIMIT, compile};
use super::pattern::{Node, PatternError, Syntax};
use crate::Span;
use crate::text::{first, take_chars};

/// Tries the backtracking engine only where the linear one sees the beginning of a match.
/// Left to search by itself, it is slow and counts each failed position against its limit.
pub(super) struct Backtracker {
    beginning: Regex,
    /// How many characters of `beginning` are a look-behind, and so lie before the match.
    lead: usize,
    pub ladder: Ladder,
}

impl Backtracker {
    pub(super) fn new(node: &Node) -> Result<Self, PatternError> {
        let (lead, beginning) = node.beginning();
        Ok(Self { beginning: compile(&beginning)?, lead, ladder: Ladder::new(node, false)? })
    }

    pub(super) fn find(
        &self,
        text: &str,
        from: usize,
        budget: &mut Budget,
    ) -> Result<Option<Span>, Runaway> {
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
/// The engine can only be stopped by that limit, and may read the whole text between two
/// backtracks. So an attempt that hits its limit moves up a rung, as long as its work says that
/// the budget covers the next.
pub(super) struct Ladder {
    /// The second is for a match so long that the first overflows the engine's stack.
    syntaxes: [String; 2],
    /// For the higher rungs. On the lowest, backreferences compare too seldom to matter.
    probed_syntaxes: [String; 2],
    not_empty: bool,
    fold: fn(char) -> char,
    /// The engine does not show how far these read.
    look_behinds: Vec<Gauge>,
    rungs: [[OnceBox<Option<fancy_regex::Regex>>; 9]; 2],
}

const LOWEST_LIMIT: usize = 64;
const RUNG_FACTOR: usize = 8;
/// The work of a backtrack, beside the looks at the text.
const BACKTRACK_COST: u64 = 16;

fn limit(rung: usize) -> usize {
    LOWEST_LIMIT * RUNG_FACTOR.pow(rung as u32)
}

impl Ladder {
    pub(super) fn new(node: &Node, not_empty: bool) -> Result<Self, PatternError> {
        let write = |node: &Node| {
            [Syntax::Backtracking, Syntax::Blocks].map(|syntax| node.write_watched(syntax))
        };
        let ladder = Self {
            syntaxes: write(node),
            probed_syntaxes: write(&with_probes(node)),
            not_empty,
            fold: node.backreference_fold(),
            look_behinds: node
                .far_look_behinds()
                .iter()
                .map(|body| Gauge::backward(body))
                .collect(),
            rungs: Default::default(),
        };
        let lowest =
            ladder.compile(0, 0).map_err(|error| PatternError::Engine(error.to_string()))?;
        ladder.rungs[0][0].get_or_init(|| Box::new(Some(lowest)));
        Ok(ladder)
    }

    fn compile(&self, form: usize, rung: usize) -> fancy_regex::Result<fancy_regex::Regex> {
        let syntaxes = if rung == 0 { &self.syntaxes } else { &self.probed_syntaxes };
        RegexBuilder::new(&syntaxes[form])
            .backtrack_limit(limit(rung))
            .delegate_size_limit(SIZE_LIMIT)
            .delegate_dfa_size_limit(CACHE_LIMIT)
            .find_not_empty(self.not_empty)
            .backref_fold(Some(counted_fold))
            .build()
    }

    pub(super) fn match_at(
        &self,
        text: &str,
        at: usize,
        budget: &mut Budget,
    ) -> Result<Option<Span>, Runaway> {
        self.climb(text, at, budget, |regex, input| regex.find_input(input))
    }

    /// Fills `groups`, from group 0 on, for the match at `at`.
    pub(super) fn groups_at(
        &self,
        text: &str,
        at: usize,
        budget: &mut Budget,
        groups: &mut Vec<Option<Span>>,
    ) -> Result<(), Runaway> {
        self.climb(text, at, budget, |regex, input| {
            if let Some(found) = regex.captures_input(input)? {
                groups.extend((0..found.len()).map(|group| found.get(group)));
            }
            Ok(())
        })
    }

    fn climb<T>(
        &self,
        text: &str,
        at: usize,
        budget: &mut Budget,
        mut attempt: impl FnMut(&fancy_regex::Regex, RegexInput<Watched>) -> fancy_regex::Result<T>,
    ) -> Result<T, Runaway> {
        budget
            .sample(|| self.look_behinds.iter().map(|gauge| gauge.reach(text, at) as u64).sum())?;
        let (mut form, mut rung) = (0, 0);
        while let Some(regex) = self.rungs[form]
            .get(rung)
            .and_then(|slot| slot.get_or_init(|| Box::new(self.compile(form, rung).ok())).as_ref())
        {
            let watched = Watched::new(text, Comparisons::begin(at, self.fold));
            let outcome = attempt(regex, RegexInput::new(&watched).from_pos(at).anchored(true));
            budget.spend(watched.work())?;
            match outcome {
                Ok(found) => return Ok(found),
                Err(fancy_regex::Error::RuntimeError(RuntimeError::BacktrackLimitExceeded)) => {
                    let backtracks = limit(rung) as u64 * BACKTRACK_COST;
                    budget.spend(backtracks)?;
                    if !budget.covers((watched.work() + backtracks) * RUNG_FACTOR as u64) {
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
