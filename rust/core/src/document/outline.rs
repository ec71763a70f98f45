//! Where the headings and the pages of a written text start.
//!
//! An outline travels beside its text from one step of a pipeline to the next, as JSON.

use foldhash::{HashMap, HashSet};
use memchr::memmem;
use serde::{Deserialize, Serialize};

use super::{Block, BlockKind, Parsed, one_line};
use crate::Span;
use crate::readers::markdown;
use crate::text::{head, skip_space, span_of};

/// Each passage repeats its headings, so a paragraph that is marked as one is cut.
const MAX_HEADING_BYTES: usize = 1000;
/// Enough to find the start of a page again.
const OPENING_BYTES: usize = 32;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Start {
    Heading {
        level: u8,
        title: String,
    },
    Page(u32),
    /// Of a slide, a sheet or an attachment. No heading or page before it goes on.
    Part,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Landmark {
    pub(crate) start: Start,
    pub(crate) at: usize,
    /// The text from there on: all of a heading, or the first words of anything else.
    pub(crate) opening: String,
}

impl Landmark {
    pub(crate) fn heading(level: u8, title: &str, text: &str, span: Span) -> Self {
        let title = one_line(head(title, MAX_HEADING_BYTES));
        let opening = head(&text[span.clone()], MAX_HEADING_BYTES).into();
        Self { start: Start::Heading { level, title }, at: span.start, opening }
    }

    fn new(start: Start, text: &str, at: usize) -> Self {
        let at = skip_space(text, at);
        let opening = head(&text[at..], OPENING_BYTES).lines().next().unwrap_or_default().into();
        Self { start, at, opening }
    }

    fn first_line(&self) -> &str {
        self.opening.split('\n').next().unwrap_or_default()
    }
}

/// The headings and pages of a text.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Outline(Source);

#[derive(Clone, Debug, Serialize, Deserialize)]
enum Source {
    Markdown,
    Listed(Vec<Landmark>),
}

impl Default for Source {
    fn default() -> Self {
        Self::Listed(Vec::new())
    }
}

impl Outline {
    /// That of a Markdown file, which is read only if somebody asks.
    pub const OF_MARKDOWN: Self = Self(Source::Markdown);

    /// Its form between two steps.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("it has only numbers and strings")
    }

    /// From [`Outline::to_json`].
    pub fn from_json(json: &str) -> Self {
        serde_json::from_str(json).expect("only `to_json` makes it")
    }

    /// The texts of the headings, if a reader has listed them.
    pub fn into_headings(self) -> Option<Vec<String>> {
        let Source::Listed(landmarks) = self.0 else { return None };
        let title = |landmark: Landmark| match landmark.start {
            Start::Heading { title, .. } => Some(title),
            _ => None,
        };
        Some(landmarks.into_iter().filter_map(title).collect())
    }

    /// For the text after `edit`. A landmark whose opening it removes whole keeps that, and is lost.
    pub fn edited(mut self, edit: impl Fn(&str) -> Option<String>) -> Self {
        let Source::Listed(landmarks) = &mut self.0 else { return self };
        let apply = |text: &mut String| {
            if let Some(new) = edit(text).filter(|new| !new.trim().is_empty()) {
                *text = new.trim().into();
            }
        };
        for landmark in landmarks {
            apply(&mut landmark.opening);
            if let Start::Heading { title, .. } = &mut landmark.start {
                apply(title);
            }
        }
        self
    }

    /// A step may have edited `text` since. Each landmark is then where its opening comes next.
    pub(crate) fn landmarks_in(self, text: &str) -> Vec<Landmark> {
        let Source::Listed(mut landmarks) = self.0 else { return markdown::landmarks(text) };
        let is_there = |one: &Landmark| {
            text.get(one.at..).is_some_and(|rest| rest.starts_with(one.opening.as_str()))
        };
        if !landmarks.iter().all(is_there) {
            let (lines, mut from) = (heading_lines(text, &landmarks), 0);
            landmarks.retain_mut(|landmark| {
                let Some(at) = find_again(text, from, landmark, &lines) else { return false };
                let is_heading = matches!(landmark.start, Start::Heading { .. });
                (landmark.at, from) =
                    (at, at + if is_heading { landmark.opening.len() } else { 0 });
                true
            });
        }
        landmarks
    }
}

/// Where the lines of a text start that may open one of its headings.
type Lines<'t> = HashMap<&'t str, Vec<usize>>;

