//! Tells what kind of document a text is.

use regex_automata::meta::Regex;

use crate::lazy::Lazy;
use crate::readers::{markdown, subtitles};
use crate::text::{BOM, head};

/// A web page, in HTML or XHTML.
pub const HTML: &str = "text/html";
/// Text of no other kind.
pub const TEXT: &str = "text/plain";
/// Markdown.
pub const MARKDOWN: &str = "text/markdown";
const XML: &str = "application/xml";
const SVG: &str = "image/svg+xml";
const PDF: &str = "application/pdf";
const WORD: &str = "application/vnd.openxmlformats-officedocument.wordprocessingml.document";
/// A message in the Internet's format, or a page that is saved as one.
pub const MAIL: &str = "message/rfc822";
/// A Jupyter notebook.
pub const NOTEBOOK: &str = "application/x-ipynb+json";
const RTF: &str = "application/rtf";

/// How the types of formats that are never plain text start.
const PACKED: [&str; 6] = [
    "application/vnd.openxmlformats",
    "application/vnd.oasis",
    "application/vnd.ms-",
    "application/msword",
    "application/epub",
    RTF,
];

/// How much of a text is looked at.
const SNIFFED_BYTES: usize = 8192;
/// Each relay adds its headers, with their signatures, before those of the sender.
const MAX_HEADER_BYTES: usize = 64 << 10;
const COMMON_TAGS: &str = "html|head|body|title|div|p|h[1-6]|ul|ol|li|table|span|a|b|i|em|strong\
    |script|style|article|section|main|nav|header|figure|pre|blockquote|center|font|form|dl";

fn compiled(pattern: &str) -> Regex {
    Regex::new(&pattern.replace("TAGS", COMMON_TAGS)).expect("the pattern is valid")
}

static PAGE: Lazy<Regex> = Lazy::new(|| {
    compiled(r"(?is)\A\s*(?:<\?xml[^>]*>\s*)?(?:<!--.*?-->\s*)*<(?:!doctype\s+html|html)[\s>]")
});
static BEGINS_AS_HTML: Lazy<Regex> = Lazy::new(|| {
    compiled(r"(?is)\A\s*(?:<!--.*?-->\s*)*<(?:TAGS|meta|link|img|base|br|!doctype)[\s>/]")
});
/// What a server printed before the page, such as a warning, does not make it text.
static PAGE_AFTER_NOISE: Lazy<Regex> =
    Lazy::new(|| compiled(r"(?i)<html[\s>](?s:.*)<(?:head|body)[\s>]"));
static NOTEBOOK_START: Lazy<Regex> = Lazy::new(|| {
    compiled(r#"\A\s*\{\s*(?:"nbformat(?:_minor)?"|"(?:cells|metadata)"(?s:.*)"cell_type")\s*:"#)
});
static HAS_TAGS: Lazy<Regex> = Lazy::new(|| compiled(r"(?i)<(?:/(?:TAGS)>|br\s*/?>)"));
static LOOKS_LIKE_MARKDOWN: Lazy<Regex> = Lazy::new(|| compiled(r"(?m)^(?:#{1,6} \S|```)|`<"));

/// What is known of a document beside its content.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hints<'a> {
    /// A URL or a file's path.
    pub reference: Option<&'a str>,
    /// A content type, in lower case.
    pub declared: Option<&'a str>,
    /// The content came as bytes, and so is likely a whole file.
    pub is_file: bool,
    /// The user asked for parsing, so tags anywhere in a text make it HTML.
    pub is_eager: bool,
}

