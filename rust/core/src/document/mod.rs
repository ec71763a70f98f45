//! What reading a document gives, whatever its format.

use crate::Span;

/// What parts a block from the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gap {
    /// A blank line.
    Paragraph,
    /// A line break, as between the rows of a table.
    Line,
    /// So many tabs, as between the cells of a row.
    Cells(u8),
}

/// What a block is to a reader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlockKind {
    /// Any other text.
    Paragraph,
    /// With its level, from 1 to 6.
    Heading(u8),
    /// An item of a list.
    Item,
    /// A cell of a table.
    Cell,
    /// Text whose white space is kept.
    Preformatted,
}

impl BlockKind {
    /// Its name in explanations.
    pub fn name(self) -> &'static str {
        match self {
            Self::Paragraph => "paragraph",
            Self::Heading(_) => "heading",
            Self::Item => "item",
            Self::Cell => "cell",
            Self::Preformatted => "preformatted",
        }
    }
}

/// How much of a document a text has, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Extent {
    /// The article alone.
    Main,
    /// All that a reader would read.
    Readable,
    /// Navigation and hidden text too.
    Everything,
}

/// A paragraph, a heading, an item or a cell.
#[derive(Clone, Debug)]
pub struct Block {
    /// What it is.
    pub kind: BlockKind,
    /// Its place in [`Parsed::text`].
    pub span: Span,
    /// What parts it from the block before.
    pub gap: Gap,
    /// The least extent that has it.
    pub extent: Extent,
}

/// A title that the document states, as it would be stored.
#[derive(Clone, Debug)]
pub struct StatedTitle {
    /// Without the site's name, labels and dates.
    pub text: String,
    /// Where it stands, such as `h1`, `og:title`, `json-ld` or `title`.
    pub source: &'static str,
    /// The higher, the likelier it is the headline. One with none above zero is not.
    pub weight: f32,
}

/// One reading of a document.
#[derive(Clone, Debug, Default)]
pub struct Parsed {
    /// All blocks, with a line break between each two.
    pub text: String,
    /// In reading order.
    pub blocks: Vec<Block>,
    /// Best first.
    pub stated_titles: Vec<StatedTitle>,
    /// The title in its metadata, unchanged.
    pub title: Option<String>,
    /// The summary in its metadata.
    pub description: Option<String>,
    /// Its author.
    pub creator: Option<String>,
    /// The language that it declares.
    pub language: Option<String>,
}

impl Parsed {
    /// The title that a reader would give, if the document states one.
    pub fn headline(&self) -> Option<&StatedTitle> {
        self.stated_titles.first().filter(|title| title.weight > 0.0)
    }

    /// The text of `extent`, or of the next larger one that has any.
    pub fn text_of(&self, extent: Extent) -> String {
        let Some(least) = self.blocks.iter().map(|block| block.extent).min() else {
            return self.title.clone().unwrap_or_default();
        };
        let extent = extent.max(least);
        let kept = self.blocks.iter().filter(|block| block.extent <= extent);
        let mut text = String::with_capacity(kept.map(|block| block.span.len() + 2).sum());
        let mut gap = None;
        for block in &self.blocks {
            gap = Some(gap.map_or(block.gap, |skipped| wider(skipped, block.gap)));
            if block.extent <= extent {
                match gap.take().filter(|_| !text.is_empty()) {
                    Some(Gap::Paragraph) => text.push_str("\n\n"),
                    Some(Gap::Line) => text.push('\n'),
                    Some(Gap::Cells(tabs)) => text.extend((0..tabs).map(|_| '\t')),
                    None => {}
                }
                text.push_str(&self.text[block.span.clone()]);
            }
        }
        text
    }
}

/// The gap that is left when the block between two gaps is dropped.
fn wider(first: Gap, second: Gap) -> Gap {
    match (first, second) {
        (Gap::Paragraph, _) | (_, Gap::Paragraph) => Gap::Paragraph,
        (Gap::Cells(first), Gap::Cells(second)) => Gap::Cells(first.saturating_add(second)),
        _ => Gap::Line,
    }
}
