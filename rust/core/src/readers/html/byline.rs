//! The author and the day that a page shows beside its headline, or under its text.

use regex_automata::meta::Regex;

use super::cues::{Cue, Cues, Naming};
use super::page::{BODY, Element, Page, Run};
use crate::Span;
use crate::document::day::{Day, Order, month_called};
use crate::lazy::Lazy;
use crate::text::{head, span_of};

/// A byline is within so many runs above the headline, below it, or after the text.
const RUNS_ABOVE: usize = 4;
const RUNS_BELOW: usize = 24;
const RUNS_AFTER: usize = 4;
/// A longer run is prose. A summary may come before the byline, but no more prose than the second.
const MAX_BYLINE_BYTES: usize = 160;
const MAX_LEAD_BYTES: usize = 450;
/// The names of so many elements around a run are read.
const LEVELS: usize = 4;
const MAX_NAME_WORDS: usize = 12;
/// So many letters stand for a portrait.
const MAX_INITIALS: usize = 2;
/// So many words may come before "by", as in "This post was written by".
const MAX_LABEL_WORDS: usize = 5;

/// In a class, or in the address of a link.
static AUTHOR_MARKS: Lazy<[Regex; 2]> = Lazy::new(|| {
    let names = "[Aa]uthor|[Bb]yline|autor|auteur|[Uu]ser-?(?:[Nn]ame|details)|creator|writer";
    let profiles = "/(?:author|autor|auteur|u/|users?/|members/|profile)|memberlist";
    [names, profiles].map(|pattern| Regex::new(pattern).expect("the pattern is valid"))
});
/// The classes of a member's profile, which has the day on which they joined.
const PROFILES: [&str; 5] = ["profile", "joined", "userinfo", "user-info", "userExtras"];
/// Words with a capital that follow a name, or stand in its place.
#[rustfmt::skip]
const NO_NAMES: [&str; 23] = [
    "Published", "Updated", "Posted", "Last", "On", "In", "Written", "By", "Author", "Writer",
    "Contributing", "Staff", "Founder", "Offline", "Online", "View", "Name", "Home", "This", "Category",
 "Topic", "Reviewer", "Expert",
];
#[rustfmt::skip]
const BY: [&str; 15] = [
    "by", "von", "par", "por", "door", "av", "af", "author", "authors", "author(s)", "autor", "autorin",
    "auteur", "Автор", "作者",
];
/// Those who did not write it.
const HELPERS: [&str; 8] =
    ["reviewed", "edited", "checked", "photo", "sponsored", "powered", "sort", "filter"];
/// The words in lower case that a name, or a list of names, may have.
const PARTICLES: [&str; 16] = [
    "and", "&", "und", "et", "y", "e", "de", "da", "del", "di", "van", "von", "der", "la", "al",
    "the",
];

pub(super) struct Bylines<'p> {
    page: &'p Page<'p>,
    /// The run with which the document starts.
    start: usize,
    /// The runs that may be one, the likeliest first.
    runs: Vec<usize>,
    /// The main content, and the runs just after it.
    further: Span,
}

impl<'p> Bylines<'p> {
    pub(super) fn of(
        page: &'p Page,
        headline: Option<usize>,
        is_main: &[bool],
        skipped: &[bool],
    ) -> Self {
        let start = headline.or(is_main.iter().position(|&own| own)).unwrap_or(0);
        let end = is_main.iter().rposition(|&own| own).map_or(0, |last| last + 1);
        let is_short = |&at: &usize| page.runs[at].text.len() <= MAX_BYLINE_BYTES;
        let mut prose = 0;
        let below = (start..page.runs.len()).filter(|&at| !skipped[at]).take(RUNS_BELOW);
        let below = below.take_while(|at| {
            prose += if is_short(at) || !is_main[*at] { 0 } else { page.runs[*at].text.len() };
            prose <= MAX_LEAD_BYTES
        });
        let above = (0..start).rev().take(RUNS_ABOVE);
        let further = start.min(end)..page.runs.len().min(end + RUNS_AFTER);
        let runs = below.chain(above).filter(|&at| Some(at) != headline && !skipped[at]);
        Self { page, start, further, runs: runs.filter(is_short).collect() }
    }

