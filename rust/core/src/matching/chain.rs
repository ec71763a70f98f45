//! Patterns that never have a choice to undo, such as `\s+`, `<[^>]+>` or `href="([^"]*)"`.
//!
//! Their matches are short and many, so starting an automaton for each, forward and then backward,
//! costs more than the reading.

use memchr::memchr;
use regex_automata::util::look::LookMatcher;
use regex_syntax::hir::ClassUnicode;

use super::pattern::Node;
use crate::Span;
use crate::text::{first, last};

/// A longer chain is left to the automaton, which compiles in one go what this compares in pairs.
const MAX_LINKS: usize = 64;

/// Runs of characters, each of which ends where the next cannot but begin.
pub(super) struct Chain {
    links: Vec<Link>,
    /// Whether `\b` stands before the links, and after them.
    opens_word: bool,
    closes_word: bool,
    /// The sign that follows the first link, as in `\w+@`. It is far rarer than that link's members.
    anchor: Option<u8>,
}

/// What came of trying a chain at one place. Each has the offset up to which that read.
pub(super) enum Attempt {
    Matched(usize),
    /// No match starts before `hopeless` either.
    Failed {
        reached: usize,
        hopeless: usize,
    },
    /// The last run ends at no word boundary, but a shorter one might.
    Unsure(usize),
}

struct Link {
    class: ClassUnicode,
    /// The bytes that a member may start with.
    leads: [bool; 256],
    /// The only member, if that is ASCII.
    only: Option<u8>,
    /// The only character that is no member, if that is ASCII.
    stop: Option<u8>,
    min: usize,
    max: usize,
}

fn lone_ascii(class: &ClassUnicode) -> Option<u8> {
    class.literal().filter(|bytes| bytes.len() == 1).map(|bytes| bytes[0])
}

impl Link {
    fn new(class: &ClassUnicode, min: usize, max: usize) -> Self {
        let lead = |c: char| usize::from(c.encode_utf8(&mut [0; 4]).as_bytes()[0]);
        let mut leads = [false; 256];
        for range in class.iter() {
            leads[lead(range.start())..=lead(range.end())].fill(true);
        }
        leads[0x80..0xc0].fill(false); // These only continue a character.
        let mut others = class.clone();
        others.negate();
        let (only, stop) = (lone_ascii(class), lone_ascii(&others));
        Self { class: class.clone(), leads, only, stop, min, max }
    }

    /// The length of the member at `at`, if there is one.
    #[inline]
    fn member(&self, text: &str, at: usize) -> Option<usize> {
        let byte = *text.as_bytes().get(at).filter(|&&byte| self.leads[usize::from(byte)])?;
        if byte.is_ascii() {
            return Some(1);
        }
        let (c, ranges) = (first(&text[at..]), self.class.ranges());
        let range = ranges.get(ranges.partition_point(|range| range.end() < c))?;
        (range.start() <= c).then(|| c.len_utf8())
    }

    /// Where the run from `start` ends. An error if it is too short.
    #[inline]
    fn run(&self, text: &str, start: usize) -> Result<usize, usize> {
        if let (Some(stop), 0..=1, usize::MAX) = (self.stop, self.min, self.max) {
            let end = memchr(stop, &text.as_bytes()[start..]).map_or(text.len(), |at| start + at);
            return if end - start >= self.min { Ok(end) } else { Err(end) };
        }
        let (mut end, mut count) = (start, 0);
        while count < self.max
            && let Some(length) = self.member(text, end)
        {
            (end, count) = (end + length, count + 1);
        }
        if count >= self.min { Ok(end) } else { Err(end) }
    }

    /// Where the longest run that ends with `text` starts.
    fn run_back(&self, text: &str) -> usize {
        let (mut start, mut count) = (text.len(), 0);
        while count < self.max
            && start > 0
            && let Some(length) = self.member(text, start - last(&text[..start]).len_utf8())
        {
            (start, count) = (start - length, count + 1);
        }
        start
    }

    fn excludes(&self, next: &Self) -> bool {
        let mut shared = self.class.clone();
        shared.intersect(&next.class);
        next.min > 0 && shared.ranges().is_empty()
    }
}

fn push_links(node: &Node, links: &mut Vec<Link>) -> Option<()> {
    match node {
        _ if links.len() >= MAX_LINKS => return None,
        Node::Class(class) => links.push(Link::new(class, 1, 1)),
        Node::Capture(body) => push_links(body, links)?,
        Node::Concat(nodes) => nodes.iter().try_for_each(|node| push_links(node, links))?,
        Node::Repeat { body, min, max, greedy: true } => {
            let Node::Class(class) = &**body else { return None };
            links.push(Link::new(class, *min as usize, max.map_or(usize::MAX, |max| max as usize)));
        }
        _ => return None,
    }
    Some(())
}

fn certain_links(nodes: &[Node]) -> Option<Vec<Link>> {
    let mut links = Vec::new();
    nodes.iter().try_for_each(|node| push_links(node, &mut links))?;
    let is_certain = |pair: &[Link]| pair[0].min == pair[0].max || pair[0].excludes(&pair[1]);
    links.windows(2).all(is_certain).then_some(links)
}

#[inline]
fn run_all(links: &[Link], text: &str, at: usize) -> Result<usize, usize> {
    links.iter().try_fold(at, |at, link| link.run(text, at))
}

