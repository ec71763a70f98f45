//! Text matchers, and the values between a start and an end marker.

mod backtracking;
mod between;
mod budget;
mod diacritics;
mod engine;
mod matcher;
mod pattern;
mod prefix;

pub use between::{Between, PairOptions};
pub use matcher::{Matcher, MatcherOptions, Method};
pub use pattern::{Dialect, PatternError};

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
}
