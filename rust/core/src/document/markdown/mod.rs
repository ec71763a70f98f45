//! CommonMark with pipe tables.

mod escapes;
mod inline;

use super::outline::Recorder;
use super::tables::{MAX_GAP, column_of, in_one_row, in_one_table};
use super::{Block, BlockKind, Extent, NestKind, Parsed, Written};
use inline::{Inline, Place};

/// Each line repeats the indentation of its lists, so deeper ones are written at this depth.
const MAX_NESTING: usize = 12;
const MAX_HEADING_LEVEL: u8 = 6;
/// CommonMark allows nine digits.
const MAX_ITEM_NUMBER: u32 = 999_999_999;
const LEAST_FENCE: usize = 3;

impl Parsed {
    /// The same blocks as in [`Parsed::plain_text`], as Markdown.
    ///
    /// ```
    /// use rubricate_core::document::{Detail, Extent};
    /// use rubricate_core::readers::html;
    ///
    /// let page = html::parse("<h2>Dues</h2><ul><li><b>2</b> * 3</ul>", Detail::Markup);
    /// assert_eq!(page.markdown(Extent::Readable).text, "## Dues\n\n- **2** \\* 3");
    /// ```
    pub fn markdown(&self, extent: Extent) -> Written {
        let mut writer = Writer {
            parsed: self,
            inline: Inline::new(self),
            recorder: Recorder::new(self),
            text: String::with_capacity(self.text.len() + self.text.len() / 4),
            nests: Vec::new(),
            has_brackets: [false; MAX_NESTING],
            indent: String::new(),
        };
        for part in self.blocks_of(extent).chunk_by(|one, other| in_one_table(one, other)) {
            match part[0].cell {
                Some(_) => writer.table(part),
                None => writer.block(part[0]),
            }
        }
        writer.recorder.finish(writer.text)
    }
}

struct Writer<'p> {
    parsed: &'p Parsed,
    inline: Inline<'p>,
    recorder: Recorder<'p>,
    text: String,
    /// The items and quotations around the last block, from the outside in.
    nests: Vec<u32>,
    /// For each depth, whether numbers end with `)`. A reader counts on until that sign changes.
    has_brackets: [bool; MAX_NESTING],
    /// What each further line of that block starts with.
    indent: String,
}

impl<'p> Writer<'p> {
    fn block(&mut self, block: &'p Block) {
        let (start, has_number) = match block.kind {
            BlockKind::Sequel => (self.text.len(), false),
            _ => self.open(block),
        };
        let skipped = if has_number { block.number_bytes.into() } else { 0 };
        let span = block.span.start + skipped..block.span.end;
        match block.kind {
            BlockKind::Heading(level) => {
                self.text.extend((0..level.clamp(1, MAX_HEADING_LEVEL)).map(|_| '#'));
                self.text.push(' ');
                self.inline.write(span, Place::Heading, &mut self.text);
            }
            BlockKind::Code => self.listing(block),
            BlockKind::Paragraph | BlockKind::Sequel => {
                self.inline.write(span, Place::Lines(&self.indent), &mut self.text);
            }
        }
        self.recorder.note(block, start..self.text.len());
    }

    /// Starts the line of `block`. Gives where, and whether its item's number has been written.
    fn open(&mut self, block: &Block) -> (usize, bool) {
        let mut nests = Vec::from_iter(self.parsed.nests_of(block));
        nests.reverse();
        if nests.len() > MAX_NESTING {
            nests.drain(MAX_NESTING - 1..nests.len() - 1);
        }
        let shared = nests.iter().zip(&self.nests).take_while(|(own, last)| own == last).count();
        self.indent.clear();
        for &nest in &nests[..shared] {
            self.indent_for(nest);
        }
        let breaks_count = match [&self.nests, &nests]
            .map(|own| own.get(shared).map(|&nest| self.kind_of(nest)))
        {
            [Some(NestKind::Item(Some(last))), Some(NestKind::Item(Some(own)))] => {
                own.checked_sub(last) != Some(1)
            }
            _ => false,
        };
        if breaks_count {
            self.has_brackets[shared] ^= true;
        }
        if !self.text.is_empty() {
            self.text.push('\n');
            if breaks_count || !self.goes_on_with_list(&nests, shared) {
                self.text.extend([self.indent.trim_end(), "\n"]);
            }
        }
        let start = self.text.len();
        self.text.push_str(&self.indent);
        for (depth, &nest) in nests.iter().enumerate().skip(shared) {
            self.text.push_str(&marker(self.kind_of(nest), self.has_brackets[depth]));
            self.indent_for(nest);
        }
        let has_number = shared < nests.len();
        self.nests = nests;
        (start, has_number)
    }

