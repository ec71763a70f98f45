//! Every operation on rows has one shape: text or bytes in, a value of any Arrow type out.
//!
//! A new kernel is a file that implements [`Kernel`] and hands Python a
//! [`PyKernel::new`](class::PyKernel::new) of it. Checking the input, threads, progress, Ctrl-C
//! and panics are taken care of in [`rows`].

mod between;
pub mod class;
pub mod decoding;
mod dom;
mod editing;
mod matches;
mod passages;
mod read;
mod rows;
mod sentences;
mod spans;
pub mod title;

use crate::arrow::export::Value;
use crate::arrow::import::Cell;
use crate::errors::Cause;

/// What else is known of a row, such as its reference, in the order that the caller gave.
pub type Hints<'a> = &'a [Option<&'a str>];

pub trait Kernel: Send + Sync + 'static {
    /// `str` or `[u8]`.
    type Input: Input + ?Sized;
    /// The result for one row, which may borrow from it.
    type Output<'t>: Value;

    fn apply<'t>(&self, input: &'t Self::Input, hints: Hints) -> Result<Self::Output<'t>, Cause>;

    /// The same result for bytes that are not yet known to be an `Input`, if it can be had faster.
    fn apply_to_bytes<'t>(&self, _: &'t [u8]) -> Option<Self::Output<'t>> {
        None
    }

    /// Whether even a short row can take long.
    fn may_be_slow(&self) -> bool {
        false
    }
}

/// The form in which a kernel reads a row.
pub trait Input {
    fn of(cell: Cell<'_>) -> Result<&Self, Cause>;
}

impl Input for str {
    fn of(cell: Cell<'_>) -> Result<&Self, Cause> {
        cell.text()
    }
}

impl Input for [u8] {
    fn of(cell: Cell<'_>) -> Result<&Self, Cause> {
        Ok(cell.bytes())
    }
}
