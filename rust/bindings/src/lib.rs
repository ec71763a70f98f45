//! `rubricate._native`: converts, releases the interpreter, and calls `rubricate_core`.

mod arrow;
mod files;
mod input;
mod kernel;
mod options;
mod output;
mod parallel;

use std::panic::{AssertUnwindSafe, catch_unwind};

use pyo3::prelude::*;

pyo3::import_exception!(rubricate.base.errors, RubricateError);

/// The rows that failed, each with its cause.
type Failures = Vec<(usize, String)>;

/// Runs `work`, and turns its error or its panic into a message.
fn guard<T, E: ToString>(work: impl FnOnce() -> Result<T, E>) -> Result<T, String> {
    match catch_unwind(AssertUnwindSafe(work)) {
        Ok(result) => result.map_err(|error| error.to_string()),
        Err(_) => Err("rubricate has a bug that this input brings out; please report it".into()),
    }
}

#[pymodule]
mod _native {
    #[pymodule_export]
    #[allow(non_upper_case_globals)]
    const __version__: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    use crate::{
        files::write_files,
        input::plain_utf8,
        kernel::Kernel,
        options::{Matcher, Splitter, Titler, rouge1},
        output::to_lists,
        parallel::{get_threads, set_serial, set_threads},
    };
}
