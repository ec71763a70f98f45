//! The labels of forms and of speakers, at the starts of lines.

use crate::lazy::Lazy;
use crate::lexicon::{KeyMap, List, key, lookup};
use crate::text::{first, head, words};

pub(super) const MAX_LABEL_BYTES: usize = 64;
/// As in "Python version".
const MAX_NAMED_WORDS: usize = 4;
const MAX_SPEAKER_WORDS: usize = 3;

/// The words with which a form asks what the matter is.
const ASKING: [&str; 29] = [
    "behavior",
    "behaviour",
    "bug",
    "case",
    "context",
    "describe",
    "description",
    "details",
    "enhancement",
    "feature",
    "issue",
    "like",
    "minimal",
    "motivation",
    "please",
    "problem",
    "proposal",
    "proposed",
    "question",
    "related",
    "report",
    "request",
    "result",
    "results",
    "see",
    "solution",
    "summary",
    "d",
    "use",
];
const STEPS: [&str; 5] = ["steps", "repro", "reproduce", "reproduction", "str"];
const OUTCOMES: [&str; 5] = ["actual", "current", "happened", "happens", "observed"];
/// Those with which it asks for what is beside the point.
const BESIDE: [&str; 30] = [
    "additional",
    "agent",
    "alternatives",
    "browser",
    "build",
    "checklist",
    "component",
    "considered",
    "device",
    "environment",
    "expect",
    "expected",
    "frequency",
    "info",
    "information",
    "log",
    "logs",
    "os",
    "output",
    "platform",
    "priority",
    "reproducible",
    "screenshots",
    "severity",
    "system",
    "traceback",
    "type",
    "url",
    "version",
    "versions",
];
const ROLES: [&str; 14] = [
    "speaker",
    "agent",
    "customer",
    "caller",
    "user",
    "assistant",
    "interviewer",
    "host",
    "guest",
    "moderator",
    "operator",
    "client",
    "q",
    "a",
];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Field {
    /// What follows it may say what the text is about.
    Asking,
    /// How to bring a fault about, and what then happens.
    Steps,
    Outcome,
    Beside,
}

/// The greater wins where a label has words of several.
static FIELDS: Lazy<KeyMap<Field>> = Lazy::new(|| {
    let lists: [(&[&str], _); 4] = [
        (&ASKING, Field::Asking),
        (&STEPS, Field::Steps),
        (&OUTCOMES, Field::Outcome),
        (&BESIDE, Field::Beside),
    ];
    lists
        .into_iter()
        .flat_map(|(list, field)| list.iter().map(move |word| (key(word), field)))
        .collect()
});

/// What a form's `label` asks for. With `is_marked`, it is known to be some label or heading.
pub(super) fn field(label: &str, is_marked: bool) -> Option<Field> {
    if label.len() > MAX_LABEL_BYTES {
        return None;
    }
    let listed = |word: &str| FIELDS.get(&key(word)).copied();
    let is_plain = |word: &str| listed(word).is_some() || lookup(word).any().class.is_function();
    let names_aside = || {
        words(label).next_back().and_then(listed) == Some(Field::Beside)
            && words(label).count() <= MAX_NAMED_WORDS
    };
    let is_field = (is_marked && names_aside()) || words(label).all(is_plain);
    is_field.then(|| words(label).filter_map(listed).max())?
}

/// What stands before the colon of `Ann: Hello` or `**Version**: 2`, and what follows.
pub(super) fn split(line: &str) -> Option<(&str, &str)> {
    let colon = memchr::memchr(b':', head(line, MAX_LABEL_BYTES).as_bytes())?;
    let value = line[colon + 1..].trim_start_matches(['*', '_']);
    (value.is_empty() || value.starts_with([' ', '\t', '\u{a0}']))
        .then(|| (line[..colon].trim_matches(['*', '_', ' ']), value.trim_start()))
}

/// Whether `label` has the form of a name, as "Ann Lee", "Speaker 2" and "ann_lee" have.
pub(super) fn may_be_speaker(label: &str) -> bool {
    let name = label.split(['(', '[']).next().unwrap_or(label).trim_end();
    let is_title = |word: &str| !first(word).is_lowercase();
    let count = name.split(' ').count();
    first(name).is_alphabetic()
        && (count == 1 || (count <= MAX_SPEAKER_WORDS && name.split(' ').all(is_title)))
        && !lookup(name).any().is(List::Generic)
}

pub(super) fn is_role(label: &str) -> bool {
    words(label).next().is_some_and(|word| ROLES.iter().any(|role| role.eq_ignore_ascii_case(word)))
}

/// Without the `[10:32]` or `2031-05-03 10:32:07,120 -` that a chat or a log starts it with.
pub(super) fn after_time(line: &str) -> &str {
    let is_in_time = |c: char| c.is_ascii_digit() || "[]():-/.,TZ+ ".contains(c);
    if !line.trim_start_matches(['[', '(']).starts_with(|c: char| c.is_ascii_digit()) {
        return line;
    }
    let length = line.find(|c| !is_in_time(c)).unwrap_or(line.len());
    // A `T` or a bracket may open the text itself.
    let stamp =
        &line[..line[..length].rfind(' ').filter(|_| length < line.len()).unwrap_or(length)];
    let is_clock =
        |own: &[u8]| own[1] == b':' && [own[0], own[2], own[3]].iter().all(u8::is_ascii_digit);
    if !stamp.as_bytes().windows(4).any(is_clock) {
        return line;
    }
    let rest = line[stamp.len()..].trim_start();
    let rest = ["AM", "PM"].iter().find_map(|half| rest.strip_prefix(half)).unwrap_or(rest);
    let rest = rest.trim_start_matches([']', ')', '-', ' ']);
    // "10:30 is too late" is prose.
    if first(rest).is_lowercase() && split(rest).is_none() { line } else { rest }
}
