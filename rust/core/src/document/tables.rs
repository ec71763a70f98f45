//! Tells the tables that hold values from those that only lay out a page.

use super::{Block, BlockKind};

/// In a table without a header, a cell with several blocks and more text is a column of the page.
const MAX_PARTED_CELL_BYTES: usize = 120;
/// No more empty cells than these are written in a row, so that a few bytes cannot ask for many.
pub(super) const MAX_GAP: u32 = 255;

pub(super) fn in_one_table(one: &Block, other: &Block) -> bool {
    one.cell.zip(other.cell).is_some_and(|(one, other)| one.table == other.table)
}

pub(super) fn in_one_row(one: &Block, other: &Block) -> bool {
    one.cell.map(|cell| cell.row) == other.cell.map(|cell| cell.row)
}

pub(super) fn column_of(block: &Block) -> u32 {
    block.cell.map_or(0, |cell| cell.column)
}

/// Takes the blocks of each row that lays out the page out of their cells.
pub(crate) fn drop_layout(blocks: &mut [Block], has_header: impl Fn(u32) -> bool) {
    for table in blocks.chunk_by_mut(in_one_table) {
        let Some(first) = table[0].cell else { continue };
        let is_grid = table.iter().any(|block| !in_one_row(block, &table[0]))
            && table.iter().any(|block| column_of(block) != first.column);
        let holds_values = is_grid && has_header(first.table);
        if holds_values {
            continue;
        }
        let is_alone = table.len() == 1;
        for row in table.chunk_by_mut(in_one_row) {
            let mut cells = row.chunk_by(|one, other| one.cell == other.cell);
            if is_alone || cells.any(|cell| is_part_of_page(cell, is_grid)) {
                row.iter_mut().for_each(|block| block.cell = None);
            }
        }
    }
}

fn is_part_of_page(cell: &[Block], in_grid: bool) -> bool {
    let bytes: usize = cell.iter().map(|block| block.span.len()).sum();
    let is_plain = |block: &Block| match block.kind {
        BlockKind::Heading(_) => in_grid && cell.len() == 1,
        kind => kind == BlockKind::Paragraph,
    };
    !cell.iter().all(is_plain) || (cell.len() > 1 && (!in_grid || bytes > MAX_PARTED_CELL_BYTES))
}