/// By signature, else as declared, else by a doctype, else by the suffix, else by the look of it.
pub fn of_text<'a>(text: &str, hints: Hints<'a>) -> &'a str {
    let start = head(text.strip_prefix(BOM).unwrap_or(text), SNIFFED_BYTES);
    // A library of tables may have made a `str` of the file.
    let is_decoded_pdf = start.starts_with("%PDF-") && text.contains("endobj");
    if is_decoded_pdf || hints.is_file && is_pdf(start, text) {
        return PDF;
    }
    if start.trim_ascii_start().starts_with("{\\rtf") {
        return RTF;
    }
    let by_doctype = || is_page(start).then_some(HTML);
    let by_name = || hints.reference.and_then(|reference| by_suffix(reference, hints.is_file));
    match hints
        .declared
        .and_then(|declared| text_type(declared, hints.is_file))
        .or_else(by_doctype)
        .or_else(|| subtitles::type_of(start))
        .or_else(by_name)
        .or_else(|| by_root(start, text))
    {
        // A page's text keeps the page's type and name, and is not to be parsed again unasked.
        Some(HTML) if !hints.is_eager && !text.contains('<') => TEXT,
        Some(named) => named,
        None if is_mail(text.strip_prefix(BOM).unwrap_or(text)) => MAIL,
        None if is_notebook(start) => NOTEBOOK,
        None if markdown::opens_as_markdown(start) => MARKDOWN,
        None if has_markup(start, hints) => HTML,
        None => TEXT,
    }
}

/// Whether a file of this type, which [`of_text`] gave, has a reader that wants its bytes.
pub fn has_own_reader(content_type: &str) -> bool {
    [PDF, WORD, MAIL, RTF].contains(&content_type)
}

/// The type of data that is no text as a whole: a mail may carry an attachment's very bytes.
pub fn of_binary(data: &[u8]) -> Option<&'static str> {
    is_mail(&String::from_utf8_lossy(&data[..data.len().min(MAX_HEADER_BYTES)])).then_some(MAIL)
}

/// Whether a type is that of some XML, such as a feed or a drawing.
pub fn is_xml(content_type: &str) -> bool {
    content_type.ends_with("/xml") || content_type.ends_with("+xml")
}

/// The type of XML that has no declaration, if its root tells it.
fn by_root(start: &str, text: &str) -> Option<&'static str> {
    match start.trim_start().strip_prefix('<')?.split_once([' ', '\n', '\r', '>'])?.0 {
        "?xml" | "rss" | "feed" => Some(XML),
        "svg" if start.contains("xmlns") && text.trim_end().ends_with("</svg>") => Some(SVG),
        _ => None,
    }
}

/// If something comes before the header, the file has to end as a PDF does.
fn is_pdf(start: &str, text: &str) -> bool {
    /// PDF viewers look this far for the header.
    const MARGIN: usize = 1024;
    let ends_as_pdf = text.trim_end().ends_with("%%EOF") && !start.starts_with("!<arch>");
    start.trim_start().starts_with("%PDF-")
        || (ends_as_pdf && head(start, MARGIN).contains("%PDF-"))
}

fn is_page(start: &str) -> bool {
    const DOCTYPE: &[u8] = b"<!doctype html>";
    let first = start.as_bytes().get(..DOCTYPE.len());
    first.is_some_and(|first| first.eq_ignore_ascii_case(DOCTYPE))
        || (start.trim_start().starts_with('<') && PAGE.is_match(start))
}

/// It starts with header lines, among them a sender or MIME's own, and another that only mail has.
fn is_mail(text: &str) -> bool {
    const FIRSTS: [&str; 3] = ["from", "return-path", "mime-version"];
    let start = head(text, MAX_HEADER_BYTES);
    const OTHERS: [&str; 6] = ["subject", "date", "content-type", "message-id", "received", "to"];
    let line_end = if start.contains('\n') { '\n' } else { '\r' };
    // A message that was cut from a mailbox keeps its envelope line.
    let lines = start
        .split_terminator(line_end)
        .map(|line| line.trim_end_matches('\r'))
        .skip(usize::from(start.starts_with("From ")));
    let fields = lines.filter(|line| !line.starts_with([' ', '\t'])).map_while(|line| {
        let (name, _) = line.split_once(':')?;
        name.bytes().all(|byte| byte.is_ascii_graphic()).then_some(name)
    });
    let (mut has_sender, mut has_other) = (false, false);
    for name in fields {
        has_sender |= FIRSTS.iter().any(|own| own.eq_ignore_ascii_case(name));
        has_other |= OTHERS.iter().any(|own| own.eq_ignore_ascii_case(name));
    }
    has_sender && has_other
}

