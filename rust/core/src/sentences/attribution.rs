//! Whether the words after a quotation say who spoke it, and so belong to its sentence.

use super::mark::{Mark, is_terminator};
use super::unspaced::starts_with_particle;
use crate::lexicon::{List, lookup};
use crate::text::reach::look_ahead;
use crate::text::{
    first, first_word, head, is_hiragana, is_line_break, is_unspaced, skip, span_of, words,
};

/// An attribution is brief, so no more than this is read.
const CLAUSE_BYTES: usize = 72;
/// In Chinese it has at most sixteen characters.
const MAX_CHINESE_BYTES: usize = 48;
/// The verb of speech is among this many first words, and no more than this follow it.
const WORDS_BESIDE_VERB: usize = 4;

pub(super) fn is_attribution(after: &str, mark: &Mark, text: &str) -> bool {
    let after = head(after, CLAUSE_BYTES);
    let (clause, rest) = after.split_at(skip(after, 0, |c| !ends_clause(c)));
    let next = first(clause);
    if is_unspaced(next) {
        return starts_with_particle(clause) || names_speaker_in_chinese(clause, rest);
    }
    if next.is_lowercase() || closes_korean_quotation(clause) {
        return true;
    }
    // In cased scripts an attribution follows a comma, `?` or `!`, and never a full stop.
    if next.is_uppercase() && text[mark.start..].starts_with('.') {
        return false;
    }
    names_speaker(clause)
}

/// Whether `after` starts with a source in brackets that closes the sentence: "(Quill 12).".
pub(super) fn is_source(after: &str) -> bool {
    let Some(inside) = after.strip_prefix('(') else { return false };
    look_ahead(inside, CLAUSE_BYTES - "(".len()).split_once(')').is_some_and(|(source, rest)| {
        rest.starts_with(['.', ',', ';']) || source.ends_with(|c: char| c.is_ascii_digit())
    })
}

/// Whether Korean text starts with the particle or verb that closes a quotation.
fn closes_korean_quotation(clause: &str) -> bool {
    const CLOSERS: [&str; 8] = ["고", "며", "면서", "하고", "하며", "하는", "하면서", "는"];
    let word = first_word(clause);
    let word = word.strip_prefix("이라").or(word.strip_prefix('라')).unwrap_or(word);
    CLOSERS.contains(&word)
}

/// A full stop does not, since it may be that of "Dr. Okafor said".
fn ends_clause(c: char) -> bool {
    is_terminator(c) && c != '.' || is_line_break(c) || ",，:：\"“「".contains(c)
}

fn names_speaker_in_chinese(clause: &str, rest: &str) -> bool {
    let speaks = clause.len() <= MAX_CHINESE_BYTES
        && clause.ends_with(['说', '說', '道', '问', '問', '答', '喊', '叫'])
        && !clause.ends_with("知道");
    let quotes_again = rest.trim_start_matches('，').starts_with(['：', ':', '“', '「']);
    speaks && !quotes_again && !clause.contains(is_hiragana)
}

/// Whether `clause` is a name, a verb of speech and little else.
fn names_speaker(clause: &str) -> bool {
    for word in words(clause).take(WORDS_BESIDE_VERB) {
        let known = lookup(word).any();
        if known.is(List::Speech) {
            let rest = &clause[span_of(clause, word).end..];
            return words(rest.split('.').next().unwrap_or(rest)).count() <= WORDS_BESIDE_VERB;
        }
        let initial = first(word);
        if initial.is_lowercase()
            || initial.is_uppercase() && word != "I" && known.class.is_function()
        {
            break;
        }
    }
    false
}
