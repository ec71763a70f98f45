//! What kind of document a row is and, for a web page, its text, headline and metadata.

use std::borrow::Cow;
use std::marker::PhantomData;

use arrow_array::ArrayRef;
use pyo3::prelude::*;
use rubricate_core::document::{Extent, Parsed};
use rubricate_core::readers::{decoding, html, kind, markdown};

use super::{Hints, Kernel};
use crate::arrow::export::{Pieces, Value, field, structs};
use crate::errors::Cause;
use crate::parallel::Control;

/// The attributes of a `rubricate.formats.parsed.Request`.
#[derive(Clone, Copy, FromPyObject)]
pub struct Request {
    main_content: bool,
    is_eager: bool,
    explains: bool,
    lists_fields: bool,
}

/// Its hints are the reference and the declared content type.
pub struct Read<I: ?Sized> {
    request: Request,
    is_file: bool,
    input: PhantomData<fn(&I)>,
}

/// The fields of a `rubricate.formats.parsed.Parsed`.
#[derive(Default, IntoPyObject)]
pub struct Reading {
    /// `None` for binary data.
    content_type: Option<String>,
    /// `None` if the content is its own text.
    text: Option<String>,
    title: Option<String>,
    description: Option<String>,
    creator: Option<String>,
    language: Option<String>,
    headline: Option<String>,
    headline_source: Option<String>,
    /// What to generate a title from, where there is no headline and that is not `text`.
    main_text: Option<String>,
    /// Each `<meta>` tag's name and content, as JSON.
    listed_fields: Option<String>,
    stated_titles: Option<Vec<(String, &'static str, f32)>>,
}

impl<I: ?Sized> Read<I> {
    pub fn new(request: Request, is_file: bool) -> Self {
        Self { request, is_file, input: PhantomData }
    }

    fn read(&self, text: &str, hints: Hints) -> Reading {
        let declared = hints[1].map(str::to_ascii_lowercase);
        let hints = kind::Hints {
            reference: hints[0],
            declared: declared.as_deref(),
            is_file: self.is_file,
            is_eager: self.request.is_eager,
        };
        let content_type = kind::of_text(text, hints);
        let reading = match content_type {
            kind::HTML => self.of_page(text),
            kind::MARKDOWN => self.of_markdown(text),
            _ => Reading::default(),
        };
        Reading { content_type: Some(content_type.into()), ..reading }
    }

    fn of_page(&self, text: &str) -> Reading {
        let listed = || serde_json::json!(html::meta_tags(text)).to_string();
        let listed_fields = self.request.lists_fields.then(listed);
        Reading { listed_fields, ..self.of_parsed(html::parse(text)) }
    }

    fn of_markdown(&self, text: &str) -> Reading {
        let stated_titles = Vec::from_iter(markdown::stated_title(text));
        let reading = self.of_parsed(Parsed { stated_titles, ..Default::default() });
        Reading { title: reading.headline.clone(), text: None, main_text: None, ..reading }
    }

    fn of_parsed(&self, parsed: Parsed) -> Reading {
        let Request { main_content, explains, .. } = self.request;
        let headline = parsed.headline();
        let needs_main = headline.is_none() && !main_content;
        let weighed =
            parsed.stated_titles.iter().map(|one| (one.text.clone(), one.source, one.weight));
        Reading {
            content_type: None,
            listed_fields: None,
            text: Some(parsed.text_of(if main_content { Extent::Main } else { Extent::Readable })),
            headline: headline.map(|title| title.text.clone()),
            headline_source: headline.map(|title| title.source.into()),
            main_text: needs_main.then(|| parsed.text_of(Extent::Main)),
            stated_titles: explains.then(|| weighed.collect()),
            title: parsed.title,
            description: parsed.description,
            creator: parsed.creator,
            language: parsed.language,
        }
    }
}

impl Kernel for Read<str> {
    type Input = str;
    type Output<'t> = Reading;

    fn apply(&self, text: &str, hints: Hints) -> Result<Reading, Cause> {
        Ok(self.read(text, hints))
    }
}

impl Kernel for Read<[u8]> {
    type Input = [u8];
    type Output<'t> = Reading;

    fn apply(&self, bytes: &[u8], hints: Hints) -> Result<Reading, Cause> {
        let Some(text) = decoding::decode(bytes, hints[1]) else { return Ok(Reading::default()) };
        let mut reading = self.read(&text, hints);
        let has_own_reader = reading.content_type.as_deref().is_some_and(kind::has_own_reader);
        if let (Cow::Owned(decoded), None, false) = (text, &reading.text, has_own_reader) {
            reading.text = Some(decoded);
        }
        Ok(reading)
    }
}

impl Value for Reading {
    /// Without the stated titles, which only one document's explanation shows.
    fn array(pieces: Pieces<Self>, control: &Control) -> Result<ArrayRef, Cause> {
        let strings = |get: fn(&Self) -> &Option<String>| {
            field(&pieces, control, |row| get(row).as_deref().map(Cow::Borrowed))
        };
        let fields = [
            ("content_type", strings(|row| &row.content_type)?),
            ("text", strings(|row| &row.text)?),
            ("title", strings(|row| &row.title)?),
            ("description", strings(|row| &row.description)?),
            ("creator", strings(|row| &row.creator)?),
            ("language", strings(|row| &row.language)?),
            ("headline", strings(|row| &row.headline)?),
            ("headline_source", strings(|row| &row.headline_source)?),
            ("main_text", strings(|row| &row.main_text)?),
            ("listed_fields", strings(|row| &row.listed_fields)?),
        ];
        Ok(structs(&pieces, fields))
    }
}
