//! The title of a text. The hints are its headline and its outline, and then the headline's source
//! and confidence.

use std::borrow::Cow;

use arrow_array::ArrayRef;
use pyo3::prelude::*;
use rubricate_core::document::Outline;
use rubricate_core::titles::{Rule, Titler};

use super::{Hints, Kernel};
use crate::arrow::export::{Pieces, Value, field, structs};
use crate::errors::Cause;
use crate::parallel::Control;

pub fn headings(outline: Option<&str>) -> Option<Vec<String>> {
    Outline::from_json(outline?).into_headings()
}

pub struct Title(pub Titler);

impl Kernel for Title {
    type Input = str;
    type Output<'t> = Vec<Cow<'t, str>>;

    fn apply<'t>(&self, text: &'t str, hints: Hints) -> Result<Self::Output<'t>, Cause> {
        let headline = hints[0].filter(|line| !self.0.passes_over(line));
        let stated = headline.map(|headline| self.0.fitted(headline).into_owned().into());
        Ok(Vec::from_iter(stated.or_else(|| self.0.title(text, headings(hints[1]).as_deref()))))
    }
}

/// The title, where it comes from, and its confidence.
pub struct JudgedTitle(pub Titler);

#[derive(IntoPyObject)]
pub struct Judged {
    title: String,
    source: String,
    confidence: f64,
}

pub fn source_of(rule: Rule) -> &'static str {
    if rule == Rule::Heading { "first line" } else { "generated" }
}

/// More digits would only seem to say more.
pub fn rounded(confidence: f32) -> f64 {
    (f64::from(confidence) * 1000.0).round() / 1000.0
}

impl Kernel for JudgedTitle {
    type Input = str;
    type Output<'t> = Option<Judged>;

    fn apply(&self, text: &str, hints: Hints) -> Result<Option<Judged>, Cause> {
        if let Some(headline) = hints[0].filter(|line| !self.0.passes_over(line)) {
            return Ok(Some(Judged {
                title: self.0.fitted(headline).into(),
                source: hints[2].unwrap_or_default().into(),
                confidence: hints[3].and_then(|own| own.parse().ok()).unwrap_or_default(),
            }));
        }
        Ok(self.0.judged(text, headings(hints[1]).as_deref()).map(|choice| Judged {
            title: choice.title.into(),
            source: source_of(choice.rule).into(),
            confidence: rounded(choice.confidence),
        }))
    }
}

impl Value for Judged {
    fn array(pieces: Pieces<Self>, control: &Control) -> Result<ArrayRef, Cause> {
        let fields = [
            ("title", field(&pieces, control, |row| Some(Cow::from(&row.title)))?),
            ("source", field(&pieces, control, |row| Some(Cow::from(&row.source)))?),
            ("confidence", field(&pieces, control, |row| Some(row.confidence))?),
        ];
        Ok(structs(&pieces, fields))
    }
}
