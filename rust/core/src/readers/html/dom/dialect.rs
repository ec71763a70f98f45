//! Turns a selector of jsoup, which Norconex uses, into CSS.
//!
//! What CSS lacks or reads otherwise becomes a [`Test`], which the CSS names by its number.

use super::limits::{MAX_SELECTOR_BYTES, MAX_SELECTOR_NESTING};
use super::text;
use super::tree::{Dom, Element, Place, written_name};
use crate::matching::{Dialect, Matcher, MatcherOptions, Method, SearchError};

/// The pseudo-class that stands for a test.
pub(super) const TEST: &str = "-test";

pub(super) enum Test {
    Attribute(String, Comparison),
    AttributeStarting(String),
    /// A tag's name with any prefix, or with none.
    LocalName(String),
    Text(fn(&Dom, Place) -> String, Comparison),
}

/// Its texts are in lower case.
pub(super) enum Comparison {
    Exists,
    Equals(String),
    Differs(String),
    Starts(String),
    Ends(String),
    Contains(String),
    /// The value, or its part before a hyphen.
    Subtag(String),
    Matches(Box<Matcher>),
}

impl Test {
    pub(super) fn holds(
        &self,
        dom: &Dom,
        node: Place,
        element: &Element,
    ) -> Result<bool, SearchError> {
        match self {
            Self::Attribute(name, comparison) => match element.attribute(name) {
                Some(value) => comparison.holds(dom, value),
                None => Ok(matches!(comparison, Comparison::Differs(_))),
            },
            Self::AttributeStarting(start) => {
                let mut names = element.attributes.iter().map(written_name);
                Ok(names.any(|name| name.to_lowercase().starts_with(start)))
            }
            Self::LocalName(name) => Ok(element
                .tag()
                .rsplit(':')
                .next()
                .is_some_and(|own| own.eq_ignore_ascii_case(name))),
            Self::Text(read, comparison) => comparison.holds(dom, read(dom, node).trim()),
        }
    }

    pub(super) fn backtracks(&self) -> bool {
        match self {
            Self::Attribute(_, Comparison::Matches(matcher))
            | Self::Text(_, Comparison::Matches(matcher)) => matcher.backtracks(),
            _ => false,
        }
    }
}

impl Comparison {
    fn holds(&self, dom: &Dom, value: &str) -> Result<bool, SearchError> {
        dom.budget.spend(value.len());
        let lower = || value.trim().to_lowercase();
        Ok(match self {
            Self::Exists => true,
            Self::Equals(wanted) => lower() == wanted.trim(),
            Self::Differs(unwanted) => lower() != unwanted.trim(),
            Self::Starts(start) => lower().starts_with(start),
            Self::Ends(end) => lower().ends_with(end),
            Self::Contains(part) => value.to_lowercase().contains(part),
            Self::Subtag(tag) => lower()
                .strip_prefix(tag)
                .is_some_and(|rest| rest.is_empty() || rest.starts_with('-')),
            Self::Matches(matcher) if value.is_empty() => matcher.accepts_empty()?,
            Self::Matches(matcher) => matcher.is_match(value)?,
        })
    }

    fn regex(pattern: &str) -> Result<Self, String> {
        let options = MatcherOptions { method: Method::Regex(Dialect::Java), ..Default::default() };
        let matcher = Matcher::new(pattern, options).map_err(|error| error.to_string())?;
        Ok(Self::Matches(matcher.into()))
    }
}

#[derive(Default)]
pub(super) struct Translation {
    pub(super) css: String,
    pub(super) tests: Vec<Test>,
}

impl Translation {
    /// The error says what is wrong.
    pub(super) fn of(selector: &str) -> Result<Self, String> {
        if selector.len() > MAX_SELECTOR_BYTES {
            return Err(format!("it is over {MAX_SELECTOR_BYTES} bytes long"));
        }
        let mut translation = Self::default();
        translation.selectors(selector, 0)?;
        Ok(translation)
    }

    fn selectors(&mut self, mut rest: &str, nesting: usize) -> Result<(), String> {
        if nesting > MAX_SELECTOR_NESTING {
            return Err(format!("its brackets are nested over {MAX_SELECTOR_NESTING} deep"));
        }
        while let Some(first) = rest.chars().next() {
            let after = &rest[first.len_utf8()..];
            rest = match first {
                '[' => {
                    let (inside, after) = enclosed(after, '[', ']')?;
                    self.test(attribute_test(inside.trim())?);
                    after
                }
                ':' => self.pseudo_class(after, nesting)?,
                '*' if after.starts_with('|') => {
                    let (name, after) = split_name(&after[1..]);
                    self.test(Test::LocalName(name.into()));
                    after
                }
                '|' => self.put("\\:", after),
                // In CSS a name cannot start with a digit, unless that is escaped.
                '#' | '.' if after.starts_with(|next: char| next.is_ascii_digit()) => {
                    self.put(&format!("{first}\\3{} ", &after[..1]), &after[1..])
                }
                '\\' => {
                    let (escape, after) = rest.split_at(rest.ceil_char_boundary(2));
                    self.put(escape, after)
                }
                '(' | ')' | '{' | '}' => return Err(format!("{first} is out of place")),
                _ => self.put(&rest[..first.len_utf8()], after),
            };
        }
        Ok(())
    }

