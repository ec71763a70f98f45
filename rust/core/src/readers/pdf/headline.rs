//! The title on a PDF's first pages: a labelled subject or the largest type near the top, checked
//! against the metadata.

use regex_automata::meta::Regex;
use unicode_normalization::UnicodeNormalization;

use super::canvas::Canvas;
use super::hyphens::Words;
use super::{Line, commonest, lists, page};
use crate::document::{StatedTitle, heads, key_of, one_line};
use crate::lazy::Lazy;
use crate::text::{first, is_unspaced, last};

/// So many pages with text are searched.
const FRONT_PAGES: usize = 3;
/// Type that is this many times the body's size stands out.
const LARGER: f32 = 1.12;
/// In ems, how far apart the lines of one title may be.
const MAX_PITCH: f32 = 2.1;
const MAX_LINES: usize = 6;
const MAX_LENGTH: usize = 300;
/// Lines further down than this are not near the top.
const MAX_PAGE_LINES: usize = 400;
/// Of running text. A notice above a title has few lines, and a page that is no cover has many.
const FEW_LINES: usize = 5;
const MANY_LINES: usize = 12;
const OPENING_BLOCKS: usize = 5;
/// The least number of characters in a line of running text.
const PROSE_LINE: usize = 45;
/// What is left of the size of a logo, and of a heading below prose.
const LOGO: f32 = 0.75;
const BELOW_PROSE: f32 = 0.7;
const MARKS: [char; 9] = ['*', '∗', '⋆', '†', '‡', '§', '¶', ' ', '\u{ad}'];
const JOINING_WORDS: [&str; 10] = ["a", "an", "and", "for", "in", "of", "on", "the", "to", "with"];

/// Headings that any document has, and the lines that say where one was published.
static NO_TITLE: Lazy<Regex> = Lazy::new(|| {
    let pattern = r"(?xi-u)
        \A (?:[\dIVX]+\.?\s*)? (?:abstract|introduction|(?:table\ of\ )?contents|preface|summary|draft
            |confidential|references|acknowledge?ments|(?:general\ )?description|features) [[:punct:]\ ]* \z
        | \A (?:chapter|part|section|lecture|volume|version|release)\ [\dIVX.]+ [[:punct:]\ ]* \z
        | \A (?:research|original|review|technical|regular)\ (?:article|paper|report|note) [[:punct:]\ \d]* \z
        | \A (?:arXiv:|doi:|https?://|www\.|(?u:©)|copyright\ ) | \w@\w+\.\w | \ www\.
        | \A (?:(?:the\ )?(?:international\ )?journal\ of|proceedings\ of) \b
        | \bvol(?:ume|\.)\ ?\d+ [[:punct:]\ ]+ (?:no|number|issue) \b
        | \(\d{4}\) [[:punct:]\ ]+ \d+\ ? (?:-|(?u:–)) \ ?\d+";
    Regex::new(pattern).expect("the pattern is valid")
});

/// The first pages, as far as the title depends on them.
pub(super) struct Front<'m> {
    stated: Option<&'m str>,
    /// The lines of each, from the top down and without their footnote marks.
    pages: Vec<Vec<Line>>,
    shown: Option<(String, &'static str)>,
    is_done: bool,
}

impl<'m> Front<'m> {
    /// `stated` is the title in the metadata.
    pub fn new(stated: Option<&'m str>) -> Self {
        Self { stated, pages: Vec::new(), shown: None, is_done: false }
    }

    /// Gives whether no further page is needed.
    pub fn add(&mut self, canvas: &Canvas) -> bool {
        let mut lines = if self.is_done { Vec::new() } else { page::upright_lines(canvas) };
        if lines.is_empty() {
            return self.is_done;
        }
        for line in &mut lines {
            line.text = line.unmarked.take().unwrap_or(std::mem::take(&mut line.text));
        }
        lines.sort_by(|one, other| one.baseline.total_cmp(&other.baseline));
        self.shown = shown_title(&lines);
        // A page with little on it and no title is a cover sheet.
        let is_full = lines.iter().filter(|line| is_prose(line)).count() >= MANY_LINES;
        self.pages.push(lines);
        self.is_done = self.shown.is_some() || is_full || self.pages.len() == FRONT_PAGES;
        self.is_done
    }

    /// Best first.
    pub fn titles(self) -> Vec<StatedTitle> {
        let title = |text: &str, source: &'static str, weight| StatedTitle {
            text: text.into(),
            source: source.into(),
            weight,
        };
        let mut titles =
            Vec::from_iter(self.shown.as_ref().map(|(text, source)| title(text, source, 2.0)));
        titles.extend(self.stated.map(|text| title(text, "metadata", self.weight_of(text))));
        titles.sort_by(|one, other| other.weight.total_cmp(&one.weight));
        titles
    }

    /// The metadata counts if whole lines spell it, and wins if it agrees with what the page shows.
    fn weight_of(&self, stated: &str) -> f32 {
        let key = plain_key(stated);
        if !self.pages.iter().any(|lines| spell(lines, &key)) || is_no_title(stated) {
            return 0.0;
        }
        let Some(shown) = self.shown.as_ref().map(|(text, _)| plain_key(text)) else { return 1.0 };
        let is_cut = shown.starts_with(&key) && shown != key;
        if key.contains(&shown) || (shown.contains(&key) && !is_cut) { 3.0 } else { 1.0 }
    }
}

