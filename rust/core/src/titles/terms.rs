//! The word model: each term's chance of being in the title.

use std::ops::Range;

use super::document::Document;
use super::network::{self, Inputs, Network, log, share};
use crate::Span;
use crate::lexicon::{Class, KeyMap, key_at, mix};
use crate::sentences::layout::is_terminator;
use crate::text::{first, is_unspaced, last, take_chars};

/// A word that occurs once, and only after this many sentences, is not weighed. That is half of
/// all terms, and hardly any of them is in a title.
const OPENING_SENTENCES: usize = 3;

/// What is counted for a term over the whole document.
#[derive(Clone, Default)]
struct Usage {
    /// Where it first occurs among the candidates: the token, the sentence, the place in that.
    debut: Option<[usize; 3]>,
    in_prose: usize,
    early: usize,
    in_lead: bool,
    /// Occurrences before the first verb of a sentence that has one.
    in_subject: usize,
    /// The most cues in a sentence that has it.
    cues: usize,
    /// The count of the commonest content word that stands next to it.
    neighbour: usize,
    in_headings: usize,
    capitalised: usize,
    /// Occurrences beside a content word that it stands beside elsewhere too.
    collocated: usize,
    /// Occurrences before a function word or punctuation, as the head of an English noun phrase is.
    closing: usize,
    after_preposition: usize,
    after_determiner: usize,
    last_token: usize,
}

/// Inflected forms mostly share their first five letters.
fn stem(text: &str, word: &Span) -> u64 {
    let singular = &text[word.start..word.end - usize::from(text.as_bytes()[word.end - 1] == b's')];
    key_at(text, word.start..word.start + take_chars(singular, 5).len())
}

fn usages(document: &Document) -> Vec<Usage> {
    let Document { text, tokens, terms, .. } = document;
    let mut usages = vec![Usage::default(); terms.len()];
    let mut pairs = KeyMap::<usize>::with_capacity_and_hasher(tokens.len() / 8, Default::default());
    let (mut position, mut ordinal, mut lead_seen) = (0, 0, false);
    for sentence in &document.sentences {
        let own = &tokens[sentence.tokens.clone()];
        let alone = sentence.starts_line
            && sentence.ends_line
            && !sentence.has_marker
            && sentence.indent == 0;
        let is_heading =
            alone && own.len() <= 10 && !is_terminator(last(&text[sentence.span.clone()]));
        let is_lead =
            sentence.is_candidate && own.len() >= 6 && !std::mem::replace(&mut lead_seen, true);
        let verb = own
            .iter()
            .take(8)
            .position(|token| matches!(terms[token.term].class, Class::Auxiliary | Class::Verb))
            .unwrap_or(0);
        for (i, token) in own.iter().enumerate() {
            let term = &terms[token.term];
            if !sentence.is_candidate && term.class.is_function() {
                continue;
            }
            let before = i.checked_sub(1).map(|i| own[i].term);
            let class_before = before.map(|before| terms[before].class);
            if let Some(before) = before
                && !term.class.is_function()
                && term.count > 1
                && terms[before].count > 1
                && !terms[before].class.is_function()
            {
                let seen = pairs.entry(mix(terms[before].key, token.term as u64)).or_default();
                let gained = [0, 2, 1][(*seen).min(2)];
                *seen += 1;
                usages[before].collocated += gained;
                usages[token.term].collocated += gained;
            }
            if let Some(before) = before
                .filter(|&before| !terms[before].class.is_function() && !term.class.is_function())
            {
                usages[before].neighbour = usages[before].neighbour.max(term.count);
                usages[token.term].neighbour =
                    usages[token.term].neighbour.max(terms[before].count);
            }
            let usage = &mut usages[token.term];
            usage.last_token = sentence.tokens.start + i;
            usage.in_headings += usize::from(is_heading);
            if sentence.is_candidate {
                usage.debut.get_or_insert([position + i, ordinal, i]);
                usage.in_prose += 1;
                usage.early += usize::from(position + i < 80);
                usage.in_lead |= is_lead;
                usage.in_subject += usize::from(i < verb);
                usage.cues = usage.cues.max(sentence.cues.min(2));
                usage.capitalised +=
                    usize::from(i > 0 && first(&text[token.span.clone()]).is_uppercase());
                let closes = own.get(i + 1).is_none_or(|next| {
                    terms[next.term].class.is_function() || next.span.start > token.span.end + 2
                });
                usage.closing += usize::from(closes);
                usage.after_preposition +=
                    usize::from(matches!(class_before, Some(Class::Genitive | Class::Preposition)));
                usage.after_determiner += usize::from(class_before == Some(Class::Determiner));
            }
        }
        if sentence.is_candidate {
            position += own.len();
            ordinal += 1;
        }
    }
    usages
}

