//! Excel files: each sheet's name, its cells with their saved values, its text boxes and its notes.

use std::borrow::Cow;

use foldhash::HashMap;

use super::drawing::{self, Defaults};
use super::headline::{self, ROWS_ABOVE_TABLE};
use super::number_formats::NumberFormat;
use super::package::{Package, Relations};
use super::word::shift_named;
use crate::Span;
use crate::document::{BlockKind, Builder, Cell, Extent, shifts};
use crate::readers::ReadError;
use crate::readers::xml::{Node, Parts};

const LETTERS: u32 = 26;

pub(super) fn read(package: &mut Package, out: &mut Builder) -> Result<(), ReadError> {
    let (main, metadata) = package.main_part("xl/workbook.xml")?;
    (out.parsed.metadata, out.parsed.has_loose_pages) = (metadata, true);
    let (relations, source) = (package.relations(&main)?, package.text(&main)?);
    let mut parts = Parts::new(&source);
    let root = parts.root()?;
    let mut book = Book::of(root, &relations, package)?;
    for (page, sheet) in (1..).zip(root.at(&["sheets"]).all("sheet")) {
        // A click shows a hidden sheet, but only a program shows one that is "very" hidden.
        let Some(part) =
            relations.target(sheet, "id").filter(|_| !sheet.has("state", "veryHidden"))
        else {
            continue;
        };
        out.extent = if sheet.has("state", "hidden") { Extent::Readable } else { Extent::Main };
        out.page = Some(page);
        let (name, first) = (sheet.attribute("name").unwrap_or_default(), out.parsed.blocks.len());
        out.paragraph(BlockKind::Heading(1), &name);
        if book.read_sheet(part, package, out)? {
            break;
        }
        drop_if_unused(out, first);
    }
    let first = out.parsed.blocks.len();
    out.extent = Extent::Readable;
    for margin in book.margins.iter().filter(|_| first > 0) {
        out.paragraph(BlockKind::Paragraph, margin);
    }
    super::drop_repeated(&mut out.parsed, first);
    headline::set(&mut out.parsed, headline::of_sheets);
    Ok(())
}

/// Takes back the name, which is the block at `first`, of an empty sheet that nobody has named.
pub fn drop_if_unused(out: &mut Builder, first: usize) {
    if let [name] = &out.parsed.blocks[first..]
        && headline::is_default_sheet_name(out.parsed.text_in(name))
    {
        out.parsed.blocks.pop();
    }
}

/// What the sheets share.
#[derive(Default)]
struct Book {
    /// The shared strings end to end, and the place of each.
    strings: String,
    places: Vec<Span>,
    /// The id of the format of each style of cell.
    styles: Vec<u32>,
    formats: HashMap<u32, NumberFormat>,
    counts_from_1904: bool,
    /// The pages' headers and footers so far.
    margins: Vec<String>,
}

impl Book {
    fn of(root: Node, relations: &Relations, package: &mut Package) -> Result<Self, ReadError> {
        let is_1904 = |value| root.at(&["workbookPr"]).has("date1904", value);
        let mut book =
            Self { counts_from_1904: is_1904("1") || is_1904("true"), ..Self::default() };
        let name_of =
            |kind| relations.of_kind(kind).next().map_or(format!("xl/{kind}.xml"), String::from);

        let name = name_of("sharedStrings");
        let source = package.optional_text(&name)?;
        let mut parts = Parts::new(&source);
        while let Some(string) = parts.next(|name, _| name == "si")? {
            let start = book.strings.len();
            book.strings.push_str(&string_in(string));
            book.places.push(start..book.strings.len());
        }
        package.note_if_cut(&name, &parts);

        let source = package.optional_text(&name_of("styles"))?;
        let mut parts = Parts::new(&source);
        while let Some(group) = parts.next(|name, _| name == "numFmts" || name == "cellXfs")? {
            for node in group.elements() {
                let id = node.number("numFmtId").unwrap_or(0);
                if let Some(code) = node.attribute("formatCode") {
                    book.formats.insert(id, NumberFormat::of(&code));
                } else if node.name() == "xf" {
                    book.formats.entry(id).or_insert_with(|| NumberFormat::built_in(id));
                    book.styles.push(id);
                }
            }
        }
        Ok(book)
    }

    /// Gives whether it has stopped at a headline.
    fn read_sheet(
        &mut self,
        name: &str,
        package: &mut Package,
        out: &mut Builder,
    ) -> Result<bool, ReadError> {
        let source = package.side_text(name)?;
        let mut parts = Parts::new(&source);
        let (table, mut row) = (out.new_table(), 0);
        while let Some(node) = parts.next(|name, _| name == "row" || name == "headerFooter")? {
            if node.name() == "headerFooter" {
                self.margins.extend(node.elements().map(|margin| margin_text(&margin.text())));
                continue;
            }
            let count = out.parsed.blocks.len();
            self.read_row(node, Cell { table, row, column: 0 }, out);
            if out.parsed.blocks.len() > count {
                row += 1;
                if row as usize == ROWS_ABOVE_TABLE && headline::suffices(out, headline::of_sheets)
                {
                    return Ok(true);
                }
            }
        }
        package.note_if_cut(name, &parts);
        let relations = package.relations(name)?;
        relations.of_kind("drawing").try_for_each(|own| read_drawing(own, package, out))?;
        out.extent = Extent::Readable;
        relations.of_kind("comments").try_for_each(|own| read_notes(own, package, out))?;
        Ok(false)
    }

