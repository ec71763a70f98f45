//! OpenDocument texts, slides and spreadsheets. A cell holds the text that it shows.

mod styles;

use foldhash::HashMap;

use super::numbering::{Counters, LEVELS};
use super::package::{Package, dublin_core};
use super::sheets::drop_if_unused;
use super::symbols::shown;
use super::{drop_repeated, headline, reading_order};
use crate::document::{BlockKind, Builder, Cell, Detail, Extent, Parsed, Role, Style};
use crate::readers::xml::{Node, Parts};
use crate::readers::{ReadError, finished, formulas};
use styles::{Look, OUTLINE, Styles};

/// Comments, deletions, readings, descriptions of pictures, templates and data for programs.
#[rustfmt::skip]
const NOT_SHOWN: [&str; 13] = [
    "annotation", "tracked-changes", "ruby-text", "title", "desc", "note-citation", "binary-data",
    "forms", "number", "content-validations", "hidden-text", "script", "document",
];
const MAX_REPEATED_CELLS: u64 = 4_000_000;
const MAX_SPACES: usize = 100;

pub(super) fn read(package: &mut Package, out: &mut Builder) -> Result<(), ReadError> {
    let manifest = package.optional_text("META-INF/manifest.xml")?;
    if package.has("encrypted-package") || manifest.contains("encryption-data") {
        return Err(ReadError::Encrypted);
    }
    out.parsed.metadata = dublin_core(Parts::new(&package.optional_text("meta.xml")?).root()?);
    let (content, shared) = (package.text("content.xml")?, package.optional_text("styles.xml")?);
    let (mut content, mut shared) = (Parts::new(&content), Parts::new(&shared));
    read_trees(content.root()?, shared.root()?, Some(package), out)?;
    package.note_if_cut("content.xml", &content);
    Ok(())
}

/// A file such as an .fodt, which is all one XML.
pub(in crate::readers) fn read_flat(root: Node, detail: Detail) -> Result<Parsed, ReadError> {
    let mut out = Builder::new(detail);
    out.parsed.metadata = dublin_core(root.at(&["meta"]));
    read_trees(root, root, None, &mut out)?;
    finished(out)
}

fn read_trees(
    content: Node,
    shared: Node,
    package: Option<&mut Package>,
    out: &mut Builder,
) -> Result<(), ReadError> {
    let mut styles = Styles::default();
    styles.add(shared);
    styles.add(content);
    let mut reader = Reader {
        package,
        out,
        styles,
        lists: HashMap::default(),
        item: None,
        notes: Vec::new(),
        repeated: 0,
    };
    let body = content.at(&["body"]).elements().next().unwrap_or_default();
    let rule = match body.name() {
        "spreadsheet" => reader.sheets(body).map(|()| headline::of_sheets as fn(&Parsed) -> _),
        "presentation" | "drawing" => reader.slides(body).map(|()| headline::of_slides as _),
        _ => reader.text(body, shared).map(|()| headline::of_text as _),
    }?;
    headline::set(&mut out.parsed, rule);
    Ok(())
}

/// What is around a paragraph.
#[derive(Clone, Copy)]
struct Context<'c> {
    look: Look,
    depth: usize,
    list_style: &'c str,
}

const OUTSIDE: Context = Context { look: Look::PLAIN, depth: 0, list_style: "" };

struct Reader<'r, 'd, 'x> {
    package: Option<&'r mut Package<'d>>,
    out: &'r mut Builder,
    styles: Styles<'x>,
    /// By the name of the list's style.
    lists: HashMap<String, Counters>,
    /// The label of an item that has had no paragraph yet.
    item: Option<String>,
    notes: Vec<Node<'x>>,
    repeated: u64,
}

impl<'x> Reader<'_, '_, 'x> {
    fn text(&mut self, body: Node<'x>, shared: Node<'x>) -> Result<(), ReadError> {
        self.blocks(body, OUTSIDE)?;
        std::mem::take(&mut self.notes)
            .into_iter()
            .try_for_each(|note| self.blocks(note, OUTSIDE))?;
        let first = self.out.parsed.blocks.len();
        self.out.extent = Extent::Readable;
        self.blocks(shared.at(&["master-styles"]), OUTSIDE)?;
        drop_repeated(&mut self.out.parsed, first);
        Ok(())
    }

    fn sheets(&mut self, body: Node<'x>) -> Result<(), ReadError> {
        self.out.parsed.has_loose_pages = true;
        for (page, sheet) in (1..).zip(body.all("table")) {
            let is_hidden = self.styles.look(sheet, Look::PLAIN).is_hidden;
            self.out.extent = if is_hidden { Extent::Readable } else { Extent::Main };
            self.out.page = Some(page);
            let first = self.out.parsed.blocks.len();
            self.out.paragraph(BlockKind::Heading(1), &sheet.attribute("name").unwrap_or_default());
            self.table(sheet, true)?;
            std::mem::take(&mut self.notes)
                .into_iter()
                .try_for_each(|shape| self.block(shape, OUTSIDE))?;
            self.blocks(sheet.at(&["shapes"]), OUTSIDE)?;
            drop_if_unused(self.out, first);
        }
        Ok(())
    }

