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
    Polish,
    Czech,
    Slovene,
    Ukrainian,
    Romanian,
    Hungarian,
    Greek,
    Turkish,
    Swedish,
    Danish,
    Norwegian,
    Finnish,
    Estonian,
    Hebrew,
    Persian,
    Korean,
    Indonesian,
    /// Has no lists, and writes ordinals with a full stop, as Slovak does.
    OtherWithOrdinals,
    /// Has no lists.
    Other,
}

use Language::*;

impl Language {
    /// The languages with word lists, in the order of their discriminants.
    pub(crate) const LISTED: [Self; 29] = [
        English, German, French, Spanish, Italian, Portuguese, Dutch, Russian, Hindi, Arabic,
        Japanese, Chinese, Polish, Czech, Slovene, Ukrainian, Romanian, Hungarian, Greek, Turkish,
        Swedish, Danish, Norwegian, Finnish, Estonian, Hebrew, Persian, Korean, Indonesian,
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
            "pl" | "pol" | "polish" => Polish,
            "cs" | "ces" | "cze" | "czech" => Czech,
            "sl" | "slv" | "slovenian" | "slovene" => Slovene,
            "uk" | "ukr" | "ukrainian" => Ukrainian,
            "ro" | "ron" | "rum" | "romanian" => Romanian,
            "hu" | "hun" | "hungarian" => Hungarian,
            "el" | "ell" | "gre" | "greek" => Greek,
            "tr" | "tur" | "turkish" => Turkish,
            "sv" | "swe" | "swedish" => Swedish,
            "da" | "dan" | "danish" => Danish,
            "no" | "nb" | "nn" | "nor" | "nob" | "nno" | "norwegian" => Norwegian,
            "fi" | "fin" | "finnish" => Finnish,
            "et" | "est" | "estonian" => Estonian,
            "he" | "heb" | "hebrew" => Hebrew,
            "fa" | "fas" | "per" | "persian" => Persian,
            "ko" | "kor" | "korean" => Korean,
            "id" | "ind" | "indonesian" => Indonesian,
            "sk" | "hr" | "sr" | "bs" | "lv" | "is" => OtherWithOrdinals,
            "malayalam" => Other,
            _ if matches!(code.len(), 2 | 3) && code.bytes().all(|b| b.is_ascii_lowercase()) => {
                Other
            }
            _ => return None,
        })
    }

    /// Whether its words are taken for what they are in a text of unknown language. The function
    /// words of the others are too often names or nouns elsewhere: "Dan", "Kim", "men", "pod".
    pub(crate) fn is_widespread(self) -> bool {
        matches!(self, English | German | French | Spanish | Italian | Portuguese | Dutch)
    }

    pub(crate) fn has_dotted_ordinals(self) -> bool {
        matches!(
            self,
            German
                | Polish
                | Czech
                | Slovene
                | Hungarian
                | Turkish
                | Danish
                | Norwegian
                | Finnish
                | Estonian
                | OtherWithOrdinals
        )
    }

    /// Whether a clause may still lack its verb after the object.
    pub(crate) fn is_verb_final(self) -> bool {
        matches!(self, German | Dutch | Hindi | Japanese | Turkish | Persian | Korean)
    }
}
