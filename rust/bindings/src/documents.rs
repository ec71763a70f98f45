//! Files that are read one at a time, in a worker: by the core, or by a library of Python's.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use rubricate_core::document::{
    self, BlockKind, Cell, Extent, Parsed, Role, Shift, StatedTitle, Style, stand_ins,
};
use rubricate_core::readers::office::{self, Format, headline, numbering};
use rubricate_core::readers::{ReadError, finished};

use crate::errors::{guard, raised};
use crate::reading::{Reading, Request};

/// The reading of an office file that is XML in a zip archive, and whether it holds pictures.
#[pyfunction]
pub fn read_office(
    py: Python<'_>,
    data: &[u8],
    format: &str,
    request: Request,
) -> PyResult<(Reading, bool)> {
    let format = match format {
        "word" => Format::Word,
        "slides" => Format::Slides,
        "sheets" => Format::Sheets,
        "opendocument" => Format::OpenDocument,
        "book" => Format::Book,
        _ => return Err(PyValueError::new_err(format!("no format is called {format}"))),
    };
    let read = || {
        let (parsed, has_pictures) = office::read(data, format, request.detail())?;
        Ok::<_, ReadError>((Reading::of(parsed, request), has_pictures))
    };
    py.detach(|| guard(read)).map_err(raised)
}

#[pyfunction]
pub fn numeral(number: u32, one: &str) -> String {
    numbering::numeral(number, one)
}

/// The level of the heading that a built-in style makes, which is 0 for a title.
#[pyfunction]
pub fn heading_level(style: &str) -> Option<u8> {
    match office::kind_named(&style.trim().to_lowercase()) {
        Some(BlockKind::Heading(level)) => Some(level),
        _ => None,
    }
}

/// The attributes of a `rubricate.formats.requests.Metadata`.
#[derive(FromPyObject)]
pub struct Metadata {
    title: Option<String>,
    description: Option<String>,
    creator: Option<String>,
    language: Option<String>,
    date: Option<String>,
}

fn kind_of(level: Option<u8>) -> BlockKind {
    level.map_or(BlockKind::Paragraph, BlockKind::Heading)
}

/// The core's `Builder`, where its methods are described.
#[pyclass(module = "rubricate._native")]
pub struct Builder {
    out: document::Builder,
    request: Request,
}

impl Builder {
    fn parsed(&mut self) -> &mut Parsed {
        self.out.end();
        &mut self.out.parsed
    }
}

#[pymethods]
impl Builder {
    #[new]
    fn new(request: Request, metadata: Metadata) -> Self {
        let mut out = document::Builder::new(request.detail());
        let Metadata { title, description, creator, language, date } = metadata;
        let date = date.as_deref().and_then(stand_ins::own_day);
        let language = language.as_deref().and_then(document::language_tag);
        out.parsed.metadata = document::Metadata { title, description, creator, date, language };
        Self { out, request }
    }

    /// How many blocks it has.
    fn count(&mut self) -> usize {
        self.parsed().blocks.len()
    }

    fn set_main(&mut self, is_main: bool) {
        self.out.extent = if is_main { Extent::Main } else { Extent::Readable };
    }

    /// Goes on to the next slide or sheet.
    fn turn_page(&mut self) {
        self.out.page = Some(self.out.page.unwrap_or(0) + 1);
        self.out.parsed.has_loose_pages = true;
    }

    fn new_table(&mut self) -> u32 {
        self.out.new_table()
    }

    /// A table, a row and a column.
    fn set_cell(&mut self, place: Option<(u32, u32, u32)>) {
        self.out.cell = place.map(|(table, row, column)| Cell { table, row, column });
    }

    /// With a `label`, which is empty for a bullet, the paragraph opens an item.
    #[pyo3(signature = (level=None, depth=0, label=None, is_quoted=false))]
    fn begin(&mut self, level: Option<u8>, depth: usize, label: Option<String>, is_quoted: bool) {
        let (kind, is_item) = (kind_of(level), label.is_some());
        self.out.begin(Role { kind, depth, is_item, is_quoted, label: label.unwrap_or_default() });
    }

    #[pyo3(signature = (text, is_bold=false, is_italic=false, is_raised=false, link=None, size=0))]
    fn write(
        &mut self,
        text: &str,
        is_bold: bool,
        is_italic: bool,
        is_raised: bool,
        link: Option<&str>,
        size: u16,
    ) {
        let shift = is_raised.then_some(Shift::Raised);
        self.out.write(text, Style { is_bold, is_italic, is_code: false, shift, link, size });
    }

    fn code(&mut self, text: &str) {
        self.out.code(Role::default(), text, "");
    }

    fn drop_repeated(&mut self, first: usize) {
        office::drop_repeated(self.parsed(), first);
    }

    fn drop_if_unused(&mut self, first: usize) {
        self.out.end();
        office::drop_if_unused(&mut self.out, first);
    }

    fn note_unread(&mut self, part: &str, cause: &str) {
        self.out.parsed.unread.push(format!("{part}: {cause}"));
    }

    /// Each with its source and its weight, best first.
    fn state(&mut self, titles: Vec<(String, String, f32)>) {
        let stated = |(text, source, weight): (_, String, _)| StatedTitle {
            text,
            source: source.into(),
            weight,
        };
        self.parsed().stated_titles = titles.into_iter().map(stated).collect();
    }

    /// From the first paragraphs of a text, each with its size and its level as a heading.
    fn state_for_text(&mut self, lines: Vec<(String, u16, Option<u8>)>) {
        let line = |(text, size, level)| headline::Line { text, size, kind: kind_of(level) };
        let lines = Vec::from_iter(lines.into_iter().map(line));
        headline::set(self.parsed(), |parsed| headline::of_lines(&lines, parsed));
    }

    fn state_for_slides(&mut self) {
        headline::set(self.parsed(), headline::of_slides);
    }

    fn state_for_sheets(&mut self) {
        headline::set(self.parsed(), headline::of_sheets);
    }

    /// It is then empty.
    fn finish(&mut self) -> PyResult<Reading> {
        let parsed =
            finished(std::mem::take(&mut self.out)).map_err(|error| raised(error.to_string()))?;
        Ok(Reading::of(parsed, self.request))
    }
}
