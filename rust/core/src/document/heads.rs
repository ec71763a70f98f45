//! What stands at the head of a paper beside its title: its kind, its sender and its labelled lines.

use regex_automata::meta::Regex;

use super::key_of;
use crate::lazy::Lazy;

/// As keys. Papers of these kinds have a subject of their own, unlike an invoice or an agenda.
#[rustfmt::skip]
const KINDS: &[&str] = &[
    "mediarelease", "pressrelease", "newsrelease", "pressstatement", "mediastatement", "mediaadvisory",
    "forimmediaterelease", "news", "notice", "publicnotice", "announcement", "bulletin", "circular",
    "memo", "memorandum", "internalmemo", "internalmemorandum", "interofficememorandum", "datasheet",
    "technicaldatasheet", "productdatasheet", "safetydatasheet", "factsheet", "productspecification",
    "productbrief", "applicationnote", "whitepaper", "workingpaper", "discussionpaper", "policybrief",
    "briefingnote", "casestudy", "technicalbulletin", "preliminary", "archiveddocument",
    "pressemitteilung", "presseinformation", "medienmitteilung", "bekanntmachung", "datenblatt",
    "merkblatt", "vermerk", "communiquédepresse", "communiqué", "fichetechnique", "notedeservice",
    "notadeprensa", "comunicadodeprensa", "comunicado", "fichatécnica", "comunicatostampa",
    "schedatecnica", "persbericht", "pressmeddelande", "komunikatprasowy", "прессрелиз", "新闻稿",
    "プレスリリース", "ニュースリリース", "報道資料", "報道発表資料", "보도자료",
];
/// In lower case.
#[rustfmt::skip]
const SUBJECT_LABELS: &[&str] = &[
    "subject", "subj", "re", "regarding", "title", "betreff", "betrifft", "objet", "asunto", "assunto",
    "oggetto", "onderwerp", "betreft", "ämne", "emne", "dotyczy", "věc", "konu", "тема", "主题", "主旨",
    "件名", "제목",
];
const MAX_LABEL_BYTES: usize = 24;
/// In the title of a job.
const MAX_JOB_WORDS: usize = 4;

/// A company, an authority or one of its programmes, by its legal form or by the kind of body that it is.
static SENDER: Lazy<Regex> = Lazy::new(|| {
    let pattern = r"(?x)
        (?i-u: \b (?:ltd|limited|inc|llc|llp|plc|gmbh|corporation|agency|association|committee|council|foundation|programme|program|s\.a|b\.v) \.? \z )
        | \A (?:COMITÉ|Comité)\  | (?:有限公司|株式会社) \z | \A 株式会社 [^\ ]* \z
        | (?i-u: \A (?:(?:the|u\.?s\.?|united\ states)\ )? (?:department|ministry|university|office|bureau|city|county)\ of\  )";
    Regex::new(pattern).expect("the pattern is valid")
});

/// Whether `text` only says what kind of paper this is.
pub(crate) fn is_kind_of_paper(text: &str) -> bool {
    text.len() <= 2 * MAX_LABEL_BYTES && KINDS.contains(&key_of(text).as_str())
}

/// How much type of that `size` speaks for `text` as the title. A letterhead may be larger than that.
pub(crate) fn prominence(text: &str, size: f32) -> f32 {
    const LETTERHEAD: f32 = 0.6;
    if is_sender(text) { LETTERHEAD * size } else { size }
}

pub(crate) fn is_sender(text: &str) -> bool {
    SENDER.is_match(text)
}

/// The place among `lines` of one with a label such as `Subject:`, and what follows the label.
///
/// A paper that gives both has the topic as its subject, and its own name as its title.
pub(crate) fn subject_among<'l>(lines: impl Iterator<Item = &'l str>) -> Option<(usize, &'l str)> {
    let labelled = lines.enumerate().filter_map(|(at, line)| {
        let (label, rest) = line.split_once([':', '：'])?;
        let key = key_of(Some(label).filter(|own| own.len() <= MAX_LABEL_BYTES)?);
        let is_subject =
            SUBJECT_LABELS.contains(&key.as_str()) && rest.contains(char::is_alphabetic);
        is_subject.then(|| (key == "title", at, rest.trim()))
    });
    // By itself, "Title:" is as often a person's.
    let (titles, subjects): (Vec<_>, Vec<_>) = labelled.partition(|own| own.0);
    let subject = subjects.first()?;
    let is_longer = |title: &&(bool, usize, &str)| title.2.split(' ').count() > MAX_JOB_WORDS;
    Some(titles.iter().find(is_longer).unwrap_or(subject)).map(|&(_, at, text)| (at, text))
}
