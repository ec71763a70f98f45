//! Cuts a web archive into its records, and takes their pages out.
//!
//! FastWARC takes a record with a wrong length as whole, and loses those after it.

mod http;

use std::fmt::Write;

use memchr::memchr_iter;

use crate::text::opens_with;

/// No more than this is read in wait for the end of a head.
const MAX_HEAD_BYTES: usize = 1 << 18;
/// Enough of what follows a record to see the next one begin.
const LOOKAHEAD: usize = 32;
/// Crawlers store their own logs and settings as resources at such addresses.
const LOGS: [&str; 2] = ["metadata:", "urn:x-wpull:"];
const CUT_OFF: &str = "it ends too soon";
const IN_SEGMENTS: &str = "the record is cut into segments; join them first";

/// A successful response, a resource, a revisit or a WET file's text.
#[derive(Default)]
pub struct Page<'d> {
    /// Empty if the record names none.
    pub url: String,
    /// `None` for a revisit, for a record that is too large, and with most failures.
    pub body: Option<&'d [u8]>,
    /// As the record or the server states it.
    pub content_type: Option<String>,
    /// Why there is less than all of it, where that is no damage.
    pub incomplete: Option<&'static str>,
    /// Why it is of no use.
    pub failure: Option<&'static str>,
    /// The body's content and transfer codings, in their order and with commas between.
    pub codings: String,
}

const TRUNCATED: &str = "truncated";

/// What the bytes at a place in the archive hold.
pub enum Record<'d> {
    /// A record of so many bytes. One whose block is past the limit may reach past the data.
    Whole(usize, Option<Page<'d>>),
    /// It takes at least so many bytes to tell.
    Short(usize),
    /// How many bytes were passed before the damage showed, and what it is.
    Damaged(usize, &'static str),
}

/// The record that `data` starts with. `is_all` says that the archive ends with `data`.
pub fn record(data: &[u8], is_all: bool, max_block_bytes: usize) -> Record<'_> {
    if data.len() < LOOKAHEAD && !is_all {
        return Record::Short(LOOKAHEAD);
    }
    let Some(start) = after_start(data) else {
        return Record::Damaged(0, "a record does not start with 'WARC/'");
    };
    let Some((head, block)) = split_head(&data[start..]) else {
        let may_end_later = !is_all && data.len() < start + MAX_HEAD_BYTES;
        let wanted = start + MAX_HEAD_BYTES;
        return if may_end_later { Record::Short(wanted) } else { Record::Damaged(start, CUT_OFF) };
    };
    let (fields, block_start) = (Fields::of(head), data.len() - block.len());
    let Some(size) = number(fields.length.trim_ascii()) else {
        return Record::Damaged(block_start, "a record states no length");
    };
    let end = block_start.saturating_add(size);
    if size > max_block_bytes {
        return Record::Whole(end, fields.page(None));
    }
    if data.len() < end + LOOKAHEAD && !is_all {
        return Record::Short(end + LOOKAHEAD);
    }
    match block.split_at_checked(size) {
        None => Record::Damaged(block_start, CUT_OFF),
        Some((block, rest)) if rest.starts_with(b"\r\n\r\n") || after_start(rest).is_some() => {
            Record::Whole(end, fields.page(Some(block)))
        }
        Some(_) => Record::Damaged(block_start, "a record's length is wrong"),
    }
}

/// Where the start of a record ends, if `data` has that or nothing after its blank lines.
fn after_start(data: &[u8]) -> Option<usize> {
    let blank = data.iter().take_while(|byte| matches!(byte, b'\r' | b'\n')).count();
    match data[blank..] {
        [] => Some(blank),
        [b'W', b'A', b'R', b'C', b'/', b'0'..=b'9', ..] => Some(blank + "WARC/1".len()),
        _ => None,
    }
}

