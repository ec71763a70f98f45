//! Plain text: a blank line between blocks, a line for each row, and tabs between its cells.

use super::outline::Recorder;
use super::tables::{MAX_GAP, column_of, in_one_row, in_one_table};
use super::{Block, BlockKind, Extent, Parsed, Written};

impl Parsed {
    /// The text of `extent`, or of the next larger one that has any.
    pub fn plain_text(&self, extent: Extent) -> Written {
        let (blocks, mut recorder) = (self.blocks_of(extent), Recorder::new(self));
        let mut text = String::with_capacity(blocks.iter().map(|block| block.span.len() + 2).sum());
        for part in blocks.chunk_by(|one, other| in_one_table(one, other)) {
            if !text.is_empty() && part[0].kind != BlockKind::Sequel {
                text.push_str("\n\n");
            }
            let start = text.len();
            match part[0].cell {
                Some(_) => self.write_rows(part, &mut text),
                None => text.push_str(self.text_in(part[0])),
            }
            recorder.note(part[0], start..text.len());
        }
        recorder.finish(text)
    }

    fn write_rows(&self, table: &[&Block], text: &mut String) {
        let first_column = table.iter().map(|block| column_of(block)).min().unwrap_or(0);
        let is_grid = table.iter().any(|block| column_of(block) != first_column);
        for row in table.chunk_by(|one, other| in_one_row(one, other)) {
            let mut column = first_column;
            for (place, block) in row.iter().enumerate() {
                match column_of(block).saturating_sub(column).min(MAX_GAP + 1) {
                    0 if place > 0 => text.push(' '),
                    tabs => text.extend((0..tabs).map(|_| '\t')),
                }
                column = column_of(block);
                let words = self.text_in(block);
                match memchr::memchr2(b'\n', b'\t', words.as_bytes()) {
                    Some(_) if is_grid => text.push_str(&words.replace(['\n', '\t'], " ")),
                    _ => text.push_str(words),
                }
            }
            text.push('\n');
        }
        text.pop();
    }
}
