//! What selectors pick from a page.

use std::borrow::Cow;

use pyo3::prelude::*;
use rubricate_core::readers::html::dom::{DomError, Operation, Query, Selector, Syntax};

use super::{Hints, Kernel};
use crate::errors::{Cause, guard};

/// The attributes of a `rubricate.ops.dom.SelectionOptions`.
#[derive(FromPyObject)]
pub struct Selection {
    selector: String,
    to_field: Option<String>,
    extract: String,
    default_value: Option<String>,
    match_blanks: bool,
    delete: bool,
    first: bool,
}

impl Selection {
    fn compiled(self) -> Result<Operation, DomError> {
        Ok(Operation {
            selector: Selector::new(&self.selector)?,
            extract: self.extract.parse()?,
            has_field: self.to_field.is_some(),
            default_value: self.default_value,
            match_blanks: self.match_blanks,
            delete: self.delete,
            first: self.first,
        })
    }
}

/// Its hint is the reference. It gives a list of values for each selection, and then one more list
/// that holds the new source, if that has changed.
pub struct Dom(Query);

impl Dom {
    pub fn new(
        selections: Vec<Selection>,
        is_xml: bool,
        keeps_source: bool,
    ) -> Result<Self, Cause> {
        let operations = guard(|| selections.into_iter().map(Selection::compiled).collect())?;
        let syntax = if is_xml { Syntax::Xml } else { Syntax::Html };
        Ok(Self(Query { operations, syntax, keeps_source }))
    }
}

impl Kernel for Dom {
    type Input = str;
    type Output<'t> = Vec<Vec<Cow<'t, str>>>;

    fn apply<'t>(&self, markup: &'t str, hints: Hints) -> Result<Self::Output<'t>, Cause> {
        let found = self.0.run(markup, hints[0]).map_err(|error| error.to_string())?;
        let lists = found.values.into_iter().chain([Vec::from_iter(found.source)]);
        Ok(lists.map(|list| list.into_iter().map(Cow::Owned).collect()).collect())
    }

    fn may_be_slow(&self) -> bool {
        self.0.operations.iter().any(|operation| operation.selector.backtracks())
    }
}
