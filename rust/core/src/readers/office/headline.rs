//! The titles that an office file states, from its first blocks and its metadata.

use crate::document::stand_ins::is_no_title;
use crate::document::{
    Block, BlockKind, Builder, Detail, Extent, Parsed, StatedTitle, heads, one_line,
};

/// So many paragraphs show the size of the body's type. A title depends on no others.
pub const SAMPLED_LINES: usize = 200;
const OPENING_LINES: usize = 30;
/// A title has no more than these before it, in a letterhead or on a cover.
const OPENING_CHARACTERS: usize = 1000;
const MAX_TITLE_CHARACTERS: usize = 300;
const MAX_TITLE_LINES: usize = 3;
const LARGER: f32 = 1.1;
/// A sheet's title depends on no other rows.
pub(super) const ROWS_ABOVE_TABLE: usize = 6;
const MAX_CELL_TITLE_CHARACTERS: usize = 200;
#[rustfmt::skip]
const CONTENTS: [&str; 18] = [
    "contents", "table of contents", "inhalt", "inhaltsverzeichnis", "sommaire", "table des matières",
    "indice", "índice", "contenido", "sommario", "sumário", "inhoud", "inhoudsopgave", "spis treści",
    "содержание", "оглавление", "目录", "目次",
];

/// The weights of the sources, worst first.
#[derive(Clone, Copy)]
enum Weight {
    PassedOver,
    Name,
    LateHeading,
    Metadata,
    Largest,
    Heading,
    AboveHeadings,
    Subject,
    Confirmed,
    TitleStyle,
}

/// A paragraph as the search for a title sees it.
#[derive(Clone, Debug)]
pub struct Line {
    /// On one line, and not empty.
    pub text: String,
    /// As in [`Block`].
    pub size: u16,
    /// As in [`Block`].
    pub kind: BlockKind,
}

impl Line {
    /// The blocks of `parsed` that are `wanted`, as far as a title depends on them.
    fn all(parsed: &Parsed, wanted: impl Fn(&Block) -> bool) -> Vec<Self> {
        let blocks = parsed.blocks.iter().filter(|own| own.extent == Extent::Main && wanted(own));
        let line =
            |own| Self { text: one_line(parsed.text_in(own)), size: own.size, kind: own.kind };
        blocks.take(SAMPLED_LINES).map(line).collect()
    }

    /// A drop cap is a paragraph of one letter.
    fn could_be_title(&self) -> bool {
        (2..=MAX_TITLE_CHARACTERS).contains(&self.text.chars().count())
            && self.text.contains(char::is_alphanumeric)
            && !heads::is_kind_of_paper(&self.text)
            && !CONTENTS.contains(&self.text.to_lowercase().as_str())
    }

    fn is_heading(&self) -> bool {
        matches!(self.kind, BlockKind::Heading(1..)) && self.could_be_title()
    }
}

fn stated(text: &str, source: &'static str, weight: Weight) -> StatedTitle {
    StatedTitle { text: one_line(text), source: source.into(), weight: f32::from(weight as u8) }
}

/// For a text.
pub fn of_text(parsed: &Parsed) -> Vec<StatedTitle> {
    of_lines(&Line::all(parsed, |_| true), parsed)
}

