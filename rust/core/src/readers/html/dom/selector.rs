//! A compiled selector, and the types that the `selectors` crate parses it into.

use std::cell::Cell;
use std::fmt;

use cssparser::{CowRcStr, ParseError, ToCss};
use ego_tree::NodeId;
use html5ever::LocalName;
use precomputed_hash::PrecomputedHash;
use selectors::matching::{
    MatchingContext, MatchingForInvalidation, MatchingMode, NeedsSelectorFlags, QuirksMode,
    SelectorCaches, matches_selector_list,
};
use selectors::parser::{self, ParseRelative, SelectorList, SelectorParseErrorKind};

use super::dialect::{TEST, Test, Translation};
use super::element::{Candidate, Search};
use super::limits::DomError;
use super::tree::Dom;

/// A CSS selector, with jsoup's additions.
pub struct Selector {
    list: SelectorList<Types>,
    tests: Vec<Test>,
}

impl Selector {
    /// Compiles `selector`.
    pub fn new(selector: &str) -> Result<Self, DomError> {
        const SHOWN_BYTES: usize = 200;
        let shown = crate::text::head(selector, SHOWN_BYTES);
        let refusal = |problem| DomError::Selector { selector: shown.into(), problem };
        let Translation { css, tests } = Translation::of(selector).map_err(refusal)?;
        let mut input = cssparser::Parser::new(&css);
        let list = SelectorList::parse(&Grammar, &mut input, ParseRelative::No)
            .map_err(|_| refusal("check its names, pseudo-classes and combinators".into()))?;
        Ok(Self { list, tests })
    }

    /// Whether it has a pattern that can take long even on a short text.
    pub fn backtracks(&self) -> bool {
        self.tests.iter().any(Test::backtracks)
    }

    /// The elements that it picks, in document order.
    pub(super) fn select(&self, dom: &Dom) -> Result<Vec<NodeId>, DomError> {
        let search = Search {
            dom,
            tests: &self.tests,
            failure: Cell::new(None),
            text_answers: Default::default(),
        };
        let mut caches = SelectorCaches::default();
        let mut context = MatchingContext::new(
            MatchingMode::Normal,
            None,
            &mut caches,
            QuirksMode::NoQuirks,
            NeedsSelectorFlags::No,
            MatchingForInvalidation::No,
        );
        let mut found = Vec::new();
        for node in dom.tree.root().descendants() {
            let Some(candidate) = Candidate::new(&search, node) else { continue };
            if matches_selector_list(&self.list, &candidate, &mut context) {
                found.push(node.id());
            }
            dom.budget.check()?;
            if let Some(error) = search.failure.take() {
                return Err(DomError::Search(error.to_string()));
            }
        }
        Ok(found)
    }
}

struct Grammar;

impl<'i> parser::Parser<'i> for Grammar {
    type Impl = Types;
    type Error = SelectorParseErrorKind;

    fn parse_is_and_where(&self) -> bool {
        true
    }

    fn parse_has(&self) -> bool {
        true
    }

    /// A mistake inside `:is()` is an error, as it is elsewhere.
    fn allow_forgiving_selectors(&self) -> bool {
        false
    }

    fn parse_non_ts_functional_pseudo_class(
        &self,
        name: CowRcStr<'i>,
        argument: &mut cssparser::Parser<'i>,
        _after_part: bool,
    ) -> Result<TestNumber, ParseError<Self::Error>> {
        match usize::try_from(argument.expect_integer()?) {
            Ok(number) if &*name == TEST => Ok(TestNumber(number)),
            _ => Err(ParseError::custom(SelectorParseErrorKind::UnsupportedPseudoClassOrElement)),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Types;

impl parser::SelectorImpl for Types {
    type AttrValue = Word;
    type Identifier = Word;
    type LocalName = Word;
    type NamespacePrefix = Word;
    type NamespaceUrl = Word;
    type BorrowedNamespaceUrl = Word;
    type BorrowedLocalName = Word;
    type NonTSPseudoClass = TestNumber;
    type PseudoElement = NoPseudoElement;
    type ExtraMatchingData<'a> = ();
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Word(pub(super) LocalName);

impl From<&str> for Word {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl PrecomputedHash for Word {
    fn precomputed_hash(&self) -> u32 {
        self.0.precomputed_hash()
    }
}

impl ToCss for Word {
    fn to_css<W: fmt::Write>(&self, css: &mut W) -> fmt::Result {
        cssparser::serialize_identifier(&self.0, css)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct TestNumber(pub(super) usize);

impl parser::NonTSPseudoClass for TestNumber {
    fn is_active_or_hover(&self) -> bool {
        false
    }

    fn is_user_action_state(&self) -> bool {
        false
    }
}

impl ToCss for TestNumber {
    fn to_css<W: fmt::Write>(&self, css: &mut W) -> fmt::Result {
        write!(css, ":{TEST}({})", self.0)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum NoPseudoElement {}

impl parser::PseudoElement for NoPseudoElement {}

impl ToCss for NoPseudoElement {
    fn to_css<W: fmt::Write>(&self, _: &mut W) -> fmt::Result {
        match *self {}
    }
}
