//! What is known about words: the lists in `lexicon/`, in one table.

mod guess;
mod key;
mod places;

pub(crate) use guess::{guess_language, is_plainly_in};
use key::KeySet;
pub(crate) use key::{KeyMap, key, key_at, mix, packed};
use places::Places;

use crate::Language;
use crate::lazy::Lazy;

const LANGUAGES: usize = Language::LISTED.len();

const LISTS: [&str; LANGUAGES] = [
    include_str!("../../lexicon/en.txt"),
    include_str!("../../lexicon/de.txt"),
    include_str!("../../lexicon/fr.txt"),
    include_str!("../../lexicon/es.txt"),
    include_str!("../../lexicon/it.txt"),
    include_str!("../../lexicon/pt.txt"),
    include_str!("../../lexicon/nl.txt"),
    include_str!("../../lexicon/ru.txt"),
    include_str!("../../lexicon/hi.txt"),
    include_str!("../../lexicon/ar.txt"),
    include_str!("../../lexicon/ja.txt"),
    include_str!("../../lexicon/zh.txt"),
    include_str!("../../lexicon/pl.txt"),
    include_str!("../../lexicon/cs.txt"),
    include_str!("../../lexicon/sl.txt"),
    include_str!("../../lexicon/uk.txt"),
    include_str!("../../lexicon/ro.txt"),
    include_str!("../../lexicon/hu.txt"),
    include_str!("../../lexicon/el.txt"),
    include_str!("../../lexicon/tr.txt"),
    include_str!("../../lexicon/sv.txt"),
    include_str!("../../lexicon/da.txt"),
    include_str!("../../lexicon/no.txt"),
    include_str!("../../lexicon/fi.txt"),
    include_str!("../../lexicon/et.txt"),
    include_str!("../../lexicon/he.txt"),
    include_str!("../../lexicon/fa.txt"),
    include_str!("../../lexicon/ko.txt"),
    include_str!("../../lexicon/id.txt"),
];

/// A word class. The function words come first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Class {
    Determiner,
    Genitive,
    Preposition,
    Conjunction,
    Subordinator,
    Pronoun,
    Auxiliary,
    Adverb,
    Verb,
    VerbOrNoun,
    Participle,
    Gerund,
    Modifier,
    /// A noun, a name, a number or any unlisted word.
    #[default]
    Noun,
}

impl Class {
    pub(crate) fn is_function(self) -> bool {
        self <= Self::Adverb
    }
}

/// A list that a word may be on beside having a class.
#[derive(Clone, Copy)]
pub(crate) enum List {
    Prefix,
    BeforeNumber,
    Abbreviation,
    Capitalised,
    Label,
    Opener,
    Exclaimed,
    Speech,
    Generic,
    Greeting,
    Byline,
    Month,
    Cue,
    Announcing,
    Trailing,
    Pointer,
    LeadIn,
    Light,
    Negation,
    Courtesy,
    Turn,
}

/// One bit for each list. A release build would wrap a shift past the last bit without a word.
type Lists = u32;

impl List {
    fn bit(self) -> Lists {
        Lists::checked_shl(1, self as u32).expect("there are more word lists than bits")
    }
}

/// What one language, or all of them together, knows about a word.
#[derive(Clone, Copy, Default)]
pub(crate) struct Word {
    pub class: Class,
    lists: Lists,
}

impl Word {
    pub(crate) fn is(self, list: List) -> bool {
        self.lists & list.bit() != 0
    }

    fn may_abbreviate(self) -> bool {
        [List::Prefix, List::BeforeNumber, List::Abbreviation, List::Capitalised]
            .into_iter()
            .any(|list| self.is(list))
    }

    fn merge(&mut self, other: Self) {
        self.lists |= other.lists;
        if self.class == Class::Noun {
            self.class = other.class;
        }
    }
}

/// A word in every language.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    lexicon: &'static Lexicon,
    place: usize,
}

impl Entry {
    /// A language without lists borrows the English ones: `Dr.` and `etc.` travel widely.
    #[inline]
    pub(crate) fn of(self, language: Language) -> Word {
        let by_language = &self.lexicon.by_language;
        by_language.get(language as usize).unwrap_or(&by_language[0])[self.place]
    }

    /// What it is taken for where the language is not known.
    #[inline]
    pub(crate) fn any(self) -> Word {
        self.lexicon.any[self.place]
    }

    #[inline]
    fn votes(self) -> Votes {
        self.lexicon.votes[self.place]
    }
}

/// A byte for each language: one if the word is a sign of it.
type Votes = [u8; LANGUAGES];

