//! Boosted trees over whole numbers, so that every processor gives the same scores.

use wide::{i8x16, i16x16};

use super::level::Level;

const TREE_DEPTH: usize = 4;
const LEAVES: usize = 1 << TREE_DEPTH;
const SPLITS: usize = LEAVES - 1;
/// A tree is stored as each split's feature, each split's threshold and each leaf's value.
pub(super) const TREE_BYTES: usize = 2 * SPLITS + LEAVES;
/// So many lines are scored at once.
const LANES: usize = 16;
/// A split names its feature in a byte.
const MAX_FEATURES: usize = 1 << u8::BITS;

/// Log-odds that a line is main content, in units of [`SCORE_UNIT`].
pub type Score = i16;
pub(super) const SCORE_UNIT: Score = 128;

/// A full tree. Split `n` leads to `2n + 2` if its feature is over its threshold, else to `2n + 1`.
struct Tree {
    features: [u8; SPLITS],
    thresholds: [i8x16; SPLITS],
    leaves: [i8x16; LEAVES],
}

impl Tree {
    fn read(bytes: &[u8; TREE_BYTES]) -> Self {
        let in_each_lane = |at: usize| i8x16::splat(bytes[at].cast_signed());
        Self {
            features: std::array::from_fn(|at| bytes[at]),
            thresholds: std::array::from_fn(|at| in_each_lane(SPLITS + at)),
            leaves: std::array::from_fn(|at| in_each_lane(2 * SPLITS + at)),
        }
    }

    /// Takes every split from the leaves up, which costs less than a wrong guess at one branch.
    #[inline(always)]
    fn values(&self, columns: &[[Level; LANES]; MAX_FEATURES]) -> i8x16 {
        let choose = |split: usize, low: i8x16, high: i8x16| {
            let column = i8x16::from_array(columns[usize::from(self.features[split])]);
            low ^ (column.simd_gt(self.thresholds[split]) & (low ^ high))
        };
        let leaf = |node: usize| self.leaves[node - SPLITS];
        let third = |node| choose(node, leaf(2 * node + 1), leaf(2 * node + 2));
        let second = |node| choose(node, third(2 * node + 1), third(2 * node + 2));
        let first = |node| choose(node, second(2 * node + 1), second(2 * node + 2));
        choose(0, first(1), first(2))
    }
}

pub(super) struct Forest(Vec<Tree>);

impl Forest {
    pub(super) fn read(trees: &[[u8; TREE_BYTES]]) -> Self {
        Self(trees.iter().map(Tree::read).collect())
    }

    pub(super) fn scores(&self, table: &Table) -> Vec<Score> {
        let mut scores = Vec::with_capacity(table.lines.next_multiple_of(LANES));
        let mut columns = [[0; LANES]; MAX_FEATURES];
        for batch in 0..table.lines.div_ceil(LANES) {
            columns[..table.width].copy_from_slice(table.batch(batch));
            let values = self.0.iter().map(|tree| i16x16::from_i8x16(tree.values(&columns)));
            scores.extend(values.fold(i16x16::ZERO, |sum, value| sum + value).to_array());
        }
        scores.truncate(table.lines);
        scores
    }
}

/// The features of all lines, laid out as the trees read them.
pub(super) struct Table {
    lines: usize,
    width: usize,
    columns: Vec<[Level; LANES]>,
}

impl Table {
    #[inline(always)]
    pub(super) fn of<const WIDTH: usize>(
        lines: usize,
        mut features: impl FnMut(usize) -> [Level; WIDTH],
    ) -> Self {
        let mut batches = vec![[[0; LANES]; WIDTH]; lines.div_ceil(LANES)];
        for line in 0..lines {
            for (column, value) in batches[line / LANES].iter_mut().zip(features(line)) {
                column[line % LANES] = value;
            }
        }
        Self { lines, width: WIDTH, columns: batches.into_flattened() }
    }

    fn batch(&self, batch: usize) -> &[[Level; LANES]] {
        &self.columns[batch * self.width..][..self.width]
    }

    pub(super) fn row(&self, line: usize) -> impl Iterator<Item = Level> {
        self.batch(line / LANES).iter().map(move |column| column[line % LANES])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn walk(tree: &[u8; TREE_BYTES], row: &[Level]) -> Score {
        let mut node = 0;
        while node < SPLITS {
            let is_over = row[usize::from(tree[node])] > tree[SPLITS + node].cast_signed();
            node = 2 * node + if is_over { 2 } else { 1 };
        }
        tree[SPLITS + node].cast_signed().into()
    }

    #[test]
    fn scores_are_those_of_walking_each_tree() {
        let mut random = fastrand::Rng::with_seed(1);
        for lines in [0, 1, 16, 17, 100] {
            let mut byte = |at| if at < SPLITS { random.u8(..10) } else { random.u8(..) };
            let trees: Vec<_> = (0..50).map(|_| std::array::from_fn(&mut byte)).collect();
            let rows: Vec<[Level; 10]> =
                (0..lines).map(|_| std::array::from_fn(|_| random.i8(..))).collect();
            let walked = rows.iter().map(|row| trees.iter().map(|tree| walk(tree, row)).sum());
            let walked: Vec<Score> = walked.collect();
            assert_eq!(Forest::read(&trees).scores(&Table::of(lines, |line| rows[line])), walked);
        }
    }
}
