//! A page's headings: where each stands, and its text without kickers and dates.

use super::MAX_TITLE_BYTES;
use super::fitness::is_date;
use super::site::Site;
use super::statement::{Echo, Statement};
use crate::Span;
use crate::document::key::key_of;
use crate::readers::html::page::{BODY, Element, ElementId, Page};
use crate::readers::html::tags::Tag;
use crate::text::span_of;

/// Menus may have many headings before the headline, but few of the first level.
const MAX_HEADINGS: usize = 64;
const MAX_TOP_HEADINGS: usize = 32;
/// So many elements inside a heading are looked at, and so many around it.
const MAX_INNER: usize = 12;
const MAX_OUTER: usize = 24;
/// A logo's class is on the heading or this near it.
const LOGO_LEVELS: usize = 3;
const MAX_NAME_BYTES: usize = 256;
/// What is left of a heading without its kicker or subtitle is at least this share of it.
const MIN_PIECE_SHARE: f32 = 0.3;

/// What parts a kicker or a subtitle from the rest.
const MARKS: [char; 8] = [':', '：', '|', '-', '–', '—', '·', '•'];

/// Class names, without their hyphens and underscores.
const LOGO_NAMES: &[&str] =
    &["logo", "sitetitle", "sitename", "blogtitle", "blogname", "sitebranding", "sitedescription"];
#[rustfmt::skip]
const KICKER_NAMES: &[&str] = &[
    "kicker", "overline", "topline", "eyebrow", "roofline", "dachzeile", "pretitle", "supertitle",
    "subtitle", "subhead", "label", "badge", "category", "prefix", "sronly", "visuallyhidden",
    "screenreader", "editsection", "headerlink",
];

/// The part of the page that a heading is in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Region {
    Unmarked,
    /// `<article>` or `<main>`.
    Article,
    /// The page's own `<header>`.
    Banner,
    /// A menu, a side bar, a footer, a dialog, or what is hidden.
    Margin,
}

pub(super) struct Heading<'p> {
    element: ElementId,
    pub(super) level: u8,
    pub(super) span: Span,
    pub(super) text: &'p str,
    pub(super) key: String,
}

/// In reading order.
pub(super) fn headings<'p>(page: &'p Page) -> Vec<Heading<'p>> {
    let mut found: Vec<Heading> = Vec::new();
    for (id, element) in page.elements.iter().enumerate() {
        let Some(level) = level_of(element) else { continue };
        if element.text.len() > MAX_TITLE_BYTES || (level > 1 && found.len() >= MAX_HEADINGS) {
            continue;
        }
        let (span, text) = (element.text.clone(), text_at(page, &element.text));
        found.push(Heading { element: id, level, span, text, key: key_of(text) });
        if found.len() == MAX_HEADINGS + MAX_TOP_HEADINGS {
            break;
        }
    }
    found
}

fn level_of(element: &Element) -> Option<u8> {
    /// What ARIA gives a heading that states no level.
    const DEFAULT_LEVEL: u8 = 2;
    let is_marked =
        element.attributes.role == "heading" || element.attributes.itemprop == "headline";
    element.tag.heading_level().or(is_marked.then_some(DEFAULT_LEVEL))
}

fn text_at<'p>(page: &'p Page, span: &Span) -> &'p str {
    // An ornament that was taken back may have left an element's ends beyond its text.
    page.text.get(span.clone()).unwrap_or("").trim()
}

/// The first elements inside the one at `id`.
fn inner<'p, 'h>(page: &'p Page<'h>, id: ElementId) -> impl Iterator<Item = &'p Element<'h>> {
    page.elements[id + 1..].iter().take(MAX_INNER).take_while(move |inner| inner.parent >= id)
}

/// The element at `id` and the nearest around it.
fn outer<'p, 'h>(page: &'p Page<'h>, id: ElementId) -> impl Iterator<Item = &'p Element<'h>> {
    let ids = std::iter::successors(Some(id), |&id| Some(page.elements[id].parent));
    ids.take(MAX_OUTER).take_while(|&id| id != BODY).map(|id| &page.elements[id])
}

