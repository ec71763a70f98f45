//! Joins tokens into the units that a phrase never cuts: `e-mail`, `os.path`, `3.5`, `Ada's`.

use std::ops::Range;

use crate::lexicon::{Class, List, Word, class_by_ending};
use crate::text::properties::is_number;
use crate::text::{first, is_hiragana, is_space};
use crate::titles::boilerplate::COLUMN_GAP;
use crate::titles::document::{Document, Sentence, Term, Token};
use crate::titles::vocabulary::Reputation;
use crate::{Language, Span};

/// What parts a unit from the one before it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Gap {
    /// White space, or nothing in a script that has none.
    Space,
    Comma,
    /// A bracket or quote opens.
    Opening,
    /// A bracket or quote closes.
    Closing,
    /// The start of the sentence, a colon, a semicolon or a dash.
    Clause,
    Symbol,
}

pub(super) struct Unit<'t> {
    pub text: &'t str,
    pub span: Span,
    pub tokens: Range<usize>,
    pub gap: Gap,
    pub class: Class,
    pub is_capitalised: bool,
    pub is_number: bool,
    /// This and the next are of its last word.
    pub chance: f32,
    pub reputation: Reputation,
    /// Tells the familiar words apart, and is zero for all others.
    pub familiar_word: u32,
    /// The lists that its first word is on.
    word: Word,
}

impl Unit<'_> {
    pub(super) fn is(&self, list: List) -> bool {
        self.word.is(list) && self.tokens.len() == 1
    }
}

/// Phrases come from among this many tokens at the start of a sentence.
pub(super) const MAX_TOKENS: usize = 80;
/// A full stop with no more than this after it is the sentence's own.
const MAX_CLOSER_BYTES: usize = 3;

/// Whether what stands `between` two words parts the cells of a table.
pub(super) fn parts_cells(between: &str) -> bool {
    (between.starts_with(COLUMN_GAP) || between.starts_with('\t')) && !between.contains('\n')
}

fn gap_of(between: &str) -> Gap {
    if between == " " {
        return Gap::Space;
    }
    match between.trim_matches(is_space) {
        "" if parts_cells(between) => Gap::Symbol,
        "" => Gap::Space,
        ".-" | ".--" | ".–" | ".—" | ") -" | ") –" | ") —" | ")—" => Gap::Clause,
        ":" if !between.ends_with(is_space) => Gap::Symbol,
        "," | ",\"" | ",”" | "\"," | "”," | "，" | "、" | "،" => Gap::Comma,
        ":" | ";" | "：" | "；" | "-" | "--" | "---" | "–" | "—" => Gap::Clause,
        "(" | "[" | "（" | "「" | "“" | "«" | "„" | "《" => Gap::Opening,
        "\"" | "'" if between.starts_with(is_space) => Gap::Opening,
        ")" | "]" | "）" | "」" | "”" | "»" | "》" | "\"" | ")," => Gap::Closing,
        _ => Gap::Symbol,
    }
}

/// Widens `span` by the signs that belong to its word: `$5`, `C++`, `f()`, `U.S.`, `` `x` ``.
fn with_signs(text: &str, span: Span, within: &Span) -> Span {
    let bytes = text.as_bytes();
    if span.start > 0 && bytes[span.start - 1] == b' ' && bytes.get(span.end) == Some(&b' ') {
        return span;
    }
    let before = text[within.start..span.start]
        .trim_end_matches(['$', '€', '£', '_', '.', '#', '@', '-', '/']);
    let start = if before.is_empty() || before.ends_with([' ', '\n', '`', '(']) {
        within.start + before.len()
    } else {
        span.start
    };
    let after = text[span.end..within.end].trim_start_matches(['_', '+', '#', '%']);
    // "Lebens- und Futtermittel"
    let after =
        after.strip_prefix('-').filter(|rest| rest.starts_with([' ', ',', '\n'])).unwrap_or(after);
    let after = after.strip_prefix("()").unwrap_or(after);
    // A full stop in mid-sentence is an abbreviation's or an ordinal's.
    let after = after
        .strip_prefix('.')
        .filter(|rest| rest.len() > MAX_CLOSER_BYTES && rest.starts_with(is_space))
        .unwrap_or(after);
    let mut span = start..within.end - after.len();
    while text[within.start..span.start].ends_with('`')
        && text[span.end..within.end].starts_with('`')
    {
        span = span.start - 1..span.end + 1;
    }
    span
}

