//! The core's UTF-8 check, for one value and for a column.

use std::borrow::Cow;
use std::sync::Arc;

use arrow_array::BooleanArray;
use arrow_array::cast::AsArray;
use pyo3::prelude::*;
use rubricate_core::utf8;

use super::rows::{Runnable, Table};
use super::{Hints, Kernel};
use crate::arrow::Exported;
use crate::arrow::import::Column;
use crate::errors::{Cause, guarded, raised};

/// Whether a row's bytes are its text, just as they are.
struct IsPlain;

impl Kernel for IsPlain {
    type Input = [u8];
    type Output<'t> = bool;

    fn apply(&self, bytes: &[u8], _: Hints) -> Result<bool, Cause> {
        Ok(utf8::is_plain(bytes))
    }
}

/// For each row of a binary column: whether it needs no decoding, as a missing row does not.
#[pyfunction]
pub fn plain_utf8(column: &Bound<'_, PyAny>) -> PyResult<Exported> {
    let table = Table { content: Column::from_arrow(column)?, hints: Vec::new() };
    let (Exported(plain), failures) = Arc::new(IsPlain).column(column.py(), table, false, None)?;
    if let Some((_, cause)) = failures.into_iter().next() {
        return Err(raised(cause));
    }
    let filled = plain.as_boolean().iter().map(|row| row.unwrap_or(true));
    Ok(Exported(Arc::new(BooleanArray::from(Vec::from_iter(filled)))))
}

/// The text of `data` if that is UTF-8, with a rare broken byte as U+FFFD.
#[pyfunction]
pub fn utf8_text<'a>(py: Python<'_>, data: &'a [u8]) -> PyResult<Option<Cow<'a, str>>> {
    py.detach(|| guarded(|| utf8::decode(data)))
}

/// Whether `data`, read as UTF-8 or ASCII, is something other than text.
#[pyfunction]
pub fn is_binary(data: &[u8]) -> PyResult<bool> {
    guarded(|| utf8::is_binary(data))
}
