//! Text and bytes from Python, borrowed and never copied.
//!
//! Arrow strings need not be UTF-8, as Parquet readers do not check them. So they come in as
//! bytes, and [`Cell::text`] is the only way from there to a `&str`.

use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef, make_array};
use arrow_schema::DataType;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};
use pyo3::types::{PyList, PyString};

use super::{chunks, to_python};
use crate::errors::{Cause, Failures, RubricateError};

const SURROGATE: &str = "the text has a lone surrogate, which is no character. Pass the \
    file's bytes instead, or repair it with text.encode('utf-8', 'replace').decode()";
/// Borrowing a string that is not ASCII encodes it, which takes time.
const ROWS_BETWEEN_SIGNALS: usize = 256;

pub fn borrow<'a>(text: &'a Bound<'_, PyString>) -> PyResult<&'a str> {
    text.to_str().map_err(|_| RubricateError::new_err(SURROGATE))
}

/// What one row of a column holds.
#[derive(Clone, Copy)]
pub enum Cell<'a> {
    Text(&'a str),
    Bytes(&'a [u8]),
}

impl<'a> Cell<'a> {
    pub fn bytes(self) -> &'a [u8] {
        match self {
            Self::Text(text) => text.as_bytes(),
            Self::Bytes(bytes) => bytes,
        }
    }

    pub fn len(self) -> usize {
        self.bytes().len()
    }

    /// Best called just before the work on the text, which then finds it in the cache.
    pub fn text(self) -> Result<&'a str, Cause> {
        match self {
            Self::Text(text) => Ok(text),
            Self::Bytes(bytes) => simdutf8::compat::from_utf8(bytes).map_err(|error| {
                format!(
                    "the text is not valid UTF-8 at byte {}. Cast the column to binary, so that \
                     its encoding is detected",
                    error.valid_up_to()
                )
            }),
        }
    }
}

/// A `str` or `bytes` that is kept alive.
pub enum Object {
    Text(PyBackedStr),
    Bytes(PyBackedBytes),
}

impl Object {
    /// The inner error is the fault of this value alone.
    pub fn new(object: &Bound<'_, PyAny>) -> PyResult<Result<Self, Cause>> {
        if object.is_instance_of::<PyString>() {
            return Ok(object.extract().map(Self::Text).map_err(|_| SURROGATE.into()));
        }
        Ok(Ok(Self::Bytes(object.extract()?)))
    }

    pub fn cell(&self) -> Cell<'_> {
        match self {
            Self::Text(text) => Cell::Text(text),
            Self::Bytes(bytes) => Cell::Bytes(bytes),
        }
    }
}

/// Strings or bytes in any of Arrow's layouts as a binary array whose offsets have been checked.
pub(super) fn as_binary(array: &dyn Array) -> PyResult<ArrayRef> {
    let binary = match array.data_type() {
        DataType::Utf8 | DataType::Binary => DataType::Binary,
        DataType::LargeUtf8 | DataType::LargeBinary => DataType::LargeBinary,
        DataType::Utf8View | DataType::BinaryView => DataType::BinaryView,
        other => return Err(PyTypeError::new_err(format!("expected text or bytes, got {other}"))),
    };
    // An empty slice is imported without the bytes that its offset points into.
    if array.is_empty() {
        return Ok(arrow_array::new_empty_array(&binary));
    }
    array.to_data().into_builder().data_type(binary).build().map(make_array).map_err(to_python)
}

/// Appends the rows of an array from [`as_binary`].
pub(super) fn push_cells<'a>(binary: &'a ArrayRef, cells: &mut Vec<Option<Cell<'a>>>) {
    let cell = |bytes: Option<&'a [u8]>| bytes.map(Cell::Bytes);
    match binary.data_type() {
        DataType::Binary => cells.extend(binary.as_binary::<i32>().iter().map(cell)),
        DataType::LargeBinary => cells.extend(binary.as_binary::<i64>().iter().map(cell)),
        _ => cells.extend(binary.as_binary_view().iter().map(cell)),
    }
}

/// A column of text or bytes.
pub enum Column {
    Arrow(Vec<ArrayRef>),
    Python(Vec<Option<Object>>),
}

impl Column {
    /// Takes a list or an Arrow column. A string that UTF-8 cannot hold fails its row.
    pub fn new(column: &Bound<'_, PyAny>, failures: &mut Failures) -> PyResult<Self> {
        let Ok(list) = column.cast::<PyList>() else {
            return Self::from_arrow(column);
        };
        let mut objects = Vec::with_capacity(list.len());
        for (row, item) in list.iter().enumerate() {
            if row % ROWS_BETWEEN_SIGNALS == 0 {
                column.py().check_signals()?;
            }
            if item.is_none() {
                objects.push(None);
                continue;
            }
            objects.push(Object::new(&item)?.map_err(|cause| failures.push((row, cause))).ok());
        }
        Ok(Self::Python(objects))
    }

    pub fn from_arrow(column: &Bound<'_, PyAny>) -> PyResult<Self> {
        let checked: PyResult<_> = chunks(column)?.iter().map(|chunk| as_binary(chunk)).collect();
        checked.map(Self::Arrow)
    }

    pub fn cells(&self) -> Vec<Option<Cell<'_>>> {
        let mut cells = Vec::new();
        match self {
            Self::Arrow(chunks) => chunks.iter().for_each(|chunk| push_cells(chunk, &mut cells)),
            Self::Python(objects) => {
                cells.extend(objects.iter().map(|object| object.as_ref().map(Object::cell)));
            }
        }
        cells
    }
}
