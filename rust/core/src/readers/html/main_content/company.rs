//! The further features of the second model: what the first made of the lines around a line.

use super::forest::{SCORE_UNIT, Score, Table};
use super::level::{FULL, Level, share, signed_size, size};
use super::looks::sums_before;
use super::outline::{Outline, ROOT, greatest};
use crate::weights::features;

/// The score from which a line counts as certain, one way or the other.
const CERTAIN: f32 = 3.0 * SCORE_UNIT as f32;
/// A line of this length has half the say in the running mean of its side.
const HALF_SAY_BYTES: f32 = 150.0;

features! {
    /// A line's *belief* is its first score, from 0 to 1, and its *mass* that times its length. The
    /// *core* is the group where believed text most outweighs the rest.
    struct Company {
        belief: Level,
        previous_belief: Level,
        next_belief: Level,
        second_next_belief: Level,
        belief_before: Level,
        belief_after: Level,
        lesser_side_belief: Level,
        group_belief: Level,
        group_mass: Level,
        parent_belief: Level,
        parent_mass: Level,
        branch_belief: Level,
        slot_belief: Level,
        slot_mass: Level,
        mass_before: Level,
        mass_after: Level,
        page_mass: Level,
        lines_from_core: Level,
        shared_with_core: Level,
        belief_below_best: Level,
        last_heading_belief: Level,
    }
}

pub(super) const FEATURE_NAMES: &[&str] = Company::NAMES;

fn belief(score: Score) -> f32 {
    (0.5 + f32::from(score) * (0.5 / CERTAIN)).clamp(0.0, 1.0)
}

pub(super) fn table(outline: &Outline, scores: &[Score]) -> Table {
    let Outline { lines, groups, .. } = outline;
    let beliefs: Vec<_> = scores.iter().copied().map(belief).collect();
    let masses: Vec<_> = lines.iter().zip(&beliefs).map(|(line, it)| line.bytes * it).collect();
    let (group_mass, group_bytes) =
        (outline.sums(|at, _| masses[at]), outline.sums(|_, it| it.bytes));
    let slot_mass = outline.slot_sums(|at, _| masses[at]);
    let slot_bytes = outline.slot_sums(|_, line| line.bytes);
    let page_mass = group_mass[ROOT];
    let mass_before = sums_before(&masses);
    let surplus = group_mass.iter().zip(&group_bytes).map(|(mass, bytes)| 2.0 * mass - bytes);
    let core = &groups[greatest(&surplus.collect::<Vec<_>>())];
    let with_core = outline.shared_with(&core.lines);
    // The widest group around each that has less than half of the mass.
    let branches = outline
        .inherited(None, |outer, at, _| outer.or((2.0 * group_mass[at] < page_mass).then_some(at)));
    let before = running_means(outline, &beliefs, 0..lines.len());
    let after = running_means(outline, &beliefs, (0..lines.len()).rev());
    let best = beliefs.iter().copied().fold(0.0, f32::max);
    let level = |belief: f32| (FULL * belief) as Level;
    let level_at = |at: usize| beliefs.get(at).copied().map_or(0, level);
    let mean_in = |group: usize| share(group_mass[group], group_bytes[group]);
    let mut last_heading_belief = Level::MAX;

    Table::of(lines.len(), |at| {
        let line = &lines[at];
        let parent = groups[line.group].parent;
        let nearest_in_core = at.min(core.lines.end - 1).max(core.lines.start);
        if line.block.heading_level().is_some() {
            last_heading_belief = level_at(at);
        }
        Company {
            belief: level_at(at),
            previous_belief: level_at(at.wrapping_sub(1)),
            next_belief: level_at(at + 1),
            second_next_belief: level_at(at + 2),
            belief_before: level(before[at]),
            belief_after: level(after[at]),
            lesser_side_belief: level(before[at].min(after[at])),
            group_belief: mean_in(line.group),
            group_mass: share(group_mass[line.group], page_mass),
            parent_belief: mean_in(parent),
            parent_mass: share(group_mass[parent], page_mass),
            branch_belief: branches[line.group].map_or(level_at(at), mean_in),
            slot_belief: share(slot_mass[line.slot], slot_bytes[line.slot]),
            slot_mass: share(slot_mass[line.slot], page_mass),
            mass_before: share(mass_before[at], page_mass),
            mass_after: share(page_mass - mass_before[at] - masses[at], page_mass),
            page_mass: size(page_mass) / 4,
            lines_from_core: signed_size((at as isize - nearest_in_core as isize) as f32),
            shared_with_core: share(core.bytes, groups[with_core[line.group]].bytes),
            belief_below_best: level(best - beliefs[at]),
            last_heading_belief,
        }
        .values()
    })
}

/// For each line, the mean belief of those that come before it in `order`, the nearest first.
fn running_means(
    outline: &Outline,
    beliefs: &[f32],
    order: impl Iterator<Item = usize>,
) -> Vec<f32> {
    /// Keeps a fading mean clear of the tiny numbers that processors are slow at.
    const FLOOR: f32 = 1e-6;
    let (mut means, mut mean) = (vec![0.0; beliefs.len()], 0.0);
    for at in order {
        means[at] = mean;
        let bytes = outline.lines[at].bytes;
        mean += (beliefs[at] + FLOOR - mean) * (bytes / (bytes + HALF_SAY_BYTES));
    }
    means
}
