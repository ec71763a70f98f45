//! The scanner's pieces in the form that the tree holds.

use std::borrow::Cow;

use html5ever::tendril::StrTendril;
use html5ever::{Attribute, LocalName, QualName, ns};

use super::limits::{DomError, MAX_ATTRIBUTES};
use super::tree::Syntax;
use crate::lexicon::mix;
use crate::readers::html::scanner::{Ending, Name, Scanner};
use crate::text::span_of;

const RECENT_NAMES: usize = 128;

/// Makes the names and texts of one document.
pub(super) struct Pieces<'m> {
    markup: &'m str,
    /// A copy, of which texts are slices, so that none needs memory of its own.
    shared: StrTendril,
    syntax: Syntax,
    /// A page has few names, and html5ever's table of all names is slow to ask.
    recent: [Option<(&'m [u8], LocalName)>; RECENT_NAMES],
}

impl<'m> Pieces<'m> {
    pub(super) fn new(markup: &'m str, syntax: Syntax) -> Self {
        Self { markup, shared: markup.into(), syntax, recent: [const { None }; RECENT_NAMES] }
    }

    /// In lower case for HTML.
    #[inline]
    pub(super) fn name(&mut self, name: Name<'m>) -> LocalName {
        match &mut self.recent[mix(0, name.key) as usize % RECENT_NAMES] {
            Some((written, known)) if written.iter().eq(name.bytes) => known.clone(),
            slot => slot.insert((name.bytes, interned(name, self.syntax))).1.clone(),
        }
    }

    /// `text` is a slice of the markup, or empty.
    pub(super) fn verbatim(&self, text: &str) -> StrTendril {
        if text.is_empty() {
            return StrTendril::new();
        }
        // The limit on the markup's size keeps both within 32 bits.
        self.shared.subtendril(span_of(self.markup, text).start as u32, text.len() as u32)
    }

    pub(super) fn decoded(&self, text: &str) -> StrTendril {
        self.unescaped(text, |text| htmlize::unescape(text))
    }

    #[inline]
    fn unescaped(&self, text: &str, unescape: impl Fn(&str) -> Cow<str>) -> StrTendril {
        match memchr::memchr(b'&', text.as_bytes()) {
            Some(_) => StrTendril::from_slice(&unescape(text)),
            None => self.verbatim(text),
        }
    }

    /// The attributes of the tag that has just begun. Of two with one name, the first counts.
    pub(super) fn attributes(
        &mut self,
        scanner: &mut Scanner<'m>,
    ) -> Result<(Vec<Attribute>, Ending), DomError> {
        let (mut found, mut count) = (Vec::<Attribute>::new(), 0);
        let ending = scanner.attributes(|name, value| {
            count += 1;
            if count > MAX_ATTRIBUTES {
                return;
            }
            let name = self.name(name);
            if found.iter().all(|earlier| earlier.name.local != name) {
                let value = self.unescaped(value, |value| htmlize::unescape_attribute(value));
                found.push(Attribute { name: QualName::new(None, ns!(), name), value });
            }
        });
        if count > MAX_ATTRIBUTES { Err(DomError::TooManyAttributes) } else { Ok((found, ending)) }
    }
}

fn interned(name: Name, syntax: Syntax) -> LocalName {
    let written = str::from_utf8(name.bytes).expect("names are cut at ASCII bytes");
    if syntax == Syntax::Html && name.bytes.iter().any(u8::is_ascii_uppercase) {
        return written.to_ascii_lowercase().into();
    }
    written.into()
}

/// The text of a declaration that is a CDATA section.
pub(super) fn cdata(declaration: &str) -> Option<&str> {
    let inside = declaration.strip_prefix("<![CDATA[")?;
    Some(inside.strip_suffix("]]>").unwrap_or(inside))
}
