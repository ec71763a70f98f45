//! Writes text so that none of it reads as markup.

use super::inline::Place;
use crate::Span;
use crate::text::{first, head, is_space, last, skip_space};

/// No entity has a longer name.
const MAX_ENTITY_BYTES: usize = 34;
/// Spaces before a line break keep it a break.
const HARD_BREAK: &str = "  \n";

/// Jupyter and GitHub also take what stands between two dollar signs for a formula.
const MAY_BE_MARKUP: [bool; 256] = {
    let (mut table, signs, mut at) = ([false; 256], b"\\*`[]<|~_&$#\n\r\0", 0);
    while at < signs.len() {
        table[signs[at] as usize] = true;
        at += 1;
    }
    table
};

/// Writes `span` of `block`, whose other text tells what its signs could mean.
pub(super) fn write(block: &str, span: Span, place: Place, out: &mut String) {
    let (text, mut at) = (&block[..span.end], span.start);
    while at < span.end {
        if matches!(place, Place::Lines(_)) && starts_line(block, at) {
            at = write_line_start(block, at..span.end, out);
        }
        let plain = text.as_bytes()[at..].iter().position(|&byte| MAY_BE_MARKUP[usize::from(byte)]);
        let end = plain.map_or(span.end, |length| at + length);
        out.push_str(&text[at..end]);
        at = end + 1;
        match (text.as_bytes().get(end), place) {
            (None | Some(0), _) => {}
            (Some(b'\n' | b'\r'), place) => {
                at = skip_space(text, end);
                match place {
                    Place::Lines(indent) => out.extend([HARD_BREAK, indent]),
                    Place::Heading | Place::Cell => out.push(' '),
                }
            }
            (Some(&sign), _) => {
                // Stars or a bracket may be written beside the span's ends.
                let is_exposed = sign == b'_' && (end == span.start || at == span.end);
                if is_exposed || is_markup(block, end, place) {
                    out.push('\\');
                }
                out.push(sign.into());
            }
        }
    }
}

fn starts_line(block: &str, at: usize) -> bool {
    let before = block[..at].trim_end_matches(|c| is_space(c) && c != '\n' && c != '\r');
    at == 0 || before.ends_with(['\n', '\r'])
}

/// Escapes what would open a heading, an item, a quotation or a rule. Gives where it has got to.
fn write_line_start(block: &str, span: Span, out: &mut String) -> usize {
    let line = &block[span.start..];
    let digits = line.bytes().take_while(u8::is_ascii_digit).count();
    let sign = span.start + digits;
    let is_word = |c: char| !is_space(c) && c != '\0' && c != '-' && c != '=';
    let opens_block = match line.as_bytes().get(digits) {
        Some(b'.' | b')') if digits > 0 => !line[digits + 1..].starts_with(is_word),
        Some(b'-' | b'+' | b'=') if digits == 0 => !line[1..].starts_with(is_word),
        Some(b'#' | b'>') => digits == 0,
        _ => false,
    };
    if !opens_block || sign >= span.end {
        return span.start;
    }
    out.extend([&block[span.start..sign], "\\"]);
    sign
}

fn is_markup(block: &str, at: usize, place: Place) -> bool {
    let (before, after) = (&block[..at], &block[at + 1..]);
    match block.as_bytes()[at] {
        b'_' => !(last(before).is_alphanumeric() && first(after).is_alphanumeric()),
        b'&' => head(after, MAX_ENTITY_BYTES).split_once(';').is_some_and(|(name, _)| {
            name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'#')
        }),
        b'#' => place == Place::Heading,
        _ => true,
    }
}

pub(super) fn longest_backticks(code: &str) -> usize {
    code.split(|c| c != '`').map(str::len).max().unwrap_or(0)
}

/// `address` as the target of a link.
pub(super) fn write_address(address: &str, out: &mut String) {
    for (at, sign) in address.char_indices() {
        match sign {
            '(' | ')' | '\\' => out.extend(['\\', sign]),
            '&' if is_markup(address, at, Place::Cell) => out.push_str("\\&"),
            '\t' | '\n' | '\r' => {}
            ..=' ' | '<' | '>' | '|' | '`' | '\x7f' => {
                out.push_str(&format!("%{:02X}", sign as u8))
            }
            _ => out.push(sign),
        }
    }
}
