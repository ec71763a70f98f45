//! Subtitles in WebVTT and SubRip: what is said, without the numbers and times of its cues.

use crate::document::{BlockKind, Builder, Detail, Parsed};
use crate::sentences::layout::is_terminator;
use crate::text::{BOM, last, with_line_feeds};

/// For WebVTT.
pub const WEBVTT: &str = "text/vtt";
/// For SubRip.
pub const SUBRIP: &str = "application/x-subrip";
const ARROW: &str = "-->";
/// Talk without punctuation is cut into paragraphs of about this size.
const MAX_PARAGRAPH_BYTES: usize = 1000;

/// The type of the subtitles that start so.
pub fn type_of(start: &str) -> Option<&'static str> {
    if start.starts_with("WEBVTT") {
        return Some(WEBVTT);
    }
    let rest = start.trim_start().strip_prefix(|c: char| c.is_ascii_digit())?;
    let rest = rest.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix(['\r', '\n'])?;
    is_timing(rest.trim_start().split(['\r', '\n']).next()?).then_some(SUBRIP)
}

fn is_timing(line: &str) -> bool {
    line.split_once(ARROW).is_some_and(|(start, _)| {
        start.contains(':') && start.trim().bytes().all(|byte| b"0123456789:.,".contains(&byte))
    })
}

/// A paragraph ends with a cue that ends a sentence.
pub fn parse(source: &str, detail: Detail) -> Parsed {
    let source = with_line_feeds(source.trim_start_matches(BOM));
    let (mut out, mut said, mut before) = (Builder::new(detail), String::new(), String::new());
    let mut is_in_cue = false;
    for line in source.lines().map(str::trim) {
        if is_in_cue && !line.is_empty() {
            let words = without_tags(line);
            // Rolling captions show each line twice.
            if words != before && !words.is_empty() {
                said.extend([&words, " "]);
                before = words;
            }
        } else if is_terminator(last(said.trim_end())) || said.len() > MAX_PARAGRAPH_BYTES {
            out.paragraph(BlockKind::Paragraph, &std::mem::take(&mut said));
        }
        is_in_cue = is_timing(line) || (is_in_cue && !line.is_empty());
    }
    out.paragraph(BlockKind::Paragraph, &said);
    out.finish()
}

/// `<v Ann>` names who speaks, which stays as "Ann: ".
fn without_tags(line: &str) -> String {
    let mut pieces = line.split('<');
    let mut words = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece.split_once('>').filter(|_| !piece.starts_with(' ')) {
            Some((tag, rest)) => {
                let name = tag.split_once(' ').filter(|(kind, _)| kind.starts_with('v'));
                words.extend(name.into_iter().flat_map(|(_, name)| [name, ": "]).chain([rest]));
            }
            None => words.extend(["<", piece]),
        }
    }
    htmlize::unescape(words.trim()).into()
}
