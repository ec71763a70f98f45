//! The commonest candidates in ASCII prose, settled on bytes alone.
//! Each gives what the full rules would; a test runs the splitter both ways.

use super::Sentences;
use super::words::{CLOSED, is_roman};
use crate::lexicon::{key_at, may_abbreviate};

/// How many bytes are tested at once, as one integer.
const CHUNK: usize = size_of::<u64>();
/// A wider gap after a full stop is left to the full rules.
const MAX_GAP: usize = 16;

/// How many of the [`CHUNK`] bytes before `at` are letters, counting back.
#[inline]
fn letter_run(bytes: &[u8], at: usize) -> Option<usize> {
    let each = |byte: u8| u64::from_le_bytes([byte; CHUNK]);
    let chunk = u64::from_le_bytes(*bytes[..at].last_chunk()?);
    let lower = chunk & each(0x7f) | each(0x20);
    // Each sum carries into the top bit of the bytes that reach its bound.
    let (from_a, past_z) = (lower + each(0x80 - b'a'), lower + each(0x7f - b'z'));
    let letters = from_a & !past_z & !chunk;
    Some(((!letters & each(0x80)).leading_zeros() / u8::BITS) as usize)
}

#[inline]
fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\n' | b'\r')
}

impl Sentences<'_> {
    /// Whether the full stop at `at` ends a sentence, if that is plain to see.
    #[inline]
    pub(super) fn plain_period(&self, at: usize) -> Option<bool> {
        let bytes = self.text.as_bytes();
        let after = &bytes[at + 1..];
        if after.starts_with(b"\n\n") || after.starts_with(b"\r\n\r\n") {
            // The blank line will end it.
            return Some(false);
        }
        let gap = after.iter().take(MAX_GAP).take_while(|&&b| is_blank(b)).count();
        // The capital may stand behind a quote or bracket.
        let opens =
            matches!(after[gap..], [b'A'..=b'Z', ..] | [b'"' | b'(' | b'`', b'A'..=b'Z', ..]);
        if gap == 0 || !opens {
            return None;
        }
        if at > self.start && CLOSED.contains(&char::from(bytes[at - 1])) {
            return Some(true);
        }
        let key = key_at(self.text, self.spelt_out_word_start(at)?..at);
        let is_listed = may_abbreviate(key) || self.splitter.abbreviations.contains(&key);
        (!is_listed).then_some(true)
    }

    /// Where the word that ends at `at` starts, if nothing in its form suggests an abbreviation.
    #[inline]
    fn spelt_out_word_start(&self, at: usize) -> Option<usize> {
        let bytes = self.text.as_bytes();
        let mut length = letter_run(bytes, at)?;
        if length == CHUNK {
            length += letter_run(bytes, at - CHUNK)?;
        }
        let start = at - length;
        // Two letters are a word only in lower case: "it", but not "St".
        let is_word = (2..2 * CHUNK).contains(&length)
            && start > self.start
            && (length > 2 || bytes[start].is_ascii_lowercase())
            && matches!(bytes[start - 1], b' ' | b'\n' | b'-' | b'(' | b'/' | b'_')
            && !is_roman(&self.text[start..at]);
        is_word.then_some(start)
    }
}

#[cfg(test)]
mod tests {
    use crate::sentences::{Sentences, Splitter};

    #[test]
    fn shortcuts_change_nothing() {
        let pieces = [
            "harbour",
            "internationally",
            "etc",
            "XIV",
            "US",
            "`",
            "(",
            "Dr",
            "-",
            ")",
            "dr",
            "no",
            "The",
            "Ada",
            "a",
            "b)",
            "1",
            "é",
            "港",
            ".",
            ".",
            ".",
            "!",
            " ",
            " ",
            " ",
            "\n",
            "\n",
            "\n\n",
            "\r\n",
            "\r",
            "\t",
            "- ",
            "# ",
            "---",
            "\"",
            "|",
            "tar. Ada",
        ];
        let (mut rng, splitter) = (fastrand::Rng::with_seed(4), Splitter::new(None, ["tar"]));
        for _ in 0..30_000 {
            let text: String =
                (0..rng.usize(..40)).map(|_| pieces[rng.usize(..pieces.len())]).collect();
            let slow = Sentences { shortcuts: false, ..splitter.split(&text) };
            assert!(splitter.split(&text).eq(slow), "{text:?}");
        }
    }
}
