//! Prints what the models see, so that training and the shipped code share one definition.
//!
//! Reads JSON Lines on standard input, with the fields of the data sets.
//!
//! - `sentences [unnamed]` writes a JSON line for each row: its sentence ends, and the end and
//!   features of each doubtful mark. With `unnamed`, the row's language is not passed on.
//! - `titles WEIGHTS STAGE` writes little-endian `f32` records: row number, target, inputs.
//! - `scores WEIGHTS` writes a JSON line for each row: the ROUGE-1 of both strategies.

use std::error::Error;
use std::io::{BufWriter, Write, stdin, stdout};

use rubricate_core::sentences::Splitter;
use rubricate_core::titles::{Model, Stage, Strategy, Titler, rouge1};
use rubricate_core::{CodePoints, Language};
use serde_json::{Value, json};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let model = match arguments[..] {
        ["titles" | "scores", path, ..] => Model::from_bytes(&std::fs::read(path)?),
        _ => Model::from_bytes(&[]),
    };
    let mut out = BufWriter::new(stdout().lock());
    for (number, line) in stdin().lines().enumerate() {
        let row: Value = serde_json::from_str(&line?)?;
        let field = |name: &str| row[name].as_str().ok_or(format!("row {number} has no {name}"));
        let text = field("text")?;
        match arguments[..] {
            ["sentences"] => writeln!(out, "{}", trace(text, Language::parse(field("lang")?)))?,
            ["sentences", "unnamed"] => writeln!(out, "{}", trace(text, None))?,
            ["titles", _, stage] => {
                let stage = match stage {
                    "words" => Stage::Words,
                    "sentences" => Stage::Sentences,
                    _ => Stage::Phrases,
                };
                for (inputs, target) in
                    Titler::default().examples(text, field("title")?, &model, stage)
                {
                    for value in [number as f32, target].iter().chain(&inputs) {
                        out.write_all(&value.to_le_bytes())?;
                    }
                }
            }
            ["scores", _] => {
                let truth = field("title")?;
                let scores = [Strategy::Sentence, Strategy::Phrase].map(|strategy| {
                    let choice =
                        Titler { strategy, ..Titler::default() }.choose(text, &model, false);
                    choice.map_or(0.0, |choice| rouge1(&choice.title, truth))
                });
                writeln!(out, "{}", json!(scores))?;
            }
            _ => {
                return Err(
                    "usage: sentences [unnamed] | titles WEIGHTS STAGE | scores WEIGHTS".into()
                );
            }
        }
    }
    Ok(out.flush()?)
}

fn trace(text: &str, language: Option<Language>) -> Value {
    let (sentences, doubts) = Splitter::new(language, []).trace(text);
    let mut points = CodePoints::new(text);
    let ends: Vec<_> = sentences.iter().map(|sentence| points.at(sentence.end)).collect();
    let doubts: Vec<_> =
        doubts.iter().map(|(end, features)| json!([points.at(*end), features])).collect();
    json!({"ends": ends, "doubts": doubts})
}
