//! A title in the metadata, cut into its parts: the headline, sections and the site's name.

use std::cmp::Reverse;
use std::ops::Range;

use super::fitness::{Fitness, fitness};
use super::site::Site;
use crate::Span;
use crate::document::key::key_of;
use crate::readers::html::page::Page;
use crate::text::{first, is_unspaced, last};

const MAX_PARTS: usize = 12;
/// Of several parts the longest is the headline, where the first counts this many times its length,
/// and so does one that the page shows.
const FIRST_PART_FACTOR: usize = 2;
const SHOWN_PART_FACTOR: usize = 2;
/// A longer part is no name of a site, unless the page says so.
const MAX_NAME_WORDS: usize = 5;
const MAX_NAME_CHARS: usize = 40;

/// A part that is so much longer than the one taken for the headline may be the headline after all.
const NAME_LEEWAY_BYTES: usize = 10;

/// What stands between two parts.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Joint {
    /// Headlines have these too.
    Colon,
    Dash,
    /// A bar, a bullet or an arrow, which no headline has.
    Bar,
}

#[derive(Clone)]
struct Part {
    text: Span,
    key: Span,
    before: Joint,
}

/// Which parts of a statement a heading repeats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Echo {
    None,
    /// Some that were taken for a section or the site.
    Margin,
    /// The first, some of those that were taken for the headline, or any beside a mere label.
    Piece,
    Headline,
}

#[derive(Clone)]
pub(super) struct Statement {
    pub(super) source: &'static str,
    pub(super) text: String,
    key: String,
    parts: Vec<Part>,
    /// The parts that are taken for the headline.
    kept: Range<usize>,
}

impl Statement {
    pub(super) fn new(source: &'static str, text: String) -> Self {
        let mut key = String::with_capacity(text.len());
        let mut parts = Vec::new();
        for (span, before) in cut(&text) {
            let start = key.len();
            key.push_str(&key_of(&text[span.clone()]));
            parts.push(Part { text: span, key: start..key.len(), before });
        }
        Self { source, kept: 0..parts.len(), text, key, parts }
    }

    /// The same text from another source.
    pub(super) fn repeated_in(&self, source: &'static str) -> Self {
        Self { source, ..self.clone() }
    }

    pub(super) fn headline(&self) -> &str {
        self.text_of(&self.kept)
    }

    pub(super) fn headline_key(&self) -> &str {
        self.key_of(&self.kept)
    }

    pub(super) fn fitness(&self) -> Fitness {
        fitness(self.headline(), self.headline_key())
    }

    pub(super) fn has_several_parts(&self) -> bool {
        self.kept.len() > 1
    }

    /// Whether `one` and `other` are the keys of different parts, with `one` at an end.
    pub(super) fn has_both(&self, one: &str, other: &str) -> bool {
        let (Some(one), Some(other)) = (self.parts_with(one), self.parts_with(other)) else {
            return false;
        };
        (one.start == 0 && other.start >= one.end)
            || (one.end == self.parts.len() && other.end <= one.start)
    }

    fn text_of(&self, parts: &Range<usize>) -> &str {
        &self.text[self.parts[parts.start].text.start..self.parts[parts.end - 1].text.end]
    }

    fn key_of(&self, parts: &Range<usize>) -> &str {
        &self.key[self.parts[parts.start].key.start..self.parts[parts.end - 1].key.end]
    }

    /// The parts, one after another, whose key is `key`.
    fn parts_with(&self, key: &str) -> Option<Range<usize>> {
        self.parts.iter().enumerate().find_map(|(start, part)| {
            if key.is_empty() || !self.key[part.key.start..].starts_with(key) {
                return None;
            }
            let ends_it = |last: &Part| last.key.end == part.key.start + key.len();
            Some(start..start + self.parts[start..].iter().position(ends_it)? + 1)
        })
    }

    pub(super) fn echo(&self, key: &str) -> Echo {
        let Some(parts) = self.parts_with(key) else { return Echo::None };
        if parts.start <= self.kept.start && parts.end >= self.kept.end {
            Echo::Headline
        } else if parts.start == 0
            || self.kept.contains(&parts.start)
            || key.len() > self.headline_key().len() + NAME_LEEWAY_BYTES
            || self.fitness() != Fitness::Fit
        {
            Echo::Piece
        } else {
            Echo::Margin
        }
    }

