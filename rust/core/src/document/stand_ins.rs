//! What programs and templates put where an author has given no title or name.

use regex_automata::meta::Regex;

use crate::lazy::Lazy;

/// In lower case, with only their letters.
#[rustfmt::skip]
const DEFAULTS: &[&str] = &[
    "untitled", "untitleddocument", "untitledpage", "untitledpresentation", "untitledspreadsheet",
    "notitle", "noslidetitle", "title", "pagetitle", "inserttitlehere", "unknown", "unknowntitle",
    "anonymous", "unspecified", "default", "undefined", "null", "document", "dokument", "documento",
    "newdocument", "worddocument", "newpage", "slide", "folie", "diapositiva", "diapositive", "слайд",
    "unbenannt", "ohnetitel", "unbenanntesdokument", "neueseite", "sanstitre", "documentsansnom",
    "sintítulo", "documentosintítulo", "semtítulo", "senzatitolo", "naamloos", "безназвания",
    "无标题", "无标题文档", "無題", "無題ドキュメント", "제목없음",
];
/// The names of templates, which may well be an author's name or a subject.
const TEMPLATES: &[&str] =
    &["normal", "presentation", "présentation", "präsentation", "book", "workbook", "blank"];
#[rustfmt::skip]
const FILE_SUFFIXES: &[&str] = &[
    "htm", "html", "xhtml", "php", "asp", "aspx", "jsp", "txt", "tmp", "jpg", "png", "epub", "pdf",
    "doc", "docx", "docm", "dot", "dotx", "dotm", "rtf", "wpd", "odt", "odp", "ods", "ppt", "pptx",
    "pps", "ppsx", "pot", "potx", "xls", "xlsx", "xlsm", "xlt", "xltx", "ps", "eps", "dvi", "tex",
    "indd", "qxd", "qxp", "fm", "p65", "pmd",
];

/// A path, or a file's name as an office program prints it, or PowerPoint's title for a new file.
static BY_A_PROGRAM: Lazy<Regex> = Lazy::new(|| {
    let deck = r"(?:pr[eéä][sz]enta|apresenta|презента|演示|プレゼン|프레젠)[^ ]*";
    let pattern = format!(
        r"(?i)\A(?:microsoft [a-z]+ - .*|[a-z]:\\.*|/[^ /]+/.*|powerpoint[ -]{deck}[ 0-9]*|{deck} (?:(?:de|do|programu|standard di) )?powerpoint[ 0-9]*)\z"
    );
    Regex::new(&pattern).expect("the pattern is valid")
});

/// Whether `key`, the letters of a text in lower case, is a program's default.
pub(crate) fn is_default(key: &str) -> bool {
    DEFAULTS.contains(&key)
}

pub(crate) fn ends_as_file(text: &str) -> bool {
    let is_suffix = |end: &str| FILE_SUFFIXES.iter().any(|one| one.eq_ignore_ascii_case(end));
    text.rsplit_once('.').is_some_and(|(_, end)| is_suffix(end))
}

fn key_of(text: &str) -> String {
    text.chars().filter(|c| c.is_alphabetic()).flat_map(char::to_lowercase).collect()
}

/// Whether a value in a file's metadata is a file's name, a path or a program's default.
pub fn is_stand_in(value: &str) -> bool {
    is_default(&key_of(value)) || ends_as_file(value) || BY_A_PROGRAM.is_match(value)
}

/// A title there may also be the name of a template, or that of a file without its suffix.
pub fn is_no_title(title: &str) -> bool {
    let is_file_stem = title.trim_matches('_').contains('_') && !title.contains(' ');
    is_file_stem || is_stand_in(title) || TEMPLATES.contains(&key_of(title).as_str())
}
