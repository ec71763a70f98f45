//! Strings, boxes and trees among a PDF's objects.

use hayro_font::kurbo::Rect;
use hayro_syntax::object::{self, Array, Dict, Object};

/// So many nodes of a tree are visited, which ends a walk that goes in circles.
pub(super) const MAX_NODES: usize = 20_000;
/// What the codes from 0x80 to 0xa0 are in PDFDocEncoding, which otherwise is Latin-1.
const OWN_CODES: &str = "•†‡…—–ƒ⁄‹›−‰„“”‘’‚™ﬁﬂŁŒŠŸŽıłœšž €";

/// A text string, which is in Unicode if it has a mark.
pub(super) fn text_of(bytes: &[u8]) -> String {
    let marked =
        encoding_rs::Encoding::for_bom(bytes).map(|(encoding, _)| encoding.decode(bytes).0);
    let own = |&byte: &u8| {
        byte.checked_sub(0x80)
            .and_then(|at| OWN_CODES.chars().nth(at.into()))
            .unwrap_or(byte.into())
    };
    match (marked, str::from_utf8(bytes)) {
        (Some(text), _) => text.trim_end_matches(char::REPLACEMENT_CHARACTER).into(),
        (None, Ok(text)) => text.into(),
        (None, Err(_)) => bytes.iter().map(own).collect(),
    }
}

pub(super) fn line_of(dict: &Dict, key: &str) -> Option<String> {
    tidied(&text_of(&dict.get::<object::String>(key)?))
}

/// On one line and without control characters. `None` if nothing is left.
pub(super) fn tidied(text: &str) -> Option<String> {
    let is_unseen =
        |c: char| (c.is_control() && !c.is_whitespace()) || matches!(c, '\u{ad}' | '\u{feff}');
    Some(crate::document::one_line(&text.replace(is_unseen, ""))).filter(|own| !own.is_empty())
}

pub(super) fn rect_of(dict: &Dict, key: &str) -> Option<Rect> {
    let object::Rect { x0, y0, x1, y1 } = dict.get(key)?;
    Some(Rect::new(x0, y0, x1, y1).abs())
}

/// The arrays of keys and values in a tree of names or of numbers, in order.
pub(super) fn leaves<'a>(root: Dict<'a>, key: &'static str) -> impl Iterator<Item = Array<'a>> {
    let mut open = vec![root];
    let nodes = std::iter::from_fn(move || {
        let node = open.pop()?;
        let kids = Vec::from_iter(
            node.get::<Array>("Kids")
                .iter()
                .flat_map(Array::iter::<Dict>)
                .take(MAX_NODES - open.len().min(MAX_NODES)),
        );
        open.extend(kids.into_iter().rev());
        Some(node)
    });
    nodes.take(MAX_NODES).filter_map(move |node| node.get(key))
}

/// The value of `key` in a form field, or in the nearest field above it that has one.
pub(super) fn inherited<'a>(field: &Dict<'a>, key: &str) -> Option<Object<'a>> {
    const MAX_DEPTH: usize = 32;
    let fields = std::iter::successors(Some(field.clone()), |own| own.get("Parent"));
    fields.take(MAX_DEPTH).find_map(|own| own.get(key))
}
