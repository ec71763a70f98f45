//! Text as a JSON string.

use crate::text::scan::{any_of, find, within};

/// `text` in quotes, with what JSON forbids in there escaped.
pub fn quoted(text: &str) -> String {
    let plain = find(text.as_bytes(), 0, |lane| any_of(lane, b"\"\\") | within(lane, 0, 0x1f));
    if plain == text.len() {
        return ["\"", text, "\""].concat();
    }
    serde_json::to_string(text).expect("a string is always JSON")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_serde() {
        for c in '\0'..='\u{100}' {
            for length in 0..40 {
                let text = format!("{}{c}", "a".repeat(length));
                assert_eq!(quoted(&text), serde_json::to_string(&text).unwrap());
            }
        }
    }
}
