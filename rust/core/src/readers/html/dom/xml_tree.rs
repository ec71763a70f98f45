//! Builds the tree of an XML file. Real feeds are often not well-formed, so nothing is an error.
//! Entities that a doctype declares are not expanded.

use ego_tree::{NodeId, Tree};
use html5ever::{LocalName, QualName, ns};

use super::limits::{DomError, MAX_OPEN_ELEMENTS};
use super::tokens::{Pieces, cdata};
use super::tree::{Element, Node, Syntax};
use crate::readers::html::scanner::{Ending, Scanner, Token};

pub(super) fn build(xml: &str) -> Result<Tree<Node>, DomError> {
    let (mut scanner, mut tree) = (Scanner::new(xml), Tree::new(Node::Document));
    let mut pieces = Pieces::new(xml, Syntax::Xml);
    let mut open: Vec<(LocalName, NodeId)> = Vec::new();
    loop {
        let parent = open.last().map_or(tree.root().id(), |&(_, id)| id);
        let mut parent = tree.get_mut(parent).expect("the node is of this tree");
        if let Some(declaration) = scanner.next_declaration(|| true) {
            parent.append(match cdata(declaration) {
                Some(text) => Node::Text(text.into()),
                None => Node::Verbatim(declaration.into()),
            });
            continue;
        }
        match scanner.next() {
            None => return Ok(tree),
            Some(Token::Text(text) | Token::Verbatim(text)) => {
                parent.append(Node::Text(pieces.decoded(text)));
            }
            Some(Token::Start(name)) => {
                let local = pieces.name(name);
                let (attributes, ending) = pieces.attributes(&mut scanner)?;
                let name = QualName::new(None, ns!(), local.clone());
                let id = parent.append(Node::Element(Element { name, attributes })).id();
                if ending == Ending::Open {
                    open.push((local, id));
                }
                if open.len() > MAX_OPEN_ELEMENTS {
                    return Err(DomError::TooDeep);
                }
            }
            Some(Token::End(name)) => {
                let name = pieces.name(name);
                if let Some(depth) = open.iter().rposition(|(own, _)| *own == name) {
                    open.truncate(depth);
                }
            }
        }
    }
}
