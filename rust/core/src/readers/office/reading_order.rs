//! The order in which a slide's shapes are read. A file lists them as they are stacked.

use std::ops::Range;

/// Shapes that are parted more often than this go from top to bottom.
const MAX_CUTS: usize = 16;
/// Boxes often overlap a little where their texts do not. This share of each side is not counted.
const MARGIN: f32 = 0.05;

/// From top to bottom, and from left to right.
pub(super) type Frame = [Range<f32>; 2];

pub(super) fn frame(left: f32, top: f32, width: f32, height: f32) -> Frame {
    [(top, height), (left, width)]
        .map(|(start, size)| start + MARGIN * size..start + (1.0 - MARGIN) * size)
}

/// Parts the shapes at their widest gaps into bands or columns, and so on inside each.
pub(super) fn sort<T>(shapes: &mut [(Frame, T)]) {
    cut(shapes, MAX_CUTS);
}

fn cut<T>(shapes: &mut [(Frame, T)], cuts_left: usize) {
    let widest = |gaps: &[f32]| gaps.iter().copied().fold(0.0, f32::max);
    let across = widest(&gaps(shapes, 1));
    let mut found = gaps(shapes, 0);
    if across > widest(&found) && cuts_left > 0 {
        found = gaps(shapes, 1);
    }
    let (least, mut start) = (widest(&found) / 2.0, 0);
    if least > 0.0 && cuts_left > 0 {
        for end in (1..=shapes.len()).filter(|&end| found.get(end).is_none_or(|&gap| gap >= least))
        {
            cut(&mut shapes[start..end], cuts_left - 1);
            start = end;
        }
    }
}

/// Sorts the shapes along an axis, and gives the free room before each.
fn gaps<T>(shapes: &mut [(Frame, T)], axis: usize) -> Vec<f32> {
    shapes.sort_by(|one, other| one.0[axis].start.total_cmp(&other.0[axis].start));
    let mut reach = shapes.first().map_or(0.0, |first| first.0[axis].start);
    let gap = |(frame, _): &(Frame, T)| {
        let gap = frame[axis].start - reach;
        reach = reach.max(frame[axis].end);
        gap
    };
    shapes.iter().map(gap).collect()
}
