//! Makes blocks of the paragraphs and runs that a reader finds.

use super::shifts::{self, Shift};
use super::{
    Block, BlockKind, Cell, Detail, Extent, Mark, MarkKind, Nest, NestKind, Parsed, tables,
};
use crate::text::{BOM, is_line_break, is_space, with_line_feeds};

/// A few bytes of a file can repeat a text or a cell without end.
const MAX_TEXT_BYTES: usize = 256 << 20;
const MAX_BLOCKS: usize = 20_000_000;
/// The mark that a run may go on with is one of the last so many: one of each kind.
const KINDS_OF_MARK: usize = 4;

/// What a paragraph is.
#[derive(Clone, Debug, Default)]
pub struct Role {
    /// A heading, a listing, or neither.
    pub kind: BlockKind,
    /// In how many lists it stands.
    pub depth: usize,
    /// It opens an item, and does not go on with one.
    pub is_item: bool,
    /// It is in a quotation.
    pub is_quoted: bool,
    /// Its number as the document shows it, such as `3.` or `b)`.
    pub label: String,
}

impl Role {
    /// Of a paragraph in no list.
    pub fn of(kind: BlockKind) -> Self {
        Self { kind, ..Self::default() }
    }
}

/// How a run of text looks.
#[derive(Clone, Copy, Debug, Default)]
pub struct Style<'a> {
    /// In bold type.
    pub is_bold: bool,
    /// In italics.
    pub is_italic: bool,
    /// As code.
    pub is_code: bool,
    /// Above or below the line.
    pub shift: Option<Shift>,
    /// The address that it links to.
    pub link: Option<&'a str>,
    /// In half points. Zero if it is not known.
    pub size: u16,
}

/// A document that is being read. A paragraph without words leaves no block.
#[derive(Default)]
pub struct Builder {
    /// The blocks so far. A reader sets the titles and the metadata itself.
    pub parsed: Parsed,
    /// Of the blocks to come.
    pub extent: Extent,
    /// Of the blocks to come.
    pub page: Option<u32>,
    /// Of the blocks to come.
    pub cell: Option<Cell>,
    detail: Detail,
    role: Role,
    open: Option<Block>,
    /// In the open block, the bytes in each size of type.
    sizes: Vec<(u16, usize)>,
    /// Where the raised or lowered text that is being written starts.
    shifted: Option<(usize, Shift)>,
    /// The open items with their depths, and the last quotation.
    items: Vec<(usize, u32)>,
    quote: Option<u32>,
    tables: u32,
}

impl Builder {
    /// An empty document.
    pub fn new(detail: Detail) -> Self {
        Self { detail, ..Self::default() }
    }

    /// What its caller needs.
    pub fn detail(&self) -> Detail {
        self.detail
    }

    /// Whether it is past the limits on size, and takes no more text.
    pub fn is_full(&self) -> bool {
        self.parsed.text.len() > MAX_TEXT_BYTES || self.parsed.blocks.len() > MAX_BLOCKS
    }

    /// A number for [`Cell::table`].
    pub fn new_table(&mut self) -> u32 {
        self.tables += 1;
        self.tables
    }

    /// Ends the open paragraph, and says what the next one is.
    pub fn begin(&mut self, role: Role) {
        self.end();
        self.role = role;
    }

    /// A whole paragraph in one style.
    pub fn paragraph(&mut self, kind: BlockKind, text: &str) {
        self.begin(Role::of(kind));
        self.write(text, Style::default());
        self.end();
    }

    /// A paragraph whose white space stays as it is, but for empty lines at its ends.
    pub fn verbatim(&mut self, role: Role, text: &str) {
        self.begin(role);
        let words = text.len() - text.trim_start_matches(is_space).len();
        let start = text[..words].rfind(['\n', '\r']).map_or(0, |at| at + 1);
        if words < text.len() {
            self.open_block();
            self.parsed.text.push_str(&with_line_feeds(&text[start..]));
        }
        self.end();
    }

    /// A listing. `language` may be empty.
    pub fn code(&mut self, role: Role, text: &str, language: &str) {
        self.end();
        let count = self.parsed.blocks.len();
        self.verbatim(Role { kind: BlockKind::Code, ..role }, text);
        if let Some(block) = self.parsed.blocks.get(count).filter(|_| !language.is_empty()) {
            let (kind, span) = (MarkKind::Language(language.into()), block.span.clone());
            self.parsed.marks.push(Mark { kind, span });
        }
    }

    /// Adds to the open paragraph. Its lines lose the white space at their ends, and empty ones go.
    pub fn write(&mut self, text: &str, style: Style) {
        let mut start = 0;
        if text.bytes().any(|byte| !(b' '..0x7f).contains(&byte)) {
            for (at, special) in text.match_indices(|c| ends_line(c) || is_unseen(c)) {
                self.write_in_line(&text[start..at], style);
                start = at + special.len();
                if special.starts_with(ends_line) {
                    self.break_line();
                }
            }
        }
        self.write_in_line(&text[start..], style);
    }

    fn break_line(&mut self) {
        if self.open.is_some() {
            self.trim();
            self.parsed.text.push('\n');
        }
    }

    fn write_in_line(&mut self, text: &str, style: Style) {
        let starts_line = self.open.is_none() || self.parsed.text.ends_with('\n');
        let text = if starts_line { text.trim_start() } else { text };
        if text.is_empty() || self.is_full() {
            return;
        }
        if self.open.is_none() {
            self.open_block();
        }
        if self.shifted.map(|(_, shift)| shift) != style.shift {
            self.end_shift();
            self.shifted = style.shift.map(|shift| (self.parsed.text.len(), shift));
        }
        self.parsed.text.push_str(text);
        match self.sizes.iter_mut().find(|(size, _)| *size == style.size) {
            Some((_, bytes)) => *bytes += text.trim().len(),
            None => self.sizes.push((style.size, text.trim().len())),
        }
        if self.detail == Detail::Markup && style.shift.is_none() {
            self.mark(text, style);
        }
    }

