//! The small networks behind the title weights. `training/titles.py` fits them.
//!
//! Sums run in a fixed order with no fused operations, and nothing calls the system's `exp` or `ln`,
//! so every processor gives the same bits.

use wide::f32x8;

use crate::lazy::Lazy;

const INPUTS: usize = 40;

/// The features of a term, sentence or phrase; unused places are zero.
pub type Inputs = [f32; INPUTS];

/// One hidden layer of eight rectified units, and a logistic output.
pub(super) struct Network {
    weights: [f32x8; INPUTS],
    biases: f32x8,
    output: f32x8,
    bias: f32,
}

impl Network {
    fn read(numbers: &mut impl Iterator<Item = f32>) -> Self {
        let mut next = || numbers.next().unwrap_or(0.0);
        let mut row = || f32x8::from(std::array::from_fn::<f32, 8, _>(|_| next()));
        let (weights, biases, output) = (std::array::from_fn(|_| row()), row(), row());
        Self { weights, biases, output, bias: next() }
    }

    #[inline]
    pub(super) fn apply(&self, inputs: &Inputs) -> f32 {
        // Four sums apart from each other, or each addition would wait for the one before it.
        let mut parts = [self.biases, f32x8::ZERO, f32x8::ZERO, f32x8::ZERO];
        for (inputs, weights) in
            inputs.as_chunks::<4>().0.iter().zip(self.weights.as_chunks::<4>().0)
        {
            for i in 0..4 {
                parts[i] += f32x8::splat(inputs[i]) * weights[i];
            }
        }
        let hidden = ((parts[0] + parts[1]) + (parts[2] + parts[3])).max(f32x8::ZERO);
        let logit = (hidden * self.output)
            .to_array()
            .iter()
            .fold(self.bias, |sum, unit| sum + unit)
            .clamp(-30.0, 30.0);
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
        static SHIPPED: Lazy<Model> =
            Lazy::new(|| Model::from_bytes(include_bytes!("../../weights/titles.bin")));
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
