//! Word's fields: an instruction that is not shown, and then its result.

use std::borrow::Cow;

use super::styles::is_on;
use crate::readers::xml::Node;

const MAX_DEPTH: usize = 32;

#[derive(Default)]
struct Field {
    instruction: String,
    has_result: bool,
}

/// The open ones, the outermost first.
#[derive(Default)]
pub(super) struct Fields(Vec<Field>);

impl Fields {
    pub(super) fn is_in_instruction(&self) -> bool {
        self.0.iter().any(|field| !field.has_result)
    }

    /// The address in an instruction like `HYPERLINK "address"`.
    pub(super) fn link(&self) -> Option<&str> {
        self.0.iter().find_map(|field| {
            let arguments = field.instruction.trim_start().strip_prefix("HYPERLINK")?;
            arguments.trim_start().strip_prefix('"')?.split('"').next()
        })
    }

    pub(super) fn instruct(&mut self, text: &str) {
        if let Some(field) = self.0.last_mut() {
            field.instruction.push_str(text);
        }
    }

    /// Takes a `fldChar`. Gives what a form's box or choice shows, which has no other result.
    pub(super) fn pass<'x>(&mut self, mark: Node<'x>) -> Cow<'x, str> {
        match mark.attribute("fldCharType").as_deref() {
            Some("begin") if self.0.len() < MAX_DEPTH => {
                let value = mark.child("ffData").and_then(value_in_form);
                self.0.push(Field { has_result: value.is_some(), ..Field::default() });
                return value.unwrap_or_default();
            }
            Some("separate") => self.0.last_mut().into_iter().for_each(|own| own.has_result = true),
            Some("end") => drop(self.0.pop()),
            _ => {}
        }
        "".into()
    }

    /// An instruction ends with its paragraph, so one that is never closed hides no other.
    pub(super) fn end_paragraph(&mut self) {
        self.0.retain(|field| field.has_result);
    }
}

fn value_in_form(form: Node<'_>) -> Option<Cow<'_, str>> {
    if let Some(tick) = form.child("checkBox") {
        let is_ticked = tick.child("checked").or(tick.child("default")).is_some_and(is_on);
        return Some(if is_ticked { "☒" } else { "☐" }.into());
    }
    let choices = form.child("ddList")?;
    let chosen = choices.at(&["result"]).number("val").unwrap_or(0);
    choices.all("listEntry").nth(chosen)?.attribute("val")
}
