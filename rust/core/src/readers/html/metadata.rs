//! What a page says about itself, in `<title>`, `<meta>` and JSON-LD.

use memchr::memmem;
use serde_json::Value;

use super::attributes::values_of;
use super::scanner::Scanner;
use super::tags::Tag;
use super::writer::is_invisible;
use crate::document::language_tag;
use crate::text::{head, tail};

/// A page that has more of either is a list of other pages, or is broken.
const MAX_META_TAGS: usize = 512;
const MAX_LINKED_DATA: usize = 16;
/// So many places of a key in the JSON-LD are read, and so many names at one place.
const MAX_PLACES: usize = 16;
const MAX_NAMES: usize = 32;
/// No title, name or summary is longer.
const MAX_VALUE_BYTES: usize = 4096;

/// Values are kept as they were written, since few of them are ever asked for.
#[derive(Debug, Default)]
pub(crate) struct Metadata<'h> {
    title: Option<&'h str>,
    language: &'h str,
    canonical: &'h str,
    /// Each `<meta>` tag's name and content.
    named: Vec<(&'h str, &'h str)>,
    linked_data: Vec<&'h str>,
    /// Each `datetime`, with its place in the page's text.
    pub(super) times: Vec<(usize, &'h str)>,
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
        own.filter_map(|(_, content)| plain(content))
    }

    /// The raw content of each `<meta>` tag whose name has that `end`, in any letter case.
    pub(crate) fn ending_in(&self, end: &str) -> impl Iterator<Item = &'h str> {
        let ends_so = |name: &str| tail(name, end.len()).eq_ignore_ascii_case(end);
        self.named.iter().filter(move |(name, _)| ends_so(name)).map(|(_, content)| *content)
    }

    /// The content of the `<meta>` tag with the earliest of `names`.
    pub(crate) fn named(&self, names: &[&str]) -> Option<String> {
        names.iter().find_map(|name| self.all_named(name).next())
    }

    /// The texts or names at the first `key` of the JSON-LD that has any. `key` has its quotes.
    ///
    /// Only those values are parsed: the rest is often long, and often no valid JSON.
    pub(crate) fn linked(&self, key: &str) -> Vec<String> {
        let values = self.after_each(key).filter_map(value_at);
        let mut found = values.map(|value| match &value {
            Value::Array(items) => {
                items.iter().take(MAX_NAMES).filter_map(|one| self.name_in(one)).collect()
            }
            one => Vec::from_iter(self.name_in(one)),
        });
        found.find(|names| !names.is_empty()).unwrap_or_default()
    }

    /// The text at the first `key`, if it has more than `least` bytes.
    pub(crate) fn long_text(&self, key: &str, least: usize) -> Option<String> {
        if self.linked_data.iter().all(|json| json.len() <= least) {
            return None;
        }
        let json = self.after_each(key).next()?.trim_ascii_start().strip_prefix(':')?;
        // Templates leave line breaks in strings, which JSON does not allow.
        let json = json.trim_ascii_start().replace('\n', "\\n").replace(['\r', '\t'], " ");
        let text: String = serde_json::Deserializer::from_str(&json).into_iter().next()?.ok()?;
        (text.len() > least).then_some(text)
    }

    /// The JSON-LD that follows each of the first places that have `text`.
    fn after_each(&self, text: &str) -> impl Iterator<Item = &'h str> {
        let places = self.linked_data.iter().flat_map(move |&json| {
            memmem::find_iter(json.as_bytes(), text).map(move |at| &json[at + text.len()..])
        });
        places.take(MAX_PLACES)
    }

    /// A person or a site is a string, an object with a name, or a reference to such an object.
    fn name_in(&self, value: &Value) -> Option<String> {
        match value.as_str().or_else(|| value.get("name")?.as_str()) {
            Some(name) => plain(name),
            None => self.name_of_node(value.get("@id")?.as_str()?),
        }
    }

    /// The name that follows `id` in the same object.
    fn name_of_node(&self, id: &str) -> Option<String> {
        const NAME: &str = "\"name\"";
        let name_after = |rest: &str| {
            let fields = head(rest, MAX_VALUE_BYTES).split(['{', '}']).next()?;
            plain(value_at(&rest[fields.find(NAME)? + NAME.len()..])?.as_str()?)
        };
        let quoted = format!("\"{id}\"");
        // JSON may escape its slashes.
        let escaped = || self.after_each(&quoted.replace('/', "\\/")).find_map(name_after);
        self.after_each(&quoted).find_map(name_after).or_else(escaped)
    }

    /// What the page and the things in it are, in the terms of Open Graph and schema.org.
    pub(crate) fn types(&self) -> impl Iterator<Item = &'h str> {
        let in_tag = self.named.iter().find(|(name, _)| *name == "og:type").map(|own| own.1);
        let linked = self.after_each("\"@type\"").filter_map(|rest| rest.split('"').nth(1));
        in_tag.into_iter().chain(linked)
    }

    /// Whether `name` is a full one, and the JSON-LD says that the site's publisher is a person.
    pub(crate) fn is_personal(&self, name: &str) -> bool {
        let is_person = self.after_each("[\"Person\",\"Organization\"]").next().is_some();
        is_person && name.contains(' ')
    }

    /// The page's own address.
    pub(crate) fn address(&self) -> Option<String> {
        let canonical = tidied(self.canonical).filter(|address| address.contains("//"));
        canonical.or_else(|| self.named(&["og:url"]))
    }

    pub(crate) fn description(&self) -> Option<String> {
        self.named(&[
            "description",
            "dc.description",
            "dcterms.description",
            "og:description",
            "twitter:description",
        ])
    }

    pub(crate) fn language(&self) -> Option<String> {
        let tags = ["content-language", "dc.language", "language", "og:locale"];
        let in_tags = || tags.into_iter().find_map(|tag| language_tag(&self.named(&[tag])?));
        language_tag(self.language).or_else(in_tags)
    }
}

