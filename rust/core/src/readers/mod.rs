//! From a document's bytes to its blocks.

pub mod decoding;
pub mod html;
pub mod kind;
pub mod markdown;
pub mod pdf;
