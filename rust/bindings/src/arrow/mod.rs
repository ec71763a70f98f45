//! Arrays to and from pyarrow, by the Arrow PyCapsule interface.
//!
//! `pyo3-arrow` does this too, but brings `arrow-cast` and `chrono-tz`, which triple the build time.

pub mod export;
pub mod import;
pub mod lists;

use arrow_array::ffi::{FFI_ArrowArray, FFI_ArrowSchema, from_ffi, to_ffi};
use arrow_array::{Array, ArrayRef, make_array};
use arrow_schema::ArrowError;
use pyo3::prelude::*;
use pyo3::types::PyCapsule;

use crate::errors::RubricateError;

type Capsules<'py> = (Bound<'py, PyCapsule>, Bound<'py, PyCapsule>);

fn to_python(error: ArrowError) -> PyErr {
    RubricateError::new_err(format!("the column is no valid Arrow data: {error}"))
}

/// The chunks of a `pyarrow.ChunkedArray`, sharing its buffers.
///
/// Nothing has checked their strings, so these must only be read through [`import::as_binary`].
fn chunks(column: &Bound<'_, PyAny>) -> PyResult<Vec<ArrayRef>> {
    let import = |chunk: PyResult<Bound<'_, PyAny>>| {
        let (schema, array): Capsules = chunk?.call_method0("__arrow_c_array__")?.extract()?;
        let schema = schema.pointer_checked(Some(c"arrow_schema"))?.cast::<FFI_ArrowSchema>();
        let array = array.pointer_checked(Some(c"arrow_array"))?.cast::<FFI_ArrowArray>();
        // SAFETY: by the interface, capsules of these names hold a valid array and its schema.
        // Both capsules outlive the call, and `from_raw` leaves a released array in its own.
        let data = unsafe { from_ffi(FFI_ArrowArray::from_raw(array.as_ptr()), schema.as_ref()) };
        data.map(make_array).map_err(to_python)
    };
    column.getattr("chunks")?.try_iter()?.map(import).collect()
}

/// An array that `pyarrow.array` takes over without a copy.
#[pyclass(frozen, module = "rubricate._native")]
pub struct Exported(pub ArrayRef);

#[pymethods]
impl Exported {
    /// The interface lets a producer ignore the requested schema.
    #[pyo3(signature = (requested_schema=None))]
    fn __arrow_c_array__<'py>(
        &self,
        py: Python<'py>,
        requested_schema: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Capsules<'py>> {
        drop(requested_schema);
        let (array, schema) = to_ffi(&self.0.to_data()).map_err(to_python)?;
        Ok((
            PyCapsule::new_with_value(py, schema, c"arrow_schema")?,
            PyCapsule::new_with_value(py, array, c"arrow_array")?,
        ))
    }
}
