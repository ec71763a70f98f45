//! Reads Java's and Python's regular expressions into one tree that leaves nothing to a dialect:
//! each class is a set of code points, and each assertion is spelled out.

mod assertions;
mod classes;
mod escapes;
mod flags;
mod node;
mod parser;
mod sets;

pub(super) use classes::class_of;
pub(super) use flags::Flags;
pub(super) use node::{Node, Syntax};
pub(super) use parser::parse;

/// Whose rules a regular expression follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// `java.util.regex` of Java 21, with `.` matching line breaks.
    Java,
    /// Python's `re`, or the `regex` package if the pattern starts with `(?V0)` or `(?V1)`.
    Python,
}

/// Why a pattern was refused.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum PatternError {
    /// The dialect's own engine would refuse it too.
    #[error("{what} at character {at}; to mean a special character itself, put \\ before it")]
    Invalid {
        /// The fault.
        what: String,
        /// Its place, from 1.
        at: usize,
    },
    /// Valid, but its meaning cannot be reproduced.
    #[error("{0} is not supported; write the pattern without it")]
    Unsupported(String),
    /// Past the limit on length, nesting or compiled size.
    #[error("the pattern is too large; use fewer nested groups or smaller repetition counts")]
    TooLarge,
    /// The backtracking engine cannot run it.
    #[error("the pattern is not supported ({0}); write it in a simpler way")]
    Engine(String),
}
