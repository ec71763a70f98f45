//! The page reader against html5ever. `ROUNDS=1000000` makes the seeded tests a fuzzer.

mod dom;
mod oracle;
mod pages;

use fastrand::Rng;
use pages::{Writer, damaged};
use rubricate_core::document::{Detail, Extent, Parsed};
use rubricate_core::readers::html::{self, MAX_DEPTH, strip_tags};

fn parse(page: &str) -> Parsed {
    html::parse(page, Detail::Markup)
}

fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("ROUNDS").map_or(1500, |rounds| rounds.parse().unwrap())
}

fn page(seed: u64, may_hide: bool) -> String {
    format!("<!doctype html><body>{}", Writer { rng: Rng::with_seed(seed), may_hide }.blocks(2))
}

fn words(text: &str) -> Vec<&str> {
    text.split_whitespace().collect()
}

/// Without their order, since the standard moves stray text out of a table and we leave it there.
fn letters(text: &str) -> Vec<char> {
    let mut letters: Vec<_> = text.chars().filter(|c| c.is_alphanumeric()).collect();
    letters.sort_unstable();
    letters
}

#[test]
fn a_sound_page_has_html5evers_words() {
    for page in seeds().map(|seed| page(seed, true)) {
        assert_eq!(words(&parse(&page).text), words(&oracle::text(&page)), "{page}");
    }
}

#[test]
fn a_damaged_page_has_html5evers_letters() {
    for seed in seeds() {
        let page = damaged(&mut Rng::with_seed(seed), page(seed, false));
        // Unlike a browser, we let `<script/>` close itself.
        if !page.replace("<BR/>", "").contains("/>") {
            assert_eq!(letters(&parse(&page).text), letters(&oracle::text(&page)), "{page}");
        }
    }
}

#[test]
fn any_soup_of_tags_is_read_into_sound_blocks() {
    let pieces: Vec<_> = "<a href=#x>|</a>|¶|é| |\n|<i aria-hidden=true>|</i>|<pre>|</pre>|<p>|</p>|<h1>|</h1>\
        |<td>|<tr>|<table>|</table>|<svg>|</svg>|<foreignObject>|<noscript>|</noscript>|<b>|</b>|<br>\
        |<body>|<title>|</title>|<li>|<rt>|<div hidden>|</div>|<nav>|dues rise. |<|&|\0|\u{a0}|<button>\
        |<meta property=og:title content=é>|<![CDATA[|]]>|<xmp>|<script type=application/ld+json>\
        |\"headline\":\"é\"|</script>|<div class=content>| - |<sup>|</sup>|2|<math>|</math>\
        |<template id=B:0>|<!--$?-->|<!--/$-->|<div hidden id=S:0>|<td rowspan=2>|<ol>|<code>"
        .split('|')
        .collect();
    for seed in seeds() {
        let mut rng = Rng::with_seed(seed);
        let start = ["", "<?xml?>", &"<div>".repeat(MAX_DEPTH - 3)][rng.usize(..3)].to_owned();
        let page = start
            + &String::from_iter((0..rng.usize(..60)).map(|_| pieces[rng.usize(..pieces.len())]));
        let parsed = parse(&page);
        let blocks =
            Vec::from_iter(parsed.blocks.iter().map(|block| &parsed.text[block.span.clone()]));
        assert_eq!(blocks.join("\n"), parsed.text, "{page:?}");
        assert!(
            blocks.iter().all(|block| !block.is_empty() && block.trim_ascii_end() == *block),
            "{page:?}"
        );
        assert_eq!(parsed.plain_text(Extent::Main).text.is_empty(), blocks.is_empty());
        assert!(parsed.markdown(Extent::Everything).text.len() <= 4 * page.len());
        assert!(strip_tags(&page).len() <= 2 * page.len());
    }
}

#[test]
fn nesting_past_the_limit_is_flattened_and_loses_no_text() {
    for opening in ["<ul><li>", "<div>", "<b id=1><p>", "<table><tr><td>", "<font>", "<h1><i>"] {
        let page = format!("{opening}x <svg><title>no</title></svg>").repeat(4 * MAX_DEPTH);
        let text = parse(&page).plain_text(Extent::Readable).text;
        assert_eq!(words(&text), vec!["x"; 4 * MAX_DEPTH], "{opening}");
        assert!(text.len() <= 3 * 4 * MAX_DEPTH, "{opening}");
    }
}

/// `PAGES=folder cargo test --test html -- --ignored --nocapture`
#[test]
#[ignore = "needs a folder of real pages"]
fn real_pages_have_html5evers_letters() {
    let (mut count, mut differing) = (0, 0);
    for file in std::fs::read_dir(std::env::var("PAGES").unwrap()).unwrap() {
        let path = file.unwrap().path();
        let page = String::from_utf8_lossy(&std::fs::read(&path).unwrap()).into_owned();
        let (ours, theirs) = (letters(&parse(&page).text), letters(&oracle::text(&page)));
        count += 1;
        if ours != theirs {
            differing += 1;
            println!("{}: {} letters, and html5ever {}", path.display(), ours.len(), theirs.len());
        }
        assert!(100 * ours.len() >= 99 * theirs.len(), "{}", path.display());
    }
    println!("{differing} of {count} pages differ");
}
