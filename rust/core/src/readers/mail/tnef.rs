//! winmail.dat, in which Outlook wraps a body and its attachments ([MS-OXTNEF]).

use super::mapi::{BODY, DATA, MESSAGE_CODE_PAGE, Properties, SHORT_NAME, SUBJECT, WIDE};
use super::{Body, Letter, MAX_DEPTH, TOO_DEEP};
use crate::readers::ReadError;

pub(super) const SIGNATURE: &[u8] = b"\x78\x9f\x3e\x22";
/// The signature and a key.
const HEADER_BYTES: usize = 6;
const GUID_BYTES: usize = 16;

const NEW_ATTACHMENT: u16 = 0x9002;
const MESSAGE_PROPERTIES: u16 = 0x9003;
const ATTACHMENT_PROPERTIES: u16 = 0x9005;
/// The attributes that stand for one property each.
const OF_MESSAGE: [(u16, u16); 3] =
    [(0x8004, SUBJECT), (0x800C, BODY), (0x9007, MESSAGE_CODE_PAGE)];
const OF_ATTACHMENT: [(u16, u16); 2] = [(0x800F, DATA), (0x8010, SHORT_NAME)];

/// The types of a property's value.
const OBJECT: u16 = 0x000D;
const NARROW: u16 = 0x001E;
const BINARY: u16 = 0x0102;
const MANY: u16 = 0x1000;
const FIRST_NAMED: u16 = 0x8000;

/// Adds its attachments, and its body unless the mail has a plain copy of that.
pub(super) fn add(data: &[u8], letter: &mut Letter, depth: usize) -> Result<(), ReadError> {
    Wrapped::of(data).add_to(letter, depth)
}

#[derive(Default)]
struct Wrapped {
    message: Properties,
    attachments: Vec<Properties>,
    is_damaged: bool,
}

impl Wrapped {
    fn of(data: &[u8]) -> Self {
        let (mut own, mut rest) =
            (Self::default(), Bytes(data.get(HEADER_BYTES..).unwrap_or_default()));
        while !rest.0.trim_ascii().is_empty() && !own.is_damaged {
            own.is_damaged = own.take_attribute(&mut rest).is_none();
        }
        own
    }

    fn take_attribute(&mut self, rest: &mut Bytes) -> Option<()> {
        let (_level, name, size) = (rest.take(1)?, rest.number()? as u16, rest.number()?);
        let (value, _checksum) = (rest.take(size)?, rest.take(2)?);
        let among = |pairs: &[(u16, u16)]| pairs.iter().find(|own| own.0 == name).map(|own| own.1);
        match name {
            NEW_ATTACHMENT => self.attachments.push(Properties::default()),
            MESSAGE_PROPERTIES => take_properties(Bytes(value), &mut self.message)?,
            ATTACHMENT_PROPERTIES => take_properties(Bytes(value), self.attachments.last_mut()?)?,
            _ => {}
        }
        if let Some(number) = among(&OF_MESSAGE) {
            self.message.values.insert(number, (NARROW, value.into()));
        } else if let Some(number) = among(&OF_ATTACHMENT) {
            self.attachments.last_mut()?.values.insert(number, (NARROW, value.into()));
        }
        Some(())
    }

    fn add_to(self, letter: &mut Letter, depth: usize) -> Result<(), ReadError> {
        if depth > MAX_DEPTH {
            return Err(TOO_DEEP);
        }
        if letter
            .bodies
            .iter()
            .all(|body| matches!(body, Body::Plain(text) if text.trim().is_empty()))
        {
            self.message.add_body(letter);
        }
        if self.is_damaged {
            letter.note_unread("winmail.dat", "damaged");
        }
        for mut attachment in self.attachments {
            attachment.outer_charset = self.message.charset();
            match attachment.bytes(DATA).get(GUID_BYTES..).filter(|own| own.starts_with(SIGNATURE))
            {
                Some(message) => {
                    let wrapped = Self::of(message);
                    let mut inner = wrapped.message.letter();
                    wrapped.add_to(&mut inner, depth + 1)?;
                    letter.enclose(inner);
                }
                None => attachment.add_as_attachment(letter),
            }
        }
        Ok(())
    }
}

fn take_properties(mut rest: Bytes, own: &mut Properties) -> Option<()> {
    for _ in 0..rest.number()? {
        let tag = rest.number()?;
        let (number, kind) = ((tag >> 16) as u16, tag as u16 & !MANY);
        if number >= FIRST_NAMED {
            let (_set, has_name, length) =
                (rest.take(GUID_BYTES)?, rest.number()? != 0, rest.number()?);
            rest.padded(if has_name { length } else { 0 })?;
        }
        let has_size = [OBJECT, NARROW, WIDE, BINARY].contains(&kind);
        let count = if has_size || tag as u16 & MANY != 0 { rest.number()? } else { 1 };
        for _ in 0..count {
            let size = if has_size { rest.number()? } else { fixed_size(kind) };
            own.values.insert(number, (kind, rest.padded(size)?.into()));
        }
    }
    Some(())
}

fn fixed_size(kind: u16) -> usize {
    match kind {
        // Doubles, money, 64-bit integers and times.
        0x0005..=0x0007 | 0x0014 | 0x0040 => 8,
        0x0048 => GUID_BYTES,
        _ => 4,
    }
}

struct Bytes<'a>(&'a [u8]);

impl<'a> Bytes<'a> {
    fn take(&mut self, size: usize) -> Option<&'a [u8]> {
        self.0.split_off(..size)
    }

    fn padded(&mut self, size: usize) -> Option<&'a [u8]> {
        Some(&self.take(size.next_multiple_of(4))?[..size])
    }

    fn number(&mut self) -> Option<usize> {
        Some(u32::from_le_bytes(*self.take(4)?.first_chunk()?) as usize)
    }
}
