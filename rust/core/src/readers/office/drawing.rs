//! What Word, PowerPoint and Excel draw alike: the text of shapes, tables, diagrams and charts.

use std::collections::BTreeMap;

use super::number_formats::NumberFormat;
use super::numbering::{LEVELS, numeral};
use super::package::{Package, Relations};
use super::symbols::{SymbolFont, shown, shown_if_private};
use crate::document::{BlockKind, Builder, Cell, Role, Shift, Style};
use crate::readers::xml::{Node, Parts};
use crate::readers::{ReadError, formulas};

const DEFAULT_HALF_POINTS: u16 = 36;
const HUNDREDTHS_PER_HALF_POINT: u32 = 50;

/// What the paragraphs of a shape are, unless they say otherwise.
#[derive(Clone, Copy, Default)]
pub(super) struct Defaults {
    pub(super) has_bullets: bool,
    pub(super) is_quoted: bool,
    /// They are the lines of one heading.
    pub(super) is_title: bool,
}

/// The paragraphs of a `txBody`.
pub(super) fn read_text(body: Node, defaults: Defaults, relations: &Relations, out: &mut Builder) {
    let mut counts = [0; LEVELS];
    out.begin(Role::of(BlockKind::Heading(1)));
    for paragraph in body.all("p") {
        match defaults.is_title {
            true => out.write("\n", Style::default()),
            false => out.begin(role_of(paragraph, defaults, &mut counts)),
        }
        read_runs(paragraph, relations, out);
    }
    out.end();
}

fn role_of(paragraph: Node, defaults: Defaults, counts: &mut [u32; LEVELS]) -> Role {
    let settings = paragraph.at(&["pPr"]);
    let level = settings.number("lvl").unwrap_or(0).min(LEVELS - 1);
    let numbers = settings.child("buAutoNum");
    if paragraph.child("r").is_some() {
        counts[level] = if numbers.is_some() { counts[level] + 1 } else { 0 };
        counts[level + 1..].fill(0);
    }
    let is_item = has_bullet(settings).unwrap_or(defaults.has_bullets);
    Role {
        depth: if is_item { level + 1 } else { 0 },
        is_item,
        is_quoted: defaults.is_quoted,
        label: numbers.map(|numbers| label(numbers, counts[level])).unwrap_or_default(),
        ..Role::default()
    }
}

/// `None` if the settings of a paragraph or of a level leave it open.
pub(super) fn has_bullet(settings: Node) -> Option<bool> {
    settings.elements().find_map(|setting| match setting.name() {
        "buNone" => Some(false),
        "buChar" | "buAutoNum" | "buBlip" => Some(true),
        _ => None,
    })
}

/// By a scheme such as `alphaLcParenR`.
fn label(numbers: Node, count: u32) -> String {
    let scheme = numbers.attribute("type").unwrap_or_default();
    let numerals = [("alphaLc", "a"), ("alphaUc", "A"), ("romanLc", "i"), ("romanUc", "I")];
    let one = numerals.iter().find(|own| scheme.starts_with(own.0)).map_or("1", |own| own.1);
    let first: u16 = numbers.number("startAt").unwrap_or(1);
    let number = numeral((u32::from(first) + count).saturating_sub(1), one);
    match &*scheme {
        own if own.ends_with("ParenBoth") => format!("({number})"),
        own if own.ends_with("ParenR") => format!("{number})"),
        _ => format!("{number}."),
    }
}

fn read_runs(paragraph: Node, relations: &Relations, out: &mut Builder) {
    let plain = Style { size: DEFAULT_HALF_POINTS, ..Style::default() };
    for node in paragraph.elements() {
        match node.name() {
            "br" => out.write("\n", plain),
            "m" => out.write(&formulas::of_office(node), plain),
            "AlternateContent" => read_runs(node.at(&["Choice"]), relations, out),
            "r" | "fld" => read_run(node, relations, out),
            _ => {}
        }
    }
}

