//! Markdown: its title, its headings and its blocks.

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

mod blocks;
mod front_matter;

pub use blocks::append;

use super::{html, opening};
use crate::document::outline::Landmark;
use crate::document::{BlockKind, Detail, Metadata, StatedTitle, one_line};
use crate::text::{BOM, first_line, line_breaks, skip_space, span_of, with_line_feeds};

/// Enough to tell its language.
const PROSE_BYTES: usize = 1 << 10;
const OPTIONS: Options = Options::ENABLE_YAML_STYLE_METADATA_BLOCKS
    .union(Options::ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS)
    .union(Options::ENABLE_HEADING_ATTRIBUTES)
    .union(Options::ENABLE_TABLES)
    .union(Options::ENABLE_MATH);

/// What its front matter says, apart from the title, and the start of its prose.
pub fn description(markdown: &str) -> (Metadata, String) {
    let start = with_line_feeds(opening(markdown));
    let (mut metadata, mut prose) = (Metadata::default(), String::new());
    let mut events = Parser::new_ext(&start, OPTIONS);
    while let Some(event) = events.next().filter(|_| prose.len() < PROSE_BYTES) {
        match event {
            Event::Start(Tag::MetadataBlock(kind)) => {
                metadata =
                    front_matter::metadata(&text_until(&mut events, TagEnd::MetadataBlock(kind)));
            }
            Event::Start(tag @ (Tag::Paragraph | Tag::Item)) => {
                prose.extend([&text_until(&mut events, tag.to_end()), " "]);
            }
            _ => {}
        }
    }
    (metadata, prose)
}

/// The `title` of its front matter, or else its first heading of the first level.
///
/// A lower heading counts if the document starts with it.
pub fn stated_title(markdown: &str) -> Option<StatedTitle> {
    let start = with_line_feeds(opening(markdown));
    let (mut events, mut is_first) = (Parser::new_ext(&start, OPTIONS), true);
    while let Some(event) = events.next() {
        let (text, source) = match event {
            Event::Start(Tag::MetadataBlock(kind)) => {
                let fields = text_until(&mut events, TagEnd::MetadataBlock(kind));
                (front_matter::text(&fields, "title").unwrap_or_default(), "front matter")
            }
            Event::Start(Tag::Heading { level, .. }) if is_first || level == HeadingLevel::H1 => {
                (text_until(&mut events, TagEnd::Heading(level)), "heading")
            }
            Event::Start(Tag::HtmlBlock) => {
                (heading_in(&html_block(&mut events), is_first).unwrap_or_default(), "heading")
            }
            Event::Start(Tag::Paragraph) => {
                // A row of badges has no text, and leaves the next heading the first.
                is_first &= text_until(&mut events, TagEnd::Paragraph).trim().is_empty();
                continue;
            }
            _ => continue,
        };
        if text.contains(char::is_alphanumeric) {
            return Some(StatedTitle { text: one_line(&text), source: source.into(), weight: 1.0 });
        }
    }
    None
}

/// The markup of the block of HTML that has just begun.
fn html_block<'m>(events: &mut impl Iterator<Item = Event<'m>>) -> String {
    let lines = events.map_while(|event| match event {
        Event::Html(line) | Event::Text(line) => Some(line.into_string()),
        _ => None,
    });
    lines.collect()
}

/// Authors write a heading in HTML to centre or colour it.
fn heading_in(markup: &str, is_first: bool) -> Option<String> {
    let part = html::parse_part(markup, Detail::Text);
    let counts = |kind| matches!(kind, BlockKind::Heading(level) if level == 1 || is_first);
    part.blocks.iter().find(|block| counts(block.kind)).map(|block| part.text_in(block).into())
}

/// The headings, with their places in the source.
pub(crate) fn landmarks(markdown: &str) -> Vec<Landmark> {
    let source = markdown.trim_start_matches(BOM);
    let mut events = Parser::new_ext(source, OPTIONS).into_offset_iter();
    let mut landmarks = Vec::new();
    while let Some((event, span)) = events.next() {
        let (level, title) = match event {
            Event::Start(Tag::Heading { level, .. }) => {
                let inside = &mut events.by_ref().map(|(event, _)| event);
                (level as u8, text_until(inside, TagEnd::Heading(level)))
            }
            Event::Start(Tag::HtmlBlock) => {
                (1, heading_in(&source[span.clone()], false).unwrap_or_default())
            }
            _ => continue,
        };
        if !title.trim().is_empty() {
            // With any mark of the list or the quotation that it is in.
            let line = source[..span.start].rfind(['\n', '\r']).map_or(0, |at| at + 1);
            let span = span_of(markdown, source[line..span.end].trim());
            landmarks.push(Landmark::heading(level, &title, span));
        }
    }
    landmarks
}

/// The words of a heading that we have written, where braces at the end are no attributes.
pub(crate) fn written_heading(markdown: &str) -> Option<String> {
    let mut events = Parser::new_ext(markdown, OPTIONS - Options::ENABLE_HEADING_ATTRIBUTES);
    let level = events.find_map(|event| match event {
        Event::Start(Tag::Heading { level, .. }) => Some(level),
        _ => None,
    })?;
    Some(text_until(&mut events, TagEnd::Heading(level)))
}

/// Whether a text of no known kind opens as Markdown does, and not as a script's comment.
pub fn opens_as_markdown(text: &str) -> bool {
    let start = opening(text);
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
    for event in events {
        match event {
            Event::End(own) if own == end && images == 0 => break,
            Event::Start(Tag::Image { .. }) => images += 1,
            Event::End(TagEnd::Image) => images -= 1,
            Event::Text(words) | Event::Code(words) if images == 0 => text.push_str(&words),
            Event::InlineMath(source) => text.extend(["$", &source, "$"]),
            Event::SoftBreak | Event::HardBreak => text.push(' '),
            _ => {}
        }
    }
    text
}
