//! The small networks behind the title weights. `training/titles.py` fits them.
//!
//! Sums run in a fixed order with no fused operations, and nothing calls the system's `exp` or `ln`,
//! so every processor gives the same bits.

use std::array::from_fn;

use wide::f32x8;

/// The most features that a network has room for.
const INPUTS: usize = 48;
pub(super) const LANES: usize = 8;
/// Past this the output is as good as 0 or 1, and the power that stands for `exp` goes astray.
const MAX_LOGIT: f32 = 30.0;
/// e^x is close to (1 + x/n)^n, where n is two to this power.
const SQUARINGS: u32 = 8;

/// One hidden layer of `VECTORS` times eight rectified units, and a logistic output.
pub(super) struct Network<const VECTORS: usize> {
    weights: [[f32x8; VECTORS]; INPUTS],
    biases: [f32x8; VECTORS],
    output: [f32x8; VECTORS],
    bias: f32,
}

impl<const VECTORS: usize> Network<VECTORS> {
    /// Takes the fields, in their order, off the start of `bytes`. `None` if they are too few.
    pub(super) fn take(bytes: &mut &[u8]) -> Option<Self> {
        let numbers = take_numbers(bytes, (INPUTS + 2) * VECTORS * LANES + 1)?;
        let (vectors, _) = numbers.as_chunks();
        let row = |row: usize| from_fn(|at| f32x8::from_array(vectors[row * VECTORS + at]));
        Some(Self {
            weights: from_fn(row),
            biases: row(INPUTS),
            output: row(INPUTS + 1),
            bias: *numbers.last()?,
        })
    }

    #[inline]
    pub(super) fn apply<const N: usize>(&self, inputs: &[f32; N]) -> f32 {
        const { assert!(N <= INPUTS) };
        let mut sums = self.biases;
        // Two products are added up first, which halves the chain of sums that wait for each other.
        let (pairs, odd) = inputs.as_chunks();
        for (&[left, right], [lefts, rights]) in pairs.iter().zip(self.weights.as_chunks().0) {
            for (at, sum) in sums.iter_mut().enumerate() {
                *sum += f32x8::splat(left) * lefts[at] + f32x8::splat(right) * rights[at];
            }
        }
        if let [input] = *odd {
            for (sum, &weight) in sums.iter_mut().zip(&self.weights[N - 1]) {
                *sum += f32x8::splat(input) * weight;
            }
        }
        let mut outputs = f32x8::ZERO;
        for (sum, weight) in sums.into_iter().zip(self.output) {
            outputs += sum.fast_max(f32x8::ZERO) * weight;
        }
        logistic(self.bias + total(outputs))
    }
}

/// Takes `count` little-endian numbers off the start of `bytes`. `None` if they are too few.
pub(super) fn take_numbers(bytes: &mut &[u8], count: usize) -> Option<Vec<f32>> {
    let (numbers, _) = bytes.split_off(..count * size_of::<f32>())?.as_chunks();
    Some(numbers.iter().copied().map(f32::from_le_bytes).collect())
}

/// The sum of the lanes, in an order that is the same on every processor.
#[inline]
pub(super) fn total(vector: f32x8) -> f32 {
    let [a, b, c, d, e, f, g, h] = vector.to_array();
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}

#[inline]
pub(super) fn logistic(logit: f32) -> f32 {
    let base = 1.0 - logit.clamp(-MAX_LOGIT, MAX_LOGIT) / (1 << SQUARINGS) as f32;
    1.0 / (1.0 + (0..SQUARINGS).fold(base, |power, _| power * power))
}

/// About log2(1 + `count`): the float's own bits, which are exact at powers of two and linear between.
#[inline]
pub(super) fn log(count: usize) -> f32 {
    const FRACTION_BITS: u32 = f32::MANTISSA_DIGITS - 1;
    ((float(count) + 1.0).to_bits() - 1.0_f32.to_bits()) as f32 / (1 << FRACTION_BITS) as f32
}

/// About ln(`chance` / (1 - `chance`)), from the bits of the odds as in [`log`].
#[inline]
pub(super) fn logit(chance: f32) -> f32 {
    const FRACTION_BITS: u32 = f32::MANTISSA_DIGITS - 1;
    const LEAST: f32 = 0.005;
    let chance = chance.clamp(LEAST, 1.0 - LEAST);
    let steps = (chance / (1.0 - chance)).to_bits().cast_signed() - 1.0_f32.to_bits().cast_signed();
    steps as f32 / (1 << FRACTION_BITS) as f32 * std::f32::consts::LN_2
}

#[inline]
pub(super) fn share(part: usize, whole: usize) -> f32 {
    float(part) / float(whole.max(1))
}

/// Counts are small, and x86-64 has no single instruction that converts an unsigned 64-bit one.
#[inline]
pub(super) fn float(count: usize) -> f32 {
    count as u32 as f32
}

/// One instruction, where `f32::max` spends several on NaN.
#[inline]
pub(super) fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline]
pub(super) fn smaller(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}
