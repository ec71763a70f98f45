//! What stands in a ticket, a post or a transcript beside what its writer says: comments, code,
//! traces, checklists, the labels of forms and speakers, greetings, quotations and signatures.

mod labels;

use memchr::{memchr, memmem};

use crate::Span;
use crate::lexicon::{List, lookup};
use crate::sentences::layout::{after_hashes, is_terminator};
use crate::text::{first, first_word, head, last, last_word, span_of};
use labels::Field;

/// How each kind of listing opens, and how it closes.
const FENCES: [(&str, &str); 7] = [
    ("```", "```"),
    ("~~~", "~~~"),
    ("{code", "{code}"),
    ("{noformat", "{noformat}"),
    ("<pre", "</pre>"),
    ("<details", "</details>"),
    ("<!--", "-->"),
];
const TRACE_OPENINGS: [&str; 9] = [
    "Caused by: ",
    "Traceback (most",
    "File \"",
    "Exception in thread",
    "[ERROR]",
    "[INFO]",
    "[WARN",
    "[DEBUG]",
    "... ",
];
const LOG_LEVELS: [&str; 7] = ["ERROR", "WARN", "WARNING", "INFO", "DEBUG", "TRACE", "FATAL"];
const CHECKBOXES: [&str; 3] = ["[ ]", "[x]", "[X]"];
/// Below these, a mail has only its signature or an earlier mail.
const ENDS: [&str; 2] = ["-- ", "-----Original Message-----"];
/// An answer of no more words, such as "Bug" or "No response", is a choice from a list.
const MAX_CHOICE_WORDS: usize = 2;
/// As in "Hello there Ms Okafor,".
const MAX_GREETING_BYTES: usize = 32;
/// A shorter answer, such as "Nothing happens", needs the steps that led to it.
const MIN_OUTCOME_BYTES: usize = 25;

/// The places of the asides. The search ends once `wanted_bytes` of other text are passed.
pub(super) fn of(text: &str, wanted_bytes: usize) -> Vec<Span> {
    let mut scan = Scan { text, ..Scan::default() };
    scan.run(wanted_bytes);
    scan.add_speakers();
    if scan.outcome_bytes >= MIN_OUTCOME_BYTES {
        scan.asides.append(&mut scan.steps);
    }
    scan.asides
}

#[derive(Default)]
struct Scan<'t> {
    text: &'t str,
    asides: Vec<Span>,
    /// The labels that may be those of speakers, each with the place of all that precedes its words.
    speakers: Vec<(&'t str, Span)>,
    /// The label whose answer is being read, and whether that has begun.
    field: Option<(Field, bool)>,
    /// In a form, an answer goes on to the next label. Elsewhere it is one paragraph.
    is_form: bool,
    /// A form's other headings and its steps to a fault, and how much is said of the fault itself.
    steps: Vec<Span>,
    outcome_bytes: usize,
    /// The last line that is not quoted.
    above: &'t str,
    kept_bytes: usize,
}

impl<'t> Scan<'t> {
    fn run(&mut self, wanted_bytes: usize) {
        let (text, mut at) = (self.text, 0);
        while at < text.len() && self.kept_bytes < wanted_bytes {
            let end =
                memchr(b'\n', &text.as_bytes()[at..]).map_or(text.len(), |length| at + length);
            if ENDS.contains(&&text[at..end]) && self.kept_bytes > 0 {
                return self.asides.push(at..text.len());
            }
            let listing = self.listing_in(at..end);
            let line = text[at..listing.as_ref().map_or(end, |own| own.start)].trim_ascii();
            if line.is_empty() {
                self.field = self.field.filter(|&(_, has_begun)| self.is_form || !has_begun);
            } else {
                self.take(line);
            }
            at = listing.as_ref().map_or(end + 1, |own| own.end);
            self.asides.extend(listing);
        }
    }

    /// A listing or a comment that starts in `line`. One that is not closed ends with the line.
    fn listing_in(&self, line: Span) -> Option<Span> {
        let own = &self.text[line.clone()];
        let indent = own.len() - own.trim_ascii_start().len();
        let opens = |at: usize| {
            let (opening, closing) =
                FENCES.iter().find(|(opening, _)| own[at..].starts_with(opening))?;
            let (start, rest) = (line.start + at, own[at..].trim_start_matches(first(opening)));
            // Such signs also underline a heading, or mark code inside a sentence.
            let is_rule =
                *opening == "~~~" && (own[at..].starts_with("~~~~") || rest.contains('~'));
            if is_rule || (opening == closing && (at > indent || rest.contains(closing))) {
                return None;
            }
            let inside = start + opening.len();
            let length = memmem::find(
                head(&self.text[inside..], super::reader::MAX_BYTES).as_bytes(),
                closing.as_bytes(),
            );
            Some(start..length.map_or(line.end, |length| inside + length + closing.len()))
        };
        let is_fence = own[indent..].starts_with(['`', '~']).then_some(indent);
        is_fence.into_iter().chain(memchr::memchr2_iter(b'{', b'<', own.as_bytes())).find_map(opens)
    }

    fn take(&mut self, line: &'t str) {
        let (kept, whole) = (self.own_part(line).len(), span_of(self.text, line));
        if kept < line.len() {
            self.asides.push(whole.start..whole.end - kept);
        }
        self.kept_bytes += kept;
        match self.field {
            Some((Field::Steps, _)) => self.steps.push(whole),
            Some((Field::Outcome, _)) => self.outcome_bytes += kept,
            _ if after_hashes(line).is_some() => self.steps.push(whole),
            _ => {}
        }
    }

