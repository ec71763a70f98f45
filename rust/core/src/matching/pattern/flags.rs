//! The modes of a pattern, and what they make of a character.

use regex_syntax::hir::{ClassUnicode, ClassUnicodeRange};

use super::classes::{class_of, range};
use super::{Dialect, Node};
use crate::matching::diacritics::{accented, bare};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Flavor {
    Java,
    Re,
    /// The `regex` package. Its version 1 has nested sets.
    Regex {
        nested_sets: bool,
    },
}

#[derive(Clone, Copy)]
pub(crate) struct Flags {
    pub(super) flavor: Flavor,
    pub(super) ignore_case: bool,
    pub(super) unicode_case: bool,
    pub(super) unicode_classes: bool,
    pub(super) full_case: bool,
    pub(super) ignore_diacritic: bool,
    pub(super) dot_all: bool,
    pub(super) multiline: bool,
    /// Only `\n` ends a line.
    pub(super) unix_lines: bool,
    pub(super) verbose: bool,
}

impl Flags {
    pub(crate) fn new(dialect: Dialect, ignore_case: bool, ignore_diacritic: bool) -> Self {
        let python = dialect == Dialect::Python;
        Self {
            flavor: if python { Flavor::Re } else { Flavor::Java },
            ignore_case,
            unicode_case: python || ignore_case,
            unicode_classes: python,
            full_case: false,
            ignore_diacritic,
            dot_all: !python,
            multiline: false,
            unix_lines: python,
            verbose: false,
        }
    }

    pub(super) fn is_java(&self) -> bool {
        self.flavor == Flavor::Java
    }

    pub(super) fn is_regex_package(&self) -> bool {
        matches!(self.flavor, Flavor::Regex { .. })
    }

    /// Sets the inline flag `letter`. False if the flavor has none such that can be honoured.
    pub(super) fn set(&mut self, letter: char, on: bool) -> bool {
        match letter {
            'i' => self.ignore_case = on,
            's' => self.dot_all = on,
            'm' => self.multiline = on,
            'x' => self.verbose = on,
            'd' if self.is_java() => self.unix_lines = on,
            'u' if self.is_java() => self.unicode_case = on,
            'U' if self.is_java() => (self.unicode_classes, self.unicode_case) = (on, on),
            'a' | 'u' if on && !self.is_java() => {
                (self.unicode_classes, self.unicode_case) = (letter == 'u', letter == 'u');
            }
            'f' if self.is_regex_package() => self.full_case = on,
            _ => return false,
        }
        true
    }

    pub(crate) fn literal(&self, c: char) -> Node {
        match if self.ignore_diacritic { bare(c) } else { Some(c) } {
            Some(c) => Node::Class(self.with_cases(range(c, c))),
            None => Node::Concat(Vec::new()),
        }
    }

    /// The characters that a range inside brackets stands for.
    pub(super) fn members(&self, low: char, high: char) -> ClassUnicode {
        let mut class = range(low, high);
        if self.ignore_diacritic && !high.is_ascii() {
            let bases = accented().filter(|(c, _)| (low..=high).contains(c));
            class.union(&ClassUnicode::new(
                bases.map(|(_, base)| ClassUnicodeRange::new(base, base)),
            ));
        }
        self.with_cases(class)
    }

    fn with_cases(&self, original: ClassUnicode) -> ClassUnicode {
        if !self.ignore_case {
            return original;
        }
        let mut class = original.clone();
        if !self.unicode_case {
            class.intersect(&range('\0', '\x7f'));
            class.case_fold_simple();
            class.intersect(&range('\0', '\x7f'));
            class.union(&original);
            return class;
        }
        class.case_fold_simple();
        // Unicode's simple folding leaves the Turkish letters out; these engines do not.
        let links: &[&str] =
            if self.is_regex_package() { &["[iİ]", "[Iı]"] } else { &["[iIİı]"] };
        if original.iter().any(|r| "iIİı".chars().any(|c| (r.start()..=r.end()).contains(&c))) {
            for link in links.iter().map(|link| class_of(link)) {
                let mut shared = link.clone();
                shared.intersect(&original);
                if !shared.ranges().is_empty() {
                    class.union(&link);
                }
            }
        }
        class
    }

    pub(super) fn dot(&self) -> Node {
        match (self.dot_all, self.unix_lines) {
            (true, _) => Node::any(),
            (false, true) => Node::Class(class_of(r"[^\n]")),
            (false, false) => Node::Class(class_of(r"[^\n\r\x85\u2028\u2029]")),
        }
    }
}
