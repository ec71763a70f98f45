//! Strips the tags from a fragment of HTML and decodes its entities.

use std::borrow::Cow;

use memchr::{memchr, memchr2, memchr3, memmem};

use crate::text::{first, is_space, last};

/// Tags that part words on a page.
const BREAKING: [&str; 20] = [
    "br",
    "p",
    "div",
    "li",
    "ul",
    "ol",
    "dt",
    "dd",
    "tr",
    "td",
    "th",
    "hr",
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
    "pre",
    "blockquote",
];

/// The text of `html`, without comments, scripts and styles. A `<` that opens no tag stays.
pub fn clean(html: &str) -> Cow<'_, str> {
    let bytes = html.as_bytes();
    if memchr2(b'<', b'&', bytes).is_none() {
        return html.into();
    }
    let mut text = String::with_capacity(html.len());
    let mut parted = false;
    let mut push = |piece: &str, breaks_after: bool| {
        if parted && !piece.is_empty() {
            if !text.is_empty() && !is_space(last(&text)) && !is_space(first(piece)) {
                text.push(' ');
            }
            parted = false;
        }
        text.push_str(&htmlize::unescape(piece));
        parted |= breaks_after;
    };
    let (mut kept, mut from) = (0, 0);
    while let Some(open) = memchr(b'<', &bytes[from..]).map(|at| from + at) {
        from = open + 1;
        if !matches!(bytes.get(from), Some(b'a'..=b'z' | b'A'..=b'Z' | b'/' | b'!' | b'?')) {
            continue;
        }
        let Some(length) = markup_length(&html[open..]) else { break };
        let name = tag_name(html[from..].trim_start_matches('/'));
        push(&html[kept..open], BREAKING.iter().any(|tag| tag.eq_ignore_ascii_case(name)));
        (kept, from) = (open + length, open + length);
    }
    push(&html[kept..], false);
    text.into()
}

fn tag_name(tag: &str) -> &str {
    &tag[..tag.bytes().take_while(u8::is_ascii_alphanumeric).count()]
}

/// The length of the comment, tag or whole script that `html` starts with. `None` if unclosed.
fn markup_length(html: &str) -> Option<usize> {
    let bytes = html.as_bytes();
    if html.starts_with("<!--") {
        return memmem::find(bytes, b"-->").map(|at| at + 3);
    }
    let mut at = 0;
    let name = tag_name(&html[1..]);
    if name.eq_ignore_ascii_case("script") || name.eq_ignore_ascii_case("style") {
        let mut closers = memmem::find_iter(bytes, b"</");
        at = closers
            .find(|&at| tag_name(&html[at + 2..]).eq_ignore_ascii_case(name))
            .unwrap_or(html.len() - 1);
    }
    loop {
        at += memchr3(b'>', b'"', b'\'', &bytes[at..])?;
        match bytes[at] {
            b'>' => return Some(at + 1),
            quote if bytes[..at].trim_ascii_end().ends_with(b"=") => {
                at += memchr(quote, &bytes[at + 1..])? + 2;
            }
            _ => at += 1,
        }
    }
}
