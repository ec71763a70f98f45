//! Passages are slices of the text that lose nothing and end at the best place that fits.

use std::sync::Arc;

use fastrand::Rng;
use rubricate_core::document::{Detail, Extent, Outline, passages};
use rubricate_core::matching::{Dialect, Marks, Matcher, MatcherOptions, Method, Part, Replacer};
use rubricate_core::readers::html;
use rubricate_core::sentences::Splitter;

use crate::{seeds, soup};

fn any_replacer(rng: &mut Rng) -> Replacer {
    let patterns = [r"(s)(.)", r"(?s)(\.)(.{0,9})", r"(\s*)()", r"(?=(..))(.)", r"(D)|(港)"];
    let options = MatcherOptions { method: Method::Regex(Dialect::Python), ..Default::default() };
    let matcher = Matcher::new(patterns[rng.usize(..patterns.len())], options).unwrap();
    let parts = Vec::from_iter((0..rng.usize(..4)).map(|_| match rng.usize(..5) {
        group @ ..3 => Part::Group(group),
        _ => Part::Text(soup(rng, "é¦ ¦\n", 2)),
    }));
    Replacer::new(Arc::new(matcher), parts, rng.bool())
}

#[test]
fn any_text_is_cut_into_slices_with_only_white_space_between_them() {
    let pieces = "Dues rise. ¦港。¦e\u{301}¦ ¦\t¦\n¦\n\n¦\r\n¦\r¦\u{a0}¦# ¦=¦> ¦- ¦|¦<h1>¦</h1>¦<p>¦<td>¦<table>";
    for seed in seeds() {
        let mut rng = Rng::with_seed(seed);
        let (source, most) = (soup(&mut rng, pieces, 40), rng.usize(1..40));
        let page = html::parse(&source, Detail::Text).plain_text(Extent::Readable);
        let replacer = any_replacer(&mut rng);
        let new = replacer.replace(&page.text).unwrap().into_owned();
        let move_marks = |marks: &mut Marks| replacer.move_marks(&page.text, marks);
        let edited = page.outline.clone().edited(&page.text, &new, move_marks).unwrap();
        let texts = [(&source, Outline::OF_MARKDOWN), (&page.text, page.outline), (&new, edited)];
        for (text, outline) in texts {
            let mut end = 0;
            for passage in passages(text, outline, most, &Splitter::default()) {
                let own = &text[passage.span.clone()];
                assert_eq!(text[end..passage.span.start].trim(), "", "{text:?}");
                assert!((1..=most).contains(&own.chars().count()), "{text:?}");
                assert_eq!(own.trim(), own.trim_start_matches('\t'), "{text:?}");
                end = passage.span.end;
            }
            assert_eq!(text[end..].trim(), "", "{text:?}");
        }
    }
}

#[test]
fn short_paragraphs_are_gathered_as_a_simple_loop_does() {
    for seed in seeds() {
        let mut rng = Rng::with_seed(seed);
        let paragraphs = Vec::from_iter(
            (0..rng.usize(1..9)).map(|_| format!("A{}", soup(&mut rng, "b¦. C¦ é", 6))),
        );
        let (text, most) = (paragraphs.join("\n\n"), rng.usize(19..60));
        let mut wanted: Vec<String> = Vec::new();
        for paragraph in paragraphs {
            match wanted.last_mut() {
                Some(last) if last.chars().count() + 2 + paragraph.chars().count() <= most => {
                    last.extend(["\n\n", &paragraph]);
                }
                _ => wanted.push(paragraph),
            }
        }
        let found = passages(&text, Outline::default(), most, &Splitter::default());
        assert_eq!(Vec::from_iter(found.into_iter().map(|own| &text[own.span])), wanted);
    }
}
