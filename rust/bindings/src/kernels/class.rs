//! The Python class that holds a kernel.

use std::sync::Arc;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use rubricate_core::matching::{Between, Groups, NamedGroups, PairOptions, Replacer};

use super::Kernel;
use super::between::{GivenOptions, Markers, Values};
use super::decoding::Decode;
use super::dom::{Dom, Selection};
use super::editing::{Edit, EditOutline, GivenPart, Replace, Strip};
use super::matches::{Captures, Matches, NamedCaptures, Split, Test};
use super::passages::Passages;
use super::read::Read;
use super::rows::{Runnable, Table};
use super::sentences::Sentences;
use super::spans::{Locate, Slices, Spans};
use super::title::{JudgedTitle, Title};
use crate::arrow::Exported;
use crate::arrow::import::{Column, Object};
use crate::errors::{Failures, raised};
use crate::jsonl::Quote;
use crate::options::{Matcher, Splitter, Titler};
use crate::reading::Request;

#[pyclass(frozen, name = "Kernel", module = "rubricate._native")]
pub struct PyKernel {
    values: Arc<dyn Runnable>,
    /// Gives the places of the values, if they have places in the text.
    spans: Option<Arc<dyn Runnable>>,
    /// Makes the same change in outlines, if the values are changed texts.
    outlines: Option<Arc<dyn Runnable>>,
}

impl PyKernel {
    pub fn new(kernel: impl Kernel) -> Self {
        Self { values: Arc::new(kernel), spans: None, outlines: None }
    }

    fn editing(kernel: impl Edit) -> Self {
        let values = Arc::new(kernel);
        Self { outlines: Some(Arc::new(EditOutline(values.clone()))), values, spans: None }
    }

    fn with_spans(kernel: impl Kernel + Locate + Clone) -> Self {
        Self { spans: Some(Arc::new(Spans(kernel.clone()))), ..Self::new(kernel) }
    }

    fn slicing(locator: impl Locate + Clone) -> Self {
        Self { spans: Some(Arc::new(Spans(locator.clone()))), ..Self::new(Slices(locator)) }
    }

    fn chosen(&self, spans: bool) -> PyResult<&Arc<dyn Runnable>> {
        if !spans {
            return Ok(&self.values);
        }
        self.spans.as_ref().ok_or_else(|| PyValueError::new_err("this kernel gives no spans"))
    }
}

#[pymethods]
impl PyKernel {
    #[staticmethod]
    fn sentences(splitter: &Splitter) -> Self {
        Self::slicing(Sentences(splitter.0.clone()))
    }

    #[staticmethod]
    fn passages(max_length: std::num::NonZeroUsize, splitter: &Splitter) -> Self {
        Self::new(Passages { max_length: max_length.get(), splitter: splitter.0.clone() })
    }

    #[staticmethod]
    fn title(titler: &Titler) -> Self {
        Self::new(Title(titler.0.clone()))
    }

    #[staticmethod]
    fn judged_title(titler: &Titler) -> Self {
        Self::new(JudgedTitle(titler.0.clone()))
    }

    #[staticmethod]
    fn decode() -> Self {
        Self::new(Decode)
    }

    #[staticmethod]
    fn json_string() -> Self {
        Self::new(Quote)
    }

    /// `is_file` says that the text was decoded from a file's bytes.
    #[staticmethod]
    fn read_text(request: Request, is_file: bool) -> Self {
        Self::new(Read::<str>::new(request, is_file))
    }

    #[staticmethod]
    fn read_bytes(request: Request) -> Self {
        Self::new(Read::<[u8]>::new(request, true))
    }

    #[staticmethod]
    fn between(start: &Matcher, end: Option<&Matcher>, options: GivenOptions) -> Self {
        let end = end.map(|end| end.0.clone());
        Self::with_spans(Values(Between::new(start.0.clone(), end, options.into())))
    }

    #[staticmethod]
    fn markers(start: &Matcher, end: Option<&Matcher>, options: GivenOptions) -> Self {
        let end = end.map(|end| end.0.clone());
        Self::slicing(Markers(Between::new(start.0.clone(), end, options.into())))
    }

    #[staticmethod]
    fn matches(matcher: &Matcher) -> Self {
        Self::slicing(Matches(matcher.0.clone()))
    }

    #[staticmethod]
    fn test(matcher: &Matcher) -> Self {
        Self::slicing(Test(matcher.0.clone()))
    }

    #[staticmethod]
    fn split(matcher: &Matcher) -> Self {
        Self::slicing(Split(matcher.0.clone()))
    }

    #[staticmethod]
    fn replace(
        matcher: &Matcher,
        parts: Vec<GivenPart>,
        all: bool,
        discard_unchanged: bool,
    ) -> Self {
        let parts = parts.into_iter().map(Into::into).collect();
        let replacer = Replacer::new(matcher.0.clone(), parts, all);
        Self::editing(Replace { replacer, discard_unchanged })
    }

    #[staticmethod]
    fn strip(start: &Matcher, end: &Matcher, inclusive: bool) -> Self {
        let options = PairOptions { inclusive, ..Default::default() };
        Self::editing(Strip(Between::new(start.0.clone(), Some(end.0.clone()), options)))
    }

    #[staticmethod]
    fn groups(matcher: &Matcher, value: usize, name: Option<usize>, first: bool) -> Self {
        Self::new(Captures(Groups::new(matcher.0.clone(), value, name, first)))
    }

    #[staticmethod]
    fn named_groups(matcher: &Matcher, numbers: Vec<usize>, first: bool) -> Self {
        Self::new(NamedCaptures(NamedGroups::new(matcher.0.clone(), numbers, first)))
    }

    #[staticmethod]
    fn dom(selections: Vec<Selection>, is_xml: bool, keeps_source: bool) -> PyResult<Self> {
        Dom::new(selections, is_xml, keeps_source).map(Self::new).map_err(raised)
    }

    fn for_outlines(&self) -> PyResult<Self> {
        let values = self.outlines.clone();
        let values = values.ok_or_else(|| PyValueError::new_err("this kernel changes no text"))?;
        Ok(Self { values, spans: None, outlines: None })
    }

    /// The values or spans of one text.
    #[pyo3(signature = (text, spans=false, hints=Vec::new()))]
    fn one<'py>(
        &self,
        text: &Bound<'py, PyAny>,
        spans: bool,
        hints: Vec<Option<PyBackedStr>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let content = Object::new(text)?.map_err(raised)?;
        self.chosen(spans)?.clone().one(text.py(), content, hints)
    }

    /// The same for each row. Unless `keep_going`, the first failure ends the work.
    #[pyo3(signature = (column, spans=false, keep_going=false, progress=None, hints=Vec::new()))]
    fn column(
        &self,
        column: &Bound<'_, PyAny>,
        spans: bool,
        keep_going: bool,
        progress: Option<Py<PyAny>>,
        hints: Vec<Bound<'_, PyAny>>,
    ) -> PyResult<(Exported, Failures)> {
        let mut failures = Vec::new();
        let content = Column::new(column, &mut failures)?;
        let hints: PyResult<_> =
            hints.iter().map(|hint| Column::new(hint, &mut failures)).collect();
        let (kernel, table) = (self.chosen(spans)?.clone(), Table { content, hints: hints? });
        let (results, failed) = kernel.column(column.py(), table, keep_going, progress)?;
        failures.extend(failed);
        Ok((results, failures))
    }
}
