//! The title of a text, as a list of one or none. The hints are its headline and its outline.

use std::borrow::Cow;

use rubricate_core::document::Outline;
use rubricate_core::titles::{Rule, Titler};

use super::{Hints, Kernel};
use crate::errors::Cause;

pub fn headings(outline: Option<&str>) -> Option<Vec<String>> {
    Outline::from_json(outline?).into_headings()
}

pub struct Title(pub Titler);

impl Kernel for Title {
    type Input = str;
    type Output<'t> = Vec<Cow<'t, str>>;

    fn apply<'t>(&self, text: &'t str, hints: Hints) -> Result<Self::Output<'t>, Cause> {
        let stated = hints[0].map(|headline| self.0.fitted(headline).into_owned().into());
        Ok(Vec::from_iter(stated.or_else(|| self.0.title(text, headings(hints[1]).as_deref()))))
    }
}

/// Where that title comes from. The first hint is the source of the headline.
pub struct TitleSource(pub Titler);

impl Kernel for TitleSource {
    type Input = str;
    type Output<'t> = Vec<Cow<'t, str>>;

    fn apply<'t>(&self, text: &'t str, hints: Hints) -> Result<Self::Output<'t>, Cause> {
        let generated = || match self.0.rule(text, headings(hints[1]).as_deref())? {
            Rule::Heading => Some("first line".into()),
            Rule::Weight | Rule::Fallback => Some("generated".into()),
        };
        Ok(Vec::from_iter(hints[0].map(|source| source.to_owned().into()).or_else(generated)))
    }
}
