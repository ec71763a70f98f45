//! Which parts of a page a reader never sees as text. What a click would show counts as seen.

use std::cell::OnceCell;

use foldhash::HashSet;

use super::attributes::Attributes;
use super::page::{Element, Page, Run};
use super::tags::Tag;

/// The roles of a tab and of an accordion's section, and of what opens over the page instead.
const PANELS: [&str; 2] = ["tabpanel", "region"];
const OVERLAYS: [&str; 5] = ["dialog", "alertdialog", "menu", "listbox", "tooltip"];
/// How the words start with which a class or an id names what a script folds out.
const FOLDED: [&str; 10] = [
    "pane",
    "accordion",
    "collaps",
    "toggle",
    "spoiler",
    "answer",
    "more",
    "expand",
    "slide",
    "full",
];
const TABS: [&str; 4] = ["tab", "tabs", "tabcontent", "tabpanel"];
/// What highlighters call the number of a line, and a column of such numbers.
const LINE_NUMBERS: [&str; 6] = ["linenos", "lineno", "line-number", "linenumber", "ln", "lnt"];
const GUTTERS: [&str; 4] = ["linenos", "gutter", "blob-num", "hljs-ln-numbers"];
/// A hidden part with so many runs, and the first `<h1>` or most of the text, is the page itself.
/// It shows once it has loaded.
const RUNS_OF_PAGE: usize = 3;
/// In the class of a formula that is hidden because a picture shows it, as on Wikipedia.
const MATHML: &str = "mathml";

fn has_class(attributes: &Attributes, names: &[&str]) -> bool {
    attributes.class.split_ascii_whitespace().any(|class| names.contains(&class))
}

fn is_named_as_folded(attributes: &Attributes) -> bool {
    let is_folded = |word: &str| {
        let word = word.to_ascii_lowercase();
        TABS.contains(&word.as_str()) || FOLDED.iter().any(|start| word.starts_with(start))
    };
    let words = |name: &str| name.split(|c: char| !c.is_ascii_alphabetic()).any(is_folded);
    words(attributes.class) || words(attributes.id)
}

/// Whether an element inside a line is left out. A hidden block may yet turn out to be wanted.
#[inline(always)]
pub(super) fn is_unseen_inline(tag: Tag, attributes: &Attributes, in_listing: bool) -> bool {
    if attributes.is_hidden {
        return !PANELS.contains(&attributes.role);
    }
    if attributes.is_collapsed && tag != Tag::Other {
        return !is_named_as_folded(attributes) && !attributes.class.contains(MATHML);
    }
    // MathJax 2 keeps a formula's source in a script, and draws it beside that.
    let is_drawn_formula =
        || attributes.class.starts_with("MathJax") || attributes.class.starts_with("mjx-chtml");
    tag == Tag::Span && (is_drawn_formula() || (in_listing && has_class(attributes, &LINE_NUMBERS)))
}

/// For each element, whether it stays hidden.
pub(super) fn hidden_elements(page: &Page) -> Vec<bool> {
    let headline = OnceCell::new();
    let holds_headline = |element: &Element| {
        let first = headline.get_or_init(|| page.elements.iter().find(|own| own.tag == Tag::H1));
        first.is_some_and(|own| {
            element.text.start <= own.text.start && own.text.end <= element.text.end
        })
    };
    let is_page = |element: &Element| {
        let starts_before = |end: usize| page.runs.partition_point(|run| run.text.start < end);
        (2 * element.text.len() > page.text.len() || holds_headline(element))
            && starts_before(element.text.end) - starts_before(element.text.start) >= RUNS_OF_PAGE
    };
    let controlled = OnceCell::<HashSet<&str>>::new();
    let opens = |attributes: &Attributes| {
        let ids = || page.controlled.iter().flat_map(|ids| ids.split_ascii_whitespace()).collect();
        let is_controlled =
            !attributes.id.is_empty() && controlled.get_or_init(ids).contains(attributes.id);
        PANELS.contains(&attributes.role)
            || (is_controlled && !OVERLAYS.contains(&attributes.role))
            || (!attributes.is_hidden && is_named_as_folded(attributes))
    };
    page.inherited(false, |outer, element| {
        let Attributes { is_hidden, is_collapsed, .. } = element.attributes;
        let is_closed = is_hidden || (is_collapsed && !element.attributes.class.contains(MATHML));
        outer || (is_closed && !opens(&element.attributes) && !is_page(element))
    })
}

/// Whether a run is the numbers beside a listing that is laid out as a table.
pub(super) fn is_gutter(page: &Page, run: &Run) -> bool {
    let is_figure = |byte: u8| byte.is_ascii_digit() || byte.is_ascii_whitespace();
    let ids = std::iter::successors(Some(run.element), |&id| {
        Some(page.elements[id].parent).filter(|&parent| parent < id)
    });
    page.text[run.text.clone()].bytes().all(is_figure)
        && (ids.map(|id| &page.elements[id]).find(|element| element.tag == Tag::Td))
            .is_some_and(|cell| has_class(&cell.attributes, &GUTTERS))
}
