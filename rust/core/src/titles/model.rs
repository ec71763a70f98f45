//! The file that holds the title networks.

use super::network::Network;
use super::{phrase, sentence, terms};
use crate::lazy::Lazy;
use crate::weights::{self, WeightsError};

const FEATURE_NAMES: [&[&str]; 3] =
    [terms::FEATURE_NAMES, sentence::FEATURE_NAMES, phrase::FEATURE_NAMES];

/// The weights for words, sentences and phrases.
pub struct Model {
    pub(super) words: Network,
    pub(super) sentences: Network,
    pub(super) phrases: Network,
}

impl Model {
    /// What a file of weights for today's features starts with.
    pub fn header() -> Vec<u8> {
        weights::header(&FEATURE_NAMES)
    }

    /// Reads the header, then the three networks.
    pub fn from_bytes(file: &[u8]) -> Result<Self, WeightsError> {
        let bytes = weights::after_header(file, &FEATURE_NAMES)?;
        let ([words, sentences, phrases], []) = bytes.as_chunks() else {
            return Err(WeightsError::Size(bytes.len()));
        };
        Ok(Self {
            words: Network::read(words),
            sentences: Network::read(sentences),
            phrases: Network::read(phrases),
        })
    }

    pub(super) fn shipped() -> &'static Self {
        static SHIPPED: Lazy<Model> = Lazy::new(|| {
            Model::from_bytes(include_bytes!("../../weights/titles.bin"))
                .unwrap_or_else(|error| panic!("titles.bin: {error}"))
        });
        &SHIPPED
    }
}
