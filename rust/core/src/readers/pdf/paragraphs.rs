//! Lines into paragraphs, also where one runs on over a column's end, a footnote or a page.

use super::order::is_under;
use super::{Line, Page, commonest, lists};
use crate::Span;
use crate::document::Extent;

/// In ems, from baseline to baseline, where a page does not show its own.
const USUAL_PITCH: f32 = 1.35;
/// Lines that are this many times the pitch apart have space between them.
const SPACED: f32 = 1.25;
/// How many footnotes, captions and labels may stand inside a sentence.
const MAX_INTERRUPTIONS: usize = 48;
/// In ems. A shorter line is a heading or a label.
const MIN_FULL_LINE: f32 = 10.0;
/// In lines and in ems. Anything larger is taken for a column of the page.
const MAX_CELL_LINES: usize = 8;
const MAX_CELL_WIDTH: f32 = 14.0;

struct Part<'a> {
    page: usize,
    lines: &'a [Line],
}

impl Part<'_> {
    fn last(&self) -> &Line {
        &self.lines[self.lines.len() - 1]
    }

    fn is_running(&self) -> bool {
        self.lines.windows(2).any(|pair| pair[0].runs_into(&pair[1]))
    }

    fn begins_flush(&self) -> bool {
        match self.lines {
            [first, ..] if is_item(first) => false,
            [first, second, ..] => (first.left - second.left).abs() < 0.5 * first.size,
            _ => self.last().ends_sentence(),
        }
    }
}

#[derive(Default)]
pub(super) struct Paragraph<'a> {
    pub extent: Extent,
    /// `None` for what stands beside the body.
    pub first: Option<&'a Line>,
    pub is_bold: bool,
    pub lines: Vec<&'a str>,
    /// Each page that it is on, from 0, with the places of its lines there.
    pub pages: Vec<(usize, Span)>,
}

impl<'a> Paragraph<'a> {
    fn add(&mut self, page: usize, lines: impl Iterator<Item = &'a str>) {
        let start = self.lines.len();
        self.lines.extend(lines);
        match self.pages.last_mut() {
            Some((last, places)) if *last == page => places.end = self.lines.len(),
            _ => self.pages.push((page, start..self.lines.len())),
        }
    }
}

/// What stands inside a paragraph comes after it.
pub(super) fn of(pages: &[Page]) -> Vec<Paragraph<'_>> {
    let parts = parts(pages);
    let mut is_taken = vec![false; parts.len()];
    let mut paragraphs = Vec::new();
    let mut asides = asides(pages).peekable();
    for first in 0..parts.len() {
        if is_taken[first] {
            continue;
        }
        while let Some((_, aside)) = asides.next_if(|(page, _)| *page <= parts[first].page) {
            paragraphs.push(aside);
        }
        let lines = parts[first].lines;
        let is_bold = lines.iter().all(|line| line.is_bold);
        let mut paragraph = Paragraph { first: lines.first(), is_bold, ..Paragraph::default() };
        let mut next = Some(first);
        while let Some(place) = next {
            is_taken[place] = true;
            paragraph
                .add(parts[place].page, parts[place].lines.iter().map(|line| line.text.as_str()));
            next = sequel(&parts, place).filter(|&sequel| !is_taken[sequel]);
        }
        paragraphs.push(paragraph);
    }
    paragraphs.extend(asides.map(|(_, aside)| aside));
    paragraphs
}

/// Each with the page before whose body it stands.
fn asides(pages: &[Page]) -> impl Iterator<Item = (usize, Paragraph<'_>)> {
    pages.iter().enumerate().flat_map(|(place, page)| {
        let head = page.head.iter().map(move |text| (place, Extent::Readable, text));
        let turned = page.turned.iter().map(move |text| (place + 1, Extent::Main, text));
        let foot = page.foot.iter().map(move |text| (place + 1, Extent::Readable, text));
        head.chain(turned).chain(foot).map(move |(before, extent, text)| {
            let mut paragraph = Paragraph { extent, ..Paragraph::default() };
            paragraph.add(place, text.lines());
            (before, paragraph)
        })
    })
}

