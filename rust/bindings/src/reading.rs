//! What Python asks of a document, and what it gets: the same for every format.

use std::borrow::Cow;

use arrow_array::ArrayRef;
use pyo3::prelude::*;
use rubricate_core::document::{
    Block, BlockKind, Detail, Extent, Outline, Parsed, Written, language_of, stand_ins,
};
use rubricate_core::titles::confidence;

use crate::arrow::export::{Pieces, Value, field, structs};
use crate::errors::Cause;
use crate::kernels::title::rounded;
use crate::parallel::Control;

/// The attributes of a `rubricate.formats.requests.Request`.
#[derive(Clone, Copy, FromPyObject)]
pub struct Request {
    pub main_content: bool,
    pub as_markdown: bool,
    pub only_headline: bool,
    pub is_eager: bool,
    pub explains: bool,
    pub lists_blocks: bool,
    pub lists_fields: bool,
    pub describes: bool,
    pub only_text: bool,
}

impl Request {
    pub fn detail(self) -> Detail {
        match self {
            Self { only_headline: true, .. } => Detail::Headline,
            Self { as_markdown: false, lists_blocks: false, .. } => Detail::Text,
            _ => Detail::Markup,
        }
    }
}

/// A block's text, its kind, and whether it is `kept`, `dropped` or `navigation`.
type Listed = (String, &'static str, &'static str);

/// The fields of a `rubricate.formats.requests.Reading`, where they are described.
#[derive(Default, IntoPyObject)]
pub struct Reading {
    /// `None` for binary data.
    pub content_type: Option<String>,
    /// `None` if the content is its own text.
    pub text: Option<String>,
    pub outline: Option<String>,
    pub plain_text: Option<String>,
    pub main_text: Option<String>,
    pub title: Option<String>,
    pub description: Option<String>,
    pub creator: Option<String>,
    pub date: Option<String>,
    pub language: Option<String>,
    pub headline: Option<String>,
    pub headline_source: Option<String>,
    pub headline_confidence: Option<String>,
    pub unread: Option<String>,
    pub listed_fields: Option<String>,
    pub to: Option<String>,
    pub cc: Option<String>,
    pub bcc: Option<String>,
    pub message_id: Option<String>,
    pub stated_titles: Option<Vec<(String, Cow<'static, str>, f32)>>,
    pub blocks: Option<Vec<Listed>>,
}

impl Reading {
    pub fn of(mut parsed: Parsed, request: Request) -> Self {
        if request.describes {
            let stated = parsed.metadata.language.take();
            parsed.metadata.language = language_of(&parsed.language_sample(), stated);
        }
        let extent = if request.main_content { Extent::Main } else { Extent::Readable };
        let headline = parsed.headline();
        if request.only_headline && headline.is_some() {
            return Self { text: Some(String::new()), ..Self::without_text(parsed, request) };
        }
        let plain = parsed.plain_text(extent);
        let has_more = || parsed.blocks.iter().any(|block| block.extent == Extent::Readable);
        let needs_main =
            headline.is_none() && !request.main_content && !request.only_text && has_more();
        let (Written { text, outline }, plain_text) = match request.as_markdown {
            true => (parsed.markdown(extent), Some(plain.text)),
            false => (plain, None),
        };
        Self {
            text: Some(text),
            outline: Some(outline.to_json()),
            plain_text,
            main_text: needs_main.then(|| parsed.plain_text(Extent::Main).text),
            ..Self::without_text(parsed, request)
        }
    }

    pub fn without_text(parsed: Parsed, request: Request) -> Self {
        let headline = parsed.headline();
        let weighed = parsed
            .stated_titles
            .iter()
            .map(|own| (own.text.clone(), own.source.clone(), own.weight));
        Self {
            headline: headline.map(|title| title.text.clone()),
            headline_source: headline.map(|title| title.source.to_string()),
            headline_confidence: confidence::of_headline(&parsed)
                .map(|own| rounded(own).to_string()),
            stated_titles: request.explains.then(|| weighed.collect()),
            blocks: request.lists_blocks.then(|| listed(&parsed)),
            unread: (!parsed.unread.is_empty()).then(|| parsed.unread.join("\n")),
            title: parsed.metadata.title,
            description: parsed.metadata.description,
            creator: parsed.metadata.creator.and_then(|names| people_among(&names)),
            date: parsed.metadata.date.map(|day| day.to_string()),
            language: parsed.metadata.language,
            ..Self::default()
        }
    }
}

fn people_among(names: &str) -> Option<String> {
    let people = Vec::from_iter(names.split("; ").filter(|name| !stand_ins::is_no_author(name)));
    (!people.is_empty()).then(|| people.join("; "))
}

fn listed(parsed: &Parsed) -> Vec<Listed> {
    let kept = parsed.at_least(Extent::Main);
    let described = |block: &Block| {
        let kind = match block.kind {
            BlockKind::Heading(_) => "heading",
            BlockKind::Code => "preformatted",
            _ if block.cell.is_some() => "cell",
            _ if parsed.list_depth(block) > 0 => "item",
            _ => "paragraph",
        };
        let verdict = match block.extent {
            extent if extent == kept => "kept",
            Extent::Everything => "navigation",
            _ => "dropped",
        };
        (parsed.text_in(block).trim_start_matches('\n').into(), kind, verdict)
    };
    parsed.blocks.iter().map(described).collect()
}

impl Value for Reading {
    /// Without the stated titles and the blocks, which only one document's explanation shows.
    fn array(pieces: Pieces<Self>, control: &Control) -> Result<ArrayRef, Cause> {
        let strings = |get: fn(&Self) -> &Option<String>| {
            field(&pieces, control, |row| get(row).as_deref().map(Cow::Borrowed))
        };
        let fields = [
            ("content_type", strings(|row| &row.content_type)?),
            ("text", strings(|row| &row.text)?),
            ("outline", strings(|row| &row.outline)?),
            ("plain_text", strings(|row| &row.plain_text)?),
            ("main_text", strings(|row| &row.main_text)?),
            ("title", strings(|row| &row.title)?),
            ("description", strings(|row| &row.description)?),
            ("creator", strings(|row| &row.creator)?),
            ("date", strings(|row| &row.date)?),
            ("language", strings(|row| &row.language)?),
            ("headline", strings(|row| &row.headline)?),
            ("headline_source", strings(|row| &row.headline_source)?),
            ("headline_confidence", strings(|row| &row.headline_confidence)?),
            ("unread", strings(|row| &row.unread)?),
            ("listed_fields", strings(|row| &row.listed_fields)?),
            ("to", strings(|row| &row.to)?),
            ("cc", strings(|row| &row.cc)?),
            ("bcc", strings(|row| &row.bcc)?),
            ("message_id", strings(|row| &row.message_id)?),
        ];
        Ok(structs(&pieces, fields))
    }
}

/// One text of several, each with its outline if it has one, and the outline of that.
#[pyfunction]
pub fn join_texts(parts: Vec<(String, Option<String>)>, are_apart: bool) -> (String, String) {
    let written = |(text, outline): (String, Option<String>)| Written {
        text,
        outline: outline.as_deref().map(Outline::from_json).unwrap_or_default(),
    };
    let Written { text, outline } =
        Written::joined(parts.into_iter().map(written).collect(), are_apart);
    (text, outline.to_json())
}