    fn slides(&mut self, body: Node<'x>) -> Result<(), ReadError> {
        self.out.parsed.has_loose_pages = true;
        for (page, slide) in (1..).zip(body.all("page")) {
            self.out.page = Some(page);
            let is_shown =
                |shape: &Node| shape.name() != "notes" && !shape.has("class", "page-number");
            let shapes =
                slide.elements().filter(|shape| is_shown(shape) && shape.find("p").is_some());
            let (titles, others): (Vec<_>, Vec<_>) =
                shapes.partition(|own| own.has("class", "title"));
            for title in titles {
                self.block(
                    title,
                    Context {
                        look: Look { kind: Some(BlockKind::Heading(1)), ..Look::PLAIN },
                        ..OUTSIDE
                    },
                )?;
            }
            let mut others =
                Vec::from_iter(others.into_iter().map(|shape| (frame_of(shape), shape)));
            reading_order::sort(&mut others);
            others.into_iter().try_for_each(|(_, shape)| self.block(shape, OUTSIDE))?;
            let quoted = Context { look: Look { is_quoted: true, ..Look::PLAIN }, ..OUTSIDE };
            slide
                .at(&["notes"])
                .elements()
                .filter(is_shown)
                .try_for_each(|own| self.block(own, quoted))?;
        }
        Ok(())
    }

    fn blocks(&mut self, node: Node<'x>, context: Context) -> Result<(), ReadError> {
        node.elements().try_for_each(|child| self.block(child, context))
    }

    fn block(&mut self, node: Node<'x>, context: Context) -> Result<(), ReadError> {
        match node.name() {
            "p" | "h" => self.paragraph(node, context),
            "list" => self.list(node, context),
            "table" => self.table(node, false),
            "section" if node.has("display", "none") => Ok(()),
            name if NOT_SHOWN.contains(&name) || name.ends_with("-source") => Ok(()),
            _ => {
                self.blocks(node, Context { look: self.styles.look(node, context.look), ..context })
            }
        }
    }

    fn list(&mut self, node: Node<'x>, outer: Context) -> Result<(), ReadError> {
        let own = node.attribute("style-name");
        let context = Context {
            depth: outer.depth + 1,
            list_style: own.as_deref().unwrap_or(outer.list_style),
            ..outer
        };
        let goes_on =
            node.has("continue-numbering", "true") || node.attribute("continue-list").is_some();
        if outer.depth == 0 && !goes_on {
            self.lists.remove(context.list_style);
        }
        for item in node.elements() {
            // An item that only holds a deeper list has no number.
            let has_text = item.elements().next().is_some_and(|first| first.name() != "list");
            self.item = (item.name() == "list-item" && has_text)
                .then(|| self.label(context.list_style, outer.depth, item.number("start-value")));
            self.blocks(item, context)?;
        }
        self.item = None;
        Ok(())
    }

    fn label(&mut self, style: &str, level: usize, restart: Option<u32>) -> String {
        let Some(levels) = self.styles.list(style).filter(|_| level < LEVELS) else {
            return String::new();
        };
        let counters = self.lists.entry(style.into()).or_default();
        restart.into_iter().for_each(|number| counters.restart(level, number));
        counters.next(levels, level)
    }

    fn paragraph(&mut self, node: Node<'x>, context: Context) -> Result<(), ReadError> {
        let mut look = self.styles.look(node, context.look);
        let level =
            (node.name() == "h").then(|| node.number("outline-level").unwrap_or(1u8).max(1));
        let styled = look.kind.filter(|&kind| level.is_none() || kind == BlockKind::Heading(0));
        let kind = styled.or(level.map(BlockKind::Heading)).unwrap_or_default();
        let mut label = self.item.take();
        if let (None, Some(level)) = (&label, level.filter(|_| !node.has("is-list-header", "true")))
        {
            label = Some(self.label(OUTLINE, usize::from(level) - 1, None));
        }
        let depth = if kind == BlockKind::Paragraph { context.depth } else { 0 };
        if look.is_quoted || kind != BlockKind::Paragraph {
            (look.is_bold, look.is_italic) = (false, false);
        }
        let (is_item, is_quoted) = (label.is_some() && depth > 0, look.is_quoted);
        self.out.begin(Role { kind, depth, is_item, is_quoted, label: label.unwrap_or_default() });
        let mut anchored = Vec::new();
        node.children().try_for_each(|child| self.inline(child, look, None, &mut anchored))?;
        self.out.end();
        anchored.into_iter().try_for_each(|shape| self.block(shape, OUTSIDE))
    }

