//! The file that holds the title networks.

use super::network::Network;
use super::vocabulary::Vocabulary;
use super::{phrase, sentence, terms};
use crate::lazy::Lazy;
use crate::weights::{self, WeightsError};

const FEATURE_NAMES: [&[&str]; 3] =
    [terms::FEATURE_NAMES, sentence::FEATURE_NAMES, phrase::FEATURE_NAMES];

/// The weights for words, sentences and phrases.
pub struct Model {
    pub(super) vocabulary: Vocabulary,
    pub(super) words: Network<1>,
    pub(super) sentences: Network<2>,
    pub(super) phrases: Network<2>,
    /// Weighs the same features as `phrases`, among the fuller candidates of `auto`.
    pub(super) auto: Network<2>,
}

impl Model {
    /// What a file of weights for today's features starts with.
    pub fn header() -> Vec<u8> {
        weights::header(&FEATURE_NAMES)
    }

    /// Reads the header, the vocabulary and the four networks.
    pub fn from_bytes(file: &[u8]) -> Result<Self, WeightsError> {
        let bytes = weights::after_header(file, &FEATURE_NAMES)?;
        Self::read(bytes).ok_or(WeightsError::Size(bytes.len()))
    }

    fn read(bytes: &[u8]) -> Option<Self> {
        let (vocabulary, mut rest) = bytes.split_first_chunk()?;
        let model = Self {
            vocabulary: Vocabulary::read(vocabulary),
            words: Network::take(&mut rest)?,
            sentences: Network::take(&mut rest)?,
            phrases: Network::take(&mut rest)?,
            auto: Network::take(&mut rest)?,
        };
        rest.is_empty().then_some(model)
    }

    pub(super) fn shipped() -> &'static Self {
        static SHIPPED: Lazy<Model> = Lazy::new(|| {
            Model::from_bytes(include_bytes!("../../weights/titles.bin"))
                .unwrap_or_else(|error| panic!("titles.bin: {error}"))
        });
        &SHIPPED
    }
}
