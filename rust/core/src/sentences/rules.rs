//! Judges a terminator by the words on both sides of it.

use super::Sentences;
use super::doubt::{Doubt, Short};
use super::layout::{enumerator, list_marker};
use super::mark::{Closer, Kind, Mark, is_terminator};
use super::model::Features;
use super::shape::Shape;
use crate::Language;
use crate::lexicon::{Entry, List, Word, entry, key_at, lookup};
use crate::text::{
    first, first_word, head, is_hiragana, is_line_break, is_space, is_unspaced, is_word, last,
    last_word, skip, skip_space, span_of, tail, words,
};

/// What no abbreviation ends in.
pub(super) const CLOSED: [char; 6] = [')', ']', '`', '"', '>', '%'];

pub(super) enum Verdict {
    Ends,
    Continues,
    Doubtful(Features),
}

impl From<bool> for Verdict {
    fn from(ends: bool) -> Self {
        if ends { Self::Ends } else { Self::Continues }
    }
}

pub(super) fn judge(scan: &mut Sentences, mark: &Mark) -> Verdict {
    let text = scan.text;
    let before = &text[scan.start..mark.start];
    let after = &text[skip_space(text, mark.end)..];
    let gap = &text[mark.end..text.len() - after.len()];
    let next = first(after);
    // Dutch opens a quotation with two commas.
    let goes_on = matches!(next, ',' | ';' | '，' | '、' | '；' | '،' | ')' | '\0')
        && !after.starts_with(",,");
    // A blank line ends the sentence by itself.
    if before.is_empty() || goes_on || gap.starts_with("\n\n") {
        return Verdict::Continues;
    }
    if mark.closer == Closer::Quote && is_attribution(after, mark, text) {
        return Verdict::Continues;
    }
    if mark.kind == Kind::Script || is_unspaced(last(before)) && is_unspaced(next) {
        return ends_in_script(before, mark, gap, after, text).into();
    }
    if gap.is_empty() {
        return ends_without_space(before, mark, after).into();
    }
    judge_spaced(scan, mark, before, gap, after)
}

/// Whether the words after a quotation say who spoke it.
fn is_attribution(after: &str, mark: &Mark, text: &str) -> bool {
    let after = head(after, 72);
    let clause = &after[..skip(after, 0, |c| {
        !(is_terminator(c) && c != '.' || is_line_break(c) || ",，:：\"“「".contains(c))
    })];
    let next = first(clause);
    if is_unspaced(next) {
        let quotes_again =
            after[clause.len()..].trim_start_matches('，').starts_with(['：', ':', '“', '「']);
        let speaks = clause.len() <= 48
            && clause.ends_with(['说', '說', '道', '问', '問', '答', '喊', '叫'])
            && !clause.ends_with("知道");
        return starts_with_particle(clause)
            || speaks && !quotes_again && !clause.contains(is_hiragana);
    }
    if next.is_lowercase() || clause.starts_with("라고") || clause.starts_with("고 ") {
        return true;
    }
    // In cased scripts an attribution follows a comma, `?` or `!`, and never a full stop.
    if next.is_uppercase() && text[mark.start..].starts_with('.') {
        return false;
    }
    for word in words(clause).take(4) {
        let known = lookup(word).any;
        if known.is(List::Speech) {
            let rest = &clause[span_of(clause, word).end..];
            return words(rest.split('.').next().unwrap_or(rest)).count() <= 4;
        }
        let initial = first(word);
        if initial.is_lowercase()
            || initial.is_uppercase() && word != "I" && known.class.is_function()
        {
            break;
        }
    }
    false
}

/// Whether Japanese text starts with a particle that binds it to a quotation or name before it.
fn starts_with_particle(text: &str) -> bool {
    const OPENERS: [&str; 12] = [
        "とても",
        "ところ",
        "とにかく",
        "ともかく",
        "とはいえ",
        "とりあえず",
        "でも",
        "では",
        "はい",
        "はじめ",
        "もう",
        "もし",
    ];
    (text.starts_with(['と', 'の', 'を', 'が', 'は', 'に', 'で', 'も', 'や', 'っ'])
        || text.starts_with("など"))
        && !OPENERS.iter().any(|opener| text.starts_with(opener))
}

/// Marks that need no space after them.
fn ends_in_script(before: &str, mark: &Mark, gap: &str, after: &str, text: &str) -> bool {
    let terminator = first(&text[mark.start..]);
    if terminator == '．' && !is_unspaced(last(before)) && (gap.is_empty() || before.len() < 7) {
        return false;
    }
    // A verse number, as in "॥ १ ॥", belongs to its verse.
    if terminator == '॥' && first(after).is_numeric() {
        return false;
    }
    if !gap.is_empty() {
        return true;
    }
    let full_stop = matches!(terminator, '。' | '｡' | '．');
    match mark.closer {
        _ if mark.kind == Kind::Ellipsis => false,
        Closer::Bracket => full_stop && !starts_with_particle(after),
        Closer::None if inside_short_brackets(before, after) => false,
        _ => full_stop || !starts_with_particle(after),
    }
}

