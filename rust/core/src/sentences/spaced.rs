//! Judges a mark that has white space after it.

use super::Sentences;
use super::doubt::{Doubt, Short, is_careless};
use super::lists::{enumerator, list_marker};
use super::mark::{Closer, Kind, Mark};
use super::rules::Verdict;
use super::shape::Shape;
use super::words::{
    CLOSED, abbreviation_by_form, dotted_word, is_initial, is_item_number, is_ordinal, is_roman,
    is_small_number, is_suffix, starts_afresh,
};
use crate::Language;
use crate::lexicon::{Class, Entry, List, Word, entry, key_at, lookup, may_abbreviate};
use crate::text::reach::look_back;
use crate::text::{
    first, first_word, head, is_line_break, is_space, is_word, last, last_word, skip,
};

/// The quotes and brackets before a sentence's first word take no more than this.
const OPENER_BYTES: usize = 12;

/// An open bracket is looked for no further back than this.
const ASIDE_BYTES: usize = 400;

/// An unlisted word of no more letters may well be an abbreviation.
const MAX_CLIPPED_LETTERS: usize = 4;

/// The text around a mark. In order: `lead`, `left`, the mark, a gap, `opener`, `right`, `ahead`.
struct Context<'a> {
    mark: &'a Mark,
    /// The mark as it is written.
    signs: &'a str,
    /// The sentence up to the mark: `lead` and `left`.
    before: &'a str,
    /// The text from `opener` on.
    after: &'a str,
    lead: &'a str,
    left: &'a str,
    opener: &'a str,
    right: &'a str,
    ahead: &'a str,
    left_entry: Entry,
    /// Whether `left` is one of the user's abbreviations.
    is_custom: bool,
    /// Whether it is an abbreviation in some language.
    may_abbreviate: bool,
}

/// What the words beside a mark are in the language of that place.
struct Reading {
    language: Option<Language>,
    left: Word,
    right: Word,
    left_shape: Shape,
    right_shape: Shape,
    /// Whether the right one is a capitalised function word.
    afresh: bool,
}

pub(super) fn judge(
    scan: &mut Sentences,
    mark: &Mark,
    before: &str,
    gap: &str,
    after: &str,
) -> Verdict {
    // The commonest of the rest: the number that opens a list item.
    if mark.kind == Kind::Period && is_small_number(before.as_bytes()) {
        return Verdict::Continues;
    }
    let context = Context::new(scan, mark, before, after);
    if let Some(ends) = context.ends_in_any_language() {
        return ends.into();
    }
    let language = if context.depends_on_language() {
        scan.language_at(mark.start)
    } else {
        scan.splitter.language
    };
    let reading = context.read_in(language);
    let short = context.abbreviation(&reading);
    if let Some(ends) = context.ends_after(short, &reading) {
        return ends.into();
    }
    let Context { opener, left, right, .. } = context;
    let Reading { left: left_word, right: right_word, afresh, .. } = reading;
    let doubt =
        Doubt { mark, before, gap, opener, left, right, left_word, right_word, short, afresh };
    Verdict::Doubtful(doubt.features())
}

impl<'a> Context<'a> {
    fn new(scan: &Sentences<'a>, mark: &'a Mark, before: &'a str, after: &'a str) -> Self {
        let signs = skip(head(after, OPENER_BYTES), 0, |c| !is_word(c) && !is_line_break(c));
        let (opener, rest) = after.split_at(signs);
        let (left, right) = (dotted_word(before), first_word(rest));
        let left_key = key_at(scan.text, mark.start - left.len()..mark.start);
        Self {
            mark,
            signs: &scan.text[mark.start..mark.end],
            before,
            after,
            lead: &before[..before.len() - left.len()],
            left,
            opener,
            right,
            ahead: &rest[right.len()..],
            left_entry: entry(left_key),
            is_custom: scan.splitter.abbreviations.contains(&left_key),
            may_abbreviate: may_abbreviate(left_key),
        }
    }

    fn is_bare_period(&self) -> bool {
        self.mark.kind == Kind::Period && self.mark.closer == Closer::None
    }

