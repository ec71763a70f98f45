//! Seeded property tests of the public interface.

use std::sync::Arc;

use fastrand::Rng;
use rubricate_core::matching::{
    Between, Dialect, Marks, Matcher, MatcherOptions, Method, PairOptions, Part, Replacer,
};
use rubricate_core::sentences::Splitter;
use rubricate_core::titles::{Strategy, Titler};
use rubricate_core::{Language, Span};

const PROSE: [&str; 76] = [
    "harbour",
    "dues",
    "The",
    "the",
    "of",
    "is",
    "to",
    "and",
    "Dr",
    "e.g",
    "U.S",
    "3",
    "1987",
    "IV",
    "a",
    "Été",
    "дом",
    "der",
    "港",
    "会社",
    "の",
    "と",
    "する",
    "データ",
    "说",
    "मैं",
    "قال",
    "😀",
    "e\u{301}",
    "said",
    ".",
    ".",
    "...",
    "!",
    "?",
    "。",
    "．",
    "।",
    "؟",
    "…",
    ",",
    ";",
    "; ",
    ":",
    "\"",
    "'",
    "“",
    "”",
    "»",
    "「",
    "」",
    "(",
    ")",
    "[1]",
    "[",
    "`",
    "-",
    "- ",
    "1) ",
    "2) ",
    "# ",
    "---",
    " ",
    " ",
    " ",
    " ",
    " ",
    "\n",
    "\n\n",
    "\r\n",
    "\t",
    "\u{a0}",
    "\u{feff}",
    "\u{2028}",
    "\u{1c}",
    "\0",
];

fn soup(rng: &mut Rng, pieces: &[&str], most: usize) -> String {
    (0..rng.usize(..=most)).map(|_| pieces[rng.usize(..pieces.len())]).collect()
}

fn is_space(c: char) -> bool {
    c.is_whitespace() || ('\x1c'..='\x1f').contains(&c)
}

fn any_language(rng: &mut Rng) -> Option<Language> {
    Language::parse(["", "en", "de", "fr", "ru", "ja", "zh", "hi", "ar", "cs"][rng.usize(..10)])
}

#[test]
fn sentences_are_trimmed_slices_with_only_space_between() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..100_000 {
        let text = soup(&mut rng, &PROSE, 30);
        let mut end = 0;
        for span in Splitter::new(any_language(&mut rng), []).split(&text) {
            let sentence = &text[span.clone()];
            assert!(
                !sentence.is_empty() && sentence.trim_matches(is_space) == sentence,
                "{text:?}"
            );
            assert!(text[end..span.start].chars().all(is_space), "{text:?}");
            end = span.end;
        }
        assert!(text[end..].chars().all(is_space), "{text:?}");
    }
}

#[test]
fn crlf_splits_like_lf() {
    let (mut rng, splitter) = (Rng::with_seed(2), Splitter::new(Some(Language::English), []));
    let split =
        |text: &str| Vec::from_iter(splitter.split(text).map(|span| text[span].replace('\r', "")));
    for _ in 0..30_000 {
        let text = soup(&mut rng, &PROSE, 20).replace('\r', "");
        assert_eq!(split(&text), split(&text.replace('\n', "\r\n")), "{text:?}");
    }
}

#[test]
fn a_title_is_the_documents_own_words_and_its_explanation_agrees() {
    let mut rng = Rng::with_seed(3);
    let letters = |text: &str| text.replace(is_space, "").to_uppercase();
    for _ in 0..30_000 {
        let text = soup(&mut rng, &PROSE, 60);
        let titler = Titler {
            strategy: [Strategy::Auto, Strategy::Sentence, Strategy::Phrase, Strategy::Frequency]
                [rng.usize(..4)],
            heading_lengths: rng.bool().then_some(0..=40),
            max_length: rng.usize(1..80),
            splitter: Splitter::new(any_language(&mut rng), []),
            ..Titler::default()
        };
        let title = titler.title(&text, None);
        assert_eq!(title, titler.explain(&text, None).map(|choice| choice.title), "{text:?}");
        assert_eq!(title.is_some(), text.contains(char::is_alphanumeric), "{text:?}");
        let title = title.unwrap_or_default();
        let words = title.strip_suffix("[...]").unwrap_or(&title);
        assert!(words.chars().count() <= titler.max_length, "{text:?}");
        let (all, own) = (letters(&text), letters(words));
        let is_own = if text.contains(['`', '*', '_', '[']) {
            // Inline marks and the addresses of links are left out.
            let mut rest = all.chars();
            own.chars().all(|c| rest.any(|other| other == c))
        } else {
            all.contains(&own)
        };
        assert!(is_own, "{text:?} gave {title:?}");
    }
}

fn naive_between(text: &str, start: &str, end: &str, overlap: bool) -> Vec<Span> {
    let (mut spans, mut from) = (Vec::new(), 0);
    while let Some(open) = text[from..].find(start).map(|at| from + at + start.len()) {
        let Some(close) = text[open..].find(end).map(|at| open + at) else { break };
        spans.push(open..close);
        from = if overlap { open } else { close + end.len() };
    }
    spans
}