    /// Narrows the headline down. `others` are the statements that have been narrowed before.
    ///
    /// Titles for sharing mostly come without the site's name, so it is guessed at only in one that
    /// `is_page_title`: `<title>` or a copy of it.
    pub(super) fn narrow(
        &mut self,
        site: &Site,
        others: &[Statement],
        is_page_title: bool,
        page: &Page,
    ) {
        if let Some(same) = others.iter().find(|other| other.text == self.text) {
            self.kept = same.kept.clone();
            return;
        }
        if self.parts.len() == 1 || site.is_called(&self.key) || self.fitness() == Fitness::Unfit {
            return;
        }
        let had_name = self.drop_name(site);
        self.drop_labels(had_name);
        let agreed = others.iter().find_map(|other| self.parts_with(other.headline_key()));
        if let Some(parts) = agreed.filter(|parts| self.is_most_of_headline(parts)) {
            self.kept = parts;
            return;
        }
        let had_bar = self.choose_between(Joint::Bar, had_name, page);
        if had_name || had_bar || (is_shown(self.headline(), page) && !self.has_shown_part(page)) {
            return;
        }
        if is_page_title {
            self.drop_unknown_name(page);
        }
    }

    fn has_shown_part(&self, page: &Page) -> bool {
        self.stretches(Joint::Dash)
            .any(|parts| parts != self.kept && is_shown(self.text_of(&parts), page))
    }

    /// The headline so far, cut at each such joint.
    fn stretches(&self, joint: Joint) -> impl Iterator<Item = Range<usize>> {
        let Range { mut start, end } = self.kept;
        let ends = (start + 1..=end).filter(move |&at| at == end || self.parts[at].before == joint);
        ends.map(move |at| std::mem::replace(&mut start, at)..at)
    }

    fn is_most_of_headline(&self, parts: &Range<usize>) -> bool {
        parts.start >= self.kept.start
            && parts.end <= self.kept.end
            && self.parts[parts.start].before != Joint::Colon
            && 2 * self.key_of(parts).len() >= self.headline_key().len()
    }

    /// Drops the site's name from either end, and tells if there was one.
    fn drop_name(&mut self, site: &Site) -> bool {
        let count = self.parts.len();
        // After a colon, the name is what the headline speaks of.
        let cuts = || (1..count).filter(|&at| self.parts[at].before != Joint::Colon);
        let is_name = |parts: Range<usize>| site.is_called(self.key_of(&parts));
        let is_like_name = |parts: Range<usize>| {
            is_name_sized(self.text_of(&parts)) && site.is_mentioned(self.key_of(&parts))
        };
        let ends_with_name = |&at: &usize| (at + 1..=count).any(|end| is_name(at..end));
        let after_name = (1..count).rfind(|&at| is_name(0..at));
        let kept = if let Some(at) = cuts().find(ends_with_name) {
            0..at
        } else if let Some(at) = after_name {
            at..count
        } else if let Some(at) = cuts().next_back().filter(|&at| is_like_name(at..count)) {
            0..at
        } else if let Some(at) = cuts().next().filter(|&at| is_like_name(0..at)) {
            at..count
        } else {
            return false;
        };
        self.kept = kept;
        true
    }

    fn drop_labels(&mut self, had_name: bool) {
        let is_label = |at: usize| {
            fitness(self.text_of(&(at..at + 1)), self.key_of(&(at..at + 1))) != Fitness::Fit
        };
        let is_cut = |at: usize| self.parts[at].before != Joint::Colon;
        let mut kept = self.kept.clone();
        if self.fitness() == Fitness::Unfit {
            return;
        }
        while kept.len() > 1 && is_cut(kept.end - 1) && is_label(kept.end - 1) {
            kept.end -= 1;
        }
        // In "Home | Port of Tenby" the rest is no headline either.
        let is_before_name = !had_name && self.parts.len() == 2 && kept.len() == 2;
        if is_before_name
            && is_cut(kept.end - 1)
            && is_label(kept.start)
            && is_name_sized(self.text_of(&(kept.end - 1..kept.end)))
        {
            kept.end -= 1;
        }
        while kept.len() > 1 && is_cut(kept.start + 1) && is_label(kept.start) {
            kept.start += 1;
        }
        self.kept = kept;
    }

