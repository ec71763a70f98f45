//! Where the headings and the pages of a written text start.
//!
//! An outline travels beside its text from one step of a pipeline to the next, as JSON.

use serde::{Deserialize, Serialize};

use super::{Block, BlockKind, Parsed, one_line};
use crate::Span;
use crate::matching::Marks;
use crate::readers::markdown;
use crate::text::{head, is_space, skip_space, span_of};

/// Each passage repeats its headings, so a paragraph that is marked as one is cut.
const MAX_HEADING_BYTES: usize = 1000;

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
    /// All of a heading. Empty for anything else.
    pub(crate) span: Span,
}

impl Landmark {
    pub(crate) fn heading(level: u8, title: &str, span: Span) -> Self {
        let title = one_line(head(title, MAX_HEADING_BYTES));
        Self { start: Start::Heading { level, title }, span }
    }

    fn new(start: Start, text: &str, at: usize) -> Self {
        let at = skip_space(text, at);
        Self { start, span: at..at }
    }

    /// For the text `new`, in which it has `span`. None for a heading with no word left.
    fn edited(self, old: &str, new: &str, span: Span) -> Option<Self> {
        let Start::Heading { level, title } = &self.start else {
            return Some(Self { span, ..self });
        };
        let (was, is) = (&old[self.span], new[span].trim_matches(is_space));
        let span = span_of(new, is);
        if is == was {
            return Some(Self { span, ..self });
        }
        let is_markdown = was != title && markdown::written_heading(was).is_some();
        let words = markdown::written_heading(is).filter(|_| is_markdown);
        let title = words.as_deref().unwrap_or(is);
        title.contains(char::is_alphanumeric).then(|| Self::heading(*level, title, span))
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

    /// For the text `new`, which an edit has made of `old`. `move_marks` follows that edit.
    pub fn edited<E>(
        self,
        old: &str,
        new: &str,
        move_marks: impl FnOnce(&mut Marks) -> Result<(), E>,
    ) -> Result<Self, E> {
        let landmarks = match self.0 {
            Source::Listed(landmarks) if !landmarks.is_empty() && new != old => landmarks,
            _ => return Ok(self),
        };
        let mut marks = Marks::new(landmarks.iter().flat_map(|own| [own.span.start, own.span.end]));
        move_marks(&mut marks)?;
        let edited = |landmark: Landmark| {
            let span = marks.moved(landmark.span.start)..marks.moved(landmark.span.end);
            landmark.edited(old, new, span)
        };
        Ok(Self(Source::Listed(landmarks.into_iter().filter_map(edited).collect())))
    }

    pub(crate) fn landmarks_in(self, text: &str) -> Vec<Landmark> {
        match self.0 {
            Source::Listed(landmarks) => landmarks,
            Source::Markdown => markdown::landmarks(text),
        }
    }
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
            // A part may have lost the white space at its end since it was written.
            let moved = |at: usize| whole.len() + at.min(text.len());
            landmarks.extend(own.map(|Landmark { start, span }| Landmark {
                start,
                span: moved(span.start)..moved(span.end),
            }));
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
                landmarks.push(Landmark::heading(level, self.parsed.text_in(block), span));
            }
        }
        Written { text, outline: Outline(Source::Listed(landmarks)) }
    }
}