    fn text_of(&self, span: &Span) -> &'p str {
        self.page.text.get(span.clone()).unwrap_or("").trim()
    }

    fn around(&self, run: &Run) -> impl Iterator<Item = &'p Element<'p>> {
        let elements = &self.page.elements;
        let ids = std::iter::successors(Some(run.element), |&id| Some(elements[id].parent));
        ids.take(LEVELS).take_while(|&id| id != BODY).map(|id| &elements[id])
    }

    fn inside(&self, run: &Run) -> impl Iterator<Item = &'p Element<'p>> {
        let (elements, span) = (&self.page.elements, run.text.clone());
        let first = elements.partition_point(|element| element.text.start + 1 < span.start);
        let starting = elements[first..].iter().take_while(move |own| own.text.start < span.end);
        starting.filter(move |own| own.text.end <= span.end)
    }

    /// In a teaser, a review or the like, which has a byline of its own.
    fn is_elsewhere(&self, run: &Run) -> bool {
        const OTHERS: Cues =
            Cues::of(&[Cue::Related, Cue::Notice, Cue::Menu, Cue::Promotion, Cue::Review]);
        let start = self.page.runs[self.start].text.start;
        let mut apart = self.around(run).take_while(|element| !element.text.contains(&start));
        apart.any(|element| Naming::of(element, false).cues.meets(OTHERS))
    }

    pub(super) fn day(&self, order: Order) -> Option<Day> {
        let runs = || self.runs.iter().map(|&at| &self.page.runs[at]);
        let marked = |run: &Run| {
            let times = &self.page.metadata.times;
            let next = times.partition_point(|(place, _)| place + 1 < run.text.start);
            Day::first_in(times.get(next).filter(|(place, _)| *place < run.text.end)?.1)
        };
        let written = |run: &Run| {
            let day = Day::first_by(self.text_of(&run.text), order)?;
            (!is_sentence(self.text_of(&run.text))).then_some(day)
        };
        let is_of_member = |run: &Run| {
            let is_profile = |class: &str| PROFILES.iter().any(|name| class.contains(name));
            self.around(run).any(|element| is_profile(element.attributes.class))
                || self.text_of(&run.text).starts_with("Join")
        };
        let is_own = |run: &Run| !is_of_member(run) && !self.is_elsewhere(run);
        let near =
            runs().find_map(|run| marked(run).or_else(|| written(run)).filter(|_| is_own(run)));
        let mut signed = self.page.runs[self.further.clone()]
            .iter()
            .filter(|run| run.text.len() <= MAX_BYLINE_BYTES);
        near.or_else(|| signed.find_map(|run| marked(run).filter(|_| is_own(run))))
    }

    /// The names that it may give, the likeliest first.
    pub(super) fn authors(&self) -> impl Iterator<Item = &'p str> {
        let near = self.runs.iter().filter_map(|&at| {
            let labelled = self.labelled(at);
            if labelled.is_some_and(|(label, _)| names_helper(label)) {
                return None;
            }
            let run = &self.page.runs[at];
            let written = labelled.and_then(|(label, rest)| names_after(label, rest));
            let several = written.filter(|names| has_several(names));
            let names =
                several.or_else(|| self.marked(run)).or(written).or_else(|| self.enclosed(run));
            names.filter(|_| !self.is_elsewhere(run))
        });
        // A post or a blog may be signed. The first name is its author's, and the others reply.
        let signed = self.page.runs[self.further.clone()].iter().filter_map(|run| {
            let is_byline = run.text.len() <= MAX_BYLINE_BYTES
                && self.around(run).chain(self.inside(run)).any(is_called_author);
            is_byline.then(|| {
                self.marked(run).or_else(|| self.enclosed(run)).filter(|_| !self.is_elsewhere(run))
            })?
        });
        near.chain(signed.take(1))
    }

    /// The label of a run, which may be all of the run before, and what follows it.
    fn labelled(&self, at: usize) -> Option<(&'p str, &'p str)> {
        let text = self.text_of(&self.page.runs[at].text);
        after_label(text).or_else(|| {
            let before = self.text_of(&self.page.runs[at.checked_sub(1)?].text);
            let (label, rest) = after_label(head(before, MAX_BYLINE_BYTES))?;
            rest.is_empty().then_some((label, text))
        })
    }

    /// In an element of the run that is marked as its author.
    fn marked(&self, run: &Run) -> Option<&'p str> {
        let marked = self.inside(run).filter(|element| marks_author(element));
        let names = marked.filter_map(|element| names_in(self.text_of(&element.text)));
        // Of a byline and the name in it, the name.
        names.reduce(
            |outer, inner| {
                if outer.starts_with(inner) && !has_several(outer) { inner } else { outer }
            },
        )
    }

    /// At the start of a run in a box about the author.
    fn enclosed(&self, run: &Run) -> Option<&'p str> {
        let is_small = |element: &&Element| element.text.len() <= 2 * MAX_BYLINE_BYTES;
        let names = names_at_start(self.text_of(&run.text)).filter(|names| names.contains(' '))?;
        self.around(run).take_while(is_small).any(marks_author).then_some(names)
    }
}

