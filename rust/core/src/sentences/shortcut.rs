//! The commonest candidates in ASCII prose, settled on bytes alone.
//! Each gives what the full rules would; a test runs the splitter both ways.

use super::Sentences;
use super::rules::{CLOSED, is_roman};
use crate::lexicon::{entry, key_at};

/// How many of the eight bytes before `at` are letters, counting back.
#[inline]
fn letter_run(bytes: &[u8], at: usize) -> Option<usize> {
    const ONES: u64 = 0x0101_0101_0101_0101;
    let word = u64::from_le_bytes(*bytes[..at].last_chunk()?);
    let low = word & (0x7f * ONES) | (0x20 * ONES);
    let letters =
        (low + (0x80 - u64::from(b'a')) * ONES) & !(low + (0x7f - u64::from(b'z')) * ONES) & !word;
    Some((!letters & (0x80 * ONES)).leading_zeros() as usize / 8)
}

impl Sentences<'_> {
    /// Whether the full stop at `at` ends a sentence, if that is plain to see.
    #[inline]
    pub(super) fn plain_period(&self, at: usize) -> Option<bool> {
        let bytes = self.text.as_bytes();
        let gap = bytes[at + 1..].iter().take(16).take_while(|&&b| b == b' ' || b == b'\n').count();
        match bytes[at + 1..] {
            // The blank line will end it.
            [b'\n', b'\n', ..] => Some(false),
            _ if gap > 0 && bytes.get(at + 1 + gap).is_some_and(u8::is_ascii_uppercase) => {
                if at > self.start && CLOSED.contains(&char::from(bytes[at - 1])) {
                    return Some(true);
                }
                let mut length = letter_run(bytes, at)?;
                if length == 8 {
                    length += letter_run(bytes, at - 8)?;
                }
                let start = at - length;
                let is_word = (2..16).contains(&length)
                    && start > self.start
                    && (length > 2 || bytes[start].is_ascii_lowercase())
                    && matches!(bytes[start - 1], b' ' | b'\n' | b'-' | b'(' | b'/' | b'_')
                    && !is_roman(&self.text[start..at]);
                let is_plain = |key| {
                    !entry(key).any.may_abbreviate() && !self.splitter.abbreviations.contains(&key)
                };
                (is_word && is_plain(key_at(self.text, start..at))).then_some(true)
            }
            _ => None,
        }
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
