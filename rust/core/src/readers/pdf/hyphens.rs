//! Whether a hyphen at a line's end belongs to its word. The document's own spelling decides.

use foldhash::HashSet;

use super::letters::SOFT_HYPHEN;

const HYPHENS: [char; 2] = ['-', '\u{2010}'];
/// English words that take a hyphen before or after nearly any other.
const HEADS: [&str; 5] = ["self", "well", "half", "cross", "non"];
const TAILS: [&str; 20] = [
    "aware",
    "based",
    "bound",
    "dependent",
    "driven",
    "free",
    "friendly",
    "independent",
    "intensive",
    "known",
    "level",
    "like",
    "oriented",
    "owned",
    "related",
    "resistant",
    "scale",
    "sensitive",
    "specific",
    "tolerant",
];
/// After these the hyphen stands for a word left out: "pre- and post-war".
const CONJUNCTIONS: [&str; 4] = ["and", "or", "und", "oder"];
/// Shorter words, such as "in" and "able", are as often syllables.
const MIN_WORD: usize = 4;

#[derive(Default)]
pub struct Words<'a> {
    whole: HashSet<&'a str>,
    compounds: HashSet<(&'a str, &'a str)>,
}

enum Seam {
    /// The line's end stays.
    Open,
    Hyphen,
    Closed,
}

impl<'a> Words<'a> {
    /// The words of these lines, without the halves of broken ones.
    pub fn of(lines: impl Iterator<Item = &'a str>) -> Self {
        let mut words = Words::default();
        let mut follows_hyphen = false;
        for mut line in lines {
            if follows_hyphen {
                line = &line[leading_word(line).len()..];
            }
            let stem = line.strip_suffix(|end| end == SOFT_HYPHEN || HYPHENS.contains(&end));
            follows_hyphen = stem.is_some();
            let line = stem.map_or(line, |stem| stem.trim_end_matches(char::is_alphabetic));
            for token in
                line.split(|letter: char| !letter.is_alphabetic() && !HYPHENS.contains(&letter))
            {
                words.add(token);
            }
        }
        words
    }

    fn add(&mut self, token: &'a str) {
        let mut previous = None;
        for word in token.split(HYPHENS).filter(|word| !word.is_empty()) {
            self.whole.insert(word);
            if let Some(head) = previous.replace(word) {
                self.compounds.insert((head, word));
            }
        }
    }

    /// Appends a paragraph.
    pub fn write(&self, lines: &[&str], wanted: crate::Span, text: &mut String) {
        for place in wanted {
            let (line, next) = (lines[place], lines.get(place + 1));
            if let Some(stem) = line.strip_suffix(SOFT_HYPHEN) {
                text.push_str(stem);
                continue;
            }
            let stem = line.strip_suffix(HYPHENS);
            match stem.zip(next).map(|(stem, next)| (stem, self.seam(stem, next))) {
                Some((stem, Seam::Closed)) => text.push_str(stem),
                Some((_, Seam::Hyphen)) => text.push_str(line),
                _ if next.is_some() => text.extend([line, "\n"]),
                _ => text.push_str(line),
            }
        }
    }

    fn seam(&self, stem: &str, next: &str) -> Seam {
        if !stem.ends_with(char::is_alphanumeric) || !next.starts_with(char::is_alphanumeric) {
            return Seam::Open;
        }
        let before = stem.trim_end_matches(char::is_alphabetic);
        let (head, tail) = (&stem[before.len()..], leading_word(next));
        if head.is_empty() || tail.is_empty() {
            return Seam::Hyphen;
        }
        let (small_head, small_tail) = (head.to_lowercase(), tail.to_lowercase());
        let spellings = [(head, tail), (&small_head, &small_tail), (&capitalised(head), tail)];
        if spellings.iter().any(|(head, tail)| self.whole.contains([*head, tail].concat().as_str()))
        {
            return Seam::Closed;
        }
        if CONJUNCTIONS.contains(&tail) {
            return Seam::Open;
        }
        let is_capitals = |word: &str| word.chars().all(char::is_uppercase);
        let changes_case = if tail.starts_with(char::is_uppercase) {
            !is_capitals(head) || !is_capitals(tail)
        } else {
            is_capitals(head)
        };
        let is_word = |word: &str| word.chars().count() >= MIN_WORD && self.whole.contains(word);
        let is_in_chain = before.ends_with(HYPHENS) || next[tail.len()..].starts_with(HYPHENS);
        let is_compound = spellings.iter().any(|pair| self.compounds.contains(pair))
            || changes_case
            || HEADS.contains(&small_head.as_str())
            || (TAILS.contains(&tail) && head.len() >= MIN_WORD)
            || (is_word(&small_head) && is_word(tail))
            || (is_in_chain && self.whole.contains(head) && self.whole.contains(tail));
        if is_compound { Seam::Hyphen } else { Seam::Closed }
    }
}

fn leading_word(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches(char::is_alphabetic).len()]
}

fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}
