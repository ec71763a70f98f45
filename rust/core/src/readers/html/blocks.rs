//! From a page's runs and elements to the blocks that every format has.

use super::page::{BODY, Element, ElementId, Page};
use super::tags::Tag;
use crate::document::{
    Block, BlockKind, Cell, Detail, Extent, Mark, MarkKind, Nest, NestKind, Parsed, tables,
};

/// How highlighters start the class that names a language, on a listing or around it.
const LANGUAGE_CLASSES: [&str; 4] = ["language-", "lang-", "highlight-source-", "highlight-"];
const NO_LANGUAGES: [&str; 4] = ["default", "none", "plaintext", "text"];
const WRAPPERS_OF_LISTING: usize = 2;

/// What a run inherits from the elements around it. The body stands for no table and no cell.
#[derive(Clone, Copy, Default)]
struct Setting {
    kind: BlockKind,
    table: u32,
    cell: u32,
}

pub(super) fn of(page: Page, skipped: &[bool], is_main: &[bool], detail: Detail) -> Parsed {
    let mut settings: Vec<Setting> = Vec::with_capacity(page.elements.len());
    let mut headed = Vec::new();
    for (id, element) in page.elements.iter().enumerate() {
        let outer = settings.get(element.parent).copied().unwrap_or_default();
        settings.push(inside(outer, id, element));
        if element.tag == Tag::Th {
            headed.push(outer.table);
        }
    }
    let cell_of = |Setting { table, cell, .. }| {
        let Element { row, number: column, .. } = page.elements[cell as usize];
        (table != BODY as u32 && cell != BODY as u32).then_some(Cell { table, row, column })
    };
    let blocks = page.runs.iter().enumerate().map(|(at, run)| Block {
        kind: settings[run.element].kind,
        span: run.text.clone(),
        cell: cell_of(settings[run.element]),
        extent: match (is_main[at], skipped[at]) {
            (true, _) => Extent::Main,
            (false, false) => Extent::Readable,
            (false, true) => Extent::Everything,
        },
        ..Block::default()
    });
    let mut parsed = Parsed { blocks: blocks.collect(), ..Parsed::default() };
    headed.sort_unstable();
    tables::drop_layout(&mut parsed.blocks, |table| headed.binary_search(&table).is_ok());
    if detail == Detail::Markup {
        add_nests(&page, &mut parsed);
        parsed.marks = page.elements.iter().filter_map(|element| mark(&page, element)).collect();
    }
    Parsed { text: page.text, ..parsed }
}

fn inside(outer: Setting, id: ElementId, element: &Element) -> Setting {
    match element.tag {
        Tag::Table => Setting { table: id as u32, cell: BODY as u32, ..outer },
        Tag::Td | Tag::Th => Setting { cell: id as u32, ..outer },
        Tag::Pre | Tag::Listing => Setting { kind: BlockKind::Code, ..outer },
        tag => {
            Setting { kind: tag.heading_level().map_or(outer.kind, BlockKind::Heading), ..outer }
        }
    }
}

fn add_nests(page: &Page, parsed: &mut Parsed) {
    let mut innermost: Vec<Option<u32>> = Vec::with_capacity(page.elements.len());
    let mut last_inside = vec![None; page.elements.len()];
    let is_card = cards(page);
    for (id, element) in page.elements.iter().enumerate() {
        let mut nest = innermost.get(element.parent).copied().flatten();
        let kind = match element.tag {
            Tag::Li if is_card[id] => None,
            Tag::Li => Some(NestKind::Item(number_of(element, &page.elements[element.parent]))),
            Tag::Blockquote => Some(NestKind::Quote),
            // Editors put an inner list beside its item, and browsers show it below that.
            Tag::Ul | Tag::Ol if matches!(page.elements[element.parent].tag, Tag::Ul | Tag::Ol) => {
                nest = last_inside[element.parent].or(nest);
                None
            }
            _ => None,
        };
        if let Some(kind) = kind {
            parsed.nests.push(Nest { kind, outer: nest });
            nest = Some(parsed.nests.len() as u32 - 1);
            last_inside[element.parent] = nest;
        }
        innermost.push(nest);
    }
    for (block, run) in parsed.blocks.iter_mut().zip(&page.runs) {
        block.nest = innermost[run.element];
    }
}

/// For each element, whether it is in an unordered list that only lays out parts with headings.
fn cards(page: &Page) -> Vec<bool> {
    let mut has_heading = vec![false; page.elements.len()];
    for (id, element) in page.elements.iter().enumerate().skip(1).rev() {
        has_heading[id] |= element.tag.heading_level().is_some() || element.tag == Tag::Article;
        has_heading[element.parent] |= has_heading[id];
    }
    let is_card = |(element, has_heading): (&Element, bool)| {
        has_heading && page.elements[element.parent].tag != Tag::Ol
    };
    page.elements.iter().zip(has_heading).map(is_card).collect()
}

/// The reader has counted upwards, as it cannot know where a list that counts down will end.
fn number_of(item: &Element, list: &Element) -> Option<u32> {
    let number = match (list.attributes.is_reversed, list.row) {
        (false, _) => item.number,
        (true, 0) => list.number.saturating_sub(item.number),
        (true, start) => start.saturating_sub(item.number.saturating_sub(start)),
    };
    (list.tag == Tag::Ol).then_some(number)
}

fn mark(page: &Page, element: &Element) -> Option<Mark> {
    let parent = &page.elements[element.parent];
    let kind = match element.tag {
        Tag::B | Tag::Strong => MarkKind::Strong,
        Tag::I | Tag::Em => MarkKind::Emphasis,
        Tag::A => {
            MarkKind::Link(htmlize::unescape_attribute(element.attributes.href?.trim()).into())
        }
        Tag::Code if parent.tag == Tag::Pre => MarkKind::Language(language(element)?.into()),
        Tag::Code | Tag::Kbd | Tag::Samp | Tag::Tt => MarkKind::Code,
        Tag::Pre => {
            let around = std::iter::successors(Some(element), |own| page.elements.get(own.parent));
            MarkKind::Language(around.take(1 + WRAPPERS_OF_LISTING).find_map(language)?.into())
        }
        _ => return None,
    };
    Some(Mark { kind, span: element.text.clone() })
}

fn language<'h>(element: &Element<'h>) -> Option<&'h str> {
    let named =
        |class: &'h str| LANGUAGE_CLASSES.iter().find_map(|start| class.strip_prefix(start));
    let language = element.attributes.class.split_ascii_whitespace().find_map(named);
    language.filter(|name| element.tag != Tag::Body && !NO_LANGUAGES.contains(name))
}
