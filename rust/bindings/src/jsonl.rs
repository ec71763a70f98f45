//! JSON Lines to Arrow arrays, and strings to JSON.

use std::borrow::Cow;
use std::sync::Arc;

use arrow_array::{
    ArrayRef, BooleanArray, Float64Array, Int64Array, LargeStringArray, ListArray, NullArray,
    StructArray,
};
use arrow_buffer::{ArrowNativeType, NullBuffer, OffsetBuffer};
use arrow_schema::Field;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use rubricate_core::jsonl::{self, Column, Fields, Values};

use crate::arrow::Exported;
use crate::errors::{Cause, guarded};
use crate::kernels::{Hints, Kernel};

/// A row's text as a JSON string.
pub struct Quote;

impl Kernel for Quote {
    type Input = str;
    type Output<'t> = Cow<'t, str>;

    fn apply<'t>(&self, text: &'t str, _: Hints) -> Result<Cow<'t, str>, Cause> {
        Ok(jsonl::quoted(text).into())
    }
}

/// A column with no rows. `kind` is the name of a plain type, a tuple of one kind for lists, or a
/// list of keys with their kinds for objects.
fn empty(kind: &Bound<'_, PyAny>) -> PyResult<Column> {
    let values = if let Ok(name) = kind.extract::<String>() {
        match name.as_str() {
            "null" => Values::Nulls,
            "bool" => Values::Booleans(Vec::new()),
            "int64" => Values::Integers(Vec::new()),
            "double" => Values::Floats(Vec::new()),
            "string" => Values::Strings(Vec::new(), String::new()),
            _ => return Err(PyValueError::new_err(format!("JSON has no type {name}"))),
        }
    } else if let Ok((item,)) = kind.extract::<(Bound<'_, PyAny>,)>() {
        Values::Lists(Vec::new(), Box::new(empty(&item)?))
    } else {
        let kinds: Vec<(String, Bound<'_, PyAny>)> = kind.extract()?;
        let columns = kinds.into_iter().map(|(key, kind)| Ok((key, empty(&kind)?)));
        Values::Objects(Fields::new(columns.collect::<PyResult<_>>()?))
    };
    Ok(Column::new(values))
}

fn offsets<T: ArrowNativeType>(mut ends: Vec<T>) -> OffsetBuffer<T> {
    ends.insert(0, T::default());
    OffsetBuffer::new(ends.into())
}

fn array(Column { is_present, values }: Column) -> ArrayRef {
    let rows = is_present.len();
    let nulls = is_present.contains(&false).then(|| NullBuffer::from(is_present));
    match values {
        Values::Nulls => Arc::new(NullArray::new(rows)),
        Values::Booleans(values) => Arc::new(BooleanArray::new(values.into(), nulls)),
        Values::Integers(values) => Arc::new(Int64Array::new(values.into(), nulls)),
        Values::Floats(values) => Arc::new(Float64Array::new(values.into(), nulls)),
        Values::Strings(ends, text) => {
            let (offsets, bytes) = (offsets(ends), text.into_bytes().into());
            // SAFETY: there is an end for each row, and each was once the length of this `String`,
            // which only grew. So they lie within it, on character boundaries.
            Arc::new(unsafe { LargeStringArray::new_unchecked(offsets, bytes, nulls) })
        }
        Values::Lists(ends, items) => {
            let items = array(*items);
            let field = Field::new_list_field(items.data_type().clone(), true);
            Arc::new(ListArray::new(Arc::new(field), offsets(ends), items, nulls))
        }
        Values::Objects(fields) => {
            let (fields, arrays): (Vec<_>, Vec<_>) = fields
                .columns
                .into_iter()
                .map(|(key, column)| {
                    let values = array(column);
                    (Field::new(key, values.data_type().clone(), true), values)
                })
                .unzip();
            Arc::new(StructArray::new(fields.into(), arrays, nulls))
        }
    }
}

/// The lines as an array of objects of this `kind`, or None if any of them is in doubt.
#[pyfunction]
pub fn json_lines(data: &[u8], kind: &Bound<'_, PyAny>) -> PyResult<Option<Exported>> {
    let table = empty(kind)?;
    kind.py().detach(|| guarded(|| jsonl::read(data, table).map(array).map(Exported)))
}

/// Where each line of `data` ends.
#[pyfunction]
pub fn line_ends(py: Python<'_>, data: &[u8]) -> Exported {
    let ends: Vec<i64> =
        py.detach(|| jsonl::line_ends(data).iter().map(|&end| end as i64).collect());
    Exported(Arc::new(Int64Array::from(ends)))
}
