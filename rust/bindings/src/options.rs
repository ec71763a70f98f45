//! The compiled objects of the core, built from options that Python has validated.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyString;
use rubricate_core::matching::{self, Dialect, MatcherOptions, Method};
use rubricate_core::readers::kind;
use rubricate_core::titles::{self, Rule, Strategy};
use rubricate_core::{CodePoints, Language, Span, sentences};

use crate::arrow::import::borrow;
use crate::errors::{RubricateError, guard, guarded, raised};
use crate::kernels::title::{headings, rounded, source_of};
use crate::learnt::Learnt;

#[pyclass(frozen, module = "rubricate._native")]
pub struct Splitter(pub sentences::Splitter);

#[pymethods]
impl Splitter {
    #[new]
    fn new(language: Option<&str>, abbreviations: Vec<String>) -> PyResult<Self> {
        let unknown = |name| {
            RubricateError::new_err(format!(
                "unknown language {name:?}; give a code such as 'de' or 'pt-BR', a name such as 'german', or None"
            ))
        };
        let language =
            language.map(|name| Language::parse(name).ok_or_else(|| unknown(name))).transpose()?;
        let abbreviations = abbreviations.iter().map(String::as_str);
        guarded(|| Self(sentences::Splitter::new(language, abbreviations)))
    }
}

#[pyclass(frozen, module = "rubricate._native")]
pub struct Titler(pub titles::Titler);

/// A start, an end and a weight.
type Weighed = (usize, usize, f64);
/// The title, its rule, source and confidence, its span, and the candidates with their terms.
type Explanation =
    (String, &'static str, &'static str, f64, (usize, usize), Vec<(Weighed, Vec<Weighed>)>);

#[pymethods]
impl Titler {
    #[new]
    fn new(
        strategy: &str,
        heading_lengths: Option<(usize, usize)>,
        max_length: usize,
        max_read: usize,
        splitter: &Splitter,
        learnt: Option<&Learnt>,
    ) -> Self {
        let strategy = match strategy {
            "phrase" => Strategy::Phrase,
            "frequency" => Strategy::Frequency,
            "sentence" => Strategy::Sentence,
            _ => Strategy::Auto,
        };
        let heading_lengths = heading_lengths.map(|(min, max)| min..=max);
        Self(titles::Titler {
            strategy,
            heading_lengths,
            max_length,
            max_read,
            splitter: splitter.0.clone(),
            learnt: learnt.map(|own| own.0.clone()),
        })
    }

    fn passes_over(&self, line: &str) -> bool {
        self.0.passes_over(line)
    }

    fn fitted(&self, stated: &str) -> String {
        self.0.fitted(stated).into_owned()
    }

    fn explain(
        &self,
        text: &Bound<'_, PyString>,
        outline: Option<&str>,
    ) -> PyResult<Option<Explanation>> {
        let (py, text) = (text.py(), borrow(text)?);
        let explain = || {
            let mut choice = self.0.explain(text, headings(outline).as_deref())?;
            let mut points = CodePoints::new(text);
            let mut convert =
                |span: &Span, weight| (points.at(span.start), points.at(span.end), weight);
            let (start, end, _) = convert(&choice.span, 0.0);
            // In document order, so that converting the offsets is one pass.
            let mut ranked: Vec<_> = choice.candidates.drain(..).enumerate().collect();
            ranked.sort_by_key(|(_, candidate)| candidate.span.start);
            let mut candidates = vec![Default::default(); ranked.len()];
            for (rank, candidate) in ranked {
                let terms =
                    candidate.terms.iter().map(|(span, weight)| convert(span, *weight)).collect();
                candidates[rank] = (convert(&candidate.span, candidate.weight), terms);
            }
            let rule = match choice.rule {
                Rule::Heading => "heading",
                Rule::Weight => "weight",
                Rule::Fallback => "fallback",
            };
            Some((
                choice.title.into_owned(),
                rule,
                source_of(choice.rule),
                rounded(choice.confidence),
                (start, end),
                candidates,
            ))
        };
        py.detach(|| guarded(explain))
    }
}

/// The content type that parsing would give `text`.
#[pyfunction]
pub fn text_type(
    text: &Bound<'_, PyString>,
    reference: Option<&str>,
    is_file: bool,
) -> PyResult<String> {
    let hints = kind::Hints { reference, declared: None, is_file, is_eager: true };
    Ok(kind::of_text(borrow(text)?, hints).into())
}

/// The end of the name that a reference gives its document, in lower case and without its dot.
#[pyfunction]
pub fn suffix(reference: &str) -> String {
    kind::suffix(reference)
}

#[pyfunction]
pub fn rouge1(generated: &Bound<'_, PyString>, truth: &Bound<'_, PyString>) -> PyResult<f64> {
    let (generated, truth) = (borrow(generated)?, borrow(truth)?);
    guarded(|| titles::rouge1(generated, truth))
}

#[pyclass(frozen, module = "rubricate._native")]
pub struct Matcher(pub Arc<matching::Matcher>);

/// The attributes of a `rubricate.TextMatcher`.
#[derive(FromPyObject)]
struct TextMatcher {
    pattern: String,
    method: String,
    dialect: String,
    ignore_case: bool,
    ignore_diacritic: bool,
    trim: bool,
    match_empty: bool,
}

#[pymethods]
impl Matcher {
    #[new]
    fn new(matcher: TextMatcher, whole: bool) -> PyResult<Self> {
        let TextMatcher {
            pattern,
            method,
            dialect,
            ignore_case,
            ignore_diacritic,
            trim,
            match_empty,
        } = matcher;
        let method = match (&*method, &*dialect) {
            ("regex", "python") => Method::Regex(Dialect::Python),
            ("regex", _) => Method::Regex(Dialect::Java),
            ("csv", _) => Method::Csv,
            ("wildcard", _) => Method::Wildcard,
            _ => Method::Basic,
        };
        let options =
            MatcherOptions { method, ignore_case, ignore_diacritic, trim, match_empty, whole };
        let matcher = guard(|| matching::Matcher::new(&pattern, options));
        Ok(Self(matcher.map_err(raised)?.into()))
    }

    fn group_names(&self) -> Vec<Option<String>> {
        self.0.group_names().to_vec()
    }

    fn accepts_empty(&self) -> PyResult<bool> {
        guard(|| self.0.accepts_empty()).map_err(raised)
    }
}
