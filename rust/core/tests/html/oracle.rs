//! A page's text by way of html5ever's tree, which follows the HTML standard to the letter.

use scraper::{ElementRef, Html, Node};

const UNREAD: &str = "script style title template svg iframe noembed textarea option datalist rt rp \
    annotation annotation-xml";
const BLOCKS: &str = "address article aside blockquote caption center dd details dialog dir div dl \
    dt fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li listing \
    main menu nav ol p pre search section summary table tbody td tfoot th thead tr ul xmp";
const SPACED: &str = "br button input label select textarea";

fn is_one_of(names: &str, name: &str) -> bool {
    names.split(' ').any(|own| own == name)
}

pub fn text(html: &str) -> String {
    // Without scripts, as we read it. html5ever would take the content of these for text.
    let html = html.replace("noscript", "x-fallback").replace("noframes", "x-fallback");
    let mut text = String::new();
    gather(Html::parse_document(&html).root_element(), &mut text);
    text.replace(|c| matches!(c, '\u{ad}' | '\u{200b}' | '\u{feff}' | '\0'..='\x08'), "")
}

fn gather(element: ElementRef, text: &mut String) {
    let name = element.value().name();
    let is_block = is_one_of(BLOCKS, name);
    let edge = if is_block || is_one_of(SPACED, name) { " " } else { "" };
    text.push_str(edge);
    if is_one_of(UNREAD, name) || (!is_block && element.attr("hidden").is_some()) {
        return;
    }
    for child in element.children() {
        match (child.value(), ElementRef::wrap(child)) {
            (Node::Text(own), _) => text.push_str(own),
            (_, Some(inner)) => gather(inner, text),
            _ => {}
        }
    }
    text.push_str(edge);
}
