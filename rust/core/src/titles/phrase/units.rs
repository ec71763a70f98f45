//! Joins tokens into the units that a phrase never cuts: `e-mail`, `os.path`, `3.5`, `Ada's`.

use std::ops::Range;

use crate::lexicon::{Class, class_by_ending};
use crate::text::{first, is_hiragana, is_space};
use crate::titles::document::{Document, Sentence};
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
}

/// Phrases come from among this many tokens at the start of a sentence.
const MAX_TOKENS: usize = 80;

fn gap_of(between: &str) -> Gap {
    if between == " " {
        return Gap::Space;
    }
    match between.trim_matches(is_space) {
        "" => Gap::Space,
        ":" if !between.ends_with(is_space) => Gap::Symbol,
        "," | "，" | "、" | "،" => Gap::Comma,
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
        .filter(|rest| rest.len() > 3 && rest.starts_with(is_space))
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
        let token = &tokens[index];
        let (word, class) = (&text[token.span.clone()], terms[token.term].class);
        if let Some(unit) = units.last_mut() {
            let joint = &text[unit.span.end.min(token.span.start)..token.span.start];
            let apostrophe = matches!(joint, "'" | "’");
            let elided = apostrophe
                && unit.class.is_function()
                && matches!(language, Language::French | Language::Italian);
            let glued = match joint {
                "" => is_hiragana(first(word)) == is_hiragana(first(unit.text)),
                "," => first(word).is_numeric(),
                "-" | "." | "_" | "__" | "/" | ":" | "::" | "://" | "&" | "+" | "@" | "・"
                | "‐" | "·" | "-\n" | "-\r\n" => true,
                _ => apostrophe && !elided,
            };
            if elided {
                unit.span.end = token.span.start;
            } else if glued {
                unit.class = match unit.class {
                    contracted if apostrophe && contracted.is_function() => Class::Auxiliary,
                    _ if apostrophe && word == "s" => Class::Modifier,
                    _ if joint == "-"
                        && matches!(word, "like" | "specific" | "wide" | "free" | "only") =>
                    {
                        Class::Modifier
                    }
                    _ if joint == "-" && class_by_ending(word, *language) == Class::Participle => {
                        Class::Modifier
                    }
                    _ => Class::Noun,
                };
                (unit.span.end, unit.tokens.end) = (token.span.end, index + 1);
                continue;
            }
        }
        units.push(Unit {
            text: word,
            span: token.span.clone(),
            tokens: index..index + 1,
            gap: Gap::Clause,
            class,
        });
    }
    let mut previous_end = None;
    for unit in &mut units {
        let within =
            previous_end.unwrap_or(sentence.span.start).min(unit.span.start)..sentence.span.end;
        unit.span = with_signs(text, unit.span.clone(), &within);
        unit.text = &text[unit.span.clone()];
        if previous_end.replace(unit.span.end).is_some() {
            unit.gap = gap_of(&text[within.start..unit.span.start]);
        }
    }
    units
}
