//! A page reduced to the runs that need judging, and the containers that hold several of them.

use std::ops::Range;

use foldhash::{HashMap, HashMapExt};

use crate::readers::html::cues::{Cues, Naming};
use crate::readers::html::page::{BODY, Element, ElementId, Page, Run};
use crate::readers::html::tags::{self, Tag};

/// The text outside links that a run needs before any of it counts as prose.
const LABEL_BYTES: usize = 30;
/// One very long run, such as a licence, does not outweigh an article.
const MAX_PROSE_BYTES: usize = 1500;
/// A page with fewer sections may have called one of them "comments" because it holds them.
const MANUAL_SECTIONS: usize = 4;
/// With less prose than this, a part of a page is no article.
pub(super) const ARTICLE_PROSE: f32 = 300.0;
/// The group of the whole page, which is its own parent.
pub(super) const ROOT: usize = 0;

/// A run that the models judge.
pub(super) struct Line {
    pub(super) run: usize,
    pub(super) group: usize,
    pub(super) slot: usize,
    /// Of the elements that hold no other line.
    pub(super) cues: Cues,
    /// The innermost block-level element around it.
    pub(super) block: Tag,
    pub(super) bytes: f32,
    pub(super) link_bytes: f32,
    pub(super) prose: f32,
}

/// An element with several lines, as one with those around it that have no further lines.
#[derive(Default)]
pub(super) struct Group {
    pub(super) parent: usize,
    pub(super) slot: usize,
    pub(super) cues: Cues,
    pub(super) lines: Range<usize>,
    /// These count all that is in it and is not skipped.
    pub(super) runs: f32,
    pub(super) bytes: f32,
    pub(super) link_bytes: f32,
    pub(super) prose: f32,
    pub(super) images: f32,
    pub(super) controls: f32,
}

pub(super) struct Outline {
    pub(super) lines: Vec<Line>,
    /// A parent comes before its children.
    pub(super) groups: Vec<Group>,
    /// A slot is a place in the site's template: a path of class names from the body down. The
    /// posts of a thread fill the same slot. This is the number of elements that fill each.
    pub(super) slot_uses: Vec<u32>,
}

/// Where the text of an element belongs.
#[derive(Clone, Copy)]
struct Place {
    group: usize,
    slot: usize,
    cues: Cues,
    block: Tag,
}

impl Outline {
    pub(super) fn of(page: &Page, skipped: &[bool]) -> Self {
        let judged = judged_runs(page, skipped);
        let mut outline = Self {
            lines: Vec::with_capacity(judged.len()),
            groups: Vec::with_capacity(judged.len() / 2 + 1),
            slot_uses: vec![1],
        };
        let places = outline.place_elements(page, &line_counts(page, &judged));
        for at in judged {
            let run = &page.runs[at];
            let Place { group, slot, cues, block } = places[run.element];
            let (bytes, link_bytes) = (run.text.len() as f32, run.link_bytes as f32);
            let line =
                Line { run: at, group, slot, cues, block, bytes, link_bytes, prose: prose(run) };
            let next = outline.lines.len();
            cover(&mut outline.groups[group].lines, next..next + 1);
            outline.lines.push(line);
        }
        for (run, _) in page.runs.iter().zip(skipped).filter(|(_, is_skipped)| !**is_skipped) {
            outline.groups[places[run.element].group].add_run(run);
        }
        for at in (1..outline.groups.len()).rev() {
            let (before, rest) = outline.groups.split_at_mut(at);
            before[rest[0].parent].add_group(&rest[0]);
        }
        outline
    }

    fn place_elements(&mut self, page: &Page, line_counts: &[usize]) -> Vec<Place> {
        let mut slots = HashMap::with_capacity(line_counts[BODY]);
        let mut places = Vec::with_capacity(page.elements.len());
        // The body's own classes describe the whole layout, as in "has-sidebar".
        places.push(Place { group: ROOT, slot: 0, cues: Cues::default(), block: Tag::Body });
        self.groups.push(Group::default());
        let is_manual = page.elements.iter().filter(|it| is_section(it)).count() >= MANUAL_SECTIONS;
        for (element, &lines) in page.elements.iter().zip(line_counts).skip(1) {
            let mut place = places[element.parent];
            if lines > 0 {
                let naming = Naming::of(element, is_manual && is_section(element));
                if element.tag.traits().has(tags::BREAKS) {
                    place.block = element.tag;
                }
                let may_be_card =
                    matches!(element.tag, Tag::Li | Tag::Article | Tag::Tr) && lines > 1;
                if naming.key != 0 || may_be_card {
                    place.slot = *slots.entry((place.slot, naming.key)).or_insert_with(|| {
                        self.slot_uses.push(0);
                        self.slot_uses.len() - 1
                    });
                    self.slot_uses[place.slot] += 1;
                }
                if lines == 1 {
                    place.cues = place.cues.with(naming.cues);
                } else {
                    if lines < line_counts[element.parent] {
                        self.groups.push(Group { parent: place.group, ..Group::default() });
                        place.group = self.groups.len() - 1;
                    }
                    let group = &mut self.groups[place.group];
                    group.slot = place.slot;
                    group.cues = group.cues.with(naming.cues);
                }
            }
            places.push(place);
        }
        places
    }

