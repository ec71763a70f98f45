//! An element as the `selectors` crate sees it. Only an id is compared with its letter case.

use std::cell::{Cell, RefCell};

use ego_tree::NodeId;
use foldhash::HashMap;
use std::fmt;

use selectors::OpaqueElement;
use selectors::attr::{AttrSelectorOperation, CaseSensitivity, NamespaceConstraint};
use selectors::bloom::BloomFilter;
use selectors::matching::{ElementSelectorFlags, MatchingContext};

use super::dialect::Test;
use super::selector::{NoPseudoElement, TestNumber, Types, Word};
use super::tree::{Dom, Element, Node, Place};
use crate::matching::SearchError;

/// One selector's run over one document.
pub(super) struct Search<'d> {
    pub(super) dom: &'d Dom,
    pub(super) tests: &'d [Test],
    /// The crate's questions have no way to fail, so a failure waits here.
    pub(super) failure: Cell<Option<SearchError>>,
    /// By test and element. An ancestor is asked about its text once for each element below it.
    pub(super) text_answers: RefCell<HashMap<(usize, NodeId), bool>>,
}

#[derive(Clone, Copy)]
pub(super) struct Candidate<'d> {
    search: &'d Search<'d>,
    node: Place<'d>,
    element: &'d Element,
}

impl<'d> Candidate<'d> {
    pub(super) fn new(search: &'d Search<'d>, node: Place<'d>) -> Option<Self> {
        Some(Self { search, node, element: node.value().element()? })
    }

    /// The first element of `nodes`. With the budget spent there is none, which ends the matching.
    fn first_of(&self, nodes: impl Iterator<Item = Place<'d>>) -> Option<Self> {
        let budget = &self.search.dom.budget;
        let mut counted = nodes.inspect(|_| budget.spend(1)).take_while(|_| !budget.is_spent());
        counted.find_map(|node| Self::new(self.search, node))
    }
}

impl fmt::Debug for Candidate<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "<{}>", self.element.tag())
    }
}

impl selectors::Element for Candidate<'_> {
    type Impl = Types;

    fn opaque(&self) -> OpaqueElement {
        OpaqueElement::new(self.element)
    }

    fn parent_element(&self) -> Option<Self> {
        self.first_of(self.node.ancestors())
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.first_of(self.node.prev_siblings())
    }

    fn next_sibling_element(&self) -> Option<Self> {
        self.first_of(self.node.next_siblings())
    }

    fn first_element_child(&self) -> Option<Self> {
        self.first_of(self.node.children())
    }

    fn has_local_name(&self, name: &Word) -> bool {
        self.element.name.local.eq_ignore_ascii_case(&name.0)
    }

    fn is_same_type(&self, other: &Self) -> bool {
        self.element.name == other.element.name
    }

    fn has_id(&self, id: &Word, _: CaseSensitivity) -> bool {
        self.element.attribute("id") == Some(&*id.0)
    }

    fn has_class(&self, name: &Word, _: CaseSensitivity) -> bool {
        let mut classes = self.element.classes().inspect(|_| self.search.dom.budget.spend(1));
        classes.any(|class| class.eq_ignore_ascii_case(&name.0))
    }

    fn match_non_ts_pseudo_class(&self, test: &TestNumber, _: &mut MatchingContext<Types>) -> bool {
        let Search { dom, tests, failure, text_answers } = self.search;
        let key = (test.0, self.node.id());
        let Some(test) = tests.get(test.0) else { return false };
        let holds = || {
            test.holds(dom, self.node, self.element).unwrap_or_else(|error| {
                failure.set(Some(error));
                false
            })
        };
        match test {
            Test::Text(..) => *text_answers.borrow_mut().entry(key).or_insert_with(holds),
            _ => holds(),
        }
    }

    fn is_empty(&self) -> bool {
        self.node.children().all(|child| matches!(child.value(), Node::Verbatim(_)))
    }

    fn is_root(&self) -> bool {
        self.node.parent().is_some_and(|parent| matches!(parent.value(), Node::Document))
    }

    /// Never asked: the dialect makes a test of each attribute selector.
    fn attr_matches(
        &self,
        _: &NamespaceConstraint<&Word>,
        _: &Word,
        _: &AttrSelectorOperation<&Word>,
    ) -> bool {
        false
    }

    // The rest is what only a browser has.

    fn is_html_element_in_html_document(&self) -> bool {
        false
    }

    fn has_namespace(&self, _: &Word) -> bool {
        false
    }

    fn parent_node_is_shadow_root(&self) -> bool {
        false
    }

    fn containing_shadow_host(&self) -> Option<Self> {
        None
    }

    fn is_pseudo_element(&self) -> bool {
        false
    }

    fn match_pseudo_element(&self, _: &NoPseudoElement, _: &mut MatchingContext<Types>) -> bool {
        false
    }

    fn is_link(&self) -> bool {
        false
    }

    fn is_html_slot_element(&self) -> bool {
        false
    }

    fn has_custom_state(&self, _: &Word) -> bool {
        false
    }

    fn imported_part(&self, _: &Word) -> Option<Word> {
        None
    }

    fn is_part(&self, _: &Word) -> bool {
        false
    }

    fn apply_selector_flags(&self, _: ElementSelectorFlags) {}

    fn add_element_unique_hashes(&self, _: &mut BloomFilter) -> bool {
        false
    }
}