/// The part in which the last sentence of the part at `place` goes on.
fn sequel(parts: &[Part], place: usize) -> Option<usize> {
    let (part, last) = (&parts[place], parts[place].last());
    let stem = last.text.strip_suffix(['-', super::letters::SOFT_HYPHEN]);
    let is_broken_word = stem.is_some_and(|stem| stem.ends_with(char::is_alphabetic));
    let width = part.lines.iter().map(Line::width).fold(0.0, f32::max);
    let is_full = last.width() > (0.75 * width).max(MIN_FULL_LINE * last.size);
    if last.ends_sentence()
        || last.table.is_some()
        || last.level > 0
        || !(is_full || is_broken_word)
    {
        return None;
    }
    let is_running = part.is_running();
    let mut is_nearest = true;
    for (found, other) in parts.iter().enumerate().skip(place + 1).take(MAX_INTERRUPTIONS) {
        let first = &other.lines[0];
        if other.page > part.page + 1 {
            return None;
        }
        let is_insert = is_caption(first) || first.table.is_some();
        if !first.has_size_of(last) || is_insert {
            is_nearest &= first.size < last.size || is_insert;
            continue;
        }
        if is_item(first) || first.level > 0 {
            return None;
        }
        if other.page == part.page && found == place + 1 && is_under(last, first) {
            return (is_broken_word && first.begins_small()).then_some(found);
        }
        let is_text = first.width() > 0.7 * width || other.last().ends_sentence();
        if first.begins_small() && is_text && (is_nearest || is_running) {
            return Some(found);
        }
        // Before a capital, only the shape of both parts tells that they are one paragraph.
        let is_elsewhere = other.page != part.page || first.baseline < last.baseline;
        if is_nearest && is_elsewhere && is_text && is_running && other.begins_flush() {
            return Some(found);
        }
        if other.is_running() && !is_broken_word {
            return None;
        }
        is_nearest = false;
    }
    None
}

pub(super) fn is_caption(line: &Line) -> bool {
    let mut words = line.text.split(' ');
    words.next().is_some_and(|word| ["Figure", "Fig.", "Table"].contains(&word))
        && words.next().is_some_and(|number| number.ends_with([':', '.']))
}

fn is_item(line: &Line) -> bool {
    lists::bullet_in(&line.text).is_some() || (line.has_gap && lists::marker_of(line).is_some())
}

fn parts(pages: &[Page]) -> Vec<Part<'_>> {
    let mut parts = Vec::new();
    let mut pitch = USUAL_PITCH;
    for (page, Page { body, .. }) in pages.iter().enumerate() {
        pitch = pitch_of(body).unwrap_or(pitch);
        let mut start = 0;
        for end in 1..=body.len() {
            if end == body.len() || is_break(&body[start..end], &body[end..], pitch) {
                let lines = &body[start..end];
                parts.push(Part { page, lines });
                start = end;
            }
        }
    }
    parts
}

/// The usual distance between two lines of one sentence, in ems.
fn pitch_of(lines: &[Line]) -> Option<f32> {
    const STEPS: f32 = 20.0;
    let running = lines.windows(2).filter(|pair| pair[0].runs_into(&pair[1]));
    let pitches = running
        .map(|pair| ((pair[1].baseline - pair[0].baseline) / pair[0].size, pair[0].text.len()))
        .filter(|(pitch, _)| (0.9..3.0).contains(pitch))
        .map(|(pitch, weight)| ((pitch * STEPS).round() as i32, weight));
    commonest(pitches).map(|steps| steps as f32 / STEPS)
}

/// Whether `next` goes on with a table's row, back up at the first line of a cell that wraps.
fn is_next_cell(above: &[Line], next: &Line) -> bool {
    let last = &above[above.len() - 1];
    let mut cell = above.iter().rev().take(MAX_CELL_LINES);
    let Some(first) = cell.find(|line| line.is_level_with(next) && line.right < next.left) else {
        return false;
    };
    let is_narrow = first.width() < MAX_CELL_WIDTH * first.size && !last.ends_sentence();
    first.has_gap || next.has_gap || is_narrow
}

/// Whether a paragraph ends after the lines `above`. Neither side is empty.
fn is_break(above: &[Line], below: &[Line], pitch: f32) -> bool {
    let (last, next) = (&above[above.len() - 1], &below[0]);
    if last.table.is_some() || next.table.is_some() || last.level != next.level {
        return true;
    }
    if is_next_cell(above, next) {
        return false;
    }
    if !is_under(last, next) || is_item(next) {
        return true;
    }
    let em = last.size.max(next.size);
    let distance = (next.baseline - last.baseline) / (pitch * em);
    let neighbours = above.iter().rev().take(3).chain(below.iter().take(1));
    let margin = neighbours.map(|line| line.right).fold(f32::MIN, f32::max);
    let is_short = last.right < margin - 6.0 * em;
    let ends_item = last.ends_sentence()
        || last.text.ends_with(';')
        || is_short
        || lists::marker_of(&above[0]).is_some();
    let is_heading = above.len() <= 2
        && above.iter().all(|line| line.is_bold)
        && !next.is_bold
        && !next.begins_small();
    if (ends_item && lists::marker_of(next).is_some())
        || is_heading
        || (next.is_bold && !last.is_bold && last.ends_sentence())
    {
        return true;
    }
    // The sizes in a scanned page's text layer vary from line to line.
    let is_similar = last.size.min(next.size) > 0.85 * em;
    if last.runs_into(next) && !is_short && is_similar {
        return distance > 2.0;
    }
    if distance > SPACED || !last.has_size_of(next) {
        return true;
    }
    if !last.ends_sentence() {
        let is_heading = above.len() <= 2 && is_short && last.font != next.font;
        return is_heading && !next.begins_small();
    }
    let is_indented = next.left > last.left + 0.7 * em;
    let was_hanging = above.len() > 1 && next.left < last.left - 0.7 * em;
    !next.begins_small() && (is_short || is_indented || was_hanging)
}
