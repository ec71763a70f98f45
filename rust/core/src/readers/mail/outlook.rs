//! Outlook's .msg files: a compound file with a stream for each property ([MS-OXMSG]).

use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use cfb::CompoundFile;

use super::mapi::{DATA, MESSAGE_CLASS, Properties};
use super::{Letter, MAX_DEPTH, TOO_DEEP, headers, mime, signed};
use crate::readers::ReadError;

pub(super) const SIGNATURE: &[u8] = b"\xd0\xcf\x11\xe0";
pub(super) const CONTENT_TYPE: &str = "application/vnd.ms-outlook";
const TABLE: &str = "__properties_version1.0";
const VALUE: &str = "__substg1.0_";
const INNER_MESSAGE: &str = "__substg1.0_3701000D";
/// The bytes before the rows of a table: in the file's message, an attached one, and anything else.
const TOP_HEADER: usize = 32;
const INNER_HEADER: usize = 24;
const OTHER_HEADER: usize = 8;
/// A value of these types stands in its row: a 32-bit integer, and a time.
const INLINE_TYPES: [u16; 2] = [0x0003, 0x0040];

pub(super) fn letter(data: &[u8], depth: usize) -> Result<Letter, ReadError> {
    let file = CompoundFile::open(Cursor::new(data)).map_err(ReadError::damaged)?;
    File { file, room: 2 * data.len() as u64 }.letter(Path::new("/"), TOP_HEADER, depth)
}

struct File<'a> {
    file: CompoundFile<Cursor<&'a [u8]>>,
    /// How many more bytes may be read. In a damaged file, streams may share them.
    room: u64,
}

impl File<'_> {
    fn letter(&mut self, storage: &Path, header: usize, depth: usize) -> Result<Letter, ReadError> {
        if depth > MAX_DEPTH {
            return Err(TOO_DEEP);
        }
        let own = self.properties(storage, header, "")?;
        let (mut letter, class) = (own.letter(), own.text(MESSAGE_CLASS).to_ascii_lowercase());
        for recipient in self.entries(storage, "__recip_")? {
            self.properties(&recipient, OTHER_HEADER, own.charset())?.add_as_recipient(&mut letter);
        }
        let attachments = self.entries(storage, "__attach_")?;
        if let ([only], true) = (&attachments[..], class.contains(".smime")) {
            let attachment = self.properties(only, OTHER_HEADER, "")?;
            return unwrapped(attachment.bytes(DATA), letter, depth + 1);
        }
        own.add_body(&mut letter);
        for attachment in attachments {
            let inner = attachment.join(INNER_MESSAGE);
            if self.file.is_stream(inner.join(TABLE)) {
                letter.attach_letter(self.letter(&inner, INNER_HEADER, depth + 1))?;
            } else {
                self.properties(&attachment, OTHER_HEADER, own.charset())?
                    .add_as_attachment(&mut letter);
            }
        }
        Ok(letter)
    }

    fn entries(&self, storage: &Path, start: &str) -> Result<Vec<PathBuf>, ReadError> {
        let all = self.file.read_storage(storage).map_err(ReadError::damaged)?;
        Ok(all.filter(|own| own.name().starts_with(start)).map(|own| own.path().into()).collect())
    }

    fn stream(&mut self, path: &Path) -> Result<Vec<u8>, ReadError> {
        let (mut stream, mut bytes) =
            (self.file.open_stream(path).map_err(ReadError::damaged)?, Vec::new());
        let left = self.room.checked_sub(stream.len());
        self.room = left.ok_or_else(|| ReadError::damaged("its streams are larger than itself"))?;
        stream.read_to_end(&mut bytes).map_err(ReadError::damaged)?;
        Ok(bytes)
    }

    fn properties(
        &mut self,
        storage: &Path,
        header: usize,
        outer_charset: &'static str,
    ) -> Result<Properties, ReadError> {
        let mut own = Properties { outer_charset, ..Properties::default() };
        let table = self.stream(&storage.join(TABLE))?;
        for row in table.get(header..).unwrap_or_default().chunks_exact(16) {
            let (kind, number) =
                (u16::from_le_bytes([row[0], row[1]]), u16::from_le_bytes([row[2], row[3]]));
            if INLINE_TYPES.contains(&kind) {
                own.values.insert(number, (kind, row[8..].into()));
            }
        }
        for path in self.entries(storage, VALUE)? {
            let digits = path.file_name().and_then(|name| name.to_str()?.strip_prefix(VALUE));
            let tag = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
            if let Some(tag) = tag.filter(|_| self.file.is_stream(&path)) {
                own.values.insert((tag >> 16) as u16, (tag as u16, self.stream(&path)?));
            }
        }
        Ok(own)
    }
}

/// A signed message keeps its content as its one attachment, in the clear or opaque.
fn unwrapped(data: &[u8], mut letter: Letter, depth: usize) -> Result<Letter, ReadError> {
    match headers::is_field(data) {
        true => mime::add_entity(data, &mut letter, depth)?,
        false => mime::add_entity(&signed::content(data)?, &mut letter, depth)?,
    }
    Ok(letter)
}
