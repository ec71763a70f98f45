//! Mail in the Internet's format: which of its parts are shown, and which are attached.
//!
//! mail-parser reads the headers and undoes the encodings. Its own walk over the parts is not used,
//! since that decodes text by other rules than ours, and nests without a limit.

use std::borrow::Cow;

use mail_parser::ContentType;
use mail_parser::decoders::base64::base64_decode;
use mail_parser::decoders::quoted_printable::quoted_printable_decode;
use memchr::memmem;

use super::headers::{Headers, decoded};
use super::{
    Attachment, Body, Letter, MAX_DEPTH, RECIPIENTS, TOO_DEEP, mailbox, outlook, signed, tnef,
};
use crate::readers::{ReadError, kind};

const MARKS: [&[u8]; 3] = [b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff"];
const PGP_MESSAGE: &str = "-----BEGIN PGP MESSAGE-----";

/// A file's message, or all that a mailbox has.
pub(super) fn saved(data: &[u8]) -> Result<Letter, ReadError> {
    // An editor has saved it.
    let recoded = MARKS.iter().any(|mark| data.starts_with(mark)).then(|| decoded(data, ""));
    let data = recoded.as_ref().map_or(data, |text| text.as_bytes()).trim_ascii_start();
    if memchr::memchr(b'\n', data).is_none() && data.contains(&b'\r') {
        // Old Macs end their lines so.
        return saved(&Vec::from_iter(
            data.iter().map(|&own| if own == b'\r' { b'\n' } else { own }),
        ));
    }
    let messages = mailbox::messages(data);
    if messages.len() < 2 {
        return letter(data, 0);
    }
    let mut all = Letter::default();
    for message in messages.into_iter().filter_map(mailbox::as_sent) {
        all.attach_letter(letter(&message, 1))?;
    }
    Ok(all)
}

pub(super) fn letter(data: &[u8], depth: usize) -> Result<Letter, ReadError> {
    let part = Part::of(mailbox::without_envelope(data), kind::TEXT);
    let headers = &part.headers;
    let mut letter = Letter {
        subject: headers.text("Subject"),
        sender: headers.text("From"),
        recipients: RECIPIENTS.map(|name| headers.people(name)),
        id: Some(headers.text("Message-ID")).filter(|id| !id.is_empty()),
        date: headers.day(),
        is_reply: !headers.raw("In-Reply-To").is_empty(),
        ..Letter::default()
    };
    part.add_to(&mut letter, depth)?;
    let is_sent =
        letter.sender.contains('@') || letter.recipients.iter().any(|own| !own.is_empty());
    let has_place =
        part.content_type == "multipart/related" || !headers.raw("Content-Location").is_empty();
    if has_place && !is_sent {
        // What is attached is its styles, scripts and pictures.
        (letter.is_page, letter.attachments, letter.unread) = (true, Vec::new(), Vec::new());
    }
    Ok(letter)
}

/// Adds a part that something else has wrapped, with its headers.
pub(super) fn add_entity(data: &[u8], letter: &mut Letter, depth: usize) -> Result<(), ReadError> {
    Part::of(data, kind::TEXT).add_to(letter, depth)
}

struct Part<'a> {
    headers: Headers<'a>,
    body: &'a [u8],
    /// In lower case, and without its parameters.
    content_type: String,
    parameters: Option<ContentType<'static>>,
}

impl<'a> Part<'a> {
    fn of(data: &'a [u8], usual_type: &str) -> Self {
        let (headers, body) = Headers::of(data);
        let parameters = headers.with_parameters("Content-Type");
        let stated =
            parameters.as_ref().and_then(|own| Some([own.ctype(), own.subtype()?].join("/")));
        Self {
            headers,
            body,
            content_type: stated.unwrap_or_else(|| usual_type.into()),
            parameters,
        }
    }

    fn parameter(&self, name: &str) -> &str {
        self.parameters.as_ref().and_then(|own| own.attribute(name)).unwrap_or_default()
    }

    fn add_to(&self, letter: &mut Letter, depth: usize) -> Result<(), ReadError> {
        if depth > MAX_DEPTH {
            return Err(TOO_DEEP);
        }
        let disposition = self.headers.with_parameters("Content-Disposition");
        let is_attached = disposition.as_ref().is_some_and(ContentType::is_attachment);
        let name = disposition.as_ref().and_then(|own| own.attribute("filename"));
        let name = name.unwrap_or_else(|| self.parameter("name"));
        match self.content_type.replace("/x-", "/").as_str() {
            "multipart/encrypted" => return Err(ReadError::EncryptedMail),
            "application/pkcs7-signature" | "application/pgp-signature" => {}
            own if own.starts_with("multipart/") => self.add_parts(letter, depth + 1)?,
            "message/rfc822" | "message/global" => {
                letter.attach_letter(self::letter(self.data().trim_ascii_start(), depth + 1))?;
            }
            "application/pkcs7-mime" if letter.bodies.is_empty() => {
                if self.parameter("smime-type").to_ascii_lowercase().contains("enveloped") {
                    return Err(ReadError::EncryptedMail);
                }
                add_entity(&signed::content(&self.data())?, letter, depth + 1)?;
            }
            kind::HTML if !is_attached => letter.bodies.push(Body::Html(self.text(), None)),
            kind::TEXT | "message/delivery-status" | "text/rfc822-headers" if !is_attached => {
                let text = self.text();
                if letter.bodies.is_empty() && text.trim_start().starts_with(PGP_MESSAGE) {
                    return Err(ReadError::EncryptedMail);
                }
                letter.bodies.push(Body::Plain(text));
            }
            _ => self.attach(name, letter, depth + 1)?,
        }
        Ok(())
    }

