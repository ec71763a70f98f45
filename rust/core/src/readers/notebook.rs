//! Jupyter notebooks: the cells with their printed output. The prose alone is the main content.

use serde::de::{DeserializeSeed, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::{ReadError, finished, markdown};
use crate::document::{BlockKind, Builder, Detail, Extent, Parsed, Role};
use crate::text::BOM;

#[derive(Deserialize)]
struct Notebook {
    cells: Option<Vec<Cell>>,
    /// Before version 4, the cells were in these.
    #[serde(default)]
    worksheets: Vec<Notebook>,
    #[serde(default)]
    metadata: serde_json::Value,
}

#[derive(Deserialize)]
struct Cell {
    cell_type: String,
    #[serde(alias = "input")]
    source: Option<Lines>,
    level: Option<u8>,
    #[serde(default)]
    outputs: Vec<Output>,
}

#[derive(Deserialize)]
struct Output {
    #[serde(alias = "text/plain")]
    text: Option<Lines>,
    #[serde(rename = "text/markdown")]
    markdown: Option<Lines>,
    data: Option<Box<Output>>,
}

/// A text, which a notebook may store line by line.
struct Lines(String);

impl<'de> Deserialize<'de> for Lines {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut text = String::new();
        Appending(&mut text).deserialize(deserializer)?;
        Ok(Self(text))
    }
}

/// Joins the lines as they are read, so that none needs memory of its own.
struct Appending<'t>(&'t mut String);

impl<'de> DeserializeSeed<'de> for Appending<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Appending<'_> {
    type Value = ();

    fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("a text or its lines")
    }

    fn visit_str<E>(self, line: &str) -> Result<(), E> {
        self.0.push_str(line);
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut lines: A) -> Result<(), A::Error> {
        while lines.next_element_seed(Appending(self.0))?.is_some() {}
        Ok(())
    }
}

/// Reads a notebook of version 3 or 4.
pub fn parse(json: &str, detail: Detail) -> Result<Parsed, ReadError> {
    let notebook: Notebook =
        serde_json::from_str(json.trim_start_matches(BOM)).map_err(ReadError::damaged)?;
    if notebook.cells.is_none() && notebook.worksheets.is_empty() {
        return Err(ReadError::damaged("the notebook has no cells"));
    }
    let named = ["/language_info/name", "/kernelspec/language"];
    let language = named.iter().find_map(|path| notebook.metadata.pointer(path)?.as_str());
    let older = notebook.worksheets.into_iter().map(|sheet| sheet.cells);
    let mut out = Builder::new(detail);
    for cell in [notebook.cells].into_iter().chain(older).flatten().flatten() {
        add(cell, language.unwrap_or_default(), &mut out);
    }
    out.parsed.metadata.title = out.parsed.headline().map(|title| title.text.clone());
    finished(out)
}

fn add(cell: Cell, language: &str, out: &mut Builder) {
    let mut source = cell.source.map(|lines| lines.0).unwrap_or_default();
    if cell.cell_type == "heading" {
        source = format!("{} {source}", "#".repeat(cell.level.unwrap_or(1).clamp(1, 6).into()));
    }
    if ["markdown", "heading"].contains(&cell.cell_type.as_str()) {
        let first = out.parsed.blocks.len();
        out.extent = Extent::Main;
        markdown::append(&source, out);
        let has_heading =
            out.parsed.blocks[first..].iter().any(|own| matches!(own.kind, BlockKind::Heading(_)));
        if out.parsed.stated_titles.is_empty() && (has_heading || source.starts_with("---")) {
            out.parsed.stated_titles.extend(markdown::stated_title(&source));
        }
        return;
    }
    out.extent = Extent::Readable;
    out.code(Role::default(), &source, if cell.cell_type == "code" { language } else { "" });
    for mut output in cell.outputs {
        match output.data.take().map_or(output, |data| *data) {
            Output { markdown: Some(shown), .. } => markdown::append(&shown.0, out),
            Output { text: Some(printed), .. } => {
                out.code(Role::default(), &without_colours(&printed.0), "")
            }
            _ => {}
        }
    }
}

fn without_colours(printed: &str) -> String {
    let mut pieces = printed.split("\x1b[");
    let before = pieces.next().unwrap_or_default();
    let texts = pieces.map(|piece| {
        let after = piece.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';');
        after.strip_prefix('m').unwrap_or(after)
    });
    [before].into_iter().chain(texts).collect()
}
