//! What the codes of a symbol font show. In the Symbol font, `m` is a `µ`.

use std::borrow::Cow;

/// Office keeps such a code as it is, or with this added.
const PRIVATE_USE: u32 = 0xf000;
/// From the codes 0x20 and 0xa0 on. A space stands for a piece of a large bracket.
const SYMBOL: [&str; 2] = [
    " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλµνοπθρστυϖωξψζ{|}∼",
    "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…  ↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑           ⟩∫",
];
/// The signs of Wingdings that say something, such as the ticks of a form.
#[rustfmt::skip]
const WINGDINGS: [(u32, char); 16] = [
    (0x28, '☎'), (0x2a, '✉'), (0x4a, '☺'), (0x4c, '☹'), (0x6f, '☐'), (0x71, '☐'), (0x72, '☐'),
    (0xa8, '☐'), (0x78, '☒'), (0xfd, '☒'), (0xfe, '☑'), (0xfb, '✗'), (0xfc, '✓'), (0xdf, '←'),
    (0xe0, '→'), (0xe8, '→'),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SymbolFont {
    Symbol,
    Wingdings,
    /// One whose pictures have no counterpart here.
    Ornaments,
}

impl SymbolFont {
    pub(super) fn named(name: &str) -> Option<Self> {
        // LibreOffice numbers the variants of a font, as in `Symbol1`.
        match name.trim_matches('\'').trim_end_matches(|c: char| c.is_ascii_digit()) {
            "Symbol" | "symbol" => Some(Self::Symbol),
            "Wingdings" => Some(Self::Wingdings),
            "Wingdings " | "Webdings" => Some(Self::Ornaments),
            _ => None,
        }
    }

    fn sign(self, letter: char) -> char {
        let code = u32::from(letter);
        let sign = match (self, code.checked_sub(PRIVATE_USE).unwrap_or(code)) {
            (_, ..0x20 | 0x100..) => return letter,
            (Self::Symbol, code @ ..0xa0) => SYMBOL[0].chars().nth(code as usize - 0x20),
            (Self::Symbol, code) => SYMBOL[1].chars().nth(code as usize - 0xa0),
            (Self::Wingdings, code) => WINGDINGS.iter().find(|own| own.0 == code).map(|own| own.1),
            (Self::Ornaments, _) => None,
        };
        sign.unwrap_or(' ')
    }
}

/// What `text` shows in `font`.
pub(super) fn shown(text: Cow<'_, str>, font: Option<SymbolFont>) -> Cow<'_, str> {
    match font {
        Some(font) => text.chars().map(|letter| font.sign(letter)).collect(),
        None => text,
    }
}

/// The same for a font that only the codes in the private use area are set in.
pub(super) fn shown_if_private(text: Cow<'_, str>, font: Option<SymbolFont>) -> Cow<'_, str> {
    let Some(font) = font else { return text };
    text.chars()
        .map(|own| if u32::from(own) < PRIVATE_USE { own } else { font.sign(own) })
        .collect()
}