/// The model's inputs for each term that is worth weighing.
pub(super) fn inputs<'a>(document: &'a Document) -> impl Iterator<Item = (usize, Inputs)> + 'a {
    let Document { text, tokens, terms, .. } = document;
    let word = |term: usize| &text[tokens[terms[term].token].span.clone()];
    let stems: Vec<u64> = terms.iter().map(|term| stem(text, &tokens[term.token].span)).collect();
    let mut stem_counts =
        KeyMap::<usize>::with_capacity_and_hasher(terms.len(), Default::default());
    let mut most = 1;
    for (term, &stem) in terms.iter().zip(&stems).filter(|(term, _)| !term.class.is_function()) {
        let count = stem_counts.entry(stem).or_default();
        *count += term.count;
        most = most.max(*count);
    }
    usages(document).into_iter().enumerate().filter_map(move |(id, usage)| {
        let [position, ordinal, place] = usage.debut?;
        let term = &terms[id];
        let content = !term.class.is_function();
        let stem_count = if content { stem_counts[&stems[id]] } else { 0 };
        if stem_count == 1
            && ordinal >= OPENING_SENTENCES
            && usage.in_headings == 0
            && !usage.in_lead
            && usage.cues == 0
        {
            return None;
        }
        let word = word(id);
        let numbers = [
            log(term.count),
            log(stem_count),
            share(stem_count, most),
            if content { share(term.count, most) } else { 0.0 },
            log(position),
            log(usage.in_subject),
            usage.cues as f32,
            share(usage.neighbour, most),
            log(ordinal),
            log(place),
            log(usage.in_prose),
            log(usage.early),
            log(usage.in_headings),
            log(usage.collocated),
            share(usage.collocated, term.count).min(1.0),
            share(usage.capitalised, usage.in_prose),
            share(usage.closing, usage.in_prose),
            share(usage.after_preposition, usage.in_prose),
            share(usage.after_determiner, usage.in_prose),
            share(usage.last_token - term.token, tokens.len()),
            log(if word.is_ascii() { word.len() } else { word.chars().count() }.min(16)),
        ];
        let flags = [
            ordinal == 0,
            usage.in_lead,
            content,
            term.is_cue,
            term.class == Class::Determiner,
            term.class == Class::Genitive,
            term.class == Class::Preposition,
            term.class == Class::Conjunction,
            term.class == Class::Verb,
            term.class == Class::VerbOrNoun,
            term.class == Class::Modifier,
            word.ends_with("ed") || word.ends_with("ly"),
            word.ends_with('s'),
            word.ends_with("ing") || word.ends_with("ion") || word.ends_with("ung"),
            first(word).is_numeric(),
            word.as_bytes()[1..].iter().fold(false, |any, b| any | b.is_ascii_uppercase()),
            is_unspaced(first(word)),
        ];
        Some((id, network::inputs(numbers, flags)))
    })
}

pub(super) fn weigh(document: &mut Document, network: &Network) {
    let chances: Vec<_> =
        inputs(document).map(|(term, inputs)| (term, network.apply(&inputs))).collect();
    for (term, chance) in chances {
        let term = &mut document.terms[term];
        term.chance = chance;
        document.mass += chance * document.tokens[term.token].size as f32;
    }
}

/// How a stretch of tokens is expected to overlap the title.
pub(super) struct Overlap {
    pub size: usize,
    pub f1: f32,
    pub precision: f32,
    pub recall: f32,
    /// The highest and the lowest chance among its words.
    pub best: f32,
    pub least: f32,
    pub function_share: f32,
}

/// Measures overlaps, counting each term once.
pub(super) struct Overlaps<'a> {
    document: &'a Document<'a>,
    /// The last measurement that met each term.
    met: Vec<u32>,
    round: u32,
}

impl<'a> Overlaps<'a> {
    pub(super) fn new(document: &'a Document) -> Self {
        Self { document, met: vec![0; document.terms.len()], round: 0 }
    }

    pub(super) fn of(&mut self, tokens: Range<usize>) -> Overlap {
        /// Titles have about this many words that are nowhere in their document.
        const UNSEEN: f32 = 3.0;
        self.round += 1;
        let (mut size, mut function, mut hits, mut best, mut least) = (0, 0, 0.0, 0.0_f32, 1.0_f32);
        for token in &self.document.tokens[tokens] {
            let term = &self.document.terms[token.term];
            size += token.size;
            function += token.size * usize::from(term.class.is_function());
            let is_new = std::mem::replace(&mut self.met[token.term], self.round) != self.round;
            hits += term.chance * (token.size * usize::from(is_new)) as f32;
            (best, least) = (best.max(term.chance), least.min(term.chance));
        }
        let title = self.document.mass + UNSEEN;
        Overlap {
            size,
            f1: 2.0 * hits / (size as f32 + title),
            precision: hits / size.max(1) as f32,
            recall: hits / title,
            best,
            least,
            function_share: share(function, size),
        }
    }
}
