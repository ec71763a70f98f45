//! What follows a backslash.

use super::Node;
use super::assertions::Assertion;
use super::classes::{class_of, property, shorthand};
use super::flags::Flavor;
use super::parser::{Parsed, Parser, unsupported};

pub(super) enum Escape {
    Char(char),
    Node(Node),
}

/// Rewrites each `\Q...\E` as escaped characters, as Java does before it parses.
pub(super) fn unquote(pattern: &str) -> String {
    let mut out = String::new();
    let mut chars = pattern.chars();
    while let Some(c) = chars.next() {
        if c != '\\' {
            out.push(c);
        } else if let Some(rest) = chars.as_str().strip_prefix('Q') {
            let (quoted, rest) = rest.split_once(r"\E").unwrap_or((rest, ""));
            out.extend(quoted.chars().map(|c| format!(r"\x{{{:x}}}", u32::from(c))));
            chars = rest.chars();
        } else {
            out.push(c);
            out.extend(chars.next());
        }
    }
    out
}

impl Parser<'_> {
    pub fn escape(&mut self, in_set: bool) -> Parsed<Escape> {
        let Some(letter) = self.peek() else { return self.invalid("a final \\") };
        if letter.is_ascii_digit() {
            return self.numeric_escape(in_set);
        }
        self.bump();
        let java = self.flags.is_java();
        let class = match letter {
            'p' | 'P' if self.flags.flavor != Flavor::Re => Some(self.property()?),
            _ => shorthand(letter.to_ascii_lowercase(), &self.flags),
        };
        if let Some(mut class) = class {
            if letter.is_ascii_uppercase() {
                class.negate();
            }
            return Ok(Escape::Node(Node::Class(class)));
        }
        Ok(Escape::Char(match letter {
            't' => '\t',
            'n' => '\n',
            'r' => '\r',
            'f' => '\x0c',
            'a' => '\x07',
            'v' => '\x0b',
            'e' if java => '\x1b',
            'b' if in_set && !java => '\x08',
            'c' if java => match self.bump().filter(char::is_ascii) {
                Some(c) => char::from(c as u8 ^ 64),
                None => return self.invalid("a \\c without its letter"),
            },
            'x' | 'u' | 'U' if letter != 'U' || !java => self.hex_escape(letter)?,
            _ if !letter.is_ascii_alphabetic() => letter,
            _ if in_set => return unsupported(format!("\\{letter} inside brackets")),
            _ => return self.structural_escape(letter).map(Escape::Node),
        }))
    }

    fn structural_escape(&mut self, letter: char) -> Parsed<Node> {
        let java = self.flags.is_java();
        Ok(Node::Assert(match letter {
            'A' => Assertion::same(r"\A"),
            'Z' if java => Assertion::last_line_end(&self.flags),
            'z' | 'Z' => Assertion::same(r"\z"),
            'b' if java && self.rest.starts_with("{g}") => return unsupported(r"\b{g}"),
            'b' | 'B' => Assertion::word_boundary(letter == 'B', &self.flags),
            'R' if java => {
                let crlf = Node::Concat(vec![self.flags.literal('\r'), self.flags.literal('\n')]);
                return Ok(Node::Either(vec![
                    crlf,
                    Node::Class(class_of(r"[\n-\r\x85\u2028\u2029]")),
                ]));
            }
            'k' | 'g' if (letter == 'k') == java && self.eat("<") => {
                let name = self.until(">")?;
                return self.backreference(name);
            }
            _ => return unsupported(format!("\\{letter}")),
        }))
    }

    fn property(&mut self) -> Parsed<regex_syntax::hir::ClassUnicode> {
        let name =
            if self.eat("{") { self.until("}")?.into() } else { String::from_iter(self.bump()) };
        let negated = name.strip_prefix('^').filter(|_| !self.flags.is_java());
        let Some(mut class) = property(negated.unwrap_or(&name), &self.flags) else {
            return unsupported(format!(r"the property \p{{{name}}}"));
        };
        if negated.is_some() {
            class.negate();
        }
        Ok(class)
    }

    fn hex(&mut self, count: usize) -> Parsed<u32> {
        match self.digits(16, count) {
            digits if digits.len() == count => {
                Ok(u32::from_str_radix(digits, 16).expect("hex digits"))
            }
            _ => self.invalid(format!("an escape without its {count} hex digits")),
        }
    }

    fn hex_escape(&mut self, letter: char) -> Parsed<char> {
        let java = self.flags.is_java();
        let mut code = match letter {
            'x' if java && self.eat("{") => {
                u32::from_str_radix(self.until("}")?, 16).unwrap_or(u32::MAX)
            }
            'x' => self.hex(2)?,
            'u' => self.hex(4)?,
            _ => self.hex(8)?,
        };
        if java && (0xd800..0xdc00).contains(&code) && self.eat(r"\u") {
            let low = self.hex(4)?;
            if (0xdc00..0xe000).contains(&low) {
                code = 0x10000 + ((code - 0xd800) << 10) + (low - 0xdc00);
            }
        }
        char::from_u32(code)
            .map_or_else(|| unsupported("an escape for a lone surrogate or no character"), Ok)
    }

    /// An octal character or a backreference; each dialect draws the line elsewhere.
    fn numeric_escape(&mut self, in_set: bool) -> Parsed<Escape> {
        let java = self.flags.is_java();
        let three_octal =
            self.rest.bytes().take(3).filter(|b| (b'0'..=b'7').contains(b)).count() == 3;
        if if java { self.eat("0") } else { self.rest.starts_with('0') || in_set || three_octal } {
            let most = if java && !self.rest.starts_with(['0', '1', '2', '3']) { 2 } else { 3 };
            return match u8::from_str_radix(self.digits(8, most), 8) {
                Ok(code) => Ok(Escape::Char(code.into())),
                Err(_) => self.invalid("a bad octal escape"),
            };
        }
        if in_set {
            return self.invalid("a backreference inside brackets");
        }
        let exists =
            |digits: &str| digits.parse().is_ok_and(|n: usize| !java || n <= self.groups.len());
        let length = if self.rest.get(..2).is_some_and(exists) { 2 } else { 1 };
        let number = self.digits(10, length);
        self.backreference(number).map(Escape::Node)
    }

    pub fn group_number(&self, name: &str) -> Parsed<usize> {
        let named = self.groups.iter().position(|&group| group == Some(name)).map(|i| i + 1);
        match named.or(name.parse().ok()) {
            Some(number) if (1..=self.groups.len()).contains(&number) => Ok(number),
            _ => unsupported(format!("the reference to {name:?}, which is no earlier group,")),
        }
    }

    pub fn backreference(&self, name: &str) -> Parsed<Node> {
        let fold: fn(char) -> char = match (self.flags.unicode_case, self.flags.flavor) {
            (false, _) => |c| c.to_ascii_lowercase(),
            (true, Flavor::Re) => lower,
            (true, _) => |c| {
                lower(if c.to_uppercase().len() == 1 {
                    c.to_uppercase().next().unwrap_or(c)
                } else {
                    c
                })
            },
        };
        Ok(Node::Backreference {
            group: self.group_number(name)?,
            fold: self.flags.ignore_case.then_some(fold),
        })
    }
}

fn lower(c: char) -> char {
    c.to_lowercase().next().unwrap_or(c)
}