    fn read_row(&self, row: Node, mut place: Cell, out: &mut Builder) {
        for cell in row.all("c") {
            // Most empty cells are only there for their borders.
            if cell.children().next().is_some() {
                let (mut style, mut kind) = (0, Cow::default());
                for (name, value) in cell.attributes() {
                    match name {
                        "r" => place.column = column_of(&value).unwrap_or(place.column),
                        "s" => style = value.parse().unwrap_or(0),
                        "t" => kind = value,
                        _ => {}
                    }
                }
                out.cell = Some(place);
                out.paragraph(BlockKind::Paragraph, &self.value(cell, &kind, style));
            }
            place.column = place.column.saturating_add(1);
        }
        out.cell = None;
    }

    fn value<'v>(&'v self, cell: Node<'v>, kind: &str, style: usize) -> Cow<'v, str> {
        let stored = cell.at(&["v"]).text();
        match kind {
            "s" => {
                let place = stored.trim().parse().ok().and_then(|at: usize| self.places.get(at));
                place.map_or("", |place| &self.strings[place.clone()]).into()
            }
            "inlineStr" => string_in(cell.child("is").unwrap_or(cell)),
            "b" => match stored.trim() {
                "" => "",
                "0" | "false" => "FALSE",
                _ => "TRUE",
            }
            .into(),
            "str" | "e" | "d" => unescaped(stored),
            _ => {
                let general = NumberFormat::default();
                let format = self.styles.get(style).map_or(&general, |id| &self.formats[id]);
                match stored {
                    Cow::Borrowed(stored) => format.show(stored, self.counts_from_1904),
                    owned => owned,
                }
            }
        }
    }
}

/// From a reference such as `AB7`.
fn column_of(reference: &str) -> Option<u32> {
    let mut letters = reference.bytes().take_while(u8::is_ascii_uppercase);
    let next = |column: u32, letter: u8| {
        column.checked_mul(LETTERS)?.checked_add(u32::from(letter - b'A') + 1)
    };
    letters.try_fold(0, next)?.checked_sub(1)
}

/// Without the readings that Japanese files keep beside it.
fn string_in(string: Node<'_>) -> Cow<'_, str> {
    let mut text = string.child("t").or(string.child("v")).unwrap_or_default().text();
    for run in string.all("r") {
        let start = text.len();
        text.to_mut().push_str(&run.at(&["t"]).text());
        if let Some(shift) =
            run.at(&["rPr"]).value_of("vertAlign").and_then(|own| shift_named(&own))
        {
            shifts::apply(text.to_mut(), start, shift);
        }
    }
    unescaped(text)
}

/// Excel writes a control character as in `_x000D_`.
fn unescaped(text: Cow<'_, str>) -> Cow<'_, str> {
    if !text.contains("_x") {
        return text;
    }
    let (mut plain, mut rest) = (String::new(), &*text);
    while let Some((before, after)) = rest.split_once("_x") {
        let digits = after.get(..5).and_then(|own| own.strip_suffix('_'));
        let letter = digits.and_then(|own| char::from_u32(u32::from_str_radix(own, 16).ok()?));
        plain.extend([before, &letter.map_or("_x".into(), String::from)]);
        rest = if letter.is_some() { &after[5..] } else { after };
    }
    (plain + rest).into()
}

/// Without the codes for fonts, sizes, colours, the parts of the line, and fields like the date.
fn margin_text(coded: &str) -> String {
    const COLOUR_BYTES: usize = 6;
    let (mut text, mut rest) = (String::new(), coded);
    while let Some((before, code)) = rest.split_once('&') {
        text.push_str(before);
        let (sign, after) = code.split_at(code.ceil_char_boundary(1));
        rest = match sign {
            "\"" => after.split_once('"').map_or(after, |(_font, after)| after),
            "K" => after.get(COLOUR_BYTES..).unwrap_or_default(),
            _ if sign.parse::<u8>().is_ok() => {
                after.trim_start_matches(|c: char| c.is_ascii_digit())
            }
            _ => after,
        };
        text.push_str(if sign == "&" {
            "&"
        } else if "LCRPNDTZFAG".contains(sign) {
            " "
        } else {
            ""
        });
    }
    crate::document::one_line(&(text + rest))
}

/// Each after the name of its cell.
fn read_notes(name: &str, package: &mut Package, out: &mut Builder) -> Result<(), ReadError> {
    for note in Parts::new(&package.side_text(name)?).root()?.find_all("comment") {
        let (cell, text) =
            (note.attribute("ref").unwrap_or_default(), string_in(note.at(&["text"])));
        if !text.trim().is_empty() {
            out.paragraph(BlockKind::Paragraph, &format!("{cell}: {text}"));
        }
    }
    Ok(())
}

fn read_drawing(name: &str, package: &mut Package, out: &mut Builder) -> Result<(), ReadError> {
    let (relations, source) = (package.relations(name)?, package.side_text(name)?);
    let mut parts = Parts::new(&source);
    while let Some(node) = parts.next(|name, _| name == "txBody" || name == "Fallback")? {
        if node.name() == "txBody" {
            drawing::read_text(node, Defaults::default(), &relations, out);
        }
    }
    for chart in relations.of_kind("chart") {
        drawing::read_chart(Parts::new(&package.side_text(chart)?).root()?, false, out);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_truth_value_that_is_false_or_not_saved_is_not_true() {
        let cases = [("<v>1</v>", "TRUE"), ("<v>false</v>", "FALSE"), ("<f>A1>2</f>", "")];
        for (inside, shown) in cases {
            let source = format!("<c>{inside}</c>");
            assert_eq!(Book::default().value(Parts::new(&source).root().unwrap(), "b", 0), shown);
        }
    }
}
