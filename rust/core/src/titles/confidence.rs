//! The chance that a reader accepts a title, on one scale for stated and generated ones.
//!
//! `training/confidence.py` fits the weights for headlines, and `training/blind_rating.py` the slope.

use super::network::{log, logistic, logit};
use crate::document::{Parsed, StatedTitle, key_of};
use crate::weights::features;

/// A first line that stands alone, where the user has said that such lines are headings.
pub(super) const OF_FIRST_LINE: f32 = 0.85;
/// A title that the judge would not have offered, such as "Yes." or a row of a table.
pub(super) const UNJUDGED: f32 = 0.2;
/// A slope and a shift for the judge's logit, as its best candidate is the one that it overrates most.
const JUDGED: (f32, f32) = (0.62, -0.29);

/// Those of [`HeadlineFeatures`], and then the bias.
const HEADLINE_WEIGHTS: [f32; 8] = [-3.43, 0.13, 0.42, -0.4, 0.38, 0.74, -0.66, 1.01];
/// A greater lead over the next title says no more.
const MAX_MARGIN: f32 = 5.0;
const MAX_RIVALS: usize = 3;
const SHORT_BYTES: usize = 15;
const SEPARATORS: [&str; 5] = [" - ", " – ", " — ", " | ", ": "];

features! {
    /// A file's weights only rank its sources, so just those of a page count.
    struct HeadlineFeatures {
        is_page: bool,
        weight: f32,
        margin: f32,
        /// How many other titles its metadata states.
        rivals: f32,
        size: f32,
        is_short: bool,
        /// One of its parts may be a kicker, a section or the site.
        has_parts: bool,
    }
}

/// From the judge's chance that a part is acceptable.
pub(super) fn of_judged(acceptable: f32) -> f32 {
    logistic(JUDGED.0 * logit(acceptable) + JUDGED.1)
}

/// What the confidence of a document's headline depends on, if it has one.
pub fn headline_features(parsed: &Parsed) -> Option<[f32; HeadlineFeatures::NAMES.len()]> {
    let best = parsed.headline()?;
    let (key, is_page) = (key_of(&best.text), parsed.is_web_page);
    let differs = |own: &&StatedTitle| own.weight > 0.0 && key_of(&own.text) != key;
    let others = Vec::from_iter(parsed.stated_titles[1..].iter().filter(differs));
    let is_heading = |source: &str| matches!(source.as_bytes(), [b'h', b'1'..=b'6']);
    let rivals = others.iter().filter(|own| !is_heading(&own.source)).count();
    let (next, of_page) = (others.first().map_or(0.0, |own| own.weight), f32::from(is_page));
    let features = HeadlineFeatures {
        is_page,
        weight: of_page * best.weight,
        margin: of_page * (best.weight - next).min(MAX_MARGIN),
        rivals: rivals.min(MAX_RIVALS) as f32,
        size: log(key.len()),
        is_short: key.len() < SHORT_BYTES,
        has_parts: SEPARATORS.iter().any(|own| best.text.contains(own)),
    };
    Some(features.values())
}

/// That of a document's headline, if it has one.
pub fn of_headline(parsed: &Parsed) -> Option<f32> {
    let inputs = headline_features(parsed)?.into_iter().chain([1.0]);
    Some(logistic(inputs.zip(HEADLINE_WEIGHTS).map(|(input, weight)| input * weight).sum()))
}
