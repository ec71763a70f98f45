//! How close a title is to the true one.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use crate::text::{is_unspaced, words};

/// ROUGE-1 F1, from 0 to 1, on words in any case. Each Chinese, Japanese or Korean character is a word.
pub fn rouge1(generated: &str, truth: &str) -> f64 {
    let is_single = |c: char| is_unspaced(c) || ('가'..='힣').contains(&c);
    let folded =
        [generated, truth].map(|text| text.to_uppercase().to_lowercase().nfc().collect::<String>());
    let mut counts: HashMap<&str, [usize; 2]> = HashMap::new();
    for (side, text) in folded.iter().enumerate() {
        for word in words(text) {
            for part in
                word.split(is_single).chain(word.matches(is_single)).filter(|part| !part.is_empty())
            {
                counts.entry(part).or_default()[side] += 1;
            }
        }
    }
    let shared: usize = counts.values().map(|&[ours, theirs]| ours.min(theirs)).sum();
    let total: usize = counts.values().flatten().sum();
    2.0 * shared as f64 / total.max(1) as f64
}
