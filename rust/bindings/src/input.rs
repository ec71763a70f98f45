//! Columns from Python, borrowed and never copied.

use arrow_array::cast::AsArray;
use arrow_array::{ArrayRef, BooleanArray};
use arrow_schema::DataType;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyList, PyString};

use crate::arrow::{Exported, chunks};
use crate::{Failures, RubricateError, parallel};

/// What a row costs beside its bytes.
const ROW_COST: usize = 64;
const SURROGATE: &str = "the text has a lone surrogate, which is no character. Pass the \
    file's bytes instead, or repair it with text.encode('utf-8', 'replace').decode()";

pub fn borrow<'a>(text: &'a Bound<'_, PyString>) -> PyResult<&'a str> {
    text.to_str().map_err(|_| RubricateError::new_err(SURROGATE))
}

/// A column of text. The Python side has checked its type.
pub enum Texts {
    Arrow(Vec<ArrayRef>),
    Python(Vec<Option<PyBackedStr>>),
}

pub fn binary_rows(chunks: &[ArrayRef]) -> Vec<Option<&[u8]>> {
    chunks.iter().flat_map(|chunk| chunk.as_binary::<i64>()).collect()
}

impl Texts {
    /// Takes a list or an Arrow column. A string that UTF-8 cannot hold fails its row.
    pub fn new(column: &Bound<'_, PyAny>, failures: &mut Failures) -> PyResult<Self> {
        let Ok(list) = column.cast::<PyList>() else {
            return chunks(column).map(Self::Arrow);
        };
        let mut texts = Vec::with_capacity(list.len());
        for (row, item) in list.iter().enumerate() {
            // Borrowing a string that is not ASCII encodes it, which takes time.
            if row % 256 == 0 {
                column.py().check_signals()?;
            }
            texts.push(item.extract().unwrap_or_else(|_| {
                failures.push((row, SURROGATE.into()));
                None
            }));
        }
        Ok(Self::Python(texts))
    }

    pub fn rows(&self) -> Vec<Option<&str>> {
        let chunks = match self {
            Self::Python(texts) => return texts.iter().map(Option::as_deref).collect(),
            Self::Arrow(chunks) => chunks,
        };
        let mut rows = Vec::new();
        for chunk in chunks {
            match chunk.data_type() {
                DataType::Utf8 => rows.extend(chunk.as_string::<i32>()),
                DataType::LargeUtf8 => rows.extend(chunk.as_string::<i64>()),
                _ => rows.extend(chunk.as_string_view()),
            }
        }
        rows
    }
}

pub fn costs<T: AsRef<[u8]>>(rows: &[Option<T>]) -> Vec<usize> {
    rows.iter().map(|row| ROW_COST + row.as_ref().map_or(0, |bytes| bytes.as_ref().len())).collect()
}

/// For each row of a large-binary column: whether it can be used as text just as it is.
#[pyfunction]
pub fn plain_utf8(column: &Bound<'_, PyAny>) -> PyResult<Exported> {
    let chunks = chunks(column)?;
    let costs = costs(&binary_rows(&chunks));
    let is_plain = |bytes: &[u8]| {
        memchr::memchr2(b'\0', b'\x1b', &bytes[..bytes.len().min(8192)]).is_none()
            && !bytes.starts_with(b"\xef\xbb\xbf")
            && !bytes.starts_with(b"%PDF-")
            && simdutf8::basic::from_utf8(bytes).is_ok()
    };
    parallel::run(column.py(), costs, false, None, move |control, costs| {
        let rows = binary_rows(&chunks);
        let pieces = control.map_rows(costs, |piece| {
            Vec::from_iter(rows[piece].iter().map(|row| row.is_none_or(is_plain)))
        })?;
        Ok(Exported::new(BooleanArray::from(pieces.concat())))
    })
}
