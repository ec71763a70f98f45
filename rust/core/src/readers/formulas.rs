//! Formulas in one line of text, such as `(a+b)/2` or `x²`: those of MathML and those of Office.

use super::xml::{Node, Parts};
use crate::document::{Shift, shifts};

const APPLIED_TO: &str = "\u{2061}";
const INVISIBLE_TIMES: &str = "\u{2062}";
const INVISIBLE_COMMA: &str = "\u{2063}";
const INVISIBLE_PLUS: &str = "\u{2064}";
/// Parts two terms that stand above each other with no bar, as in a binomial coefficient.
const STACKED: &str = "¦";

/// In brackets, unless it is one number, word or sign, or is in brackets already.
fn grouped(term: String) -> String {
    let is_one = term.chars().count() < 2 || term.chars().all(|c| c.is_alphanumeric() || c == '.');
    let inside = term.strip_prefix(['(', '[']).and_then(|rest| rest.strip_suffix([')', ']']));
    let is_bracketed = inside.is_some_and(|inside| {
        inside.find([')', ']']).is_none_or(|close| inside[..close].contains(['(', '[']))
    });
    if is_one || is_bracketed { term } else { format!("({term})") }
}

/// After a stroke or a root, `2a` needs brackets too.
fn tightly_grouped(term: String) -> String {
    let is_product = term.chars().count() > 1 && term.contains(char::is_alphabetic);
    if is_product && term.chars().all(char::is_alphanumeric) {
        format!("({term})")
    } else {
        grouped(term)
    }
}

fn fraction(above: String, below: String, has_bar: bool, line: &mut String) {
    // Or two and a half would be 21/2.
    if line.ends_with(char::is_alphanumeric) {
        line.push(' ');
    }
    line.extend([
        &*grouped(above),
        if has_bar { "/" } else { STACKED },
        &tightly_grouped(below),
        " ",
    ]);
}

fn scripts(below: &str, above: &str, line: &mut String) {
    line.extend([shifts::spelt(below, Shift::Lowered), shifts::spelt(above, Shift::Raised)]);
}

fn root(degree: &str, inside: String, line: &mut String) {
    line.extend([&shifts::spelt(degree, Shift::Raised), "√", &tightly_grouped(inside), " "]);
}

fn line_of(write: impl FnOnce(&mut String)) -> String {
    let mut line = String::new();
    write(&mut line);
    line.trim().into()
}

/// What stands between the tags of a `<math>` element.
pub(super) fn of_mathml_source(inside: &str) -> String {
    let source = format!("<math>{inside}</math>");
    Parts::new(&source).root().map(of_mathml).unwrap_or_default()
}

pub(super) fn of_mathml(node: Node) -> String {
    line_of(|line| write_mathml(node, line))
}

fn write_mathml(node: Node, line: &mut String) {
    let mut parts = node.elements().map(of_mathml);
    let mut part = || parts.next().unwrap_or_default();
    let all = |separator| Vec::from_iter(node.elements().map(of_mathml)).join(separator);
    match node.name() {
        "" => line.push_str(match node.text().trim() {
            INVISIBLE_TIMES if line.ends_with(|c: char| c.is_ascii_digit()) => "·",
            INVISIBLE_TIMES | INVISIBLE_PLUS => "",
            INVISIBLE_COMMA => ",",
            APPLIED_TO => " ",
            text => text,
        }),
        "annotation" | "annotation-xml" | "mphantom" => {}
        "mtext" => line.push_str(&node.text()),
        "mspace" => line.push(' '),
        "mfrac" => fraction(part(), part(), node.number("linethickness") != Some(0.0), line),
        "msqrt" => root("", all(""), line),
        "mroot" => {
            let inside = part();
            root(&part(), inside, line);
        }
        name @ ("msub" | "munder" | "msup" | "mover" | "msubsup" | "munderover") => {
            line.push_str(&grouped(part()));
            let below = if matches!(name, "msup" | "mover") { String::new() } else { part() };
            scripts(&below, &part(), line);
        }
        "mfenced" => {
            let fence = |side, usual: &'static str| node.attribute(side).unwrap_or(usual.into());
            line.extend([&*fence("open", "("), &all(", "), &fence("close", ")")]);
        }
        "mtable" => line.push_str(&all("; ")),
        "mtr" => line.push_str(&all(" ")),
        _ => node.children().for_each(|child| write_mathml(child, line)),
    }
}

/// An `oMath` of Word or PowerPoint.
pub(super) fn of_office(node: Node) -> String {
    line_of(|line| node.elements().for_each(|child| write_office(child, line)))
}

fn write_office(node: Node, line: &mut String) {
    let part = |name| node.child(name).map(of_office).unwrap_or_default();
    let all = |name, separator: &str| Vec::from_iter(node.all(name).map(of_office)).join(separator);
    let sign = |name, usual: &'static str| {
        let stated = node.elements().next().and_then(|settings| settings.value_of(name));
        stated.unwrap_or(usual.into())
    };
    match node.name() {
        "t" => line.push_str(&node.text()),
        "del" => {}
        "f" => fraction(part("num"), part("den"), sign("type", "") != "noBar", line),
        "acc" => line.extend([&*grouped(part("e")), &sign("chr", "\u{302}")]),
        "bar" => line.extend([&grouped(part("e")), "\u{305}"]),
        "rad" => root(&part("deg"), part("e"), line),
        "sSub" | "sSup" | "sSubSup" => {
            line.push_str(&grouped(part("e")));
            scripts(&part("sub"), &part("sup"), line);
        }
        "sPre" | "nary" => {
            line.push_str(&sign("chr", if node.name() == "nary" { "∫" } else { "" }));
            scripts(&part("sub"), &part("sup"), line);
            line.push_str(&part("e"));
        }
        "lim" => scripts(&of_office(node), "", line),
        "func" => line.extend([&part("fName"), " ", &part("e")]),
        "d" => line.extend([
            &*sign("begChr", "("),
            &all("e", &sign("sepChr", "|")),
            &sign("endChr", ")"),
        ]),
        "m" => line.push_str(&all("mr", "; ")),
        "eqArr" => line.push_str(&all("e", "; ")),
        "mr" => line.push_str(&all("e", " ")),
        "oMath" => line.extend([&of_office(node), " "]),
        _ => node.elements().for_each(|child| write_office(child, line)),
    }
}
