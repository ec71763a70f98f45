//! The grammar that the dialects share: alternatives, repetitions and groups.

use super::assertions::Assertion;
use super::escapes::{Escape, unquote};
use super::flags::{Flags, Flavor};
use super::{Node, PatternError};

const MAX_LENGTH: usize = 100_000;
const MAX_DEPTH: usize = 24;

pub(super) type Parsed<T> = Result<T, PatternError>;

pub(super) struct Parser<'p> {
    source: &'p str,
    pub rest: &'p str,
    pub flags: Flags,
    /// The name of each capturing group so far.
    pub groups: Vec<Option<&'p str>>,
    depth: usize,
}

/// The tree, and the name of each group.
pub(crate) fn parse(pattern: &str, mut flags: Flags) -> Parsed<(Node, Vec<Option<String>>)> {
    if pattern.len() > MAX_LENGTH {
        return Err(PatternError::TooLarge);
    }
    let source = if flags.is_java() { unquote(pattern) } else { pattern.into() };
    if !flags.is_java() && (source.starts_with("(?V0)") || source.starts_with("(?V1)")) {
        flags.full_case = source.starts_with("(?V1)");
        flags.flavor = Flavor::Regex { nested_sets: flags.full_case };
    }
    let mut parser = Parser { source: &source, rest: &source, flags, groups: Vec::new(), depth: 0 };
    let node = either(parser.branches()?);
    let names = parser.groups.iter().map(|name| name.map(String::from)).collect();
    if parser.rest.is_empty() { Ok((node, names)) } else { parser.invalid("unmatched )") }
}

fn either(mut branches: Vec<Node>) -> Node {
    if branches.len() == 1 { branches.remove(0) } else { Node::Either(branches) }
}

pub(super) fn unsupported<T>(what: impl Into<String>) -> Parsed<T> {
    Err(PatternError::Unsupported(what.into()))
}

impl<'p> Parser<'p> {
    pub fn invalid<T>(&self, what: impl Into<String>) -> Parsed<T> {
        let at = self.source[..self.source.len() - self.rest.len()].chars().count().max(1);
        Err(PatternError::Invalid { what: what.into(), at })
    }

    pub fn peek(&self) -> Option<char> {
        self.rest.chars().next()
    }

    pub fn bump(&mut self) -> Option<char> {
        self.peek().inspect(|c| self.rest = &self.rest[c.len_utf8()..])
    }

