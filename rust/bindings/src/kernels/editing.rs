//! Changed texts. Each comes in a list, which is empty where the text is discarded.

use std::borrow::Cow;
use std::sync::Arc;

use pyo3::FromPyObject;
use rubricate_core::document::Outline;
use rubricate_core::matching::{Between, Marks, Part, Replacer, SearchError};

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
pub trait Edit: Kernel {
    fn move_marks(&self, text: &str, marks: &mut Marks) -> Result<(), SearchError>;
}

impl Edit for Replace {
    fn move_marks(&self, text: &str, marks: &mut Marks) -> Result<(), SearchError> {
        self.replacer.move_marks(text, marks)
    }
}

impl Edit for Strip {
    fn move_marks(&self, text: &str, marks: &mut Marks) -> Result<(), SearchError> {
        self.0.move_marks(text, marks)
    }
}

/// The outline of a text after an edit. The hints are its outline and the edited text.
pub struct EditOutline<K>(pub Arc<K>);

impl<K: Edit> Kernel for EditOutline<K> {
    type Input = str;
    type Output<'t> = Option<Cow<'t, str>>;

    fn apply<'t>(&self, old: &'t str, hints: Hints) -> Result<Self::Output<'t>, Cause> {
        let [Some(outline), Some(new)] = *hints else { return Ok(None) };
        let edited =
            Outline::from_json(outline).edited(old, new, |marks| self.0.move_marks(old, marks));
        Ok(Some(edited.map_err(|error| error.to_string())?.to_json().into()))
    }

    fn may_be_slow(&self) -> bool {
        self.0.may_be_slow()
    }
}
