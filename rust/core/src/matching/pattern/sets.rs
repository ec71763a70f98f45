//! What stands between square brackets.

use regex_syntax::hir::ClassUnicode;

use super::Node;
use super::classes::posix;
use super::escapes::Escape;
use super::flags::Flavor;
use super::parser::{Parsed, Parser, unsupported};

impl Parser<'_> {
    /// The set whose `[` was just taken.
    pub fn set(&mut self) -> Parsed<ClassUnicode> {
        let negated = self.eat("^");
        let mut class = self.union(true)?;
        let mut used = None;
        while let Some(operator) = self.operator() {
            self.eat(operator);
            if used.replace(operator).is_some_and(|used| used != operator) {
                return unsupported("a mix of set operators without brackets");
            }
            if self.rest.starts_with([']', '&']) {
                return unsupported(format!("{operator} with nothing on one side"));
            }
            let operand = self.union(false)?;
            match operator {
                "&&" => class.intersect(&operand),
                "--" => class.difference(&operand),
                "~~" => class.symmetric_difference(&operand),
                _ => class.union(&operand),
            }
        }
        self.eat("]");
        if negated {
            class.negate();
        }
        Ok(class)
    }

    fn operator(&self) -> Option<&'static str> {
        let operators: &[&str] = match self.flags.flavor {
            Flavor::Java => &["&&"],
            Flavor::Regex { nested_sets: true } => &["&&", "--", "~~", "||"],
            _ => &[],
        };
        operators.iter().copied().find(|operator| self.rest.starts_with(operator))
    }

    /// Only Java's verbose mode reaches inside brackets.
    fn skip_set_comments(&mut self) {
        if self.flags.is_java() {
            self.skip_comments();
        }
    }

    /// The members up to the next operator or `]`. A `]` that comes `first` is a member.
    fn union(&mut self, mut first: bool) -> Parsed<ClassUnicode> {
        let mut class = ClassUnicode::empty();
        loop {
            self.skip_set_comments();
            match self.operator() {
                Some(operator) if first => {
                    return unsupported(format!("{operator} with nothing on one side"));
                }
                None if first || !self.rest.starts_with(']') => class.union(&self.member()?),
                _ => return Ok(class),
            }
            first = false;
        }
    }

    fn member(&mut self) -> Parsed<ClassUnicode> {
        if self.flags.is_regex_package() && self.rest.contains(":]") && self.eat("[:") {
            let name = self.until(":]")?;
            return posix(name, &self.flags).map_or_else(|| unsupported(format!("[:{name}:]")), Ok);
        }
        let nests = matches!(self.flags.flavor, Flavor::Java | Flavor::Regex { nested_sets: true });
        if nests && self.eat("[") {
            return self.nested(Self::set);
        }
        let low = match self.endpoint()? {
            Escape::Char(c) => c,
            Escape::Node(Node::Class(class)) => return Ok(class),
            Escape::Node(_) => unreachable!("inside brackets an escape is a character or a class"),
        };
        self.skip_set_comments();
        let is_hyphen =
            self.rest.starts_with("-]") || self.flags.is_java() && self.rest.starts_with("-[");
        if is_hyphen || self.operator().is_some() || !self.eat("-") {
            return Ok(self.flags.members(low, low));
        }
        self.skip_set_comments();
        match self.endpoint()? {
            Escape::Char(high) if low <= high => Ok(self.flags.members(low, high)),
            _ => self.invalid("a bad character range"),
        }
    }

    fn endpoint(&mut self) -> Parsed<Escape> {
        match self.bump() {
            Some('\\') => self.escape(true),
            Some(c) => Ok(Escape::Char(c)),
            None => self.invalid("an unclosed ["),
        }
    }
}