fn is_named(element: &Element, names: &[&str]) -> bool {
    [element.attributes.class, element.attributes.id].into_iter().any(|own| {
        let own = key_of(crate::text::head(own, MAX_NAME_BYTES));
        names.iter().any(|name| own.len() >= name.len() && own.contains(name))
    })
}

impl<'p> Heading<'p> {
    pub(super) fn region(&self, page: &Page) -> Region {
        let mut region = Region::Unmarked;
        for element in outer(page, self.element) {
            let attributes = &element.attributes;
            match (element.tag, attributes.role) {
                _ if attributes.is_hidden => return Region::Margin,
                (Tag::Nav | Tag::Aside | Tag::Footer | Tag::Dialog, _)
                | (_, "navigation" | "complementary" | "contentinfo" | "dialog") => {
                    return Region::Margin;
                }
                (Tag::Article | Tag::Main, _) | (_, "main" | "article") => return Region::Article,
                (Tag::Header, _) | (_, "banner") => region = Region::Banner,
                _ if matches!(attributes.id, "header" | "masthead") => region = Region::Banner,
                _ if matches!(attributes.id, "sidebar" | "footer") => return Region::Margin,
                _ => {}
            }
        }
        region
    }

    /// Where it leads, if all of it is a link to another place than itself.
    pub(super) fn link(&self, page: &'p Page) -> Option<&'p str> {
        let near = inner(page, self.element).chain(outer(page, self.element).take(LOGO_LEVELS));
        let mut links = near.filter(|one| one.tag == Tag::A && one.text.len() >= self.text.len());
        links.find_map(|link| link.attributes.href).filter(|address| !address.starts_with('#'))
    }

    pub(super) fn is_logo(&self, page: &Page, site: &Site) -> bool {
        let is_named_logo = || {
            let mut near = outer(page, self.element).take(LOGO_LEVELS);
            near.any(|element| {
                element.text.len() <= MAX_TITLE_BYTES && is_named(element, LOGO_NAMES)
            })
        };
        self.region(page) != Region::Article
            && (self.link(page).is_some_and(|address| site.is_home(address)) || is_named_logo())
    }

    /// One of several headings that are styled alike, as those of the entries in a list are.
    pub(super) fn is_card(&self, page: &Page) -> bool {
        const MIN_CARDS: usize = 4;
        let own = &page.elements[self.element];
        let is_alike = |other: &&Element| {
            other.tag == own.tag && other.attributes.class == own.attributes.class
        };
        self.level > 1 && page.elements.iter().filter(is_alike).nth(MIN_CARDS - 1).is_some()
    }

    /// As a section is, with "2." or "2.1".
    pub(super) fn is_numbered(&self) -> bool {
        let number = self.text.split(' ').next().unwrap_or("");
        number.contains('.') && number.bytes().all(|byte| byte == b'.' || byte.is_ascii_digit())
    }

    pub(super) fn echo(&self, statements: &[Statement]) -> Echo {
        echo_of(&self.key, statements)
    }

    /// Drops what the markup or the metadata shows to be no part of the headline.
    pub(super) fn narrow(&mut self, page: &'p Page, statements: &'p [Statement], site: &Site) {
        for element in inner(page, self.element) {
            let Some(rest) = self.without(page, &element.text) else { continue };
            let is_aside = element.tag == Tag::Time || is_named(element, KICKER_NAMES);
            if is_aside || is_date(text_at(page, &element.text)) {
                self.keep(page, rest);
            }
        }
        self.drop_leading_date(page);
        self.drop_name(page, site);
        if self.echo(statements) == Echo::Headline {
            self.punctuate(statements);
            return;
        }
        let Span { start, end } = self.span;
        let edges = inner(page, self.element).flat_map(|one| [one.text.start, one.text.end]);
        let breaks = page.text.get(start..end).unwrap_or("").match_indices('\n');
        let cuts = edges.chain(breaks.take(MAX_INNER).map(|(at, _)| start + at));
        let sides = cuts.filter(|&at| start < at && at < end).flat_map(|at| [start..at, at..end]);
        let pieces = sides.chain(inner(page, self.element).map(|one| one.text.clone()));
        let confirmed = pieces.filter(|piece| {
            self.is_large(piece)
                && echo_of(&key_of(text_at(page, piece)), statements) == Echo::Headline
        });
        if let Some(piece) = confirmed.min_by_key(Span::len).or_else(|| self.unglued(page)) {
            self.keep(page, piece);
        }
    }

    /// The headline beside a place where only the page's style parts two words, as in "JobsLatest".
    fn unglued(&self, page: &Page) -> Option<Span> {
        let Span { start, end } = self.span;
        let edges = inner(page, self.element).flat_map(|one| [one.text.start, one.text.end]);
        let mut sides = edges.filter(|&at| start < at && at < end).map(|at| (start..at, at..end));
        let (before, after) = sides.find(|(before, after)| {
            let side = |span: &Span| page.text.get(span.clone()).unwrap_or("");
            let (before, after) = (side(before), side(after));
            // A name in two colours, such as "YouTube", has no more words on one of its sides.
            before.ends_with(char::is_lowercase)
                && after.starts_with(char::is_uppercase)
                && before.contains(' ')
                && after.contains(' ')
        })?;
        Some(if 2 * before.len() >= after.len() { before } else { after })
    }

    /// Drops the site's name from after a bar or a dash.
    fn drop_name(&mut self, page: &'p Page, site: &Site) {
        let joints = [" | ", " - ", " – "].into_iter().filter_map(|joint| self.text.rfind(joint));
        let name_at = joints.max().filter(|&at| site.is_called(&key_of(&self.text[at..])));
        if let Some(at) = name_at {
            self.keep(page, self.span.start..span_of(&page.text, self.text).start + at);
        }
    }

    fn drop_leading_date(&mut self, page: &'p Page) {
        if !self.text.starts_with(char::is_numeric) {
            return;
        }
        let joints = [" - ", " – ", ": "].into_iter().filter_map(|joint| self.text.find(joint));
        let Some(at) = joints.min() else { return };
        if is_date(&self.text[..at]) {
            let start = span_of(&page.text, self.text).start + at;
            self.keep(page, start..self.span.end);
        }
    }

    /// Where only the page's style parts two lines of a heading, the metadata has a mark.
    fn punctuate(&mut self, statements: &'p [Statement]) {
        let is_same = |one: &&Statement| one.has_several_parts() && one.headline_key() == self.key;
        if let Some(same) = statements.iter().find(is_same)
            && !self.text.contains(MARKS)
        {
            self.text = same.headline();
        }
    }

    /// The rest of the heading, if `part` is at one of its ends and enough is left.
    fn without(&self, page: &Page, part: &Span) -> Option<Span> {
        let (before, after) = (self.span.start..part.start, part.end..self.span.end);
        let rest = match (text_at(page, &before), text_at(page, &after)) {
            ("", "") => return None,
            // A sentence that goes on in lower case has not had a kicker.
            ("", rest) if !rest.starts_with(char::is_lowercase) => after,
            (_, "") => before,
            _ => return None,
        };
        self.is_large(&rest).then_some(rest)
    }

    fn is_large(&self, piece: &Span) -> bool {
        piece.len() as f32 >= MIN_PIECE_SHARE * self.span.len() as f32
    }

    fn keep(&mut self, page: &'p Page, piece: Span) {
        self.text =
            text_at(page, &piece).trim_matches(|c: char| c.is_whitespace() || MARKS.contains(&c));
        (self.key, self.span) = (key_of(self.text), piece);
    }
}

fn echo_of(key: &str, statements: &[Statement]) -> Echo {
    statements.iter().map(|statement| statement.echo(key)).max().unwrap_or(Echo::None)
}
