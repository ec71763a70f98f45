//! Mail, as MIME text or as Outlook's files. Each form is read into a [`Letter`].

mod headers;
pub mod mailbox;
mod mapi;
mod mime;
mod outlook;
mod replies;
mod signed;
mod tnef;

use super::{ReadError, finished, html, kind, plain};
use crate::document::{
    BlockKind, Builder, Day, Detail, Extent, Metadata, Parsed, StatedTitle, one_line,
};
use crate::text::opens_with;

/// Of parts and messages inside each other.
const MAX_DEPTH: usize = 32;
const TOO_DEEP: ReadError = ReadError::TooLarge("its parts are nested more than 32 deep");
const RECIPIENTS: [&str; 3] = ["To", "Cc", "Bcc"];

/// An attached file.
pub struct Attachment {
    /// It may be empty.
    pub name: String,
    /// With its charset, if that is stated.
    pub content_type: Option<String>,
    /// Its content.
    pub data: Vec<u8>,
}

enum Body {
    Plain(String),
    /// With the plain alternative, for HTML that shows no text.
    Html(String, Option<String>),
    Rtf(Vec<u8>),
    Letter(Box<Letter>),
}

/// A message, taken apart.
#[derive(Default)]
pub struct Letter {
    /// Those of To, of Cc and of Bcc.
    pub recipients: [Vec<String>; 3],
    /// Its Message-ID.
    pub id: Option<String>,
    /// With those of the messages in it.
    pub attachments: Vec<Attachment>,
    subject: String,
    sender: String,
    date: Option<Day>,
    is_reply: bool,
    /// Browsers and wikis save a page as a mail from nobody to nobody.
    is_page: bool,
    bodies: Vec<Body>,
    unread: Vec<String>,
}

/// Gives the text of an RTF body, or the cause of its having none.
pub type ReadRtf<'a> = dyn FnMut(&[u8]) -> Result<String, String> + 'a;

impl Letter {
    /// From a message in either form, or from a whole mailbox.
    pub fn of(data: &[u8]) -> Result<Self, ReadError> {
        if data.starts_with(outlook::SIGNATURE) {
            return outlook::letter(data, 0);
        }
        mime::saved(data)
    }

    /// What a mail program shows, without the attachments. The main content is what the sender wrote.
    pub fn parsed(&self, detail: Detail, read_rtf: &mut ReadRtf) -> Result<Parsed, ReadError> {
        if let Some(page) = self.as_page(detail) {
            return Ok(page);
        }
        let (mut out, subject) = (Builder::new(detail), one_line(&self.subject));
        let is_titled = subject.contains(char::is_alphanumeric);
        if !is_titled || detail > Detail::Headline {
            self.write(&mut out, read_rtf);
        }
        if is_titled {
            let title =
                StatedTitle { text: subject.clone(), source: "subject".into(), weight: 1.0 };
            out.parsed.stated_titles.push(title);
        }
        let stated = |text: String| (!text.is_empty()).then_some(text);
        out.parsed.metadata = Metadata {
            title: stated(subject),
            creator: stated(one_line(&self.sender)),
            date: self.date,
            ..Metadata::default()
        };
        finished(out)
    }

    /// `None` for a set of frames too, whose text is in the other parts.
    fn as_page(&self, detail: Detail) -> Option<Parsed> {
        let Some(Body::Html(page, _)) = self.bodies.first().filter(|_| self.is_page) else {
            return None;
        };
        Some(html::parse(page, detail)).filter(|parsed| !parsed.blocks.is_empty())
    }

    fn write(&self, out: &mut Builder, read_rtf: &mut ReadRtf) {
        out.extent = Extent::Readable;
        out.paragraph(BlockKind::Heading(0), &one_line(&self.subject));
        out.paragraph(BlockKind::Paragraph, &self.people());
        out.parsed.unread.extend_from_slice(&self.unread);
        for body in &self.bodies {
            let first = out.parsed.blocks.len();
            out.extent = Extent::Main;
            match body {
                Body::Plain(text) => plain::append(text, kind::TEXT, out),
                Body::Html(page, alternative) => write_html(page, alternative.as_deref(), out),
                Body::Rtf(rtf) => match read_rtf(rtf) {
                    Ok(text) => plain::append(&text, kind::TEXT, out),
                    Err(cause) => out.parsed.unread.push(format!("the body: {cause}")),
                },
                Body::Letter(inner) => {
                    inner.write(out, read_rtf);
                    continue;
                }
            }
            replies::set_aside(&mut out.parsed, first, &self.subject, self.is_reply);
        }
    }

    fn people(&self) -> String {
        let recipients =
            RECIPIENTS.into_iter().zip(self.recipients.iter().map(|own| own.join(", ")));
        let headers = [("From", self.sender.clone())].into_iter().chain(recipients);
        let named = headers.filter(|(_, names)| !names.trim().is_empty());
        Vec::from_iter(named.map(|(header, names)| format!("{header}: {}", one_line(&names))))
            .join("\n")
    }

    fn enclose(&mut self, mut inner: Letter) {
        self.attachments.append(&mut inner.attachments);
        self.bodies.push(Body::Letter(Box::new(inner)));
    }

    /// An attached message that cannot be read does not cost the mail its own text.
    fn attach_letter(&mut self, inner: Result<Letter, ReadError>) -> Result<(), ReadError> {
        match inner {
            Ok(inner) => self.enclose(inner),
            Err(ReadError::EncryptedMail) => self.note_unread("an attached message", "encrypted"),
            Err(ReadError::Damaged(_)) => self.note_unread("an attached message", "damaged"),
            Err(other) => return Err(other),
        }
        Ok(())
    }

    /// Most mail has a logo, for which no reader need be called.
    fn attach(&mut self, file: Attachment) {
        let content_type = file.content_type.as_deref().unwrap_or_default();
        if content_type.starts_with("image/") && !content_type.starts_with("image/svg") {
            self.note_unread(&file.name, "picture");
        } else {
            self.attachments.push(file);
        }
    }

    fn note_unread(&mut self, part: &str, cause: &str) {
        let part = if part.is_empty() { "an attachment" } else { part };
        self.unread.push(format!("{}: {cause}", one_line(part)));
    }
}

fn write_html(page: &str, alternative: Option<&str>, out: &mut Builder) {
    // Only with its markup does a page say what it quotes.
    let mut tags = memchr::memchr_iter(b'<', page.as_bytes());
    let quotes = tags.any(|at| opens_with(&page.as_bytes()[at..], "<blockquote"));
    let shown = html::parse_part(page, if quotes { Detail::Markup } else { out.detail() });
    match alternative.filter(|_| shown.blocks.is_empty()) {
        Some(text) => plain::append(text, kind::TEXT, out),
        None => out.append(shown),
    }
}
