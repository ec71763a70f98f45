//! A document's nodes.

use std::borrow::Cow;

use ego_tree::{NodeId, NodeRef, Tree};
use html5ever::tendril::StrTendril;
use html5ever::{Attribute, QualName, ns};

use super::limits::{Budget, DomError, MAX_MARKUP_BYTES};
use super::{html_tree, xml_tree};
use crate::text::BOM;

/// How markup is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    /// Repaired as browsers do.
    Html,
    /// As it is written. An end tag also closes what is still open inside its element.
    Xml,
}

pub(super) enum Node {
    Document,
    Element(Element),
    Text(StrTendril),
    /// A comment, a doctype or the like, with its delimiters.
    Verbatim(StrTendril),
}

pub(super) type Place<'d> = NodeRef<'d, Node>;

impl Node {
    pub(super) fn element(&self) -> Option<&Element> {
        match self {
            Self::Element(element) => Some(element),
            _ => None,
        }
    }
}

pub(super) struct Element {
    pub(super) name: QualName,
    pub(super) attributes: Vec<Attribute>,
}

impl Element {
    pub(super) fn tag(&self) -> &str {
        &self.name.local
    }

    /// Empty for an element of XML, SVG or MathML.
    pub(super) fn html_tag(&self) -> &str {
        if self.name.ns == ns!(html) { self.tag() } else { "" }
    }

    pub(super) fn attribute(&self, name: &str) -> Option<&str> {
        let is_it = |one: &&Attribute| written_name(one).eq_ignore_ascii_case(name);
        self.attributes.iter().find(is_it).map(|one| &*one.value)
    }

    pub(super) fn classes(&self) -> impl Iterator<Item = &str> {
        self.attribute("class").unwrap_or_default().split_ascii_whitespace()
    }
}

/// The tree builder splits the prefix off a few names in SVG, such as `xlink:href`.
pub(super) fn written_name(attribute: &Attribute) -> Cow<'_, str> {
    match &attribute.name.prefix {
        Some(prefix) if !prefix.is_empty() => format!("{prefix}:{}", attribute.name.local).into(),
        _ => Cow::Borrowed(&attribute.name.local),
    }
}

pub(super) struct Dom {
    pub(super) tree: Tree<Node>,
    pub(super) syntax: Syntax,
    pub(super) budget: Budget,
}

impl Dom {
    pub(super) fn read(markup: &str, syntax: Syntax) -> Result<Self, DomError> {
        if markup.len() > MAX_MARKUP_BYTES {
            return Err(DomError::TooLarge);
        }
        let markup = normalized(markup.strip_prefix(BOM).unwrap_or(markup));
        let tree = match syntax {
            Syntax::Html => html_tree::build(&markup)?,
            Syntax::Xml => xml_tree::build(&markup)?,
        };
        Ok(Self { tree, syntax, budget: Budget::new(markup.len()) })
    }

    pub(super) fn node(&self, id: NodeId) -> Place<'_> {
        self.tree.get(id).expect("the node is of this tree")
    }

    pub(super) fn remove(&mut self, nodes: &[NodeId]) {
        for &id in nodes {
            self.tree.get_mut(id).expect("the node is of this tree").detach();
        }
    }
}

/// Both syntaxes read every line end as a line feed, and neither has a null character.
fn normalized(markup: &str) -> Cow<'_, str> {
    let bytes = markup.as_bytes();
    let (mut normal, mut done) = (String::new(), 0);
    for at in memchr::memchr2_iter(b'\r', b'\0', bytes) {
        normal.push_str(&markup[done..at]);
        match bytes[at..] {
            [b'\r', b'\n', ..] => {}
            [b'\r', ..] => normal.push('\n'),
            _ => normal.push(char::REPLACEMENT_CHARACTER),
        }
        done = at + 1;
    }
    if done == 0 { markup.into() } else { (normal + &markup[done..]).into() }
}
