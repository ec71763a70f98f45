//! A page's title, summary, author, day and language, from its metadata and its byline.

use super::byline::Bylines;
use super::headline::Site;
use super::main_content::MainContent;
use super::page::Page;
use crate::document::day::{Day, Order};
use crate::document::{Metadata, stand_ins};

const AUTHOR_TAGS: [&str; 7] = [
    "citation_author",
    "author",
    "dc.creator",
    "dcterms.creator",
    "article:author",
    "parsely-author",
    "sailthru.author",
];
/// How the names of the `<meta>` tags with the day of publication end, the most trusted first.
const DAY_TAGS: [&str; 12] = [
    "published_time",
    "datepublished",
    "publication_date",
    "publishtime",
    "pubdate",
    "pub-date",
    "publishdate",
    "publish-date",
    "publish_date",
    "issued",
    "citation_date",
    "created",
];
const PLAIN_DAY_TAGS: [&str; 4] = ["date", "dc.date", "dcterms.date", "sailthru.date"];
const MAX_NAMES: usize = 32;

pub(super) fn of(page: &Page, site: &Site, main: &MainContent, skipped: &[bool]) -> Metadata {
    let (metadata, language) = (&page.metadata, page.metadata.language());
    let bylines = std::cell::LazyCell::new(|| {
        (!main.is_catalogue).then(|| Bylines::of(page, main.headline, &main.is_main, skipped))
    });
    let is_person = |name: &str| {
        !stand_ins::is_no_author(name) && (!site.is_named(name) || metadata.is_personal(name))
    };
    let linked = || {
        joined_names(metadata.linked("\"author\"").into_iter(), is_person)
            .filter(|_| !main.is_catalogue)
    };
    let in_tags = |tags: &[&str]| {
        tags.iter().find_map(|tag| joined_names(metadata.all_named(tag), is_person))
    };
    let shown = || Some(bylines.as_ref()?.authors().find(|name| is_person(name))?.to_owned());
    let creator = in_tags(&AUTHOR_TAGS[..1])
        .or_else(linked)
        .or_else(|| in_tags(&AUTHOR_TAGS[1..]))
        .or_else(shown);

    let in_tags =
        || DAY_TAGS.iter().find_map(|end| metadata.ending_in(end).find_map(Day::first_in));
    let linked = |key| metadata.linked(key).iter().find_map(|value| Day::first_in(value));
    let date = in_tags()
        .or_else(|| linked("\"datePublished\""))
        .or_else(|| Day::first_in(&metadata.named(&PLAIN_DAY_TAGS)?))
        .or_else(|| linked("\"dateCreated\""))
        .or_else(|| bylines.as_ref()?.day(order_in(language.as_deref())))
        .or_else(|| day_in_address(&metadata.address()?));
    Metadata {
        title: metadata.title(),
        description: metadata.description(),
        creator,
        date,
        language,
    }
}

/// `en-US` is what templates say all over the world, but the pages that mean it are the most.
fn order_in(language: Option<&str>) -> Order {
    match language {
        Some("en-US") => Order::MonthFirst,
        None | Some("en" | "en-CA") => Order::Unknown,
        Some(_) => Order::DayFirst,
    }
}

/// As in `/2031/05/03/dues` or `/20310503/dues`.
pub fn day_in_address(address: &str) -> Option<Day> {
    let path = address.split(['?', '#']).next()?.split_once("://")?.1.split_once('/')?.1;
    let is_year = |at: usize| path[at..].starts_with("20") || path[at..].starts_with("19");
    let steps = std::iter::once(0).chain(path.match_indices(['/', '-', '_']).map(|(at, _)| at + 1));
    steps.filter(|&at| is_year(at)).find_map(|at| {
        let rest = &path[at..];
        let has_word = |own: &str| {
            own.len() > "2031/may/03".len() && own.as_bytes()["2031/".len()].is_ascii_alphabetic()
        };
        let most = if has_word(rest) { "2031/may/03".len() } else { "2031/05/03".len() };
        let is_whole = !rest.as_bytes().get(most).is_some_and(u8::is_ascii_digit);
        Day::packed(rest)
            .or_else(|| Day::first_in(crate::text::head(rest, most)).filter(|_| is_whole))
    })
}

/// Several authors are parted by semicolons, since a name may have a comma.
fn joined_names(
    stated: impl Iterator<Item = String>,
    is_person: impl Fn(&str) -> bool,
) -> Option<String> {
    let mut names: Vec<String> = Vec::new();
    for text in stated.take(MAX_NAMES) {
        let name = text.strip_prefix("By ").or(text.strip_prefix("by ")).unwrap_or(&text);
        let name = name.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')).unwrap_or(name);
        // What follows a dash or a bar is the author's post, or the site.
        let name = [" - ", " | ", " – "]
            .iter()
            .fold(name, |name, joint| name.split(joint).next().unwrap_or(name));
        // `article:author` is often the address of a profile, and `author` that of a mailbox.
        let is_address = name.contains("://") || (name.contains('@') && !name.contains(' '));
        if !is_address && is_person(name) && !names.iter().any(|known| known == name) {
            names.push(name.to_owned());
        }
    }
    (!names.is_empty()).then(|| names.join("; "))
}
