//! A model that is learnt from a user's collection.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use rubricate_core::titles;

use crate::errors::{guard, interruptible, raised};

#[pyclass(frozen, module = "rubricate._native")]
pub struct Learnt(pub Arc<titles::Learnt>);

#[pymethods]
impl Learnt {
    /// From its file.
    #[new]
    fn new(file: &[u8]) -> PyResult<Self> {
        guard(|| titles::Learnt::from_bytes(file)).map(|own| Self(own.into())).map_err(raised)
    }

    /// The file of the model for these texts, each with its title or none.
    #[staticmethod]
    fn learn(
        py: Python<'_>,
        examples: Vec<(PyBackedStr, Option<PyBackedStr>)>,
    ) -> PyResult<Vec<u8>> {
        let examples =
            Vec::from_iter(examples.iter().map(|(text, title)| (&**text, title.as_deref())));
        interruptible(py, |goes_on| {
            Ok::<_, String>(titles::Learnt::of(&examples, goes_on).to_bytes())
        })
    }

    fn sizes(&self) -> (usize, Option<usize>) {
        self.0.sizes()
    }
}
