//! The fields that open a Markdown file, in YAML or TOML.
//!
//! Only the wanted ones are read, as front matter is often no valid YAML in its other fields.

use crate::document::{Day, Metadata};

/// All but the title, which may come from a heading too.
pub(super) fn metadata(fields: &str) -> Metadata {
    let first_of = |keys: &[&str]| keys.iter().find_map(|key| text(fields, key));
    let authors = ["author", "authors"].iter().find_map(|key| lines_of(fields, key));
    Metadata {
        title: None,
        description: first_of(&["description", "summary"]),
        creator: authors.map(|lines| names(&lines).join("; ")).filter(|own| !own.is_empty()),
        date: first_of(&["date", "published", "pubdate"]).and_then(|own| Day::first_in(&own)),
        language: first_of(&["lang", "language"])
            .and_then(|own| crate::document::language_tag(&own)),
    }
}

/// The value of a top-level `key`.
pub(super) fn text(fields: &str, key: &str) -> Option<String> {
    Some(unquoted(lines_of(fields, key)?.join(" ").trim())).filter(|own| !own.is_empty())
}

fn lines_of<'f>(fields: &'f str, wanted: &str) -> Option<Vec<&'f str>> {
    let mut lines = fields.lines();
    let first = lines.find_map(|line| {
        let (key, value) = line.split_once([':', '='])?;
        key.trim_end().eq_ignore_ascii_case(wanted).then(|| value.trim())
    })?;
    let continued = lines.take_while(|line| line.starts_with([' ', '\t', '-'])).map(str::trim);
    let is_block = matches!(first, "" | ">" | ">-" | "|" | "|-");
    Some((!is_block).then_some(first).into_iter().chain(continued).collect())
}

/// One name, a list of them, or a list of people who each have a `name`.
fn names(lines: &[&str]) -> Vec<String> {
    let whole = lines.join(" ");
    let items = match whole.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        Some(inside) => Vec::from_iter(inside.split(',')),
        None => Vec::from_iter(lines.iter().map(|line| line.trim_start_matches('-'))),
    };
    let name = |item: &str| match item.trim().split_once(": ") {
        Some((key, name)) => (key == "name").then(|| unquoted(name)),
        None => Some(unquoted(item.trim())).filter(|own| !own.is_empty() && !own.ends_with(':')),
    };
    items.into_iter().filter_map(name).collect()
}

fn unquoted(value: &str) -> String {
    if value.starts_with('"') {
        // Both formats escape as JSON does.
        let mut strings = serde_json::Deserializer::from_str(value).into_iter();
        return strings
            .next()
            .and_then(Result::ok)
            .unwrap_or_else(|| value.trim_matches('"').into());
    }
    match value.strip_prefix('\'').and_then(|rest| rest.rsplit_once('\'')) {
        Some((inside, _comment)) => inside.replace("''", "'"),
        None => value.split(" #").next().unwrap_or_default().into(),
    }
}