/// What lies before the first blank line, and after it.
fn split_head(data: &[u8]) -> Option<(&[u8], &[u8])> {
    memchr_iter(b'\n', data).find_map(|at| match &data[at + 1..] {
        [b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..] => Some((&data[..at], rest)),
        _ => None,
    })
}

/// The name of each field after a head's first line, and its value with any lines that continue it.
fn fields_of(head: &[u8]) -> impl Iterator<Item = (&[u8], &[u8])> {
    let continues = |&at: &usize| matches!(head.get(at + 1), Some(b' ' | b'\t'));
    let ends = memchr_iter(b'\n', head).filter(move |at| !continues(at)).chain([head.len()]);
    let lines = ends.scan(0, |start, end| Some(&head[std::mem::replace(start, end + 1)..end]));
    lines.skip(1).filter_map(|line| {
        let colon = line.iter().position(|&byte| byte == b':')?;
        Some((line[..colon].trim_ascii_end(), &line[colon + 1..]))
    })
}

/// A number too large to count is as large as can be.
fn number(digits: &[u8]) -> Option<usize> {
    let add = |sum: usize, digit: &u8| sum.saturating_mul(10).saturating_add((digit - b'0').into());
    let is_number = !digits.is_empty() && digits.iter().all(u8::is_ascii_digit);
    is_number.then(|| digits.iter().fold(0, add))
}

/// With each byte that is not UTF-8 spelt out, as in `\xe9`.
fn readable(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        for byte in chunk.invalid() {
            write!(text, r"\x{byte:02x}").expect("a String takes all");
        }
    }
    text
}

#[derive(Default)]
struct Fields<'d> {
    kind: &'d [u8],
    url: &'d [u8],
    content_type: &'d [u8],
    length: &'d [u8],
    is_truncated: bool,
    is_segment: bool,
}

impl<'d> Fields<'d> {
    fn of(head: &'d [u8]) -> Self {
        let mut fields = Self::default();
        for (name, value) in fields_of(head) {
            let line = value.split(|byte| matches!(byte, b'\r' | b'\n')).next().unwrap_or(value);
            let (is, value) =
                (|own: &str| name.eq_ignore_ascii_case(own.as_bytes()), line.trim_ascii_start());
            match name {
                _ if is("warc-type") => fields.kind = value.trim_ascii_end(),
                _ if is("warc-target-uri") => fields.url = value,
                _ if is("content-type") => fields.content_type = value,
                _ if is("content-length") => fields.length = value,
                _ if is("warc-truncated") => fields.is_truncated = true,
                _ if is("warc-segment-number") => fields.is_segment = true,
                _ => {}
            }
        }
        fields
    }

    fn is(&self, kind: &str) -> bool {
        self.kind.eq_ignore_ascii_case(kind.as_bytes())
    }

    fn page(&self, block: Option<&'d [u8]>) -> Option<Page<'d>> {
        // wget writes the brackets.
        let url = readable(self.url).trim_matches(['<', '>', ' ']).to_owned();
        let has_scheme = |scheme| opens_with(url.as_bytes(), scheme);
        let is_file =
            (self.is("resource") || self.is("conversion")) && !LOGS.into_iter().any(has_scheme);
        let is_http = self.content_type.starts_with(b"application/http")
            || has_scheme("http:")
            || has_scheme("https:");
        let incomplete = self.is_truncated.then_some(TRUNCATED);
        let page = match block {
            _ if self.is("revisit") && is_http => {
                Page { incomplete: Some("revisit"), ..Page::default() }
            }
            _ if !(is_file || self.is("response") && is_http) => return None,
            None => Page::default(),
            Some(_) if self.is_segment => Page { failure: Some(IN_SEGMENTS), ..Page::default() },
            Some(_) if is_file => {
                let content_type = Some(readable(self.content_type)).filter(|own| !own.is_empty());
                Page { body: block, content_type, incomplete, ..Page::default() }
            }
            Some(block) => http::successful_response(block, self.is_truncated)?,
        };
        Some(Page { url, ..page })
    }
}
