//! Prints what the models see, so that training and the shipped code share one definition.
//!
//! `header sentences` and `header titles` write what that model's file of weights starts with.
//! The other commands read JSON Lines on standard input, with the fields of the data sets.
//!
//! - `sentences WEIGHTS [unnamed]` writes a JSON line for each row: its sentence ends, the end and
//!   features of each doubtful mark, and how many features a mark has. With `unnamed`, the row's
//!   language is not passed on.
//! - `titles WEIGHTS STAGE` writes a table of little-endian `f32`s for each row: its height and
//!   width, then for each example the target and the inputs, padded with -1.
//! - `scores WEIGHTS` writes a JSON line for each row: the ROUGE-1 of `auto`, `sentence` and `phrase`.
//! - `headlines` takes rows of `is_page` and `stated`, the texts and sources and weights of a
//!   document's titles. It writes a JSON line for each: what the headline's confidence depends on.

use std::error::Error;
use std::fs;
use std::io::{BufWriter, Write, stdin, stdout};

use rubricate_core::document::{Parsed, StatedTitle};
use rubricate_core::sentences::{self, Splitter};
use rubricate_core::titles::{self, Stage, Strategy, Titler, Told, confidence, rouge1};
use rubricate_core::{CodePoints, Language};
use serde_json::{Value, json};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const PADDING: f32 = -1.0;
const USAGE: &str = "usage: header sentences|titles, sentences WEIGHTS [unnamed], \
                     titles WEIGHTS vocabulary|words|sentences|phrases|auto, scores WEIGHTS, or headlines";

fn main() -> Outcome {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let out = &mut BufWriter::new(stdout().lock());
    match arguments[..] {
        ["header", "sentences"] => out.write_all(&sentences::Model::header())?,
        ["header", "titles"] => out.write_all(&titles::Model::header())?,
        ["sentences", weights] => write_marks(out, weights, true)?,
        ["sentences", weights, "unnamed"] => write_marks(out, weights, false)?,
        ["titles", weights, "vocabulary"] => write_examples(out, weights, Stage::Vocabulary)?,
        ["titles", weights, "words"] => write_examples(out, weights, Stage::Words)?,
        ["titles", weights, "sentences"] => write_examples(out, weights, Stage::Sentences)?,
        ["titles", weights, "phrases"] => write_examples(out, weights, Stage::Phrases)?,
        ["titles", weights, "auto"] => write_examples(out, weights, Stage::Auto)?,
        ["scores", weights] => write_scores(out, weights)?,
        ["headlines"] => write_headlines(out)?,
        _ => return Err(USAGE.into()),
    }
    Ok(out.flush()?)
}

struct Row {
    number: usize,
    fields: Value,
}

impl Row {
    fn field(&self, name: &str) -> Outcome<&str> {
        Ok(self.fields[name]
            .as_str()
            .ok_or_else(|| format!("row {} has no {name}", self.number))?)
    }
}

fn rows() -> impl Iterator<Item = Outcome<Row>> {
    let lines = stdin().lines().enumerate();
    lines.map(|(number, line)| Ok(Row { number, fields: serde_json::from_str(&line?)? }))
}

fn write_marks(out: &mut impl Write, weights: &str, name_language: bool) -> Outcome {
    let model = sentences::Model::from_bytes(&fs::read(weights)?)?;
    for row in rows() {
        let row = row?;
        let text = row.field("text")?;
        let language = if name_language { Language::parse(row.field("lang")?) } else { None };
        let (sentences, doubts) = Splitter::new(language, []).trace(text, &model);
        let mut points = CodePoints::new(text);
        let ends: Vec<_> = sentences.iter().map(|sentence| points.at(sentence.end)).collect();
        let doubts: Vec<_> =
            doubts.iter().map(|(end, features)| json!([points.at(*end), features[..]])).collect();
        let width = sentences::Features::default().len();
        writeln!(out, "{}", json!({"ends": ends, "doubts": doubts, "width": width}))?;
    }
    Ok(())
}

fn write_examples(out: &mut impl Write, weights: &str, stage: Stage) -> Outcome {
    let model = titles::Model::from_bytes(&fs::read(weights)?)?;
    for row in rows() {
        let row = row?;
        let (text, title) = (row.field("text")?, row.field("title")?);
        let examples = Titler::default().examples(text, title, &model, stage);
        let width = examples.iter().map(|(inputs, _)| inputs.len()).max().unwrap_or(0);
        let mut numbers = vec![examples.len() as f32, (1 + width) as f32];
        for (mut inputs, target) in examples {
            inputs.resize(width, PADDING);
            numbers.push(target);
            numbers.extend(inputs);
        }
        numbers.iter().try_for_each(|number| out.write_all(&number.to_le_bytes()))?;
    }
    Ok(())
}

fn write_scores(out: &mut impl Write, weights: &str) -> Outcome {
    let model = titles::Model::from_bytes(&fs::read(weights)?)?;
    for row in rows() {
        let row = row?;
        let (text, truth) = (row.field("text")?, row.field("title")?);
        let scores = [Strategy::Auto, Strategy::Sentence, Strategy::Phrase].map(|strategy| {
            let choice =
                Titler { strategy, ..Titler::default() }.choose(text, None, &model, Told::Title);
            choice.map_or(0.0, |choice| rouge1(&choice.title, truth))
        });
        writeln!(out, "{}", json!(scores))?;
    }
    Ok(())
}

fn write_headlines(out: &mut impl Write) -> Outcome {
    for row in rows() {
        let mut fields = row?.fields;
        let stated: Vec<(String, String, f32)> = serde_json::from_value(fields["stated"].take())?;
        let titles = stated.into_iter().map(|(text, source, weight)| StatedTitle {
            text,
            source: source.into(),
            weight,
        });
        let parsed = Parsed {
            stated_titles: titles.collect(),
            is_web_page: fields["is_page"] == true,
            ..Parsed::default()
        };
        writeln!(out, "{}", json!(confidence::headline_features(&parsed)))?;
    }
    Ok(())
}
