//! Recognises the lines that say nothing about a document's subject.

use regex_automata::meta::Regex;

use super::document::{Document, Token};
use crate::lazy::Lazy;
use crate::lexicon::{List, entry, lookup};
use crate::sentences::layout::is_terminator;
use crate::text::properties::{is_letter, is_number};
use crate::text::scan::{any_of, count};
use crate::text::{first, head, last};

/// How much of a sentence is searched for markup.
const MARKUP_BYTES: usize = 400;
/// Prose has fewer signs of markup than one in this many bytes.
const BYTES_PER_SYMBOL: usize = 14;
/// A tag has its two brackets and a `=` or `/`.
const MIN_TAG_SYMBOLS: usize = 3;
/// What parts the cells of a table in plain text.
pub(super) const COLUMN_GAP: &str = "   ";
const LINK_SEPARATORS: [&str; 7] = [" | ", " > ", " » ", " › ", " · ", " • ", " / "];
const MARKUP_OPENINGS: [&str; 15] =
    [">>>", "$ ", "|", ".. ", "//", "/*", "#", "![", "<", "{", "}", "@", "\\", "```", "http"];

/// A longer sentence says something of its own, whatever it starts with.
const MAX_FORMULA_TOKENS: usize = 12;
/// The word that greets is among this many, as in "Good morning".
const GREETING_PLACES: usize = 2;
/// As in "Dear Ms Okafor".
const MAX_BARE_GREETING_TOKENS: usize = 3;
/// A greeting that ends in `,`, `!` or `:` may be longer.
const MAX_GREETING_TOKENS: usize = 7;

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
    let sentence = head(sentence, MARKUP_BYTES);
    opens_as_markup(sentence)
        || is_full_of_symbols(sentence)
        || !is_terminator(last(sentence)) && is_code_or_row(sentence)
}

fn opens_as_markup(sentence: &str) -> bool {
    match first(sentence) {
        'A'..='Z' => false,
        // In reStructuredText ":field:" is markup, but prose may start with ":role:`name`".
        ':' => !sentence.split(' ').next().is_some_and(|role| role.contains('`')),
        _ => MARKUP_OPENINGS.iter().any(|opening| sentence.starts_with(opening)),
    }
}

fn is_full_of_symbols(sentence: &str) -> bool {
    let symbols = count(sentence, |lane| any_of(lane, b"{}[]<>=|\\\t/"));
    let has_tag =
        symbols >= MIN_TAG_SYMBOLS && (sentence.contains("\" />") || sentence.contains("\">"));
    has_tag || symbols > 1 && symbols * BYTES_PER_SYMBOL > sentence.len()
}

fn is_code_or_row(line: &str) -> bool {
    // Most lines have nothing that the slower searches below could find.
    let has_signs = !line.is_ascii() || count(line, |lane| any_of(lane, b"|>/={};\t")) > 0;
    let gap = COLUMN_GAP.as_bytes();
    if !has_signs && !line.as_bytes().windows(gap.len()).any(|run| run == gap) {
        return false;
    }
    let is_code = line.ends_with(['{', '}'])
        || line.ends_with(");")
        || line.contains(" = ")
        || is_command(line);
    let separators = LINK_SEPARATORS.iter().map(|separator| line.matches(separator).count());
    let later_cells = line.lines().flat_map(|row| cells(row.trim()).skip(1));
    is_code || separators.sum::<usize>() > 1 || later_cells.count() > 1
}

fn cells(row: &str) -> impl Iterator<Item = &str> {
    let cells = row.split('\t').flat_map(|rest| rest.split(COLUMN_GAP));
    cells.filter(|cell| !cell.is_empty())
}

/// Whether a line starts by setting a variable, or gives a program an option and a path.
fn is_command(line: &str) -> bool {
    let mut words = line.split(' ');
    let program = words.next().unwrap_or_default();
    let is_option = |word: &str| word.starts_with('-') && word.contains(is_letter);
    program.contains('=')
        || first(program).is_lowercase() && line.contains('/') && words.any(is_option)
}

/// A page number, a date, a byline, a greeting, thanks, "Ada wrote:" or a heading that any document
/// might have.
pub(super) fn is_formula(document: &Document, sentence: &str, tokens: &[Token]) -> bool {
    tokens.len() <= MAX_FORMULA_TOKENS
        && (tokens.iter().all(|token| is_filler(document, token))
            || is_greeting(document, sentence, tokens)
            || is_courtesy(document, tokens)
            || sentence.ends_with(':')
                && tokens.last().is_some_and(|verb| is_on(List::Speech, document, verb))
            || is_byline(document, sentence, tokens))
}

fn is_filler(document: &Document, token: &Token) -> bool {
    const LISTS: [List; 3] = [List::Generic, List::Month, List::Byline];
    const OF_DATES_AND_PAGES: [&str; 14] =
        ["年", "月", "日", "第", "页", "AM", "PM", "UTC", "GMT", "main", "I", "II", "III", "IV"];
    let (word, term) = (&document.text[token.span.clone()], &document.terms[token.term]);
    // A program numbers what nobody has named: "Sheet1", "Untitled2".
    let known = lookup(word.trim_end_matches(|c: char| c.is_ascii_digit())).any();
    term.class.is_function()
        || LISTS.iter().any(|&list| known.is(list))
        || is_number(first(word))
        || OF_DATES_AND_PAGES.contains(&word)
}

fn is_on(list: List, document: &Document, token: &Token) -> bool {
    entry(document.terms[token.term].key).of(document.language).is(list)
}

fn is_greeting(document: &Document, sentence: &str, tokens: &[Token]) -> bool {
    let longest = if sentence.ends_with([',', '!', ':']) {
        MAX_GREETING_TOKENS
    } else {
        MAX_BARE_GREETING_TOKENS
    };
    tokens.len() <= longest
        && tokens.iter().take(GREETING_PLACES).any(|token| is_on(List::Greeting, document, token))
}

/// "Thank you for your mail", but not "Thanks to the new quay, trade has grown".
fn is_courtesy(document: &Document, tokens: &[Token]) -> bool {
    let place = tokens
        .iter()
        .take(GREETING_PLACES)
        .position(|token| is_on(List::Courtesy, document, token));
    place.is_some_and(|at| {
        let next = tokens.get(at + 1).map(|token| &document.text[token.span.clone()]);
        !matches!(next, Some("to" | "a" | "à" | "al" | "der" | "des"))
    })
}

fn is_byline(document: &Document, sentence: &str, tokens: &[Token]) -> bool {
    let [label, names @ ..] = tokens else { return false };
    if !is_on(List::Byline, document, label) || is_terminator(last(sentence)) {
        return false;
    }
    let may_be_name = |token: &Token| {
        !first(&document.text[token.span.clone()]).is_lowercase() || is_filler(document, token)
    };
    document.text[label.span.end..].starts_with([':', '：']) || names.iter().all(may_be_name)
}
