//! Prints what the models of a page's main content see.
//!
//! `header` writes what their file of weights starts with, and `names` the features' names. The
//! other commands read a JSON line for each page, with its `html`, and write one.
//!
//! - `looks` gives its runs, the numbers of those that are scored, and their features.
//! - `company` takes the first forest's `scores` and gives the further features.
//! - `choice` takes the second forest's `scores` and says of each run whether it is kept.

use std::error::Error;
use std::io::{BufWriter, Write, stdin, stdout};

use rubricate_core::readers::html::training::{Example, feature_names, header};
use serde_json::{Value, json};

const USAGE: &str = "usage: header|names|looks|company|choice";

fn main() -> Result<(), Box<dyn Error>> {
    let command = std::env::args().nth(1).ok_or(USAGE)?;
    let mut out = BufWriter::new(stdout().lock());
    match command.as_str() {
        "header" => out.write_all(&header())?,
        "names" => writeln!(out, "{}", feature_names().join(" "))?,
        _ => answer_pages(&mut out, &command)?,
    }
    Ok(out.flush()?)
}

fn answer_pages(out: &mut impl Write, command: &str) -> Result<(), Box<dyn Error>> {
    for line in stdin().lines() {
        let row: Value = serde_json::from_str(&line?)?;
        let page = Example::of(row["html"].as_str().ok_or("a row has no html")?);
        let scores = || serde_json::from_value::<Vec<i16>>(row["scores"].clone());
        let answer = match command {
            "looks" => json!({"runs": page.runs(), "lines": page.lines(), "looks": page.looks()}),
            "company" => json!(page.company(&scores()?)),
            "choice" => json!(page.choice(&scores()?)),
            _ => return Err(USAGE.into()),
        };
        writeln!(out, "{answer}")?;
    }
    Ok(())
}
