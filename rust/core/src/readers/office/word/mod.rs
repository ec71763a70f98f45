//! Word files, with their tracked changes accepted and without their hidden text.

mod fields;
mod lists;
mod styles;

pub use styles::kind_named;
pub(super) use styles::shift_named;

use super::headline::{self, SAMPLED_LINES};
use super::package::{Package, Relations};
use super::symbols::{SymbolFont, shown};
use super::{drawing, drop_repeated};
use crate::document::{BlockKind, Builder, Cell, Extent, Role, Style};
use crate::readers::xml::{Node, Parts};
use crate::readers::{ReadError, decoding, formulas, html, kind, plain};
use fields::Fields;
use lists::Lists;
use styles::{Format, Styles};

/// A `Fallback` repeats a text box for old programs, and `rt` is the reading above a ruby's word.
const NOT_SHOWN: [&str; 8] = ["del", "moveFrom", "Fallback", "rt", "pPr", "rPr", "sdtPr", "sectPr"];
/// A Word file may take in another whole, to this depth.
const MAX_CHUNK_DEPTH: usize = 3;

pub(super) fn read(package: &mut Package, out: &mut Builder) -> Result<(), ReadError> {
    let (main, metadata) = package.main_part("word/document.xml")?;
    out.parsed.metadata = metadata;
    read_parts(package, &main, out, 0)?;
    headline::set(&mut out.parsed, headline::of_text);
    Ok(())
}

fn read_parts(
    package: &mut Package,
    main: &str,
    out: &mut Builder,
    depth: usize,
) -> Result<(), ReadError> {
    let relations = package.relations(main)?;
    let mut part = |kind| {
        package.optional_text(relations.of_kind(kind).next().unwrap_or(&format!("word/{kind}.xml")))
    };
    let styles = Styles::of(Parts::new(&part("styles")?).root()?);
    let lists = Lists::of(Parts::new(&part("numbering")?).root()?, &styles);
    let names = |kinds: [&str; 2]| {
        Vec::from_iter(kinds.iter().flat_map(|kind| relations.of_kind(kind)).map(String::from))
    };
    let (notes, margins) = (names(["footnotes", "endnotes"]), names(["header", "footer"]));
    let mut reader =
        Reader { package, out, relations, styles, lists, fields: Fields::default(), depth };
    if reader.body(main)? {
        return Ok(());
    }
    notes.iter().try_for_each(|name| reader.side_part(name))?;
    let first = reader.out.parsed.blocks.len();
    reader.out.extent = Extent::Readable;
    margins.iter().try_for_each(|name| reader.side_part(name))?;
    out.extent = Extent::Main;
    drop_repeated(&mut out.parsed, first);
    Ok(())
}

struct Reader<'r, 'd> {
    package: &'r mut Package<'d>,
    out: &'r mut Builder,
    /// Of the part that is being read.
    relations: Relations,
    styles: Styles,
    lists: Lists,
    fields: Fields,
    /// In how many other Word files it is.
    depth: usize,
}

impl Reader<'_, '_> {
    /// Gives whether it has stopped at a headline.
    fn body(&mut self, name: &str) -> Result<bool, ReadError> {
        let source = self.package.text(name)?;
        let (mut parts, mut is_sampled) = (Parts::new(&source), false);
        while let Some(node) = parts.next(|_, depth| depth == 2)? {
            self.block(node)?;
            if !is_sampled && self.out.parsed.blocks.len() >= SAMPLED_LINES {
                is_sampled = true;
                if self.depth == 0 && headline::suffices(self.out, headline::of_text) {
                    return Ok(true);
                }
            }
        }
        self.package.note_if_cut(name, &parts);
        Ok(false)
    }

    fn side_part(&mut self, name: &str) -> Result<(), ReadError> {
        (self.relations, self.fields) = (self.package.relations(name)?, Fields::default());
        let source = self.package.side_text(name)?;
        let mut parts = Parts::new(&source);
        self.block(parts.root()?)?;
        self.package.note_if_cut(name, &parts);
        Ok(())
    }

    fn block(&mut self, node: Node) -> Result<(), ReadError> {
        match node.name() {
            "p" | "oMathPara" => self.paragraph(node),
            "tbl" => self.table(node),
            "altChunk" => self.chunk(node),
            "graphicData" => drawing::read_graphic(node, &self.relations, self.package, self.out),
            name if NOT_SHOWN.contains(&name) => Ok(()),
            _ => node.elements().try_for_each(|child| self.block(child)),
        }
    }

    fn paragraph(&mut self, node: Node) -> Result<(), ReadError> {
        let settings = node.at(&["pPr"]);
        let mut format = self.styles.of_paragraph(settings);
        let (kind, level) = (format.kind.unwrap_or_default(), format.level.unwrap_or(0));
        let is_gone = settings.at(&["rPr"]).elements().any(|own| NOT_SHOWN.contains(&own.name()));
        let label = format.list.filter(|_| !is_gone).and_then(|list| self.lists.next(list, level));
        let is_item = label.is_some() && kind == BlockKind::Paragraph;
        let is_quoted = format.is_quoted == Some(true);
        if is_quoted || kind != BlockKind::Paragraph {
            // That is how the style looks, and no emphasis.
            (format.is_bold, format.is_italic) = (None, None);
        }
        let depth = if is_item { format.depth.unwrap_or(0).max(level + 1) } else { 0 };
        self.out.begin(Role { kind, depth, is_item, is_quoted, label: label.unwrap_or_default() });
        let mut anchored = Vec::new();
        self.inline(node, format, None, &mut anchored);
        self.out.end();
        self.fields.end_paragraph();
        anchored.into_iter().try_for_each(|node| self.block(node))
    }