/// Each table goes by a word's place, of which the first is that of all unlisted words. A language
/// has a table of its own, so that its words lie together in the cache.
#[derive(Default)]
struct Lexicon {
    places: Places,
    by_language: [Vec<Word>; LANGUAGES],
    any: Vec<Word>,
    votes: Vec<Votes>,
    /// Those of all languages. Each full stop asks, and a miss in so small a set stays in the cache.
    abbreviations: KeySet,
    endings: [Vec<(&'static str, Class)>; LANGUAGES],
}

static LEXICON: Lazy<Lexicon> = Lazy::new(|| {
    let (mut lexicon, mut places) = (Lexicon::default(), KeyMap::default());
    lexicon.add_place();
    for (language, list) in LISTS.iter().enumerate() {
        let mut section = "";
        for word in list.split_whitespace() {
            match word.strip_prefix('[') {
                Some(name) => section = name.trim_end_matches(']'),
                None => lexicon.add(&mut places, language, section, word),
            }
        }
    }
    Lexicon { places: Places::of(places.into_iter()), ..lexicon }
});

impl Lexicon {
    fn add_place(&mut self) -> u16 {
        let place = self.any.len().try_into().expect("a place has 16 bits");
        self.by_language.iter_mut().for_each(|words| words.push(Word::default()));
        self.any.push(Word::default());
        self.votes.push(Votes::default());
        place
    }

    fn add(
        &mut self,
        places: &mut KeyMap<u16>,
        language: usize,
        section: &str,
        word: &'static str,
    ) {
        let meaning = meaning_of(section);
        if section.ends_with("-endings") {
            return self.endings[language].push((word, meaning.class));
        }
        let mut forms = vec![key(word)];
        if language == Language::English as usize && section.starts_with("verb") {
            forms.push(key(&third_person(word)));
        }
        for form in forms {
            let place = usize::from(*places.entry(form).or_insert_with(|| self.add_place()));
            self.by_language[language][place].merge(meaning);
            if Language::LISTED[language].is_widespread() || !word.is_ascii() {
                self.any[place].merge(meaning);
            }
            if meaning.may_abbreviate() {
                self.abbreviations.insert(form);
            }
            self.votes[place][language] |=
                u8::from(meaning.class.is_function() || meaning.is(List::Month));
        }
    }
}

fn meaning_of(section: &str) -> Word {
    let class = |class| Word { class, lists: 0 };
    let list = |list: List| Word { class: Class::Noun, lists: list.bit() };
    match section {
        "prefixes" => list(List::Prefix),
        "before-numbers" => list(List::BeforeNumber),
        "abbreviations" => list(List::Abbreviation),
        "capitalised" => list(List::Capitalised),
        "labels" => list(List::Label),
        "openers" => list(List::Opener),
        "exclaimed" => list(List::Exclaimed),
        "generic" => list(List::Generic),
        "greetings" => list(List::Greeting),
        "bylines" => list(List::Byline),
        "cues" => list(List::Cue),
        "verbs-of-topic" => list(List::Announcing),
        "trailing" => list(List::Trailing),
        "lead-ins" => list(List::LeadIn),
        "light-nouns" => list(List::Light),
        "negations" => list(List::Negation),
        "courtesies" => list(List::Courtesy),
        "turns" => list(List::Turn),
        "pointers" => list(List::Pointer),
        "months" => list(List::Month),
        "speech" => Word { class: Class::Verb, ..list(List::Speech) },
        "determiners" => class(Class::Determiner),
        "genitives" => class(Class::Genitive),
        "prepositions" => class(Class::Preposition),
        "conjunctions" => class(Class::Conjunction),
        "subordinators" => class(Class::Subordinator),
        "pronouns" => class(Class::Pronoun),
        "auxiliaries" => class(Class::Auxiliary),
        "adverbs" | "adverb-endings" => class(Class::Adverb),
        "verbs" | "verb-endings" => class(Class::Verb),
        "verb-nouns" => class(Class::VerbOrNoun),
        "participles" | "participle-endings" => class(Class::Participle),
        "noun-endings" => class(Class::Noun),
        "gerund-endings" => class(Class::Gerund),
        "modifiers" | "modifier-endings" => class(Class::Modifier),
        _ => unreachable!("a word list has the unknown section [{section}]"),
    }
}

fn third_person(verb: &str) -> String {
    match verb.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies"),
        _ if verb.ends_with(['s', 'x', 'h', 'o']) => format!("{verb}es"),
        _ => format!("{verb}s"),
    }
}

#[inline]
pub(crate) fn entry(key: u64) -> Entry {
    let lexicon = &*LEXICON;
    Entry { lexicon, place: lexicon.places.get(key) }
}

/// Whether the word with `key` is an abbreviation in some language.
#[inline]
pub(crate) fn may_abbreviate(key: u64) -> bool {
    LEXICON.abbreviations.contains(&key)
}

#[inline]
pub(crate) fn lookup(word: &str) -> Entry {
    entry(key(word))
}

/// The class that an unlisted word's ending suggests.
pub(crate) fn class_by_ending(word: &str, language: Language) -> Class {
    let endings = LEXICON.endings.get(language as usize).into_iter().flatten();
    let final_byte = word.as_bytes().last();
    endings
        .filter(|(ending, _)| ending.as_bytes().last() == final_byte)
        .find(|(ending, _)| word.len() > ending.len() + 1 && word.ends_with(ending))
        .map_or(Class::Noun, |&(_, class)| class)
}
