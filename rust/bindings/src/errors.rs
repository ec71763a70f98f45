//! Failures, which travel as their causes until they reach Python.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use pyo3::prelude::*;

pyo3::import_exception!(rubricate.base.errors, RubricateError);
pyo3::import_exception!(rubricate.base.errors, InternalError);

/// How the cause of a panic starts. `rubricate.base.errors` has the same constant.
pub const BUG: &str = "a bug in rubricate";

/// Why a row or a call failed, in words for the user.
pub type Cause = String;

/// The rows that failed, each with its cause.
pub type Failures = Vec<(usize, Cause)>;

/// Runs `work`, and turns its error or its panic into a cause.
pub fn guard<T, E: ToString>(work: impl FnOnce() -> Result<T, E>) -> Result<T, Cause> {
    match catch_unwind(AssertUnwindSafe(work)) {
        Ok(result) => result.map_err(|error| error.to_string()),
        Err(panic) => {
            let formatted = panic.downcast_ref::<String>().map(String::as_str);
            let message = formatted.or_else(|| panic.downcast_ref::<&str>().copied());
            Err(format!("{BUG} ({}); please report it", message.unwrap_or("a panic")))
        }
    }
}

/// The exception for `cause`.
pub fn raised(cause: Cause) -> PyErr {
    if cause.starts_with(BUG) {
        InternalError::new_err(cause)
    } else {
        RubricateError::new_err(cause)
    }
}

/// Runs `work`, which has no error of its own, and raises its panic as a bug of ours.
pub fn guarded<T>(work: impl FnOnce() -> T) -> PyResult<T> {
    guard(|| Ok::<_, Cause>(work())).map_err(raised)
}

/// Runs `work` without the interpreter. It is to stop soon once its argument says no, after Ctrl-C.
pub fn interruptible<T: Send, E: ToString>(
    py: Python<'_>,
    work: impl FnOnce(&mut dyn FnMut() -> bool) -> Result<T, E> + Send,
) -> PyResult<T> {
    const CHECK_EVERY: Duration = Duration::from_millis(50);
    let (mut interruption, mut checked) = (None, Instant::now());
    let mut goes_on = || {
        if interruption.is_none() && checked.elapsed() > CHECK_EVERY {
            (interruption, checked) =
                (Python::attach(|py| py.check_signals()).err(), Instant::now());
        }
        interruption.is_none()
    };
    let outcome = py.detach(|| guard(|| work(&mut goes_on)));
    interruption.map_or_else(|| outcome.map_err(raised), Err)
}
