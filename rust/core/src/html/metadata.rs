//! What a page says about itself, in `<title>`, `<meta>` and JSON-LD.

use memchr::memmem;
use serde_json::Value;

use super::attributes::values_of;
use super::scanner::Scanner;
use super::tags::Tag;

/// A page that has more of either is a list of other pages, or is broken.
const MAX_META_TAGS: usize = 512;
const MAX_LINKED_DATA: usize = 16;
/// No title, name or summary is longer.
const MAX_VALUE_BYTES: usize = 4096;

/// Values are kept as they were written, since few of them are ever asked for.
#[derive(Debug, Default)]
pub(crate) struct Metadata<'h> {
    title: Option<&'h str>,
    language: &'h str,
    /// The page's own address.
    pub(crate) canonical: &'h str,
    /// Each `<meta>` tag's name and content.
    named: Vec<(&'h str, &'h str)>,
    linked_data: Vec<&'h str>,
}

impl<'h> Metadata<'h> {
    pub(super) fn read_tag(&mut self, tag: Tag, scanner: &mut Scanner<'h>) {
        match tag {
            Tag::Html => {
                let ([language, in_xml], _) = values_of(scanner, ["lang", "xml:lang"]);
                let stated = [self.language, language, in_xml];
                self.language = stated.into_iter().find(|one| !one.is_empty()).unwrap_or("");
            }
            Tag::Meta => {
                let wanted = ["content", "name", "property", "itemprop", "http-equiv"];
                let ([content, names @ ..], _) = values_of(scanner, wanted);
                if self.named.len() < MAX_META_TAGS {
                    let names = names.into_iter().filter(|name| !name.is_empty());
                    self.named.extend(names.map(|name| (name, content)));
                }
            }
            _ => {
                let ([relation, address], _) = values_of(scanner, ["rel", "href"]);
                if relation == "canonical" {
                    self.canonical = address;
                }
            }
        }
    }

    pub(super) fn read_title(&mut self, content: &'h str) {
        if self.title.is_none() && !content.trim().is_empty() {
            self.title = Some(content);
        }
    }

    pub(super) fn read_script(&mut self, kind: &str, content: &'h str) {
        if kind.eq_ignore_ascii_case("application/ld+json")
            && self.linked_data.len() < MAX_LINKED_DATA
        {
            self.linked_data.push(content);
        }
    }

    pub(crate) fn title(&self) -> Option<String> {
        tidied(self.title?)
    }

    /// The content of each `<meta>` tag called `name`.
    pub(crate) fn all_named(&self, name: &str) -> impl Iterator<Item = String> {
        let own = self.named.iter().filter(move |(own, _)| own.eq_ignore_ascii_case(name));
        own.filter_map(|(_, content)| tidied(content))
    }

    /// The content of the `<meta>` tag with the earliest of `names`.
    pub(crate) fn named(&self, names: &[&str]) -> Option<String> {
        names.iter().find_map(|name| self.all_named(name).next())
    }

    /// The text or name at each `key` of the JSON-LD, where `key` has its quotes.
    ///
    /// Only those values are parsed: the rest is often long, and often no valid JSON.
    pub(crate) fn linked(&self, key: &str) -> impl Iterator<Item = String> {
        let places = self.linked_data.iter().flat_map(move |json| {
            memmem::find_iter(json.as_bytes(), key).map(move |at| &json[at + key.len()..])
        });
        places.take(MAX_LINKED_DATA).filter_map(|rest| {
            let json =
                crate::text::head(rest.trim_ascii_start().strip_prefix(':')?, MAX_VALUE_BYTES);
            let value = serde_json::Deserializer::from_str(json).into_iter().next()?.ok()?;
            tidied(name_in(&value)?)
        })
    }

    pub(crate) fn description(&self) -> Option<String> {
        self.named(&["description", "dc.description", "og:description", "twitter:description"])
    }

    pub(crate) fn creator(&self) -> Option<String> {
        let names =
            ["author", "dc.creator", "dcterms.creator", "citation_author", "article:author"];
        let in_tags = names.into_iter().flat_map(|name| self.all_named(name));
        // `article:author` is often the address of a profile.
        in_tags.chain(self.linked("\"author\"")).find(|name| !name.contains("://"))
    }

    pub(crate) fn language(&self) -> Option<String> {
        let in_tags = || self.named(&["content-language", "dc.language", "og:locale"]);
        Some(tidied(self.language).or_else(in_tags)?.replace('_', "-"))
    }
}

/// JSON-LD gives a person or a site as a string, an object with a name, or a list of those.
fn name_in(value: &Value) -> Option<&str> {
    match value {
        Value::String(text) => Some(text),
        Value::Array(items) => items.iter().find_map(name_in),
        _ => value.get("name")?.as_str(),
    }
}

/// With character references decoded and white space collapsed. `None` if nothing is left.
fn tidied(raw: &str) -> Option<String> {
    let decoded = htmlize::unescape(crate::text::head(raw, MAX_VALUE_BYTES));
    let mut text = String::with_capacity(decoded.len());
    for word in decoded.split_whitespace() {
        if !text.is_empty() {
            text.push(' ');
        }
        word.split(super::writer::is_invisible).for_each(|piece| text.push_str(piece));
    }
    (!text.is_empty()).then_some(text)
}