    /// `text` has just been written.
    fn mark(&mut self, text: &str, style: Style) {
        let Parsed { text: all, marks, .. } = &mut self.parsed;
        let start = all.len() - text.trim_start().len();
        let span = start..start + text.trim().len();
        let block_start = self.open.as_ref().map_or(0, |block| block.span.start);
        let kinds = [
            style.link.map(|address| MarkKind::Link(address.into())),
            style.is_bold.then_some(MarkKind::Strong),
            style.is_italic.then_some(MarkKind::Emphasis),
            style.is_code.then_some(MarkKind::Code),
        ];
        for kind in kinds.into_iter().flatten().filter(|_| !span.is_empty()) {
            let goes_on = |mark: &&mut Mark| {
                mark.kind == kind
                    && mark.span.start >= block_start
                    && all[mark.span.end..start].trim_start().is_empty()
            };
            match marks.iter_mut().rev().take(KINDS_OF_MARK).find(goes_on) {
                Some(mark) => mark.span.end = span.end,
                None => marks.push(Mark { kind, span: span.clone() }),
            }
        }
    }

    fn open_block(&mut self) {
        let label = std::mem::take(&mut self.role.label);
        let number = label.strip_suffix('.').and_then(|digits| digits.parse().ok());
        let number = number.filter(|number| self.role.is_item && format!("{number}.") == label);
        let nest = self.nest(number);
        let text = &mut self.parsed.text;
        if !text.is_empty() {
            text.push('\n');
        }
        self.open = Some(Block {
            kind: self.role.kind,
            span: text.len()..text.len(),
            extent: self.extent,
            page: self.page,
            nest,
            cell: self.cell,
            number_bytes: number.map_or(0, |_| label.len() as u8 + 1),
            size: 0,
        });
        if !label.is_empty() {
            text.extend([&label, " "]);
        }
    }

    fn nest(&mut self, number: Option<u32>) -> Option<u32> {
        let Role { depth, is_item, is_quoted, .. } = self.role;
        self.role.is_item = false;
        self.items.retain(|&(own, _)| own < depth || (own == depth && !is_item));
        let nests = &mut self.parsed.nests;
        let outer = self.items.last().map(|&(_, item)| item);
        self.quote = self.quote.filter(|_| is_quoted);
        let mut opened = |kind, outer| {
            nests.push(Nest { kind, outer });
            nests.len() as u32 - 1
        };
        if is_quoted && self.quote.is_none() {
            self.quote = Some(opened(NestKind::Quote, outer));
        }
        let outer = outer.max(self.quote);
        if !is_item {
            return outer;
        }
        let item = opened(NestKind::Item(number), outer);
        self.items.push((depth, item));
        Some(item)
    }

    fn end_shift(&mut self) {
        if let Some((start, shift)) = self.shifted.take() {
            shifts::apply(&mut self.parsed.text, start, shift);
        }
    }

    fn trim(&mut self) {
        self.end_shift();
        self.parsed.text.truncate(self.parsed.text.trim_end().len());
    }

    /// Ends the open paragraph.
    pub fn end(&mut self) {
        if let Some(mut block) = self.open.take() {
            self.trim();
            block.span.end = self.parsed.text.len();
            let usual = self.sizes.drain(..).rev().max_by_key(|&(_, bytes)| bytes);
            block.size = usual.map_or(0, |(size, _)| size);
            self.parsed.blocks.push(block);
        }
    }

    /// Adds what a reader would read of another document, such as a chapter or a mail's body.
    pub fn append(&mut self, other: Parsed) {
        self.end();
        let (extent, own) = (other.at_least(Extent::Readable), &mut self.parsed);
        if other.blocks.is_empty() {
            return;
        }
        if !own.text.is_empty() {
            own.text.push('\n');
        }
        let (bytes, nests, tables) = (own.text.len(), own.nests.len() as u32, self.tables + 1);
        let moved = |span: crate::Span| bytes + span.start..bytes + span.end;
        let inside = |nest: Option<u32>| nest.map(|nest| nests + nest);
        own.text.push_str(&other.text);
        own.nests
            .extend(other.nests.iter().map(|nest| Nest { outer: inside(nest.outer), ..*nest }));
        own.marks
            .extend(other.marks.into_iter().map(|mark| Mark { span: moved(mark.span), ..mark }));
        for block in other.blocks.into_iter().filter(|block| block.extent <= extent) {
            let cell = block.cell.map(|cell| Cell { table: tables + cell.table, ..cell });
            self.tables = self.tables.max(cell.map_or(0, |cell| cell.table));
            own.blocks.push(Block {
                span: moved(block.span),
                extent: self.extent,
                page: self.page,
                nest: inside(block.nest),
                cell: self.cell.or(cell),
                ..block
            });
        }
    }

    /// The document.
    pub fn finish(mut self) -> Parsed {
        self.end();
        tables::drop_layout(&mut self.parsed.blocks, |_| true);
        self.parsed
    }
}

/// Old office files break a line with a vertical tab.
fn ends_line(c: char) -> bool {
    is_line_break(c) || c == '\x0b'
}

/// Control characters, the soft hyphen and the byte-order mark.
fn is_unseen(c: char) -> bool {
    (c.is_ascii_control() && c != '\t') || c == '\u{ad}' || c == BOM
}