/// A byline has few words in lower case, and with a full stop fewer still.
fn is_sentence(text: &str) -> bool {
    const MOST_WORDS: usize = 6;
    const MOST_BEFORE_STOP: usize = 2;
    let most = if text.ends_with(['.', '。']) { MOST_BEFORE_STOP } else { MOST_WORDS };
    text.split(' ').filter(|word| word.starts_with(char::is_lowercase)).count() > most
}

fn is_called_author(element: &Element) -> bool {
    element.attributes.itemprop == "author" || AUTHOR_MARKS[0].is_match(element.attributes.class)
}

fn marks_author(element: &Element) -> bool {
    is_called_author(element)
        || element.attributes.href.is_some_and(|to| AUTHOR_MARKS[1].is_match(to))
}

fn has_several(names: &str) -> bool {
    [" and ", " & ", " und ", " et "].iter().any(|joint| names.contains(joint))
}

fn names_helper(label: &str) -> bool {
    let label = label.to_lowercase();
    HELPERS.iter().any(|word| label.contains(word))
}

/// A label such as "Written by" or "Autor:", and what follows it.
fn after_label(text: &str) -> Option<(&str, &str)> {
    const GAPS: [char; 4] = [' ', ':', '：', '\n'];
    let mut words = text.split(GAPS).filter(|word| word.starts_with(char::is_alphabetic));
    let opens = |word: &&str| BY.iter().any(|by| word.eq_ignore_ascii_case(by));
    // Only English says "by" after other words without being a sentence.
    let label = words
        .next()
        .filter(opens)
        .or_else(|| words.take(MAX_LABEL_WORDS).find(|word| word.eq_ignore_ascii_case("by")))?;
    let (label, rest) = text.split_at(span_of(text, label).end);
    Some((label, rest.trim_start_matches(GAPS)))
}

/// After "by", one word by itself may be a user's name.
fn names_after<'t>(label: &str, rest: &'t str) -> Option<&'t str> {
    let is_english = label.ends_with("by") || label.ends_with("By");
    let rest = rest.split(" | ").next()?;
    if is_english { names_in(rest) } else { names_at_start(rest) }
}

/// In an element that is marked as the author, where a user's name may be in lower case.
fn names_in(text: &str) -> Option<&str> {
    let rest = after_label(text).map_or(text, |(_, rest)| rest);
    let is_user_name = !rest.contains([' ', '\n', ':', '*', '@'])
        && rest.chars().count() > 2
        && !NO_NAMES.contains(&rest);
    if is_user_name { Some(rest) } else { names_at_start(rest) }
}

/// The names with which `text` starts: its words with capitals, up to a mark or a date.
fn names_at_start(text: &str) -> Option<&str> {
    let text = text.split(['|', '•', '·', '–', '—', '\n', '(', '/', '»']).next()?.trim();
    let (mut words, mut end) = (text.split(' ').peekable(), 0);
    for _ in 0..MAX_NAME_WORDS {
        let word = words.next().unwrap_or_default();
        let is_date =
            words.peek().is_some_and(|next| next.starts_with(|c: char| c.is_ascii_digit()))
                && month_called(word.trim_end_matches(['.', ','])).is_some();
        let is_name = word.starts_with(|c: char| c.is_alphabetic() && !c.is_lowercase());
        let is_label = word.ends_with(':') || NO_NAMES.contains(&word);
        if is_date || is_label || !(is_name || PARTICLES.contains(&word)) {
            let names = text[..end].trim_end_matches(',');
            return (names.chars().count() > MAX_INITIALS).then_some(names);
        } else if is_name {
            end = span_of(text, word).end;
        }
    }
    None
}