/// The value of the key that ends where `rest` starts.
fn value_at(rest: &str) -> Option<Value> {
    let json = head(rest, MAX_VALUE_BYTES).trim_ascii_start().strip_prefix(':')?;
    serde_json::Deserializer::from_str(json).into_iter().next()?.ok()
}

/// Templates often fill a value with HTML, which is then escaped once more.
fn plain(raw: &str) -> Option<String> {
    let text = tidied(raw)?;
    if text.contains("</") {
        tidied(&super::strip_tags(&text))
    } else if text.contains('&') && text.contains(';') {
        // With no semicolon, `&copy=1` in an address would be taken for a reference.
        tidied(&text)
    } else {
        Some(text)
    }
}

/// A quick test for the usual value: words and single spaces, with nothing to take out.
fn is_tidy(text: &str) -> bool {
    let bytes = text.as_bytes();
    // These do not stop early, so that they compile to vector code.
    let has_control = bytes.iter().fold(false, |found, &byte| found | (byte < b' '));
    let pairs = bytes.iter().zip(bytes.iter().skip(1));
    let has_gap =
        pairs.fold(false, |found, (&one, &next)| found | ((one == b' ') & (next == b' ')));
    let is_odd = |c: char| !c.is_ascii() && (c.is_whitespace() || is_invisible(c));
    let has_odd = !text.is_ascii() && text.contains(is_odd);
    !(text.is_empty() || has_control || has_gap || has_odd) && text.trim_ascii() == text
}

/// With character references decoded and white space collapsed. `None` if nothing is left.
fn tidied(raw: &str) -> Option<String> {
    let decoded = htmlize::unescape(head(raw.trim_ascii(), MAX_VALUE_BYTES));
    if is_tidy(&decoded) {
        return Some(decoded.into_owned());
    }
    let mut text = String::with_capacity(decoded.len());
    for word in decoded.split_whitespace() {
        if !text.is_empty() {
            text.push(' ');
        }
        word.split(is_invisible).for_each(|piece| text.push_str(piece));
    }
    (!text.is_empty()).then_some(text)
}
