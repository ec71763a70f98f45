//! Which paragraphs are headings, and of what level: by their tags, bookmarks, numbers and type.

use foldhash::HashMap;

use super::paragraphs::{Paragraph, is_caption};
use super::{Line, commonest, lists};
use crate::document::key_of;

const MAX_LINES: usize = 3;
const MAX_CHARACTERS: usize = 160;
/// Type that is this many times the body's size stands out.
const LARGER: f32 = 1.14;
const MAX_LEVEL: u8 = 6;

/// The size in half points, and whether it is bold. Greater is more prominent.
type Look = (i32, bool);

fn look_of(line: &Line) -> Look {
    ((2.0 * line.size).round() as i32, line.is_bold)
}

/// For each paragraph, its level as a heading.
pub(super) fn levels(paragraphs: &[Paragraph], bookmarks: &HashMap<String, u8>) -> Vec<Option<u8>> {
    let text = || paragraphs.iter().filter_map(|own| Some((own.first?, own)));
    let weighed = text().filter(|(line, _)| line.table.is_none());
    let body = commonest(
        weighed.map(|(line, own)| (look_of(line), own.lines.iter().map(|own| own.len()).sum())),
    );
    let body = body.unwrap_or_default();
    let body_font = commonest(text().map(|(line, own)| (line.font, own.lines.len())));
    let found = |(at, paragraph): (usize, &Paragraph)| {
        let line = paragraph.first.filter(|line| line.table.is_none() && is_short(paragraph))?;
        let whole = paragraph.lines.join(" ");
        let marked = (line.level > 0)
            .then_some(line.level)
            .or_else(|| bookmarked(&whole, bookmarks).filter(|_| look_of(line) != body));
        let opens_text = |next: &Paragraph| {
            next.first.is_some_and(|own| {
                Some(own.font) == body_font
                    && (own.left - line.left).abs() < 4.0 * own.size
                    && own.baseline > line.baseline
            })
        };
        let is_lone = paragraph.lines.len() == 1
            && !line.ends_sentence()
            && paragraphs.get(at + 1).is_some_and(opens_text);
        let is_numbered = depth_of_number(&whole) > 1 || is_roman(&whole);
        let is_marked_out = (paragraph.is_bold && !body.1)
            || (is_lone && (is_numbered || (Some(line.font) != body_font && line.is_in_one_font)));
        let next = paragraphs.get(at + 1).and_then(|own| own.first);
        (marked.is_some() || looks_so(line, &whole, is_marked_out, next, body))
            .then(|| (look_of(line), marked, depth_of_number(&whole)))
    };
    let found = Vec::from_iter(paragraphs.iter().enumerate().map(found));
    let mut looks = Vec::from_iter(
        found.iter().flatten().map(|&(look, _, depth)| (std::cmp::Reverse(look), depth.max(1))),
    );
    looks.sort_unstable();
    looks.dedup();
    // A look that the file gives a level has that level wherever it is used.
    let stated = HashMap::from_iter(
        found.iter().flatten().rev().filter_map(|&(look, marked, _)| Some((look, marked?))),
    );
    let level = |(look, marked, depth): (Look, Option<u8>, u8)| {
        let rank = looks.partition_point(|&own| own <= (std::cmp::Reverse(look), depth.max(1)));
        marked
            .or(stated.get(&look).copied())
            .unwrap_or(rank.min(MAX_LEVEL.into()) as u8)
            .min(MAX_LEVEL)
    };
    found.into_iter().map(|own| own.map(level)).collect()
}

fn is_short(paragraph: &Paragraph) -> bool {
    paragraph.lines.len() <= MAX_LINES
        && paragraph.lines.iter().map(|line| line.chars().count()).sum::<usize>() <= MAX_CHARACTERS
}

fn bookmarked(text: &str, bookmarks: &HashMap<String, u8>) -> Option<u8> {
    let key = (!bookmarks.is_empty()).then(|| key_of(text))?;
    bookmarks.get(&key).or_else(|| bookmarks.get(key.trim_start_matches(char::is_numeric))).copied()
}

/// 2 for "3.1 Dues", and 0 for a text without such a number.
fn depth_of_number(text: &str) -> u8 {
    let number = text.split(' ').next().unwrap_or("").trim_end_matches('.');
    let is_part = |part: &str| {
        (1..=2).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_digit())
    };
    if number.split('.').all(is_part) { number.split('.').count() as u8 } else { 0 }
}

/// As in "IV. Dues".
fn is_roman(text: &str) -> bool {
    text.split_once(". ").is_some_and(|(number, _)| {
        !number.is_empty() && number.bytes().all(|byte| b"IVX".contains(&byte))
    })
}

fn looks_so(
    line: &Line,
    text: &str,
    is_marked_out: bool,
    next: Option<&Line>,
    (body, _): Look,
) -> bool {
    let (size, letters) = (look_of(line).0, text.chars().filter(|c| c.is_alphabetic()).count());
    let is_worded =
        letters > 1 && 2 * letters >= text.chars().filter(|c| !c.is_whitespace()).count();
    let is_other = is_caption(line)
        || lists::bullet_in(text).is_some()
        || text.ends_with([',', ';'])
        || text.contains("....");
    let is_sentence = text.ends_with(['.', '。']) && text.split(' ').count() > 5;
    // Text in the same type goes on below a paragraph of large print, and not below a heading.
    let is_numbered = depth_of_number(text) > 0 || is_roman(text);
    let leads = is_numbered
        || next.is_none_or(|next| look_of(next) != look_of(line) || next.font != line.font);
    let is_large = size as f32 >= LARGER * body as f32;
    let is_set_off =
        size >= body - 1 && leads && is_marked_out && (is_numbered || !text.ends_with(':'));
    let goes_on = text.split(' ').next().is_some_and(|word| {
        word.starts_with(char::is_lowercase) && !word.contains(char::is_uppercase)
    });
    let is_labelled = line.has_gap && !is_numbered && size <= body;
    is_worded && !goes_on && !is_other && !is_sentence && !is_labelled && (is_large || is_set_off)
}
