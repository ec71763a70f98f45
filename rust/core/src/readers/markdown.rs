//! The title that a Markdown document states.

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use crate::document::StatedTitle;
use crate::text::{BOM, first_line, head, line_breaks, skip_space};

/// A title stands near the top.
const READ_BYTES: usize = 16 << 10;

/// The `title` of its front matter, or else its first heading of the first level.
///
/// A lower heading counts if the document starts with it.
pub fn stated_title(markdown: &str) -> Option<StatedTitle> {
    let start = head(markdown.trim_start_matches(BOM).trim_start(), READ_BYTES)
        .replace("\r\n", "\n")
        .replace('\r', "\n");
    let options = Options::ENABLE_YAML_STYLE_METADATA_BLOCKS
        | Options::ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS
        | Options::ENABLE_HEADING_ATTRIBUTES;
    let (mut events, mut is_first) = (Parser::new_ext(&start, options), true);
    while let Some(event) = events.next() {
        let (text, source) = match event {
            Event::Start(Tag::MetadataBlock(kind)) => {
                let fields = text_until(&mut events, TagEnd::MetadataBlock(kind));
                (title_field(&fields).unwrap_or_default(), "front matter")
            }
            Event::Start(Tag::Heading { level, .. }) if is_first || level == HeadingLevel::H1 => {
                (text_until(&mut events, TagEnd::Heading(level)), "heading")
            }
            Event::Start(Tag::Paragraph) => {
                // A row of badges has no text, and leaves the next heading the first.
                is_first &= text_until(&mut events, TagEnd::Paragraph).trim().is_empty();
                continue;
            }
            _ => continue,
        };
        if text.contains(char::is_alphanumeric) {
            let text = Vec::from_iter(text.split_whitespace()).join(" ");
            return Some(StatedTitle { text, source, weight: 1.0 });
        }
    }
    None
}

/// Whether a text of no known kind opens as Markdown does, and not as a script's comment.
pub fn opens_as_markdown(text: &str) -> bool {
    let start = head(text.trim_start_matches(BOM).trim_start(), READ_BYTES);
    match first_line(start).trim_end() {
        "---" | "+++" => true,
        line => line.starts_with("# ") && starts_with_blank_line(&start[line.len()..]),
    }
}

/// `rest` starts at the end of the line above.
fn starts_with_blank_line(rest: &str) -> bool {
    line_breaks(&rest[..skip_space(rest, 0)]) > 1
}

/// The words up to `end`, without markup and without the descriptions of images.
fn text_until<'m>(events: &mut impl Iterator<Item = Event<'m>>, end: TagEnd) -> String {
    let (mut text, mut images) = (String::new(), 0);
    for event in events.take_while(|event| *event != Event::End(end)) {
        match event {
            Event::Start(Tag::Image { .. }) => images += 1,
            Event::End(TagEnd::Image) => images -= 1,
            Event::Text(words) | Event::Code(words) if images == 0 => text.push_str(&words),
            Event::SoftBreak | Event::HardBreak => text.push(' '),
            _ => {}
        }
    }
    text
}

/// The value of the top-level `title`, in YAML or TOML.
///
/// Only that field is read, as front matter is often no valid YAML in its other fields.
fn title_field(fields: &str) -> Option<String> {
    let mut lines = fields.lines();
    let first = lines.find_map(|line| {
        let (key, value) = line.split_once([':', '='])?;
        key.trim_end().eq_ignore_ascii_case("title").then(|| value.trim())
    })?;
    let continued = lines.take_while(|line| line.starts_with([' ', '\t'])).map(str::trim);
    let is_block = matches!(first, ">" | ">-" | "|" | "|-");
    let pieces = (!is_block).then_some(first).into_iter().chain(continued);
    let value = Vec::from_iter(pieces).join(" ");
    Some(unquoted(value.trim()))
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
