//! Bounded looks that may cross lines. CRLF counts as one byte, so that they see the same words
//! whichever line ends a file has.

use memchr::{memchr_iter, memrchr_iter};

use super::{head, tail};

/// At most the first `bytes` bytes.
pub(crate) fn look_ahead(text: &str, bytes: usize) -> &str {
    let mut reach = bytes;
    for at in memchr_iter(b'\r', head(text, 2 * bytes).as_bytes()) {
        reach += usize::from(at < reach && text[at..].starts_with("\r\n"));
    }
    head(text, reach)
}

/// At most the last `bytes` bytes.
pub(crate) fn look_back(text: &str, bytes: usize) -> &str {
    let (near, mut reach) = (tail(text, 2 * bytes), bytes);
    for at in memrchr_iter(b'\r', near.as_bytes()) {
        let to_feed = near.len() - (at + 1);
        reach += usize::from(to_feed <= reach && near[at..].starts_with("\r\n"));
    }
    tail(text, reach)
}

/// The length of `text`, or at least `most` if it is longer than that.
pub(crate) fn length_up_to(text: &str, most: usize) -> usize {
    let near = head(text, 2 * most + char::MAX.len_utf8());
    let returns = memchr_iter(b'\r', near.as_bytes());
    near.len() - returns.filter(|&at| text[at..].starts_with("\r\n")).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agree_with_a_text_that_has_only_line_feeds() {
        let mut rng = fastrand::Rng::with_seed(10);
        let plain = |text: &str| text.replace("\r\n", "\n");
        for _ in 0..20_000 {
            let pieces = ["a", "港", "\r\n", "\r\n", "\n", "\r."];
            let text: String =
                (0..rng.usize(..14)).map(|_| pieces[rng.usize(..pieces.len())]).collect();
            let (feeds, bytes) = (plain(&text), rng.usize(..12));
            assert_eq!(plain(look_ahead(&text, bytes)), head(&feeds, bytes), "{text:?}");
            assert_eq!(plain(look_back(&text, bytes)), tail(&feeds, bytes), "{text:?}");
            assert_eq!(length_up_to(&text, bytes).min(bytes), feeds.len().min(bytes), "{text:?}");
        }
    }
}