/// Whether the mark lies in a brief aside or title that the sentence goes on after.
fn inside_short_brackets(before: &str, after: &str) -> bool {
    const PAIRS: [(char, char); 4] = [('（', '）'), ('《', '》'), ('「', '」'), ('『', '』')];
    let (before, after) = (tail(before, 90), head(after, 90));
    let is_bracket = |c| PAIRS.iter().any(|&(open, close)| c == open || c == close);
    let Some(opener) = before.chars().rfind(|&c| is_bracket(c)) else { return false };
    after.chars().find(|&c| is_bracket(c)).is_some_and(|closer| PAIRS.contains(&(opener, closer)))
}

/// A forgotten space, as opposed to a number, a URL or a qualified name.
fn ends_without_space(before: &str, mark: &Mark, after: &str) -> bool {
    let next = first(after);
    if next.is_lowercase() || !next.is_alphabetic() {
        return false;
    }
    let (left, right) = (last_word(before), first_word(after));
    let ahead = &after[right.len()..];
    let behind = last(&before[..before.len() - left.len()]);
    let in_prose = (behind == '\0' || is_space(behind) || behind == '\'')
        && (ahead.is_empty() || ahead.starts_with([' ', ',', '\'', '’', '\n', '\r']));
    let known = lookup(left).any;
    if !in_prose || known.is(List::Prefix) {
        return false;
    }
    match (Shape::of(left), Shape::of(right)) {
        (Shape::Uncased, Shape::Uncased) => {
            mark.kind != Kind::Ellipsis && left.chars().count() > 2 && right.chars().count() > 1
        }
        (Shape::Lower | Shape::Title, Shape::Title) if left.chars().count() > 1 => {
            mark.kind == Kind::Exclamation || lookup(right).any.class.is_function()
        }
        _ => false,
    }
}

/// The word before a full stop, with its inner dots: `e.g`, `U.S`, `J.-C`.
fn dotted_word(before: &str) -> &str {
    let before = tail(before, 48);
    let outside = before.trim_end_matches(|c| is_word(c) || c == '.' || c == '°');
    let word = &before[outside.len()..];
    if let Some(stem) = outside.strip_suffix(".-") {
        return &before[stem.len() - last_word(stem).len()..];
    }
    let after_ellipsis = word.as_bytes().windows(2).rposition(|pair| pair == b"..").unwrap_or(0);
    word[after_ellipsis..].trim_start_matches('.')
}

fn is_initial(word: &str, rest: &str) -> bool {
    word.chars().count() == 1 && rest.starts_with('.')
}

/// Whether the text starts with a capitalised function word, which names rarely do.
fn starts_afresh(word: &str, rest: &str, known: Word) -> bool {
    let in_names = matches!(word, "De" | "Van" | "Von" | "Da" | "Di" | "Del" | "Du" | "Do" | "Al");
    known.class.is_function()
        && Shape::of(word) == Shape::Title
        && !is_initial(word, rest)
        && !in_names
}

/// Whether the text after a semicolon is written as a new sentence.
pub(super) fn restarts(after: &str) -> bool {
    let word = first_word(after);
    let rest = &after[word.len()..];
    first(word).is_uppercase()
        && word != "I"
        && rest.starts_with([' ', ','])
        && starts_afresh(word, rest, lookup(word).any)
}

pub(super) fn is_roman(word: &str) -> bool {
    (1..=5).contains(&word.len()) && word.bytes().all(|b| b"IVX".contains(&b))
}

