//! The small networks behind the title weights. `training/titles.py` fits them.
//!
//! Sums run in a fixed order with no fused operations, and nothing calls the system's `exp` or `ln`,
//! so every processor gives the same bits.

use std::sync::LazyLock;

const INPUTS: usize = 40;
const HIDDEN: usize = 8;

/// The features of a term, sentence or phrase; unused places are zero.
pub type Inputs = [f32; INPUTS];

/// One hidden layer of rectified units, and a logistic output.
pub(super) struct Network {
    weights: [[f32; HIDDEN]; INPUTS],
    biases: [f32; HIDDEN],
    output: [f32; HIDDEN],
    bias: f32,
}

impl Network {
    fn read(numbers: &mut impl Iterator<Item = f32>) -> Self {
        let mut next = || numbers.next().unwrap_or(0.0);
        Self {
            weights: std::array::from_fn(|_| std::array::from_fn(|_| next())),
            biases: std::array::from_fn(|_| next()),
            output: std::array::from_fn(|_| next()),
            bias: next(),
        }
    }

    #[inline]
    pub(super) fn apply(&self, inputs: &Inputs) -> f32 {
        let mut hidden = self.biases;
        for (input, weights) in inputs.iter().zip(&self.weights) {
            for (sum, weight) in hidden.iter_mut().zip(weights) {
                *sum += input * weight;
            }
        }
        // Four running sums fill one vector register.
        let mut sums = [self.bias, 0.0, 0.0, 0.0];
        for (units, weights) in hidden.as_chunks::<4>().0.iter().zip(self.output.as_chunks::<4>().0)
        {
            sums = std::array::from_fn(|i| {
                sums[i] + if units[i] > 0.0 { units[i] * weights[i] } else { 0.0 }
            });
        }
        let logit = ((sums[0] + sums[1]) + (sums[2] + sums[3])).clamp(-30.0, 30.0);
        // e^x is close to (1 + x/256)^256.
        1.0 / (1.0 + (0..8).fold(1.0 - logit / 256.0, |power, _| power * power))
    }
}

/// The weights for words, sentences and phrases.
pub struct Model {
    pub(super) words: Network,
    pub(super) sentences: Network,
    pub(super) phrases: Network,
}

impl Model {
    /// Reads little-endian `f32`s. Networks that are not fitted yet may be left off the end.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let numbers = &mut bytes.as_chunks().0.iter().map(|&number| f32::from_le_bytes(number));
        Self {
            words: Network::read(numbers),
            sentences: Network::read(numbers),
            phrases: Network::read(numbers),
        }
    }

    pub(super) fn shipped() -> &'static Self {
        static SHIPPED: LazyLock<Model> =
            LazyLock::new(|| Model::from_bytes(include_bytes!("../../weights/titles.bin")));
        &SHIPPED
    }
}

/// Lays out numbers, then truth values, as a network's inputs.
#[inline]
pub(super) fn inputs<const N: usize, const F: usize>(
    numbers: [f32; N],
    flags: [bool; F],
) -> Inputs {
    const { assert!(N + F <= INPUTS) };
    let mut inputs = [0.0; INPUTS];
    inputs[..N].copy_from_slice(&numbers);
    inputs[N..N + F].copy_from_slice(&flags.map(f32::from));
    inputs
}

/// About log2(1 + `count`): the float's own bits, which are exact at powers of two and linear between.
#[inline]
pub(super) fn log(count: usize) -> f32 {
    ((count as f32 + 1.0).to_bits() - 1.0_f32.to_bits()) as f32 / (1 << 23) as f32
}

#[inline]
pub(super) fn share(part: usize, whole: usize) -> f32 {
    part as f32 / whole.max(1) as f32
}
