//! The text algorithms of rubricate: `&str` in, byte ranges out.
//!
//! ```
//! use rubricate_core::sentences::Splitter;
//!
//! let text = "Dr. Okafor opened the clinic. It was busy.";
//! let splitter = Splitter::default();
//! let first = splitter.split(text).next().unwrap();
//! assert_eq!(&text[first], "Dr. Okafor opened the clinic.");
//! ```

pub mod document;
pub mod jsonl;
mod lazy;
mod lexicon;
pub mod matching;
pub mod readers;
pub mod sentences;
mod text;
pub mod titles;
mod weights;

pub use text::{CodePoints, Language};
pub use weights::WeightsError;

/// Byte offsets into the text that was searched. Both lie on character boundaries.
pub type Span = std::ops::Range<usize>;
