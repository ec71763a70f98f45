//! Results as Arrow arrays, and Arrow lists as Python lists.

use std::borrow::Cow;
use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::types::Int64Type;
use arrow_array::{Array, ArrayRef, Int64Array, LargeStringArray, ListArray, StructArray};
use arrow_buffer::{NullBuffer, OffsetBuffer};
use arrow_schema::{DataType, Field};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::arrow::{Exported, chunks};
use crate::parallel::Control;

/// One array of all the pieces' strings, each copied once, on all threads.
pub fn strings(pieces: Vec<Vec<Cow<'_, str>>>, control: &Control) -> Result<ArrayRef, String> {
    let mut offsets = Vec::with_capacity(1 + pieces.iter().map(Vec::len).sum::<usize>());
    let (mut total, mut sizes) = (0, Vec::new());
    offsets.push(0);
    for piece in &pieces {
        let before = total;
        offsets.extend(piece.iter().map(|value| {
            total += value.len();
            total as i64
        }));
        sizes.push(total - before);
    }
    let mut bytes = Vec::<u8>::with_capacity(total);
    let mut rest = &mut bytes.spare_capacity_mut()[..total];
    let targets =
        sizes.into_iter().map(|size| rest.split_off_mut(..size).expect("the sizes add up"));
    control.map(pieces.into_iter().zip(targets).collect(), |(piece, mut target)| {
        for value in piece {
            let own = target.split_off_mut(..value.len()).expect("the lengths add up");
            own.write_copy_of_slice(value.as_bytes());
        }
    })?;
    // SAFETY: the targets tile the first `total` bytes, and the values of each piece filled its own.
    unsafe { bytes.set_len(total) };
    // SAFETY: the bytes are whole `str`s end to end, and the offsets are their running lengths.
    let array = unsafe {
        LargeStringArray::new_unchecked(OffsetBuffer::new(offsets.into()), bytes.into(), None)
    };
    Ok(Arc::new(array))
}

pub fn spans(pieces: Vec<Vec<(usize, usize)>>) -> ArrayRef {
    let column = |name: &str, side: fn(&(usize, usize)) -> usize| {
        let offsets =
            Int64Array::from_iter_values(pieces.iter().flatten().map(|span| side(span) as i64));
        (Arc::new(Field::new(name, DataType::Int64, true)), Arc::new(offsets) as ArrayRef)
    };
    Arc::new(StructArray::from(vec![column("start", |span| span.0), column("end", |span| span.1)]))
}

/// Groups `values` into one list a row. A row without a count is null.
pub fn lists(counts: &[Option<usize>], values: ArrayRef) -> Result<Exported, String> {
    if i32::try_from(values.len()).is_err() {
        return Err("the result has over 2,147,483,647 values; process the column in parts".into());
    }
    let offsets = OffsetBuffer::from_lengths(counts.iter().map(|count| count.unwrap_or(0)));
    let nulls = NullBuffer::from_iter(counts.iter().map(Option::is_some));
    let field = Field::new_list_field(values.data_type().clone(), true);
    Ok(Exported::new(ListArray::new(field.into(), offsets, values, Some(nulls))))
}

/// Each row of a list array of large strings or of spans, as a Python list or `None`.
pub fn python_rows<'py>(
    py: Python<'py>,
    array: &ArrayRef,
) -> PyResult<Vec<Option<Bound<'py, PyList>>>> {
    let array = array.as_list::<i32>();
    let (strings, spans) = (array.values().as_string_opt::<i64>(), array.values().as_struct_opt());
    let offset = |side: usize, at: usize| {
        spans.map(|spans| spans.column(side).as_primitive::<Int64Type>().value(at))
    };
    let rows = array.offsets().windows(2).enumerate().map(|(row, ends)| {
        py.check_signals()?;
        let own = ends[0] as usize..ends[1] as usize;
        match strings {
            _ if array.is_null(row) => Ok(None),
            Some(strings) => PyList::new(py, own.map(|at| strings.value(at))).map(Some),
            None => PyList::new(py, own.map(|at| (offset(0, at), offset(1, at)))).map(Some),
        }
    });
    rows.collect()
}

#[pyfunction]
pub fn to_lists<'py>(column: &Bound<'py, PyAny>) -> PyResult<Vec<Option<Bound<'py, PyList>>>> {
    let mut rows = Vec::new();
    for chunk in chunks(column)? {
        rows.extend(python_rows(column.py(), &chunk)?);
    }
    Ok(rows)
}
