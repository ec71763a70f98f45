//! Splits CSV and TSV text into rows. A quote that is never closed spoils its own line only.
//!
//! The libraries for this read on past a stray quote without a word, and so merge rows.

use std::borrow::Cow;

use memchr::{memchr, memchr2, memchr3};

use crate::text::is_space;

/// A quote that is still open after this many bytes is a stray one.
const MAX_CELL_BYTES: usize = 256 << 20;

/// How a file is written.
#[derive(Clone, Copy)]
pub struct Dialect {
    /// Between cells.
    pub separator: char,
    /// Around cells, in ASCII. Without one, quotes are text.
    pub quote: Option<u8>,
    /// Whether spaces may follow a separator.
    pub spaced: bool,
}

/// One row, whose memory serves the next one too.
#[derive(Default)]
pub struct Row<'t> {
    /// Without their quotes.
    pub cells: Vec<Cow<'t, str>>,
    /// Where its first line starts, and where its last one ends.
    pub span: crate::Span,
    /// It is then one line, with its quotes as text.
    pub has_stray_quote: bool,
}

impl Row<'_> {
    /// Whether its cells hold nothing but white space.
    pub fn is_blank(&self) -> bool {
        self.cells.iter().all(|cell| cell.chars().all(is_space))
    }
}

enum Fault {
    /// The text ends inside quotes.
    Open,
    /// Reading failed at this offset.
    Stray(usize),
}

impl Dialect {
    /// Calls `found` with each row of `text`, which holds whole lines, and gives the end of the last.
    /// Unless the text `is_last`, a row whose quote is open at the end waits for more.
    pub fn read<'t>(self, text: &'t str, is_last: bool, mut found: impl FnMut(&Row<'t>)) -> usize {
        let mut row = Row::default();
        // The lines before this have failed to close a quote, so none of them may open one.
        let mut failed_until = 0;
        while row.span.end < text.len() {
            let start = row.span.end;
            let reach = if start < failed_until { line_end(text, start) } else { text.len() };
            let read = self.cells(&text[..reach], start, &mut row.cells);
            row.has_stray_quote = read.is_err();
            row.span = start..match read {
                Ok(end) => end,
                Err(Fault::Open) if !is_last && start >= failed_until => return start,
                Err(fault) => {
                    let at = if let Fault::Stray(at) = fault { at } else { reach - 1 };
                    failed_until = failed_until.max(line_start(text, at));
                    let as_text = Self { quote: None, ..self }.cells(text, start, &mut row.cells);
                    as_text.unwrap_or(text.len())
                }
            };
            found(&row);
        }
        text.len()
    }

    /// Reads the row at `at`, and gives its end.
    #[inline]
    fn cells<'t>(
        self,
        text: &'t str,
        mut at: usize,
        cells: &mut Vec<Cow<'t, str>>,
    ) -> Result<usize, Fault> {
        let bytes = text.as_bytes();
        cells.clear();
        loop {
            while self.spaced && bytes.get(at) == Some(&b' ') {
                at += 1;
            }
            let (cell, end) = match self.quote {
                Some(quote) if bytes.get(at) == Some(&quote) => quoted(text, at + 1, quote)?,
                _ => {
                    let end = self.cell_end(text, at);
                    (text[at..end].into(), end)
                }
            };
            cells.push(cell);
            match bytes[end..] {
                [] => return Ok(end),
                [b'\r', b'\n', ..] => return Ok(end + 2),
                [b'\r' | b'\n', ..] => return Ok(end + 1),
                _ if text[end..].starts_with(self.separator) => {
                    at = end + self.separator.len_utf8()
                }
                _ => return Err(Fault::Stray(end)),
            }
        }
    }

    #[inline]
    fn cell_end(self, text: &str, at: usize) -> usize {
        let rest = &text[at..];
        let length = if self.separator.is_ascii() {
            memchr3(self.separator as u8, b'\r', b'\n', rest.as_bytes())
        } else {
            rest.find([self.separator, '\r', '\n'])
        };
        at + length.unwrap_or(rest.len())
    }
}

/// The cell that starts after its quote, and the offset after its closing one.
#[inline]
fn quoted(text: &str, start: usize, quote: u8) -> Result<(Cow<'_, str>, usize), Fault> {
    let limit = start + MAX_CELL_BYTES;
    let bytes = &text.as_bytes()[..text.len().min(limit)];
    let (mut unescaped, mut from) = (String::new(), start);
    loop {
        let Some(length) = memchr(quote, &bytes[from..]) else {
            return Err(if bytes.len() < text.len() { Fault::Stray(limit) } else { Fault::Open });
        };
        let at = from + length;
        if bytes.get(at + 1) != Some(&quote) {
            let rest = &text[from..at];
            return Ok((
                if from == start { rest.into() } else { (unescaped + rest).into() },
                at + 1,
            ));
        }
        unescaped.push_str(&text[from..=at]);
        from = at + 2;
    }
}

fn line_end(text: &str, from: usize) -> usize {
    let rest = &text.as_bytes()[from..];
    memchr2(b'\r', b'\n', rest)
        .map_or(text.len(), |at| from + at + 1 + usize::from(rest[at..].starts_with(b"\r\n")))
}

/// Of the line that has the byte at `at`.
fn line_start(text: &str, at: usize) -> usize {
    let bytes = text.as_bytes();
    let at = at - usize::from(bytes[..=at].ends_with(b"\r\n"));
    memchr::memrchr2(b'\r', b'\n', &bytes[..at]).map_or(0, |end| end + 1)
}
