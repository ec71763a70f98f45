//! The blocks of one web page, for the display of what `main_content` keeps.

use pyo3::prelude::*;
use rubricate_core::document::{Block, Extent};
use rubricate_core::readers::html;

/// Each block's text, its kind, and the least extent that has it.
#[pyfunction]
pub fn page_blocks(py: Python<'_>, page: &str) -> Vec<(String, &'static str, &'static str)> {
    py.detach(|| {
        let parsed = html::parse(page);
        let described = |block: &Block| {
            (parsed.text[block.span.clone()].into(), block.kind.name(), name_of(block.extent))
        };
        parsed.blocks.iter().map(described).collect()
    })
}

fn name_of(extent: Extent) -> &'static str {
    match extent {
        Extent::Main => "main",
        Extent::Readable => "readable",
        Extent::Everything => "everything",
    }
}