fn judge_spaced(
    scan: &mut Sentences,
    mark: &Mark,
    before: &str,
    gap: &str,
    after: &str,
) -> Verdict {
    // The commonest of the rest: the number that opens a list item.
    if before.len() <= 3 && mark.kind == Kind::Period && is_small_number(before.as_bytes()) {
        return Verdict::Continues;
    }
    let window = head(after, 12);
    let opener = &after[..skip(window, 0, |c| !is_word(c) && !is_line_break(c))];
    let rest = &after[opener.len()..];
    let (left, right) = (dotted_word(before), first_word(rest));

    let lead = &before[..before.len() - left.len()];
    let bare_period = mark.kind == Kind::Period && mark.closer == Closer::None;
    let left_key = key_at(scan.text, mark.start - left.len()..mark.start);
    let is_custom = scan.splitter.abbreviations.contains(&left_key);
    let left_entry = entry(left_key);
    let listed = left_entry.any.may_abbreviate();

    // Nine marks in ten: a plain word, then a capital.
    let capital = first(right).is_uppercase();
    let is_spelt = left.len() > 1 && left.bytes().all(|b| b.is_ascii_alphabetic())
        || last(left).is_lowercase() && left.chars().nth(2).is_some() && !left.contains('.');
    let plain_word = is_spelt && (left.len() > 2 || first(left).is_lowercase()) && !is_roman(left)
        || before.ends_with(CLOSED);
    if bare_period && capital && plain_word && !is_custom && !listed {
        return Verdict::Ends;
    }
    if bare_period && is_item_number(before, left, lead) {
        return Verdict::Continues;
    }
    let (left_shape, right_shape) = (Shape::of(left), Shape::of(right));
    if right_shape == Shape::Lower
        && (mark.closer == Closer::Bracket || opener.starts_with(['—', '–']))
    {
        return Verdict::Continues;
    }

    let matters = bare_period && (listed || is_ordinal(left));
    let language = if matters { scan.language_at(mark.start) } else { scan.splitter.language };
    let known = |entry: &Entry| language.map_or(entry.any, |language| entry.of(language));
    let (left_word, right_word) = (known(left_entry), known(lookup(right)));
    let afresh = starts_afresh(right, &rest[right.len()..], right_word);
    let on = |list| {
        left_word.is(list)
            || left_entry.of(Language::English).is(list) && !left_word.class.is_function()
    };
    let numbered = right_shape == Shape::Number || is_roman(right) && right != "I";
    // "MS. The" ends a sentence, "MS. JONES" does not.
    let acronym = left_shape == Shape::Upper && !left.contains('.') && afresh;
    let short = if mark.kind != Kind::Period || is_suffix(left, lead) {
        Short::No
    } else if on(List::Prefix) && !acronym || on(List::BeforeNumber) && numbered {
        Short::Prefix
    } else if is_custom {
        Short::Custom
    } else if is_ordinal(left)
        && language.map_or(right_shape == Shape::Lower, Language::has_dotted_ordinals)
    {
        Short::Ordinal
    } else {
        abbreviation_by_form(left, on(List::Abbreviation))
    };
    let next_item = list_marker(after).is_some() && right_shape != Shape::Number
        || enumerator(after).is_some_and(|item| item.ends_in_bracket());
    match short {
        Short::Prefix if mark.closer == Closer::None => return Verdict::Continues,
        Short::No if next_item && mark.kind == Kind::Period => return Verdict::Ends,
        Short::No if right_shape == Shape::Uncased && left_shape == Shape::Uncased => {
            return (mark.kind != Kind::Ellipsis).into();
        }
        Short::No => {}
        _ if mark.closer != Closer::None => {}
        Short::Letter if is_initial(right, &rest[right.len()..]) => return Verdict::Continues,
        Short::Listed | Short::Letter
            if right_shape == Shape::Title && !afresh && left_shape == Shape::Lower => {}
        _ => return (afresh || opener.starts_with(['¿', '¡'])).into(),
    }
    let doubt =
        Doubt { mark, before, gap, opener, left, right, left_word, right_word, short, afresh };
    Verdict::Doubtful(doubt.features())
}

/// The `s` of "Ada's" or "km/s", which is no initial.
fn is_suffix(word: &str, lead: &str) -> bool {
    word.len() == 1
        && lead.strip_suffix(['\'', '’', '/', '_', '&']).is_some_and(|stem| stem.ends_with(is_word))
}

fn abbreviation_by_form(word: &str, listed: bool) -> Short {
    let is_brief = |part: &str| part.chars().count() <= 2 && first(part).is_alphabetic();
    let is_letter = word.chars().count() == 1 && is_brief(word);
    if is_letter && first(word).is_uppercase() {
        Short::Initial
    } else if listed {
        Short::Listed
    } else if is_letter {
        Short::Letter
    } else if word.contains('.') && word.split('.').all(is_brief) {
        Short::Dotted
    } else {
        Short::No
    }
}

fn is_small_number(digits: &[u8]) -> bool {
    (1..=3).contains(&digits.len()) && digits.iter().all(u8::is_ascii_digit)
}

/// A day, a rank or a monarch's number. Four digits are a year, which may end a sentence.
fn is_ordinal(word: &str) -> bool {
    let is_date = word.len() <= 5
        && word
            .as_bytes()
            .split(|&b| b == b'.')
            .all(|part| part.len() < 3 && is_small_number(part));
    is_roman(word) || is_small_number(word.as_bytes()) || is_date
}

/// Whether `word` numbers a list item or section: it opens one, or goes on counting.
fn is_item_number(before: &str, word: &str, lead: &str) -> bool {
    let numeric = word.len() <= 11
        && first(word).is_ascii_digit()
        && word.as_bytes().split(|&b| b == b'.').all(is_small_number);
    if !(numeric || is_roman(word) || word.len() == 1) {
        return false;
    }
    let opens = lead.len() < 8 && !lead.contains(is_word);
    let after_colon = matches!(word, "1" | "a")
        && lead.ends_with(is_space)
        && tail(lead, 16).trim_end().ends_with(':');
    let counts_on = || {
        let (Some(item), Ok(number)) = (enumerator(before), word.parse::<u32>()) else {
            return false;
        };
        !item.ends_in_bracket()
            && lead.ends_with(' ')
            && item.is_followed_by(head(lead, 2000), number)
    };
    opens || after_colon || counts_on()
}
