//! What a mail's sender wrote, apart from what it quotes, its signature and its padding.

use crate::Span;
use crate::document::{Block, BlockKind, Extent, NestKind, Parsed};
use crate::text::head;

/// What mail programs put before a subject, in lower case.
const REPLY_MARKS: [&str; 14] = [
    "re",
    "aw",
    "sv",
    "antw",
    "odp",
    "res",
    "r",
    "ynt",
    "vá",
    "απ",
    "ответ",
    "回复",
    "回覆",
    "答复",
];
const FORWARD_MARKS: [&str; 16] = [
    "fw", "fwd", "wg", "tr", "rv", "enc", "i", "vs", "vb", "pd", "doorst", "ilt", "转发", "轉寄",
    "転送", "전달",
];
/// A short line with one of these words closes a letter.
const CLOSINGS: [&str; 16] = [
    "regards",
    "sincerely",
    "cheers",
    "thanks",
    "best",
    "grüße",
    "grüßen",
    "gruß",
    "cordialement",
    "saludos",
    "atentamente",
    "saluti",
    "groet",
    "hilsen",
    "pozdrawiam",
    "уважением",
];
const DEVICE_LINES: [&str; 2] = ["Sent from my ", "Get Outlook for "];
const MAX_SIGNATURE_LINES: usize = 15;
const MAX_SIGNATURE_LINE_BYTES: usize = 80;
const MAX_CLOSING_WORDS: usize = 4;
/// An earlier message is headed by at least its sender, its date and its subject.
const MIN_HEADER_LINES: usize = 3;
const MAX_HEADER_LINES: usize = 8;
const MAX_LABEL_BYTES: usize = 24;

struct Line<'a> {
    block: usize,
    span: Span,
    text: &'a str,
    is_quoted: bool,
    is_own: bool,
}

/// Takes what is not the sender's own out of the main content, in the blocks from `first` on.
pub(super) fn set_aside(parsed: &mut Parsed, first: usize, subject: &str, is_reply: bool) {
    drop_padding(parsed, first);
    let mark =
        subject.split_once([':', '：']).map(|(mark, _)| mark.rsplit(']').next().unwrap_or(mark));
    let mark = mark.unwrap_or_default().trim().to_lowercase();
    let mut lines = lines_of(parsed, first);
    // What a forwarded mail quotes is the reason for it.
    if !FORWARD_MARKS.contains(&mark.as_str()) {
        let is_reply = is_reply || REPLY_MARKS.contains(&mark.as_str());
        mark_history(&mut lines, subject, is_reply);
        mark_quotations(&mut lines, is_reply);
    }
    mark_signature(&mut lines, subject);
    if lines.iter().all(|line| line.is_own) || !lines.iter().any(|line| line.is_own) {
        return;
    }
    let runs = lines.chunk_by(|one, next| one.block == next.block && one.is_own == next.is_own);
    let blocks = Vec::from_iter(runs.map(|run| Block {
        span: run[0].span.start..run[run.len() - 1].span.end,
        extent: if run[0].is_own { Extent::Main } else { Extent::Readable },
        ..parsed.blocks[run[0].block].clone()
    }));
    parsed.blocks.splice(first.., blocks);
}

/// Newsletters fill the preview of an inbox with characters that show nothing.
fn drop_padding(parsed: &mut Parsed, first: usize) {
    let is_padding = |letter: char| {
        letter.is_whitespace()
            || matches!(
                letter,
                '\u{34f}' | '\u{ad}' | '\u{200b}'..='\u{200d}' | '\u{2800}' | '\u{feff}'
            )
    };
    let mut own = parsed.blocks.split_off(first);
    own.retain_mut(|block| {
        block.span.end =
            block.span.start + parsed.text_in(block).trim_end_matches(is_padding).len();
        !block.span.is_empty()
    });
    parsed.blocks.append(&mut own);
}

fn lines_of(parsed: &Parsed, first: usize) -> Vec<Line<'_>> {
    let mut lines = Vec::new();
    for (place, block) in parsed.blocks.iter().enumerate().skip(first) {
        let is_quote = |nest: u32| parsed.nests[nest as usize].kind == NestKind::Quote;
        let (is_nested, mut start) = (parsed.nests_of(block).any(is_quote), block.span.start);
        for text in parsed.text_in(block).split('\n') {
            let is_quoted = is_nested || (text.starts_with('>') && block.kind != BlockKind::Code);
            let span = start..start + text.len();
            start = span.end + 1;
            lines.push(Line { block: place, span, text: text.trim(), is_quoted, is_own: true });
        }
    }
    lines
}

fn disown(lines: &mut [Line]) {
    lines.iter_mut().for_each(|line| line.is_own = false);
}

