//! The charset that a content type or a page states, by the WHATWG's labels.

use encoding_rs::Encoding;
use memchr::{memchr, memmem};

use crate::text::opens_with;

pub fn in_content_type(content_type: &str) -> Option<&'static Encoding> {
    value_of("charset", content_type.as_bytes())
}

/// That of an XML declaration, or of the first `<meta>` tag that has one, however late it stands.
pub fn in_markup(bytes: &[u8]) -> Option<&'static Encoding> {
    let mut rest = bytes.trim_ascii_start().strip_prefix(b"<")?;
    loop {
        let is_next = |name| opens_with(rest, name);
        let tag = || &rest[..memchr(b'>', rest).unwrap_or(rest.len())];
        let (stated, skipped) = if is_next("meta") {
            (value_of("charset", tag()), tag().len())
        } else if is_next("?xml") {
            (value_of("encoding", tag()), tag().len())
        } else if is_next("!--") {
            (None, memmem::find(rest, b"-->")?)
        } else if is_next("script") {
            let mut ends = memmem::find_iter(rest, b"</");
            (None, ends.find(|&end| opens_with(&rest[end..], "</script"))?)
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

/// The encoding after `name=`, with or without quotes.
fn value_of(name: &str, text: &[u8]) -> Option<&'static Encoding> {
    (0..text.len()).filter(|&at| opens_with(&text[at..], name)).find_map(|at| {
        let value = text[at + name.len()..].trim_ascii_start().strip_prefix(b"=")?;
        let is_in_label = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_.:".contains(byte);
        let start = value.iter().position(|byte| !b" \t\r\n\"'".contains(byte))?;
        let label = value[start..].split(|byte| !is_in_label(byte)).next()?;
        Encoding::for_label_no_replacement(label)
    })
}
