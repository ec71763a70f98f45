//! From the scores of the lines to the runs that are kept.

use super::cues::{Cue, Cues};
use super::forest::Score;
use super::landmarks::Landmarks;
use super::outline::{Outline, greatest};
use crate::html::page::Page;

/// Parts that make no sense with holes in them.
const WHOLES: Cues = Cues::of(&[Cue::List, Cue::Table, Cue::Code]);
/// A list or table with more of the page's prose in one cell or item lays out the page.
const LAYOUT_SHARE: f32 = 0.5;

pub(super) fn main_runs(
    page: &Page,
    skipped: &[bool],
    outline: &Outline,
    landmarks: &Landmarks,
    scores: &[Score],
) -> Vec<bool> {
    let mut kept: Vec<_> = scores.iter().map(|&score| score > 0).collect();
    let is_body = |at: usize| kept[at] && landmarks.headline != Some(at);
    if !(0..kept.len()).any(is_body) {
        return skipped.iter().map(|is_skipped| !is_skipped).collect();
    }
    keep_posts(outline, &mut kept);
    keep_wholes(outline, &mut kept);
    if let Some(headline) = landmarks.headline {
        kept[headline] |= landmarks.is_headline_stated;
    }
    let mut is_main = vec![false; page.runs.len()];
    for (at, line) in outline.lines.iter().enumerate().filter(|&(at, _)| kept[at]) {
        // The links that were not judged go with the lines on both sides of them.
        let first = if at > 0 && kept[at - 1] { outline.lines[at - 1].run } else { line.run };
        (first..=line.run).for_each(|run| is_main[run] = !skipped[run]);
    }
    is_main
}

/// If the slot with most of the kept text is filled several times, all that fills it is kept.
fn keep_posts(outline: &Outline, kept: &mut [bool]) {
    let kept_bytes = outline.slot_sums(|at, line| if kept[at] { line.bytes } else { 0.0 });
    let slot = greatest(&kept_bytes);
    if outline.slot_uses[slot] > 1 {
        for (line, is_kept) in outline.lines.iter().zip(kept) {
            *is_kept |= line.slot == slot;
        }
    }
}

/// Keeps all of a list, table or listing of which most is kept.
fn keep_wholes(outline: &Outline, kept: &mut [bool]) {
    let kept_bytes = outline.sums(|at, line| if kept[at] { line.bytes } else { 0.0 });
    let bytes = outline.sums(|_, line| line.bytes);
    let mut is_layout = vec![false; outline.groups.len()];
    for group in outline.groups.iter().skip(1) {
        is_layout[group.parent] |= group.prose > LAYOUT_SHARE * outline.groups[0].prose;
    }
    let is_whole = outline.inherited(false, |outer, at, group| {
        let is_mostly_kept = 2.0 * kept_bytes[at] > bytes[at];
        (outer && !group.cues.meets(Cues::FURNITURE))
            || (group.cues.meets(WHOLES) && is_mostly_kept && !is_layout[at])
    });
    for (line, is_kept) in outline.lines.iter().zip(kept) {
        *is_kept |= is_whole[line.group];
    }
}
