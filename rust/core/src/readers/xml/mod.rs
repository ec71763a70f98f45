//! XML of any vocabulary, feeds and drawings among them: the text of its elements.
//!
//! An element that has words of its own is a paragraph, and the elements in it are part of that.

mod entities;
mod tree;

pub(crate) use tree::{Node, Parts};

use super::{ReadError, finished, formulas, html, office};
use crate::document::{
    BlockKind, Builder, Cell, Detail, Extent, Parsed, Role, Shift, StatedTitle, Style, one_line,
};

const TITLES: [&str; 3] = ["title", "article-title", "book-title"];
/// These are paragraphs even if all their words are in inner elements, or if they are in another.
const PARAGRAPHS: [&str; 5] = ["p", "para", "text", "td", "th"];
const LISTINGS: [&str; 4] = ["pre", "programlisting", "screen", "preformat"];
/// What holds code or data for a program.
const NOT_SHOWN: [&str; 5] = ["style", "script", "binary", "binary-data", "tex-math"];
const FEEDS: [&str; 3] = ["rss", "feed", "RDF"];
/// Where a feed has HTML as text.
const BODIES: [&str; 5] = ["description", "encoded", "content", "summary", "subtitle"];

/// `None` if `source` does not start with a tag, as the text that was taken from XML does not.
pub fn parse(source: &str, detail: Detail) -> Result<Option<Parsed>, ReadError> {
    if !source.trim_start_matches(crate::text::BOM).trim_start().starts_with('<') {
        return Ok(None);
    }
    let source = entities::expanded(source)?;
    let mut parts = Parts::new(&source);
    let root = parts.root()?;
    if root.name() == "document" && root.attribute("mimetype").is_some() {
        return office::read_flat(root, detail).map(Some);
    }
    let mut reader = Reader { out: Builder::new(detail), root: root.name() };
    reader.element(root, 0);
    let Reader { mut out, .. } = reader;
    if out.parsed.blocks.is_empty() && root.name() != "svg" {
        attribute_rows(&[root], &mut out);
    }
    if let Some(text) = title(root, root.name()) {
        out.parsed.metadata.title = Some(text.clone());
        out.parsed.stated_titles.push(StatedTitle { text, source: "title".into(), weight: 1.0 });
    }
    if parts.is_cut {
        out.parsed.unread.push("the end of the XML: damaged".into());
    }
    finished(out).map(Some)
}

/// The first title that is not that of one among several, such as a book in a catalogue.
fn title(node: Node, root: &str) -> Option<String> {
    let mut counts = foldhash::HashMap::<&str, usize>::default();
    node.elements().for_each(|child| *counts.entry(child.name()).or_default() += 1);
    node.elements().find_map(|child| match child.name() {
        name if TITLES.contains(&name) => {
            Some(one_line(&child.text())).filter(|text| text.contains(char::is_alphanumeric))
        }
        // In a drawing, an inner title is the tooltip of a shape.
        name if counts[name] == 1 && root != "svg" => title(child, root),
        _ => None,
    })
}

/// For data that is in attributes: a row for each element, a column for each name.
fn attribute_rows(nodes: &[Node], out: &mut Builder) {
    let mut cell = Cell { table: out.new_table(), row: 0, column: 0 };
    let (mut columns, mut ahead) =
        (foldhash::HashMap::<&str, u32>::default(), Vec::from_iter(nodes.iter().rev().copied()));
    while let Some(node) = ahead.pop() {
        let mut values = Vec::new();
        for (name, value) in node.attributes().filter(|(name, _)| !name.starts_with("xmlns")) {
            let next = columns.len() as u32;
            values.push((*columns.entry(name).or_insert(next), value));
        }
        values.sort();
        for (column, value) in values {
            out.cell = Some(Cell { column, ..cell });
            out.paragraph(BlockKind::Paragraph, &value);
        }
        cell.row += 1;
        ahead.extend(Vec::from_iter(node.elements()).into_iter().rev());
    }
    out.cell = None;
}

/// A feed may also have plain text where it could have HTML, with an `a<b` in it.
fn has_markup(text: &str) -> bool {
    text.contains(['>', '&'])
}

struct Reader<'x> {
    out: Builder,
    root: &'x str,
}

