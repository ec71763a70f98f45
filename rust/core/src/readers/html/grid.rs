//! Gives each cell of a table its row and column, past the cells that span several.

/// As in browsers.
const MAX_COLUMN_SPAN: u32 = 1000;
/// Each cell costs a look at the columns that it passes, so only so many can span rows.
const MAX_SPANNED_COLUMNS: usize = 256;

#[derive(Default)]
pub(crate) struct Grid {
    row: u32,
    column: u32,
    /// For each column, the first row that no cell from above reaches into.
    free_from: Vec<u32>,
}

impl Grid {
    /// No cell reaches out of its `<thead>` or `<tbody>`.
    pub(super) fn start_group(&mut self) {
        self.free_from.clear();
        self.start_row();
    }

    pub(crate) fn start_row(&mut self) {
        (self.row, self.column) = (self.row + 1, 0);
    }

    /// The row and the column of the next cell. To span no rows means to span all that follow.
    pub(crate) fn place(&mut self, rows: u16, columns: u16) -> (u32, u32) {
        while self.free_from.get(self.column as usize).is_some_and(|&free| free > self.row) {
            self.column += 1;
        }
        let first = self.column;
        self.column = first.saturating_add(u32::from(columns).clamp(1, MAX_COLUMN_SPAN));
        let end = MAX_SPANNED_COLUMNS.min(self.column as usize);
        if rows != 1 && (first as usize) < end {
            self.free_from.resize(end.max(self.free_from.len()), 0);
            let free = if rows == 0 { u32::MAX } else { self.row + u32::from(rows) };
            self.free_from[first as usize..end].fill(free);
        }
        (self.row, first)
    }
}
