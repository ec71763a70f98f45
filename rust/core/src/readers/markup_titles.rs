//! The titles that reStructuredText, AsciiDoc, Org and LaTeX state. Their text stays as it is.

use unicode_normalization::UnicodeNormalization;

use super::{kind, opening};
use crate::document::{StatedTitle, one_line};
use crate::text::first;

const LEAST_RULE: usize = 3;
/// LaTeX's commands whose argument is no part of a title.
const ASIDES: [&str; 9] = [
    "thanks",
    "footnote",
    "tnoteref",
    "label",
    "vspace",
    "hspace",
    "color",
    "textcolor",
    "includegraphics",
];
const LOGOS: [&str; 3] = ["TeX", "LaTeX", "BibTeX"];
const ACCENT_COMMANDS: &str = "`'^~\"=.cvH";
const ACCENTS: &str = "\u{300}\u{301}\u{302}\u{303}\u{308}\u{304}\u{307}\u{327}\u{30c}\u{30b}";

/// By the suffix of its `reference`. Org and LaTeX are also known by their first lines.
pub fn stated_title(text: &str, reference: Option<&str>) -> Option<StatedTitle> {
    let start = opening(text);
    let title = match reference.map(kind::suffix).as_deref() {
        Some("rst" | "rest") => underlined(start),
        Some("adoc" | "asciidoc" | "asc") => of_asciidoc(start),
        Some("org") => of_org(start),
        Some("tex" | "ltx") => of_latex(start),
        _ if start.starts_with("#+") => of_org(start),
        _ if start.starts_with(['%', '\\']) && start.contains("\\documentclass") => of_latex(start),
        _ => None,
    };
    let text = one_line(&title.filter(|title| title.contains(char::is_alphanumeric))?);
    Some(StatedTitle { text, source: "heading".into(), weight: 1.0 })
}

fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(if text.contains('\n') { '\n' } else { '\r' }).map(str::trim_end)
}

/// The first section's title, without the marks for emphasis, code and roles.
fn underlined(text: &str) -> Option<String> {
    let is_rule = |line: &str| {
        let sign = first(line);
        line.len() >= LEAST_RULE && sign.is_ascii_punctuation() && line.chars().all(|c| c == sign)
    };
    let mut pairs = lines(text).zip(lines(text).skip(1));
    let (title, _) =
        pairs.find(|(line, below)| is_rule(below) && line.contains(char::is_alphanumeric))?;
    let words = title.split(' ').map(|word| match word.split_once(":`") {
        Some((role, rest)) if role.starts_with(':') => rest,
        _ => word,
    });
    Some(Vec::from_iter(words).join(" ").replace(['`', '*'], ""))
}

fn of_asciidoc(text: &str) -> Option<String> {
    let is_setting = |line: &&str| {
        line.is_empty()
            || line.starts_with([':', '['])
            || line.starts_with("//")
            || line.ends_with(']')
    };
    let line = lines(text).find(|line| !is_setting(line))?;
    let title = line.strip_prefix(['=', '#']).map(|rest| rest.trim_matches(['=', '#']).into());
    title.or_else(|| underlined(text))
}

/// A title may be given in several lines.
fn of_org<'t>(text: &'t str) -> Option<String> {
    let value = |line: &'t str| {
        line.split_once(':').filter(|(key, _)| key.eq_ignore_ascii_case("#+title")).map(|own| own.1)
    };
    Some(Vec::from_iter(lines(text).filter_map(value)).join(" "))
}

fn of_latex(text: &str) -> Option<String> {
    let source = Vec::from_iter(lines(text).map(without_comment)).join(" ");
    let arguments = source.split("\\title").skip(1).map(str::trim_start);
    let argument = arguments.filter_map(|rest| without_options(rest).strip_prefix('{')).next()?;
    let mut rest = &argument[..group_length(argument)];
    let mut title = String::new();
    while let Some(at) = rest.find(['\\', '{', '}', '$', '~']) {
        title.push_str(&rest[..at]);
        let (sign, after) = rest[at..].split_at(1);
        rest = if sign == "\\" { command(after, &mut title) } else { after };
        title.push_str(if sign == "~" { " " } else { "" });
    }
    title.push_str(rest);
    let title = title.replace("---", "—").replace("--", "–").replace("``", "“").replace("''", "”");
    Some(title.nfc().collect())
}

fn without_comment(line: &str) -> &str {
    let comment = line.match_indices('%').find(|&(at, _)| !line[..at].ends_with('\\'));
    comment.map_or(line, |(at, _)| &line[..at])
}

fn without_options(rest: &str) -> &str {
    let after = rest.strip_prefix('[').and_then(|options| options.split_once(']'));
    after.map_or(rest, |(_, after)| after.trim_start())
}

/// Up to the brace that closes the group which `inside` is in.
fn group_length(inside: &str) -> usize {
    let mut depth = 1;
    let closes = |(at, brace): &(usize, &str)| {
        depth += if inside[..*at].ends_with('\\') {
            0
        } else if *brace == "{" {
            1
        } else {
            -1
        };
        depth == 0
    };
    inside.match_indices(['{', '}']).find(closes).map_or(inside.len(), |(at, _)| at)
}

/// Writes what the command at the start of `rest` shows, and gives what follows it.
fn command<'t>(rest: &'t str, title: &mut String) -> &'t str {
    let letters = rest.bytes().take_while(u8::is_ascii_alphabetic).count();
    let (name, after) = rest.split_at(rest.ceil_char_boundary(letters.max(1)));
    let mut accents = ACCENT_COMMANDS.chars().zip(ACCENTS.chars());
    if let Some((_, accent)) = accents.find(|&(own, _)| name.len() == 1 && first(name) == own) {
        let base = after.trim_start_matches([' ', '{', '\\']);
        let (letter, after) = base.split_at(base.ceil_char_boundary(1));
        title.extend(letter.chars().chain([accent]));
        return after;
    }
    match name {
        "\\" | "," | "newline" | "quad" => title.push(' '),
        "ss" => title.push('ß'),
        _ if letters == 0 || LOGOS.contains(&name) => title.push_str(name),
        _ => {}
    }
    let after = if name == "\\" || letters > 0 { without_options(after) } else { after };
    match after.trim_start_matches('*').strip_prefix('{').filter(|_| ASIDES.contains(&name)) {
        Some(aside) => &aside[group_length(aside)..],
        None => after,
    }
}
