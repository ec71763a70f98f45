//! Text matchers, their groups and replacements, and the values between two markers.

mod backtracking;
mod between;
mod budget;
mod chain;
mod comparisons;
mod diacritics;
mod engine;
mod exception;
mod groups;
mod marks;
mod matcher;
mod pattern;
mod prefix;
mod replace;

pub use between::{Between, Pair, PairOptions, Pick};
pub use groups::{Groups, NamedGroups};
pub use marks::Marks;
pub use matcher::{Matcher, MatcherOptions, Method};
pub use pattern::{Dialect, PatternError};
pub use replace::{Part, Replacer};

/// Why a search of one text was given up.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum SearchError {
    /// The search ran past its budget of work or the backtracking stack.
    #[error(
        "the pattern {0:?} backtracks too much on this text. Remove nested or adjacent \
         repetitions such as (a+)+, or bound them"
    )]
    Runaway(String),
    /// Overlapping values would be far larger than the text.
    #[error(
        "with overlap, the values would take more than {0} bytes, because many starts share one \
         distant end. Turn overlap off, or choose a closer end marker"
    )]
    TooMuchOutput(usize),
    /// Groups that overlap would be far larger than the text.
    #[error(
        "the groups would take more than {0} bytes, because many of them capture the same text. \
         Bound the group inside the look-ahead or look-behind"
    )]
    TooMuchCaptured(usize),
    /// A replacement would make the text far larger.
    #[error(
        "the replacement would grow this text past its limit of {0} bytes. Use a shorter \
         replacement, or a pattern that matches less often"
    )]
    TooMuchGrowth(usize),
}
