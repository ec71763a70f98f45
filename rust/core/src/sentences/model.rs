//! The hashed logistic model for the marks that rules cannot settle.
//! `training/sentences.py` fits its weights.

use super::doubt::FEATURE_NAMES;
use crate::lazy::Lazy;
use crate::weights::{self, WeightsError};

/// The number of hash buckets, each with one weight.
pub const WEIGHT_COUNT: usize = 1 << 13;

/// The buckets whose weights add up to the log-odds of a sentence end.
pub type Features = [u16; FEATURE_NAMES.len()];

/// The weights for doubtful marks.
pub struct Model {
    /// Fixed point: integer sums are the same on every processor.
    weights: Vec<i16>,
}

impl Model {
    /// What a file of weights for today's features starts with.
    pub fn header() -> Vec<u8> {
        weights::header(&[FEATURE_NAMES])
    }

    /// Reads the header, then a little-endian `i16` for each bucket.
    pub fn from_bytes(file: &[u8]) -> Result<Self, WeightsError> {
        let bytes = weights::after_header(file, &[FEATURE_NAMES])?;
        if bytes.len() != WEIGHT_COUNT * size_of::<i16>() {
            return Err(WeightsError::Size(bytes.len()));
        }
        let (numbers, _) = bytes.as_chunks();
        Ok(Self { weights: numbers.iter().copied().map(i16::from_le_bytes).collect() })
    }

    pub(super) fn shipped() -> &'static Self {
        static SHIPPED: Lazy<Model> = Lazy::new(|| {
            Model::from_bytes(include_bytes!("../../weights/sentences.bin"))
                .unwrap_or_else(|error| panic!("sentences.bin: {error}"))
        });
        &SHIPPED
    }

    pub(super) fn ends_sentence(&self, features: &Features) -> bool {
        let weight = |&bucket: &u16| i32::from(self.weights[usize::from(bucket)]);
        features.iter().map(weight).sum::<i32>() > 0
    }
}
