//! Every `<meta>` tag of a page, as it was written.

use std::borrow::Cow;

use htmlize::unescape_attribute;

use super::scanner::{Ending, Scanner, Token};
use super::tags::{self, Tag};

/// The attributes that can name a tag's content. The earliest that it has counts.
const NAMING: [&str; 3] = ["http-equiv", "name", "property"];

/// The name and the content of each `<meta>` tag that has both.
///
/// ```
/// let tags = rubricate_core::readers::html::meta_tags("<meta name=Topic content=' Nets &amp; floats'>");
/// assert_eq!(tags, [("Topic".into(), " Nets & floats".into())]);
/// ```
pub fn meta_tags(html: &str) -> Vec<(Cow<'_, str>, Cow<'_, str>)> {
    let (mut scanner, mut found) = (Scanner::new(html), Vec::new());
    while let Some(token) = scanner.next() {
        let Token::Start(name) = token else { continue };
        let tag = name.tag();
        if tag == Tag::Meta {
            found.extend(named_content(&mut scanner));
        } else if scanner.attributes(|_, _| ()) == Ending::Open && tag.traits().has(tags::RAW) {
            scanner.raw_text(tag);
        }
    }
    found
}

fn named_content<'h>(scanner: &mut Scanner<'h>) -> Option<(Cow<'h, str>, Cow<'h, str>)> {
    let (mut names, mut content) = ([None; NAMING.len()], None);
    let ending = scanner.attributes(|attribute, value| {
        let is_called = |name: &str| attribute.bytes.eq_ignore_ascii_case(name.as_bytes());
        if is_called("content") {
            content.get_or_insert(value);
        } else if let Some(place) = NAMING.into_iter().position(is_called) {
            names[place].get_or_insert(value);
        }
    });
    let name = names.into_iter().flatten().map(str::trim).find(|name| !name.is_empty())?;
    let content = content.filter(|_| ending != Ending::CutOff)?;
    Some((unescape_attribute(name), unescape_attribute(content)))
}
