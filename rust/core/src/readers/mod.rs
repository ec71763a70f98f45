//! From a document's bytes to its blocks.

pub mod decoding;
mod formulas;
pub mod html;
pub mod kind;
pub mod mail;
pub mod markdown;
pub mod markup_titles;
pub mod notebook;
pub mod office;
pub mod pdf;
pub mod plain;
pub mod subtitles;
pub mod warc;
pub mod xml;

use crate::text::{BOM, head};

/// Why a file is not read.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    /// With what is wrong.
    #[error("the file is damaged ({0}); get a new copy")]
    Damaged(String),
    /// It needs a password.
    #[error("the file is encrypted; save a copy without a password")]
    Encrypted,
    /// Only its recipient's key opens it.
    #[error("the mail is encrypted; save a decrypted copy from your mail program")]
    EncryptedMail,
    /// With the limit that it passes.
    #[error("the file is too large or too deeply nested to read ({0}); split it")]
    TooLarge(&'static str),
}

impl ReadError {
    fn damaged(cause: impl std::fmt::Display) -> Self {
        Self::Damaged(cause.to_string())
    }
}

/// The top of a text, where its title stands.
fn opening(text: &str) -> &str {
    const BYTES: usize = 16 << 10;
    head(text.trim_start_matches(BOM).trim_start(), BYTES)
}

/// The document, unless it has passed the limits on size.
pub fn finished(out: crate::document::Builder) -> Result<crate::document::Parsed, ReadError> {
    match out.is_full() {
        true => Err(ReadError::TooLarge("it has over 256 MB of text or 20 million cells")),
        false => Ok(out.finish()),
    }
}