    /// The text of each line.
    pub(super) fn texts<'p>(&self, page: &'p Page) -> impl Iterator<Item = &'p str> {
        self.lines.iter().map(|line| &page.text[page.runs[line.run].text.clone()])
    }

    /// For each group, the sum of `value` over all the lines in it.
    pub(super) fn sums(&self, value: impl Fn(usize, &Line) -> f32) -> Vec<f32> {
        let mut sums = vec![0.0; self.groups.len()];
        for (at, line) in self.lines.iter().enumerate() {
            sums[line.group] += value(at, line);
        }
        for (at, group) in self.groups.iter().enumerate().skip(1).rev() {
            sums[group.parent] += sums[at];
        }
        sums
    }

    /// For each slot, the sum of `value` over its lines.
    pub(super) fn slot_sums(&self, value: impl Fn(usize, &Line) -> f32) -> Vec<f32> {
        let mut sums = vec![0.0; self.slot_uses.len()];
        for (at, line) in self.lines.iter().enumerate() {
            sums[line.slot] += value(at, line);
        }
        sums
    }

    /// For each group, `step` of its parent's value, its number and itself.
    pub(super) fn inherited<T: Copy>(
        &self,
        start: T,
        step: impl Fn(T, usize, &Group) -> T,
    ) -> Vec<T> {
        let mut values = Vec::with_capacity(self.groups.len());
        for (at, group) in self.groups.iter().enumerate() {
            values.push(step(values.get(group.parent).copied().unwrap_or(start), at, group));
        }
        values
    }

    /// Tells whether a line is in a part with one of `cues`. What holds the headline is no such part.
    pub(super) fn beside(&self, cues: Cues, headline: Option<usize>) -> impl Fn(&Line) -> bool {
        let is_beside = self.inherited(false, |outer, at, group| {
            let has_headline = headline.is_some_and(|line| group.lines.contains(&line));
            outer || (at != ROOT && !has_headline && group.cues.meets(cues))
        });
        move |line| is_beside[line.group] || line.cues.meets(cues)
    }

    /// For each group, the innermost one around it that holds all of `lines`.
    pub(super) fn shared_with(&self, lines: &Range<usize>) -> Vec<usize> {
        self.inherited(ROOT, |outer, at, group| if group.holds(lines) { at } else { outer })
    }
}

impl Line {
    pub(super) fn is_text(&self) -> bool {
        2.0 * self.link_bytes < self.bytes
    }
}

impl Group {
    pub(super) fn holds(&self, lines: &Range<usize>) -> bool {
        self.lines.start <= lines.start && lines.end <= self.lines.end
    }

    fn add_run(&mut self, run: &Run) {
        self.runs += 1.0;
        self.bytes += run.text.len() as f32;
        self.link_bytes += run.link_bytes as f32;
        self.prose += prose(run);
        self.images += run.images as f32;
        self.controls += run.controls as f32;
    }

    fn add_group(&mut self, inner: &Self) {
        cover(&mut self.lines, inner.lines.clone());
        self.runs += inner.runs;
        self.bytes += inner.bytes;
        self.link_bytes += inner.link_bytes;
        self.prose += inner.prose;
        self.images += inner.images;
        self.controls += inner.controls;
    }
}

/// Widens `range` to take in `more`.
fn cover(range: &mut Range<usize>, more: Range<usize>) {
    let start = if range.end == 0 { more.start } else { range.start.min(more.start) };
    *range = start..range.end.max(more.end);
}

/// A section as manuals mark it: its id is its title, and it has no other name.
fn is_section(element: &Element) -> bool {
    let attributes = &element.attributes;
    let is_plain = element.tag == Tag::Section && attributes.class.is_empty();
    !attributes.id.is_empty() && (is_plain || attributes.class == "section")
}

fn prose(run: &Run) -> f32 {
    run.text.len().saturating_sub(run.link_bytes + LABEL_BYTES).min(MAX_PROSE_BYTES) as f32
}

fn is_link(run: &Run) -> bool {
    10 * run.link_bytes >= 9 * run.text.len()
}

/// All runs but the skipped ones and the short links between links, which are most of a page.
fn judged_runs(page: &Page, skipped: &[bool]) -> Vec<usize> {
    let is_in_links = |at: usize| {
        let around = page.runs.get(at.wrapping_sub(1)..at + 2);
        around.is_some_and(|runs| runs.iter().all(is_link))
            && page.runs[at].text.len() < LABEL_BYTES
            && !is_in_heading(page, page.runs[at].element)
    };
    (0..page.runs.len()).filter(|&at| !skipped[at] && !is_in_links(at)).collect()
}

fn is_in_heading(page: &Page, link: ElementId) -> bool {
    let link = &page.elements[link];
    link.tag.heading_level().or(page.elements[link.parent].tag.heading_level()).is_some()
}

fn line_counts(page: &Page, judged: &[usize]) -> Vec<usize> {
    let mut counts = vec![0; page.elements.len()];
    for &at in judged {
        counts[page.runs[at].element] += 1;
    }
    for (at, element) in page.elements.iter().enumerate().skip(1).rev() {
        counts[element.parent] += counts[at];
    }
    counts
}

/// The place of the first of the greatest values.
pub(super) fn greatest(values: &[f32]) -> usize {
    (0..values.len()).fold(0, |best, at| if values[at] > values[best] { at } else { best })
}