    /// Keeps one of the stretches between such joints, and tells if there were several.
    fn choose_between(&mut self, joint: Joint, had_name: bool, page: &Page) -> bool {
        let size = |parts: &Range<usize>| {
            let text = self.text_of(parts);
            let may_be_name = !had_name && parts.end == self.parts.len() && is_name_sized(text);
            let mut size = self.key_of(parts).len();
            if parts.start == self.kept.start {
                size *= FIRST_PART_FACTOR;
            } else if may_be_name {
                return 0;
            }
            if is_shown(text, page) { size * SHOWN_PART_FACTOR } else { size }
        };
        if self.stretches(joint).count() == 1 {
            return false;
        }
        // Of equals the first wins.
        if let Some(best) = self.stretches(joint).min_by_key(|parts| Reverse(size(parts))) {
            self.kept = best;
        }
        true
    }

    /// With no name to go by, what is short and beyond a dash is taken for one.
    fn drop_unknown_name(&mut self, page: &Page) {
        let stretches: Vec<_> = self.stretches(Joint::Dash).collect();
        match stretches.as_slice() {
            [before, after] => {
                let (first, second) = (self.text_of(before), self.text_of(after));
                let goes_on = second.ends_with(['?', '!'])
                    || (first.ends_with(|c: char| c.is_numeric() || c == '.')
                        && second.starts_with(char::is_numeric));
                if is_name_sized(second) && !goes_on {
                    self.kept = before.clone();
                } else if is_name_sized(first) && is_shown(second, page) {
                    self.kept = after.clone();
                }
            }
            _ => _ = self.choose_between(Joint::Dash, false, page),
        }
    }
}

fn is_name_sized(text: &str) -> bool {
    /// In scripts without spaces.
    const LETTERS_IN_WORD: usize = 2;
    let unspaced = text.chars().filter(|&c| is_unspaced(c)).count();
    let words = text.split(' ').count().max(unspaced / LETTERS_IN_WORD);
    words <= MAX_NAME_WORDS && text.chars().count() <= MAX_NAME_CHARS
}

/// Whether the page has `text` as a block of its own, and not as a link.
pub(super) fn is_shown(text: &str, page: &Page) -> bool {
    let mut runs = page.runs.iter().filter(|run| run.text.len() == text.len());
    runs.any(|run| run.link_bytes == 0 && &page.text[run.text.clone()] == text)
}

/// The parts of `text`, of which there is at least one, each with the joint before it.
fn cut(text: &str) -> Vec<(Span, Joint)> {
    let mut parts = Vec::new();
    let (mut start, mut before) = (0, Joint::Bar);
    for (at, mark) in text.char_indices() {
        if mark.is_ascii_alphanumeric() || mark == ' ' || at < start {
            continue;
        }
        let (left, right) = (&text[start..at], text[at..].trim_start_matches(mark));
        let is_doubled = at + mark.len_utf8() + right.len() < text.len();
        let Some(joint) = joint_of(left, mark, is_doubled, right) else { continue };
        if !left.trim_end().is_empty() && !right.is_empty() {
            parts.push((start..start + left.trim_end().len(), before));
            (start, before) = (text.len() - right.trim_start().len(), joint);
        }
        if parts.len() + 1 == MAX_PARTS {
            break;
        }
    }
    let rest = text[start..].trim_end_matches([' ', '|', '-', '–', '—', '·', '»']);
    let end =
        if text[start + rest.len()..].starts_with(' ') { start + rest.len() } else { text.len() };
    parts.push((start..end, before));
    parts
}

fn joint_of(left: &str, mark: char, is_doubled: bool, right: &str) -> Option<Joint> {
    let is_spaced = left.ends_with(' ') && right.starts_with(' ');
    // Chinese and Japanese set no spaces around these marks either.
    let is_tight = || is_unspaced(last(left)) || is_unspaced(first(right));
    match mark {
        '|' | '｜' => Some(Joint::Bar),
        '»' if left.contains('«') => None,
        '«' if right.contains('»') => None,
        '»' | '«' | '›' | '‹' | '•' | '·' | '►' | '→' if is_spaced => Some(Joint::Bar),
        ':' | '/' if is_spaced && is_doubled => Some(Joint::Bar),
        '_' if is_spaced || is_tight() => Some(Joint::Bar),
        '-' | '–' | '—' | '−' | '~' | '/' | '>' | '<' if is_spaced => Some(Joint::Dash),
        '-' | '－' if is_unspaced(first(right)) && !last(left).is_ascii_digit() => {
            Some(Joint::Dash)
        }
        ':' if right.starts_with(' ') => Some(Joint::Colon),
        '：' => Some(Joint::Colon),
        _ => None,
    }
}
