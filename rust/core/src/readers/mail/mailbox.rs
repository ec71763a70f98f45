//! The messages of an mbox file.

use std::borrow::Cow;

use memchr::{memchr, memmem};
use regex_automata::meta::Regex;
use regex_automata::util::syntax;

use super::headers::{Headers, is_field};
use crate::Span;
use crate::lazy::Lazy;

/// It has a date with a weekday, or nothing at all.
static ENVELOPE: Lazy<Regex> = Lazy::new(|| {
    let date = r"[A-Z][a-z]{2},? +(?:[A-Z][a-z]{2} +\d+|\d+ [A-Z][a-z]{2} \d{4}) +\d+:\d\d";
    let pattern = format!(r"\AFrom (?:.*{date}.*|-? ?\r?)\n");
    let bytes = syntax::Config::new().unicode(false).utf8(false);
    Regex::builder().syntax(bytes).build(&pattern).expect("the pattern is valid")
});
/// Thunderbird's flags for a message that is gone, in its first and its second status header.
const DELETED: [(&str, u32); 2] = [("X-Mozilla-Status", 0x8), ("X-Mozilla-Status2", 0x20_0000)];

/// The envelope lines, each of which starts a message.
///
/// Not every program escapes "From " in a body, so an envelope has a header after it.
pub fn envelopes(data: &[u8]) -> impl Iterator<Item = Span> {
    let starts = memmem::find_iter(data, b"\nFrom ").map(|at| at + 1);
    [0].into_iter().chain(starts).filter_map(|start| {
        let end = start + memchr(b'\n', &data[start..])? + 1;
        let next = &data[end..];
        let is_followed = next.is_empty() || is_field(next) || next.starts_with(b">From ");
        (is_followed && ENVELOPE.is_match(&data[start..end])).then_some(start..end)
    })
}

/// There are none unless `data` starts with an envelope.
pub(super) fn messages(data: &[u8]) -> Vec<&[u8]> {
    if !data.starts_with(b"From ") {
        return Vec::new();
    }
    let found = Vec::from_iter(envelopes(data));
    let ends = found.iter().skip(1).map(|next| next.start).chain([data.len()]);
    found.iter().zip(ends).map(|(envelope, end)| &data[envelope.end..end]).collect()
}

pub(super) fn without_envelope(mut data: &[u8]) -> &[u8] {
    while (data.starts_with(b"From ") || data.starts_with(b">From ")) && !is_field(data) {
        data = memchr(b'\n', data).map_or(&[], |end| &data[end + 1..]);
    }
    data
}

/// Without the mailbox's escapes and the empty line that it adds. `None` if it is marked as deleted.
pub fn as_sent(message: &[u8]) -> Option<Cow<'_, [u8]>> {
    if is_deleted(&Headers::of(without_envelope(message)).0) {
        return None;
    }
    let added = [&b"\r\n\r\n"[..], b"\n\n"].into_iter().find(|end| message.ends_with(end));
    let message = &message[..message.len() - added.map_or(0, |end| end.len() / 2)];
    if memmem::find(message, b">From ").is_none() {
        return Some(message.into());
    }
    let lines = message.split_inclusive(|&byte| byte == b'\n').map(|line| {
        let marks = line.iter().take_while(|&&byte| byte == b'>').count();
        &line[usize::from(marks > 0 && line[marks..].starts_with(b"From "))..]
    });
    Some(Vec::from_iter(lines).concat().into())
}

fn is_deleted(headers: &Headers) -> bool {
    let is_set = |&(name, flag): &(&str, u32)| {
        u32::from_str_radix(&headers.text(name), 16).is_ok_and(|flags| flags & flag != 0)
    };
    // Other programs use the same header for words, such as "Delivered".
    let flags = headers.raw("X-Status");
    DELETED.iter().any(is_set)
        || (flags.contains(&b'D') && flags.iter().all(|own| b"ADFT ".contains(own)))
}
