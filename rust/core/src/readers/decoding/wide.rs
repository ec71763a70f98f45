//! UTF-16 and UTF-32, whose characters have zeros in them.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use super::SNIFFED;

/// Even Chinese has a space, a digit or a line end once in so many characters.
const UNITS_PER_ASCII: usize = 50;

#[derive(Clone, Copy)]
pub enum Form {
    Utf16 {
        encoding: &'static Encoding,
        is_marked: bool,
    },
    /// The WHATWG lacks it, but PowerShell writes it.
    Utf32(fn([u8; 4]) -> u32),
}

impl Form {
    /// By a mark, or else by the zeros in the bytes, or else as `labelled`.
    pub fn of(bytes: &[u8], labelled: Option<&'static Encoding>) -> Option<Self> {
        let utf16 = |encoding, is_marked| Some(Self::Utf16 { encoding, is_marked });
        match bytes {
            [0xff, 0xfe, 0, 0, ..] => Some(Self::Utf32(u32::from_le_bytes)),
            [0, 0, 0xfe, 0xff, ..] => Some(Self::Utf32(u32::from_be_bytes)),
            [0xff, 0xfe, ..] => utf16(UTF_16LE, true),
            [0xfe, 0xff, ..] => utf16(UTF_16BE, true),
            _ => {
                let labelled = labelled.filter(|own| [UTF_16LE, UTF_16BE].contains(own));
                utf16(unmarked(&bytes[..bytes.len().min(SNIFFED)]).or(labelled)?, false)
            }
        }
    }

    /// The name of a marked form says that the mark is no part of the text.
    pub fn name(self) -> &'static str {
        match self {
            Self::Utf16 { is_marked: true, .. } => "UTF-16",
            Self::Utf16 { encoding, .. } => encoding.name(),
            Self::Utf32(_) => "UTF-32",
        }
    }

    pub fn decode(self, bytes: &[u8]) -> String {
        match self {
            Self::Utf16 { encoding, .. } => encoding.decode_with_bom_removal(bytes).0.into_owned(),
            Self::Utf32(number) => {
                let units = bytes.as_chunks().0.iter().skip(1);
                units.map(|&unit| char::from_u32(number(unit)).unwrap_or('\u{fffd}')).collect()
            }
        }
    }
}

/// The byte order in which `head` has more ASCII characters, if it reads as text in that order.
fn unmarked(head: &[u8]) -> Option<&'static Encoding> {
    let units = head.as_chunks::<2>().0;
    let is_plain = |byte: u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    let ascii =
        |high: usize| units.iter().filter(|u| u[high] == 0 && is_plain(u[1 - high])).count();
    memchr::memchr(0, head)?;
    let (count, encoding) =
        [(ascii(0), UTF_16BE), (ascii(1), UTF_16LE)].into_iter().max_by_key(|own| own.0)?;
    // ASCII with a zero here and there would read as Chinese.
    let has_only_ascii = head.iter().all(|&byte| byte == 0 || is_plain(byte));
    if count * if has_only_ascii { 2 } else { UNITS_PER_ASCII } <= units.len() {
        return None;
    }
    let text = encoding.decode_without_bom_handling(head).0;
    let is_odd = |c: &char| matches!(c, '\u{80}'..='\u{9f}' | '\u{e000}'..='\u{f8ff}' | '\u{fffd}'..='\u{ffff}');
    (text.chars().filter(is_odd).count() * UNITS_PER_ASCII < units.len()).then_some(encoding)
}