/// For a text whose blocks lack their styles and sizes, which its first `lines` have.
pub fn of_lines(lines: &[Line], parsed: &Parsed) -> Vec<StatedTitle> {
    let mut before = 0;
    let is_early = |line: &&Line| {
        let is_early = before <= OPENING_CHARACTERS;
        before += line.text.chars().count();
        is_early
    };
    let opening = &lines[..lines.iter().take(OPENING_LINES).take_while(is_early).count()];
    let mut titles = Vec::new();
    let is_styled = |line: &Line| line.kind == BlockKind::Heading(0) && line.could_be_title();
    if let Some(place) = opening.iter().position(is_styled) {
        titles.push(stated(&continued(&lines[place..]), "title style", Weight::TitleStyle));
    }
    let subject = heads::subject_among(opening.iter().map(|line| line.text.as_str()));
    if let Some((_, text)) = subject.filter(|&(at, _)| opening[at].could_be_title()) {
        titles.push(stated(text, "subject line", Weight::Subject));
    }
    let heading = lines.iter().position(Line::is_heading);
    if let Some(place) = heading {
        let weight = if place < opening.len() { Weight::Heading } else { Weight::LateHeading };
        titles.push(stated(&lines[place].text, "heading", weight));
    }
    if let Some(place) = largest(opening).filter(|&place| stands_out(lines, place)) {
        // On a cover, large type is the title, and the first heading only a chapter's.
        let is_cover =
            heading.is_some_and(|own| place < own && lines[place].size >= lines[own].size);
        let weight = if is_cover { Weight::AboveHeadings } else { Weight::Largest };
        titles.push(stated(&continued(&lines[place..]), "largest type", weight));
    }
    ranked(titles, parsed, opening)
}

/// For slides: by the first that has text. Its speaker's notes are quotations, and do not count.
pub fn of_slides(parsed: &Parsed) -> Vec<StatedTitle> {
    let is_shown = |block: &Block| {
        block.extent == Extent::Main && parsed.list_depth(block) == parsed.nests_of(block).count()
    };
    let first = parsed.blocks.iter().find(|block| is_shown(block)).and_then(|block| block.page);
    let mut lines = Line::all(parsed, |block| block.page == first && is_shown(block));
    lines.retain(Line::could_be_title);
    let headings = lines.iter().filter(|line| line.is_heading()).take(MAX_TITLE_LINES);
    let heading = Vec::from_iter(headings.map(|line| line.text.as_str())).join(" ");
    let title = if heading.is_empty() {
        largest(&lines).map(|place| {
            let stands_out = lines.iter().any(|line| line.size < lines[place].size);
            let end = if stands_out { lines.len() } else { place + 1 };
            stated(&continued(&lines[place..end]), "largest type", Weight::Largest)
        })
    } else {
        Some(stated(&heading, "slide title", Weight::TitleStyle))
    };
    ranked(Vec::from_iter(title), parsed, &lines)
}

/// For sheets: a lone cell above the first table or prose. That of a single column is the column's name.
pub fn of_sheets(parsed: &Parsed) -> Vec<StatedTitle> {
    let Some(start) = parsed.blocks.iter().position(|block| block.extent == Extent::Main) else {
        return ranked(Vec::new(), parsed, &[]);
    };
    let (name, blocks) = (&parsed.blocks[start], &parsed.blocks[start + 1..]);
    let row_of =
        |block: &Block| block.cell.map(|cell| cell.row).filter(|_| block.page == name.page);
    let rows = blocks.chunk_by(|one, other| row_of(one) == row_of(other));
    let rows =
        Vec::from_iter(rows.take(ROWS_ABOVE_TABLE).take_while(|row| row_of(&row[0]).is_some()));
    let mut titles = Vec::new();
    if let [[lone], below @ ..] = &rows[..] {
        let text = parsed.text_in(lone);
        let is_worded =
            text.chars().count() <= MAX_CELL_TITLE_CHARACTERS && text.contains(char::is_alphabetic);
        let is_sentence = |row: &&[Block]| parsed.text_in(&row[0]).ends_with(['.', '。', '!']);
        let is_above_prose = below.iter().any(is_sentence) && !is_sentence(&rows[0]);
        if is_worded && (below.iter().any(|row| row.len() > 1) || is_above_prose) {
            titles.push(stated(text, "title cell", Weight::Heading));
        }
    }
    if !is_default_sheet_name(parsed.text_in(name)) {
        titles.push(stated(parsed.text_in(name), "sheet name", Weight::Name));
    }
    let end = rows.last().map_or(name.span.end, |row| row[0].span.end);
    ranked(titles, parsed, &Line::all(parsed, |block| block.span.end <= end))
}

