//! Ranks whole sentences.

use super::document::{Document, Weighed, may_end_heading};
use super::network::{self, Network, log, share};
use super::terms::Overlaps;
use crate::lexicon::Class;
use crate::sentences::layout::is_terminator;
use crate::text::scan::{count, within};
use crate::text::{first, last, take_chars};

/// The length of title that the weights were fitted for.
const FITTED_LENGTH: usize = 150;
/// A sentence that would be cut must be better by this factor to win.
const CUT_PENALTY: f32 = 0.98;

/// The candidates, best first.
pub(super) fn rank(document: &Document, network: &Network, max_length: usize) -> Vec<Weighed> {
    let Document { text, tokens, terms, .. } = document;
    let mut overlaps = Overlaps::new(document);
    let measured: Vec<_> = document
        .candidates()
        .map(|(index, sentence)| {
            let shown = take_chars(&text[sentence.span.clone()], FITTED_LENGTH);
            let visible = tokens[sentence.tokens.clone()]
                .partition_point(|token| token.span.start < sentence.span.start + shown.len());
            (
                index,
                sentence,
                shown,
                overlaps.of(sentence.tokens.start..sentence.tokens.start + visible),
            )
        })
        .collect();
    let top = measured.iter().fold(f32::MIN_POSITIVE, |top, (.., overlap)| top.max(overlap.f1));
    let (mut top_before, mut lead_seen, mut headings) = (0.0_f32, false, 0);
    let mut ranked = Vec::with_capacity(measured.len());
    for (ordinal, (index, sentence, shown, overlap)) in measured.into_iter().enumerate() {
        let whole = &text[sentence.span.clone()];
        let own = &tokens[sentence.tokens.clone()];
        let classes = own.iter().fold(0_u32, |all, token| all | 1 << terms[token.term].class as u8);
        let has = |class: Class| classes >> class as u8 & 1 == 1;

        let is_lead = own.len() >= 6 && !std::mem::replace(&mut lead_seen, true);
        // Brevity speaks for a subheading. In prose it would only favour asides over the lead.
        let heading =
            f32::from(sentence.starts_line && sentence.ends_line && may_end_heading(last(whole)));
        headings += heading as usize;
        let numbers = [
            heading * overlap.precision,
            heading * log(overlap.size),
            heading * log(headings),
            heading * overlap.least,
            overlap.f1,
            overlap.f1 / top,
            (overlap.f1 - top_before) / top,
            overlap.recall,
            overlap.best,
            overlap.function_share,
            log(ordinal),
            sentence.cues.min(2) as f32,
            document.mass.min(12.0),
            log(sentence.paragraph),
            log(sentence.indent),
            share(
                count(shown, |lane| {
                    within(lane, b'!', b'/') | within(lane, b':', b'@') | within(lane, b'[', b'`')
                }),
                shown.len(),
            ),
            share(count(shown, |lane| within(lane, b'0', b'9')), shown.len()),
        ];
        top_before = top_before.max(overlap.f1);
        let flags = [
            ordinal == 0,
            is_lead,
            sentence.has_marker,
            sentence.starts_paragraph,
            has(Class::Verb),
            has(Class::Genitive) || has(Class::Preposition),
            own.first().is_some_and(|token| terms[token.term].class.is_function()),
            sentence.starts_line && sentence.ends_line,
            is_terminator(last(whole)),
            whole.ends_with([':', '：']),
            whole.ends_with(['?', '？']),
            first(whole).is_lowercase(),
            own.len() == 1,
            has(Class::Auxiliary),
            has(Class::Pronoun),
            has(Class::Subordinator),
        ];
        let inputs = network::inputs(numbers, flags);
        let mut weight = network.apply(&inputs);
        if take_chars(whole, max_length).len() < whole.len() {
            weight *= CUT_PENALTY;
        }
        ranked.push(Weighed {
            span: sentence.span.clone(),
            tokens: sentence.tokens.clone(),
            sentence: index,
            inputs,
            weight,
        });
    }
    ranked.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    ranked
}