#[test]
fn between_agrees_with_a_naive_search() {
    let mut rng = Rng::with_seed(4);
    let pieces = ["a", "A", "<", ">", "é", "É", "<a", "a>"];
    for _ in 0..3000 {
        let (ignore_case, overlap) = (rng.bool(), rng.bool());
        let [start, end] = [(); 2].map(|()| soup(&mut rng, &pieces, 2) + pieces[rng.usize(..8)]);
        let matcher = |pattern| {
            Arc::new(
                Matcher::new(pattern, MatcherOptions { ignore_case, ..Default::default() })
                    .unwrap(),
            )
        };
        let between = Between::new(
            matcher(&start),
            Some(matcher(&end)),
            PairOptions { overlap, ..Default::default() },
        );
        let text = soup(&mut rng, &pieces, 400);
        let mut found = Vec::new();
        between.spans(&text, |span| found.push(span)).unwrap();
        let fold = |text: &str| if ignore_case { text.to_lowercase() } else { text.into() };
        assert_eq!(found, naive_between(&fold(&text), &fold(&start), &fold(&end), overlap));
        if let Some(values) = between.values_in_bytes(text.as_bytes()) {
            assert_eq!(values, between.values(&text).unwrap());
        }
    }
}

#[test]
fn a_mark_stays_with_a_letter_that_an_edit_keeps() {
    let mut rng = Rng::with_seed(9);
    let options = MatcherOptions { method: Method::Regex(Dialect::Python), ..Default::default() };
    let matcher = |pattern| Arc::new(Matcher::new(pattern, options).unwrap());
    let parts = vec![Part::Text("«é".into()), Part::Group(1), Part::Text("»".into())];
    let replacer = Replacer::new(matcher("<+([^>]*)>"), parts, true);
    let between = Between::new(matcher("<"), Some(matcher("[>x]")), PairOptions::default());
    for _ in 0..3000 {
        let text = soup(&mut rng, &["a", "é", "<", ">", "ax"], 30);
        let places_in = |text: &str| Vec::from_iter(text.match_indices('x').map(|(at, _)| at));
        let places = places_in(&text);
        let moved = |marks: Marks| Vec::from_iter(places.iter().map(|&at| marks.moved(at)));

        let mut marks = Marks::new(places.clone());
        replacer.move_marks(&text, &mut marks).unwrap();
        assert_eq!(moved(marks), places_in(&replacer.replace(&text).unwrap()), "{text:?}");

        let mut marks = Marks::new(places.clone());
        between.move_marks(&text, &mut marks).unwrap();
        assert_eq!(moved(marks), places_in(&between.strip(&text).unwrap()), "{text:?}");
    }
}

#[test]
fn any_pattern_is_refused_or_gives_ordered_matches() {
    let syntax = [
        "a", "é", "\u{301}", "1", "(", ")", "(?", "(?:", "(?<=", "(?!", "(?>", "(?P<n>", "(?(1)",
        "[", "[^", "]", "{", "}", "{2}", ",", "*", "+", "?", "|", "^", "$", ".", "-", "&&", "\\",
        "\\b", "\\1", "\\Q", "\\E", "\\p{", "L", "\\x", "\\u", "\\0", "\\c", "\\R", "x", "i", "#",
        " ", "\n", "(?V1)", "[:", ":]",
    ];
    let mut rng = Rng::with_seed(5);
    let mut accepted = 0;
    for _ in 0..20_000 {
        let pattern = soup(&mut rng, &syntax, 7);
        let method = Method::Regex(if rng.bool() { Dialect::Java } else { Dialect::Python });
        let options = MatcherOptions {
            method,
            ignore_diacritic: rng.u8(..4) == 0,
            trim: rng.bool(),
            ..Default::default()
        };
        let Ok(matcher) = Matcher::new(&pattern, options) else { continue };
        accepted += 1;
        let (text, mut end) = (soup(&mut rng, &syntax, 8), 0);
        let check = |span: Span| {
            assert!(
                end <= span.start && text.get(span.clone()).is_some(),
                "{pattern:?} on {text:?}"
            );
            end = span.end;
        };
        matcher.matches(&text, check).unwrap();
    }
    assert!(accepted > 3000);
}

/// Prose with line feeds, and the same with CRLF and with CR.
fn in_each_line_end(rng: &mut Rng) -> (String, [String; 2]) {
    let pieces: Vec<_> = PROSE.into_iter().filter(|piece| !piece.contains('\r')).collect();
    let pieces = [&pieces[..], &["\n", "\n", "*", "**", "vitamin", "D", ". ", ". "]].concat();
    let text = soup(rng, &pieces, 120);
    let others = ["\r\n", "\r"].map(|line_end| text.replace('\n', line_end));
    (text, others)
}

#[test]
fn line_ends_change_no_sentence() {
    let mut rng = Rng::with_seed(21);
    for _ in 0..30_000 {
        let (text, others) = in_each_line_end(&mut rng);
        let splitter = Splitter::new(any_language(&mut rng), []);
        let sentences = |text: &str| -> Vec<String> {
            let with_feeds = |span: Span| text[span].replace("\r\n", "\n").replace('\r', "\n");
            splitter.split(text).map(with_feeds).collect()
        };
        for other in others {
            assert_eq!(sentences(&other), sentences(&text), "{other:?}");
        }
    }
}

#[test]
fn line_ends_and_a_byte_order_mark_change_no_title() {
    let mut rng = Rng::with_seed(22);
    for _ in 0..8_000 {
        let (text, others) = in_each_line_end(&mut rng);
        let strategy = [Strategy::Auto, Strategy::Phrase, Strategy::Sentence][rng.usize(..3)];
        let heading_lengths = rng.bool().then_some(0..=150);
        let titler = Titler { strategy, heading_lengths, ..Titler::default() };
        for other in others.into_iter().chain([format!("\u{feff}{text}")]) {
            assert_eq!(titler.title(&other, None), titler.title(&text, None), "{other:?}");
        }
    }
}
