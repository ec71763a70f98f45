//! Outlook's properties, which .msg files and winmail.dat store in their own ways ([MS-OXPROPS]).

use encoding_rs::{Encoding, UTF_16LE};
use foldhash::HashMap;

use super::headers::{decoded, decoded_words};
use super::{Attachment, Body, Letter};
use crate::document::Day;

pub(super) const MESSAGE_CLASS: u16 = 0x001A;
pub(super) const SUBJECT: u16 = 0x0037;
pub(super) const BODY: u16 = 0x1000;
pub(super) const DATA: u16 = 0x3701;
pub(super) const SHORT_NAME: u16 = 0x3704;
pub(super) const MESSAGE_CODE_PAGE: u16 = 0x3FFD;
const RTF_BODY: u16 = 0x1009;
const HTML_BODY: u16 = 0x1013;
const MESSAGE_ID: u16 = 0x1035;
const IN_REPLY_TO: u16 = 0x1042;
const RECIPIENT_TYPE: u16 = 0x0C15;
const DISPLAY_NAME: u16 = 0x3001;
const LONG_NAME: u16 = 0x3707;
const MIME_TYPE: u16 = 0x370E;
const INTERNET_CODE_PAGE: u16 = 0x3FDE;
/// Of each of these, the first that a message has counts.
const TIMES: [u16; 2] = [0x0039, 0x0E06];
const SENDER_NAMES: [u16; 2] = [0x0C1A, 0x0042];
const SENDER_ADDRESSES: [u16; 4] = [0x5D01, 0x0C1F, 0x5D02, 0x0065];
const RECIPIENT_ADDRESSES: [u16; 2] = [0x39FE, 0x3003];

/// The type of a value in UTF-16.
pub(super) const WIDE: u16 = 0x001F;
const RTF_HEADER_BYTES: usize = 16;
/// The library sets aside the size that a header states, and no byte unpacks to more than this.
const MAX_RTF_RATIO: usize = 9;

/// Of a message, a recipient or an attachment: by its number, each value's type and bytes.
#[derive(Default)]
pub(super) struct Properties {
    pub values: HashMap<u16, (u16, Vec<u8>)>,
    /// Of its 8-bit strings, if it states no code page of its own.
    pub outer_charset: &'static str,
}

impl Properties {
    pub fn bytes(&self, number: u16) -> &[u8] {
        self.values.get(&number).map_or(&[], |(_, bytes)| bytes)
    }

    fn number(&self, number: u16) -> Option<u32> {
        Some(u32::from_le_bytes(*self.bytes(number).first_chunk()?))
    }

    fn code_page(&self, number: u16) -> Option<&'static str> {
        codepage::to_encoding(self.number(number)?.try_into().ok()?).map(Encoding::name)
    }

    pub fn charset(&self) -> &'static str {
        let own = self.code_page(MESSAGE_CODE_PAGE).or_else(|| self.code_page(INTERNET_CODE_PAGE));
        // A message may be sent in ISO-2022-JP, but is never stored in it.
        own.filter(|name| !name.starts_with("ISO-2022")).unwrap_or(self.outer_charset)
    }

    pub fn text(&self, number: u16) -> String {
        self.text_in(number, self.charset())
    }

    fn text_in(&self, number: u16, charset: &str) -> String {
        match self.values.get(&number) {
            Some((WIDE, bytes)) => UTF_16LE.decode(bytes).0.replace('\0', ""),
            Some((_, bytes)) => decoded(bytes.strip_suffix(b"\0").unwrap_or(bytes), charset).into(),
            None => String::new(),
        }
    }

    fn first_text(&self, numbers: &[u16]) -> String {
        numbers.iter().map(|&own| self.text(own)).find(|text| !text.is_empty()).unwrap_or_default()
    }

    /// Exchange's own addresses, which have no `@`, mean nothing to a reader.
    fn person(&self, names: &[u16], addresses: &[u16]) -> String {
        let name = decoded_words(&self.first_text(names));
        match addresses.iter().map(|&own| self.text(own)).find(|own| own.contains('@')) {
            Some(address) if name.is_empty() || name == address => address,
            Some(address) => format!("{name} <{address}>"),
            None => name,
        }
    }

    /// Of a message, with no body yet.
    pub fn letter(&self) -> Letter {
        let time = TIMES.iter().find_map(|&own| self.bytes(own).first_chunk().copied());
        Letter {
            subject: self.text(SUBJECT),
            sender: self.person(&SENDER_NAMES, &SENDER_ADDRESSES),
            id: Some(self.text(MESSAGE_ID)).filter(|id| !id.is_empty()),
            date: time.map(u64::from_le_bytes).and_then(day_of),
            is_reply: !self.bytes(IN_REPLY_TO).is_empty(),
            ..Letter::default()
        }
    }

    /// Outlook keeps a plain copy of nearly every body.
    pub fn add_body(&self, letter: &mut Letter) {
        let (plain, rtf) = (self.text(BODY), self.bytes(RTF_BODY));
        if !plain.trim().is_empty() {
            letter.bodies.push(Body::Plain(plain));
        } else if !self.bytes(HTML_BODY).is_empty() {
            let charset = self.code_page(INTERNET_CODE_PAGE).unwrap_or_default();
            letter.bodies.push(Body::Html(self.text_in(HTML_BODY, charset), Some(plain)));
        } else if let Some(rtf) = unpacked_rtf(rtf) {
            letter.bodies.push(Body::Rtf(rtf));
        } else if !rtf.is_empty() {
            letter.note_unread("the body", "damaged");
        }
    }

    pub fn add_as_recipient(&self, letter: &mut Letter) {
        let place = self.number(RECIPIENT_TYPE).map_or(1, |own| own & 0xF).clamp(1, 3) - 1;
        let person = self.person(&[DISPLAY_NAME], &RECIPIENT_ADDRESSES);
        letter.recipients[place as usize].extend((!person.is_empty()).then_some(person));
    }

    pub fn add_as_attachment(mut self, letter: &mut Letter) {
        let name = self.first_text(&[LONG_NAME, SHORT_NAME, DISPLAY_NAME]);
        let content_type = Some(self.text(MIME_TYPE)).filter(|own| !own.is_empty());
        match self.values.remove(&DATA).filter(|(_, data)| !data.is_empty()) {
            Some((_, data)) => letter.attach(Attachment { name, content_type, data }),
            None => letter.note_unread(&name, "embedded object"),
        }
    }
}

fn unpacked_rtf(packed: &[u8]) -> Option<Vec<u8>> {
    let (header, rest) = packed.split_at_checked(RTF_HEADER_BYTES)?;
    let number =
        |at: usize| header[at..].first_chunk().map(|own| u32::from_le_bytes(*own) as usize);
    if &header[8..12] == b"MELA" {
        return Some(rest.into());
    }
    let whole = packed.get(..number(0)? + 4).filter(|whole| whole.len() > RTF_HEADER_BYTES)?;
    if number(4)? > MAX_RTF_RATIO * whole.len() {
        return None;
    }
    // It gives each byte as a character.
    Some(compressed_rtf::decompress_rtf(whole).ok()?.chars().map(|byte| byte as u8).collect())
}

/// From tenths of microseconds since 1601, in UTC.
fn day_of(time: u64) -> Option<Day> {
    const SECONDS_TO_1970: u64 = 11_644_473_600;
    let seconds = (time / 10_000_000).checked_sub(SECONDS_TO_1970)?;
    let at = mail_parser::DateTime::from_timestamp(seconds as i64);
    Day::new(at.year.into(), at.month.into(), at.day.into())
}
