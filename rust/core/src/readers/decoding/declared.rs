//! The charset that a content type or a page states, by the WHATWG's labels.

use encoding_rs::Encoding;
use memchr::{memchr, memmem};

pub fn in_content_type(content_type: &str) -> Option<&'static Encoding> {
    value_of(b"charset", content_type.as_bytes())
}

/// That of an XML declaration, or of the first `<meta>` tag that has one, however late it stands.
pub fn in_markup(bytes: &[u8]) -> Option<&'static Encoding> {
    let mut rest = bytes.trim_ascii_start().strip_prefix(b"<")?;
    loop {
        let is_next = |name: &[u8]| starts_with(rest, name);
        let tag = || &rest[..memchr(b'>', rest).unwrap_or(rest.len())];
        let (stated, skipped) = if is_next(b"meta") {
            (value_of(b"charset", tag()), tag().len())
        } else if is_next(b"?xml") {
            (value_of(b"encoding", tag()), tag().len())
        } else if is_next(b"!--") {
            (None, memmem::find(rest, b"-->")?)
        } else if is_next(b"script") {
            let mut ends = memmem::find_iter(rest, b"</");
            (None, ends.find(|&end| starts_with(&rest[end..], b"</script"))?)
        } else {
            (None, 0)
        };
        if let Some(encoding) = stated {
            // Markup that could be read as ASCII is no UTF-16, whatever it says.
            return Some(encoding.output_encoding());
        }
        rest = &rest[skipped..];
        rest = &rest[memchr(b'<', rest)? + 1..];
    }
}

fn starts_with(bytes: &[u8], start: &[u8]) -> bool {
    bytes.get(..start.len()).is_some_and(|own| own.eq_ignore_ascii_case(start))
}

/// The encoding after `name=`, with or without quotes.
fn value_of(name: &[u8], text: &[u8]) -> Option<&'static Encoding> {
    (0..text.len()).filter(|&at| starts_with(&text[at..], name)).find_map(|at| {
        let value = text[at + name.len()..].trim_ascii_start().strip_prefix(b"=")?;
        let is_in_label = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_.:".contains(byte);
        let start = value.iter().position(|byte| !b" \t\r\n\"'".contains(byte))?;
        let label = value[start..].split(|byte| !is_in_label(byte)).next()?;
        Encoding::for_label_no_replacement(label)
    })
}
