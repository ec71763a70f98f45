//! Tells UTF-8 with a few broken bytes from other encodings.

use std::borrow::Cow;
use std::ops::Range;
use std::str::Utf8Chunk;

const MARK: &[u8] = "\u{feff}".as_bytes();

/// How many characters of any kind outweigh a broken byte between ASCII ones. One is too
/// few, as Windows-1252 has pairs such as `ß“` that are UTF-8 by chance.
const LONE_BREAK: usize = 2;
/// The same for a break beside other bytes beyond ASCII. In the older encodings of Asian and
/// Cyrillic text, such runs are full of characters that are UTF-8 by chance.
const CROWDED_BREAK: usize = 6;
/// With so many crowded breaks, and fewer good characters, the rest need not be looked at.
const HOPELESS_BREAKS: usize = 256;
/// What follows a word in Windows-1252: quotes, dashes, `…`, `™`, `®` and the no-break space.
const AFTER_A_WORD: &[u8] = b"\x85\x91\x92\x93\x94\x96\x97\x99\xa0\xab\xae\xbb";
/// Data of this size that ends within a character was cut off. A shorter text may well end in
/// its only accent.
const SAMPLE: usize = 4096;

/// The text of `bytes` without a byte-order mark, if they are UTF-8 but for a rare broken byte,
/// which becomes U+FFFD.
pub fn decode(bytes: &[u8]) -> Option<Cow<'_, str>> {
    let body = bytes.strip_prefix(MARK).unwrap_or(bytes);
    if let Ok(text) = simdutf8::basic::from_utf8(body) {
        return Some(text.into());
    }
    (bytes.starts_with(MARK) || breaks_are_rare(body)).then(|| String::from_utf8_lossy(body))
}

/// Whether [`decode`] gives these very bytes.
pub fn is_plain(bytes: &[u8]) -> bool {
    !bytes.starts_with(MARK) && simdutf8::basic::from_utf8(bytes).is_ok()
}

/// Whether the good characters beyond ASCII are at least as many as the breaks.
pub fn prevails(bytes: &[u8]) -> bool {
    let good = |chunk: Utf8Chunk| chunk.valid().chars().filter(|c| !c.is_ascii()).count();
    let breaks = bytes.utf8_chunks().filter(|chunk| !chunk.invalid().is_empty()).count();
    bytes.utf8_chunks().map(good).sum::<usize>() >= breaks
}

/// Whether the good characters beyond ASCII outweigh the breaks. One that stands where a writer
/// would put it, and chance would not, outweighs a break by itself.
fn breaks_are_rare(bytes: &[u8]) -> bool {
    let (mut good, mut latin, mut apart) = (0, 0, 0);
    let (mut lone, mut crowded, mut at) = (0, 0, 0);
    // ASCII is passed over by vector, as a page may begin with a great deal of it.
    at += encoding_rs::Encoding::ascii_valid_up_to(bytes);
    for chunk in bytes[at..].utf8_chunks() {
        for (offset, c) in chunk.valid().char_indices().filter(|(_, c)| !c.is_ascii()) {
            let place = at + offset..at + offset + c.len_utf8();
            good += 1;
            if fits_latin_text(c, bytes, &place) {
                latin += 1;
            } else if stands_apart(bytes, &place) {
                apart += 1;
            }
        }
        let start = at + chunk.valid().len();
        at = start + chunk.invalid().len();
        let is_cut =
            at == bytes.len() && bytes.len() >= SAMPLE && begins_a_character(chunk.invalid());
        if chunk.invalid().is_empty() || is_cut {
            continue;
        }
        if neighbours(bytes, &(start..at)).all(u8::is_ascii) {
            lone += 1;
        } else {
            crowded += 1;
        }
        if crowded >= HOPELESS_BREAKS && crowded > good {
            return false;
        }
    }
    good >= lone * LONE_BREAK + crowded * CROWDED_BREAK
        || (latin >= crowded && latin + apart >= lone + crowded)
}

/// Whether `c` is a Latin letter, a punctuation mark, a symbol or an emoji amid ASCII text.
fn fits_latin_text(c: char, bytes: &[u8], place: &Range<usize>) -> bool {
    // The end of a word in capitals and its closing quote, as in `PÅ”`, look like a Latin letter.
    let ends_capitals = bytes[..place.start].last().is_some_and(u8::is_ascii_uppercase)
        && AFTER_A_WORD.contains(&bytes[place.start + 1])
        && !bytes.get(place.end).is_some_and(u8::is_ascii_alphabetic);
    matches!(c, '\u{a0}'..='\u{21f}' | '\u{2000}'..='\u{27bf}' | '\u{1f000}'..='\u{1faff}')
        && !ends_capitals
        && (neighbours(bytes, place).all(u8::is_ascii)
            || neighbours(bytes, place).any(u8::is_ascii_lowercase))
}

/// Whether ASCII other than letters lies on both sides, as it does around `π` in English text.
fn stands_apart(bytes: &[u8], place: &Range<usize>) -> bool {
    neighbours(bytes, place).filter(|b| b.is_ascii() && !b.is_ascii_alphabetic()).count() == 2
}

/// The bytes just before and after `place`.
fn neighbours<'a>(bytes: &'a [u8], place: &Range<usize>) -> impl Iterator<Item = &'a u8> {
    bytes[..place.start].last().into_iter().chain(bytes.get(place.end))
}

fn begins_a_character(bytes: &[u8]) -> bool {
    str::from_utf8(bytes).is_err_and(|error| error.error_len().is_none())
}
