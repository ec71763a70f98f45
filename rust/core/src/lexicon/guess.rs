//! Guesses a text's language from its function words.

use super::{LANGUAGES, Votes, entry, key_at};
use crate::Language;
use crate::text::reach::look_ahead;
use crate::text::{FIRST_UNSPACED, first, is_han, is_hiragana, tokens};

/// The text is read in samples of about a sentence, until one language leads clearly.
const SAMPLE_BYTES: usize = 120;
const MAX_SAMPLES: usize = 6;
const CLEAR_LEAD: u8 = 4;
/// A language that is expected anyway needs less.
const PLAIN_LEAD: u8 = 2;
/// Japanese has Han characters too, which vote for Chinese, so its hiragana must outweigh them.
const HIRAGANA_VOTES: u8 = 3;

/// The language with the most function words at the start of `text`. `None` if it has none.
pub(crate) fn guess_language(text: &str) -> Option<Language> {
    let votes = votes_in(text);
    // Reversed, so that of equals the first wins.
    let (language, &most) = votes.iter().enumerate().rev().max_by_key(|&(_, votes)| votes)?;
    (most > 0).then_some(Language::LISTED[language])
}

/// Whether the start of `text` has more function words of `language` than chance would give it.
pub(crate) fn is_plainly_in(text: &str, language: Language) -> bool {
    let mut others = votes_in(text);
    let own = others.get_mut(language as usize).map_or(0, std::mem::take);
    others.into_iter().all(|other| own.saturating_sub(other) >= PLAIN_LEAD)
}

#[inline]
fn votes_in(text: &str) -> Votes {
    let (mut votes, mut rest) = ([0; LANGUAGES], text);
    for _ in 0..MAX_SAMPLES {
        let sample = look_ahead(rest, SAMPLE_BYTES);
        add_votes(&mut votes, rest, sample.len());
        rest = &rest[sample.len()..];
        let most = votes.into_iter().max().unwrap_or(0);
        if votes.iter().filter(|&&others| most - others < CLEAR_LEAD).count() == 1 {
            break;
        }
    }
    votes
}

/// Adds the votes of the words in the first `length` bytes of `text`.
#[inline]
fn add_votes(votes: &mut Votes, text: &str, length: usize) {
    tokens::words(&text[..length], |span| {
        let initial = first(&text[span.start..]);
        let mut own = entry(key_at(text, span.clone())).votes();
        if initial >= FIRST_UNSPACED {
            own[Language::Japanese as usize] =
                if is_hiragana(initial) { HIRAGANA_VOTES } else { 0 };
            own[Language::Chinese as usize] = is_han(initial).into();
            own[Language::Korean as usize] = ('가'..='힣').contains(&initial).into();
        }
        let may_be_initial = span.len() == 1 && !initial.is_lowercase();
        let may_be_cut = span.end == length && length < text.len() && initial < FIRST_UNSPACED;
        if !may_be_initial && !may_be_cut {
            *votes = std::array::from_fn(|i| votes[i].saturating_add(own[i]));
        }
    });
}