fn is_no_title(text: &str) -> bool {
    NO_TITLE.is_match(text) || heads::is_kind_of_paper(text)
}

/// Without accents too, which metadata often lacks.
fn plain_key(text: &str) -> String {
    if text.is_ascii() { key_of(text) } else { key_of(&String::from_iter(text.nfkd())) }
}

fn spell(lines: &[Line], key: &str) -> bool {
    let keys = Vec::from_iter(lines.iter().take(MAX_PAGE_LINES).map(|line| plain_key(&line.text)));
    let is_spelt_from = |start: usize| {
        let mut rests = keys[start..].iter().take(MAX_LINES).scan(key, |rest, own| {
            *rest = rest.strip_prefix(own.as_str())?;
            Some(*rest)
        });
        rests.any(str::is_empty)
    };
    !key.is_empty() && (0..keys.len()).any(is_spelt_from)
}

fn is_prose(line: &Line) -> bool {
    line.text.chars().count() >= PROSE_LINE
}

fn overlap(one: &Line, other: &Line) -> bool {
    one.left < other.right && other.left < one.right
}

/// Lines of one size, one under another.
struct Block<'l> {
    lines: Vec<&'l Line>,
    /// How many lines of running text stand above it.
    prose_above: usize,
}

impl Block<'_> {
    fn size(&self) -> f32 {
        self.lines.iter().map(|line| line.size).fold(0.0, f32::max)
    }

    fn last(&self) -> &Line {
        self.lines[self.lines.len() - 1]
    }

    fn text(&self) -> String {
        Vec::from_iter(self.lines.iter().map(|line| line.text.as_str())).join(" ")
    }

    fn goes_on_in(&self, line: &Line) -> bool {
        let (last, em) = (self.last(), self.last().size.max(1.0));
        let pitch = (line.baseline - last.baseline) / em;
        if !overlap(last, line) || (line.size - last.size).abs() > 0.06 * em {
            return false;
        }
        let is_joining =
            |word: &&str| word.eq_ignore_ascii_case(last.text.rsplit(' ').next().unwrap_or(""));
        if last.text.ends_with([':', ',', '–', '—', '-'])
            || JOINING_WORDS.iter().any(is_joining)
            || line.text.starts_with(char::is_lowercase)
        {
            return pitch < 1.5 * MAX_PITCH;
        }
        let most = match self.lines[..] {
            [.., before, _] => 1.25 * (last.baseline - before.baseline) / em,
            _ if line.font == last.font => MAX_PITCH,
            _ => 1.4,
        };
        // Lines of running text are not worth the search.
        pitch < most
            && (self.lines.len() > MAX_LINES
                || !(is_no_title(&last.text) || is_no_title(&line.text)))
    }

    fn may_be_title(&self) -> bool {
        if self.lines.len() > MAX_LINES {
            return false;
        }
        let text = self.text();
        let count = |test: fn(&char) -> bool| text.chars().filter(test).count();
        // The numbers of parts, such as "BD136", are names.
        let is_name = |word: &&str| word.contains(char::is_alphabetic);
        let named: usize = text
            .split(' ')
            .filter(is_name)
            .map(|word| word.chars().filter(|c| c.is_alphanumeric()).count())
            .sum();
        count(|c| c.is_alphabetic()) >= 2
            && 5 * named >= 2 * count(|&c| c != ' ')
            && count(|_| true) <= MAX_LENGTH
            && !is_no_title(&text)
    }

    fn prominence(&self, body: f32) -> f32 {
        let (mut size, text) = ((2.0 * self.size()).round() / 2.0, &self.lines[0].text);
        if self.lines.len() == 1 && !text.contains(' ') && text.is_ascii() {
            size = if text.len() > 2 { LOGO * size } else { size.min(LARGER * body) };
        }
        size = heads::prominence(&self.text(), size);
        let is_section = self.prose_above > 0 && text.starts_with("1. ");
        if self.prose_above > FEW_LINES || is_section { BELOW_PROSE * size } else { size }
    }

    /// A title in the body's size opens the page: in another font, in capitals, centred or by itself.
    fn is_set_apart(&self, lines: &[&Line], body: f32) -> bool {
        let (first, last) = (self.lines[0], self.last());
        let rest = || lines.iter().filter(|line| line.baseline > last.baseline);
        let Some(body_font) = commonest(rest().map(|line| (line.font, 1))) else { return false };
        let left = rest().map(|line| line.left).fold(f32::MAX, f32::min);
        let right = rest().map(|line| line.right).fold(f32::MIN, f32::max);
        let is_centred = first.left > left + body
            && (first.left - left - right + first.right).abs() < 2.0 * body;
        let is_capitals =
            first.text.contains(char::is_uppercase) && !first.text.contains(char::is_lowercase);
        let is_followed_by_space =
            rest().all(|line| line.baseline > last.baseline + 1.7 * last.size);
        let stands_alone = std::ptr::eq(first, lines[0])
            && self.lines.len() == 1
            && is_followed_by_space
            && !first.ends_sentence()
            && !first.text.ends_with(',')
            && first.text.split(' ').count() > 4
            && first.right < right - 4.0 * body;
        self.prose_above <= FEW_LINES
            && self.size() >= 0.95 * body
            && lists::marker_of(first).is_none_or(|_| first.is_bold)
            && !last.text.ends_with('.')
            && !heads::is_sender(&first.text)
            && (is_centred || is_capitals || first.font != body_font || stands_alone)
    }
}

