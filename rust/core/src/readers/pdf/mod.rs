//! From the glyphs on a PDF's pages to text in reading order.
//!
//! A page's glyphs become [`Line`]s (`lines`), which are put in order (`order`). Over the whole
//! document, running heads are then set aside (`margins`), lines are gathered into paragraphs
//! (`paragraphs`), and words that were broken at a line's end are joined (`hyphens`).

mod hyphens;
mod letters;
mod lines;
mod margins;
mod order;
mod paragraphs;

use std::ops::Range;

use foldhash::HashMap;

use crate::document::{Block, BlockKind, Parsed};
use paragraphs::Paragraph;

/// In ems, the least gap that is a space between words.
pub const MIN_SPACE: f32 = 0.15;

/// A character as it is drawn. Lengths are in points, with the page turned so that the character
/// is upright: `x` grows to the right and `y` downwards.
#[derive(Clone, Copy, Debug)]
pub struct Glyph {
    /// What it stands for.
    pub letter: char,
    /// Where it begins.
    pub left: f32,
    /// Where it ends.
    pub right: f32,
    /// The height at which it stands.
    pub baseline: f32,
    /// The size of its type.
    pub size: f32,
    /// The same for all glyphs of a font on one page.
    pub font: usize,
    /// The direction of writing, in whole degrees.
    pub angle: i16,
    /// A space comes before it.
    pub is_spaced: bool,
}

/// Turns a page so that text which is written at some angle is upright.
#[derive(Clone, Copy, Debug, Default)]
pub struct Turn {
    cos: f32,
    sin: f32,
}

impl Turn {
    /// For text at this angle, in degrees against the clock.
    pub fn new(angle: i16) -> Turn {
        let (sin, cos) = f32::from(angle).to_radians().sin_cos();
        Turn { cos, sin }
    }

    /// From the PDF's own coordinates to those of a [`Glyph`].
    pub fn upright(self, x: f32, y: f32) -> (f32, f32) {
        (x * self.cos + y * self.sin, x * self.sin - y * self.cos)
    }
}

/// Glyphs that stand side by side. Its size, font and baseline are those that most of them have.
#[derive(Clone, Debug, Default)]
pub struct Line {
    /// All of it.
    pub text: String,
    /// The text without raised footnote marks, if it has any.
    pub unmarked: Option<String>,
    /// Where it begins.
    pub left: f32,
    /// Where it ends.
    pub right: f32,
    /// The height at which it stands.
    pub baseline: f32,
    /// The size of its type.
    pub size: f32,
    /// As in [`Glyph`].
    pub font: usize,
    angle: i16,
    /// It is made of pieces with a wide gap between them.
    has_gap: bool,
}

impl Line {
    fn width(&self) -> f32 {
        self.right - self.left
    }

    fn is_level_with(&self, other: &Line) -> bool {
        (self.baseline - other.baseline).abs() < 0.5 * self.size.max(other.size)
    }

    fn has_size_of(&self, other: &Line) -> bool {
        (self.size - other.size).abs() <= 0.07 * self.size.max(other.size)
    }

    fn ends_sentence(&self) -> bool {
        let text = self.unmarked.as_ref().unwrap_or(&self.text);
        let closers = ['"', '\'', '”', '’', '»', ')', ']', '」', ' '];
        let stops = ['.', '!', '?', ':', '。', '！', '？', '؟', '।'];
        text.trim_end_matches(closers).ends_with(stops)
    }

    /// It begins with a letter that is no capital, so it may be the middle of a sentence.
    fn begins_small(&self) -> bool {
        self.text.starts_with(|letter: char| letter.is_alphabetic() && !letter.is_uppercase())
    }

    fn runs_into(&self, next: &Line) -> bool {
        !self.ends_sentence() && next.begins_small()
    }
}

#[derive(Clone, Default)]
struct Page {
    /// In reading order.
    body: Vec<Line>,
    /// The running head, which belongs to no sentence of the body.
    head: Vec<String>,
    /// The same for the running foot.
    foot: Vec<String>,
    /// The lines that are written in another direction.
    turned: Option<String>,
    /// The heights of its top and bottom edges.
    edges: Range<f32>,
}

/// The pages read so far.
#[derive(Default)]
pub struct Document {
    pages: Vec<Page>,
}

impl Document {
    /// Adds a page from its glyphs, in the order in which they are drawn. `corners` are two
    /// opposite corners of the page in the PDF's own coordinates.
    pub fn add_page(&mut self, glyphs: &[Glyph], corners: [(f32, f32); 2]) {
        let pieces = lines::pieces(glyphs);
        let angle = commonest(pieces.iter().map(|piece| (piece.angle, piece.text.len())));
        let (upright, turned): (Vec<_>, Vec<_>) =
            pieces.into_iter().partition(|piece| Some(piece.angle) == angle);
        let turned: Vec<_> = order::rows(turned).into_iter().map(|row| row.text).collect();
        let turn = Turn::new(angle.unwrap_or_default());
        let [one, other] = corners.map(|(x, y)| turn.upright(x, y).1);
        self.pages.push(Page {
            turned: (!turned.is_empty()).then(|| turned.join("\n")),
            body: order::in_reading_order(upright),
            edges: one.min(other)..one.max(other),
            ..Page::default()
        });
    }

    /// For each page that has text, its lines without those that are turned.
    pub fn lines(&self) -> impl Iterator<Item = &[Line]> {
        let bodies = self.pages.iter().map(|page| page.body.as_slice());
        bodies.filter(|body| !body.is_empty())
    }

    /// The first `count` pages that have text.
    pub fn front(&self, count: usize) -> Document {
        let pages = self.pages.iter().filter(|page| !page.body.is_empty());
        Document { pages: pages.take(count).cloned().collect() }
    }

    /// Its paragraphs. Running heads are no part of the main content.
    pub fn into_parsed(mut self) -> Parsed {
        margins::set_aside(&mut self.pages);
        let lines = self.pages.iter().flat_map(|page| &page.body);
        let words = hyphens::Words::of(lines.map(|line| line.text.as_str()));
        let mut parsed = Parsed::default();
        for Paragraph { extent, lines, pages } in paragraphs::of(&self.pages) {
            if !parsed.text.is_empty() {
                parsed.text.push('\n');
            }
            let mut kind = BlockKind::Paragraph;
            for (place, (page, on_page)) in pages.iter().enumerate() {
                let start = parsed.blocks.last().filter(|_| place > 0).map(|last| last.span.end);
                let start = start.unwrap_or(parsed.text.len());
                words.write(&lines, on_page.clone(), &mut parsed.text);
                let (span, page) =
                    (start..parsed.text.trim_end().len().max(start), Some(*page as u32 + 1));
                parsed.blocks.push(Block { kind, span, extent, page, ..Block::default() });
                kind = BlockKind::Sequel;
            }
        }
        parsed
    }
}

/// The value with the greatest total weight, and of two such the smaller.
fn commonest<T: Copy + Ord + std::hash::Hash>(
    weighted: impl Iterator<Item = (T, usize)>,
) -> Option<T> {
    let mut totals = HashMap::<T, usize>::default();
    for (value, weight) in weighted {
        *totals.entry(value).or_default() += weight;
    }
    let best = totals.into_iter().max_by_key(|&(value, total)| (total, std::cmp::Reverse(value)));
    best.map(|(value, _)| value)
}
