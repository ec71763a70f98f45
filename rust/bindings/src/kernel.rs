//! Every text operation as one shape: a text in, a list of values or of spans out.

use std::borrow::Cow;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};
use rubricate_core::matching::{self, Between, PairOptions, SearchError};
use rubricate_core::{CodePoints, Span, sentences, titles};

use crate::arrow::Exported;
use crate::input::{Texts, borrow, costs};
use crate::options::{Matcher, Splitter, Titler};
use crate::output;
use crate::parallel::{self, Control};
use crate::{Failures, RubricateError, guard};

enum Operation {
    Sentences(sentences::Splitter),
    Title(titles::Titler),
    Between(Between),
    /// The start and the end marker of each pair.
    Markers(Between),
    Matches(Arc<matching::Matcher>),
    /// One empty span if there is a match.
    Test(Arc<matching::Matcher>),
    Split(Arc<matching::Matcher>),
}

impl Operation {
    fn byte_spans(&self, text: &str, mut found: impl FnMut(Span)) -> Result<(), SearchError> {
        match self {
            Self::Sentences(splitter) => splitter.split(text).for_each(found),
            Self::Title(titler) => {
                titler.explain(text).into_iter().for_each(|choice| found(choice.span))
            }
            Self::Between(between) => between.spans(text, found)?,
            Self::Markers(between) => between
                .pairs(text, |start, end| [start, end].into_iter().cloned().for_each(&mut found))?,
            Self::Matches(matcher) => matcher.matches(text, found)?,
            Self::Test(matcher) => {
                matcher.is_match(text)?.then_some(0..0).into_iter().for_each(found)
            }
            Self::Split(matcher) => matcher.split(text, found)?,
        }
        Ok(())
    }

    fn spans(&self, text: &str, spans: &mut Vec<(usize, usize)>) -> Result<(), SearchError> {
        if text.is_ascii() {
            return self.byte_spans(text, |span| spans.push((span.start, span.end)));
        }
        // A cursor for each side: overlapping values would drag a single one back and forth.
        let (mut starts, mut ends) = (CodePoints::new(text), CodePoints::new(text));
        self.byte_spans(text, |span| spans.push((starts.at(span.start), ends.at(span.end))))
    }

    fn values<'t>(&self, text: &'t str, values: &mut Vec<Cow<'t, str>>) -> Result<(), SearchError> {
        match self {
            Self::Title(titler) => values.extend(titler.title(text)),
            Self::Between(between) => between.values(text, values)?,
            _ => self.byte_spans(text, |span| values.push(text[span].into()))?,
        }
        Ok(())
    }
}

/// The items of all rows in pieces, how many each row has, and the rows that failed.
type Mapped<T> = (Vec<Vec<T>>, Vec<Option<usize>>, Failures);

