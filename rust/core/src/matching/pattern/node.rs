//! The tree of a pattern, and the syntax that the engines get from it.

use std::fmt::Write;

use regex_syntax::hir::ClassUnicode;

use super::assertions::Assertion;
use super::classes::range;

#[derive(Clone)]
pub(crate) enum Node {
    Class(ClassUnicode),
    Concat(Vec<Node>),
    Either(Vec<Node>),
    Capture(Box<Node>),
    Repeat { body: Box<Node>, min: u32, max: Option<u32>, greedy: bool },
    Assert(Assertion),
    Atomic(Box<Node>),
    Look { body: Box<Node>, behind: bool, negated: bool },
    Backreference { group: usize, fold: Option<fn(char) -> char> },
    Conditional { group: usize, branches: Box<[Node; 2]> },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Syntax {
    Linear,
    Backtracking,
    /// The same, with each greedy run of single characters taken in blocks. That is slower, but
    /// leaves a sixty-fourth as many choices open.
    Blocks,
}

/// A pattern that matches at most this many characters costs each search a constant at worst.
const NEAR: usize = 256;
/// A look-ahead that always holds.
const ALWAYS: &str = r"(?![^\s\S])";

impl Node {
    pub(crate) fn any() -> Self {
        Self::Class(range('\0', char::MAX))
    }

    pub(crate) fn whole(self) -> Self {
        Self::Concat(vec![
            Self::Assert(Assertion::same(r"\A")),
            self,
            Self::Assert(Assertion::same(r"\z")),
        ])
    }

    fn children(&self) -> &[Self] {
        match self {
            Self::Concat(nodes) | Self::Either(nodes) => nodes,
            Self::Capture(body)
            | Self::Atomic(body)
            | Self::Repeat { body, .. }
            | Self::Look { body, .. } => std::slice::from_ref(body),
            Self::Conditional { branches, .. } => &**branches,
            Self::Class(_) | Self::Assert(_) | Self::Backreference { .. } => &[],
        }
    }

    pub(crate) fn children_mut(&mut self) -> &mut [Self] {
        match self {
            Self::Concat(nodes) | Self::Either(nodes) => nodes,
            Self::Capture(body)
            | Self::Atomic(body)
            | Self::Repeat { body, .. }
            | Self::Look { body, .. } => std::slice::from_mut(body),
            Self::Conditional { branches, .. } => &mut **branches,
            Self::Class(_) | Self::Assert(_) | Self::Backreference { .. } => &mut [],
        }
    }

    /// This node and all below it.
    fn walk(&self) -> impl Iterator<Item = &Self> {
        let mut stack = vec![self];
        std::iter::from_fn(move || stack.pop().inspect(|node| stack.extend(node.children())))
    }

    /// The one string that this matches, if there is only one.
    pub(crate) fn as_literal(&self) -> Option<String> {
        match self {
            Self::Class(class) => String::from_utf8(class.literal()?).ok(),
            Self::Concat(nodes) => nodes.iter().map(Self::as_literal).collect(),
            _ => None,
        }
    }

    /// Appends the ASCII classes that every match starts with. True if they are all of this node.
    pub(crate) fn leading_sets(&self, sets: &mut Vec<u128>) -> bool {
        match self {
            Self::Class(class) if class.is_ascii() && sets.len() < 32 => {
                let members = class.iter().flat_map(|range| range.start()..=range.end());
                sets.push(members.fold(0, |set, c| set | 1 << u32::from(c)));
                true
            }
            Self::Concat(_) | Self::Capture(_) => {
                self.children().iter().all(|node| node.leading_sets(sets))
            }
            _ => false,
        }
    }

    /// Whether the linear engine can express this.
    pub(crate) fn is_regular(&self) -> bool {
        !self.walk().any(|node| {
            matches!(
                node,
                Self::Atomic(_)
                    | Self::Look { .. }
                    | Self::Backreference { .. }
                    | Self::Conditional { .. }
            )
        })
    }

    /// Matches the texts on which the linear syntax may be wrong.
    pub(crate) fn exception(&self) -> Option<String> {
        let exceptions = self.walk().filter_map(|node| match node {
            Self::Assert(assertion) => assertion.exception.as_deref(),
            _ => None,
        });
        let distinct: std::collections::BTreeSet<_> = exceptions.collect();
        (!distinct.is_empty()).then(|| Vec::from_iter(distinct).join("|"))
    }

    pub(crate) fn referenced_groups(&self) -> Vec<usize> {
        let groups = self.walk().filter_map(|node| match node {
            Self::Backreference { group, .. } => Some(*group),
            _ => None,
        });
        groups.collect()
    }

    pub(crate) fn backreference_fold(&self) -> fn(char) -> char {
        let fold = self.walk().find_map(|node| match node {
            Self::Backreference { fold, .. } => *fold,
            _ => None,
        });
        fold.unwrap_or(|c| c)
    }

