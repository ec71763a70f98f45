//! The core's decoder, for one value and for a column.

use std::borrow::Cow;
use std::sync::Arc;

use arrow_array::BooleanArray;
use arrow_array::cast::AsArray;
use pyo3::prelude::*;
use rubricate_core::readers::decoding;

use super::rows::{Runnable, Table};
use super::{Hints, Kernel};
use crate::arrow::Exported;
use crate::arrow::import::Column;
use crate::errors::{Cause, guarded, raised};

/// A row's text, unless it is binary. Its hint is the content type.
pub struct Decode;

impl Kernel for Decode {
    type Input = [u8];
    type Output<'t> = Option<Cow<'t, str>>;

    fn apply<'t>(&self, bytes: &'t [u8], hints: Hints) -> Result<Self::Output<'t>, Cause> {
        Ok(decoding::decode(bytes, hints[0]))
    }
}

/// Whether a row's bytes are its text, just as they are.
struct IsPlain;

impl Kernel for IsPlain {
    type Input = [u8];
    type Output<'t> = bool;

    fn apply(&self, bytes: &[u8], _: Hints) -> Result<bool, Cause> {
        Ok(decoding::is_plain(bytes))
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

/// The name of the encoding of a table that starts with `sample`.
#[pyfunction]
pub fn charset_of(py: Python<'_>, sample: &[u8]) -> PyResult<&'static str> {
    py.detach(|| guarded(|| decoding::charset_of(sample)))
}

/// More of such a table, as UTF-8.
#[pyfunction]
pub fn decode_as<'a>(py: Python<'_>, data: &'a [u8], charset: &str) -> PyResult<Cow<'a, [u8]>> {
    let text = py.detach(|| guarded(|| decoding::decode_as(data, charset)))?;
    let text = text.ok_or_else(|| raised(format!("the core has no charset {charset}")))?;
    Ok(text.into_owned().into_bytes().into())
}

/// Whether `data`, read as UTF-8 or ASCII, is something other than text.
#[pyfunction]
pub fn is_binary(data: &[u8]) -> PyResult<bool> {
    guarded(|| decoding::is_binary(data))
}
