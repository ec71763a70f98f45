//! PDFs, which are read one at a time, mostly in a worker.

use std::time::{Duration, Instant};

use pyo3::prelude::*;
use rubricate_core::readers::{ReadError, pdf};

use crate::errors::{guard, raised};
use crate::reading::{Reading, Request};

/// How often Python is asked whether the user has pressed Ctrl-C.
const CHECK_EVERY: Duration = Duration::from_millis(50);

/// Its reading, why it has no text, and the names and contents of the files that it bundles.
type Read = (Reading, Option<&'static str>, Vec<(String, Vec<u8>)>);

#[pyfunction]
pub fn read_pdf(py: Python<'_>, data: &[u8], request: Request) -> PyResult<Read> {
    let (mut interruption, mut checked) = (None, Instant::now());
    let goes_on = || {
        if interruption.is_none() && checked.elapsed() > CHECK_EVERY {
            (interruption, checked) =
                (Python::attach(|py| py.check_signals()).err(), Instant::now());
        }
        interruption.is_none()
    };
    let read = || {
        let file = pdf::read(data, request.detail(), goes_on)?;
        let listed_fields =
            request.lists_fields.then(|| serde_json::json!(file.norconex_fields).to_string());
        Ok::<_, ReadError>((
            Reading { listed_fields, ..Reading::of(file.parsed, request) },
            file.no_text,
            file.files,
        ))
    };
    let outcome = py.detach(|| guard(read));
    interruption.map_or_else(|| outcome.map_err(raised), Err)
}
