//! The entities that a doctype declares with their text. None is ever fetched from elsewhere.

use std::borrow::Cow;

use foldhash::HashMap;

use crate::readers::ReadError;
use crate::text::head;

const DOCTYPE_BYTES: usize = 64 << 10;
const MAX_NAME_BYTES: usize = 64;
/// An entity may use others, to this depth.
const MAX_DEPTH: usize = 3;
const MAX_ADDED_BYTES: usize = 16 << 20;

/// `source` with their texts in place of their references.
pub(super) fn expanded(source: &str) -> Result<Cow<'_, str>, ReadError> {
    let start = head(source, DOCTYPE_BYTES);
    let subset = start.split_once("<!DOCTYPE").and_then(|(_, rest)| internal_subset(rest));
    let Some(subset) = subset else { return Ok(source.into()) };
    let texts: HashMap<_, _> = subset.split("<!ENTITY").skip(1).filter_map(declared).collect();
    let body = crate::text::span_of(source, subset).end;
    let (mut rest, limit) = (Cow::from(&source[body..]), source.len() + MAX_ADDED_BYTES);
    for _ in 0..MAX_DEPTH {
        rest = replaced(&rest, &texts, limit)?.into();
    }
    Ok([&source[..body], &rest].concat().into())
}

fn internal_subset(doctype: &str) -> Option<&str> {
    let mut ends = doctype.match_indices(']').map(|(at, _)| at);
    ends.find(|at| doctype[at + 1..].trim_start().starts_with('>')).map(|at| &doctype[..at])
}

/// The name and the text in ` name "text">`.
fn declared(declaration: &str) -> Option<(&str, &str)> {
    let (name, rest) = declaration.trim_start().split_once(char::is_whitespace)?;
    let (quote, rest) = rest.trim_start().split_at_checked(1)?;
    Some((name, rest.split_once(quote).filter(|_| ["\"", "'"].contains(&quote))?.0))
}

fn replaced(source: &str, texts: &HashMap<&str, &str>, limit: usize) -> Result<String, ReadError> {
    let mut pieces = source.split('&');
    let mut whole = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let name = head(piece, MAX_NAME_BYTES).split_once(';').map(|(name, _)| name);
        match name.and_then(|name| texts.get_key_value(name)) {
            Some((name, text)) => whole.extend([*text, &piece[name.len() + 1..]]),
            None => whole.extend(["&", piece]),
        }
        if whole.len() > limit {
            return Err(ReadError::TooLarge("its entities add over 16 MB"));
        }
    }
    Ok(whole)
}
