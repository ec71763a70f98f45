//! The tokens of JSON. Each method gives `None` for what is not the token it reads.

use crate::text::scan::{any_of, find, within};

pub(super) struct Scanner<'t> {
    text: &'t str,
    at: usize,
}

/// A number as it was written.
pub(super) enum Number<'t> {
    Whole(&'t str),
    Decimal(&'t str),
}

impl<'t> Scanner<'t> {
    pub(super) fn new(text: &'t str) -> Self {
        Self { text, at: 0 }
    }

    fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    fn skip(&mut self, is_skipped: impl Fn(u8) -> bool) -> usize {
        let start = self.at;
        while self.peek().is_some_and(&is_skipped) {
            self.at += 1;
        }
        self.at - start
    }

    pub(super) fn skip_spaces(&mut self) {
        self.skip(|byte| matches!(byte, b' ' | b'\t'));
    }

    /// The first byte of the next line that is not blank.
    pub(super) fn next_line(&mut self) -> Option<u8> {
        self.skip(|byte| matches!(byte, b' ' | b'\t' | b'\r' | b'\n'));
        self.peek()
    }

    pub(super) fn end_line(&mut self) -> Option<()> {
        self.skip_spaces();
        matches!(self.peek(), None | Some(b'\r' | b'\n')).then_some(())
    }

    /// Whether `word` comes next. If so, it is passed.
    #[inline]
    pub(super) fn takes(&mut self, word: &str) -> bool {
        let is_next = self.text.as_bytes()[self.at..].starts_with(word.as_bytes());
        if is_next {
            self.at += word.len();
        }
        is_next
    }

    #[inline]
    pub(super) fn expect(&mut self, word: &str) -> Option<()> {
        self.takes(word).then_some(())
    }

    /// Calls `item` at the start of each item between two brackets.
    #[inline]
    pub(super) fn items(
        &mut self,
        [open, close]: [&str; 2],
        mut item: impl FnMut(&mut Self) -> Option<()>,
    ) -> Option<()> {
        self.expect(open)?;
        self.skip_spaces();
        if self.takes(close) {
            return Some(());
        }
        loop {
            item(self)?;
            self.skip_spaces();
            if !self.takes(",") {
                return self.expect(close);
            }
            self.skip_spaces();
        }
    }

    pub(super) fn number(&mut self) -> Option<Number<'t>> {
        let start = self.at;
        self.takes("-");
        if !self.takes("0") {
            self.digits()?;
        }
        let whole_end = self.at;
        if self.takes(".") {
            self.digits()?;
        }
        if self.takes("e") || self.takes("E") {
            if !self.takes("+") {
                self.takes("-");
            }
            self.digits()?;
        }
        let written = &self.text[start..self.at];
        Some(if self.at == whole_end { Number::Whole(written) } else { Number::Decimal(written) })
    }

    fn digits(&mut self) -> Option<()> {
        (self.skip(|byte| byte.is_ascii_digit()) > 0).then_some(())
    }

    /// Appends a string's value to `value`.
    pub(super) fn string(&mut self, value: &mut String) -> Option<()> {
        self.expect("\"")?;
        loop {
            let end = self.end_of_plain_text()?;
            value.push_str(&self.text[self.at..end]);
            self.at = end + 1;
            match self.text.as_bytes()[end] {
                b'"' => return Some(()),
                b'\\' => value.push(self.escaped()?),
                _ => return None,
            }
        }
    }

    /// The offset of the next quote, backslash or control character.
    #[inline]
    fn end_of_plain_text(&self) -> Option<usize> {
        let bytes = self.text.as_bytes();
        let end = find(bytes, self.at, |lane| any_of(lane, b"\"\\") | within(lane, 0, 0x1f));
        (end < bytes.len()).then_some(end)
    }

    fn escaped(&mut self) -> Option<char> {
        let letter = self.peek()?;
        self.at += 1;
        match letter {
            b'"' | b'\\' | b'/' => Some(char::from(letter)),
            b'n' => Some('\n'),
            b'r' => Some('\r'),
            b't' => Some('\t'),
            b'b' => Some('\x08'),
            b'f' => Some('\x0c'),
            b'u' => {
                let first = self.code_unit()?;
                char::from_u32(first.into()).or_else(|| {
                    self.expect("\\u")?;
                    char::decode_utf16([first, self.code_unit()?]).next()?.ok()
                })
            }
            _ => None,
        }
    }

    fn code_unit(&mut self) -> Option<u16> {
        let digits = self.text.as_bytes().get(self.at..self.at + 4)?;
        self.at += 4;
        digits
            .iter()
            .try_fold(0, |unit, &digit| Some(unit << 4 | char::from(digit).to_digit(16)? as u16))
    }
}