fn is_notebook(start: &str) -> bool {
    start.trim_start().starts_with('{') && NOTEBOOK_START.is_match(start)
}

fn has_markup(start: &str, hints: Hints) -> bool {
    if !start.contains('<') {
        return false;
    }
    let has_tags = || start.trim_start().starts_with("<!--") || HAS_TAGS.is_match(start);
    let is_tagged =
        (hints.is_eager && has_tags()) || (hints.is_file && PAGE_AFTER_NOISE.is_match(start));
    BEGINS_AS_HTML.is_match(start) || (is_tagged && !LOOKS_LIKE_MARKDOWN.is_match(start))
}

/// A declared type without its parameters, unless it says nothing or cannot be true.
fn text_type(declared: &str, is_file: bool) -> Option<&str> {
    const FAMILIES: [&str; 9] =
        ["text", "application", "message", "multipart", "image", "audio", "video", "font", "model"];
    const VAGUE: [&str; 5] = ["octet-stream", "binary", "unknown", "download", "*"];
    // A server may send the header twice, and a proxy join the two.
    let own = declared.split([';', ',']).next().unwrap_or_default().trim();
    let (family, name) = own.split_once('/')?;
    match own {
        _ if !FAMILIES.contains(&family) || VAGUE.iter().any(|end| name.ends_with(end)) => None,
        "multipart/related" | "application/x-mimearchive" | "application/mbox" if is_file => {
            Some(MAIL)
        }
        // A `str` is the text that was taken from such a file.
        PDF | WORD | MAIL | NOTEBOOK if !is_file => None,
        subtitles::WEBVTT | subtitles::SUBRIP => None,
        // Servers give these names to pages and tables too. A real one has a signature.
        other if other != WORD && PACKED.iter().any(|start| other.starts_with(start)) => None,
        "application/xhtml+xml" => Some(HTML),
        other => Some(other),
    }
}

/// The end of the name that a reference gives its document, in lower case.
///
/// A URL's name is the end of its path. In a file's name, `?` and `#` are letters like any other.
pub fn suffix(reference: &str) -> String {
    let path = match reference.split_once("://") {
        Some((_, rest)) => without_query(rest).split_once('/').map_or("", |(_host, path)| path),
        None => reference,
    };
    let name = path.rsplit(['/', '\\']).next().unwrap_or_default();
    // A crawler may have put the query in the file's name, as in `page.html?id=7`.
    without_query(name.rsplit_once('.').map_or("", |(_, end)| end)).to_ascii_lowercase()
}

fn without_query(url: &str) -> &str {
    url.split(['?', '#']).next().unwrap_or_default()
}

fn by_suffix(reference: &str, is_file: bool) -> Option<&'static str> {
    Some(match suffix(reference).as_str() {
        "html" | "htm" | "xhtml" => HTML,
        "md" | "markdown" | "mdx" => MARKDOWN,
        "txt" | "rst" | "text" => TEXT,
        // A `str` is the text that was taken from such a file.
        "pdf" if is_file => PDF,
        "docx" if is_file => WORD,
        "eml" | "mbox" | "mht" | "mhtml" if is_file => MAIL,
        "ipynb" if is_file => NOTEBOOK,
        "json" => "application/json",
        "js" => "text/javascript",
        "css" => "text/css",
        "csv" => "text/csv",
        "tsv" => "text/tab-separated-values",
        "py" => "text/x-python",
        "xml" | "rss" | "atom" => XML,
        "svg" => SVG,
        _ => return None,
    })
}
