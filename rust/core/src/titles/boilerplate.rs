//! Recognises the lines that say nothing about a document's subject.

use regex_automata::meta::Regex;

use super::document::{Document, Token};
use crate::lazy::Lazy;
use crate::lexicon::{List, entry};
use crate::sentences::layout::is_terminator;
use crate::text::scan::{any_of, count};
use crate::text::{first, head, last};

static LEGAL: Lazy<Regex> = Lazy::new(|| {
    let phrases = [
        r"^\W*(?:©|copyright:? (?:©|\(c\)|[12]\d{3}\D)|\(c\) [12]\d{3})",
        "all rights reserved|alle rechte vorbehalten|tous droits réservés|derechos reservados",
        r"spdx-license|^\W*licen[sc]ed (?:under|to the)|(?:file|work|code|page) is licen[sc]ed",
        "this source code is governed|subject to the terms of the",
        "copy of the (?:licen[sc]e|gnu)|see the (?:licen[sc]e|gnu)|required by applicable law",
        "permission is hereby|above copyright notice|software is provided|in no event shall",
        "is free software[:;]|distributed in the hope|redistributions? (?:and use|of source|in binary)",
        "(?:site|we) uses? cookies",
    ];
    Regex::new(&format!("(?i){}", phrases.join("|").replace(' ', r"\s+"))).expect("a valid pattern")
});

/// Whether a sentence belongs to a licence header or a cookie notice.
pub(super) fn is_legal(sentence: &str) -> bool {
    LEGAL.is_match(sentence)
}

/// Code, a table row, a line of markup or a row of links.
pub(super) fn is_markup(sentence: &str) -> bool {
    const OPENINGS: [&str; 15] =
        [">>>", "$ ", "|", ".. ", "//", "/*", "#", "![", "<", "{", "}", "@", "\\", "```", "http"];
    let sentence = head(sentence, 400);
    let is_field = sentence.starts_with(':')
        && !sentence.split(' ').next().is_some_and(|role| role.contains('`'));
    if is_field
        || !first(sentence).is_ascii_uppercase()
            && OPENINGS.iter().any(|opening| sentence.starts_with(opening))
    {
        return true;
    }
    let symbols = count(sentence, |lane| any_of(lane, b"{}[]<>=|\\\t/"));
    let has_tag = symbols > 2 && (sentence.contains("\" />") || sentence.contains("\">"));
    if has_tag || symbols > 1 && symbols * 14 > sentence.len() {
        return true;
    }
    if is_terminator(last(sentence)) {
        return false;
    }
    let has_signs = !sentence.is_ascii() || count(sentence, |lane| any_of(lane, b"|>/={};")) > 0;
    if !has_signs && !sentence.as_bytes().windows(3).any(|run| run == b"   ") {
        return false;
    }
    let separators = [" | ", " > ", " » ", " › ", " · ", " • ", " / "]
        .iter()
        .map(|s| sentence.matches(s).count());
    let columns = sentence
        .lines()
        .flat_map(|line| line.trim().split("   ").filter(|cell| !cell.is_empty()).skip(1));
    sentence.ends_with(['{', '}'])
        || sentence.ends_with(");")
        || sentence.contains(" = ")
        || separators.sum::<usize>() > 1
        || columns.count() > 1
}

/// A page number, a date, a byline, a greeting or a heading that any document might have.
pub(super) fn is_formula(document: &Document, sentence: &str, tokens: &[Token]) -> bool {
    if tokens.is_empty() || tokens.len() > 12 {
        return tokens.is_empty();
    }
    let text = |token: &Token| &document.text[token.span.clone()];
    let known = |token: &Token| entry(document.terms[token.term].key);
    let is_filler = |token: &Token| {
        let word = known(token).any;
        document.terms[token.term].class.is_function()
            || [List::Generic, List::Month, List::Byline].iter().any(|&list| word.is(list))
            || first(text(token)).is_numeric()
            || matches!(
                text(token),
                "年" | "月"
                    | "日"
                    | "第"
                    | "页"
                    | "AM"
                    | "PM"
                    | "UTC"
                    | "GMT"
                    | "main"
                    | "I"
                    | "II"
                    | "III"
                    | "IV"
            )
    };
    let complete = is_terminator(last(sentence));
    let opens_with = |list, within: usize| {
        tokens.iter().take(within).any(|token| known(token).of(document.language).is(list))
    };
    let names_follow = || {
        let is_labelled = document.text[tokens[0].span.end..].starts_with([':', '：']);
        is_labelled
            || tokens[1..]
                .iter()
                .all(|token| !first(text(token)).is_lowercase() || is_filler(token))
    };
    tokens.iter().all(is_filler)
        || opens_with(List::Greeting, 2)
            && (tokens.len() <= 3 || tokens.len() <= 7 && sentence.ends_with([',', '!', ':']))
        || opens_with(List::Byline, 1) && !complete && names_follow()
}