fn read_run(run: Node, relations: &Relations, out: &mut Builder) {
    let settings = run.at(&["rPr"]);
    let font = |name| SymbolFont::named(&settings.child(name)?.attribute("typeface")?);
    let size = settings
        .number("sz")
        .and_then(|own: u32| (own / HUNDREDTHS_PER_HALF_POINT).try_into().ok());
    let style = Style {
        is_bold: settings.has("b", "1"),
        is_italic: settings.has("i", "1"),
        is_code: false,
        shift: match settings.number("baseline").unwrap_or(0) {
            0 => None,
            1.. => Some(Shift::Raised),
            _ => Some(Shift::Lowered),
        },
        link: relations.target(settings.at(&["hlinkClick"]), "id").filter(|to| to.contains(':')),
        size: size.unwrap_or(DEFAULT_HALF_POINTS),
    };
    out.write(&shown_if_private(shown(run.at(&["t"]).text(), font("latin")), font("sym")), style);
}

/// Whether a `graphicData` is a chart or a diagram.
pub(super) fn refers_to_part(graphic: Node) -> bool {
    graphic.elements().any(|child| matches!(child.name(), "chart" | "relIds"))
}

/// A `graphicData`.
pub(super) fn read_graphic(
    graphic: Node,
    relations: &Relations,
    package: &mut Package,
    out: &mut Builder,
) -> Result<(), ReadError> {
    if let Some(table) = graphic.child("tbl") {
        read_table(table, relations, out);
    } else if let Some(name) = relations.target(graphic.at(&["chart"]), "id") {
        read_chart(Parts::new(&package.side_text(name)?).root()?, true, out);
    } else if let Some(name) = relations.target(graphic.at(&["relIds"]), "dm") {
        let defaults = Defaults { has_bullets: true, ..Defaults::default() };
        for point in Parts::new(&package.side_text(name)?).root()?.find_all("pt") {
            read_text(point.at(&["t"]), defaults, &Relations::default(), out);
        }
    }
    Ok(())
}

/// Each place has a cell, also where another spans it.
fn read_table(node: Node, relations: &Relations, out: &mut Builder) {
    let (outer, table) = (out.cell, out.new_table());
    for (row, cells) in (0..).zip(node.all("tr")) {
        for (column, cell) in (0..).zip(cells.all("tc")) {
            if !cell.has("hMerge", "1") && !cell.has("vMerge", "1") {
                out.cell = Some(Cell { table, row, column });
                read_text(cell.at(&["txBody"]), Defaults::default(), relations, out);
            }
        }
    }
    out.cell = outer;
}

/// Its titles, and `with_values` a table with a column for each series.
pub(super) fn read_chart(chart: Node, with_values: bool, out: &mut Builder) {
    for title in chart.find_all("rich") {
        read_text(title, Defaults::default(), &Relations::default(), out);
    }
    let mut cells = BTreeMap::new();
    for (column, series) in (1..).zip(chart.find_all("ser").filter(|_| with_values)) {
        let name = series.at(&["tx"]).find("v").unwrap_or_default();
        cells.insert((0, column), name.text().into_owned());
        for (names, column) in [(["cat", "xVal"], 0), (["val", "yVal"], column)] {
            let points = names.iter().find_map(|name| series.child(name)).unwrap_or_default();
            let format = points.find("formatCode").map(|code| NumberFormat::of(&code.text()));
            for point in points.find_all("pt") {
                let (row, value): (u32, _) =
                    (point.number("idx").unwrap_or(0), point.at(&["v"]).text());
                let shown = format.as_ref().map(|format| format.show(&value, false).into_owned());
                cells
                    .entry((row.saturating_add(1), column))
                    .or_insert(shown.unwrap_or_else(|| value.into()));
            }
        }
    }
    let (outer, table) = (out.cell, out.new_table());
    for ((row, column), text) in cells {
        out.cell = Some(Cell { table, row, column });
        out.paragraph(BlockKind::Paragraph, &text);
    }
    out.cell = outer;
}