impl Reader<'_> {
    /// `level` is that of the heading above it.
    fn element(&mut self, node: Node, level: u8) {
        let (name, is_feed) = (node.name(), FEEDS.contains(&self.root));
        let has_words = || node.all("").any(|text| !text.text().trim().is_empty());
        let is_escaped = || {
            node.elements().next().is_none()
                && !node.has("type", "text")
                && has_markup(&node.text())
        };
        if NOT_SHOWN.contains(&name) || (self.root == "svg" && name == "metadata") {
            return;
        }
        if is_feed && BODIES.contains(&name) && is_escaped() {
            self.out.append(html::parse_part(&node.text(), self.out.detail()));
        } else if LISTINGS.contains(&name) {
            self.out.code(Role::default(), &node.text(), "");
        } else if TITLES.contains(&name) {
            self.paragraph(node, BlockKind::Heading(level.max(1)));
        } else if name == "math" || PARAGRAPHS.contains(&name) || has_words() {
            // The other fields of a feed are addresses, dates and ids.
            let is_field = is_feed && !PARAGRAPHS.contains(&name) && !BODIES.contains(&name);
            self.out.extent = if is_field { Extent::Readable } else { Extent::Main };
            self.paragraph(node, BlockKind::Paragraph);
            self.out.extent = Extent::Main;
        } else if matches!(name, "table" | "tgroup") && self.out.cell.is_none() {
            self.table(node, level);
        } else {
            let is_section = node.elements().any(|child| TITLES.contains(&child.name()));
            let level = level.saturating_add(is_section.into());
            let is_empty = |own: &Node| own.children().next().is_none();
            let are_records = |one: &Node, other: &Node| {
                one.name() == other.name() && is_empty(one) && is_empty(other)
            };
            let holds_data = !is_feed && self.root != "svg" && self.out.cell.is_none();
            for alike in Vec::from_iter(node.elements()).chunk_by(are_records) {
                match alike {
                    [child] => self.element(*child, level),
                    records if holds_data => attribute_rows(records, &mut self.out),
                    _ => {}
                }
            }
        }
    }

    /// As HTML, JATS and DocBook have them.
    fn table(&mut self, node: Node, level: u8) {
        let (table, mut grid) = (self.out.new_table(), html::Grid::default());
        let is_group = |own: &Node| matches!(own.name(), "thead" | "tbody" | "tfoot");
        let groups = node
            .elements()
            .map(|own| if is_group(&own) { own.elements().collect() } else { vec![own] });
        for row in groups.flatten() {
            if !matches!(row.name(), "tr" | "row") {
                self.element(row, level.saturating_add(1));
                continue;
            }
            grid.start_row();
            for cell in row.elements() {
                let span = |name| cell.number(name).unwrap_or(1);
                let (row, column) = grid.place(span("rowspan"), span("colspan"));
                self.out.cell = Some(Cell { table, row, column });
                self.element(cell, level);
            }
            self.out.cell = None;
        }
    }

    fn paragraph(&mut self, node: Node, kind: BlockKind) {
        self.out.begin(Role::of(kind));
        self.inline(node, Style::default());
        self.out.end();
    }

    fn inline(&mut self, node: Node, mut style: Style) {
        let name = node.name();
        match name {
            "" => return self.words(&node.text(), style),
            "math" => return self.words(&formulas::of_mathml(node), style),
            _ if NOT_SHOWN.contains(&name) => return,
            "tspan" if node.has("baseline-shift", "super") => style.shift = Some(Shift::Raised),
            "sup" | "superscript" => style.shift = Some(Shift::Raised),
            "sub" | "subscript" => style.shift = Some(Shift::Lowered),
            "b" | "bold" | "strong" => style.is_bold = true,
            "i" | "italic" | "em" | "emphasis" => style.is_italic = true,
            "br" | "break" | "lb" => self.out.write("\n", style),
            // A drawing's text gives each of its lines a place of its own.
            "tspan" if ["y", "dy"].iter().any(|own| node.attribute(own).is_some()) => {
                self.out.write("\n", style);
            }
            _ if PARAGRAPHS.contains(&name) => self.out.write("\n", style),
            _ => {}
        }
        let is_record = node.all("").next().is_none() && self.root != "svg";
        for (place, child) in node.children().enumerate() {
            // The parts of a name or an address have nothing between them.
            if is_record && place > 0 && !matches!(child.name(), "sup" | "sub") {
                self.words(" ", style);
            }
            self.inline(child, style);
        }
    }

    /// White space in XML only lays out the source.
    fn words(&mut self, text: &str, style: Style) {
        for (place, word) in text.split([' ', '\t', '\n', '\r']).enumerate() {
            if place > 0 && !self.out.parsed.text.ends_with(' ') {
                self.out.write(" ", Style::default());
            }
            self.out.write(word, style);
        }
    }
}
