//! The value that an element gives.

use std::str::FromStr;

use oxiri::IriRef;

use super::limits::DomError;
use super::tree::{Dom, Element, Place};
use super::{markup, text};

/// Which value of an element is wanted. It is parsed from Norconex's names, in any letter case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Extract {
    /// Its text, with white space collapsed.
    Text,
    /// The same without that of its child elements.
    OwnText,
    /// The markup inside it.
    Html,
    /// The same with its own tags.
    OuterHtml,
    /// The bodies of its scripts and styles.
    Data,
    /// Its name.
    TagName,
    /// The value of a form's field.
    Value,
    /// A selector for it.
    CssSelector,
    /// An attribute.
    Attribute(String),
    /// An attribute, as an absolute address.
    Address(String),
}

impl FromStr for Extract {
    type Err = DomError;

    fn from_str(written: &str) -> Result<Self, DomError> {
        Ok(match written.trim().to_ascii_lowercase().as_str() {
            "text" => Self::Text,
            "owntext" => Self::OwnText,
            "html" => Self::Html,
            "outerhtml" => Self::OuterHtml,
            "data" => Self::Data,
            "tagname" => Self::TagName,
            "val" => Self::Value,
            "cssselector" => Self::CssSelector,
            "classname" => Self::Attribute("class".into()),
            "id" => Self::Attribute("id".into()),
            other => Self::attribute(other).ok_or_else(|| DomError::Extract(written.into()))?,
        })
    }
}

impl Extract {
    fn attribute(call: &str) -> Option<Self> {
        let name = call.strip_prefix("attr(")?.strip_suffix(')')?.trim().trim_matches(['"', '\'']);
        match name.strip_prefix("abs:") {
            _ if name.is_empty() => None,
            Some(name) => Some(Self::Address(name.into())),
            None => Some(Self::Attribute(name.into())),
        }
    }

    /// What addresses are relative to: the reference, or the page's `<base>`.
    pub(super) fn base(&self, dom: &Dom, reference: Option<&str>) -> String {
        if !matches!(self, Self::Address(_)) {
            return String::new();
        }
        let reference = reference.unwrap_or_default();
        let elements = dom.tree.root().descendants().filter_map(|node| node.value().element());
        let mut bases = elements.filter(|element| element.html_tag() == "base");
        let stated = bases.find_map(|base| base.attribute("href"));
        stated.map_or_else(|| reference.into(), |address| resolved(reference, address))
    }

    pub(super) fn value(&self, dom: &Dom, node: Place, base: &str) -> Result<String, DomError> {
        let element = node.value().element().expect("only elements are selected");
        let attribute = |name: &str| element.attribute(name).unwrap_or_default().to_owned();
        let value = match self {
            Self::Text => text::whole(dom, node),
            Self::OwnText => text::own(dom, node),
            Self::Html => markup::inner(dom, node)?,
            Self::OuterHtml => markup::outer(dom, node)?,
            Self::Data => text::data(dom, node),
            Self::TagName => element.tag().into(),
            Self::Value if element.tag() == "textarea" => text::whole(dom, node),
            Self::Value => attribute("value"),
            Self::CssSelector => path_to(dom, node),
            Self::Attribute(name) => attribute(name),
            Self::Address(name) => {
                dom.budget.spend(base.len());
                element.attribute(name).map(|link| resolved(base, link)).unwrap_or_default()
            }
        };
        dom.budget.check()?;
        Ok(value)
    }
}

/// Real links have spaces and worse, so they are not checked.
fn resolved(base: &str, link: &str) -> String {
    let link = IriRef::parse_unchecked(link.trim());
    IriRef::parse_unchecked(base).resolve_unchecked(&link).into_inner()
}

/// The steps from the root, or from the nearest element that has an id.
fn path_to(dom: &Dom, target: Place) -> String {
    let mut steps = Vec::new();
    for node in [target].into_iter().chain(target.ancestors()) {
        let Some(element) = node.value().element() else { break };
        if let Some(id) = element.attribute("id").filter(|id| !id.is_empty()) {
            steps.push(format!("#{}", escaped(id)));
            break;
        }
        steps.push(step_to(dom, node, element));
    }
    steps.reverse();
    steps.join(" > ")
}

fn step_to(dom: &Dom, node: Place, element: &Element) -> String {
    let mut step = element.tag().replace(':', "|");
    step.extend(element.classes().map(|class| format!(".{}", escaped(class))));
    let is_alike = |other: &Element| {
        dom.budget.spend(step.len());
        let has = |class: &str| other.classes().any(|own| own.eq_ignore_ascii_case(class));
        other.tag().eq_ignore_ascii_case(element.tag()) && element.classes().all(has)
    };
    let before = || node.prev_siblings().filter_map(|sibling| sibling.value().element());
    let after = node.next_siblings().filter_map(|sibling| sibling.value().element());
    if !before().chain(after).any(is_alike) {
        return step;
    }
    let earlier = before().count();
    dom.budget.spend(earlier);
    format!("{step}:nth-child({})", earlier + 1)
}

fn escaped(name: &str) -> String {
    let mut css = String::new();
    cssparser::serialize_identifier(name, &mut css).expect("a string takes any text");
    css
}
