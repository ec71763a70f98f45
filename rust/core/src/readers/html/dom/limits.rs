//! What is refused, so that time and memory stay linear in the markup.

use std::cell::Cell;

/// The tree builder looks through these for most tags. In HTML, formatting tags count twice.
pub(super) const MAX_OPEN_ELEMENTS: usize = 1024;
/// Each is compared with those before it.
pub(super) const MAX_ATTRIBUTES: usize = 2048;
/// Selectors are parsed and matched by recursion.
pub(super) const MAX_SELECTOR_NESTING: usize = 16;
pub(super) const MAX_SELECTOR_BYTES: usize = 4096;
/// Each of these allowances grows with the markup, from a start that no small page reaches.
const FREE_PARTS: usize = 100_000;
const FREE_STEPS: usize = 20_000_000;
const STEPS_PER_BYTE: usize = 64;
const FREE_OUTPUT_BYTES: usize = 16 << 20;
const OUTPUT_PER_BYTE: usize = 16;
/// The tree keeps its texts in buffers with 32-bit lengths.
pub(super) const MAX_MARKUP_BYTES: usize = 256 << 20;

/// Why an option or a document is refused.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum DomError {
    #[error("{selector:?} is not a valid selector: {problem}")]
    Selector { selector: String, problem: String },
    #[error(
        "got {0:?}; give text, ownText, html, outerHtml, data, tagName, className, id, val, \
        cssSelector or attr(name)"
    )]
    Extract(String),
    #[error("a pattern in the selector failed: {0}")]
    Search(String),
    #[error("the markup is over {} MiB; split it, or use TextBetween", MAX_MARKUP_BYTES >> 20)]
    TooLarge,
    #[error(
        "the markup has over {MAX_OPEN_ELEMENTS} elements open at once; close its tags, or use \
        TextBetween"
    )]
    TooDeep,
    #[error("a tag has over {MAX_ATTRIBUTES} attributes; mend it, or use TextBetween")]
    TooManyAttributes,
    #[error(
        "the markup has too many unclosed or misnested tags to repair; close them, or use \
        TextBetween"
    )]
    TooTangled,
    #[error("the selector takes too many steps on this document; make it more specific")]
    TooSlow,
    #[error(
        "the values would be over {OUTPUT_PER_BYTE} times the size of the document; select \
        elements that are not inside each other"
    )]
    TooMuchOutput,
}

/// Counts the steps of one job, such as building the tree or running an operation.
pub(super) struct Budget {
    markup_bytes: usize,
    steps: Cell<usize>,
}

impl Budget {
    pub(super) fn new(markup_bytes: usize) -> Self {
        Self { markup_bytes, steps: Cell::new(0) }
    }

    pub(super) fn renew(&self) {
        self.steps.set(0);
    }

    pub(super) fn spend(&self, steps: usize) {
        self.steps.set(self.steps.get() + steps);
    }

    pub(super) fn is_spent(&self) -> bool {
        self.steps.get() > FREE_STEPS + STEPS_PER_BYTE * self.markup_bytes
    }

    pub(super) fn check(&self) -> Result<(), DomError> {
        if self.is_spent() { Err(DomError::TooSlow) } else { Ok(()) }
    }

    /// Whether a tree may have so many elements and attributes. Written out, each takes two bytes
    /// or more, so only the copies that repair makes can pass this.
    pub(super) fn allows_parts(&self, parts: usize) -> bool {
        parts <= FREE_PARTS + self.markup_bytes / 2
    }

    pub(super) fn check_output(&self, bytes: usize) -> Result<(), DomError> {
        if bytes > FREE_OUTPUT_BYTES + OUTPUT_PER_BYTE * self.markup_bytes {
            return Err(DomError::TooMuchOutput);
        }
        Ok(())
    }
}