/// In one pass, as a search for each heading would read to the end for each that is gone.
fn heading_lines<'t>(text: &'t str, landmarks: &[Landmark]) -> Lines<'t> {
    let wanted = HashSet::from_iter(landmarks.iter().map(Landmark::first_line));
    let mut lines = Lines::default();
    for line in text.split('\n').filter(|line| wanted.contains(line)) {
        lines.entry(line).or_default().push(span_of(text, line).start);
    }
    lines
}

fn find_again(text: &str, from: usize, landmark: &Landmark, lines: &Lines) -> Option<usize> {
    let opening = landmark.opening.as_str();
    if !matches!(landmark.start, Start::Heading { .. }) {
        return Some(from + memmem::find(&text.as_bytes()[from..], opening.as_bytes())?);
    }
    let places = lines.get(landmark.first_line())?;
    places[places.partition_point(|&at| at < from)..].iter().copied().find(|&at| {
        text[at..]
            .strip_prefix(opening)
            .is_some_and(|rest| rest.is_empty() || rest.starts_with('\n'))
    })
}

/// A document as plain text or as Markdown.
#[derive(Clone, Debug, Default)]
pub struct Written {
    /// All of it.
    pub text: String,
    /// Its headings and pages.
    pub outline: Outline,
}

impl Written {
    /// One after the other. If they `are_apart`, as attachments are, no heading or page goes on.
    pub fn joined(parts: Vec<Written>, are_apart: bool) -> Self {
        let (mut whole, mut landmarks) = (String::new(), Vec::new());
        for Written { text, outline } in parts {
            if !whole.is_empty() {
                whole.push_str("\n\n");
            }
            let own = are_apart.then(|| Landmark::new(Start::Part, &text, 0)).into_iter();
            let own = own.chain(outline.landmarks_in(&text));
            landmarks.extend(own.map(|one| Landmark { at: whole.len() + one.at, ..one }));
            whole.push_str(&text);
        }
        Self { text: whole, outline: Outline(Source::Listed(landmarks)) }
    }
}

/// Notes where a writer puts the headings and the pages.
pub(super) struct Recorder<'p> {
    parsed: &'p Parsed,
    page: Option<u32>,
    /// Each with its place, and whether it starts a page.
    noted: Vec<(&'p Block, Span, bool)>,
}

fn heading_level(block: &Block) -> Option<u8> {
    match (block.kind, block.cell) {
        (BlockKind::Heading(level), None) => Some(level),
        _ => None,
    }
}

impl<'p> Recorder<'p> {
    pub(super) fn new(parsed: &'p Parsed) -> Self {
        Self { parsed, page: None, noted: Vec::new() }
    }

    pub(super) fn note(&mut self, block: &'p Block, written: Span) {
        let starts_page = block.page != std::mem::replace(&mut self.page, block.page);
        if starts_page || heading_level(block).is_some() {
            self.noted.push((block, written, starts_page));
        }
    }

    pub(super) fn finish(self, text: String) -> Written {
        let mut landmarks = Vec::with_capacity(self.noted.len());
        for (block, span, starts_page) in self.noted {
            if let Some(page) = block.page.filter(|_| starts_page) {
                let part = self.parsed.has_loose_pages.then_some(Start::Part);
                let starts = part.into_iter().chain([Start::Page(page)]);
                landmarks.extend(starts.map(|start| Landmark::new(start, &text, span.start)));
            }
            if let Some(level) = heading_level(block) {
                landmarks.push(Landmark::heading(level, self.parsed.text_in(block), &text, span));
            }
        }
        Written { text, outline: Outline(Source::Listed(landmarks)) }
    }
}

#[cfg(test)]
mod tests {
    use crate::document::{BlockKind, Builder, Extent};

    #[test]
    fn headings_that_an_edit_has_changed_cost_no_search_each() {
        let mut out = Builder::default();
        for number in 0..200_000 {
            out.paragraph(BlockKind::Heading(1), &format!("Quay {number}"));
            out.paragraph(BlockKind::Paragraph, "Fuel");
        }
        out.paragraph(BlockKind::Heading(1), "Fuel\nand water");
        let written = out.finish().plain_text(Extent::Main);
        let edited = written.text.replace("Quay", "Old Quay");
        let found = written.outline.landmarks_in(&edited);
        assert_eq!(Vec::from_iter(found.iter().map(|own| &edited[own.at..])), ["Fuel\nand water"]);
    }
}
