//! PDFs: from the operators of their pages to blocks in reading order.
//!
//! hayro parses the file and its fonts. `content` follows a page's operators and puts its glyphs and
//! rules on a `canvas`. The glyphs become [`Line`]s (`lines`), which are gathered into `tables` and
//! put in `order`. Over the whole document, running heads are then set aside (`margins`), lines are
//! gathered into `paragraphs`, and those become `blocks`: `headings`, items of `lists` and plain text.

mod annotations;
mod blocks;
mod canvas;
mod content;
mod file;
mod fonts;
mod headings;
mod headline;
mod hyphens;
mod leftwards;
mod legibility;
mod letters;
mod lines;
mod lists;
mod margins;
mod metadata;
mod objects;
mod order;
mod page;
mod paragraphs;
mod rules;
mod spacing;
mod tables;
mod tags;

use foldhash::HashMap;

pub use file::{PdfFile, read};
use page::Page;

/// In ems, the least gap that is a space between words.
const MIN_SPACE: f32 = 0.15;

/// A character as it is drawn. Lengths are in points, with the page turned so that the character
/// is upright: `x` grows to the right and `y` downwards.
#[derive(Clone, Copy, Debug, Default)]
struct Glyph {
    /// What it stands for.
    letter: char,
    /// Where it begins.
    left: f32,
    /// Where it ends.
    right: f32,
    /// The height at which it stands.
    baseline: f32,
    /// The size of its type.
    size: f32,
    /// The same for all glyphs of a font.
    font: u32,
    /// The direction of writing, in whole degrees.
    angle: i16,
    /// A space comes before it.
    is_spaced: bool,
    is_bold: bool,
    /// That of the heading that the file's tags put it in, or zero.
    level: u8,
}

/// Turns a page so that text which is written at some angle is upright.
#[derive(Clone, Copy, Debug, Default)]
struct Turn {
    cos: f32,
    sin: f32,
}

impl Turn {
    /// For text at this angle, in degrees against the clock.
    fn new(angle: i16) -> Turn {
        let (sin, cos) =
            if angle == 0 { (0.0, 1.0) } else { f32::from(angle).to_radians().sin_cos() };
        Turn { cos, sin }
    }

    /// From the PDF's own coordinates to those of a [`Glyph`].
    fn upright(self, x: f32, y: f32) -> (f32, f32) {
        (x * self.cos + y * self.sin, x * self.sin - y * self.cos)
    }
}

/// Glyphs that stand side by side. Its size, font and baseline are those that most of them have.
#[derive(Clone, Debug, Default)]
struct Line {
    /// All of it.
    text: String,
    /// The text without raised footnote marks, if it has any.
    unmarked: Option<String>,
    /// Where it begins.
    left: f32,
    /// Where it ends.
    right: f32,
    /// The height at which it stands.
    baseline: f32,
    /// The size of its type.
    size: f32,
    /// As in [`Glyph`].
    font: u32,
    angle: i16,
    /// It is made of pieces with a wide gap between them.
    has_gap: bool,
    is_in_one_font: bool,
    /// Nearly all of it.
    is_bold: bool,
    /// As in [`Glyph`].
    level: u8,
    /// It stands for all of this table, whose first row is at its baseline.
    table: Option<Box<tables::Table>>,
}

impl Line {
    fn width(&self) -> f32 {
        self.right - self.left
    }

    fn bottom(&self) -> f32 {
        self.table.as_ref().map_or(self.baseline, |table| table.bottom)
    }

    /// Its text, or the lines of its cells.
    fn texts(&self) -> impl Iterator<Item = &str> {
        let cells = self.table.iter().flat_map(|table| &table.cells).flat_map(|cell| &cell.lines);
        cells.chain(self.table.is_none().then_some(&self.text)).map(String::as_str)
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
