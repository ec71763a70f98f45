//! The small networks behind the title weights. `training/titles.py` fits them.
//!
//! Sums run in a fixed order with no fused operations, and nothing calls the system's `exp` or `ln`,
//! so every processor gives the same bits.

use wide::f32x8;

const INPUTS: usize = 40;
const HIDDEN: usize = 8;
/// Sums that are kept apart, or each addition would wait for the one before it.
const PARTIAL_SUMS: usize = 4;
/// Past this the output is as good as 0 or 1, and the power that stands for `exp` goes astray.
const MAX_LOGIT: f32 = 30.0;
/// e^x is close to (1 + x/n)^n, where n is two to this power.
const SQUARINGS: u32 = 8;

/// The features of a term, sentence or phrase; unused places are zero.
pub type Inputs = [f32; INPUTS];

/// One hidden layer of rectified units, and a logistic output.
pub(super) struct Network {
    weights: [f32x8; INPUTS],
    biases: f32x8,
    output: f32x8,
    bias: f32,
}

impl Network {
    /// The size in a file: the fields in their order, as little-endian `f32`s.
    pub(super) const BYTES: usize = ((INPUTS + 2) * HIDDEN + 1) * size_of::<f32>();

    pub(super) fn read(bytes: &[u8; Self::BYTES]) -> Self {
        let (numbers, _) = bytes.as_chunks();
        let number = |at: usize| f32::from_le_bytes(numbers[at]);
        let row =
            |row: usize| f32x8::from_array(std::array::from_fn(|unit| number(row * HIDDEN + unit)));
        Self {
            weights: std::array::from_fn(row),
            biases: row(INPUTS),
            output: row(INPUTS + 1),
            bias: number(numbers.len() - 1),
        }
    }

    #[inline]
    pub(super) fn apply(&self, inputs: &Inputs) -> f32 {
        let (inputs, _) = inputs.as_chunks::<PARTIAL_SUMS>();
        let (weights, _) = self.weights.as_chunks::<PARTIAL_SUMS>();
        let mut sums = [self.biases, f32x8::ZERO, f32x8::ZERO, f32x8::ZERO];
        for (inputs, weights) in inputs.iter().zip(weights) {
            for i in 0..PARTIAL_SUMS {
                sums[i] += f32x8::splat(inputs[i]) * weights[i];
            }
        }
        let hidden = ((sums[0] + sums[1]) + (sums[2] + sums[3])).max(f32x8::ZERO);
        logistic((hidden * self.output).to_array().iter().fold(self.bias, |sum, unit| sum + unit))
    }
}

#[inline]
fn logistic(logit: f32) -> f32 {
    let base = 1.0 - logit.clamp(-MAX_LOGIT, MAX_LOGIT) / (1 << SQUARINGS) as f32;
    1.0 / (1.0 + (0..SQUARINGS).fold(base, |power, _| power * power))
}

/// Fills the places that a network has beyond its features with zeros.
#[inline]
pub(super) fn padded<const N: usize>(features: [f32; N]) -> Inputs {
    const { assert!(N <= INPUTS) };
    let mut inputs = [0.0; INPUTS];
    inputs[..N].copy_from_slice(&features);
    inputs
}

/// About log2(1 + `count`): the float's own bits, which are exact at powers of two and linear between.
#[inline]
pub(super) fn log(count: usize) -> f32 {
    const FRACTION_BITS: u32 = f32::MANTISSA_DIGITS - 1;
    ((count as f32 + 1.0).to_bits() - 1.0_f32.to_bits()) as f32 / (1 << FRACTION_BITS) as f32
}

#[inline]
pub(super) fn share(part: usize, whole: usize) -> f32 {
    part as f32 / whole.max(1) as f32
}