    /// The fewest and the most characters that this matches.
    fn widths(&self) -> (usize, usize) {
        let children = self.children().iter().map(Self::widths);
        match self {
            Self::Class(_) => (1, 1),
            Self::Assert(_) | Self::Look { .. } => (0, 0),
            Self::Backreference { .. } => (0, usize::MAX),
            Self::Either(_) | Self::Conditional { .. } => {
                children.fold((usize::MAX, 0), |a, b| (a.0.min(b.0), a.1.max(b.1)))
            }
            Self::Repeat { body, min, max, .. } => {
                let (least, most) = body.widths();
                (
                    least.saturating_mul(*min as usize),
                    most.saturating_mul(max.map_or(usize::MAX, |max| max as usize)),
                )
            }
            _ => children.fold((0, 0), |a, b| (b.0.saturating_add(a.0), b.1.saturating_add(a.1))),
        }
    }

    /// How many characters this matches, if that is always the same.
    pub(crate) fn fixed_width(&self) -> Option<usize> {
        let (least, most) = self.widths();
        (least == most).then_some(least)
    }

    /// Whether this is `\b` with Unicode's words.
    pub(crate) fn is_word_boundary(&self) -> bool {
        matches!(self, Self::Assert(assertion) if assertion.linear == r"\b")
    }

    pub(crate) fn count_groups(&self) -> usize {
        self.walk().filter(|node| matches!(node, Self::Capture(_))).count()
    }

    fn has_groups(&self) -> bool {
        self.walk().any(|node| matches!(node, Self::Capture(_)))
    }

    /// Whether a loop with a group may take an empty turn, which the linear engine does not record.
    pub(crate) fn captures_empty_turns(&self) -> bool {
        self.walk().any(Self::is_loop_of_empty_groups)
    }

    fn is_loop_of_empty_groups(&self) -> bool {
        matches!(self, Self::Repeat { body, max, .. }
            if *max != Some(1) && body.widths().0 == 0 && body.has_groups())
    }

    /// Whether a match may be long.
    pub(crate) fn reads_far(&self) -> bool {
        self.widths().1 > NEAR
    }

    pub(crate) fn has_unicode_boundary(&self) -> bool {
        self.walk().any(|node| {
            matches!(node, Self::Assert(assertion) if matches!(&*assertion.linear, r"\b" | r"\B"))
        })
    }

    /// The linear syntax of each look-behind that may read far.
    pub(crate) fn far_look_behinds(&self) -> Vec<String> {
        let bodies = self.walk().filter_map(|node| match node {
            Self::Look { body, behind: true, .. } if body.reads_far() && body.is_regular() => {
                Some(body.write(Syntax::Linear))
            }
            Self::Assert(assertion) => assertion.far_behind.clone(),
            _ => None,
        });
        bodies.collect()
    }

    /// Whether this may try the empty match before a longer one.
    pub(crate) fn prefers_empty(&self) -> bool {
        let (least, most) = self.widths();
        let is_early = |node: &Self| node.widths().0 == 0;
        least == 0
            && most > 0
            && (matches!(self, Self::Repeat { greedy: false, .. })
                || matches!(self, Self::Either(nodes) if nodes[..nodes.len() - 1].iter().any(is_early))
                || self.children().iter().any(Self::prefers_empty))
    }

    /// Whether this may match nothing in one turn of a loop, and something in the next.
    pub(super) fn is_empty_at_times(&self) -> bool {
        let depends =
            |node: &Self| matches!(node, Self::Assert(_) | Self::Atomic(_) | Self::Look { .. });
        matches!(self.widths(), (0, 1..)) && (self.prefers_empty() || self.walk().any(depends))
    }

    /// The same, with a look-ahead that always holds and that keeps the linear engine away.
    pub(super) fn for_backtracking(self) -> Self {
        let never = Self::Class(ClassUnicode::empty());
        Self::Concat(vec![self, Self::Look { body: never.into(), behind: false, negated: true }])
    }

    /// Linear syntax that matches at the start of every match, in a bounded number of characters.
    /// A leading look-behind is included, and its width is given.
    pub(crate) fn beginning(&self) -> (usize, String) {
        let (mut syntax, mut lead) = (String::new(), 0);
        if let Self::Concat(nodes) = self
            && let Some(Self::Look { body, behind: true, negated: false }) = nodes.first()
            && body.walk().all(|node| matches!(node, Self::Class(_) | Self::Concat(_)))
        {
            (lead, syntax) = (body.widths().0, body.write(Syntax::Linear));
        }
        self.write_beginning(&mut syntax);
        (lead, syntax)
    }