    /// Shapes go to `anchored`, to be read after their paragraph.
    fn inline(
        &mut self,
        node: Node<'x>,
        look: Look,
        link: Option<&str>,
        anchored: &mut Vec<Node<'x>>,
    ) -> Result<(), ReadError> {
        match node.name() {
            "" => self.write(
                &shown(node.text(), look.font).replace(['\n', '\r', '\t'], " "),
                look,
                link,
            ),
            "s" => {
                self.write(&" ".repeat(node.number("c").unwrap_or(1).min(MAX_SPACES)), look, link)
            }
            "tab" => self.write("\t", look, link),
            "line-break" => self.write("\n", look, link),
            "note-body" => self.notes.push(node),
            "object" => {
                let formula = self.formula(node)?;
                self.write(&formula, look, link);
            }
            // In a line, this is the field that shows the document's title.
            "title" if node.attribute("fixed").is_some() => self.write(&node.text(), look, link),
            name if NOT_SHOWN.contains(&name) => {}
            name if name == "text-box" || node.child("p").is_some() => anchored.push(node),
            name => {
                let address = node.attribute("href").filter(|_| name == "a");
                let look = self.styles.look(node, look);
                let is_shape =
                    !matches!(name, "span" | "a") && node.attribute("anchor-type").is_some();
                for child in node.children().filter(|child| !is_shape || !child.name().is_empty()) {
                    self.inline(child, look, address.as_deref().or(link), anchored)?;
                }
            }
        }
        Ok(())
    }

    /// Any other embedded object is named as unread.
    fn formula(&mut self, object: Node) -> Result<String, ReadError> {
        let (Some(folder), Some(package)) = (object.attribute("href"), &mut self.package) else {
            return Ok(object.find("math").map(formulas::of_mathml).unwrap_or_default());
        };
        let folder = folder.trim_start_matches("./");
        let source = package.optional_text(&format!("{folder}/content.xml"))?;
        let mut parts = Parts::new(&source);
        let root = parts.root()?;
        if root.name() != "math" {
            package.note_unread(folder, "embedded object");
            return Ok(String::new());
        }
        Ok(formulas::of_mathml(root))
    }

    fn write(&mut self, text: &str, look: Look, link: Option<&str>) {
        let Look { is_bold, is_italic, is_code, shift, .. } = look;
        if !look.is_hidden {
            let size = (2.0 * look.points) as u16;
            self.out.write(text, Style { is_bold, is_italic, is_code, shift, link, size });
        }
    }

    /// The shapes that are anchored in a sheet's cells are left among the `notes`.
    fn table(&mut self, node: Node<'x>, is_sheet: bool) -> Result<(), ReadError> {
        let (outer, table) = (self.out.cell, self.out.new_table());
        let mut row = 0;
        for cells in
            rows_of(node).into_iter().filter(|row| row.find("p").or(row.find("h")).is_some())
        {
            let rows = self.copies(cells, "number-rows-repeated", 1)?;
            for _ in 0..rows {
                let mut column = 0u32;
                for cell in cells.elements() {
                    let count = cell.number("number-columns-repeated").unwrap_or(1);
                    if cell.name() == "table-cell" && cell.elements().next().is_some() {
                        for copy in 0..self.copies(cell, "number-columns-repeated", rows)? {
                            self.out.cell =
                                Some(Cell { table, row, column: column.saturating_add(copy) });
                            self.cell(cell, is_sheet)?;
                        }
                    }
                    column = column.saturating_add(count);
                }
                row += 1;
            }
        }
        self.out.cell = outer;
        Ok(())
    }

    fn cell(&mut self, cell: Node<'x>, is_sheet: bool) -> Result<(), ReadError> {
        if !is_sheet {
            return self.blocks(cell, OUTSIDE);
        }
        self.out.begin(Role::default());
        for node in cell.elements() {
            if node.name() != "p" {
                self.notes.push(node);
                continue;
            }
            self.out.write("\n", Style::default());
            node.children()
                .try_for_each(|own| self.inline(own, Look::PLAIN, None, &mut Vec::new()))?;
        }
        self.out.end();
        Ok(())
    }

    /// How often a row or a cell with text stands. Its row stands `rows` times.
    fn copies(&mut self, node: Node, attribute: &str, rows: u32) -> Result<u32, ReadError> {
        let count: u32 = node.number(attribute).unwrap_or(1);
        self.repeated += u64::from(count.saturating_sub(1)) + u64::from(rows > 1);
        match self.repeated > MAX_REPEATED_CELLS {
            true => Err(ReadError::TooLarge("it repeats over 4 million cells")),
            false => Ok(count),
        }
    }
}

fn rows_of(table: Node<'_>) -> Vec<Node<'_>> {
    let inside = |child| match Node::name(child) {
        "table-row" => vec![child],
        "table-rows" | "table-header-rows" | "table-row-group" => rows_of(child),
        _ => Vec::new(),
    };
    table.elements().flat_map(inside).collect()
}

/// A file has all its lengths in one unit. A group stands where its first shape does.
fn frame_of(shape: Node) -> reading_order::Frame {
    if let Some(first) = shape.elements().next().filter(|_| shape.name() == "g") {
        return frame_of(first);
    }
    let length = |name| shape.attribute(name)?.trim_end_matches(char::is_alphabetic).parse().ok();
    let [left, top, width, height] =
        ["x", "y", "width", "height"].map(|name| length(name).unwrap_or(0.0));
    reading_order::frame(left, top, width, height)
}