    /// Whether the mark ends the sentence, if that is clear without knowing the language.
    fn ends_in_any_language(&self) -> Option<bool> {
        if self.is_bare_period() {
            // Nine marks in ten: a plain word, then a capital.
            if first(self.right).is_uppercase() && self.follows_plain_word() {
                return Some(true);
            }
            if is_item_number(self.before, self.left, self.lead) {
                return Some(false);
            }
        }
        if self.signs == ".)" && self.is_list_label() {
            return Some(false);
        }
        if self.is_omission() && !self.right_is_afresh() || self.is_exclaimed_name() {
            return Some(false);
        }
        if self.mark.kind == Kind::Ellipsis && ends_in_korean_verb(self.left) {
            return Some(true);
        }
        if self.is_bare_period() && self.lower_case_goes_on() {
            return Some(false);
        }
        let is_aside = self.mark.closer == Closer::Bracket || self.opener.starts_with(['—', '–']);
        (is_aside && Shape::of(self.right) == Shape::Lower).then_some(false)
    }

    /// Whether the left word numbers an item as in "2.)", where no bracket is open.
    fn is_list_label(&self) -> bool {
        let is_label = is_small_number(self.left.as_bytes()) || self.left.len() == 1;
        let bracket = look_back(self.lead, ASIDE_BYTES).rmatches(['(', ')']).next();
        is_label && bracket != Some("(") && !self.lead.ends_with(|c| !is_space(c))
    }

    fn right_is_afresh(&self) -> bool {
        starts_afresh(self.right, self.ahead, lookup(self.right).any())
    }

    /// Whether the mark stands for words left out of a quotation: "[...]" or "a . . . b".
    fn is_omission(&self) -> bool {
        self.mark.kind == Kind::Ellipsis
            && (self.before.ends_with(['[', '(']) && self.signs.ends_with([']', ')'])
                || self.before.ends_with(' ') && self.signs == ". . .")
    }

    /// Whether the mark is part of a name or title: "Yahoo! Mail", "saw Oklahoma! twice".
    fn is_exclaimed_name(&self) -> bool {
        if self.signs != "!" || Shape::of(self.left) != Shape::Title {
            return false;
        }
        let is_listed = self.left_entry.any().is(List::Exclaimed) && !self.right_is_afresh();
        is_listed || !self.lead.is_empty() && Shape::of(self.right) == Shape::Lower
    }

    /// Whether a lower-case word shows that the left one is an ordinal or an unlisted abbreviation.
    fn lower_case_goes_on(&self) -> bool {
        if Shape::of(self.right) != Shape::Lower || !self.opener.is_empty() {
            return false;
        }
        let is_unknown_and_short = self.left_entry.any().class == Class::Noun
            && (1..=MAX_CLIPPED_LETTERS).contains(&self.left.chars().count());
        // Someone who writes "done. we left" has begun a sentence, if carelessly.
        let has_subject = lookup(self.right).of(Language::English).class == Class::Pronoun;
        (is_unknown_and_short || last(self.left).is_ascii_digit())
            && !has_subject
            && !is_careless(self.before)
    }

    /// The word before the left one.
    fn previous(&self) -> &str {
        let lead = self.lead;
        last_word(lead.strip_suffix("\r\n").or(lead.strip_suffix(is_space)).unwrap_or(lead))
    }

    /// Whether the single capital on the left names a thing, as in "vitamin D", and is no initial.
    fn is_label(&self, reading: &Reading) -> bool {
        reading.right_shape == Shape::Title
            && !is_initial(self.right, self.ahead)
            && lookup(self.previous()).any().is(List::Label)
    }

    /// Whether a capital after the number on the left opens a sentence. It need not where nouns or
    /// the names after a monarch's number have one.
    fn ends_in_cardinal(&self, reading: &Reading) -> bool {
        let Some(language) = reading.language else { return false };
        !matches!(language, Language::German | Language::Turkish)
            && reading.right_shape == Shape::Title
            && !is_roman(self.left)
            && lookup(self.previous()).of(language).class != Class::Determiner
    }

    fn follows_plain_word(&self) -> bool {
        !self.is_custom
            && !self.may_abbreviate
            && (is_spelt_out(self.left) || self.before.ends_with(CLOSED))
    }

    fn depends_on_language(&self) -> bool {
        self.is_bare_period() && (self.may_abbreviate || is_ordinal(self.left))
    }

    fn read_in(&self, language: Option<Language>) -> Reading {
        let known = |entry: Entry| language.map_or(entry.any(), |language| entry.of(language));
        let right = known(lookup(self.right));
        Reading {
            language,
            left: known(self.left_entry),
            right,
            left_shape: Shape::of(self.left),
            right_shape: Shape::of(self.right),
            afresh: starts_afresh(self.right, self.ahead, right),
        }
    }

