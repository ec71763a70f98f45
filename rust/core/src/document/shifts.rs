//! Raised and lowered text, spelt so that it keeps its value where all letters are level.

/// Where text stands against its line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shift {
    /// A power or a footnote's mark.
    Raised,
    /// An index.
    Lowered,
}

/// Longer text is only set in small type.
const MAX_BYTES: usize = 24;
const FIGURES: &str = "0123456789+-−–=()";
const RAISED_FIGURES: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾";
const LOWERED_FIGURES: &str = "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎";
const LETTERS: &str = "abcdefghijklmnoprstuvwxyz";
const RAISED_LETTERS: &str = "ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ";
const INDICES: &str = "aehijklmnoprstuvx";
const LOWERED_INDICES: &str = "ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ";

fn counterpart(letter: char, level: &str, shifted: &str) -> Option<char> {
    level.chars().zip(shifted.chars()).find(|pair| pair.0 == letter).map(|pair| pair.1)
}

/// Unicode's own raised or lowered form of a digit or a sign.
pub(crate) fn figure(letter: char, shift: Shift) -> Option<char> {
    let shifted = if shift == Shift::Raised { RAISED_FIGURES } else { LOWERED_FIGURES };
    counterpart(letter, FIGURES, shifted)
}

/// `text` as an exponent or an index of a formula: `⁶`, `ˣ`, or else `^(0.5)`.
pub(crate) fn spelt(text: &str, shift: Shift) -> String {
    let mut letters = text.chars();
    let lone = letters.next().filter(|_| letters.next().is_none());
    let (sign, level, shifted) = match shift {
        Shift::Raised => ('^', LETTERS, RAISED_LETTERS),
        Shift::Lowered => ('_', INDICES, LOWERED_INDICES),
    };
    let letter = lone.and_then(|letter| counterpart(letter, level, shifted));
    let figures = || text.chars().map(|letter| figure(letter, shift)).collect();
    match letter.map(String::from).or_else(figures) {
        Some(shifted) => shifted,
        None if lone.is_some_and(|sign| !sign.is_alphanumeric()) => text.into(),
        None => format!("{sign}({text})"),
    }
}

/// Respells `text` from `start` on, where it would otherwise read as another value.
///
/// The `st` of 1st, a `[1]` and the 2 of CO2 read well as they are, and a search finds them so.
pub(crate) fn apply(text: &mut String, start: usize, shift: Shift) {
    let Some(written) = text.get(start..).filter(|written| written.len() <= MAX_BYTES) else {
        return;
    };
    let words = written.trim();
    let start = text.len() - written.trim_start().len();
    let follows_word = text[..start].ends_with(|c: char| !c.is_whitespace());
    let respelt = match shift {
        Shift::Lowered
            if text[..start].ends_with(|c: char| c.is_ascii_digit() || "/⁄".contains(c))
                // A logarithm's base would run into its argument.
                || text[..start].ends_with("log") =>
        {
            words.chars().map(|letter| figure(letter, shift)).collect()
        }
        Shift::Lowered => None,
        Shift::Raised if is_list_of_notes(words) => {
            Some(words.chars().map(|letter| figure(letter, shift).unwrap_or(letter)).collect())
        }
        Shift::Raised => (follows_word && is_exponent(words)).then(|| spelt(words, shift)),
    };
    if let Some::<String>(respelt) = respelt {
        text.replace_range(start..start + words.len(), &respelt);
    }
}

fn is_list_of_notes(words: &str) -> bool {
    words.contains(|c: char| c.is_ascii_digit())
        && words.chars().all(|c| FIGURES.contains(c) || c == ',' || c == ' ')
}

fn is_exponent(words: &str) -> bool {
    let is_lone = words.chars().count() == 1 && words.contains(|c| LETTERS.contains(c));
    let has_figure = words.contains(|c| FIGURES.contains(c));
    is_lone || (has_figure && !words.starts_with('[') && !words.contains('\n'))
}
