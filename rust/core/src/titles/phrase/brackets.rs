//! Pairs a sentence's brackets and quotation marks, so that no title holds half a pair.

use crate::Span;
use crate::text::scan::{any_of, count};
use crate::text::{first, is_word, last};

/// Each kind's opening and closing marks. Languages differ in which quotation mark does what.
const KINDS: [(&str, &str); 10] = [
    ("(（", ")）"),
    ("[【", "]】"),
    ("{", "}"),
    ("「", "」"),
    ("『", "』"),
    ("《", "》"),
    ("«»", "«»"),
    ("\"“”„", "\"“”„"),
    ("`", "`"),
    ("'‘", "'’"),
];
/// The last kind, whose marks are also apostrophes.
const SINGLE_QUOTES: usize = KINDS.len() - 1;
/// The place of a missing partner.
const NOWHERE: usize = usize::MAX;

/// The offsets of each pair.
pub(super) struct Brackets(Vec<[usize; 2]>);

impl Brackets {
    pub(super) fn of(text: &str, within: Span) -> Self {
        let (sentence, mut pairs) = (&text[within.clone()], Vec::new());
        if sentence.is_ascii() && count(sentence, |lane| any_of(lane, b"()[]{}\"`'")) == 0 {
            return Self(pairs);
        }
        let mut open: Vec<(usize, usize)> = Vec::new();
        for (offset, mark) in sentence.char_indices().filter(|&(_, c)| may_be_mark(c)) {
            let is_of_kind = |(openers, closers): &(&str, &str)| {
                openers.contains(mark) || closers.contains(mark)
            };
            let Some(kind) = KINDS.iter().position(is_of_kind) else { continue };
            let (mut opens, mut closes) =
                (KINDS[kind].0.contains(mark), KINDS[kind].1.contains(mark));
            if kind == SINGLE_QUOTES {
                opens &= !is_word(last(&sentence[..offset]));
                closes &= !is_word(first(&sentence[offset + mark.len_utf8()..]));
            }
            let at = within.start + offset;
            match open.iter().rposition(|&(own, _)| own == kind) {
                Some(place) if closes => pairs.push([open.remove(place).1, at]),
                _ if opens => open.push((kind, at)),
                _ if kind != SINGLE_QUOTES => pairs.push([NOWHERE, at]),
                _ => {}
            }
        }
        let unclosed = open.into_iter().filter(|&(kind, _)| kind != SINGLE_QUOTES);
        pairs.extend(unclosed.map(|(_, at)| [at, NOWHERE]));
        Self(pairs)
    }

    /// Whether `span` holds both or neither of each pair.
    pub(super) fn are_balanced_in(&self, span: &Span) -> bool {
        self.0.iter().all(|[open, close]| span.contains(open) == span.contains(close))
    }
}

/// A quick test that most characters fail.
#[inline]
fn may_be_mark(c: char) -> bool {
    !is_word(c) && !matches!(c, ' ' | '\n' | ',' | '.' | '-')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_part_holds_whole_pairs() {
        let cases = [
            ("dues (high (very)) rise", "dues (high (very))", true),
            ("dues (high (very)) rise", "dues (high (very)", false),
            ("the (old) quay (new) wall", "old) quay (new", false),
            ("the “old” and “new” quay", "old” and “new", false),
            ("der „alte“ Kai", "„alte“ Kai", true),
            ("the ‘old quay’ sinks", "the ‘old quay", false),
            ("the pilots' boat isn't 'old'", "the pilots' boat isn't", true),
            ("the '90s quay", "the '90s quay", true),
            ("a) dues rise", "a) dues", false),
            ("港『値上げ』の話", "港『値上げ", false),
        ];
        for (text, part, is_balanced) in cases {
            let start = text.find(part).expect("the part is in the text");
            let brackets = Brackets::of(text, 0..text.len());
            assert_eq!(
                brackets.are_balanced_in(&(start..start + part.len())),
                is_balanced,
                "{part}"
            );
        }
    }
}
