//! What the page is and where its article probably starts, going by its metadata.

use super::genre::Genre;
use super::outline::{Line, Outline};
use crate::readers::html::page::Page;
use crate::readers::html::tags::Tag;
use crate::text::head;

/// So much of the description has to open a line.
const OPENING_BYTES: usize = 32;
const MIN_TITLE_BYTES: usize = 4;
const MAX_TITLE_BYTES: usize = 300;

pub(super) struct Landmarks {
    /// The line that is most like a headline.
    pub(super) headline: Option<usize>,
    /// The page's title has that line's text in it.
    pub(super) is_headline_stated: bool,
    /// The first line that starts as the page's description does.
    pub(super) opening: Option<usize>,
    pub(super) genre: Genre,
}

impl Landmarks {
    pub(super) fn of(page: &Page, outline: &Outline) -> Self {
        let text = |line: &Line| &page.text[page.runs[line.run].text.clone()];
        let titles = [page.metadata.title(), page.metadata.named(&["og:title"])];
        let titles = titles.each_ref().map(|title| title.as_deref().unwrap_or(""));
        let titles = titles.map(|title| head(title, MAX_TITLE_BYTES));
        let (mut headline, mut best, mut is_headline_stated) = (None, 0, false);
        for (at, line) in outline.lines.iter().enumerate() {
            let text = text(line);
            let (rank, least_part) = match line.block.heading_level() {
                Some(1) => (4, usize::MAX),
                Some(_) => (2, 4),
                None => (1, 2),
            };
            let is_in = |title: &&str| {
                (MIN_TITLE_BYTES.max(title.len() / least_part)..=title.len()).contains(&text.len())
                    && (line.block.heading_level().is_some() || title.starts_with(head(text, 4)))
                    && title.contains(text)
            };
            let is_stated = titles.iter().any(is_in);
            let merit = match (is_stated, line.block) {
                (true, _) => rank * text.len(),
                (false, Tag::H1) => text.len().min(MAX_TITLE_BYTES / 4),
                _ => 0,
            };
            if merit > best {
                (headline, best, is_headline_stated) = (Some(at), merit, is_stated);
            }
        }
        let description = page.metadata.description().unwrap_or_default();
        let opening = description.as_bytes().first_chunk::<OPENING_BYTES>().and_then(|start| {
            outline.lines.iter().position(|line| text(line).as_bytes().starts_with(start))
        });
        Self { headline, is_headline_stated, opening, genre: Genre::of(&page.metadata) }
    }
}
