//! Our tokens, sink and selectors against html5ever's own tokenizer and scraper's tree.

use fastrand::Rng;
use rubricate_core::readers::html::dom::{Extract, Operation, Query, Selector, Syntax};
use scraper::{ElementRef, Html};

use crate::pages::damaged;
use crate::{page, seeds};

const PIECES: &str = "<p>|</p>|<b>|</b>|<i class=a>|</i>|<a href='?a&copy=1'>|</a>|<table>|<td>|<tr>\
    |</table>|<div CLASS=a class=b>|</div>|<li>|<ul>|<svg>|</svg>|<![CDATA[<p>]]>|<!-- <p> -->|<br/>\
    |<title>|</title>|<textarea>|</textarea>|<script>|</script>|<xmp>|</xmp>|<select>|<option>\
    |<pre>|\r\n|word |&amp;|&notit;|é|<|</>|<?x>|<!doctype html>|<body id=x>|<plaintext>";
const SELECTORS: [&str; 6] = ["*", "p b", "div > *", "td, li", "i.a + *", ":has(> a):not(p)"];

fn soup(rng: &mut Rng) -> String {
    let pieces: Vec<_> = PIECES.split('|').collect();
    (0..rng.usize(..30)).map(|_| pieces[rng.usize(..pieces.len())]).collect()
}

fn ours(html: &str, selector: &str, extract: Extract) -> Vec<String> {
    let operation = Operation {
        selector: Selector::new(selector).unwrap(),
        extract,
        has_field: true,
        default_value: None,
        match_blanks: true,
        delete: false,
        first: false,
    };
    let query = Query { operations: vec![operation], syntax: Syntax::Html, keeps_source: false };
    query.run(html, None).unwrap().values.remove(0)
}

fn theirs(tree: &Html, selector: &str, value: fn(ElementRef) -> String) -> Vec<String> {
    let selector = scraper::Selector::parse(selector).unwrap();
    let in_order = tree.root_element().descendent_elements();
    in_order.filter(|element| selector.matches(element)).map(value).collect()
}

fn own_text(element: ElementRef) -> String {
    let is_code = matches!(element.value().name(), "script" | "style");
    let texts = element.children().filter_map(|child| child.value().as_text());
    texts.filter(|_| !is_code).map(|text| letters(text)).collect()
}

fn letters(text: &str) -> String {
    text.replace(|c: char| c.is_whitespace() || matches!(c, '\u{ad}' | '\u{200b}'), "")
}

#[test]
fn the_tree_is_that_of_the_standard() {
    for seed in seeds() {
        let mut rng = Rng::with_seed(seed);
        let html = if rng.bool() { soup(&mut rng) } else { damaged(&mut rng, page(seed, true)) };
        // These are read otherwise on purpose.
        let lower = html.to_lowercase();
        if ["<noscript", "<template", "\0"].iter().any(|one| lower.contains(one)) {
            continue;
        }
        let tree = Html::parse_document(&format!("<!doctype html>{html}"));
        for selector in SELECTORS {
            let names = theirs(&tree, selector, |element| element.value().name().trim().into());
            assert_eq!(ours(&html, selector, Extract::TagName), names, "{selector} in {html:?}");
        }
        let texts: Vec<_> = ours(&html, "*", Extract::OwnText).iter().map(|t| letters(t)).collect();
        assert_eq!(texts, theirs(&tree, "*", own_text), "{html:?}");
        let links = theirs(&tree, "a", |a| a.attr("href").unwrap_or_default().trim().into());
        assert_eq!(ours(&html, "a", Extract::Attribute("href".into())), links, "{html:?}");
    }
}
