//! The detector's guess, from a sample of the words that have other than ASCII bytes.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{BIG5, EUC_JP, EUC_KR, Encoding, GBK, SHIFT_JIS, WINDOWS_1253, WINDOWS_1255};

/// A third of the sample. The detector reads only 12 MB/s.
const SHARE_BYTES: usize = 400;
/// Fewer say too little to have a vote of their own.
const LEAST_SHARE_BYTES: usize = 200;
/// In fewer, one odd word says too much to be passed over.
const LEAST_WORDS: usize = 16;
/// The encodings in which a stray byte often means nothing at all.
const WITH_GAPS: [&Encoding; 7] =
    [GBK, BIG5, SHIFT_JIS, EUC_JP, EUC_KR, WINDOWS_1253, WINDOWS_1255];

/// The detector rules an encoding out for one bad byte. That spoils one share of the sample at
/// most, so two shares that agree decide.
pub fn guess(bytes: &[u8]) -> &'static Encoding {
    let mut words = foreign_words(bytes).filter(|word| !has_only_signs(word));
    let shares = [(); 3].map(|()| share(&mut words));
    if shares[2].iter().map(|word| word.len()).sum::<usize>() >= LEAST_SHARE_BYTES {
        let (first, second) = (detect(&shares[0]), detect(&shares[1]));
        if first == second {
            return first;
        }
        if let Some(third) = Some(detect(&shares[2])).filter(|own| [first, second].contains(own)) {
            return third;
        }
    }
    let words = shares.concat();
    despite_a_bad_word(&words).unwrap_or_else(|| detect(&words))
}

/// In a short sample: an encoding that fits all words but one, and wins without that.
fn despite_a_bad_word(words: &[&[u8]]) -> Option<&'static Encoding> {
    if words.len() < LEAST_WORDS {
        return None;
    }
    WITH_GAPS.into_iter().find(|&encoding| {
        let is_bad = |&place: &usize| encoding.decode_without_bom_handling(words[place]).1;
        let mut bad = (0..words.len()).filter(is_bad);
        let (Some(place), None) = (bad.next(), bad.next()) else { return false };
        detect(&[&words[..place], &words[place + 1..]].concat()) == encoding
    })
}

/// Whether it is ASCII but for a sign or two at its ends, as `£5`, `§§` and `«Acme®` are in
/// Windows-1252. The detector would take those for letters; with no other word, it gives that.
fn has_only_signs(word: &[u8]) -> bool {
    let is_sign = |byte: &u8| (0x80..0xc0).contains(byte);
    let is_edge = |byte: &u8| !byte.is_ascii_alphabetic() && *byte < 0xc0;
    let start = word.iter().position(|byte| !is_edge(byte)).unwrap_or(0);
    let end = word.iter().rposition(|byte| !is_edge(byte)).map_or(0, |at| at + 1);
    word[start..end].is_ascii() && word.iter().filter(|byte| is_sign(byte)).count() <= 2
}

fn share<'b>(words: &mut impl Iterator<Item = &'b [u8]>) -> Vec<&'b [u8]> {
    let (mut taken, mut size) = (Vec::new(), 0);
    while size < SHARE_BYTES
        && let Some(word) = words.next()
    {
        taken.push(word);
        size += word.len();
    }
    taken
}

fn detect(words: &[&[u8]]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    for word in words {
        // Chinese needs no spaces, so a word may be as long as a text. What follows a cut one
        // could be taken for the rest of a character.
        detector.feed(&word[..word.len().min(2 * SHARE_BYTES)], false);
        if word.len() > 2 * SHARE_BYTES {
            break;
        }
    }
    detector.guess(None, Utf8Detection::Deny)
}

/// Each with the byte that ends it.
fn foreign_words(mut rest: &[u8]) -> impl Iterator<Item = &[u8]> {
    // No encoding has these bytes inside a character.
    let parts_words = |byte: &u8| matches!(byte, ..b'0' | b':'..=b'?');
    std::iter::from_fn(move || {
        let foreign = Encoding::ascii_valid_up_to(rest);
        let after = rest.get(foreign..).filter(|after| !after.is_empty())?;
        let start = rest[..foreign].iter().rposition(parts_words).map_or(0, |at| at + 1);
        let end = after.iter().position(parts_words).map_or(rest.len(), |at| foreign + at + 1);
        let word = &rest[start..end];
        rest = &rest[end..];
        Some(word)
    })
}