impl Chain {
    pub(super) fn new(node: &Node) -> Option<Self> {
        let Node::Concat(nodes) = node else { return None };
        let opens_word = nodes.first()?.is_word_boundary();
        let nodes = &nodes[usize::from(opens_word)..];
        let closes_word = nodes.last()?.is_word_boundary();
        let links = certain_links(&nodes[..nodes.len() - usize::from(closes_word)])?;
        let anchor = links.get(1).filter(|link| link.min > 0).and_then(|link| link.only);
        let anchor = anchor.filter(u8::is_ascii_punctuation);
        (links.first()?.min > 0).then_some(Self { links, opens_word, closes_word, anchor })
    }

    /// From the first place from `from` on where a match may start, to where the search read.
    #[inline]
    pub(super) fn candidate(&self, text: &str, from: usize) -> Option<Span> {
        let (link, rest) = (&self.links[0], &text.as_bytes()[from..]);
        let found = match (link.only, self.anchor) {
            (Some(only), _) => memchr(only, rest),
            (_, Some(anchor)) => {
                let end = from + memchr(anchor, rest)?;
                return Some(from + link.run_back(&text[from..end])..end);
            }
            _ => rest.iter().position(|&byte| link.leads[usize::from(byte)]),
        };
        found.map(|at| from + at..from + at)
    }

    #[inline]
    pub(super) fn attempt(&self, text: &str, at: usize) -> Attempt {
        if self.opens_word && !is_word_boundary(text.as_bytes(), at) {
            return Attempt::Failed { reached: at, hopeless: at };
        }
        let first = self.links[0].run(text, at);
        match first.and_then(|end| run_all(&self.links[1..], text, end)) {
            Ok(end) if self.closes_word && !is_word_boundary(text.as_bytes(), end) => {
                Attempt::Unsure(end)
            }
            Ok(end) => Attempt::Matched(end),
            Err(reached) => {
                // From later in a run without a bound, the run ends in the same place.
                let (Ok(end) | Err(end)) = first;
                let hopeless = if self.links[0].max == usize::MAX { end } else { at };
                Attempt::Failed { reached, hopeless }
            }
        }
    }
}

/// The test for ASCII takes a fraction of the time.
#[inline]
fn is_word_boundary(bytes: &[u8], at: usize) -> bool {
    let is_ascii = |at: usize| bytes.get(at).is_none_or(u8::is_ascii);
    if is_ascii(at) && is_ascii(at.wrapping_sub(1)) {
        LookMatcher::new().is_word_ascii(bytes, at)
    } else {
        LookMatcher::new().is_word_unicode(bytes, at).unwrap_or(false)
    }
}

/// A group that has a chain before it and a fixed width after it, and so needs no second search.
pub(super) struct Margins {
    pub group: usize,
    head: Vec<Link>,
    tail: usize,
}

impl Margins {
    /// Those of the groups of `node` that have any.
    pub(super) fn all(node: &Node) -> Vec<Self> {
        let Node::Concat(nodes) = node else { return Vec::new() };
        let captures =
            nodes.iter().enumerate().take(MAX_LINKS).filter(|(_, n)| matches!(n, Node::Capture(_)));
        captures.filter_map(|(at, _)| Self::new(&nodes[..at], &nodes[at + 1..])).collect()
    }

    fn new(before: &[Node], after: &[Node]) -> Option<Self> {
        let head = certain_links(before)?;
        if head.last().is_some_and(|link| link.min != link.max) {
            return None;
        }
        let tail = after.iter().try_fold(0, |sum, node| node.fixed_width()?.checked_add(sum))?;
        Some(Self { group: 1 + before.iter().map(Node::count_groups).sum::<usize>(), head, tail })
    }

    /// The group's place in the match `span`.
    pub(super) fn within(&self, text: &str, span: Span) -> Option<Span> {
        let start = run_all(&self.head, text, span.start).ok()?;
        let tail = text[..span.end].chars().rev().take(self.tail);
        Some(start..span.end - tail.map(char::len_utf8).sum::<usize>())
    }
}

#[cfg(test)]
mod tests {
    use regex_automata::meta::Regex;

    use crate::matching::{Dialect, Matcher, MatcherOptions, Method};

    #[test]
    fn agrees_with_the_automaton() {
        let mut rng = fastrand::Rng::with_seed(5);
        let classes = ["a", ">", "é", "[ab]", "[^a]", "[^é]", "[b-語]", ">"];
        let repeats = ["", "", "+", "*", "?", "{2}", "{2,}", "{1,2}"];
        let letters = ['a', 'a', 'b', 'é', 'è', '語', '😀', '>'];
        let options =
            MatcherOptions { method: Method::Regex(Dialect::Python), ..Default::default() };
        for _ in 0..2000 {
            let pattern: String = (0..rng.usize(1..4))
                .flat_map(|_| [classes[rng.usize(..8)], repeats[rng.usize(..8)]])
                .collect();
            // The automaton skips an empty match that touches another, and Python does not.
            let may_be_empty = Regex::new(&pattern).unwrap().is_match("");
            let [open, close] = [(); 2].map(|()| if rng.bool() { r"\b" } else { "" });
            let pattern = format!("{open}{pattern}{close}");
            let text: String = (0..rng.usize(..200)).map(|_| letters[rng.usize(..8)]).collect();
            let (regex, mut found) = (Regex::new(&pattern).unwrap(), Vec::new());
            if !may_be_empty {
                let matcher = Matcher::new(&pattern, options).unwrap();
                matcher.matches(&text, |span| found.push(span)).unwrap();
                let expected: Vec<_> = regex.find_iter(&text).map(|one| one.range()).collect();
                assert_eq!(found, expected, "{pattern} in {text}");
            }
        }
    }
}
