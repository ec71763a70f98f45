//! Changed texts. Each comes in a list, which is empty where the text is discarded.

use std::borrow::Cow;
use std::sync::Arc;

use pyo3::FromPyObject;
use rubricate_core::document::Outline;
use rubricate_core::matching::{Between, Part, Replacer};

use super::{Hints, Kernel};
use crate::errors::Cause;

/// A [`Part`] as Python gives it.
#[derive(FromPyObject)]
pub enum GivenPart {
    Text(String),
    Group(usize),
}

impl From<GivenPart> for Part {
    fn from(part: GivenPart) -> Self {
        match part {
            GivenPart::Text(text) => Self::Text(text),
            GivenPart::Group(number) => Self::Group(number),
        }
    }
}

pub struct Replace {
    pub replacer: Replacer,
    pub discard_unchanged: bool,
}

impl Kernel for Replace {
    type Input = str;
    type Output<'t> = Vec<Cow<'t, str>>;

    fn apply<'t>(&self, text: &'t str, _: Hints) -> Result<Self::Output<'t>, Cause> {
        let new = self.replacer.replace(text).map_err(|error| error.to_string())?;
        Ok(if self.discard_unchanged && new == text { Vec::new() } else { vec![new] })
    }

    fn may_be_slow(&self) -> bool {
        self.replacer.backtracks()
    }
}

pub struct Strip(pub Between);

impl Kernel for Strip {
    type Input = str;
    type Output<'t> = Vec<Cow<'t, str>>;

    fn apply<'t>(&self, text: &'t str, _: Hints) -> Result<Self::Output<'t>, Cause> {
        Ok(vec![self.0.strip(text).map_err(|error| error.to_string())?])
    }

    fn may_be_slow(&self) -> bool {
        self.0.backtracks()
    }
}

/// A kernel that changes texts.
pub trait Edit: for<'t> Kernel<Input = str, Output<'t> = Vec<Cow<'t, str>>> {}

impl Edit for Replace {}
impl Edit for Strip {}

/// Makes the same change in an outline, so that its headings and pages are found in the new text.
pub struct EditOutline<K>(pub Arc<K>);

impl<K: Edit> Kernel for EditOutline<K> {
    type Input = str;
    type Output<'t> = Cow<'t, str>;

    fn apply<'t>(&self, outline: &'t str, hints: Hints) -> Result<Cow<'t, str>, Cause> {
        let edit = |text: &str| Some(self.0.apply(text, hints).ok()?.pop()?.into_owned());
        Ok(Outline::from_json(outline).edited(edit).to_json().into())
    }

    fn may_be_slow(&self) -> bool {
        self.0.may_be_slow()
    }
}
