//! Formulas in one line of text, such as `(a+b)/2` or `x²`: those of MathML and those of Office.

use super::xml::{Node, Parts};
use crate::document::{Shift, shifts};

/// Operators that only say what standing side by side means.
const INVISIBLE: std::ops::RangeInclusive<char> = '\u{2061}'..='\u{2064}';

fn grouped(term: String) -> String {
    let is_simple = term.chars().all(|c| c.is_alphanumeric() || c == '.');
    if is_simple { term } else { format!("({term})") }
}

fn fraction(above: String, below: String, line: &mut String) {
    // Or two and a half would be 21/2.
    if line.ends_with(char::is_alphanumeric) {
        line.push(' ');
    }
    line.extend([&grouped(above), "/", &grouped(below), " "]);
}

fn scripts(below: &str, above: &str, line: &mut String) {
    line.extend([shifts::spelt(below, Shift::Lowered), shifts::spelt(above, Shift::Raised)]);
}

fn root(degree: &str, inside: String, line: &mut String) {
    line.extend([&shifts::spelt(degree, Shift::Raised), "√", &grouped(inside)]);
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
        "" => line.extend(node.text().trim().chars().filter(|c| !INVISIBLE.contains(c))),
        "annotation" | "annotation-xml" | "mphantom" => {}
        "mtext" => line.push_str(&node.text()),
        "mspace" => line.push(' '),
        "mfrac" => fraction(part(), part(), line),
        "msqrt" => root("", all(""), line),
        "mroot" => {
            let inside = part();
            root(&part(), inside, line);
        }
        name @ ("msub" | "munder" | "msup" | "mover" | "msubsup" | "munderover") => {
            line.push_str(&part());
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
        "f" => fraction(part("num"), part("den"), line),
        "rad" => root(&part("deg"), part("e"), line),
        "sSub" | "sSup" | "sSubSup" => {
            line.push_str(&part("e"));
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
