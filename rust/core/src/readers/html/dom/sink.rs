//! Where html5ever's tree builder puts its nodes, and where its work is counted.

use std::borrow::Cow;
use std::cell::{Cell, Ref, RefCell};

use ego_tree::{NodeId, NodeMut, Tree};
use html5ever::tendril::StrTendril;
use html5ever::tree_builder::{ElementFlags, NodeOrText, QuirksMode, TreeSink};
use html5ever::{Attribute, QualName};

use super::limits::{Budget, DomError, MAX_ATTRIBUTES};
use super::tree::{Element, Node};

const MAX_RESERVED_NODES: usize = 1 << 16;

pub(super) struct Sink {
    tree: RefCell<Tree<Node>>,
    budget: Budget,
    /// The elements and attributes so far.
    parts: Cell<usize>,
}

impl Sink {
    pub(super) fn new(markup: &str) -> Self {
        // An element has two tags as a rule, and a text follows each.
        let tags = memchr::memchr_iter(b'<', markup.as_bytes()).count();
        let tree = RefCell::new(Tree::with_capacity(
            Node::Document,
            (tags + tags / 2).min(MAX_RESERVED_NODES),
        ));
        Self { tree, budget: Budget::new(markup.len()), parts: Cell::new(0) }
    }

    pub(super) fn check(&self) -> Result<(), DomError> {
        if self.budget.is_spent() || !self.budget.allows_parts(self.parts.get()) {
            return Err(DomError::TooTangled);
        }
        Ok(())
    }

    pub(super) fn is_newest_in_head(&self) -> bool {
        let tree = self.tree.borrow();
        let parent = tree.nodes().next_back().and_then(|newest| newest.parent());
        parent.and_then(|node| node.value().element()).is_some_and(|one| one.html_tag() == "head")
    }

    fn edit<T>(&self, id: NodeId, change: impl FnOnce(NodeMut<Node>) -> T) -> T {
        change(self.tree.borrow_mut().get_mut(id).expect("the node is of this tree"))
    }

    fn orphan(&self, node: Node) -> NodeId {
        self.tree.borrow_mut().orphan(node).id()
    }

    /// Texts that follow each other stay apart, which no reader of the tree minds.
    fn detached(&self, child: NodeOrText<NodeId>) -> NodeId {
        match child {
            NodeOrText::AppendText(text) => self.orphan(Node::Text(text)),
            NodeOrText::AppendNode(id) => {
                self.remove_from_parent(&id);
                id
            }
        }
    }

    fn has_parent(&self, id: NodeId) -> bool {
        self.edit(id, |mut node| node.parent().is_some())
    }
}

impl TreeSink for Sink {
    type Handle = NodeId;
    type Output = Tree<Node>;
    type ElemName<'a> = Ref<'a, QualName>;

    fn finish(self) -> Tree<Node> {
        self.tree.into_inner()
    }

    fn get_document(&self) -> NodeId {
        self.tree.borrow().root().id()
    }

    fn elem_name<'a>(&'a self, target: &'a NodeId) -> Ref<'a, QualName> {
        self.budget.spend(1);
        Ref::map(self.tree.borrow(), |tree| {
            let element = tree.get(*target).and_then(|node| node.value().element());
            &element.expect("the builder asks only for an element's name").name
        })
    }

    fn same_node(&self, one: &NodeId, other: &NodeId) -> bool {
        self.budget.spend(1);
        one == other
    }

    fn create_element(
        &self,
        name: QualName,
        attributes: Vec<Attribute>,
        _: ElementFlags,
    ) -> NodeId {
        self.parts.set(self.parts.get() + 1 + attributes.len());
        self.orphan(Node::Element(Element { name, attributes }))
    }

    fn create_comment(&self, markup: StrTendril) -> NodeId {
        self.orphan(Node::Verbatim(markup))
    }

    fn create_pi(&self, target: StrTendril, data: StrTendril) -> NodeId {
        self.create_comment(format!("<?{target} {data}?>").into())
    }

    fn append(&self, parent: &NodeId, child: NodeOrText<NodeId>) {
        self.edit(*parent, |mut parent| match child {
            NodeOrText::AppendText(text) => parent.append(Node::Text(text)).id(),
            NodeOrText::AppendNode(id) => parent.append_id(id).id(),
        });
    }

    fn append_before_sibling(&self, sibling: &NodeId, child: NodeOrText<NodeId>) {
        let child = self.detached(child);
        if self.has_parent(*sibling) {
            self.edit(*sibling, |mut sibling| sibling.insert_id_before(child).id());
        }
    }

    fn append_based_on_parent_node(
        &self,
        table: &NodeId,
        outer: &NodeId,
        child: NodeOrText<NodeId>,
    ) {
        if self.has_parent(*table) {
            self.append_before_sibling(table, child);
        } else {
            self.append(outer, child);
        }
    }

    fn remove_from_parent(&self, target: &NodeId) {
        self.edit(*target, |mut node| node.detach());
    }

    fn reparent_children(&self, old: &NodeId, new: &NodeId) {
        while let Some(child) = self.edit(*old, |mut old| old.first_child().map(|one| one.id())) {
            self.budget.spend(1);
            self.append(new, NodeOrText::AppendNode(child));
        }
    }

    fn add_attrs_if_missing(&self, target: &NodeId, added: Vec<Attribute>) {
        self.edit(*target, |mut node| {
            let Node::Element(Element { attributes, .. }) = node.value() else { return };
            for attribute in added {
                self.budget.spend(attributes.len());
                let is_new = attributes.iter().all(|own| own.name != attribute.name);
                if is_new && attributes.len() < MAX_ATTRIBUTES {
                    attributes.push(attribute);
                }
            }
        });
    }

    /// Selectors see into a template.
    fn get_template_contents(&self, template: &NodeId) -> NodeId {
        *template
    }

    fn allow_declarative_shadow_roots(&self, _: &NodeId) -> bool {
        false
    }

    fn append_doctype_to_document(&self, _: StrTendril, _: StrTendril, _: StrTendril) {}

    fn parse_error(&self, _: Cow<'static, str>) {}

    fn set_quirks_mode(&self, _: QuirksMode) {}
}
