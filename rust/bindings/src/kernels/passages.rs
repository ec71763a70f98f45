//! The passages of a text. The hint is its outline.

use std::borrow::Cow;

use arrow_array::ArrayRef;
use pyo3::prelude::*;
use rubricate_core::CodePoints;
use rubricate_core::document::{self, Outline};
use rubricate_core::sentences::Splitter;

use super::{Hints, Kernel};
use crate::arrow::export::{Pieces, Value, field, structs};
use crate::errors::Cause;
use crate::parallel::Control;

pub struct Passages {
    pub max_length: usize,
    pub splitter: Splitter,
}

/// The fields of a `rubricate.Passage`: text, headings, page, start and end. Python sees a tuple.
#[derive(IntoPyObject)]
pub struct Passage<'t>(&'t str, Vec<String>, Option<u32>, usize, usize);

impl Kernel for Passages {
    type Input = str;
    type Output<'t> = Vec<Passage<'t>>;

    fn apply<'t>(&self, text: &'t str, hints: Hints) -> Result<Self::Output<'t>, Cause> {
        let outline = hints[0].map(Outline::from_json).unwrap_or_default();
        let mut points = CodePoints::new(text);
        let with_offsets = |document::Passage { span, headings, page }| {
            let (start, end) = (points.at(span.start), points.at(span.end));
            Passage(&text[span], headings, page, start, end)
        };
        let found = document::passages(text, outline, self.max_length, &self.splitter);
        Ok(found.into_iter().map(with_offsets).collect())
    }
}

impl Value for Passage<'_> {
    fn array(pieces: Pieces<Self>, control: &Control) -> Result<ArrayRef, Cause> {
        let headings =
            field(&pieces, control, |own| Some(Vec::from_iter(own.1.iter().map(Cow::from))));
        let fields = [
            ("text", field(&pieces, control, |own| Some(Cow::from(own.0)))?),
            ("headings", headings?),
            ("page", field(&pieces, control, |own| own.2.map(i64::from))?),
            ("start", field(&pieces, control, |own| Some(own.3 as i64))?),
            ("end", field(&pieces, control, |own| Some(own.4 as i64))?),
        ];
        Ok(structs(&pieces, fields))
    }
}
