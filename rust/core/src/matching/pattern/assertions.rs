//! Anchors and word boundaries, whose meaning differs between all the engines.

use super::classes::{ASCII_WORD, RE_WORD};
use super::flags::{Flags, Flavor};

/// An assertion for both engines. The linear one lacks look-around, so it gets a near equivalent
/// that is used only on texts where the two agree.
#[derive(Clone)]
pub(crate) struct Assertion {
    pub(super) linear: String,
    pub(super) exact: String,
    /// Matches the texts on which `linear` may be wrong.
    pub(super) exception: Option<String>,
    /// Matches wherever the assertion holds, reading ahead if need be.
    pub(super) ahead: Option<&'static str>,
    /// A look-behind in `exact` that has no bound on its length.
    pub(super) far_behind: Option<String>,
}

const BREAK: &str = r"[\n\r\x85\u2028\u2029]";
const RARE_BREAK: &str = r"[\x85\u2028\u2029]";
const NOT_INSIDE_CRLF: &str = r"(?!(?<=\r)\n)";

impl Assertion {
    pub(super) fn same(syntax: &'static str) -> Self {
        Self { ahead: Some(syntax), ..Self::differing(syntax, syntax.into(), None) }
    }

    fn differing(linear: &str, exact: String, exception: Option<String>) -> Self {
        Self { linear: linear.into(), exact, exception, ahead: None, far_behind: None }
    }

    /// `^`. In Java a line never starts at the very end of the text.
    pub(super) fn line_start(flags: &Flags) -> Self {
        match (flags.multiline, flags.is_java(), flags.unix_lines) {
            (false, ..) => Self::same(r"\A"),
            (true, false, _) => Self::same("(?m:^)"),
            (true, true, true) => {
                Self::differing("(?m:^)", r"(?m:^)(?!\z)".into(), Some(r"(?:\A|\n)\z".into()))
            }
            (true, true, false) => Self::differing(
                "(?mR:^)",
                format!(r"(?:\A|(?<={BREAK})){NOT_INSIDE_CRLF}(?!\z)"),
                Some(format!(r"{RARE_BREAK}|(?:\A|[\r\n])\z")),
            ),
        }
    }

    /// `$`.
    pub(super) fn line_end(flags: &Flags) -> Self {
        match (flags.multiline, flags.unix_lines) {
            (false, _) => Self::last_line_end(flags),
            (true, true) => Self::same("(?m:$)"),
            (true, false) => Self {
                ahead: Some(r"(?:[\n\r\x85\u2028\u2029]|\z)"),
                ..Self::differing(
                    "(?mR:$)",
                    format!(r"{NOT_INSIDE_CRLF}(?={BREAK}|\z)"),
                    Some(RARE_BREAK.into()),
                )
            },
        }
    }

    /// The end of the text, or the place before its final line break.
    pub(super) fn last_line_end(flags: &Flags) -> Self {
        let (guard, ahead, exception) = if flags.unix_lines {
            ("", r"\n?\z", r"\n\z".into())
        } else {
            (NOT_INSIDE_CRLF, r"(?:\r\n|[\n\r\x85\u2028\u2029])?\z", format!(r"{BREAK}\z"))
        };
        Self {
            ahead: Some(ahead),
            ..Self::differing(r"\z", format!("{guard}(?={ahead})"), Some(exception))
        }
    }

    /// `\b`, or `\B` if `negated`.
    pub(super) fn word_boundary(negated: bool, flags: &Flags) -> Self {
        let unicode = if negated { r"\B" } else { r"\b" };
        let ascii = format!("(?-u:{unicode})");
        let plain = |word: &str| (format!("(?<={word})"), format!("(?={word})"));
        let mut far_behind = None;
        let (linear, (behind, ahead), exception) = match (flags.unicode_classes, flags.flavor) {
            (true, Flavor::Re) => (unicode, plain(RE_WORD), Some(format!(r"[\w~~{RE_WORD}]"))),
            (true, _) => return Self::differing(unicode, unicode.into(), None),
            // Java counts a mark as part of a word if it sits on any letter or digit.
            (false, Flavor::Java) => {
                let marked = r"[\p{L}\d]\p{Mn}";
                far_behind = Some(format!("{marked}*"));
                let behind = format!("(?:(?<={ASCII_WORD})|(?<={marked}+))");
                let ahead = format!(r"(?:(?={ASCII_WORD})|(?=\p{{Mn}})(?<={marked}*))");
                (&*ascii, (behind, ahead), Some(r"\p{Mn}".into()))
            }
            (false, _) => (&*ascii, plain(ASCII_WORD), None),
        };
        let (first, second) = if negated { ("=", "!") } else { ("!", "=") };
        let exact = format!("(?:{behind}(?{first}{ahead})|(?!{behind})(?{second}{ahead}))");
        Self { far_behind, ..Self::differing(linear, exact, exception) }
    }
}