    fn attach(&self, name: &str, letter: &mut Letter, depth: usize) -> Result<(), ReadError> {
        let data = self.data();
        if data.starts_with(tnef::SIGNATURE) {
            return tnef::add(&data, letter, depth);
        }
        if self.content_type == outlook::CONTENT_TYPE && data.starts_with(outlook::SIGNATURE) {
            return letter.attach_letter(outlook::letter(&data, depth));
        }
        let content_type = format!("{}; charset={}", self.content_type, self.parameter("charset"));
        letter.attach(Attachment {
            name: name.into(),
            content_type: Some(content_type),
            data: data.into(),
        });
        Ok(())
    }

    fn add_parts(&self, letter: &mut Letter, depth: usize) -> Result<(), ReadError> {
        let usual = if self.content_type == "multipart/digest" { kind::MAIL } else { kind::TEXT };
        let parts = between_boundaries(self.body, self.parameter("boundary"));
        if parts.is_empty() {
            letter.bodies.push(Body::Plain(self.text()));
        }
        let mut parts = parts.into_iter().map(|data| Part::of(data, usual));
        if self.content_type != "multipart/alternative" {
            return parts.try_for_each(|part| part.add_to(letter, depth));
        }
        // A mail program shows the last alternative that it can.
        let parts = Vec::from_iter(parts.filter(|part| !part.body.trim_ascii().is_empty()));
        let Some(shown) = parts.iter().rfind(|part| part.can_be_shown()).or(parts.last()) else {
            return Ok(());
        };
        let first = letter.bodies.len();
        shown.add_to(letter, depth)?;
        if let Some(Body::Html(_, alternative)) = letter.bodies.get_mut(first) {
            *alternative =
                parts.iter().find(|part| part.content_type == kind::TEXT).map(Part::text);
        }
        Ok(())
    }

    fn can_be_shown(&self) -> bool {
        [kind::TEXT, kind::HTML].contains(&self.content_type.as_str())
            || self.content_type.starts_with("multipart/")
    }

    /// Without its transfer encoding.
    fn data(&self) -> Cow<'a, [u8]> {
        let decode =
            match self.headers.raw("Content-Transfer-Encoding").to_ascii_lowercase().as_slice() {
                b"base64" => base64_decode,
                b"quoted-printable" => quoted_printable_decode,
                _ => return self.body.into(),
            };
        // A line that does not decode, such as a list's footer, stays as it is.
        let by_line = || {
            let lines = self.body.split_inclusive(|&byte| byte == b'\n');
            lines.flat_map(|line| decode(line).unwrap_or_else(|| line.to_vec())).collect()
        };
        decode(self.body).unwrap_or_else(by_line).into()
    }

    fn text(&self) -> String {
        let text = decoded(&self.data(), self.parameter("charset")).into_owned();
        match self.content_type == kind::TEXT
            && self.parameter("format").eq_ignore_ascii_case("flowed")
        {
            true => unflowed(&text, self.parameter("delsp").eq_ignore_ascii_case("yes")),
            false => text,
        }
    }
}

/// The parts of a multipart. The last needs no boundary after it, as a mail may be cut off.
fn between_boundaries<'a>(body: &'a [u8], boundary: &str) -> Vec<&'a [u8]> {
    let (mark, mut parts, mut start) = (format!("--{boundary}"), Vec::new(), None);
    for at in memmem::find_iter(body, &mark).filter(|&at| at == 0 || body[at - 1] == b'\n') {
        let end = memchr::memchr(b'\n', &body[at..]).map_or(body.len(), |length| at + length + 1);
        let rest = body.get(at + mark.len()..end).unwrap_or_default().trim_ascii();
        if boundary.is_empty() || !(rest.is_empty() || rest == b"--") {
            continue;
        }
        if let Some(part) = start.take().and_then(|start| body.get(start..at)) {
            let part = part.strip_suffix(b"\n").unwrap_or(part);
            parts.push(part.strip_suffix(b"\r").unwrap_or(part));
        }
        start = rest.is_empty().then_some(end);
    }
    parts.extend(start.map(|start| &body[start..]));
    parts
}

/// RFC 3676: a line that ends in a space goes on in the next, if that is quoted as deeply.
fn unflowed(text: &str, deletes_space: bool) -> String {
    let (mut whole, mut open) = (String::with_capacity(text.len()), None);
    for line in text.lines() {
        let words = line.trim_start_matches('>');
        let depth = line.len() - words.len();
        let words = words.strip_prefix(' ').unwrap_or(words);
        let is_signature_mark = words == "-- ";
        if open == Some(depth) && !words.is_empty() && !is_signature_mark {
            whole.truncate(whole.len() - usize::from(deletes_space));
            whole.push_str(words);
        } else {
            whole.extend(["\n", if depth == 0 { words } else { line }]);
        }
        open = (words.ends_with(' ') && !is_signature_mark).then_some(depth);
    }
    whole
}