pub(super) fn units<'t>(document: &Document<'t>, sentence: &Sentence) -> Vec<Unit<'t>> {
    let Document { text, tokens, terms, language, .. } = document;
    let mut units: Vec<Unit> = Vec::with_capacity(sentence.tokens.len().min(MAX_TOKENS));
    for index in sentence.tokens.clone().take(MAX_TOKENS) {
        let Token { span, term, .. } = &tokens[index];
        let word = &text[span.clone()];
        let Term { key, chance, reputation, .. } = terms[*term];
        if let Some(unit) = units.last_mut() {
            let joint = &text[unit.span.end.min(span.start)..span.start];
            if is_elided(unit, joint, *language) {
                unit.span.end = span.start;
            } else if is_glued(unit, joint, word) {
                unit.class = compound_class(unit.class, joint, word, *language);
                (unit.span.end, unit.tokens.end) = (span.end, index + 1);
                (unit.chance, unit.reputation, unit.familiar_word) = (chance, reputation, 0);
                continue;
            }
        }
        units.push(Unit {
            text: word,
            span: span.clone(),
            tokens: index..index + 1,
            gap: Gap::Clause,
            class: terms[*term].class,
            is_capitalised: false,
            is_number: false,
            chance,
            reputation,
            familiar_word: if reputation.is_familiar { key as u32 } else { 0 },
            word: terms[*term].word,
        });
    }
    add_signs_and_gaps(&mut units, text, &sentence.span);
    units
}

fn is_apostrophe(joint: &str) -> bool {
    matches!(joint, "'" | "’")
}

/// Whether `unit` is a word of its own before an apostrophe, as in "l'eau".
fn is_elided(unit: &Unit, joint: &str, language: Language) -> bool {
    is_apostrophe(joint)
        && unit.class.is_function()
        && matches!(language, Language::French | Language::Italian)
}

/// Whether `joint` makes `word` a part of `unit`.
fn is_glued(unit: &Unit, joint: &str, word: &str) -> bool {
    match joint {
        " " => false,
        "" => is_hiragana(first(word)) == is_hiragana(first(unit.text)),
        "," => is_number(first(word)),
        "-" | "." | "_" | "__" | "/" | ":" | "::" | "://" | "&" | "+" | "@" | "・" | "‐" | "·"
        | "-\n" | "-\r\n" => true,
        _ => is_apostrophe(joint),
    }
}

/// What a unit of class `head` becomes with `word`: "it's", "Ada's", "tax-free", "e-mail".
fn compound_class(head: Class, joint: &str, word: &str, language: Language) -> Class {
    let modifies = || {
        matches!(word, "like" | "specific" | "wide" | "free" | "only")
            || class_by_ending(word, language) == Class::Participle
    };
    if is_apostrophe(joint) && head.is_function() {
        Class::Auxiliary
    } else if is_apostrophe(joint) && word == "s" || joint == "-" && modifies() {
        Class::Modifier
    } else {
        Class::Noun
    }
}

fn add_signs_and_gaps<'t>(units: &mut [Unit<'t>], text: &'t str, sentence: &Span) {
    let mut previous_end = None;
    for unit in units {
        let within = previous_end.unwrap_or(sentence.start).min(unit.span.start)..sentence.end;
        unit.span = with_signs(text, unit.span.clone(), &within);
        unit.text = &text[unit.span.clone()];
        let initial = first(unit.text);
        unit.is_capitalised = initial.is_uppercase();
        unit.is_number = is_number(initial);
        if previous_end.is_some() {
            unit.gap = gap_of(&text[within.start..unit.span.start]);
        }
        previous_end = Some(unit.span.end);
    }
}
