//! The steps of finding the main content one by one, for the script that fits the weights.

use super::forest::Score;
use super::landmarks::Landmarks;
use super::outline::Outline;
use super::{choice, looks};
use crate::readers::html::page::Page;
use crate::readers::html::{navigation, reader};
use crate::weights;

/// What the file of weights starts with.
pub fn header() -> Vec<u8> {
    weights::header(&[looks::FEATURE_NAMES])
}

/// The names of the features.
pub fn feature_names() -> &'static [&'static str] {
    looks::FEATURE_NAMES
}

/// A page whose lines are to be scored.
pub struct Example<'h> {
    page: Page<'h>,
    skipped: Vec<bool>,
    outline: Outline,
    landmarks: Landmarks,
}

impl<'h> Example<'h> {
    /// Reads a page.
    pub fn of(html: &'h str) -> Self {
        let page = reader::read(html);
        let skipped = navigation::skipped_runs(&page);
        let outline = Outline::of(&page, &skipped);
        let landmarks = Landmarks::of(&page, &outline);
        Self { page, skipped, outline, landmarks }
    }

    /// The text of each run.
    pub fn runs(&self) -> Vec<&str> {
        self.page.runs.iter().map(|run| &self.page.text[run.text.clone()]).collect()
    }

    /// The numbers of the runs that are scored.
    pub fn lines(&self) -> Vec<usize> {
        self.outline.lines.iter().map(|line| line.run).collect()
    }

    /// Each line's place in the site's template.
    pub fn slots(&self) -> Vec<usize> {
        self.outline.lines.iter().map(|line| line.slot).collect()
    }

    /// Each line's features.
    pub fn looks(&self) -> Vec<i8> {
        let table = looks::table(&self.page, &self.outline, &self.landmarks);
        (0..self.outline.lines.len()).flat_map(|line| table.row(line)).collect()
    }

    /// Whether each run is main content, given the forest's scores.
    pub fn choice(&self, scores: &[Score]) -> Vec<bool> {
        choice::main_runs(&self.page, &self.skipped, &self.outline, &self.landmarks, scores)
    }
}