    /// How the left word may be an abbreviation.
    fn abbreviation(&self, reading: &Reading) -> Short {
        let Self { left, right, .. } = *self;
        if self.mark.kind != Kind::Period || is_suffix(left, self.lead) {
            return Short::No;
        }
        // English abbreviations travel, but may spell a word of the language: "det", "gen".
        let may_be_native = reading.left.class.is_function()
            || reading.afresh && reading.left_shape == Shape::Lower && !left.contains('.');
        let is_on = |list| {
            reading.left.is(list)
                || self.left_entry.of(Language::English).is(list) && !may_be_native
        };
        let is_numbered = reading.right_shape == Shape::Number
            || is_roman(right) && right != "I"
            || self.opener.starts_with(['§', '¶']);
        let is_capital = reading.left_shape == Shape::Title && left.chars().count() == 1;
        let is_listed = is_on(List::Abbreviation)
            || reading.left_shape == Shape::Title && reading.left.is(List::Capitalised);
        // "MS. The" ends a sentence, "MS. JONES" does not.
        let is_acronym =
            reading.left_shape == Shape::Upper && !left.contains('.') && reading.afresh;
        let has_dotted_ordinals = reading
            .language
            .map_or(reading.right_shape == Shape::Lower, Language::has_dotted_ordinals);
        let leads_on = is_on(List::Prefix) && !is_acronym && !is_capital;
        if leads_on || is_on(List::BeforeNumber) && is_numbered {
            Short::Prefix
        } else if self.is_custom {
            Short::Custom
        } else if has_dotted_ordinals && is_ordinal(left) {
            Short::Ordinal
        } else {
            abbreviation_by_form(left, is_listed)
        }
    }

    /// Whether the mark ends the sentence after a word that is `short`. `None` leaves it to the model.
    fn ends_after(&self, short: Short, reading: &Reading) -> Option<bool> {
        let Mark { kind, closer, .. } = *self.mark;
        let shapes = (reading.left_shape, reading.right_shape);
        match short {
            Short::No if kind == Kind::Period && self.precedes_item(reading) => Some(true),
            Short::No if shapes == (Shape::Uncased, Shape::Uncased) => Some(kind != Kind::Ellipsis),
            Short::No => None,
            // "Quill et al. [2031] measured" cites, and goes on.
            _ if closer == Closer::Ornament && self.signs.ends_with(']') => {
                Some(reading.afresh && short != Short::Prefix)
            }
            _ if closer != Closer::None => None,
            Short::Prefix => Some(false),
            Short::Initial if self.is_label(reading) => Some(true),
            Short::Ordinal if self.ends_in_cardinal(reading) => Some(true),
            // "Id." is a whole citation.
            Short::Listed if reading.left.is(List::Opener) && first(self.right).is_uppercase() => {
                Some(true)
            }
            Short::Letter if is_initial(self.right, self.ahead) => Some(false),
            // After "etc." a capital may be a name's or a new sentence's.
            Short::Listed | Short::Letter
                if shapes == (Shape::Lower, Shape::Title) && !reading.afresh =>
            {
                None
            }
            _ => Some(reading.afresh || self.opener.starts_with(['¿', '¡'])),
        }
    }

    fn precedes_item(&self, reading: &Reading) -> bool {
        list_marker(self.after).is_some() && reading.right_shape != Shape::Number
            || enumerator(self.after).is_some_and(|item| item.ends_in_bracket())
    }
}

/// Whether `word` has one of the endings that close a Korean sentence.
fn ends_in_korean_verb(word: &str) -> bool {
    word.ends_with(['다', '요', '까', '죠', '네'])
}

/// Whether nothing in the form of `word` suggests an abbreviation or a numeral.
fn is_spelt_out(word: &str) -> bool {
    let is_ascii_word = word.bytes().all(|b| b.is_ascii_alphabetic());
    match word.chars().count() {
        0 | 1 => false,
        // "it" is a word, but "St" and "US" are not.
        2 => is_ascii_word && first(word).is_lowercase(),
        _ if is_ascii_word => !is_roman(word),
        _ => last(word).is_lowercase() && !word.contains('.'),
    }
}
