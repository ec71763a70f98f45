//! The bullets and numbers with which the items of a list start.

use super::Line;

const BULLETS: [char; 16] =
    ['•', '◦', '▪', '■', '●', '‣', '○', '▫', '◆', '❖', '➢', '➤', '►', '⁃', '∙', '·'];
/// These are bullets only before a space, and where no sentence goes on.
const DASHES: [char; 3] = ['-', '–', '*'];
/// In ems, how much further right an item of an inner list stands.
const MIN_INDENT: f32 = 0.7;

/// The bytes of the bullet that opens `text`, with the space after it.
pub(super) fn bullet_in(text: &str) -> Option<usize> {
    Some(text.len() - text.strip_prefix(BULLETS)?.trim_start().len())
}

/// Whether `word` is all of a bullet or of an item's number: `3.`, `b)`, `(iv)` or `[12]`.
pub(super) fn is_marker(word: &str) -> bool {
    let inside = word.trim_start_matches(['(', '[']).strip_suffix(['.', ')', ']']).unwrap_or("");
    let is_number =
        (1..=3).contains(&inside.len()) && inside.bytes().all(|byte| byte.is_ascii_digit());
    let is_roman = !inside.is_empty() && inside.bytes().all(|byte| b"ivx".contains(&byte));
    let is_letter = inside.len() == 1 && inside.bytes().all(|byte| byte.is_ascii_lowercase());
    is_number
        || is_roman
        || is_letter
        || word == "o"
        || word.strip_prefix(BULLETS).or(word.strip_prefix(DASHES)) == Some("")
}

/// How an item starts.
#[derive(Clone, Copy)]
pub(super) enum Marker {
    /// With its bytes, which are no part of the text.
    Bullet(usize),
    /// With the bytes that spell it, as in `3. `.
    Number(u32, usize),
    /// Such as `b)`, which stays in the text.
    Label,
}

pub(super) fn marker_of(line: &Line) -> Option<Marker> {
    if let Some(bytes) = bullet_in(&line.text).filter(|&bytes| bytes < line.text.len()) {
        return Some(Marker::Bullet(bytes));
    }
    let (word, _) = line.text.split_once(' ').filter(|(word, _)| is_marker(word))?;
    match word.strip_suffix('.').and_then(|digits| digits.parse().ok()) {
        Some(number) if !word.starts_with('0') => Some(Marker::Number(number, word.len() + 1)),
        // Word's second bullet is a letter, and so is a word of some languages.
        _ if word == "o" => line.has_gap.then_some(Marker::Bullet(2)),
        _ if word.starts_with(DASHES) => Some(Marker::Bullet(word.len() + 1)),
        _ => Some(Marker::Label),
    }
}

/// The items that are open, each with its place on the page and among the document's nests.
#[derive(Default)]
pub(super) struct OpenItems(Vec<(f32, u32)>);

impl OpenItems {
    /// Closes those that `line` is not indented under, and gives the innermost that is left.
    pub fn around(&mut self, line: &Line) -> Option<u32> {
        /// In ems. What is further right is in another column.
        const MAX_INDENT: f32 = 8.0;
        self.0.retain(|(left, _)| {
            (MIN_INDENT..MAX_INDENT).contains(&((line.left - left) / line.size))
        });
        self.0.last().map(|&(_, nest)| nest)
    }

    pub fn open(&mut self, line: &Line, nest: u32) {
        self.0.push((line.left, nest));
    }

    pub fn close(&mut self) {
        self.0.clear();
    }
}
