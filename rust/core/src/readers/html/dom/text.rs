//! The text of an element.

use ego_tree::iter::Edge;

use super::tree::{Dom, Element, Node, Place};

/// With white space collapsed, and without scripts and styles.
pub(super) fn whole(dom: &Dom, top: Place) -> String {
    let mut text = String::new();
    let mut keeping = top.ancestors().filter(|&outer| keeps_space(outer)).count();
    for edge in top.traverse() {
        dom.budget.spend(1);
        let (Edge::Open(node) | Edge::Close(node)) = edge;
        let opens = matches!(edge, Edge::Open(_));
        match node.value() {
            Node::Text(piece) if opens && !is_code(node) => {
                push(dom, &mut text, piece, keeping > 0)
            }
            Node::Element(element) => {
                if parts_words(element) {
                    push_space(&mut text);
                }
                if keeps_space(node) {
                    keeping = if opens { keeping + 1 } else { keeping - 1 };
                }
            }
            _ => {}
        }
    }
    text
}

/// The same without the text of child elements.
pub(super) fn own(dom: &Dom, parent: Place) -> String {
    let mut text = String::new();
    let is_kept = keeps_space(parent) || parent.ancestors().any(keeps_space);
    for node in parent.children() {
        match node.value() {
            Node::Text(piece) if !is_code(node) => push(dom, &mut text, piece, is_kept),
            Node::Element(element) if element.tag() == "br" => push_space(&mut text),
            _ => {}
        }
    }
    text
}

/// The bodies of the scripts and styles.
pub(super) fn data(dom: &Dom, top: Place) -> String {
    let mut text = String::new();
    for node in top.descendants() {
        dom.budget.spend(1);
        match node.value() {
            Node::Text(piece) if is_code(node) => push(dom, &mut text, piece, true),
            _ => {}
        }
    }
    text
}

fn push(dom: &Dom, text: &mut String, piece: &str, keeps_space: bool) {
    dom.budget.spend(piece.len());
    if keeps_space {
        return text.push_str(piece);
    }
    for character in piece.chars() {
        match character {
            ' ' | '\t' | '\n' | '\x0c' | '\r' | '\u{a0}' => push_space(text),
            // A soft hyphen and a zero-width space only say where a line may break.
            '\u{ad}' | '\u{200b}' => {}
            _ => text.push(character),
        }
    }
}

fn push_space(text: &mut String) {
    if !text.is_empty() && !text.ends_with(' ') {
        text.push(' ');
    }
}

fn is_code(text: Place) -> bool {
    let parent = text.parent().and_then(|parent| parent.value().element());
    // An XML file's elements have no namespace, and mean what they like.
    parent.is_some_and(|one| matches!(one.tag(), "script" | "style") && !one.name.ns.is_empty())
}

fn keeps_space(node: Place) -> bool {
    node.value().element().is_some_and(|one| matches!(one.tag(), "pre" | "textarea" | "plaintext"))
}

#[rustfmt::skip]
fn parts_words(element: &Element) -> bool {
    matches!(
        element.tag(),
        "address" | "article" | "aside" | "blockquote" | "body" | "br" | "caption" | "center"
            | "dd" | "details" | "dialog" | "dir" | "div" | "dl" | "dt" | "fieldset" | "figcaption"
            | "figure" | "footer" | "form" | "h1" | "h2" | "h3" | "h4" | "h5" | "h6" | "head"
            | "header" | "hgroup" | "hr" | "legend" | "li" | "link" | "main" | "menu" | "nav"
            | "noscript" | "ol" | "option" | "p" | "pre" | "section" | "summary" | "svg" | "table"
            | "td" | "template" | "th" | "title" | "tr" | "ul"
    )
}
