//! From the scores of the lines to the runs that are kept.
//!
//! The forest judges each line by itself. The rules here keep together what a reader needs whole: the
//! posts of a thread, tables, lists and listings, a heading and its text, a product and its price.

use super::cards::is_price;
use super::chances;
use super::forest::Score;
use super::landmarks::Landmarks;
use super::outline::{ARTICLE_PROSE, Group, Line, Outline, ROOT, greatest};
use crate::readers::html::cues::{Cue, Cues};
use crate::readers::html::page::Page;

/// Parts that make no sense with holes in them.
const WHOLES: Cues = Cues::of(&[Cue::List, Cue::Table, Cue::Code]);
/// Parts that are not the article's own text, even if they stand in it.
const INSERTS: Cues = Cues::FURNITURE.without(Cue::Aside).with(Cues::of(&[
    Cue::Byline,
    Cue::Author,
    Cue::Caption,
    Cue::Form,
    Cue::Hidden,
]));
/// Parts that are never what a page is about.
const SURROUNDINGS: Cues =
    Cues::of(&[Cue::Related, Cue::Side, Cue::Aside, Cue::Footer, Cue::Notice]);
/// A list or table with more of the page's prose in one cell or item lays out the page.
const LAYOUT_SHARE: f32 = 0.5;
/// The article's container is the innermost group with this much of the kept text.
const CONTAINER_SHARE: f32 = 0.9;
/// The share of the bar that the article's own text needs between kept lines.
const BAR_BETWEEN: f32 = 0.4;
/// A page of contents has no more text of its own.
const MAX_INTRODUCTION_BYTES: f32 = 1500.0;
/// A product's price stands within so many lines of its name.
const LINES_TO_PRICE: usize = 8;

pub(super) fn main_runs(
    page: &Page,
    skipped: &[bool],
    outline: &Outline,
    landmarks: &Landmarks,
    scores: &[Score],
) -> Vec<bool> {
    let chances = chances::of(outline, landmarks, scores);
    let bar = chances::bar(outline, &chances);
    let mut kept: Vec<_> = chances.iter().map(|&chance| chance > bar).collect();
    settle_short_page(outline, landmarks, &mut kept);
    if !has_body(landmarks, &kept) || outline.groups[ROOT].prose == 0.0 {
        return skipped.iter().map(|is_skipped| !is_skipped).collect();
    }
    if !landmarks.genre.is_thread {
        drop_comments(outline, &mut kept);
    }
    keep_posts(outline, &mut kept);
    let article = Article::of(outline, &kept);
    keep_own_text(outline, &article, |at| chances[at] > BAR_BETWEEN * bar, &mut kept);
    keep_wholes(outline, &article, &mut kept);
    keep_headings(outline, &article, &mut kept);
    if let Some(headline) = landmarks.headline {
        let opens_the_text = kept.get(headline + 1) == Some(&true);
        kept[headline] |= landmarks.is_headline_stated || opens_the_text;
        keep_price(page, outline, headline, &mut kept);
    }
    let mut is_main = vec![false; page.runs.len()];
    for (at, line) in outline.lines.iter().enumerate().filter(|&(at, _)| kept[at]) {
        // The links that were not judged go with the lines on both sides of them.
        let first = if at > 0 && kept[at - 1] { outline.lines[at - 1].run } else { line.run };
        (first..=line.run).for_each(|run| is_main[run] = !skipped[run]);
    }
    is_main
}

fn bytes_if(kept: &[bool]) -> impl Fn(usize, &Line) -> f32 {
    |at, line| if kept[at] { line.bytes } else { 0.0 }
}

fn has_body(landmarks: &Landmarks, kept: &[bool]) -> bool {
    (0..kept.len()).any(|at| kept[at] && landmarks.headline != Some(at))
}

/// Where a page says little, a teaser or a notice is its best prose. Names decide there instead.
fn settle_short_page(outline: &Outline, landmarks: &Landmarks, kept: &mut [bool]) {
    let Some(headline) = landmarks.headline else { return };
    let is_beside = outline.inherited(false, |outer, _, group| {
        outer || (group.cues.meets(SURROUNDINGS) && !group.lines.contains(&headline))
    });
    let is_beside = |line: &Line| is_beside[line.group] || line.cues.meets(SURROUNDINGS);
    if outline.sums(|at, line| if kept[at] { line.prose } else { 0.0 })[ROOT] >= ARTICLE_PROSE {
        return;
    }
    for (line, is_kept) in outline.lines.iter().zip(&mut *kept) {
        *is_kept &= !is_beside(line);
    }
    if !has_body(landmarks, kept) {
        for (line, is_kept) in outline.lines.iter().zip(kept).skip(headline) {
            *is_kept = !is_beside(line);
        }
    }
}

/// Drops the comments that follow an article. Without one, they are the posts of a thread.
fn drop_comments(outline: &Outline, kept: &mut [bool]) {
    // The post that opens a thread fills the same slot as its replies.
    let mut comments = vec![0; outline.slot_uses.len()];
    for group in outline.groups.iter().filter(|group| group.cues.has(Cue::Comment)) {
        comments[group.slot] += 1;
    }
    let in_comment = outline.inherited(false, |outer, _, group| {
        let uses = outline.slot_uses[group.slot];
        outer || (uses > 1 && comments[group.slot] >= uses)
    });
    let mut prose = 0.0;
    for (line, is_kept) in outline.lines.iter().zip(kept).filter(|(_, is_kept)| **is_kept) {
        if in_comment[line.group] {
            *is_kept = prose < ARTICLE_PROSE;
        } else {
            prose += line.prose;
        }
    }
}

