//! Cuts a page into text and tags as the HTML standard's tokenizer does, without copying.
//!
//! Most bytes of a real page are scripts, styles and attributes. A general tokenizer builds a
//! value for each of them, and is several times slower than passing over them.

use memchr::{memchr, memchr2, memmem};

use super::tags::{KEY_BYTES, LOWER_CASE_BIT, Tag, key_of, with_length};
use crate::text::scan::{any_of, equals, find, within};
use wide::u8x16;

#[inline(always)]
pub(super) fn spaces(lane: u8x16) -> u8x16 {
    equals(lane, b' ') | within(lane, b'\t', b'\n') | within(lane, b'\x0c', b'\r')
}

/// A tag's or an attribute's name.
#[derive(Clone, Copy)]
pub(super) struct Name<'h> {
    pub(super) key: u64,
    pub(super) bytes: &'h [u8],
}

impl Name<'_> {
    #[inline(always)]
    pub(super) fn tag(self) -> Tag {
        Tag::of(self.key, self.bytes)
    }
}

pub(super) enum Token<'h> {
    /// With its character references still in it.
    Text(&'h str),
    /// Its attributes come next: call [`Scanner::attributes`].
    Start(Name<'h>),
    End(Name<'h>),
    /// The inside of `<![CDATA[ ]]>`, in XHTML.
    Verbatim(&'h str),
}

/// How a start tag ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    Open,
    SelfClosed,
    /// The page ends inside the tag.
    CutOff,
}

pub(super) struct Scanner<'h> {
    html: &'h str,
    at: usize,
    is_xml: bool,
}

impl<'h> Scanner<'h> {
    pub(super) fn new(html: &'h str) -> Self {
        Self { html, at: 0, is_xml: html.starts_with("<?xml") }
    }

    pub(super) fn offset(&self) -> usize {
        self.at
    }

    /// Passes over the comment, doctype or the like that comes next, and gives all its markup.
    /// `has_cdata` says whether `<![CDATA[` opens a section here.
    pub(super) fn next_declaration(&mut self, has_cdata: impl Fn() -> bool) -> Option<&'h str> {
        let start = self.at;
        match self.html.as_bytes().get(start..)? {
            [b'<', b'!' | b'?', ..] => {}
            [b'<', b'/', next, ..] if !next.is_ascii_alphabetic() => {}
            _ => return None,
        }
        self.is_xml = has_cdata();
        self.declaration(start);
        Some(&self.html[start..self.at.min(self.html.len())])
    }

    #[inline(always)]
    pub(super) fn next(&mut self) -> Option<Token<'h>> {
        let bytes = self.html.as_bytes();
        loop {
            let start = self.at;
            if *bytes.get(start)? != b'<' {
                return Some(self.text(start));
            }
            match bytes.get(start + 1) {
                Some(b'a'..=b'z' | b'A'..=b'Z') => {
                    return Some(Token::Start(self.tag_name(start + 1)));
                }
                Some(b'/') if bytes.get(start + 2).is_some_and(u8::is_ascii_alphabetic) => {
                    let name = self.tag_name(start + 2);
                    self.attributes(|_, _| ());
                    return Some(Token::End(name));
                }
                Some(b'/') if start + 2 == bytes.len() => return Some(self.text(start)),
                Some(b'!' | b'?' | b'/') => {
                    if let Some(verbatim) = self.declaration(start) {
                        return Some(Token::Verbatim(verbatim));
                    }
                }
                _ => return Some(self.text(start)),
            }
        }
    }

    #[inline(always)]
    fn text(&mut self, start: usize) -> Token<'h> {
        self.at = find(self.html.as_bytes(), start + 1, |lane| equals(lane, b'<'));
        Token::Text(&self.html[start..self.at])
    }

    #[inline(always)]
    fn tag_name(&mut self, start: usize) -> Name<'h> {
        self.at = find(self.html.as_bytes(), start, |lane| spaces(lane) | any_of(lane, b"/>"));
        self.name(start, self.at)
    }

    #[inline(always)]
    fn name(&self, start: usize, end: usize) -> Name<'h> {
        const LOWER_CASE: u64 = u64::from_le_bytes([LOWER_CASE_BIT; 8]);
        let rest = &self.html.as_bytes()[start..];
        let bytes = &rest[..end - start];
        let key = match rest.first_chunk() {
            Some(&word) => {
                let kept = (1 << (8 * bytes.len().min(KEY_BYTES))) - 1;
                with_length((u64::from_le_bytes(word) | LOWER_CASE) & kept, bytes.len())
            }
            None => key_of(bytes),
        };
        Name { key, bytes }
    }

    /// Passes over a comment, a doctype or a processing instruction.
    fn declaration(&mut self, start: usize) -> Option<&'h str> {
        let rest = &self.html[start..];
        if let Some(inside) = rest.strip_prefix("<![CDATA[").filter(|_| self.is_xml) {
            let length = memmem::find(inside.as_bytes(), b"]]>").unwrap_or(inside.len());
            self.at = self.html.len() - inside.len() + length + "]]>".len();
            return Some(&inside[..length]);
        }
        let length = match rest.starts_with("<!--") {
            true => comment_length(rest.as_bytes()),
            false => memchr(b'>', rest.as_bytes()).map(|at| at + 1),
        };
        self.at += length.unwrap_or(rest.len());
        None
    }

    /// Calls `found` with each attribute of the tag that has just begun, and passes its end.
    #[inline(always)]
    pub(super) fn attributes(&mut self, mut found: impl FnMut(Name<'h>, &'h str)) -> Ending {
        let bytes = self.html.as_bytes();
        let mut at = self.at;
        let ending = loop {
            let Some(&byte) = bytes.get(at) else { break Ending::CutOff };
            at += 1;
            match byte {
                b'>' => break Ending::Open,
                b'/' if bytes.get(at) == Some(&b'>') => {
                    at += 1;
                    break Ending::SelfClosed;
                }
                b' ' | b'\t' | b'\n' | b'\x0c' | b'\r' | b'/' => {}
                _ => {
                    // Half of all attributes are these, and need no search.
                    let end = match &bytes[at - 1..] {
                        [b'c', b'l', b'a', b's', b's', b'=', ..] => at - 1 + "class".len(),
                        [b'h', b'r', b'e', b'f', b'=', ..] => at - 1 + "href".len(),
                        _ => find(bytes, at, |lane| spaces(lane) | any_of(lane, b"/>=")),
                    };
                    let name = self.name(at - 1, end);
                    let value;
                    (value, at) = self.value(end);
                    found(name, value);
                }
            }
        };
        self.at = at;
        ending
    }

    /// The value of the attribute whose name ends at `at`, and where the next one may start.
    #[inline(always)]
    fn value(&self, at: usize) -> (&'h str, usize) {
        let bytes = self.html.as_bytes();
        let equals_at = after_spaces(bytes, at);
        if bytes.get(equals_at) != Some(&b'=') {
            return ("", equals_at);
        }
        let start = after_spaces(bytes, equals_at + 1);
        match bytes.get(start) {
            Some(&quote @ (b'"' | b'\'')) => {
                let end = find(bytes, start + 1, |lane| equals(lane, quote));
                (&self.html[start + 1..end], end + 1)
            }
            _ => {
                let end = find(bytes, start, |lane| spaces(lane) | equals(lane, b'>'));
                (&self.html[start..end], end)
            }
        }
    }

    /// The markup up to `end`, which is passed too. If `end` never comes, nothing is passed.
    pub(super) fn markup_until(&mut self, end: &str) -> Option<&'h str> {
        let rest = self.html.get(self.at..)?;
        let length = memmem::find(rest.as_bytes(), end.as_bytes())?;
        self.at += length + end.len();
        Some(&rest[..length])
    }

    /// The content of the raw-text element that has just started. Passes its end tag too.
    pub(super) fn raw_text(&mut self, tag: Tag) -> &'h str {
        self.raw_text_of(tag.name())
    }

    /// The same for an element of any name, which is in lower case.
    pub(super) fn raw_text_of(&mut self, name: &str) -> &'h str {
        let rest = &self.html[self.at..];
        let length = match name {
            "script" => script_length(rest.as_bytes()),
            _ => memchr::memchr_iter(b'<', rest.as_bytes())
                .find(|&at| is_tag(&rest.as_bytes()[at..], "</", name)),
        };
        let length = length.unwrap_or(rest.len());
        self.at += length;
        self.next();
        &rest[..length]
    }
}

