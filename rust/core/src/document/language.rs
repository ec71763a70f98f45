//! The language that a document is written in.

use std::borrow::Cow;

use whatlang::Lang;

use super::{BlockKind, Extent, Parsed};
use crate::Language;
use crate::lexicon::is_plainly_in;
use crate::text::{head, is_unspaced, take_chars};

/// So many characters are judged.
const SAMPLE_CHARS: usize = 400;
const SAMPLE_BYTES: usize = 3 * SAMPLE_CHARS / 2;
/// From this length on, the sample is so many pieces from all over the text.
const LONG_BYTES: usize = 20_000;
const PIECES: usize = 5;
/// With fewer letters, a text is too short to tell. With the second number, the best guess will do.
const MIN_LETTERS: usize = 40;
const AMPLE_LETTERS: usize = 140;
/// A character of Chinese or Japanese says as much as so many letters.
const LETTERS_IN_CHARACTER: usize = 4;
/// Shorter blocks are labels, names and figures, which are judged only if there is no prose.
const PROSE_BYTES: usize = 80;
/// The detector has one language of each group, or mixes them up.
const ALIKE: [&[&str]; 5] = [
    &["no", "nb", "nn", "da"],
    &["hr", "sr", "bs", "sl"],
    &["id", "ms", "jv"],
    &["zh", "ja"],
    &["af", "nl"],
];

/// The language of `text`, as a tag such as `de`. The `stated` one stands unless it is plainly wrong.
///
/// ```
/// use rubricate_core::document::language_of;
///
/// let text = "Die Hafengebühren steigen im Mai, weil die Fahrrinne vertieft werden muss.";
/// assert_eq!(language_of(text, None).as_deref(), Some("de"));
/// assert_eq!(language_of("40 12 7", None), None);
/// ```
pub fn language_of(text: &str, stated: Option<String>) -> Option<String> {
    let sample = take_chars(text.trim_start(), SAMPLE_CHARS);
    if sample.len() < MIN_LETTERS {
        return stated;
    }
    // The detector takes half as long as all the rest of reading a page, and most texts need none.
    let expected = stated.as_deref().map_or(Some(Language::English), Language::parse);
    if expected.is_some_and(|language| is_plainly_in(sample, language)) {
        return stated.or(Some("en".into()));
    }
    let worth = |c| if is_unspaced(c) { LETTERS_IN_CHARACTER } else { 1 };
    let letters: usize = sample.chars().filter(|c| c.is_alphabetic()).map(worth).sum();
    let detected = (letters >= MIN_LETTERS).then(|| whatlang::detect(sample)).flatten();
    let Some((info, code)) =
        detected.and_then(|info| code_of(info.lang()).map(|code| (info, code)))
    else {
        return stated;
    };
    // Lists of names and figures get a language too, but use none of its small words.
    let is_confirmed = || Language::parse(code).is_some_and(|own| is_plainly_in(sample, own));
    let (is_reliable, is_ample) = (info.is_reliable(), letters >= AMPLE_LETTERS);
    match stated {
        Some(stated) if !(is_reliable && is_ample && contradicts(code, &stated)) => Some(stated),
        _ => {
            (is_reliable || (is_ample && has_words(sample)) || is_confirmed()).then(|| code.into())
        }
    }
}

/// Whether it is mostly words in lower case, or in a script without capitals.
fn has_words(sample: &str) -> bool {
    let words = sample.split_whitespace();
    let is_plain = |word: &&str| word.starts_with(|c: char| c.is_alphabetic() && !c.is_uppercase());
    2 * words.clone().filter(is_plain).count() > words.count()
}

fn code_of(language: Lang) -> Option<&'static str> {
    match language {
        Lang::Cmn => Some("zh"),
        Lang::Pes => Some("fa"),
        _ => isolang::Language::from_639_3(language.code())?.to_639_1(),
    }
}

/// A detector cannot speak against a language that it does not know.
fn contradicts(detected: &str, stated: &str) -> bool {
    let stated = stated.split('-').next().unwrap_or(stated);
    let is_known = Lang::all().iter().any(|&known| code_of(known) == Some(stated));
    let are_alike = ALIKE.iter().any(|group| group.contains(&stated) && group.contains(&detected));
    is_known && stated != detected && !are_alike
}

/// The first language that `stated` lists, written as in `en` or `pt-BR`, if it is such a tag.
pub fn language_tag(stated: &str) -> Option<String> {
    let first = stated.split([',', ';']).next()?.trim();
    let mut subtags = first.split(['-', '_']);
    let mut tag = subtags.next()?.to_ascii_lowercase();
    if !(2..=3).contains(&tag.len()) || !tag.bytes().all(|byte| byte.is_ascii_alphabetic()) {
        return None;
    }
    let is_subtag =
        |one: &&str| !one.is_empty() && one.bytes().all(|byte| byte.is_ascii_alphanumeric());
    for subtag in subtags.take_while(is_subtag) {
        tag.push('-');
        let is_region = subtag.len() == 2;
        tag.extend(subtag.chars().map(|c| if is_region { c.to_ascii_uppercase() } else { c }));
    }
    Some(tag)
}

/// The part of a plain `text` to tell its language by.
pub fn language_sample(text: &str) -> Cow<'_, str> {
    if text.len() < LONG_BYTES {
        return text.into();
    }
    spread(text.len(), |at| &text[text.floor_char_boundary(at)..]).into()
}

/// Pieces from evenly spaced places among `count`. A long document opens with its authors and its
/// licence, which are often not in its own language.
fn spread<'t>(count: usize, from: impl Fn(usize) -> &'t str) -> String {
    let places = (1..=PIECES).map(|piece| piece * count / (PIECES + 1));
    Vec::from_iter(places.map(|at| take_chars(from(at), SAMPLE_CHARS / PIECES))).join(" ")
}

impl Parsed {
    /// Some of its own prose, to tell its language by.
    pub fn language_sample(&self) -> String {
        let extent = self.at_least(Extent::Main);
        let texts = |least_bytes: usize| {
            let own = self.blocks.iter().filter(move |block| {
                block.extent == extent
                    && block.kind != BlockKind::Code
                    && block.span.len() >= least_bytes
            });
            Vec::from_iter(own.map(|block| self.text_in(block)))
        };
        let prose =
            Some(texts(PROSE_BYTES)).filter(|own| !own.is_empty()).unwrap_or_else(|| texts(0));
        if prose.len() > PIECES && prose.iter().map(|text| text.len()).sum::<usize>() >= LONG_BYTES
        {
            return spread(prose.len(), |at| prose[at]);
        }
        let mut sample = String::new();
        for text in prose {
            if sample.len() >= SAMPLE_BYTES {
                break;
            }
            // A part of each, lest one summary or quotation in another language decide.
            sample.extend([head(text, SAMPLE_BYTES / 2), " "]);
        }
        sample
    }
}
