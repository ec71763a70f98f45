//! The titles that a page states, and which of them is its headline.
//!
//! A page states its title twice: to readers in a heading, among other headings, and to machines in
//! its metadata, among the names of the site and its sections. Each tells which part of the other
//! is the headline. Where they disagree, a heading that opens the article wins, and else the
//! metadata does.

mod fitness;
mod heading;
mod site;
mod statement;

use super::page::Page;
use crate::document::StatedTitle;
use crate::document::key::Trigrams;
use fitness::{Fitness, fitness};
use heading::{Heading, Region};
pub(super) use site::Site;
use statement::{Echo, Statement, is_shown};

/// Anything longer is a paragraph in a title's place.
const MAX_TITLE_BYTES: usize = 600;
/// So many of the best headings are weighed in full and reported.
const MAX_WEIGHED: usize = 5;
/// A logo is among so many of the first headings.
const MAX_LOGOS: usize = 3;
const HEADING_SOURCES: [&str; 6] = ["h1", "h2", "h3", "h4", "h5", "h6"];

/// The weight of the best title in the metadata, and how much less each later one has.
const STATED: f32 = 4.0;
const LATER_STATED: f32 = 0.1;
/// A `<title>` that nothing else repeats may be the same on all of the site's pages.
const LONE_TITLE: f32 = 2.9;
const NAME_ON_FRONT_PAGE: f32 = 2.25;
/// The weight of what is the headline only if nothing else is.
const LAST_RESORT: f32 = 0.2;
/// A page that is called "Search" in both places is about that, unless a better title is stated.
const CONFIRMED_LABEL: f32 = 3.25;

// A heading's weight is the sum of what applies to it.
const BY_LEVEL: [f32; 6] = [2.5, 1.0, 0.6, 0.4, 0.2, 0.2];
const ECHOES_HEADLINE: f32 = 5.0;
const ECHOES_PIECE: f32 = 3.0;
/// Times the share of its wording that the metadata has too.
const SHARES_WORDING: f32 = 2.5;
/// The least for one that has all of a stated headline, and is at most `MAX_EXTENSION` times as long.
const EXTENDS_HEADLINE: f32 = 1.25;
const MAX_EXTENSION: usize = 3;
const OPENS_TEXT: f32 = 1.5;
const FOLLOWS_TEXT: f32 = -1.5;
const IN_ARTICLE: f32 = 0.5;
const IN_BANNER: f32 = -0.75;
const IN_MARGIN: f32 = -2.0;
/// Times its share of `LONG_BYTES`. Of two that are otherwise equal, the shorter names a section.
const IS_LONG: f32 = 0.1;
/// These four count only where the metadata does not confirm it.
const IS_LINK: f32 = -1.0;
const IS_SHORT: f32 = -1.5;
const IS_NUMBERED: f32 = -2.0;
const IS_CARD: f32 = -2.0;

/// A section that shares this much wording with `<title>` shows that to be the page's own.
const RELATED_SHARE: f32 = 0.25;
/// A key with fewer bytes is as likely the name of a section.
const SHORT_BYTES: usize = 20;
const LONG_BYTES: f32 = 40.0;
/// A block with this much text outside links is prose.
const PROSE_BYTES: usize = 120;
/// A summary or a caption may come before the headline, but no more prose than this.
const MAX_LEAD_BYTES: usize = 400;
/// A heading opens the text that starts within this many bytes: bylines and buttons come between.
const MAX_BYLINE_BYTES: usize = 600;

