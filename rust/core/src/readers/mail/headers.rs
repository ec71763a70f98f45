//! A part's headers. mail-parser finds them, and the one decoder makes text of their bytes.

use std::borrow::Cow;

use mail_parser::parsers::MessageStream;
use mail_parser::{ContentType, Header, HeaderValue, MessageParser};

use crate::document::{Day, one_line};
use crate::lazy::Lazy;
use crate::readers::decoding;

/// The library needs one header to be named before it leaves the others alone.
static RAW: Lazy<MessageParser> =
    Lazy::new(|| MessageParser::new().ignore_header("Received").default_header_ignore());
/// With this, ISO-2022-JP shifts back to ASCII. A shift right after it would be an error.
const JIS_END: &[u8] = b"\x1b(B";

pub(super) struct Headers<'a> {
    data: &'a [u8],
    fields: Vec<Header<'a>>,
}

impl<'a> Headers<'a> {
    /// With the body that follows them.
    pub fn of(data: &'a [u8]) -> (Self, &'a [u8]) {
        let (mut stream, mut fields) = (MessageStream::new(data), Vec::new());
        // Some programs leave out the empty line before a part that has no headers.
        let first = data.split(|&byte| byte == b'\n').next().unwrap_or_default().trim_ascii();
        if first.is_empty() || is_field(first) {
            stream.parse_headers(&RAW, &mut fields);
        }
        (Self { data, fields }, &data[stream.offset().min(data.len())..])
    }

    pub fn raw(&self, name: &str) -> &'a [u8] {
        let field = self.fields.iter().find(|own| own.name.as_str().eq_ignore_ascii_case(name));
        let span = field.map_or(0..0, |own| own.offset_start as usize..own.offset_end as usize);
        self.data.get(span).unwrap_or_default().trim_ascii()
    }

    pub fn text(&self, name: &str) -> String {
        decoded_words(&decoded(self.raw(name), ""))
    }

    /// Each person as the header has them, with their name and their address.
    pub fn people(&self, name: &str) -> Vec<String> {
        let mut is_quoted = false;
        let parts_people = |letter| {
            is_quoted ^= letter == '"';
            letter == ',' && !is_quoted
        };
        let all = decoded(self.raw(name), "");
        all.split(parts_people).map(decoded_words).filter(|own| !own.is_empty()).collect()
    }

    pub fn day(&self) -> Option<Day> {
        Day::first_in(&self.text("Date"))
    }

    /// A header of the form `text/plain; charset=utf-8`.
    pub fn with_parameters(&self, name: &str) -> Option<ContentType<'static>> {
        let line = Some(self.raw(name)).filter(|raw| !raw.is_empty())?;
        let line = format!("{}\n", decoded(line, ""));
        match MessageStream::new(line.as_bytes()).parse_content_type().into_owned() {
            HeaderValue::ContentType(own) => Some(own),
            _ => None,
        }
    }
}

/// Whether a line starts as a header does.
pub(super) fn is_field(line: &[u8]) -> bool {
    let name = line.iter().take_while(|byte| byte.is_ascii_graphic() && **byte != b':').count();
    name > 0 && line[name..].trim_ascii_start().starts_with(b":")
}

/// A mail says that these bytes are text, so a control character among them does not undo that.
pub(super) fn decoded<'b>(bytes: &'b [u8], charset: &str) -> Cow<'b, str> {
    let declared = (!charset.is_empty()).then(|| format!("charset={charset}"));
    let text = decoding::decode(bytes, declared.as_deref());
    text.unwrap_or_else(|| String::from_utf8_lossy(bytes).replace('\0', "").into())
}

/// One line, without encoded words such as `=?utf-8?q?Geb=C3=BChren?=`.
pub(super) fn decoded_words(header: &str) -> String {
    let (mut line, mut rest) = (String::new(), header);
    while let Some(start) = rest.find("=?") {
        line.push_str(&rest[..start]);
        let Some((charset, mut bytes, mut after)) = encoded_word(&rest[start..]) else {
            line.push_str("=?");
            rest = &rest[start + 2..];
            continue;
        };
        // A character may be cut in two between words, and the space between words is no text.
        while let Some((other, more, later)) = encoded_word(after.trim_start()) {
            if !other.eq_ignore_ascii_case(charset) || bytes.ends_with(JIS_END) {
                after = after.trim_start();
                break;
            }
            bytes.extend(more);
            after = later;
        }
        line.push_str(&decoded(&bytes, charset));
        rest = after;
    }
    one_line(&(line + rest))
}

/// The charset and the bytes of the word that `text` starts with, and what follows it.
fn encoded_word(text: &str) -> Option<(&str, Vec<u8>, &str)> {
    let mut parts = text.strip_prefix("=?")?.splitn(3, '?');
    let (charset, encoding, rest) = (parts.next()?, parts.next()?, parts.next()?);
    let end = rest.find('?').filter(|&end| rest[end..].starts_with("?="))? + 2;
    let mut stream = MessageStream::new(&rest.as_bytes()[..end]);
    let bytes = match encoding {
        "B" | "b" => stream.decode_base64_word()?,
        "Q" | "q" => stream.decode_quoted_printable_word()?,
        _ => return None,
    };
    // A language may follow the charset, as in `utf-8*de`.
    Some((charset.split('*').next()?, bytes, &rest[end..]))
}
