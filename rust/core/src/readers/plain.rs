//! The blocks of a text that has no markup.

use super::kind;
use crate::document::{Builder, Role};
use crate::text::{BOM, line_breaks, skip_space};

/// Adds the paragraphs of prose to a document. Data and source code are one listing.
pub fn append(text: &str, content_type: &str, out: &mut Builder) {
    let text = text.trim_start_matches(BOM);
    if content_type != kind::TEXT {
        let language = content_type.rsplit(['/', '-']).next().unwrap_or_default();
        return out.code(Role::default(), text, language);
    }
    let (mut start, mut at) = (0, 0);
    while let Some(length) = memchr::memchr2(b'\n', b'\r', &text.as_bytes()[at..]) {
        let end = at + length;
        at = skip_space(text, end);
        if line_breaks(&text[end..at]) > 1 {
            out.verbatim(Role::default(), &text[start..end]);
            start = end;
        }
    }
    out.verbatim(Role::default(), &text[start..]);
}
