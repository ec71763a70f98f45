//! Runs any kernel on one row or on a column.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;

use super::{Input, Kernel};
use crate::arrow::Exported;
use crate::arrow::export::Value;
use crate::arrow::import::{Cell, Column, Object};
use crate::errors::{Cause, Failures, guard, raised};
use crate::parallel::{self, Control};

/// What a row costs beside its bytes.
const ROW_COST: usize = 64;

/// A kernel's input for many rows.
pub struct Table {
    pub content: Column,
    pub hints: Vec<Column>,
}

/// A [`Kernel`] without its types, so that one Python class can hold any.
pub trait Runnable: Send + Sync {
    fn one<'py>(
        self: Arc<Self>,
        py: Python<'py>,
        content: Object,
        hints: Vec<Option<PyBackedStr>>,
    ) -> PyResult<Bound<'py, PyAny>>;

    /// A row that fails is null. Unless `keep_going`, so may be the rows after it.
    fn column(
        self: Arc<Self>,
        py: Python<'_>,
        table: Table,
        keep_going: bool,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<(Exported, Failures)>;
}

impl<K: Kernel> Runnable for K {
    fn one<'py>(
        self: Arc<Self>,
        py: Python<'py>,
        content: Object,
        hints: Vec<Option<PyBackedStr>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (cost, may_be_slow) = (content.cell().len(), self.may_be_slow());
        if parallel::is_quick(cost, may_be_slow) {
            let output = py.detach(|| apply(&*self, content.cell(), hint_cells(&hints)));
            return output.map_err(raised)?.into_bound_py_any(py);
        }
        // The output borrows from the content, which the job owns, so the job converts it too.
        let job = move |control: &Control, _: &[usize]| {
            let output = apply(&*self, content.cell(), hint_cells(&hints))?;
            control.check()?;
            Python::try_attach(|py| output.into_py_any(py))
                .ok_or_else(|| "Python has shut down".into())
        };
        Ok(parallel::run(py, vec![cost], may_be_slow, None, job)??.into_bound(py))
    }

    fn column(
        self: Arc<Self>,
        py: Python<'_>,
        table: Table,
        keep_going: bool,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<(Exported, Failures)> {
        let rows = Rows::of(&table, keep_going);
        if rows.hints.iter().any(|hint| hint.len() != rows.content.len()) {
            return Err(PyValueError::new_err("each hint must have as many rows as the column"));
        }
        let costs = rows.content.iter().map(|cell| ROW_COST + cell.map_or(0, Cell::len)).collect();
        parallel::run(py, costs, self.may_be_slow(), progress, move |control, costs| {
            let rows = Rows::of(&table, keep_going);
            let results = control.map_rows(costs, |piece| rows.apply(&*self, piece))?;
            let (pieces, failures): (_, Vec<Failures>) = results.into_iter().unzip();
            Ok((Exported(Value::array(pieces, control)?), failures.concat()))
        })
    }
}

fn hint_cells(hints: &[Option<PyBackedStr>]) -> impl Iterator<Item = Option<Cell<'_>>> {
    hints.iter().map(|hint| hint.as_deref().map(Cell::Text))
}

/// The one place where a kernel is called: its input is checked, and its panic is caught.
fn apply<'t, 'h, K: Kernel>(
    kernel: &K,
    content: Cell<'t>,
    hints: impl Iterator<Item = Option<Cell<'h>>>,
) -> Result<K::Output<'t>, Cause> {
    guard(|| {
        if let Cell::Bytes(bytes) = content
            && let Some(output) = kernel.apply_to_bytes(bytes)
        {
            return Ok(output);
        }
        let hints: Result<Vec<_>, _> = hints.map(|hint| hint.map(Cell::text).transpose()).collect();
        kernel.apply(K::Input::of(content)?, &hints?)
    })
}

/// The cells of a table, which all threads share.
struct Rows<'t> {
    content: Vec<Option<Cell<'t>>>,
    hints: Vec<Vec<Option<Cell<'t>>>>,
    keep_going: bool,
    /// The rows before a failure are still done, so that the first one is always reported.
    skip_from: AtomicUsize,
}

impl<'t> Rows<'t> {
    fn of(table: &'t Table, keep_going: bool) -> Self {
        let hints = table.hints.iter().map(Column::cells).collect();
        Self { content: table.content.cells(), hints, keep_going, skip_from: usize::MAX.into() }
    }

    fn apply<K: Kernel>(
        &self,
        kernel: &K,
        piece: Range<usize>,
    ) -> (Vec<Option<K::Output<'t>>>, Failures) {
        let (mut outputs, mut failures) = (Vec::with_capacity(piece.len()), Vec::new());
        for row in piece {
            let content = self.content[row].filter(|_| row < self.skip_from.load(Relaxed));
            let hints = self.hints.iter().map(|hint| hint[row]);
            match content.map(|content| apply(kernel, content, hints)).transpose() {
                Ok(output) => outputs.push(output),
                Err(cause) => {
                    outputs.push(None);
                    failures.push((row, cause));
                    if !self.keep_going {
                        self.skip_from.fetch_min(row, Relaxed);
                    }
                }
            }
        }
        (outputs, failures)
    }
}

#[cfg(test)]
mod tests {
    use std::borrow::Cow;

    use super::*;
    use crate::errors::BUG;
    use crate::kernels::Hints;

    /// Gives the first hint and the first two bytes, and so panics on a shorter text.
    struct Careless;

    impl Kernel for Careless {
        type Input = str;
        type Output<'t> = Cow<'t, str>;

        fn apply<'t>(&self, text: &'t str, hints: Hints) -> Result<Cow<'t, str>, Cause> {
            Ok(format!("{}{}", hints[0].unwrap_or("-"), &text[..2]).into())
        }
    }

    #[test]
    fn a_panic_fails_its_own_row_as_a_bug_and_bad_input_does_not_look_like_one() {
        let content: [&[u8]; 4] = [b"dues", b"x", b"caf\xe9", b"tides"];
        let rows = Rows {
            content: content.map(|bytes| Some(Cell::Bytes(bytes))).into(),
            hints: vec![vec![Some(Cell::Text("1")), None, None, None]],
            keep_going: true,
            skip_from: usize::MAX.into(),
        };
        let (outputs, failures) = rows.apply(&Careless, 0..4);
        assert_eq!(outputs, [Some("1du".into()), None, None, Some("-ti".into())]);
        let [(1, panic), (2, refusal)] = &failures[..] else { panic!("{failures:?}") };
        assert!(panic.starts_with(BUG));
        assert!(refusal.contains("UTF-8") && !refusal.starts_with(BUG));
    }
}