/// Outlook puts the earlier messages below a reply, each under its headers and with no marks.
fn mark_history(lines: &mut [Line], subject: &str, is_reply: bool) {
    if is_reply
        && let Some(start) = (0..lines.len()).find(|&at| heads_message(&lines[at..], subject))
    {
        let is_forwarded = lines[start].text.to_lowercase().contains("forward");
        if !is_forwarded {
            disown(&mut lines[start..]);
        }
    }
}

/// Labelled lines in any language, which follow a rule or repeat the subject.
fn heads_message(lines: &[Line], subject: &str) -> bool {
    let is_ruled = ["-----", "_____"].iter().any(|rule| lines[0].text.starts_with(rule));
    let rest = lines[usize::from(is_ruled)..].iter().take(MAX_HEADER_LINES);
    let values = Vec::from_iter(
        rest.map_while(|line| labelled_value(line.text).filter(|_| !line.is_quoted)),
    );
    let topic = subject.rsplit([':', '：']).next().unwrap_or_default().trim();
    let repeats_subject = || !topic.is_empty() && values.iter().any(|value| value.ends_with(topic));
    let has_time =
        || values.iter().any(|value| value.contains(':') && value.contains(char::is_numeric));
    values.len() >= MIN_HEADER_LINES && ((is_ruled && has_time()) || repeats_subject())
}

fn labelled_value(line: &str) -> Option<&str> {
    let (label, _) = head(line, MAX_LABEL_BYTES).split_once([':', '：'])?;
    let is_label = label.split_whitespace().count() <= 2 && !label.contains(char::is_numeric);
    line[label.len()..].strip_prefix([':', '：']).filter(|_| is_label)
}

/// Outside a reply, only what someone is said to have written counts as quoted.
fn mark_quotations(lines: &mut [Line], is_reply: bool) {
    let mut at = 0;
    while let Some(start) = (at..lines.len()).find(|&own| lines[own].is_quoted) {
        at = (start..lines.len()).find(|&own| !lines[own].is_quoted).unwrap_or(lines.len());
        let attribution = attribution_length(&lines[..start]);
        if is_reply || attribution > 0 {
            disown(&mut lines[start - attribution..at]);
        }
    }
}

/// How many of the last lines say who wrote when, as in "On 3 May, Ann wrote:". That may wrap once.
fn attribution_length(lines: &[Line]) -> usize {
    let has_date = |line: &Line| line.text.bytes().filter(u8::is_ascii_digit).count() >= 4;
    let is_signed = |line: &Line| {
        line.text.contains('@') || line.text.ends_with("wrote:") || line.text.ends_with("writes:")
    };
    let goes_on = |before: &Line, last: &Line| {
        let is_open = before.block == last.block && !before.text.ends_with(['.', '?', '!']);
        is_open && (is_signed(before) || is_signed(last))
    };
    match lines {
        [.., last] if !last.text.ends_with([':', '：']) => 0,
        [.., last] if has_date(last) => 1,
        [.., before, last] if has_date(before) && goes_on(before, last) => 2,
        [.., last] => usize::from(is_signed(last)),
        [] => 0,
    }
}

/// It ends with the sender's own lines, or where a forwarded message starts.
fn mark_signature(lines: &mut [Line], subject: &str) {
    let forwarded =
        (0..lines.len()).find(|&at| lines[at].is_own && heads_message(&lines[at..], subject));
    let lines = match forwarded {
        Some(start) => &mut lines[..start],
        None => lines,
    };
    let own = Vec::from_iter((0..lines.len()).filter(|&at| lines[at].is_own));
    let starts = |&place: &usize| {
        let (line, rest) = (lines[own[place]].text, own[place + 1..].iter().map(|&at| &lines[at]));
        let is_device = rest.len() == 0 && DEVICE_LINES.iter().any(|start| line.starts_with(start));
        let is_plain = rest.clone().all(|line| !line.is_quoted);
        is_plain && (line == "--" || is_device || (place > 0 && is_closing(line) && is_card(rest)))
    };
    if let Some(place) = (own.len().saturating_sub(MAX_SIGNATURE_LINES)..own.len()).find(starts) {
        disown(&mut lines[own[place]..]);
    }
}

fn is_closing(line: &str) -> bool {
    let words =
        || line.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty());
    line.len() <= MAX_SIGNATURE_LINE_BYTES
        && words().count() <= MAX_CLOSING_WORDS
        && words().next_back().is_some_and(|last| CLOSINGS.contains(&last.to_lowercase().as_str()))
}

/// A name and where to reach its owner: short lines, none of which is a sentence or a postscript.
fn is_card<'a>(mut lines: impl ExactSizeIterator<Item = &'a Line<'a>>) -> bool {
    lines.len() > 0
        && lines.all(|Line { text, .. }| {
            let is_sentence =
                text.ends_with(['.', '?', '!']) && text.split(' ').count() > MAX_CLOSING_WORDS;
            let is_postscript = text.starts_with("PS") || text.starts_with("P.S");
            text.len() <= MAX_SIGNATURE_LINE_BYTES && !is_sentence && !is_postscript
        })
}
