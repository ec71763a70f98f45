//! From a PDF's pages to the blocks that every format has.

use foldhash::HashMap;

use super::hyphens::Words;
use super::lists::{self, Marker, OpenItems};
use super::paragraphs::{self, Paragraph};
use super::tables::Table;
use super::{Line, Page, headings, margins};
use crate::document::{Block, BlockKind, Cell, Nest, NestKind, Parsed};

/// Running heads are no part of the main content.
pub(super) fn of(mut pages: Vec<Page>, bookmarks: &HashMap<String, u8>) -> Parsed {
    margins::set_aside(&mut pages);
    let lines = pages.iter().flat_map(|page| &page.body).flat_map(Line::texts);
    let mut writer = Writer {
        parsed: Parsed::default(),
        words: Words::of(lines),
        items: OpenItems::default(),
        tables: 0,
    };
    let paragraphs = paragraphs::of(&pages);
    let levels = headings::levels(&paragraphs, bookmarks);
    for (paragraph, level) in paragraphs.into_iter().zip(levels) {
        match paragraph.first.and_then(|line| line.table.as_deref()) {
            Some(table) => writer.table(table, paragraph.pages[0].0),
            None => writer.paragraph(paragraph, level),
        }
    }
    writer.parsed
}

struct Writer<'a> {
    parsed: Parsed,
    words: Words<'a>,
    items: OpenItems,
    tables: u32,
}

impl Writer<'_> {
    fn paragraph(&mut self, mut paragraph: Paragraph, level: Option<u8>) {
        let mut block = Block {
            kind: level.map_or(BlockKind::Paragraph, BlockKind::Heading),
            extent: paragraph.extent,
            ..Block::default()
        };
        match (paragraph.first, level) {
            (Some(line), None) => self.nest(line, &mut paragraph.lines[0], &mut block),
            (Some(_), Some(_)) => self.items.close(),
            _ => {}
        }
        for (page, on_page) in paragraph.pages {
            self.write(
                Block { page: Some(page as u32 + 1), ..block.clone() },
                &paragraph.lines,
                on_page,
            );
            (block.kind, block.number_bytes) = (BlockKind::Sequel, 0);
        }
    }

    /// Puts the block that starts with `line` in its list, and takes any bullet off its `text`.
    fn nest(&mut self, line: &Line, text: &mut &str, block: &mut Block) {
        block.nest = self.items.around(line);
        let number = match lists::marker_of(line) {
            None => return,
            Some(Marker::Label) => None,
            Some(Marker::Bullet(bytes)) => {
                *text = &text[bytes..];
                None
            }
            Some(Marker::Number(number, bytes)) => {
                block.number_bytes = bytes as u8;
                Some(number)
            }
        };
        let own = self.parsed.nests.len() as u32;
        self.parsed
            .nests
            .push(Nest { kind: NestKind::Item(number), outer: block.nest.replace(own) });
        self.items.open(line, own);
    }

    fn table(&mut self, table: &Table, page: usize) {
        self.items.close();
        self.tables += 1;
        for own in &table.cells {
            let cell = Some(Cell { table: self.tables, row: own.row, column: own.column });
            let lines = Vec::from_iter(own.lines.iter().map(String::as_str));
            self.write(
                Block { cell, page: Some(page as u32 + 1), ..Block::default() },
                &lines,
                0..lines.len(),
            );
        }
    }

    fn write(&mut self, block: Block, lines: &[&str], wanted: crate::Span) {
        let Parsed { text, blocks, .. } = &mut self.parsed;
        let sequel_start =
            blocks.last().filter(|_| block.kind == BlockKind::Sequel).map(|last| last.span.end);
        if sequel_start.is_none() && !text.is_empty() {
            text.push('\n');
        }
        let start = sequel_start.unwrap_or(text.len());
        self.words.write(lines, wanted, text);
        blocks.push(Block { span: start..text.trim_end().len().max(start), ..block });
    }
}