    fn kind_of(&self, nest: u32) -> NestKind {
        self.parsed.nests[nest as usize].kind
    }

    fn indent_for(&mut self, nest: u32) {
        match self.kind_of(nest) {
            NestKind::Quote => self.indent.push_str("> "),
            item => self.indent.extend(marker(item, false).chars().map(|_| ' ')),
        }
    }

    /// Whether an item opens that needs no blank line before it.
    fn goes_on_with_list(&self, nests: &[u32], shared: usize) -> bool {
        let kind_at = |nests: &[u32], at: usize| nests.get(at).map(|&nest| self.kind_of(nest));
        let Some(NestKind::Item(number)) = kind_at(nests, shared) else { return false };
        match kind_at(&self.nests, shared) {
            Some(NestKind::Item(last)) => last.is_some() == number.is_some(),
            Some(NestKind::Quote) => false,
            // Only a list that starts with 1 can break into a paragraph.
            None => {
                let outer = shared.checked_sub(1).and_then(|at| kind_at(nests, at));
                matches!(outer, Some(NestKind::Item(_))) && number.is_none_or(|own| own == 1)
            }
        }
    }

    fn listing(&mut self, block: &Block) {
        let code = self.parsed.text_in(block);
        let fence = "`".repeat(LEAST_FENCE.max(escapes::longest_backticks(code) + 1));
        self.text.extend([&fence, self.inline.language_of(block.span.clone())]);
        for line in code.split('\n').chain([fence.as_str()]) {
            let indent = if line.is_empty() { self.indent.trim_end() } else { &self.indent };
            self.text.extend(["\n", indent, line]);
        }
    }

    /// Lone cells above a wider table are its captions, and lone cells alone are no table.
    fn table(&mut self, mut table: &[&'p Block]) {
        let mut columns = Vec::from_iter(table.iter().map(|block| column_of(block)));
        columns.sort_unstable();
        columns.dedup();
        let is_grid = table
            .windows(2)
            .any(|pair| in_one_row(pair[0], pair[1]) && column_of(pair[0]) != column_of(pair[1]));
        while let [first, rest @ ..] = table {
            let is_lone = rest.first().is_none_or(|next| !in_one_row(first, next));
            let is_caption = columns.len() > 2 && is_lone && column_of(first) == columns[0];
            if is_grid && !is_caption {
                return self.rows(table, &columns);
            }
            self.block(first);
            table = rest;
        }
    }

    /// Only the `columns` that have some text are written. The first row is the header.
    fn rows(&mut self, table: &[&'p Block], columns: &[u32]) {
        // The lists inside a cell are not around the table.
        let nests = |block| self.parsed.nests_of(block);
        let around =
            nests(table[0]).find(|&nest| table.iter().all(|b| nests(b).any(|n| n == nest)));
        let (start, _) = self.open(&Block { nest: around, ..Block::default() });
        for (number, row) in table.chunk_by(|one, other| in_one_row(one, other)).enumerate() {
            if number > 0 {
                self.text.extend(["\n", &self.indent]);
            }
            self.row(row, columns, number == 0);
            if number == 0 {
                self.text.extend(["\n", &self.indent, "|", &" --- |".repeat(columns.len())]);
            }
        }
        self.recorder.note(table[0], start..self.text.len());
    }

    fn row(&mut self, row: &[&Block], columns: &[u32], is_header: bool) {
        let (mut column, mut written) = (0, 0);
        self.text.push('|');
        for block in row {
            let own = columns.partition_point(|&other| other < column_of(block));
            let bars = own.saturating_sub(column).min(MAX_GAP as usize + 1);
            self.text.extend((0..bars).map(|_| " |").chain([" "]));
            (column, written) = (column.max(own), written + bars);
            self.inline.write(block.span.clone(), Place::Cell, &mut self.text);
        }
        // A reader fills up a short row, but takes the header's length for that of the table.
        let missing = columns.len() - written;
        let bars = if is_header || missing <= MAX_GAP as usize { missing } else { 1 };
        self.text.extend((0..bars).map(|_| " |"));
    }
}

fn marker(kind: NestKind, has_bracket: bool) -> String {
    match kind {
        NestKind::Quote => "> ".into(),
        NestKind::Item(None) => "- ".into(),
        NestKind::Item(Some(number)) => {
            format!("{}{} ", number.min(MAX_ITEM_NUMBER), if has_bracket { ')' } else { '.' })
        }
    }
}