/// For a book.
pub(super) fn of_book(parsed: &Parsed) -> Vec<StatedTitle> {
    let heading = parsed.blocks.iter().find(|block| matches!(block.kind, BlockKind::Heading(_)));
    let title = heading.map(|block| stated(parsed.text_in(block), "heading", Weight::LateHeading));
    ranked(Vec::from_iter(title), parsed, &[])
}

/// In every language, a new sheet's name is a word and a number.
pub fn is_default_sheet_name(name: &str) -> bool {
    let word = name.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_numbered = (1..=2).contains(&(name.len() - word.len()));
    let word = word.strip_suffix(' ').unwrap_or(word);
    (is_numbered && !word.is_empty() && word.chars().all(char::is_alphabetic))
        || ["sheet", "worksheet", "data"].iter().any(|own| own.eq_ignore_ascii_case(name))
}

/// Gives `parsed` its titles by `rule`. Its metadata then loses a title that is none.
pub fn set(parsed: &mut Parsed, rule: impl FnOnce(&Parsed) -> Vec<StatedTitle>) {
    parsed.stated_titles = rule(parsed);
    parsed.metadata.title.take_if(|title| is_no_title(title));
}

/// With the metadata's title, best first. That is often left over from another document, so it
/// comes late unless the `opening` has it too.
fn ranked(mut titles: Vec<StatedTitle>, parsed: &Parsed, opening: &[Line]) -> Vec<StatedTitle> {
    if let Some(title) = &parsed.metadata.title {
        let is_shown = opening.iter().any(|line| line.text.to_lowercase() == title.to_lowercase());
        let weight = match (is_no_title(title), is_shown) {
            (true, _) => Weight::PassedOver,
            (false, true) => Weight::Confirmed,
            (false, false) => Weight::Metadata,
        };
        titles.push(stated(title, "metadata", weight));
    }
    titles.retain(|title| title.text.contains(char::is_alphanumeric));
    titles.sort_by(|one, other| other.weight.total_cmp(&one.weight));
    titles
}

/// Of equals, the first.
fn largest(lines: &[Line]) -> Option<usize> {
    let is_worded = |line: &Line| line.could_be_title() && line.text.contains(char::is_alphabetic);
    (0..lines.len())
        .rev()
        .filter(|&place| is_worded(&lines[place]))
        .max_by_key(|&own| heads::prominence(&lines[own].text, lines[own].size.into()) as u32)
}

/// Where a title has more letters than all the rest, the usual size is its own.
fn stands_out(lines: &[Line], place: usize) -> bool {
    let others = lines[..place].iter().chain(&lines[place + 1..]);
    let body = usual_size(lines.iter()).min(usual_size(others));
    lines[place].kind == BlockKind::Paragraph
        && body.is_some_and(|body| {
            body > 0 && f32::from(lines[place].size) >= LARGER * f32::from(body)
        })
}

fn usual_size<'l>(lines: impl Iterator<Item = &'l Line>) -> Option<u16> {
    let mut letters = std::collections::BTreeMap::<u16, usize>::new();
    lines.for_each(|line| *letters.entry(line.size).or_default() += line.text.chars().count());
    letters.into_iter().rev().max_by_key(|&(_, count)| count).map(|(size, _)| size)
}

/// The first line with those after it that look the same, unless they are a whole passage.
fn continued(lines: &[Line]) -> String {
    let look = |line: &Line| (line.size, line.kind);
    let alike = lines.iter().take_while(|line| look(line) == look(&lines[0]));
    let texts = Vec::from_iter(alike.map(|line| line.text.as_str()));
    let length: usize = texts.iter().map(|text| text.chars().count()).sum();
    if texts.len() > MAX_TITLE_LINES || length > MAX_TITLE_CHARACTERS {
        texts[0].into()
    } else {
        texts.join(" ")
    }
}

/// Whether a reader may stop because only the headline is wanted, and `titles` have one.
pub(super) fn suffices(out: &Builder, titles: fn(&Parsed) -> Vec<StatedTitle>) -> bool {
    out.detail() == Detail::Headline
        && titles(&out.parsed).first().is_some_and(|best| best.weight > 0.0)
}