fn blocks<'l>(downwards: &[&'l Line]) -> Vec<Block<'l>> {
    /// Something in a margin or another column may stand between two lines of a block.
    const REACH: usize = 3;
    let (mut blocks, mut prose) = (Vec::<Block>::new(), Vec::<&Line>::new());
    for &line in downwards {
        match blocks.iter_mut().rev().take(REACH).find(|block| block.goes_on_in(line)) {
            Some(block) => block.lines.push(line),
            None => blocks.push(Block {
                lines: vec![line],
                prose_above: prose.iter().filter(|own| overlap(line, own)).count(),
            }),
        }
        prose.extend(is_prose(line).then_some(line));
    }
    blocks
}

/// With the name of its source. `lines` are from the top down.
fn shown_title(lines: &[Line]) -> Option<(String, &'static str)> {
    let downwards = without_contents(&lines[..lines.len().min(MAX_PAGE_LINES)]);
    if let Some(subject) = subject(&downwards) {
        return Some((joined(&subject, lines), "subject line"));
    }
    let blocks = Vec::from_iter(blocks(&downwards).into_iter().filter(Block::may_be_title));
    let body = body_size(lines);
    let best = blocks
        .iter()
        .rev()
        .max_by(|one, other| one.prominence(body).total_cmp(&other.prominence(body)))?;
    let text_of =
        |own: &[&Line]| joined(&Vec::from_iter(own.iter().map(|line| line.text.as_str())), lines);
    if best.size() >= LARGER * body && best.prose_above < MANY_LINES {
        return Some((text_of(&whole(best, &downwards, &blocks)), "largest type"));
    }
    let opening =
        blocks.iter().take(OPENING_BLOCKS).filter(|block| block.is_set_apart(&downwards, body));
    // Two words in the body's size are more often a name.
    let title = opening
        .map(|block| text_of(&block.lines))
        .min_by_key(|title| title.split(' ').count() <= 2);
    title.map(|title| (title, "largest type"))
}

