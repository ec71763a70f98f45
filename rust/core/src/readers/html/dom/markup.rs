//! Writes nodes as markup again, with their white space, comments and order of attributes.

use ego_tree::iter::Edge;

use super::limits::DomError;
use super::tree::{Dom, Element, Node, Place, Syntax, written_name};

pub(super) fn outer(dom: &Dom, top: Place) -> Result<String, DomError> {
    written(dom, top.traverse())
}

pub(super) fn inner(dom: &Dom, top: Place) -> Result<String, DomError> {
    written(dom, top.children().flat_map(|child| child.traverse()))
}

fn written<'d>(dom: &Dom, edges: impl Iterator<Item = Edge<'d, Node>>) -> Result<String, DomError> {
    let mut markup = String::new();
    for edge in edges {
        match edge {
            Edge::Open(node) => open(&mut markup, node, dom.syntax),
            Edge::Close(node) => close(&mut markup, node, dom.syntax),
        }
        dom.budget.check_output(markup.len())?;
    }
    Ok(markup)
}

fn open(markup: &mut String, node: Place, syntax: Syntax) {
    match node.value() {
        Node::Document => {}
        Node::Verbatim(verbatim) => markup.push_str(verbatim),
        Node::Text(text) if is_raw(node) => markup.push_str(text),
        Node::Text(text) => markup.push_str(&htmlize::escape_text(&**text)),
        Node::Element(element) => {
            markup.extend(["<", element.tag()]);
            for attribute in &element.attributes {
                let value = htmlize::escape_attribute(&*attribute.value);
                markup.extend([" ", &written_name(attribute), "=\"", &value, "\""]);
            }
            markup.push_str(if closes_itself(node, syntax) { "/>" } else { ">" });
        }
    }
}

fn close(markup: &mut String, node: Place, syntax: Syntax) {
    if let Some(element) = node.value().element()
        && !is_void(element)
        && !closes_itself(node, syntax)
    {
        markup.extend(["</", element.tag(), ">"]);
    }
}

fn closes_itself(node: Place, syntax: Syntax) -> bool {
    syntax == Syntax::Xml && !node.has_children()
}

fn is_raw(text: Place) -> bool {
    const RAW: [&str; 7] = ["iframe", "noembed", "noframes", "plaintext", "script", "style", "xmp"];
    let parent = text.parent().and_then(|parent| parent.value().element());
    parent.is_some_and(|element| RAW.contains(&element.html_tag()))
}

#[rustfmt::skip]
fn is_void(element: &Element) -> bool {
    matches!(
        element.html_tag(),
        "area" | "base" | "basefont" | "bgsound" | "br" | "col" | "embed" | "frame" | "hr" | "img"
            | "input" | "keygen" | "link" | "meta" | "param" | "source" | "track" | "wbr"
    )
}
