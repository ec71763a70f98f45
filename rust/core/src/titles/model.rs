//! The file that holds the title networks.

use super::network::Network;
use super::vocabulary::Vocabulary;
use super::{phrase, sentence, terms};
use crate::lazy::Lazy;
use crate::weights::{self, WeightsError};

fn feature_names() -> Vec<&'static [&'static str]> {
    [&[terms::FEATURE_NAMES, sentence::FEATURE_NAMES][..], &phrase::FEATURE_NAMES].concat()
}

/// The weights for words, sentences and phrases.
pub struct Model {
    pub(super) vocabulary: Vocabulary,
    pub(super) words: Network<1>,
    pub(super) sentences: Network<2>,
    pub(super) judge: phrase::Judge,
}

impl Model {
    /// What a file of weights for today's features starts with.
    pub fn header() -> Vec<u8> {
        weights::header(&feature_names())
    }

    /// Reads the header, the vocabulary and the three networks.
    pub fn from_bytes(file: &[u8]) -> Result<Self, WeightsError> {
        let bytes = weights::after_header(file, &feature_names())?;
        Self::read(bytes).ok_or(WeightsError::Size(bytes.len()))
    }

    fn read(mut bytes: &[u8]) -> Option<Self> {
        let model = Self {
            vocabulary: Vocabulary::take(&mut bytes)?,
            words: Network::take(&mut bytes)?,
            sentences: Network::take(&mut bytes)?,
            judge: phrase::Judge::take(&mut bytes)?,
        };
        bytes.is_empty().then_some(model)
    }

    pub(super) fn shipped() -> &'static Self {
        static SHIPPED: Lazy<Model> = Lazy::new(|| {
            Model::from_bytes(include_bytes!("../../weights/titles.bin"))
                .unwrap_or_else(|error| panic!("titles.bin: {error}"))
        });
        &SHIPPED
    }
}
