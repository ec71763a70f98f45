//! The text of a piece of a page, such as a value between two markers.

use std::borrow::Cow;

use super::scanner::{Ending, Scanner, Token};
use super::tags::{self, Tag};
use crate::text::{first, is_space, last};

/// `html` without its tags, comments, scripts and styles, and with its references decoded.
///
/// A space parts blocks. Other white space stays as it is, since the piece may be no HTML at all.
pub fn strip_tags(html: &str) -> Cow<'_, str> {
    if memchr::memchr2(b'<', b'&', html.as_bytes()).is_none() {
        return html.into();
    }
    let (mut scanner, mut text) = (Scanner::new(html), String::with_capacity(html.len()));
    let mut is_parted = false;
    loop {
        let before = scanner.offset();
        let piece = match scanner.next() {
            None => return text.into(),
            Some(Token::Text(raw)) => raw,
            Some(Token::Verbatim(piece)) => piece,
            Some(Token::End(name)) => {
                is_parted |= parts_words(name.tag());
                continue;
            }
            Some(Token::Start(name)) => match scanner.attributes(|_, _| ()) {
                // As in `a<b`, it was no tag after all.
                Ending::CutOff => &html[before..],
                ending => {
                    is_parted |= parts_words(name.tag());
                    if ending == Ending::Open && matches!(name.tag(), Tag::Script | Tag::Style) {
                        scanner.raw_text(name.tag());
                    }
                    continue;
                }
            },
        };
        if is_parted && !text.is_empty() && !is_space(last(&text)) && !is_space(first(piece)) {
            text.push(' ');
        }
        is_parted = false;
        text.push_str(&htmlize::unescape(piece));
    }
}

fn parts_words(tag: Tag) -> bool {
    tag == Tag::Br || tag.traits().has(tags::BREAKS | tags::SPACED)
}