/// The lines of what the head of a memo or a letter gives as its subject.
fn subject<'l>(downwards: &[&'l Line]) -> Option<Vec<&'l str>> {
    let mut prose = 0;
    let head = downwards.iter().take_while(|line| {
        prose += usize::from(is_prose(line) && !line.text.contains(':'));
        prose <= FEW_LINES
    });
    let (at, text) = heads::subject_among(head.map(|line| line.text.as_str()))?;
    let right = downwards.iter().map(|line| line.right).fold(f32::MIN, f32::max);
    let goes_on = |pair: &&[&Line]| {
        let (upper, lower) = (pair[0], pair[1]);
        let is_tight = lower.baseline - upper.baseline < 1.5 * upper.size;
        let is_wrapped =
            upper.right > right - 8.0 * upper.size || lower.left > downwards[at].left + upper.size;
        is_tight && is_wrapped && !upper.ends_sentence() && !lower.text.contains([':', '：'])
    };
    let further = downwards[at..]
        .windows(2)
        .take_while(goes_on)
        .take(MAX_LINES / 2)
        .map(|pair| pair[1].text.as_str());
    Some(std::iter::once(text).chain(further).collect())
}

/// Where most lines end in a page number, those are a table of contents.
fn without_contents(lines: &[Line]) -> Vec<&Line> {
    let is_entry = |line: &Line| {
        let words = line.text.trim_end_matches(|c: char| c.is_ascii_digit());
        (1..=3).contains(&(line.text.len() - words.len())) && words.ends_with([' ', '.'])
    };
    let others = Vec::from_iter(lines.iter().filter(|line| !is_entry(line)));
    if lines.len() > FEW_LINES.max(2 * others.len()) { others } else { lines.iter().collect() }
}

/// A colon or a dash joins a title to the smaller type below it, and a colon to that above.
fn whole<'l>(title: &Block<'l>, downwards: &[&'l Line], blocks: &[Block<'l>]) -> Vec<&'l Line> {
    let (first, last) = (title.lines[0], title.last());
    let is_near = |distance: f32| (f32::EPSILON..MAX_PITCH * last.size).contains(&distance);
    let is_lead = |line: &&&Line| {
        is_near(first.baseline - line.baseline)
            && overlap(line, first)
            && line.text.ends_with(':')
            && !is_prose(line)
            && line.text.contains(' ')
    };
    let subtitle = blocks.iter().find(|block| is_near(block.lines[0].baseline - last.baseline));
    let subtitle = subtitle
        .filter(|_| last.text.ends_with([':', '–', '—']))
        .into_iter()
        .flat_map(|own| &own.lines);
    downwards
        .iter()
        .rfind(is_lead)
        .into_iter()
        .chain(&title.lines)
        .chain(subtitle)
        .copied()
        .collect()
}

/// The size of most of the text. On a cover that may be the title's, so there the least.
fn body_size(lines: &[Line]) -> f32 {
    /// In points. No body is larger, so a cover that has only larger type has a title.
    const LARGEST_BODY: f32 = 12.0;
    let sizes =
        || lines.iter().map(|line| ((10.0 * line.size).round() as i32, line.text.chars().count()));
    match sizes().map(|(_, count)| count).sum::<usize>() > MAX_LENGTH {
        true => commonest(sizes()).unwrap_or(0) as f32 / 10.0,
        false => lines.iter().map(|line| line.size).fold(LARGEST_BODY, f32::min),
    }
}

/// A word that is broken over two lines is spelt as on the rest of the `page`.
fn joined(lines: &[&str], page: &[Line]) -> String {
    let is_broken = lines.iter().any(|line| line.ends_with(['-', '\u{2010}']));
    let words = Words::of(page.iter().filter(|_| is_broken).map(|line| line.text.as_str()));
    let (mut written, mut title) = (String::new(), String::new());
    words.write(lines, 0..lines.len(), &mut written);
    for line in written.lines() {
        let is_unparted = is_unspaced(last(&title)) && is_unspaced(first(line));
        title.extend([if is_unparted { "" } else { " " }, line]);
    }
    one_line(title.trim_matches(MARKS))
}