/// If the slot with most of the kept text is filled several times, all that fills it is kept.
fn keep_posts(outline: &Outline, kept: &mut [bool]) {
    let slot = greatest(&outline.slot_sums(bytes_if(kept)));
    if outline.slot_uses[slot] > 1 {
        for (line, is_kept) in outline.lines.iter().zip(kept) {
            *is_kept |= line.slot == slot;
        }
    }
}

/// Where the kept text lies.
struct Article {
    /// For each group, whether it is in the article's container, and in no insert there.
    owns: Vec<bool>,
    is_whole_page: bool,
    first_line: usize,
    last_line: usize,
    bytes: f32,
}

impl Article {
    fn of(outline: &Outline, kept: &[bool]) -> Self {
        let kept_bytes = outline.sums(bytes_if(kept));
        let holds_article = |&bytes: &f32| bytes >= CONTAINER_SHARE * kept_bytes[ROOT];
        let container = kept_bytes.iter().rposition(holds_article).unwrap_or(ROOT);
        let owns = outline.inherited(false, |outer, at, group| {
            at == container || (outer && !group.cues.meets(INSERTS))
        });
        Self {
            owns,
            is_whole_page: container == ROOT,
            first_line: kept.iter().position(|&is_kept| is_kept).unwrap_or(0),
            last_line: kept.iter().rposition(|&is_kept| is_kept).unwrap_or(0),
            bytes: kept_bytes[ROOT],
        }
    }

    /// Whether `line` is the article's own, and comes after its start.
    fn owns_line(&self, at: usize, line: &Line) -> bool {
        at > self.first_line && self.owns[line.group] && !line.cues.meets(INSERTS)
    }

    /// Whether a list or table is a part of the article, whatever its lines look like.
    fn takes_in(&self, at: usize, group: &Group) -> bool {
        let is_text = 2.0 * group.link_bytes < group.bytes;
        let is_between = group.lines.end <= self.last_line;
        let is_table = group.cues.has(Cue::Table);
        // On a page of contents, the links are what there is to read.
        let is_contents =
            group.bytes > self.bytes && !self.is_whole_page && self.bytes < MAX_INTRODUCTION_BYTES;
        let belongs = if is_table { is_text || is_between } else { is_text && is_between };
        self.owns[at] && group.lines.start > self.first_line && (belongs || is_contents)
    }
}

/// Keeps the article's listings, and gives its other text the benefit of the doubt.
fn keep_own_text(
    outline: &Outline,
    article: &Article,
    is_likely: impl Fn(usize) -> bool,
    kept: &mut [bool],
) {
    let in_aside = outline.beside(Cues::of(&[Cue::Aside]), Some(article.first_line));
    for (at, line) in outline.lines.iter().enumerate() {
        let is_note = in_aside(line) && line.prose > 0.0 && line.link_bytes == 0.0;
        let is_between = at < article.last_line && line.is_text() && (is_likely(at) || is_note);
        kept[at] |= article.owns_line(at, line) && (line.cues.has(Cue::Code) || is_between);
    }
}

/// Keeps the first price below the headline.
fn keep_price(page: &Page, outline: &Outline, headline: usize, kept: &mut [bool]) {
    let below = outline.lines.iter().zip(outline.texts(page)).zip(kept).skip(headline + 1);
    let mut near = below.take(LINES_TO_PRICE);
    if let Some((_, is_kept)) = near.find(|((line, text), _)| line.is_text() && is_price(text)) {
        *is_kept = true;
    }
}

/// Keeps all of a list or table that is mostly kept, or that stands in the article.
fn keep_wholes(outline: &Outline, article: &Article, kept: &mut [bool]) {
    let (kept_bytes, bytes) = (outline.sums(bytes_if(kept)), outline.sums(|_, line| line.bytes));
    let is_column = |group: &Group| {
        group.cues.has(Cue::Item) && group.prose > LAYOUT_SHARE * outline.groups[ROOT].prose
    };
    let column = outline.groups.iter().rfind(|group| is_column(group));
    let is_whole = outline.inherited(false, |outer, at, group| {
        if outer {
            return !group.cues.meets(Cues::FURNITURE);
        }
        group.cues.meets(WHOLES)
            && !column.is_some_and(|column| group.holds(&column.lines))
            && (2.0 * kept_bytes[at] > bytes[at] || article.takes_in(at, group))
    });
    for (line, is_kept) in outline.lines.iter().zip(kept) {
        *is_kept |= is_whole[line.group];
    }
}

/// Keeps the article's headings that stand right over kept text.
fn keep_headings(outline: &Outline, article: &Article, kept: &mut [bool]) {
    for (at, line) in outline.lines.iter().enumerate().rev().skip(1) {
        let is_heading = line.block.heading_level().is_some() && line.is_text();
        kept[at] |= is_heading && kept[at + 1] && article.owns_line(at, line);
    }
}
