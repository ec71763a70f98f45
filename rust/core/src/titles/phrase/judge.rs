//! The network that judges the parts of a sentence. `training/judge.py` fits it.
//!
//! Its one hidden layer is a sum over groups of features: those of the sentence, of a part's start
//! and end, of each unit inside, and of the part as a whole. So the parts of a sentence share most
//! of the work. As in the other networks, every processor gives the same bits.

use std::array::from_fn;
use std::ops::{Add, Sub};

use wide::{f32x8, i8x16, i16x8, i16x16, i32x8};

use crate::titles::network::{LANES, logistic, take_numbers, total};

const VECTORS: usize = 2;
const UNITS: usize = VECTORS * LANES;
/// The most measures that there is room for.
const MEASURES: usize = 64;
/// Signs are hashed to one of two to this power rows.
const ROW_BITS: u32 = 15;
const ROWS: usize = 1 << ROW_BITS;
/// What one step of a row's bytes is worth.
const ROW_STEP: f32 = 1.0 / 64.0;
const OUTPUTS: usize = 3;

/// What the network expects of a title. Each is from 0 to 1.
pub(super) struct Verdict {
    /// Its ROUGE-1 against the author's title.
    pub overlap: f32,
    /// The chances that a reader finds it acceptable, and that a reader finds it broken.
    pub acceptable: f32,
    pub broken: f32,
}

/// Some features of a part: `M` measures, which are numbers, and `S` signs, which are categories.
pub(super) struct Group<const M: usize, const S: usize> {
    /// How many measures and signs the groups before this one have.
    pub measures_before: usize,
    pub signs_before: usize,
    pub measures: [f32; M],
    pub signs: [u32; S],
}

impl<const M: usize, const S: usize> Group<M, S> {
    /// The row of each sign.
    #[inline(always)]
    pub(super) fn rows(&self) -> [usize; S] {
        from_fn(|at| {
            let sign = u64::from(self.signs[at]) << u8::BITS | (self.signs_before + at) as u64;
            (sign.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - ROW_BITS)) as usize
        })
    }
}

/// All features of a part.
#[derive(Default)]
pub(in crate::titles) struct Inputs {
    pub measures: Vec<f32>,
    pub rows: Vec<usize>,
}

impl Inputs {
    pub(super) fn add<const M: usize, const S: usize>(&mut self, group: &Group<M, S>) {
        self.measures.extend(group.measures);
        self.rows.extend(group.rows());
    }
}

/// What some groups add to the hidden layer.
#[derive(Clone, Copy, Default)]
pub(super) struct Sum([f32x8; VECTORS]);

impl Add for Sum {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(from_fn(|at| self.0[at] + other.0[at]))
    }
}

impl Sub for Sum {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(from_fn(|at| self.0[at] - other.0[at]))
    }
}

impl Sum {
    #[inline(always)]
    fn of(numbers: &[f32; UNITS]) -> Self {
        let (vectors, _) = numbers.as_chunks();
        Self(from_fn(|at| f32x8::from_array(vectors[at])))
    }

    #[inline(always)]
    fn times(self, factor: f32) -> Self {
        Self(self.0.map(|vector| vector * f32x8::splat(factor)))
    }
}

pub(in crate::titles) struct Judge {
    weights: [Sum; MEASURES],
    pub(super) biases: Sum,
    outputs: [Sum; OUTPUTS],
    output_biases: [f32; OUTPUTS],
    rows: Box<[[i8; UNITS]; ROWS]>,
}

impl Judge {
    /// Takes the fields, in their order, off the start of `bytes`. `None` if they are too few.
    pub(in crate::titles) fn take(bytes: &mut &[u8]) -> Option<Self> {
        let numbers = take_numbers(bytes, (MEASURES + 1 + OUTPUTS) * UNITS + OUTPUTS)?;
        let (sums, output_biases) = numbers.as_chunks();
        let (rows, _) = bytes.split_off(..ROWS * UNITS)?.as_chunks::<UNITS>();
        let rows: Vec<_> = rows.iter().map(|row| row.map(u8::cast_signed)).collect();
        Some(Self {
            weights: from_fn(|at| Sum::of(&sums[at])),
            biases: Sum::of(&sums[MEASURES]),
            outputs: from_fn(|at| Sum::of(&sums[MEASURES + 1 + at])),
            output_biases: output_biases.try_into().ok()?,
            rows: rows.try_into().ok()?,
        })
    }

    #[inline(always)]
    pub(super) fn sum<const M: usize, const S: usize>(&self, group: &Group<M, S>) -> Sum {
        let rows = group.rows().map(|row| i16x16::from(i8x16::from_array(self.rows[row])));
        let steps = rows.into_iter().fold(i16x16::ZERO, Add::add).to_array();
        let (halves, _) = steps.as_chunks();
        let numbers = from_fn(|at| f32x8::from_i32x8(i32x8::from(i16x8::from_array(halves[at]))));
        let mut sum = Sum(numbers).times(ROW_STEP);
        for (&measure, weights) in group.measures.iter().zip(&self.weights[group.measures_before..])
        {
            sum = sum + weights.times(measure);
        }
        sum
    }

    /// `sum` is that of the biases and of all groups.
    #[inline(always)]
    pub(super) fn verdict(&self, sum: Sum) -> Verdict {
        let hidden = sum.0.map(|vector| vector.fast_max(f32x8::ZERO));
        let [overlap, acceptable, broken] = from_fn(|output| {
            let products = hidden.iter().zip(self.outputs[output].0).map(|(&a, b)| a * b);
            logistic(self.output_biases[output] + total(products.fold(f32x8::ZERO, Add::add)))
        });
        Verdict { overlap, acceptable, broken }
    }

    /// The slow way, as the training script has it.
    #[cfg(test)]
    pub(super) fn verdict_on(&self, inputs: &Inputs) -> Verdict {
        let measures = inputs.measures.iter().zip(self.weights).map(|(&own, row)| row.times(own));
        let signs =
            inputs.rows.iter().map(|&row| Sum::of(&self.rows[row].map(f32::from)).times(ROW_STEP));
        self.verdict(measures.chain(signs).fold(self.biases, Add::add))
    }
}
