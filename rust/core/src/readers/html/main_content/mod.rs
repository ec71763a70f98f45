//! Which runs of a page are its article.
//!
//! `outline` reduces the page to lines in groups. One forest of small trees scores each line by
//! its `looks`, a second also by the `company` that it keeps, and `choice` has the last word.

mod choice;
mod company;
mod cues;
mod forest;
mod landmarks;
mod level;
mod looks;
mod outline;
pub mod training;

use super::page::Page;
use crate::lazy::Lazy;
use crate::weights::{self, WeightsError};
use forest::{Forest, TREE_BYTES};
use landmarks::Landmarks;
use outline::Outline;

const FEATURE_NAMES: [&[&str]; 2] = [looks::FEATURE_NAMES, company::FEATURE_NAMES];

static MODEL: Lazy<Model> = Lazy::new(|| {
    Model::read(include_bytes!("../../../../weights/main_content.bin"))
        .expect("the shipped weights fit the features")
});

struct Model {
    first: Forest,
    second: Forest,
}

impl Model {
    /// After its header, the file has the number of trees in the first forest, then all trees.
    fn read(file: &[u8]) -> Result<Self, WeightsError> {
        let bytes = weights::after_header(file, &FEATURE_NAMES)?;
        let wrong_size = || WeightsError::Size(bytes.len());
        let (&count, trees) = bytes.split_first().ok_or_else(wrong_size)?;
        let (trees, []) = trees.as_chunks::<TREE_BYTES>() else {
            return Err(wrong_size());
        };
        let (first, second) = trees.split_at_checked(count.into()).ok_or_else(wrong_size)?;
        Ok(Self { first: Forest::read(first), second: Forest::read(second) })
    }
}

/// For each run, whether it is main content. `skipped` marks navigation and hidden text.
pub(super) fn main_runs(page: &Page, skipped: &[bool]) -> Vec<bool> {
    let outline = Outline::of(page, skipped);
    let landmarks = Landmarks::of(page, &outline);
    let looks = looks::table(page, &outline, &landmarks);
    let company = company::table(&outline, &MODEL.first.scores(&[&looks]));
    let scores = MODEL.second.scores(&[&looks, &company]);
    choice::main_runs(page, skipped, &outline, &landmarks, &scores)
}