    /// Text boxes and charts go to `anchored`, to be read after their paragraph.
    fn inline<'x>(
        &mut self,
        node: Node<'x>,
        mut format: Format,
        link: Option<&str>,
        anchored: &mut Vec<Node<'x>>,
    ) {
        let mut address = None;
        match node.name() {
            "r" => format = self.styles.of_run(node.at(&["rPr"]), format),
            "hyperlink" => address = self.relations.target(node, "id").map(String::from),
            "t" => return self.write(&shown(node.text(), format.font.flatten()), format, link),
            "tab" | "ptab" => return self.write("\t", format, link),
            "br" | "cr" => return self.write("\n", format, link),
            "noBreakHyphen" => return self.write("-", format, link),
            "sym" => return self.write(&symbol(node), format, link),
            "oMath" | "oMathPara" => return self.write(&formulas::of_office(node), format, link),
            "instrText" => return self.fields.instruct(&node.text()),
            "fldChar" => {
                let value = self.fields.pass(node);
                return self.write(&value, format, link);
            }
            "txbxContent" => return anchored.push(node),
            "graphicData" if drawing::refers_to_part(node) => return anchored.push(node),
            name if NOT_SHOWN.contains(&name) => return,
            _ => {}
        }
        for child in node.elements() {
            self.inline(child, format, address.as_deref().or(link), anchored);
        }
    }

    fn write(&mut self, text: &str, format: Format, link: Option<&str>) {
        if format.is_hidden == Some(true) || self.fields.is_in_instruction() {
            return;
        }
        let style = Style {
            is_bold: format.is_bold == Some(true),
            is_italic: format.is_italic == Some(true),
            is_code: format.is_code == Some(true),
            shift: format.shift.flatten(),
            link: link.or(self.fields.link()),
            size: format.size.unwrap_or(0),
        };
        self.out.write(text, style);
    }

    fn table(&mut self, node: Node) -> Result<(), ReadError> {
        let (outer, table) = (self.out.cell, self.out.new_table());
        for (row, node) in (0..).zip(parts_of(node, "tr")) {
            let settings = node.at(&["trPr"]);
            let mut column: u32 = settings.at(&["gridBefore"]).number("val").unwrap_or(0);
            for node in parts_of(node, "tc").into_iter().filter(|_| settings.child("del").is_none())
            {
                self.out.cell = Some(Cell { table, row, column });
                self.block(node)?;
                let span = node.at(&["tcPr", "gridSpan"]).number("val").unwrap_or(1);
                column = column.saturating_add(span);
            }
        }
        self.out.cell = outer;
        Ok(())
    }

    /// A page, a text or another Word file, which Word takes in when it opens the file.
    fn chunk(&mut self, node: Node) -> Result<(), ReadError> {
        let Some(name) = self.relations.target(node, "id") else { return Ok(()) };
        let bytes = self.package.side_bytes(name)?;
        if let Some(text) = decoding::decode(&bytes, None) {
            let hints = kind::Hints {
                reference: Some(name),
                declared: None,
                is_file: true,
                is_eager: true,
            };
            match kind::of_text(&text, hints) {
                kind::HTML => self.out.append(html::parse_part(&text, self.out.detail())),
                kind::TEXT => plain::append(&text, kind::TEXT, self.out),
                _ => self.package.note_unread(name, "embedded object"),
            }
        } else if let Some(mut inner) =
            self.package.inner(&bytes).filter(|_| self.depth < MAX_CHUNK_DEPTH)
            && let (main, _) = inner.main_part("word/document.xml")?
            && inner.has(&main)
        {
            read_parts(&mut inner, &main, self.out, self.depth + 1)?;
            self.package.take_over(inner);
        } else {
            self.package.note_unread(name, "embedded object");
        }
        Ok(())
    }
}

/// The rows of a table or the cells of a row, which may be wrapped in controls of a form.
fn parts_of<'x>(node: Node<'x>, name: &str) -> Vec<Node<'x>> {
    let inside = |child: Node<'x>| match child.name() {
        "sdt" | "sdtContent" | "customXml" => parts_of(child, name),
        own => Vec::from_iter((own == name).then_some(child)),
    };
    node.elements().flat_map(inside).collect()
}

fn symbol(node: Node) -> String {
    let code = node.attribute("char").and_then(|code| u32::from_str_radix(&code, 16).ok());
    let font = node.attribute("font").and_then(|name| SymbolFont::named(&name));
    shown(code.and_then(char::from_u32).into_iter().collect(), font).into()
}
