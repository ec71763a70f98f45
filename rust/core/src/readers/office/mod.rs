//! Office files and e-books that are XML in a zip archive.
//!
//! The libraries for these formats lose what tells a value or a title: raised and hidden text, the
//! sizes of type, or where one slide ends. So their XML is read here, in one pass.

mod drawing;
mod epub;
pub mod headline;
mod margins;
mod number_formats;
pub mod numbering;
mod opendocument;
mod package;
mod reading_order;
mod sheets;
mod slides;
mod symbols;
mod word;

pub use margins::drop_repeated;
pub(super) use opendocument::read_flat;
pub use sheets::drop_if_unused;
pub use word::kind_named;

use super::{ReadError, finished};
use crate::document::{Builder, Detail, Parsed};
use package::Package;

/// The kinds of archive that are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// docx and its kin.
    Word,
    /// pptx and its kin.
    Slides,
    /// xlsx and its kin.
    Sheets,
    /// odt, odp and ods.
    OpenDocument,
    /// EPUB.
    Book,
}

/// The document, and whether its archive holds pictures.
pub fn read(data: &[u8], format: Format, detail: Detail) -> Result<(Parsed, bool), ReadError> {
    let (mut package, mut out) = (Package::open(data)?, Builder::new(detail));
    match format {
        Format::Word => word::read(&mut package, &mut out),
        Format::Slides => slides::read(&mut package, &mut out),
        Format::Sheets => sheets::read(&mut package, &mut out),
        Format::OpenDocument => opendocument::read(&mut package, &mut out),
        Format::Book => epub::read(&mut package, &mut out),
    }?;
    out.parsed.unread.append(&mut package.unread);
    Ok((finished(out)?, package.has_pictures))
}
