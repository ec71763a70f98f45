//! Answers questions about what the model of a page's main content sees, a JSON line for each.
//!
//! - `["header"]` gives what its file of weights starts with, and `["names"]` the features' names.
//! - `["read", html]` gives the page a number, with its runs, its lines, and their features and slots.
//! - `["choice", page, scores]` takes the forest's scores and says of each run whether it is kept.
//!
//! Features are written in hexadecimal, line by line.

use std::error::Error;
use std::io::stdin;

use rubricate_core::readers::html::training::{Example, feature_names, header};
use serde_json::{Value, from_value, json};

fn main() -> Result<(), Box<dyn Error>> {
    let mut pages = Vec::new();
    for line in stdin().lines() {
        println!("{}", answer(&serde_json::from_str(&line?)?, &mut pages)?);
    }
    Ok(())
}

fn answer(question: &Value, pages: &mut Vec<Example<'static>>) -> Result<Value, Box<dyn Error>> {
    let number = || from_value::<usize>(question[1].clone());
    let scores = || from_value::<Vec<i16>>(question[2].clone());
    Ok(match question[0].as_str() {
        Some("header") => json!(header()),
        Some("names") => json!(feature_names()),
        Some("read") => {
            let page = Example::of(from_value::<String>(question[1].clone())?.leak());
            let (runs, lines, looks) = (page.runs(), page.lines(), hexadecimal(&page.looks()));
            let seen = json!({"number": pages.len(), "runs": runs, "lines": lines, "looks": looks, "slots": page.slots()});
            pages.push(page);
            seen
        }
        Some("choice") => json!(pages[number()?].choice(&scores()?)),
        _ => return Err("ask for header, names, read or choice".into()),
    })
}

fn hexadecimal(levels: &[i8]) -> String {
    let halves =
        levels.iter().flat_map(|level| [level.cast_unsigned() >> 4, level.cast_unsigned() & 15]);
    halves.filter_map(|half| char::from_digit(half.into(), 16)).collect()
}
