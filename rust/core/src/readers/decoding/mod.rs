//! Bytes to text: UTF-8 first, then a mark, then the declared charset, then one detector.
//!
//! A bad byte costs one character, never the document.

mod declared;
mod detection;
mod utf8;
mod wide;

use std::borrow::Cow;

use encoding_rs::{Encoding, ISO_2022_JP, UTF_8};
use memchr::{memchr, memmem};

/// How much of the start tells binary data from text.
const SNIFFED: usize = 8192;
/// One byte in ten of compressed data is a control character; text has a stray one at most.
const BYTES_PER_CONTROL: usize = 50;
/// PDF and zip, which may go on as plain text does.
const SIGNATURES: [&[u8]; 2] = [b"%PDF-", b"PK\x03\x04"];

/// The text of `bytes` without a byte-order mark, or `None` for binary data.
///
/// ```
/// use rubricate_core::readers::decoding::decode;
///
/// assert_eq!(decode(b"Gr\xc3\xb6\xc3\x9fe \xa9", None).unwrap(), "Größe \u{fffd}");
/// assert_eq!(decode(b"\xc4\xee\xec", Some("text/plain; charset=cp1251")).unwrap(), "Дом");
/// ```
pub fn decode<'b>(bytes: &'b [u8], content_type: Option<&str>) -> Option<Cow<'b, str>> {
    let is_narrow = !is_binary(bytes);
    if is_narrow
        && !is_iso_2022_jp(bytes)
        && let Some(text) = utf8::decode(bytes)
    {
        return Some(text);
    }
    let labelled = content_type.and_then(declared::in_content_type);
    if let Some(form) = wide::Form::of(bytes, labelled) {
        return Some(form.decode(bytes)).filter(|text| !is_binary(text.as_bytes())).map(Cow::Owned);
    }
    is_narrow.then(|| {
        // A page that has been saved in another encoding often still says that it is UTF-8.
        let is_credible = |&encoding: &&Encoding| encoding != UTF_8 || utf8::prevails(bytes);
        let declared = labelled.filter(is_credible);
        let declared = declared.or_else(|| declared::in_markup(bytes).filter(is_credible));
        declared.unwrap_or_else(|| detected(bytes)).decode_without_bom_handling(bytes).0
    })
}

/// Whether [`decode`] gives these very bytes.
pub fn is_plain(bytes: &[u8]) -> bool {
    utf8::is_plain(bytes) && !is_binary(bytes) && !is_iso_2022_jp(bytes)
}

/// The name of the encoding of a table that starts with `sample`. Its cells declare nothing.
pub fn charset_of(sample: &[u8]) -> &'static str {
    let is_narrow = !is_binary(sample);
    if is_narrow && !is_iso_2022_jp(sample) && utf8::decode(sample).is_some() {
        return UTF_8.name();
    }
    match wide::Form::of(sample, None) {
        Some(form) => form.name(),
        None if is_narrow => detected(sample).name(),
        None => UTF_8.name(),
    }
}

/// More of such a table. `None` if the WHATWG has no such `charset`.
pub fn decode_as<'b>(bytes: &'b [u8], charset: &str) -> Option<Cow<'b, str>> {
    Some(Encoding::for_label(charset.as_bytes())?.decode_without_bom_handling(bytes).0)
}

/// Whether `bytes` are no text in any encoding that extends ASCII. UTF-16 is none of those.
pub fn is_binary(bytes: &[u8]) -> bool {
    let head = &bytes[..bytes.len().min(SNIFFED)];
    // Tabs, line breaks and the escapes of a terminal are text. A sum in bytes is vectorised.
    let is_control = |byte: u8| (byte < b' ') & !(b'\t'..=b'\r').contains(&byte) & (byte != 0x1b);
    let count = |block: &[u8]| block.iter().map(|&byte| u8::from(is_control(byte))).sum::<u8>();
    let controls: usize = head.chunks(128).map(|block| usize::from(count(block))).sum();
    controls * BYTES_PER_CONTROL > head.len() || SIGNATURES.iter().any(|own| head.starts_with(own))
}

/// Japanese mail shifts to its letters with escapes, and has other than ASCII bytes only by damage.
fn is_iso_2022_jp(bytes: &[u8]) -> bool {
    let shifts = |escape: &[u8; 3]| memmem::find_iter(bytes, escape).count();
    memchr(0x1b, bytes).is_some()
        && shifts(b"\x1b$B") + shifts(b"\x1b$@") > bytes.iter().filter(|b| !b.is_ascii()).count()
}

fn detected(bytes: &[u8]) -> &'static Encoding {
    if is_iso_2022_jp(bytes) { ISO_2022_JP } else { detection::guess(bytes) }
}
