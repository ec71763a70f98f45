//! From the scores of the lines to the choice that is likely to come nearest to the main content.

use super::forest::{SCORE_UNIT, Score};
use super::landmarks::Landmarks;
use super::outline::{ARTICLE_PROSE, Group, Outline, ROOT};
use crate::readers::html::cues::{Cue, Cues};

/// What is left of the chance of a line in a dialog, which is the content only if nothing else is.
const IN_DIALOG: f32 = 0.05;
/// The chance of a line that is sure, and what is left of that of a line beside a clear article.
const SURE: f32 = 0.8;
const BESIDE_ARTICLE: f32 = 0.65;
/// The bar has settled by then.
const ROUNDS: usize = 4;

/// For each line, the chance that it is main content.
pub(super) fn of(outline: &Outline, landmarks: &Landmarks, scores: &[Score]) -> Vec<f32> {
    let in_dialog = outline.beside(Cues::of(&[Cue::Notice]), landmarks.headline);
    let chance = |(line, &score)| logistic(score) * if in_dialog(line) { IN_DIALOG } else { 1.0 };
    let mut chances = Vec::from_iter(outline.lines.iter().zip(scores).map(chance));
    if let Some(article) = clear_article(outline, landmarks, &chances) {
        let (before, rest) = chances.split_at_mut(article.lines.start);
        let outside = before.iter_mut().chain(&mut rest[article.lines.len()..]);
        outside.for_each(|chance| *chance *= BESIDE_ARTICLE);
    }
    chances
}

/// The innermost group with the headline and all sure prose, if that is most of the page's prose.
fn clear_article<'o>(
    outline: &'o Outline,
    landmarks: &Landmarks,
    chances: &[f32],
) -> Option<&'o Group> {
    let headline = landmarks.headline.filter(|_| !landmarks.genre.is_thread)?;
    let sure = outline.sums(|at, line| if chances[at] > SURE { line.prose } else { 0.0 });
    let holds_it =
        |&(at, group): &(usize, &Group)| group.lines.contains(&headline) && sure[at] >= sure[ROOT];
    let (_, group) = outline.groups.iter().enumerate().rfind(holds_it)?;
    (sure[ROOT] >= ARTICLE_PROSE && 2.0 * sure[ROOT] > outline.groups[ROOT].prose).then_some(group)
}

/// With a power in place of `exp`, whose last bits differ from one system to another.
fn logistic(score: Score) -> f32 {
    const SQUARINGS: u32 = 6;
    let base = 1.0 + f32::from(score.unsigned_abs()) / f32::from(SCORE_UNIT << SQUARINGS);
    let odds = (0..SQUARINGS).fold(base, |power, _| power * power);
    if score > 0 { 1.0 - 1.0 / (1.0 + odds) } else { 1.0 / (1.0 + odds) }
}

/// The chance above which a line is worth keeping.
///
/// A line raises the expected F1 of a choice if its chance is over half of that F1. So the bar is
/// near one half on a clear article, and lower on a page where nothing is sure.
pub(super) fn bar(outline: &Outline, chances: &[f32]) -> f32 {
    let sums_above = |bar: f32| {
        let kept = outline.lines.iter().zip(chances).filter(|(_, chance)| **chance > bar);
        kept.fold((0.0, 0.0), |(right, all), (line, chance)| {
            (right + chance * line.bytes, all + line.bytes)
        })
    };
    let (wanted, _) = sums_above(0.0);
    (0..ROUNDS).fold(0.0, |bar, _| {
        let (right, kept) = sums_above(bar);
        right / (kept + wanted).max(1.0)
    })
}