    pub fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).inspect(|rest| self.rest = rest).is_some()
    }

    /// Takes up to `most` digits.
    pub fn digits(&mut self, radix: u32, most: usize) -> &'p str {
        let count = self.rest.chars().take(most).take_while(|c| c.is_digit(radix)).count();
        let digits;
        (digits, self.rest) = self.rest.split_at(count);
        digits
    }

    /// Takes the text up to `close`, and that too.
    pub fn until(&mut self, close: &str) -> Parsed<&'p str> {
        let Some((taken, rest)) = self.rest.split_once(close) else {
            return self.invalid(format!("missing {close}"));
        };
        self.rest = rest;
        Ok(taken)
    }

    /// Passes over comments, and white space in verbose mode.
    pub fn skip_comments(&mut self) {
        loop {
            let ends_line =
                |c| c == '\n' || !self.flags.unix_lines && "\r\u{85}\u{2028}\u{2029}".contains(c);
            let is_blank = |c: char| {
                matches!(c, ' ' | '\t'..='\r') || self.flags.is_regex_package() && c.is_whitespace()
            };
            self.rest = match self.peek() {
                Some(c) if self.flags.verbose && is_blank(c) => &self.rest[c.len_utf8()..],
                Some('#') if self.flags.verbose => self.rest.trim_start_matches(|c| !ends_line(c)),
                _ if self.flags.is_java() || !self.rest.starts_with("(?#") => return,
                _ => match self.rest.split_once(')') {
                    Some((_, rest)) => rest,
                    None => return,
                },
            };
        }
    }

    /// Runs `inner` one level deeper.
    pub fn nested<T>(&mut self, inner: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.depth += 1;
        let result = if self.depth > MAX_DEPTH { Err(PatternError::TooLarge) } else { inner(self) };
        self.depth -= 1;
        result
    }

    fn branches(&mut self) -> Parsed<Vec<Node>> {
        let (mut branches, mut nodes) = (Vec::new(), Vec::new());
        loop {
            self.skip_comments();
            if matches!(self.peek(), None | Some('|' | ')')) {
                branches.push(Node::Concat(std::mem::take(&mut nodes)));
                if !self.eat("|") {
                    return Ok(branches);
                }
            } else {
                let is_line_break = self.rest.starts_with(r"\R");
                if let Some(atom) = self.atom()? {
                    nodes.push(self.repeated(atom, is_line_break)?);
                }
            }
        }
    }

    /// `None` for a group that only sets flags.
    fn atom(&mut self) -> Parsed<Option<Node>> {
        if self.flags.full_case
            && self.flags.ignore_case
            && self.flags.unicode_case
            && !self.rest.starts_with("(?")
        {
            return unsupported("full case folding (the FULLCASE flag, which V1 implies)");
        }
        if self.counts()?.is_some() {
            return self.invalid("nothing to repeat");
        }
        Ok(Some(match self.bump().expect("branches saw a character") {
            '(' => return self.nested(Self::group),
            '[' => Node::Class(self.set()?),
            '.' => self.flags.dot(),
            '^' => Node::Assert(Assertion::line_start(&self.flags)),
            '$' => Node::Assert(Assertion::line_end(&self.flags)),
            '\\' => match self.escape(false)? {
                Escape::Char(c) => self.flags.literal(c),
                Escape::Node(node) => node,
            },
            c => self.flags.literal(c),
        }))
    }

    /// Takes `*`, `+`, `?` or `{2,3}`.
    fn counts(&mut self) -> Parsed<Option<(u32, Option<u32>)>> {
        for (sign, counts) in [("*", (0, None)), ("+", (1, None)), ("?", (0, Some(1)))] {
            if self.eat(sign) {
                return Ok(Some(counts));
            }
        }
        let before = self.rest;
        if !self.eat("{") {
            return Ok(None);
        }
        let low = self.digits(10, 20);
        let comma = self.eat(",");
        let high = if comma { self.digits(10, 20) } else { low };
        if !self.eat("}") || low.is_empty() && (!comma || self.flags.is_java()) {
            self.rest = before;
            let inside = before[1..].split('}').next().unwrap_or_default();
            let is_fuzzy = inside.contains(['e', 'i', 'd', 's'])
                && inside.chars().all(|c| "eids<=+,:0123456789".contains(c))
                || inside.contains("<=");
            return match self.flags.flavor {
                Flavor::Java => self.invalid("a { that starts no repetition"),
                Flavor::Regex { .. }
                    if is_fuzzy && (inside.len() == 1 || inside.contains(['<', ','])) =>
                {
                    unsupported("fuzzy matching")
                }
                Flavor::Regex { .. } if self.flags.verbose && inside.contains(' ') => {
                    unsupported("a space inside {}")
                }
                _ => Ok(None),
            };
        }
        let number = |digits: &str| (!digits.is_empty()).then(|| digits.parse::<u32>()).transpose();
        let (Ok(min), Ok(max)) = (number(low), number(high)) else {
            return Err(PatternError::TooLarge);
        };
        let min = min.unwrap_or(0);
        if max.is_some_and(|max| max < min) {
            return self.invalid("a repetition whose minimum is above its maximum");
        }
        Ok(Some((min, max)))
    }

    fn repeated(&mut self, mut body: Node, is_line_break: bool) -> Parsed<Node> {
        self.skip_comments();
        let Some((min, max)) = self.counts()? else { return Ok(body) };
        if self.flags.flavor != Flavor::Re {
            self.skip_comments();
        }
        // Java never gives back half of a CRLF that a repeated \R took.
        if is_line_break {
            body = Node::Atomic(body.into());
        }
        // An empty turn ends a loop in both dialects, in Java even before the minimum.
        if self.flags.is_java() && min > 1 && body.is_empty_at_times() {
            return unsupported("a minimum count on a group that may match nothing");
        }
        if max != Some(1) && body.prefers_empty() {
            body = body.for_backtracking();
        }
        let possessive = self.eat("+");
        let repeat =
            Node::Repeat { body: body.into(), min, max, greedy: possessive || !self.eat("?") };
        Ok(if possessive { Node::Atomic(repeat.into()) } else { repeat })
    }

    /// The branches up to the `)`, after which the flags are `outer` again.
    fn group_branches(&mut self, outer: Flags) -> Parsed<Vec<Node>> {
        let branches = self.branches()?;
        self.flags = outer;
        if self.eat(")") { Ok(branches) } else { self.invalid("unclosed group") }
    }

    fn body(&mut self) -> Parsed<Box<Node>> {
        Ok(either(self.group_branches(self.flags)?).into())
    }

    fn capture(&mut self, name: Option<&'p str>) -> Parsed<Node> {
        if name.is_some() && self.groups.contains(&name) {
            return unsupported("a group name that is used twice");
        }
        self.groups.push(name);
        Ok(Node::Capture(self.body()?))
    }

    fn group(&mut self) -> Parsed<Option<Node>> {
        let python = !self.flags.is_java();
        if !self.eat("?") {
            if self.flags.is_regex_package() && self.rest.starts_with('*') {
                return unsupported("a control verb such as (*SKIP)");
            }
            return self.capture(None).map(Some);
        }
        for (open, behind, negated) in
            [("=", false, false), ("!", false, true), ("<=", true, false), ("<!", true, true)]
        {
            if self.eat(open) {
                return Ok(Some(Node::Look { body: self.body()?, behind, negated }));
            }
        }
        Ok(Some(if self.eat(">") {
            Node::Atomic(self.body()?)
        } else if python && self.eat("P<") || self.flags.flavor != Flavor::Re && self.eat("<") {
            let name = self.until(">")?;
            self.capture(Some(name))?
        } else if python && self.eat("P=") {
            let name = self.until(")")?;
            self.backreference(name)?
        } else if python && self.eat("(") {
            self.conditional()?
        } else if self.flags.is_regex_package() && (self.eat("V0)") || self.eat("V1)")) {
            return Ok(None);
        } else {
            return self.flag_group();
        }))
    }

    fn conditional(&mut self) -> Parsed<Node> {
        let name = self.until(")")?;
        let group = self.group_number(name)?;
        let mut branches = self.group_branches(self.flags)?;
        if branches.len() == 1 {
            branches.push(Node::Concat(Vec::new()));
        }
        match branches.try_into() {
            Ok(branches) => Ok(Node::Conditional { group, branches }),
            Err(_) => self.invalid("a conditional with more than two branches"),
        }
    }

    fn flag_group(&mut self) -> Parsed<Option<Node>> {
        let (outer, mut on) = (self.flags, true);
        loop {
            match self.bump() {
                Some(')') => return Ok(None),
                Some(':') => return Ok(Some(either(self.group_branches(outer)?))),
                Some('-') if on => on = false,
                Some(letter) if self.flags.set(letter, on) => {}
                Some('|') => return unsupported("the branch reset (?|"),
                Some(c @ ('R' | '&' | 'P' | '+' | '0'..='9')) if self.flags.is_regex_package() => {
                    return unsupported(format!("the recursion (?{c}"));
                }
                Some(other) => return unsupported(format!("the flag or group (?{other}")),
                None => return self.invalid("unclosed group"),
            }
        }
    }
}
