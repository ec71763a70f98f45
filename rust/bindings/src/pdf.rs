//! PDFs, which are read one at a time, mostly in a worker.

use pyo3::prelude::*;
use rubricate_core::readers::{ReadError, pdf};

use crate::errors::interruptible;
use crate::reading::{Reading, Request};

/// Its reading, why it has no text, and the names and contents of the files that it bundles.
type Read = (Reading, Option<&'static str>, Vec<(String, Vec<u8>)>);

#[pyfunction]
pub fn read_pdf(py: Python<'_>, data: &[u8], request: Request) -> PyResult<Read> {
    interruptible(py, |goes_on| {
        let file = pdf::read(data, request.detail(), goes_on)?;
        let listed_fields =
            request.lists_fields.then(|| serde_json::json!(file.norconex_fields).to_string());
        Ok::<_, ReadError>((
            Reading { listed_fields, ..Reading::of(file.parsed, request) },
            file.no_text,
            file.files,
        ))
    })
}