/// Best first, and the site that they are told from. `is_main` marks the runs of the main content.
pub(super) fn stated_titles(page: &Page, is_main: &[bool]) -> (Vec<StatedTitle>, Site) {
    let mut headings = heading::headings(page);
    let mut statements = statements(page);
    let site = site(page, &headings, &statements);
    narrow(&mut statements, &site, page);
    let scales = Scales::new(page, is_main, &site, &statements);

    headings.sort_by_cached_key(|heading| std::cmp::Reverse(scales.promise(heading)));
    headings.truncate(MAX_WEIGHED);
    headings.sort_by_key(|heading| heading.span.start);
    let is_lone = scales.is_title_lone(&headings);
    let mut titles = Vec::with_capacity(headings.len() + statements.len());
    for mut heading in headings {
        heading.narrow(page, &statements, &site);
        titles.push(StatedTitle {
            text: on_one_line(heading.text),
            source: HEADING_SOURCES[usize::from(heading.level) - 1].into(),
            weight: scales.weigh_heading(&heading),
        });
    }
    titles.extend(statements.iter().enumerate().map(|(rank, statement)| StatedTitle {
        text: statement.headline().to_owned(),
        source: statement.source.into(),
        weight: scales.weigh_statement(statement, rank, is_lone),
    }));
    titles.sort_by(|one, other| other.weight.total_cmp(&one.weight));
    (titles, site)
}

/// The titles in the metadata, from the most trusted on.
fn statements(page: &Page) -> Vec<Statement> {
    let named = |name| (name, page.metadata.named(&[name]));
    let stated = [
        named("citation_title"),
        named("og:title"),
        ("json-ld", page.metadata.linked("\"headline\"").into_iter().next()),
        named("twitter:title"),
        named("dc.title"),
        ("title", page.metadata.title()),
    ];
    let mut statements: Vec<Statement> = Vec::with_capacity(stated.len());
    for (source, text) in stated {
        let Some(text) = text.filter(|text| text.len() <= MAX_TITLE_BYTES) else { continue };
        statements.push(match statements.iter().find(|earlier| earlier.text == text) {
            Some(same) => same.repeated_in(source),
            None => Statement::new(source, text),
        });
    }
    statements
}

/// With the names that its logos give it.
fn site(page: &Page, headings: &[Heading], statements: &[Statement]) -> Site {
    let mut site = Site::new(&page.metadata);
    let headings = &headings[..headings.len().min(MAX_WEIGHED)];
    for heading in headings.iter().take(MAX_LOGOS) {
        if heading.is_logo(page, &site) {
            site.add(heading.text);
        }
    }
    // A title made of the first heading and a later one is the site's name and the headline.
    if let [first, later @ ..] = headings {
        let is_paired = |other: &Heading| {
            other.key.len() > first.key.len()
                && statements.iter().any(|statement| statement.has_both(&first.key, &other.key))
        };
        let region = first.region(page);
        let may_be_logo =
            region == Region::Banner || (first.link(page).is_some() && region != Region::Article);
        if may_be_logo && later.iter().any(is_paired) {
            site.add(first.text);
        }
    }
    site
}

fn narrow(statements: &mut [Statement], site: &Site, page: &Page) {
    let title =
        statements.last().filter(|last| last.source == "title").map(|last| last.text.clone());
    for at in 0..statements.len() {
        let (earlier, rest) = statements.split_at_mut(at);
        let is_page_title = title.as_ref() == Some(&rest[0].text);
        rest[0].narrow(site, earlier, is_page_title, page);
    }
}

fn on_one_line(text: &str) -> String {
    let text = text.trim_end_matches(['¶', ' ']).trim_start_matches("/ ");
    if text.contains(['\n', '\t']) {
        text.split_ascii_whitespace().collect::<Vec<_>>().join(" ")
    } else {
        text.to_owned()
    }
}

/// What a page's titles are weighed against.
struct Scales<'p> {
    page: &'p Page<'p>,
    site: &'p Site,
    statements: &'p [Statement],
    /// Of the headlines in the metadata.
    wording: Trigrams,
    /// Where the first prose of the main content starts, and where its lead is over.
    text_start: usize,
    lead_end: usize,
}

impl<'p> Scales<'p> {
    fn new(page: &'p Page, is_main: &[bool], site: &'p Site, statements: &'p [Statement]) -> Self {
        let mut wording = Trigrams::default();
        for key in statements.iter().map(Statement::headline_key) {
            if !site.is_called(key) {
                wording.add(key);
            }
        }
        let main =
            || page.runs.iter().zip(is_main).filter(|(_, is_main)| **is_main).map(|(run, _)| run);
        let prose = || main().filter(|run| run.text.len() - run.link_bytes >= PROSE_BYTES);
        let text_start = prose().next().or(main().next()).map_or(0, |run| run.text.start);
        let mut read = 0;
        let beyond_lead = prose().find(|run| {
            read += run.text.len();
            read > MAX_LEAD_BYTES
        });
        let lead_end = beyond_lead.map_or(page.text.len(), |run| run.text.start);
        Self { page, site, statements, wording, text_start, lead_end }
    }

