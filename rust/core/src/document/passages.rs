//! Pieces of a text that are no longer than a limit, and end where a reader would pause.

use memchr::{memchr3, memrchr2, memrchr3};
use unicode_segmentation::GraphemeCursor;

use super::outline::{Landmark, Outline, Start};
use crate::Span;
use crate::sentences::Splitter;
use crate::text::{head, is_space, line_breaks, skip_space, take_chars};

/// Whether a sentence ends at the limit depends on so much of what follows.
const LOOKAHEAD_BYTES: usize = 256;

/// A slice of a text, with where it stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Passage {
    /// Its place in the text.
    pub span: Span,
    /// Those above its last line, the outermost first.
    pub headings: Vec<String>,
    /// Where it starts.
    pub page: Option<u32>,
}

/// All of `text` but the white space between them. `max_length` counts code points, from 1.
///
/// ```
/// use rubricate_core::document::{Outline, passages};
///
/// let text = "# Dues\n\nThey rise. Boats pay.";
/// let found = passages(text, Outline::OF_MARKDOWN, 20, &Default::default());
/// assert_eq!(&text[found[1].span.clone()], "Boats pay.");
/// assert_eq!(found[1].headings, ["Dues"]);
/// ```
pub fn passages(
    text: &str,
    outline: Outline,
    max_length: usize,
    splitter: &Splitter,
) -> Vec<Passage> {
    let landmarks = outline.landmarks_in(text);
    let (mut trail, mut found) = (Trail::new(&landmarks), Vec::new());
    for section in sections(text, &landmarks) {
        let text = text[..section.end].trim_end_matches(is_space);
        let mut end = section.start;
        while end < text.len() {
            let words = skip_space(text, end);
            let start = with_empty_cells(text, end..words, max_length);
            end = Cutter { text, start, body: section.body, splitter }.end(max_length);
            let page = trail.up_to(words + 1).page;
            let headings = trail.up_to(end).headings.iter().map(|own| own.1.into()).collect();
            found.push(Passage { span: start..end, headings, page });
        }
    }
    found
}

/// Headings with no text between them, and the text up to the next.
struct Section {
    start: usize,
    /// Where the headings end.
    body: usize,
    end: usize,
}

fn sections(text: &str, landmarks: &[Landmark]) -> Vec<Section> {
    let mut sections = Vec::new();
    let mut open = Section { start: 0, body: 0, end: text.len() };
    for landmark in landmarks {
        let at = text[..landmark.span.start].trim_end_matches(is_space).len();
        let (is_apart, body) = match landmark.start {
            Start::Heading { .. } => (at > open.body, landmark.span.end),
            Start::Part => (at > open.start, at),
            Start::Page(_) => continue,
        };
        if is_apart {
            sections.push(Section { end: at, ..open });
            open.start = at;
        }
        open.body = body;
    }
    sections.push(open);
    sections
}

/// The start of a passage after `gap`. A row keeps the tabs that put its first value in its column.
fn with_empty_cells(text: &str, gap: Span, max_length: usize) -> usize {
    let before = text[gap.clone()].trim_end_matches('\t');
    let tabs = gap.len() - before.len();
    let starts_line = before.ends_with('\n') || (gap.start == 0 && before.is_empty());
    if starts_line && tabs < max_length / 2 { gap.end - tabs } else { gap.end }
}

/// The headings and the page at some place of a text.
struct Trail<'l> {
    ahead: &'l [Landmark],
    headings: Vec<(u8, &'l str)>,
    page: Option<u32>,
}

impl<'l> Trail<'l> {
    fn new(ahead: &'l [Landmark]) -> Self {
        Self { ahead, headings: Vec::new(), page: None }
    }

    fn up_to(&mut self, end: usize) -> &Self {
        while let Some((next, rest)) =
            self.ahead.split_first().filter(|(next, _)| next.span.start < end)
        {
            self.ahead = rest;
            match &next.start {
                Start::Heading { level, title } => {
                    self.headings.retain(|(outer, _)| outer < level);
                    self.headings.push((*level, title));
                }
                Start::Page(page) => self.page = Some(*page),
                Start::Part => (self.headings, self.page) = (Vec::new(), None),
            }
        }
        self
    }
}

/// Finds the end of the passage that begins at `start`. `text` ends with its section.
struct Cutter<'t> {
    text: &'t str,
    start: usize,
    body: usize,
    splitter: &'t Splitter,
}

impl Cutter<'_> {
    fn end(&self, max_length: usize) -> usize {
        let limit = self.start + take_chars(&self.text[self.start..], max_length).len();
        if limit == self.text.len() {
            return limit;
        }
        let words = skip_space(self.text, self.start);
        // Headings stay with some of their text if any fits.
        let pause =
            |after| self.block_end(after, limit).or_else(|| self.sentence_end(after, limit));
        let below_headings = (words < self.body && self.body < limit).then_some(self.body);
        below_headings
            .and_then(pause)
            .or_else(|| pause(words))
            .or_else(|| self.line_ends(words, limit).next())
            .unwrap_or_else(|| self.word_end(words, limit))
    }

    /// The ends of the lines that end past `after` and by `limit`, the last first.
    fn line_ends(&self, after: usize, limit: usize) -> impl Iterator<Item = usize> {
        let mut before = skip_space(self.text, limit);
        std::iter::from_fn(move || {
            let at = after + memrchr2(b'\n', b'\r', self.text.as_bytes().get(after..before)?)?;
            before = self.text[..at].trim_end_matches(is_space).len();
            (before > after).then_some(before)
        })
    }

    /// A table's row counts as a block: a line with tabs above another, or one of Markdown's.
    fn block_end(&self, after: usize, limit: usize) -> Option<usize> {
        self.line_ends(after, limit).find(|&end| {
            let (above, below) =
                (&self.text[self.start..end], self.text[end..].trim_start_matches(['\r', '\n']));
            let is_tab =
                |text: &str, at: Option<usize>| at.is_some_and(|at| text[at..].starts_with('\t'));
            let is_row = is_tab(above, memrchr3(b'\t', b'\n', b'\r', above.as_bytes()))
                && is_tab(below, memchr3(b'\t', b'\n', b'\r', below.as_bytes()));
            is_row
                || above.ends_with(" |")
                || line_breaks(&self.text[end..skip_space(self.text, end)]) > 1
        })
    }

    fn sentence_end(&self, after: usize, limit: usize) -> Option<usize> {
        let window = head(&self.text[after..], limit - after + LOOKAHEAD_BYTES);
        let ends = self.splitter.split(window).map(|sentence| after + sentence.end);
        ends.take_while(|&end| end <= limit).last()
    }

    /// A word that is too long by itself is cut, if it can be, between two whole letters.
    fn word_end(&self, after: usize, limit: usize) -> usize {
        let ends_word = self.text[limit..].starts_with(is_space);
        let fitting = &self.text[after..limit];
        let space = if ends_word { Some(fitting.len()) } else { fitting.rfind(is_space) };
        if let Some(space) = space {
            return after + fitting[..space].trim_end_matches(is_space).len();
        }
        let word = head(&self.text[after..], fitting.len() + char::MAX.len_utf8());
        let mut cursor = GraphemeCursor::new(fitting.len(), word.len(), true);
        if cursor.is_boundary(word, 0) == Ok(true) {
            return limit;
        }
        let whole = cursor.prev_boundary(word, 0).ok().flatten().filter(|&at| at > 0);
        whole.map_or(limit, |at| after + at)
    }
}
