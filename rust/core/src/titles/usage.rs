//! Counts how a document uses each of its terms.

use super::document::{Document, LEAD_TOKENS, Sentence, Token};
use crate::lexicon::{Class, KeyMap, mix};
use crate::sentences::layout::is_terminator;
use crate::text::{first, last};

/// A longer line is prose, even without a full stop.
const MAX_HEADING_TOKENS: usize = 10;
/// A verb later than this is no guide to where the subject ends.
const MAX_SUBJECT_TOKENS: usize = 8;
/// About a first paragraph.
const EARLY_TOKENS: usize = 80;
/// A wider gap between two words holds punctuation that ends a phrase.
const MAX_GAP_BYTES: usize = 2;
/// Only to size a table: about one token in this many ends a pair of repeated content words.
const TOKENS_PER_PAIR: usize = 8;

/// Where a term first occurs. Only the candidates count.
#[derive(Clone, Copy)]
pub(super) struct Debut {
    pub tokens_before: usize,
    pub sentences_before: usize,
    pub place_in_sentence: usize,
}

/// What is counted for a term over the whole document.
#[derive(Clone, Default)]
pub(super) struct Usage {
    pub debut: Option<Debut>,
    pub in_prose: usize,
    pub early: usize,
    pub in_lead: bool,
    /// Occurrences before the first verb of a sentence that has one.
    pub in_subject: usize,
    /// The most cues in a sentence that has it.
    pub cues: usize,
    /// The count of the commonest content word that stands next to it.
    pub neighbour: usize,
    pub in_headings: usize,
    pub capitalised: usize,
    /// Occurrences beside a content word that it stands beside elsewhere too.
    pub collocated: usize,
    /// Occurrences before a function word or punctuation, as the head of an English noun phrase is.
    pub closing: usize,
    pub after_preposition: usize,
    pub after_determiner: usize,
    pub last_token: usize,
}

/// The usage of each of the document's terms.
pub(super) fn usages(document: &Document) -> Vec<Usage> {
    let pairs = document.tokens.len() / TOKENS_PER_PAIR;
    let mut tally = Tally {
        document,
        usages: vec![Usage::default(); document.terms.len()],
        pairs: KeyMap::with_capacity_and_hasher(pairs, Default::default()),
        tokens_before: 0,
        sentences_before: 0,
        lead_seen: false,
    };
    for sentence in &document.sentences {
        tally.count_anywhere(sentence);
        if sentence.is_candidate {
            tally.count_in_prose(sentence);
        }
    }
    tally.usages
}

struct Tally<'a> {
    document: &'a Document<'a>,
    usages: Vec<Usage>,
    /// How often each pair of content words has been met.
    pairs: KeyMap<usize>,
    /// Of the candidates so far.
    tokens_before: usize,
    sentences_before: usize,
    lead_seen: bool,
}

impl Tally<'_> {
    /// Counts what boilerplate adds to as well, though only with its content words.
    fn count_anywhere(&mut self, sentence: &Sentence) {
        let Document { text, tokens, terms, .. } = self.document;
        let is_heading = is_heading(text, sentence);
        let mut content_before = None;
        for (place, token) in sentence.tokens.clone().zip(&tokens[sentence.tokens.clone()]) {
            let is_content = !terms[token.term].class.is_function();
            if is_content && let Some(before) = content_before {
                self.count_pair(before, token.term);
            }
            content_before = is_content.then_some(token.term);
            if is_content || sentence.is_candidate {
                let usage = &mut self.usages[token.term];
                usage.last_token = place;
                usage.in_headings += usize::from(is_heading);
            }
        }
    }

    /// Counts two content words that stand side by side.
    fn count_pair(&mut self, left: usize, right: usize) {
        let terms = &self.document.terms;
        let mut gained = 0;
        if terms[left].count > 1 && terms[right].count > 1 {
            let seen = self.pairs.entry(mix(terms[left].key, right as u64)).or_default();
            *seen += 1;
            gained = match *seen {
                1 => 0,
                // The second meeting shows that the first was one too.
                2 => 2,
                _ => 1,
            };
        }
        for (own, other) in [(left, right), (right, left)] {
            let usage = &mut self.usages[own];
            usage.collocated += gained;
            usage.neighbour = usage.neighbour.max(terms[other].count);
        }
    }

    fn count_in_prose(&mut self, sentence: &Sentence) {
        let Document { text, tokens, terms, .. } = self.document;
        let own = &tokens[sentence.tokens.clone()];
        let class = |token: &Token| terms[token.term].class;
        let is_lead = !self.lead_seen && own.len() >= LEAD_TOKENS;
        let is_verb = |token| matches!(class(token), Class::Auxiliary | Class::Verb);
        let subject_end = own.iter().take(MAX_SUBJECT_TOKENS).position(is_verb).unwrap_or(0);
        let mut before = None;
        for (place, token) in own.iter().enumerate() {
            let tokens_before = self.tokens_before + place;
            let closes = own.get(place + 1).is_none_or(|next| {
                class(next).is_function() || next.span.start > token.span.end + MAX_GAP_BYTES
            });
            let is_capitalised = place > 0 && first(&text[token.span.clone()]).is_uppercase();
            let usage = &mut self.usages[token.term];
            usage.debut.get_or_insert(Debut {
                tokens_before,
                sentences_before: self.sentences_before,
                place_in_sentence: place,
            });
            usage.in_prose += 1;
            usage.early += usize::from(tokens_before < EARLY_TOKENS);
            usage.in_lead |= is_lead;
            usage.in_subject += usize::from(place < subject_end);
            usage.cues = usage.cues.max(sentence.cues);
            usage.capitalised += usize::from(is_capitalised);
            usage.closing += usize::from(closes);
            usage.after_preposition +=
                usize::from(matches!(before, Some(Class::Genitive | Class::Preposition)));
            usage.after_determiner += usize::from(before == Some(Class::Determiner));
            before = Some(class(token));
        }
        self.lead_seen |= is_lead;
        self.tokens_before += own.len();
        self.sentences_before += 1;
    }
}

fn is_heading(text: &str, sentence: &Sentence) -> bool {
    sentence.fills_line()
        && !sentence.has_marker
        && sentence.indent == 0
        && sentence.tokens.len() <= MAX_HEADING_TOKENS
        && !is_terminator(last(&text[sentence.span.clone()]))
}