    /// The end of `line` that is no aside.
    fn own_part(&mut self, mut line: &'t str) -> &'t str {
        // Most lines of wrapped prose start in mid-sentence, and hold no label.
        if self.kept_bytes > 0 && self.field.is_none() && is_plain_wrap(line) {
            self.above = line;
            return line;
        }
        if line.starts_with('>') && !line.starts_with(">>> ") {
            // What nobody is said to have written, and that follows other text, is a part of that.
            let is_answered = self.above.is_empty() || is_attribution(self.above);
            line = if is_answered { "" } else { line.trim_start_matches(['>', ' ']) };
        } else {
            self.above = line;
        }
        let whole = line;
        line = labels::after_time(line);
        if line.is_empty() || is_trace(line, line.len() < whole.len()) || is_checkbox(line) {
            return "";
        }
        if let Some((field, value)) = form_field(line) {
            self.is_form |= matches!(field, Field::Steps | Field::Outcome);
            // A lone `Version: 2` amid an answer does not end that.
            if value.is_empty() || field != Field::Beside {
                self.field = Some((field, !value.is_empty()));
            }
            return if field == Field::Beside || is_choice(value) { "" } else { value };
        }
        self.field = self.field.filter(|_| after_hashes(line).is_none());
        if let Some((field, has_begun)) = &mut self.field
            && (!std::mem::replace(has_begun, true) && is_choice(line) || *field == Field::Beside)
        {
            return "";
        }
        if let Some((name, words)) = speaker(line) {
            let start = span_of(self.text, line).start;
            self.speakers.push((name, start..start + line.len() - after_greeting(words).len()));
        }
        if self.kept_bytes == 0 { after_greeting(line) } else { line }
    }

    /// A word before a colon is a speaker's name only in a text where people take turns.
    fn add_speakers(&mut self) {
        let names = || self.speakers.iter().map(|(name, _)| *name);
        let Some(opener) = names().next() else { return };
        let mut others = names().skip_while(|&name| name == opener).peekable();
        let second = others.peek().copied();
        let takes_turns = others
            .skip_while(|&name| Some(name) == second)
            .any(|name| name == opener || Some(name) == second);
        if takes_turns || (names().count() > 1 && names().any(labels::is_role)) {
            self.asides.extend(self.speakers.drain(..).map(|(_, span)| span));
        }
    }
}

fn is_plain_wrap(line: &str) -> bool {
    matches!(line.as_bytes(), [b'a'..=b'z', b'a'..=b'z' | b' ', ..])
        && !line.starts_with("at ")
        && line.len() > labels::MAX_LABEL_BYTES / 2
        && memchr(b':', line.as_bytes()).is_none()
}

fn is_trace(line: &str, has_time: bool) -> bool {
    let is_frame = line.starts_with("at ") && line.ends_with([')', ']']) && line.contains('(');
    let is_log =
        has_time && line.split([' ', '[', ']', ':']).take(6).any(|word| LOG_LEVELS.contains(&word));
    is_frame || is_log || TRACE_OPENINGS.iter().any(|opening| line.starts_with(opening))
}

/// As in "On Monday, Ann wrote:".
fn is_attribution(line: &str) -> bool {
    line.strip_suffix(':').is_some_and(|words| lookup(last_word(words)).any().is(List::Speech))
}

fn is_checkbox(line: &str) -> bool {
    let item = line.trim_start_matches(['-', '*', ' ']);
    item.starts_with('[') && CHECKBOXES.iter().any(|own| item.starts_with(own))
}

fn is_choice(answer: &str) -> bool {
    answer.is_ascii() && answer.split(' ').count() <= MAX_CHOICE_WORDS
}

/// The kind of the label that `line` starts with, and what it has after that.
fn form_field(line: &str) -> Option<(Field, &str)> {
    let jira_heading = line.strip_prefix('h').and_then(|rest| rest.get(1..)?.strip_prefix(". "));
    let heading = after_hashes(line).or(jira_heading);
    let inner = heading.unwrap_or(line).trim_start_matches(['-', ' ']);
    if let Some((label, value)) = labels::split(inner) {
        return Some((
            labels::field(label, !value.is_empty() || first(label).is_uppercase())?,
            value,
        ));
    }
    if inner.starts_with("Steps ") && inner.ends_with(':') {
        return Some((Field::Steps, ""));
    }
    let label = inner.trim_matches(['*', '_']);
    let is_marked = heading.is_some() || (inner.starts_with("**") && inner.ends_with("**"));
    if !is_marked && (is_terminator(last(label)) || first(label).is_lowercase()) {
        return None;
    }
    let asks = is_marked && heading.is_none() && label.ends_with('?');
    Some((labels::field(label, is_marked).or(asks.then_some(Field::Asking))?, ""))
}

/// The name and the words in `Ann: Hello` or `<ann> Hello`.
fn speaker(line: &str) -> Option<(&str, &str)> {
    let in_chat = || line.strip_prefix('<')?.split_once("> ");
    labels::split(line).or_else(in_chat).filter(|(name, _)| labels::may_be_speaker(name))
}

/// Without the "Hi Ann," that it starts with.
fn after_greeting(line: &str) -> &str {
    let greets = lookup(first_word(line)).any().is(List::Greeting);
    match head(line, MAX_GREETING_BYTES).find([',', '!']).filter(|_| greets) {
        Some(end) if line[end + 1..].starts_with(' ') && line[..end].split(' ').count() <= 3 => {
            line[end + 1..].trim_start()
        }
        _ => line,
    }
}
