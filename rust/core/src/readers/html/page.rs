//! A page as it was read: its text in blocks, the elements that hold them, and its metadata.

use super::attributes::Attributes;
use super::metadata::Metadata;
use super::tags::Tag;
use crate::Span;

/// The place of an element in [`Page::elements`].
pub(crate) type ElementId = usize;
/// The page's body, which is its own parent.
pub(crate) const BODY: ElementId = 0;

/// An element that holds some text.
#[derive(Clone, Debug)]
pub(crate) struct Element<'h> {
    pub(crate) tag: Tag,
    pub(crate) attributes: Attributes<'h>,
    pub(crate) parent: ElementId,
    /// Its part of [`Page::text`], which may start with the gap before it.
    pub(crate) text: Span,
    /// Of a cell, its row. Of a list, the number that it says it starts with, or else zero.
    pub(crate) row: u32,
    /// Of a cell, its column. Of an item, its number, and of a list that of its next item.
    pub(crate) number: u32,
}

/// A stretch of text that no block-level tag cuts: a paragraph, a heading, an item or a cell.
#[derive(Clone, Debug)]
pub(crate) struct Run {
    /// Its part of [`Page::text`].
    pub(crate) text: Span,
    /// The innermost element that holds all of it, which may be an inline one.
    pub(crate) element: ElementId,
    pub(crate) link_bytes: usize,
    /// The tags that opened, and the images among them, since the run before ended.
    pub(crate) tags: usize,
    pub(crate) images: usize,
    /// Form controls in it, or since the run before.
    pub(crate) controls: usize,
    /// It is in `<noscript>` or the like.
    pub(crate) is_fallback: bool,
}

#[derive(Debug)]
pub(crate) struct Page<'h> {
    /// All runs, with a line break between each two.
    pub(crate) text: String,
    pub(crate) runs: Vec<Run>,
    /// In document order, so a parent comes before its children.
    pub(crate) elements: Vec<Element<'h>>,
    pub(crate) metadata: Metadata<'h>,
    /// The ids of what buttons and links open. Spaces may part several.
    pub(crate) controlled: Vec<&'h str>,
}

impl Page<'_> {
    /// For each element, `step` of its parent's value and itself. The body's parent has `start`.
    pub(crate) fn inherited<T: Copy>(&self, start: T, step: impl Fn(T, &Element) -> T) -> Vec<T> {
        let mut values = Vec::with_capacity(self.elements.len());
        for element in &self.elements {
            values.push(step(values.get(element.parent).copied().unwrap_or(start), element));
        }
        values
    }
}