fn map<'t, T: Send>(
    rows: &[Option<&'t str>],
    costs: &[usize],
    control: &Control,
    keep_going: bool,
    apply: impl Fn(&'t str, &mut Vec<T>) -> Result<(), SearchError> + Send + Sync,
) -> Result<Mapped<T>, String> {
    let stopped = AtomicBool::new(false);
    let pieces = control.map_rows(costs, |piece| {
        let (mut items, mut counts, mut failures) =
            (Vec::new(), Vec::with_capacity(piece.len()), Vec::new());
        for row in piece {
            let before = items.len();
            let text = rows[row].filter(|_| !stopped.load(Relaxed));
            counts.push(text.and_then(|text| match guard(|| apply(text, &mut items)) {
                Ok(()) => Some(items.len() - before),
                Err(cause) => {
                    items.truncate(before);
                    failures.push((row, cause));
                    stopped.store(!keep_going, Relaxed);
                    None
                }
            }));
        }
        (items, counts, failures)
    })?;
    let mut all: Mapped<T> = Default::default();
    for (items, counts, failures) in pieces {
        all.0.push(items);
        all.1.extend(counts);
        all.2.extend(failures);
    }
    Ok(all)
}

#[pyclass(frozen, module = "rubricate._native")]
pub struct Kernel {
    operation: Arc<Operation>,
    backtracks: bool,
}

impl Kernel {
    fn of(operation: Operation, matchers: &[&Matcher]) -> Self {
        Self {
            operation: operation.into(),
            backtracks: matchers.iter().any(|matcher| matcher.0.backtracks()),
        }
    }
}

#[pymethods]
impl Kernel {
    #[staticmethod]
    fn sentences(splitter: &Splitter) -> Self {
        Self::of(Operation::Sentences(splitter.0.clone()), &[])
    }

    #[staticmethod]
    fn title(titler: &Titler) -> Self {
        Self::of(Operation::Title(titler.0.clone()), &[])
    }

    #[staticmethod]
    fn between(
        start: &Matcher,
        end: &Matcher,
        inclusive: bool,
        overlap: bool,
        first: bool,
        clean: bool,
    ) -> Self {
        let between = Between::new(
            start.0.clone(),
            end.0.clone(),
            PairOptions { inclusive, overlap, first, clean },
        );
        Self::of(Operation::Between(between), &[start, end])
    }

    #[staticmethod]
    fn markers(start: &Matcher, end: &Matcher, overlap: bool, first: bool) -> Self {
        let between = Between::new(
            start.0.clone(),
            end.0.clone(),
            PairOptions { overlap, first, ..Default::default() },
        );
        Self::of(Operation::Markers(between), &[start, end])
    }

    #[staticmethod]
    fn matches(matcher: &Matcher) -> Self {
        Self::of(Operation::Matches(matcher.0.clone()), &[matcher])
    }

    #[staticmethod]
    fn test(matcher: &Matcher) -> Self {
        Self::of(Operation::Test(matcher.0.clone()), &[matcher])
    }

    #[staticmethod]
    fn split(matcher: &Matcher) -> Self {
        Self::of(Operation::Split(matcher.0.clone()), &[matcher])
    }

    /// The values or spans of one text.
    #[pyo3(signature = (text, spans=false))]
    fn one<'py>(
        &self,
        text: &Bound<'py, PyString>,
        spans: bool,
    ) -> PyResult<Option<Bound<'py, PyList>>> {
        let (py, borrowed) = (text.py(), borrow(text)?);
        if self.backtracks || borrowed.len() > parallel::QUICK {
            let (column, failures) =
                self.column(PyList::new(py, [text])?.as_any(), spans, false, None)?;
            return match failures.into_iter().next() {
                Some((_, cause)) => Err(RubricateError::new_err(cause)),
                None => Ok(output::python_rows(py, &column.0)?.remove(0)),
            };
        }
        let (mut offsets, mut values) = (Vec::new(), Vec::new());
        let apply = || {
            if spans {
                self.operation.spans(borrowed, &mut offsets)
            } else {
                self.operation.values(borrowed, &mut values)
            }
        };
        py.detach(|| guard(apply)).map_err(RubricateError::new_err)?;
        if spans { PyList::new(py, offsets) } else { PyList::new(py, values) }.map(Some)
    }

    /// The same for each row. Unless `keep_going`, the first failure ends the work.
    #[pyo3(signature = (column, spans=false, keep_going=false, progress=None))]
    fn column(
        &self,
        column: &Bound<'_, PyAny>,
        spans: bool,
        keep_going: bool,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<(Exported, Failures)> {
        let mut failures = Vec::new();
        let texts = Texts::new(column, &mut failures)?;
        let operation = self.operation.clone();
        parallel::run(
            column.py(),
            costs(&texts.rows()),
            self.backtracks,
            progress,
            move |control, costs| {
                let rows = texts.rows();
                let (items, counts, failed) = if spans {
                    let (pieces, counts, failed) =
                        map(&rows, costs, control, keep_going, |text, out| {
                            operation.spans(text, out)
                        })?;
                    (output::spans(pieces), counts, failed)
                } else {
                    let (pieces, counts, failed) =
                        map(&rows, costs, control, keep_going, |text, out| {
                            operation.values(text, out)
                        })?;
                    (output::strings(pieces, control)?, counts, failed)
                };
                failures.extend(failed);
                Ok((output::lists(&counts, items)?, failures))
            },
        )
    }
}
