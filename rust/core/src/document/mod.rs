//! What reading a document gives, whatever its format, and all that is written from that.

mod builder;
pub(crate) mod day;
pub(crate) mod heads;
pub(crate) mod key;
mod language;
mod markdown;
pub(crate) mod outline;
mod passages;
pub(crate) mod shifts;
pub mod stand_ins;
pub(crate) mod tables;
mod text;

pub use builder::{Builder, Role, Style};
pub use day::Day;
pub(crate) use key::key_of;
pub use language::{language_of, language_sample, language_tag};
pub use outline::{Outline, Written};
pub use passages::{Passage, passages};
pub use shifts::Shift;

use crate::Span;

/// How much of a document its reader is asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// A reader may stop once it has the headline that the whole document would give.
    Headline,
    /// All blocks.
    #[default]
    Text,
    /// Their lists, quotations, links and emphasis too.
    Markup,
}

/// What a block is to a reader.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BlockKind {
    /// Any other text.
    #[default]
    Paragraph,
    /// With its level, from 1. The document's own title has level 0.
    Heading(u8),
    /// Text whose white space is kept.
    Code,
    /// The rest of the block before, on the next page.
    Sequel,
}

/// How much of a document a text has, from the least to the most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Extent {
    /// The article alone.
    #[default]
    Main,
    /// All that a reader would read.
    Readable,
    /// Navigation and hidden text too.
    Everything,
}

/// A place in a table. Rows and columns count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    /// Tells the tables of one document apart.
    pub table: u32,
    /// Ascends in a table, perhaps with gaps.
    pub row: u32,
    /// Of a cell that spans several, the first.
    pub column: u32,
}

/// What may hold blocks, and others of its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NestKind {
    /// A quotation.
    Quote,
    /// An item of a list, with its number if the list is ordered.
    Item(Option<u32>),
}

/// A quotation or an item.
#[derive(Clone, Copy, Debug)]
pub struct Nest {
    /// Which of the two.
    pub kind: NestKind,
    /// The one that it is in, as a place in [`Parsed::nests`].
    pub outer: Option<u32>,
}

/// A paragraph, a heading or a listing, perhaps in a list or a table.
#[derive(Clone, Debug, Default)]
pub struct Block {
    /// What it is.
    pub kind: BlockKind,
    /// Its place in [`Parsed::text`].
    pub span: Span,
    /// The least extent that has it.
    pub extent: Extent,
    /// Its page, slide or sheet, from 1.
    pub page: Option<u32>,
    /// The innermost one around it, as a place in [`Parsed::nests`].
    pub nest: Option<u32>,
    /// The innermost one around it.
    pub cell: Option<Cell>,
    /// So many of its first bytes only spell the number of its item.
    pub number_bytes: u8,
    /// Of most of its type, in half points. Zero if that is not known.
    pub size: u16,
}

/// What sets some words apart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MarkKind {
    /// Bold type.
    Strong,
    /// Italics.
    Emphasis,
    /// Code inside a line.
    Code,
    /// With its address.
    Link(String),
    /// The language of a listing.
    Language(String),
}

/// An inline span. It may reach over several blocks.
#[derive(Clone, Debug)]
pub struct Mark {
    /// What it does.
    pub kind: MarkKind,
    /// Its place in [`Parsed::text`].
    pub span: Span,
}

/// A title that the document states, as it would be stored.
#[derive(Clone, Debug)]
pub struct StatedTitle {
    /// Without the site's name, labels and dates.
    pub text: String,
    /// Where it stands, such as `h1`, `og:title`, `json-ld` or `title`.
    pub source: std::borrow::Cow<'static, str>,
    /// The higher, the likelier it is the headline. One with none above zero is not.
    pub weight: f32,
}

/// What a document says about itself.
#[derive(Clone, Debug, Default)]
pub struct Metadata {
    /// Unchanged, unlike a [`StatedTitle`].
    pub title: Option<String>,
    /// Its summary.
    pub description: Option<String>,
    /// Its author.
    pub creator: Option<String>,
    /// When it was published, sent or made.
    pub date: Option<Day>,
    /// The language that it declares.
    pub language: Option<String>,
}

/// One reading of a document.
#[derive(Clone, Debug, Default)]
pub struct Parsed {
    /// All blocks, with a line break between each two.
    pub text: String,
    /// In reading order.
    pub blocks: Vec<Block>,
    /// Each after the one that it is in.
    pub nests: Vec<Nest>,
    /// In the order of their starts.
    pub marks: Vec<Mark>,
    /// Each page stands by itself, as a slide does, and not under the headings of earlier ones.
    pub has_loose_pages: bool,
    /// Its titles are weighed against each other, where a file's are only ranked.
    pub is_web_page: bool,
    /// Best first.
    pub stated_titles: Vec<StatedTitle>,
    /// Its title, author and so on.
    pub metadata: Metadata,
    /// Each part that was not read, as its name, a colon and the cause.
    pub unread: Vec<String>,
}

impl Parsed {
    /// The title that a reader would give, if the document states one.
    pub fn headline(&self) -> Option<&StatedTitle> {
        self.stated_titles.first().filter(|title| title.weight > 0.0)
    }

    /// The words of one of its blocks.
    pub fn text_in(&self, block: &Block) -> &str {
        &self.text[block.span.clone()]
    }

    /// `extent`, or the next larger one that has any block.
    pub fn at_least(&self, extent: Extent) -> Extent {
        extent.max(self.blocks.iter().map(|block| block.extent).min().unwrap_or_default())
    }

    /// The items and quotations around a block, from the inside out.
    pub fn nests_of(&self, block: &Block) -> impl Iterator<Item = u32> {
        std::iter::successors(block.nest, |&nest| self.nests[nest as usize].outer)
    }

    /// In how many lists a block stands.
    pub fn list_depth(&self, block: &Block) -> usize {
        let is_item = |&nest: &u32| self.nests[nest as usize].kind != NestKind::Quote;
        self.nests_of(block).filter(is_item).count()
    }

    fn blocks_of(&self, extent: Extent) -> Vec<&Block> {
        let extent = self.at_least(extent);
        self.blocks.iter().filter(|block| block.extent <= extent).collect()
    }
}

/// `text` with one space for each run of white space, and none at its ends.
pub(crate) fn one_line(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}
