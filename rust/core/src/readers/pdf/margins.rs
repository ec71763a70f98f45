//! Running heads and page numbers: lines that stand apart at a page's top or foot, and come again
//! at that height on other pages. Each wording is kept once, as an aside.

use foldhash::{HashMap, HashSet};

use super::{Line, Page, commonest};

/// How many lines a running head may have, with the pieces that are drawn apart.
const MAX_LINES: usize = 4;
/// In ems, the least distance from its baseline to the body's.
const MIN_DISTANCE: f32 = 1.7;
/// A heading at the top of a page is larger than this many times the body's type.
const MAX_SIZE: f32 = 1.25;
/// In points, how far its height may differ between pages.
const TOLERANCE: f32 = 3.0;

/// As shares of the page's height, how far from its edge a repeated line and a page number may be.
/// A small type area on large paper leaves wide margins.
const WORDING_MARGIN: f32 = 0.14;
const NUMBER_MARGIN: f32 = 0.3;
/// Front matter shifts page numbers by up to this. Other rising numbers may be those of invoices.
const MAX_OFFSET: i64 = 50;
/// The words of "Page 3 of 12" in some languages.
const PAGE_WORDS: [&str; 11] =
    ["page", "of", "seite", "von", "sur", "página", "pagina", "de", "di", "van", "p"];

/// What two pages' running heads have in common.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Sign {
    Wording(String),
    /// A number in it, less the page's place in the file.
    Numbering(i64),
}

struct Candidate {
    page: usize,
    line: usize,
    height: i32,
    is_head: bool,
    /// Each with what the line says besides a page number, if that sign comes again.
    signs: Vec<(Sign, String)>,
}

pub(super) fn set_aside(pages: &mut [Page]) {
    let candidates = candidates(pages);
    let mut seen = HashMap::<(&Sign, i32), Vec<usize>>::default();
    for candidate in &candidates {
        for (sign, _) in &candidate.signs {
            let pages = seen.entry((sign, candidate.height)).or_default();
            if pages.last() != Some(&candidate.page) {
                pages.push(candidate.page);
            }
        }
    }
    let needed = if pages.len() > 6 { 3 } else { 2 };
    let mut kept = HashSet::default();
    for candidate in &candidates {
        let comes_again = |(sign, _): &&(Sign, String)| {
            let heights = candidate.height - 1..=candidate.height + 1;
            let found = heights.filter_map(|height| seen.get(&(sign, height)));
            let distinct: HashSet<_> = found.flat_map(|pages| pages.iter().take(needed)).collect();
            distinct.len() >= needed
        };
        let is_own_number = |(sign, rest): &&(Sign, String)| {
            candidate.page > 0 && *sign == Sign::Numbering(1) && rest.is_empty()
        };
        let mut signs = candidate.signs.iter();
        let Some((_, rest)) = signs.find(|sign| is_own_number(sign) || comes_again(sign)) else {
            continue;
        };
        let page = &mut pages[candidate.page];
        let text = std::mem::take(&mut page.body[candidate.line].text);
        if !rest.is_empty() && kept.insert(rest) {
            let margin = if candidate.is_head { &mut page.head } else { &mut page.foot };
            margin.push(text);
        }
    }
    for page in pages {
        page.body.retain(|line| !line.text.is_empty() || line.table.is_some());
    }
}

fn candidates(pages: &[Page]) -> Vec<Candidate> {
    let lines = pages.iter().flat_map(|page| &page.body);
    let body_size = commonest(lines.map(|line| (line.size.round() as i32, line.text.len())));
    let max_size = MAX_SIZE * body_size.unwrap_or_default() as f32;
    let mut candidates = Vec::new();
    for (page, Page { body, edges, .. }) in pages.iter().enumerate() {
        for place in outer_lines(body) {
            let line = &body[place];
            let depth = (line.baseline - edges.start) / (edges.end - edges.start);
            let from_edge = depth.min(1.0 - depth);
            if line.table.is_some() || line.size > max_size || from_edge > NUMBER_MARGIN {
                continue;
            }
            let mut signs = numberings(line, page);
            if from_edge < WORDING_MARGIN {
                signs.push((Sign::Wording(line.text.clone()), line.text.clone()));
            }
            candidates.push(Candidate {
                page,
                line: place,
                height: (line.baseline / TOLERANCE).clamp(-1e6, 1e6) as i32,
                is_head: depth < 0.5,
                signs,
            });
        }
    }
    candidates
}

/// The places of the lines that stand apart at the top and at the foot.
fn outer_lines(body: &[Line]) -> Vec<usize> {
    let mut downwards: Vec<usize> = (0..body.len()).collect();
    downwards.sort_by(|&a, &b| body[a].baseline.total_cmp(&body[b].baseline));
    let lines = downwards.iter().map(|&place| &body[place]);
    let (head, foot) = (count_apart(lines.clone()), count_apart(lines.rev()));
    downwards.drain(head..head.max(body.len() - foot));
    downwards
}

/// How many lines, from the page's edge inwards, come before the first clear gap.
fn count_apart<'a>(inwards: impl Iterator<Item = &'a Line>) -> usize {
    let outer: Vec<_> = inwards.take(MAX_LINES + 1).collect();
    let is_gap = |pair: &[&Line]| {
        (pair[0].baseline - pair[1].baseline).abs() > MIN_DISTANCE * pair[0].size.min(pair[1].size)
    };
    outer.windows(2).position(is_gap).map_or(0, |last| last + 1)
}

/// A sign for each number that could be the page's. One stands at or near an end of its line.
fn numberings(line: &Line, page: usize) -> Vec<(Sign, String)> {
    let is_part = |letter: char| letter.is_whitespace() || "-–—/|()[]".contains(letter);
    let words: Vec<&str> = line.text.split(is_part).filter(|word| !word.is_empty()).collect();
    let is_page_word =
        |word: &&str| PAGE_WORDS.contains(&word.trim_end_matches('.').to_lowercase().as_str());
    let places = (0..words.len()).filter(|place| *place < 2 || place + 3 >= words.len());
    let numbering = |place: usize| {
        let number = page_number(words[place])?;
        let offset = number - page as i64;
        let (before, after) = (&words[..place], &words[place + 1..]);
        let ends_label = after.split_last().is_none_or(|(total, between)| {
            between.iter().all(is_page_word) && page_number(total) >= Some(number) && !line.has_gap
        });
        let is_set_off =
            line.has_gap || line.text.contains('|') || before.last().is_some_and(is_page_word);
        let rest = if before.iter().all(is_page_word) && ends_label {
            String::new()
        } else if is_set_off && offset.abs() <= MAX_OFFSET {
            [before, after].concat().join(" ")
        } else {
            line.text.clone()
        };
        Some((Sign::Numbering(offset), rest))
    };
    places.filter_map(numbering).collect()
}

/// Arabic, or Roman below forty, as front matter has.
fn page_number(word: &str) -> Option<i64> {
    const UNITS: [&str; 10] = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"];
    if let Ok(number) = word.parse::<u32>() {
        return Some(number.into());
    }
    let units = word.trim_start_matches('x');
    let tens = word.len() - units.len();
    let units = UNITS.iter().position(|numeral| *numeral == units)?;
    (tens < 4).then_some((10 * tens + units) as i64)
}