    /// A rough weight, in hundredths, from what is quick to tell.
    fn promise(&self, heading: &Heading) -> i32 {
        let wording = ECHOES_HEADLINE * self.wording.share_of(&heading.key);
        (100.0 * (self.standing(heading) + wording)) as i32
    }

    /// What its level and its place in the text give a heading.
    fn standing(&self, heading: &Heading) -> f32 {
        let place = if heading.span.start > self.lead_end {
            FOLLOWS_TEXT
        } else if heading.span.end + MAX_BYLINE_BYTES >= self.text_start {
            OPENS_TEXT
        } else {
            0.0
        };
        BY_LEVEL[usize::from(heading.level) - 1] + place
    }

    fn weigh_heading(&self, heading: &Heading) -> f32 {
        let (region, echo) = (heading.region(self.page), heading.echo(self.statements));
        if self.site.is_called(&heading.key) {
            let is_subject = heading.link(self.page).is_none()
                && !matches!(region, Region::Banner | Region::Margin);
            return if is_subject { LAST_RESORT } else { 0.0 };
        }
        let limit = match (fitness(heading.text, &heading.key), echo) {
            (Fitness::Fit, _) => f32::INFINITY,
            (Fitness::Label, Echo::Headline) => CONFIRMED_LABEL,
            _ => return 0.0,
        };
        let support = match echo {
            Echo::Headline => ECHOES_HEADLINE,
            Echo::Piece => ECHOES_PIECE,
            Echo::Margin | Echo::None => self.unconfirmed_support(heading),
        };
        let by_region = match region {
            Region::Article => IN_ARTICLE,
            Region::Unmarked => 0.0,
            Region::Banner => IN_BANNER,
            Region::Margin => IN_MARGIN,
        };
        let by_length = IS_LONG * (heading.key.len() as f32 / LONG_BYTES).min(1.0);
        limit.min(self.standing(heading) + support + by_region + by_length)
    }

    fn unconfirmed_support(&self, heading: &Heading) -> f32 {
        let mut support = SHARES_WORDING * self.wording.share_of(&heading.key);
        if heading.link(self.page).is_some() {
            support += IS_LINK;
        }
        let mut stated = self.statements.iter().map(Statement::headline_key);
        let is_within =
            |key: &str| key.len() * MAX_EXTENSION >= heading.key.len() && heading.key.contains(key);
        if stated.any(is_within) {
            return support.max(EXTENDS_HEADLINE);
        }
        if heading.key.len() < SHORT_BYTES {
            support += IS_SHORT;
        }
        if heading.is_card(self.page) {
            support += IS_CARD;
        }
        if heading.is_numbered() {
            support += IS_NUMBERED;
        }
        support
    }

    /// Whether `<title>` is all the metadata, and the page neither shows it nor uses its words.
    fn is_title_lone(&self, headings: &[Heading]) -> bool {
        let [only] = self.statements else { return false };
        let is_related = |heading: &Heading| {
            heading.level > 1 && self.wording.share_of(&heading.key) >= RELATED_SHARE
        };
        only.source == "title"
            && !is_shown(only.headline(), self.page)
            && !headings.iter().any(is_related)
    }

    fn weigh_statement(&self, statement: &Statement, rank: usize, is_lone: bool) -> f32 {
        let key = statement.headline_key();
        if self.site.is_called(key) {
            return if self.site.is_front_page { NAME_ON_FRONT_PAGE } else { 0.0 };
        }
        match statement.fitness() {
            Fitness::Fit if is_lone => LONE_TITLE,
            Fitness::Fit => STATED - LATER_STATED * rank as f32,
            Fitness::Label | Fitness::Unfit => 0.0,
        }
    }
}
