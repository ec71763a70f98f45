//! What a reader passes over: menus, the page's footer, and what a browser does not show.

use super::page::{BODY, Element, Page, Run};
use super::tags::Tag;
use super::unseen;

const ROLES: [&str; 5] = ["navigation", "search", "menu", "menubar", "contentinfo"];
const NAMES: [&str; 6] = ["nav", "navbar", "navigation", "breadcrumb", "breadcrumbs", "footer"];
/// A run with this much text outside links is prose, wherever an unclosed tag has put it.
const PROSE_BYTES: usize = 200;
/// `<noscript>` with less than this only asks for JavaScript. With more, it is the page itself.
const FALLBACK_PAGE_BYTES: usize = 500;

/// For each run, whether the default text leaves it out.
pub(super) fn skipped_runs(page: &Page) -> Vec<bool> {
    let in_navigation = page.inherited(false, |outer, element| outer || is_navigation(element));
    let is_hidden = unseen::hidden_elements(page);
    let fallback_bytes = page.runs.iter().filter(|run| run.is_fallback).map(|run| run.text.len());
    let skips_fallback = fallback_bytes.sum::<usize>() < FALLBACK_PAGE_BYTES;
    let is_skipped = |run: &Run| {
        let is_prose = run.text.len() - run.link_bytes >= PROSE_BYTES;
        (in_navigation[run.element] && !is_prose)
            || is_hidden[run.element]
            || (run.is_fallback && skips_fallback)
            || unseen::is_gutter(page, run)
    };
    page.runs.iter().map(is_skipped).collect()
}

fn is_navigation(element: &Element) -> bool {
    let attributes = &element.attributes;
    let is_named = |name| NAMES.contains(&name);
    (!attributes.role.is_empty() && ROLES.contains(&attributes.role))
        || match element.tag {
            Tag::Nav => true,
            Tag::Footer => element.parent == BODY,
            Tag::Div | Tag::Ul => {
                let classes = || attributes.class.split_ascii_whitespace();
                is_named(attributes.id)
                    || (may_be_named(attributes.class) && classes().any(is_named))
            }
            _ => false,
        }
}

/// Spares most classes the splitting: each of `NAMES` has one of these pairs of letters.
fn may_be_named(class: &str) -> bool {
    let pairs = class.as_bytes().iter().zip(class.as_bytes().iter().skip(1));
    // It does not stop early, so that it compiles to vector code.
    pairs.fold(false, |found, (&one, &next)| {
        found
            | ((one == b'a') & (next == b'v'))
            | ((one == b'm') & (next == b'b'))
            | ((one == b'o') & (next == b'o'))
    })
}
