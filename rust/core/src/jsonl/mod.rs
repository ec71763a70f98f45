//! JSON Lines to columns whose types are known.
//!
//! It takes only lines that are beyond doubt, and leaves the others to a reader that can mend a
//! line or say what is wrong with it.

mod columns;
mod scanner;
mod strings;

pub use columns::{Column, Fields, Values};
use scanner::Scanner;
pub use strings::quoted;

/// Appends a row to `table` for each line that is not blank.
///
/// `None` unless the data is UTF-8, each line is one object with no key twice, and the columns
/// hold all values exactly.
pub fn read(data: &[u8], mut table: Column) -> Option<Column> {
    i32::try_from(data.len()).ok()?; // The offsets of a list have 32 bits.
    let mut scanner = Scanner::new(simdutf8::basic::from_utf8(data).ok()?);
    while let Some(first) = scanner.next_line() {
        if first != b'{' {
            return None;
        }
        table.push(&mut scanner)?;
        scanner.end_line()?;
    }
    table.complete();
    Some(table)
}

/// Where each line ends, after its LF, CR or both. The last one needs neither.
pub fn line_ends(data: &[u8]) -> Vec<usize> {
    let mut ends: Vec<usize> = memchr::memchr2_iter(b'\n', b'\r', data)
        .filter(|&at| !data[at..].starts_with(b"\r\n"))
        .map(|at| at + 1)
        .collect();
    if ends.last().copied().unwrap_or(0) < data.len() {
        ends.push(data.len());
    }
    ends
}
