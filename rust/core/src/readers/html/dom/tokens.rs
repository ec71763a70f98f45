//! The scanner's pieces in the form that the tree holds.

use html5ever::tendril::StrTendril;
use html5ever::{Attribute, LocalName, QualName, ns};

use super::limits::{DomError, MAX_ATTRIBUTES};
use super::tree::Syntax;
use crate::readers::html::scanner::{Ending, Name, Scanner};

/// In lower case for HTML.
pub(super) fn name_of(name: Name, syntax: Syntax) -> LocalName {
    let written = str::from_utf8(name.bytes).expect("names are cut at ASCII bytes");
    if syntax == Syntax::Html && name.bytes.iter().any(u8::is_ascii_uppercase) {
        return written.to_ascii_lowercase().into();
    }
    written.into()
}

pub(super) fn decoded(text: &str) -> StrTendril {
    StrTendril::from_slice(&htmlize::unescape(text))
}

/// The attributes of the tag that has just begun. Of two with one name, the first counts.
pub(super) fn attributes(
    scanner: &mut Scanner,
    syntax: Syntax,
) -> Result<(Vec<Attribute>, Ending), DomError> {
    let (mut found, mut count) = (Vec::<Attribute>::new(), 0);
    let ending = scanner.attributes(|name, value| {
        count += 1;
        if count > MAX_ATTRIBUTES {
            return;
        }
        let name = name_of(name, syntax);
        if found.iter().all(|earlier| earlier.name.local != name) {
            let value = StrTendril::from_slice(&htmlize::unescape_attribute(value));
            found.push(Attribute { name: QualName::new(None, ns!(), name), value });
        }
    });
    if count > MAX_ATTRIBUTES { Err(DomError::TooManyAttributes) } else { Ok((found, ending)) }
}

/// The text of a declaration that is a CDATA section.
pub(super) fn cdata(declaration: &str) -> Option<&str> {
    let inside = declaration.strip_prefix("<![CDATA[")?;
    Some(inside.strip_suffix("]]>").unwrap_or(inside))
}