    /// False if what follows this node cannot be appended, as not all of it was written.
    fn write_beginning(&self, out: &mut String) -> bool {
        match self {
            Self::Class(_) => self.write_to(out, Syntax::Linear),
            Self::Concat(_) | Self::Capture(_) | Self::Atomic(_) => {
                return self.children().iter().all(|node| node.write_beginning(out));
            }
            Self::Either(nodes) => {
                let mut complete = true;
                write_either(out, nodes, |node, out| complete &= node.write_beginning(out));
                return complete;
            }
            Self::Repeat { body, min: 0, max: Some(1), .. } => {
                out.push_str("(?:");
                let complete = body.write_beginning(out);
                out.push_str(")?");
                return complete;
            }
            Self::Repeat { body, min: 1.., .. }
            | Self::Look { body, behind: false, negated: false } => {
                body.write_beginning(out);
                return false;
            }
            Self::Assert(Assertion { ahead: Some(ahead), exception, .. }) => {
                out.push_str(ahead);
                return exception.is_none();
            }
            Self::Assert(_) | Self::Look { .. } => {}
            _ => return false,
        }
        true
    }

    pub(crate) fn write(&self, syntax: Syntax) -> String {
        let mut out = String::new();
        self.write_to(&mut out, syntax);
        out
    }

    /// The syntax for the backtracking engine, such that it takes every step of a long match itself.
    pub(crate) fn write_watched(&self, syntax: Syntax) -> String {
        format!("(?:{}){}", self.write(syntax), self.watched_end())
    }

    /// The backtracking engine hands the regular end of a pattern, a look-ahead or an atomic group
    /// to the linear one, whose reading nobody counts. A look-ahead at the end prevents that.
    fn watched_end(&self) -> &'static str {
        if self.reads_far() || self.captures_empty_turns() { ALWAYS } else { "" }
    }

    fn write_to(&self, out: &mut String, syntax: Syntax) {
        let mut group = |open: &str, body: &Self, close: &str| {
            out.push_str(open);
            body.write_to(out, syntax);
            out.push_str(close);
        };
        match self {
            Self::Class(class) => write_class(out, class),
            Self::Concat(nodes) => nodes.iter().for_each(|node| node.write_to(out, syntax)),
            Self::Either(nodes) => write_either(out, nodes, |node, out| node.write_to(out, syntax)),
            Self::Capture(body) => group("(", body, ")"),
            Self::Atomic(body) => group("(?>", body, &format!("{})", body.watched_end())),
            // The engines would drop the body, and its groups with it.
            Self::Repeat { body, max: Some(0), .. } if body.has_groups() => {
                group(r"(?:[^\s\S]", body, "|)");
            }
            // The backtracking engine refuses to repeat what has no width; once is the same.
            Self::Repeat { body, min, greedy, .. } if body.widths().1 == 0 => match (min, greedy) {
                (0, true) => group("(?:", body, "|)"),
                (0, false) => group("(?:|", body, ")"),
                _ => group("", body, ""),
            },
            Self::Repeat { body, min, max: None, greedy: true }
                if syntax == Syntax::Blocks && body.widths() == (1, 1) && !body.has_groups() =>
            {
                if *min > 0 {
                    group("(?:", body, &format!("){{{min}}}"));
                }
                group("(?>(?:", body, "){64})*");
                group("(?:", body, "){0,63}");
            }
            Self::Repeat { body, min, max, greedy } => {
                let max = max.map(|max| max.to_string()).unwrap_or_default();
                let laziness = if *greedy { "" } else { "?" };
                // The backtracking engine would make `(a*)?` of `(a*)*`, which captures otherwise.
                let needs_guard = syntax != Syntax::Linear && self.is_loop_of_empty_groups();
                let guard = if needs_guard { ALWAYS } else { "" };
                group("(?:", body, &format!("{guard}){{{min},{max}}}{laziness}"));
            }
            Self::Look { body, behind, negated } => {
                let sign = if *negated { '!' } else { '=' };
                if *behind {
                    group(&format!("(?<{sign}"), body, ")");
                } else {
                    group(&format!("(?{sign}"), body, &format!("{})", body.watched_end()));
                }
            }
            Self::Conditional { group: number, branches } => {
                group(&format!("(?({number})(?:"), &branches[0], ")");
                group("|(?:", &branches[1], "))");
            }
            Self::Backreference { group, fold } => {
                out.push_str(&format!(r"(?{}:\{group})", if fold.is_some() { "i" } else { "" }));
            }
            Self::Assert(assertion) if syntax == Syntax::Linear => out.push_str(&assertion.linear),
            Self::Assert(assertion) => out.push_str(&assertion.exact),
        }
    }
}

fn write_either(out: &mut String, nodes: &[Node], mut write: impl FnMut(&Node, &mut String)) {
    for (i, node) in nodes.iter().enumerate() {
        out.push_str(if i == 0 { "(?:" } else { "|" });
        write(node, out);
    }
    out.push(')');
}

fn write_class(out: &mut String, class: &ClassUnicode) {
    let code = |out: &mut String, c: char| {
        write!(out, r"\x{{{:x}}}", u32::from(c)).expect("a String takes all")
    };
    match class.ranges() {
        [] => out.push_str(r"[^\s\S]"),
        [only] if only.start() == only.end() => code(out, only.start()),
        ranges => {
            out.push('[');
            for range in ranges {
                code(out, range.start());
                out.push('-');
                code(out, range.end());
            }
            out.push(']');
        }
    }
}
