//! Jupyter notebooks: the cells with their printed output. The prose alone is the main content.

use serde::Deserialize;

use super::{ReadError, finished, markdown};
use crate::document::{Builder, Detail, Extent, Parsed, Role};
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

#[derive(Deserialize)]
#[serde(untagged)]
enum Lines {
    Whole(String),
    Apart(Vec<String>),
}

impl Lines {
    fn whole(self) -> String {
        match self {
            Self::Whole(text) => text,
            Self::Apart(lines) => lines.concat(),
        }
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
    let mut source = cell.source.map(Lines::whole).unwrap_or_default();
    if cell.cell_type == "heading" {
        source = format!("{} {source}", "#".repeat(cell.level.unwrap_or(1).clamp(1, 6).into()));
    }
    if ["markdown", "heading"].contains(&cell.cell_type.as_str()) {
        if out.parsed.stated_titles.is_empty() {
            out.parsed.stated_titles.extend(markdown::stated_title(&source));
        }
        out.extent = Extent::Main;
        return markdown::append(&source, out);
    }
    out.extent = Extent::Readable;
    out.code(Role::default(), &source, if cell.cell_type == "code" { language } else { "" });
    for mut output in cell.outputs {
        match output.data.take().map_or(output, |data| *data) {
            Output { markdown: Some(shown), .. } => markdown::append(&shown.whole(), out),
            Output { text: Some(printed), .. } => {
                out.code(Role::default(), &without_colours(&printed.whole()), "")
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
