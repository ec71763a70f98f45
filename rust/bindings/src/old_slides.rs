//! PowerPoint 97 to 2003, by office-oxide, which unlike anydoc tells one slide from the next.

use std::io::Cursor;

use office_oxide::{Document, DocumentFormat};
use pyo3::prelude::*;

use crate::errors::{guarded, raised};

/// The library's model of the file, as JSON. An error has the library's own words.
#[pyfunction]
pub fn old_slides_model(py: Python<'_>, data: Vec<u8>) -> PyResult<String> {
    let read = || {
        let document = Document::from_reader(Cursor::new(data), DocumentFormat::Ppt);
        let model = document.map_err(|error| error.to_string())?.to_ir();
        model.to_json_string().map_err(|error| error.to_string())
    };
    py.detach(|| guarded(read))?.map_err(raised)
}
