//! S/MIME's opaque form, which wraps a mail's content with its signature (RFC 5652).

use bcder::decode::{Constructed, DecodeError, Source};
use bcder::{Mode, OctetString, Oid, Tag};

use crate::readers::ReadError;

/// 1.2.840.113549.1.7.2
const SIGNED_DATA: &[u8] = b"\x2a\x86\x48\x86\xf7\x0d\x01\x07\x02";

/// What was signed. The signature is not checked. Any other wrapping needs a key.
pub(super) fn content(data: &[u8]) -> Result<Vec<u8>, ReadError> {
    let (mut is_signed, mut content) = (false, None);
    // The certificates that follow the content are not read, which the library calls an error.
    let outcome = Mode::Ber.decode(data, |outer| {
        outer.take_sequence(|info| {
            is_signed = Oid::take_from(info)?.as_ref() == SIGNED_DATA;
            info.take_constructed_if(Tag::CTX_0, |inner| {
                inner.take_sequence(|signed| take_content(signed, &mut content))
            })
        })
    });
    match (content, outcome) {
        (Some(content), _) if is_signed => Ok(content),
        (_, Err(error)) if is_signed => Err(ReadError::damaged(error)),
        _ => Err(ReadError::EncryptedMail),
    }
}

fn take_content<S: Source>(
    signed: &mut Constructed<S>,
    content: &mut Option<Vec<u8>>,
) -> Result<(), DecodeError<S::Error>> {
    let (_version, _digests) = (signed.skip_one()?, signed.skip_one()?);
    signed.take_sequence(|wrapped| {
        let _type = wrapped.skip_one()?;
        let octets = wrapped.take_constructed_if(Tag::CTX_0, OctetString::take_from)?;
        *content = Some(octets.to_bytes().to_vec());
        Ok(())
    })
}
