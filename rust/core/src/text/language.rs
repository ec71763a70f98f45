//! The languages that have rules of their own.

/// A language with word lists, or a family without.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Language {
    English,
    German,
    French,
    Spanish,
    Italian,
    Portuguese,
    Dutch,
    Russian,
    Hindi,
    Arabic,
    Japanese,
    Chinese,
    /// Has no lists, and writes ordinals with a full stop, as Czech does.
    OtherWithOrdinals,
    /// Has no lists.
    Other,
}

use Language::*;

impl Language {
    /// The languages with word lists, in the order of their discriminants.
    pub(crate) const LISTED: [Self; 12] = [
        English, German, French, Spanish, Italian, Portuguese, Dutch, Russian, Hindi, Arabic,
        Japanese, Chinese,
    ];

    /// Reads a code (`de`, `deu`, `pt-BR`) or an NLTK name (`german`). `None` if it is neither.
    pub fn parse(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        let code = name.split(['-', '_']).next()?;
        Some(match code {
            "en" | "eng" | "english" => English,
            "de" | "deu" | "ger" | "german" => German,
            "fr" | "fra" | "fre" | "french" => French,
            "es" | "spa" | "spanish" => Spanish,
            "it" | "ita" | "italian" => Italian,
            "pt" | "por" | "portuguese" => Portuguese,
            "nl" | "nld" | "dut" | "dutch" => Dutch,
            "ru" | "rus" | "russian" => Russian,
            "hi" | "hin" | "hindi" => Hindi,
            "ar" | "ara" | "arabic" => Arabic,
            "ja" | "jpn" | "japanese" => Japanese,
            "zh" | "zho" | "chi" | "chinese" => Chinese,
            "cs" | "czech" | "da" | "danish" | "et" | "estonian" | "fi" | "finnish" | "no"
            | "nb" | "nn" | "norwegian" | "pl" | "polish" | "sl" | "slovene" | "tr" | "turkish"
            | "hu" | "hungarian" | "sk" | "hr" | "sr" | "bs" | "lv" | "is" => OtherWithOrdinals,
            "greek" | "swedish" | "malayalam" | "korean" => Other,
            _ if matches!(code.len(), 2 | 3) && code.bytes().all(|b| b.is_ascii_lowercase()) => {
                Other
            }
            _ => return None,
        })
    }

    pub(crate) fn has_dotted_ordinals(self) -> bool {
        matches!(self, German | OtherWithOrdinals)
    }

    /// Whether a clause may still lack its verb after the object.
    pub(crate) fn is_verb_final(self) -> bool {
        matches!(self, German | Dutch | Hindi | Japanese)
    }
}
