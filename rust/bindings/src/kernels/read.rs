//! What kind of document a row is and, for the kinds that are text, its reading.

use std::borrow::Cow;
use std::marker::PhantomData;

use rubricate_core::document::{
    BlockKind, Builder, Metadata, Outline, Parsed, StatedTitle, language_of, language_sample,
};
use rubricate_core::readers::{
    ReadError, decoding, html, kind, markdown, markup_titles, notebook, plain, subtitles, xml,
};

use super::{Hints, Kernel};
use crate::errors::Cause;
use crate::mail;
use crate::reading::{Reading, Request};

/// Its hints are the reference and the declared content type.
pub struct Read<I: ?Sized> {
    request: Request,
    is_file: bool,
    input: PhantomData<fn(&I)>,
}

impl<I: ?Sized> Read<I> {
    pub fn new(request: Request, is_file: bool) -> Self {
        Self { request, is_file, input: PhantomData }
    }

    /// `text` is what `bytes` decode to.
    fn read(&self, text: &str, bytes: &[u8], hints: Hints) -> Result<Reading, ReadError> {
        let (request, declared) = (self.request, hints[1].map(str::to_ascii_lowercase));
        let hints = kind::Hints {
            reference: hints[0],
            declared: declared.as_deref(),
            is_file: self.is_file,
            is_eager: request.is_eager,
        };
        let content_type = kind::of_text(text, hints);
        let reading = match content_type {
            kind::HTML => self.of_page(text, hints.reference),
            kind::MARKDOWN => self.of_markdown(text),
            kind::NOTEBOOK => Reading::of(notebook::parse(text, request.detail())?, request),
            subtitles::WEBVTT | subtitles::SUBRIP => {
                Reading::of(subtitles::parse(text, request.detail()), request)
            }
            kind::MAIL => mail::read_alone(bytes, request)?.unwrap_or_default(),
            other if kind::has_own_reader(other) => Reading::default(),
            other if kind::is_xml(other) => match xml::parse(text, request.detail())? {
                Some(parsed) => Reading::of(parsed, request),
                None => self.of_plain(text, kind::TEXT, None),
            },
            other => self.of_plain(text, other, markup_titles::stated_title(text, hints.reference)),
        };
        Ok(Reading { content_type: Some(content_type.into()), ..reading })
    }

    fn of_page(&self, text: &str, reference: Option<&str>) -> Reading {
        let listed = || serde_json::json!(html::meta_tags(text)).to_string();
        let listed_fields = self.request.lists_fields.then(listed);
        let is_all_text = self.request.only_text && !self.request.main_content;
        let parse = if is_all_text { html::parse_readable } else { html::parse };
        let mut parsed = parse(text, self.request.detail());
        parsed.metadata.date = parsed.metadata.date.or_else(|| html::day_in_address(reference?));
        // A page that shows nothing has its title for a text.
        if let Some(title) = parsed
            .metadata
            .title
            .as_ref()
            .filter(|_| parsed.blocks.is_empty() && !self.request.lists_blocks)
        {
            let mut out = Builder::default();
            out.paragraph(BlockKind::Paragraph, title);
            Parsed { text: parsed.text, blocks: parsed.blocks, .. } = out.finish();
        }
        Reading { listed_fields, ..Reading::of(parsed, self.request) }
    }

    /// It is its own text, and its own Markdown.
    fn of_markdown(&self, text: &str) -> Reading {
        let mut out = self.titled(markdown::stated_title(text));
        if self.request.describes {
            let (stated, prose) = markdown::description(text);
            let (title, language) =
                (out.parsed.metadata.title.take(), language_of(&prose, stated.language));
            out.parsed.metadata = Metadata { title, language, ..stated };
        }
        if self.request.lists_blocks {
            markdown::append(text, &mut out);
        }
        let outline = Some(Outline::OF_MARKDOWN.to_json());
        Reading { outline, ..Reading::without_text(out.finish(), self.request) }
    }

    /// It is its own text.
    fn of_plain(&self, text: &str, content_type: &str, title: Option<StatedTitle>) -> Reading {
        let mut out = self.titled(title);
        let is_prose = content_type == kind::TEXT || !out.parsed.stated_titles.is_empty();
        if self.request.describes && is_prose {
            out.parsed.metadata.language = language_of(&language_sample(text), None);
        }
        if self.request.as_markdown || self.request.lists_blocks {
            plain::append(text, content_type, &mut out);
        }
        match self.request.as_markdown {
            true => Reading {
                outline: None,
                plain_text: Some(text.into()),
                ..Reading::of(out.finish(), Request { describes: false, ..self.request })
            },
            false => Reading::without_text(out.finish(), self.request),
        }
    }

    fn titled(&self, title: Option<StatedTitle>) -> Builder {
        let mut out = Builder::new(self.request.detail());
        out.parsed.metadata.title = title.as_ref().map(|title| title.text.clone());
        out.parsed.stated_titles.extend(title);
        out
    }
}

impl Kernel for Read<str> {
    type Input = str;
    type Output<'t> = Reading;

    fn apply(&self, text: &str, hints: Hints) -> Result<Reading, Cause> {
        self.read(text, text.as_bytes(), hints).map_err(|error| error.to_string())
    }
}

impl Kernel for Read<[u8]> {
    type Input = [u8];
    type Output<'t> = Reading;

    fn apply(&self, bytes: &[u8], hints: Hints) -> Result<Reading, Cause> {
        let Some(text) = decoding::decode(bytes, hints[1]) else {
            return Ok(Reading {
                content_type: kind::of_binary(bytes).map(String::from),
                ..Reading::default()
            });
        };
        let mut reading = self.read(&text, bytes, hints).map_err(|error| error.to_string())?;
        let has_own_reader = reading.content_type.as_deref().is_some_and(kind::has_own_reader);
        if let (Cow::Owned(decoded), None, false) = (text, &reading.text, has_own_reader) {
            reading.text = Some(decoded);
        }
        Ok(reading)
    }
}
