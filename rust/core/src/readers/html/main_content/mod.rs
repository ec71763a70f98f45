//! Which runs of a page are its main content.
//!
//! `outline` reduces the page to lines in groups. A forest of small trees scores each line by its
//! `looks`, `chances` sets the bar for this page, and `choice` has the last word.

mod cards;
mod chances;
mod choice;
mod forest;
mod genre;
mod landmarks;
mod level;
mod looks;
mod outline;
pub mod training;

use super::page::Page;
use crate::lazy::Lazy;
use crate::weights;
use forest::Forest;
use landmarks::Landmarks;
use outline::Outline;

static FOREST: Lazy<Forest> = Lazy::new(|| {
    let file = include_bytes!("../../../../weights/main_content.bin");
    let trees = weights::after_header(file, &[looks::FEATURE_NAMES]);
    Forest::read(trees.expect("the shipped weights fit the features").as_chunks().0)
});

pub(super) struct MainContent {
    /// For each run.
    pub(super) is_main: Vec<bool>,
    /// The run that is most like a headline.
    pub(super) headline: Option<usize>,
    /// The page offers things, so the names and days on it are theirs and not its own.
    pub(super) is_catalogue: bool,
}

/// `skipped` marks navigation and hidden text.
pub(super) fn of(page: &Page, skipped: &[bool]) -> MainContent {
    let outline = Outline::of(page, skipped);
    let landmarks = Landmarks::of(page, &outline);
    let scores = FOREST.scores(&looks::table(page, &outline, &landmarks));
    let genre = &landmarks.genre;
    MainContent {
        is_main: choice::main_runs(page, skipped, &outline, &landmarks, &scores),
        headline: landmarks.headline.map(|line| outline.lines[line].run),
        is_catalogue: (genre.is_product || genre.is_list) && !genre.is_article && !genre.is_thread,
    }
}
