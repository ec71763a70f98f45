//! Which runs of a page are its article.

use super::page::Page;

/// For each run, whether it is main content. `skipped` marks navigation and hidden text.
pub(super) fn main_runs(page: &Page, skipped: &[bool]) -> Vec<bool> {
    let runs = page.runs.iter().zip(skipped);
    runs.map(|(run, &is_skipped)| !is_skipped && 2 * run.link_bytes < run.text.len()).collect()
}
