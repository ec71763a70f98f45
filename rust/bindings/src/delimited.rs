//! The core's reader of CSV and TSV, with Arrow arrays for its columns.

use std::sync::Arc;

use arrow_array::StructArray;
use arrow_array::builder::{ArrayBuilder, BooleanBuilder, Int64Builder, LargeStringBuilder};
use pyo3::prelude::*;
use rubricate_core::delimited::{Dialect, Row};

use crate::arrow::Exported;
use crate::arrow::import::Cell;
use crate::errors::{guarded, raised};

/// A `rubricate.sources.tables.dialect.Dialect`.
#[derive(FromPyObject)]
pub struct GivenDialect {
    separator: char,
    quote: Option<char>,
    spaced: bool,
}

impl From<GivenDialect> for Dialect {
    fn from(GivenDialect { separator, quote, spaced }: GivenDialect) -> Self {
        Self { separator, quote: quote.filter(char::is_ascii).map(|quote| quote as u8), spaced }
    }
}

/// The cells of each row, its text, and whether that has a stray quote.
#[pyfunction]
pub fn delimited_rows(
    text: &str,
    dialect: GivenDialect,
    is_last: bool,
) -> Vec<(Vec<String>, &str, bool)> {
    let mut rows = Vec::new();
    Dialect::from(dialect).read(text, is_last, |row| {
        let cells = row.cells.iter().map(|cell| cell.to_string()).collect();
        rows.push((cells, &text[row.span.clone()], row.has_stray_quote));
    });
    rows
}

/// The rows that are not blank, and how many bytes were read.
///
/// A row has its `start` and `end`, its number of `cells`, `has_stray_quote` and `has_surplus`, and
/// then `width` columns. An empty cell is null, and the last column takes the surplus.
#[pyfunction]
pub fn delimited_table(
    py: Python<'_>,
    data: &[u8],
    dialect: GivenDialect,
    is_last: bool,
    width: usize,
) -> PyResult<(Exported, usize)> {
    let dialect = Dialect::from(dialect);
    let text = Cell::Bytes(data).text().map_err(raised)?;
    py.detach(|| {
        guarded(|| {
            let mut table = Table::new(width, dialect.separator);
            let read = dialect.read(text, is_last, |row| table.push(row));
            (table.finish(), read)
        })
    })
}

struct Table {
    separator: String,
    numbers: [Int64Builder; 3],
    flags: [BooleanBuilder; 2],
    columns: Vec<LargeStringBuilder>,
}

impl Table {
    fn new(width: usize, separator: char) -> Self {
        let columns = (0..width).map(|_| LargeStringBuilder::with_capacity(0, 0)).collect();
        Self {
            separator: separator.into(),
            numbers: Default::default(),
            flags: Default::default(),
            columns,
        }
    }

    fn push(&mut self, row: &Row) {
        if row.is_blank() {
            return;
        }
        let Row { cells, span, has_stray_quote } = row;
        let width = self.columns.len();
        let has_surplus = cells.iter().skip(width).any(|cell| !cell.is_empty());
        for (column, number) in self.numbers.iter_mut().zip([span.start, span.end, cells.len()]) {
            column.append_value(number as i64);
        }
        for (column, flag) in self.flags.iter_mut().zip([*has_stray_quote, has_surplus]) {
            column.append_value(flag);
        }
        for (at, column) in self.columns.iter_mut().enumerate() {
            if has_surplus && at + 1 == width {
                column.append_value(cells[at..].join(&self.separator));
            } else {
                column.append_option(cells.get(at).filter(|cell| !cell.is_empty()));
            }
        }
    }

    fn finish(mut self) -> Exported {
        let facts = ["start", "end", "cells", "has_stray_quote", "has_surplus"].map(String::from);
        let names: Vec<_> =
            facts.into_iter().chain((0..self.columns.len()).map(|at| at.to_string())).collect();
        let arrays = (self.numbers.iter_mut().map(ArrayBuilder::finish))
            .chain(self.flags.iter_mut().map(ArrayBuilder::finish))
            .chain(self.columns.iter_mut().map(ArrayBuilder::finish));
        let fields: Vec<_> = names.iter().map(String::as_str).zip(arrays).collect();
        Exported(Arc::new(StructArray::try_from(fields).expect("each has a value for each row")))
    }
}

#[pyfunction]
pub fn is_utf8(data: &[u8]) -> bool {
    simdutf8::basic::from_utf8(data).is_ok()
}
