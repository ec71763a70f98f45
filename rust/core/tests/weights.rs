//! The shipped weights fit today's features, and other files are refused.

use rubricate_core::{WeightsError, sentences, titles};

const SENTENCES: &[u8] = include_bytes!("../weights/sentences.bin");
const TITLES: &[u8] = include_bytes!("../weights/titles.bin");

type Load = fn(&[u8]) -> Option<WeightsError>;

const MODELS: [(&[u8], Load); 2] = [
    (SENTENCES, |file| sentences::Model::from_bytes(file).err()),
    (TITLES, |file| titles::Model::from_bytes(file).err()),
];

#[test]
fn the_shipped_weights_load() {
    for (file, load) in MODELS {
        assert_eq!(load(file), None);
    }
}

#[test]
fn the_weights_of_another_model_are_refused() {
    assert_eq!(sentences::Model::from_bytes(TITLES).err(), Some(WeightsError::Features));
    assert_eq!(titles::Model::from_bytes(SENTENCES).err(), Some(WeightsError::Features));
}

#[test]
fn a_damaged_file_is_refused() {
    let header = titles::Model::header().len();
    for (file, load) in MODELS {
        let numbers = &file[header..];
        assert_eq!(load(numbers), Some(WeightsError::NoHeader));
        assert_eq!(load(&file[..6]), Some(WeightsError::NoHeader));
        assert_eq!(load(&file[..header]), Some(WeightsError::Size(0)));
        assert_eq!(load(&[file, &[0]].concat()), Some(WeightsError::Size(numbers.len() + 1)));
        let mut later = file.to_vec();
        later[4] = 2;
        assert_eq!(load(&later), Some(WeightsError::Version(2)));
    }
}