#[inline(always)]
fn after_spaces(bytes: &[u8], mut at: usize) -> usize {
    while bytes.get(at).is_some_and(u8::is_ascii_whitespace) {
        at += 1;
    }
    at
}

/// `comment` starts with `<!--`, whose hyphens may be those of the end, as in `<!-->`.
fn comment_length(comment: &[u8]) -> Option<usize> {
    const OPENING: usize = "<!--".len();
    let is_end =
        |&at: &usize| comment[..at].ends_with(b"--") || comment[OPENING..at].ends_with(b"--!");
    memchr::memchr_iter(b'>', comment).find(is_end).map(|at| at + 1)
}

/// Whether `bytes` start with `opening`, `name`, and the end of a name.
#[inline]
fn is_tag(bytes: &[u8], opening: &str, name: &str) -> bool {
    let Some(rest) = bytes.strip_prefix(opening.as_bytes()) else { return false };
    let name = name.as_bytes();
    rest.get(name.len()).is_some_and(|&end| end == b'>' || end == b'/' || end.is_ascii_whitespace())
        && rest[..name.len()].eq_ignore_ascii_case(name)
}

/// Where a script ends. Inside `<!-- -->`, a `<script>` that it writes takes the next end tag.
fn script_length(script: &[u8]) -> Option<usize> {
    let (mut at, mut in_comment, mut in_inner_script) = (0, false, false);
    loop {
        at += match in_comment {
            true => memchr2(b'<', b'>', &script[at..])?,
            false => memchr(b'<', &script[at..])?,
        };
        let rest = &script[at..];
        if rest[0] == b'>' {
            if script[..at].ends_with(b"--") {
                (in_comment, in_inner_script) = (false, false);
            }
        } else if is_tag(rest, "</", "script") {
            if !in_inner_script {
                return Some(at);
            }
            in_inner_script = false;
        } else if in_comment {
            in_inner_script |= is_tag(rest, "<", "script");
        } else {
            in_comment = rest.starts_with(b"<!--");
        }
        at += 1;
    }
}
