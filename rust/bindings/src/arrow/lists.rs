//! Arrow lists as Python lists, several times as fast as pyarrow makes them.

use arrow_array::cast::AsArray;
use arrow_array::types::Int64Type;
use arrow_array::{Array, ListArray, StructArray};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyList;

use super::chunks;
use super::import::{Cell, as_binary, push_cells};
use crate::errors::{Cause, RubricateError};

type Rows<'py> = Vec<Option<Bound<'py, PyList>>>;

/// Each row of a column of lists of strings or of spans, as a Python list or `None`.
#[pyfunction]
pub fn to_lists<'py>(column: &Bound<'py, PyAny>) -> PyResult<Rows<'py>> {
    let (py, mut rows) = (column.py(), Vec::new());
    for chunk in chunks(column)? {
        let lists = chunk.as_list_opt::<i32>().ok_or_else(|| wrong_type(&chunk))?;
        // The values of a slice are those of its whole parent.
        let (first, last) = (lists.offsets()[0], lists.offsets()[lists.len()]);
        let values = lists.values().slice(first as usize, (last - first) as usize);
        if let Some(spans) = values.as_struct_opt() {
            let (starts, ends) = sides(spans).ok_or_else(|| wrong_type(&chunk))?;
            push_rows(py, lists, &mut rows, |at| Ok((starts[at], ends[at])))?;
        } else {
            let (strings, mut cells) = (as_binary(&values)?, Vec::new());
            push_cells(&strings, &mut cells);
            push_rows(py, lists, &mut rows, |at| cells[at].map(Cell::text).transpose())?;
        }
    }
    Ok(rows)
}

fn wrong_type(array: &dyn Array) -> PyErr {
    PyTypeError::new_err(format!("expected lists of strings or spans, got {}", array.data_type()))
}

fn sides(spans: &StructArray) -> Option<(&[i64], &[i64])> {
    let [starts, ends] = spans.columns() else { return None };
    Some((
        starts.as_primitive_opt::<Int64Type>()?.values(),
        ends.as_primitive_opt::<Int64Type>()?.values(),
    ))
}

/// `item` gives a value by its place, counted from the first value of `lists`.
fn push_rows<'py, T: IntoPyObject<'py>>(
    py: Python<'py>,
    lists: &ListArray,
    rows: &mut Rows<'py>,
    item: impl Fn(usize) -> Result<T, Cause>,
) -> PyResult<()> {
    let first = lists.offsets()[0];
    for (row, ends) in lists.offsets().windows(2).enumerate() {
        py.check_signals()?;
        if lists.is_null(row) {
            rows.push(None);
            continue;
        }
        let named = |cause| RubricateError::new_err(format!("row {}: {cause}", rows.len()));
        let places = (ends[0] - first) as usize..(ends[1] - first) as usize;
        let mut items = Vec::with_capacity(places.len());
        for at in places {
            items.push(item(at).map_err(named)?.into_bound_py_any(py)?);
        }
        rows.push(Some(PyList::new(py, items)?));
    }
    Ok(())
}
