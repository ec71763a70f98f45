//! What programs and templates put where an author has given no title or name.

use regex_automata::meta::Regex;

use super::Day;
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
/// Accounts and programs, in lower case with only their letters.
#[rustfmt::skip]
const NOBODY: &[&str] = &[
    "none", "noauthor", "na", "author", "authors", "admin", "administrator", "administrador",
    "administrateur", "администратор", "webmaster", "root", "user", "benutzer", "usuario", "utilisateur",
    "пользователь", "windowsuser", "windowsbenutzer", "windows用户", "owner", "guest", "pc", "hp",
    "dell", "lenovo", "microsoft", "microsoftofficeuser", "microsoftaccount", "microsoftcorporation",
    "preferredcustomer", "pythondocx", "pythonpptx", "openpyxl", "xlsxwriter", "apachepoi", "phpword",
    "phpexcel", "sheetjs", "pptxgenjs", "unnamed", "unknowncreator", "wordpress", "superuser",
];
/// When the templates of Excel, PowerPoint, python-docx and python-pptx were made.
#[rustfmt::skip]
const TEMPLATE_TIMES: &[&str] = &[
    "2006-09-16T00:00:00Z", "2015-06-05T18:17:20Z", "2015-06-05T18:19:34Z", "2006-08-16T00:00:00Z",
    "2013-12-23T23:15:00Z", "2013-01-27T09:14:16Z",
];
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

/// One word that a hyphen or an underscore joins to a date or a serial number, as in `quay-20311231`.
pub(crate) fn is_file_stem(text: &str) -> bool {
    const MIN_DIGITS: usize = 6;
    let is_serial =
        |part: &str| part.len() >= MIN_DIGITS && part.bytes().all(|byte| byte.is_ascii_digit());
    text.starts_with(|c: char| c.is_ascii_lowercase())
        && !text.contains(' ')
        && text.split(['-', '_']).skip(1).any(is_serial)
}

/// A title there may also be the name of a template, or that of a file without its suffix.
pub fn is_no_title(title: &str) -> bool {
    let is_joined = title.trim_matches('_').contains('_') && !title.contains(' ');
    is_joined
        || is_file_stem(title)
        || is_stand_in(title)
        || TEMPLATES.contains(&key_of(title).as_str())
}

/// Whether a name is that of an account or a program, or no name at all.
pub fn is_no_author(name: &str) -> bool {
    let key = key_of(name);
    key.is_empty() || is_default(&key) || NOBODY.contains(&key.as_str()) || ends_as_file(name)
}

/// The day of a timestamp in a file's metadata, unless the file has that from its template.
pub fn own_day(timestamp: &str) -> Option<Day> {
    Day::first_in(timestamp).filter(|_| !TEMPLATE_TIMES.contains(&timestamp))
}