    fn put<'s>(&mut self, css: &str, rest: &'s str) -> &'s str {
        self.css.push_str(css);
        rest
    }

    fn test(&mut self, test: Test) {
        self.css.push_str(&format!(":{TEST}({})", self.tests.len()));
        self.tests.push(test);
    }

    /// Reads what follows a colon, and gives the rest.
    fn pseudo_class<'s>(&mut self, rest: &'s str, nesting: usize) -> Result<&'s str, String> {
        let (name, rest) = split_name(rest);
        let Some(rest) = rest.strip_prefix('(') else {
            return Ok(self.put(&format!(":{name}"), rest));
        };
        let (argument, rest) = enclosed(rest, '(', ')')?;
        let contains = || Comparison::Contains(unescaped(unquoted(argument)).to_lowercase());
        let index = || match argument.trim().parse::<u32>() {
            Ok(index) => Ok(u64::from(index)),
            Err(_) => Err(format!(":{name} needs a number from 0")),
        };
        match name.to_ascii_lowercase().as_str() {
            "contains" => self.test(Test::Text(text::whole, contains())),
            "containsown" => self.test(Test::Text(text::own, contains())),
            "containsdata" => self.test(Test::Text(text::data, contains())),
            "matches" => self.test(Test::Text(text::whole, Comparison::regex(argument)?)),
            "matchesown" => self.test(Test::Text(text::own, Comparison::regex(argument)?)),
            "eq" => self.css.push_str(&format!(":nth-child({})", index()? + 1)),
            "lt" => self.css.push_str(&format!(":nth-child(-n+{})", index()?)),
            "gt" => self.css.push_str(&format!(":nth-child(n+{})", index()? + 2)),
            TEST => return Err(format!(":{name} is unknown")),
            _ => {
                self.css.push_str(&format!(":{name}("));
                self.selectors(argument, nesting + 1)?;
                self.css.push(')');
            }
        }
        Ok(rest)
    }
}

fn attribute_test(inside: &str) -> Result<Test, String> {
    if let Some(start) = inside.strip_prefix('^') {
        return Ok(Test::AttributeStarting(start.to_lowercase()));
    }
    let (name, comparison) = match inside.split_once('=') {
        None => (inside, Comparison::Exists),
        Some((before, value)) => {
            let name = before.trim_end_matches(['!', '^', '$', '*', '|', '~']);
            (name, comparison(&before[name.len()..], value.trim())?)
        }
    };
    match unescaped(name.trim()) {
        name if name.is_empty() => Err("an attribute has no name".into()),
        name => Ok(Test::Attribute(name, comparison)),
    }
}

fn comparison(operator: &str, written: &str) -> Result<Comparison, String> {
    // CSS's flag for ignoring case asks for what is done anyway.
    let flagless = written.strip_suffix('i').map(str::trim_end);
    let written = flagless.filter(|rest| unquoted(rest) != *rest).unwrap_or(written);
    let value = unescaped(unquoted(written)).to_lowercase();
    Ok(match operator {
        "" => Comparison::Equals(value),
        "!" => Comparison::Differs(value),
        "^" => Comparison::Starts(value),
        "$" => Comparison::Ends(value),
        "*" => Comparison::Contains(value),
        "|" => Comparison::Subtag(value),
        "~" => Comparison::regex(unquoted(written))?,
        _ => return Err(format!("{operator}= is unknown")),
    })
}

fn split_name(text: &str) -> (&str, &str) {
    let is_end = |next: char| !(next.is_alphanumeric() || matches!(next, '-' | '_'));
    text.split_at(text.find(is_end).unwrap_or(text.len()))
}

/// What is inside a bracket that has just opened, and what follows it.
fn enclosed(text: &str, open: char, close: char) -> Result<(&str, &str), String> {
    let (mut depth, mut quote, mut previous) = (0, None, open);
    let mut characters = text.char_indices();
    while let Some((at, character)) = characters.next() {
        match character {
            '\\' => drop(characters.next()),
            _ if quote == Some(character) => quote = None,
            _ if quote.is_some() => {}
            // Elsewhere it is an apostrophe, as in `:contains(it's)`.
            '"' | '\'' if matches!(previous, '=' | '(') => quote = Some(character),
            _ if character == open => depth += 1,
            _ if character == close && depth == 0 => return Ok((&text[..at], &text[at + 1..])),
            _ if character == close => depth -= 1,
            _ => {}
        }
        if character != ' ' {
            previous = character;
        }
    }
    Err(format!("a {open} is not closed"))
}

fn unquoted(text: &str) -> &str {
    let inside = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    inside('"').or_else(|| inside('\'')).unwrap_or(text)
}

fn unescaped(text: &str) -> String {
    let (mut plain, mut characters) = (String::new(), text.chars());
    while let Some(character) = characters.next() {
        plain.extend(if character == '\\' { characters.next() } else { Some(character) });
    }
    plain
}
