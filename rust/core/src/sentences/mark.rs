//! Finding and reading a terminator with all that clings to it.

use crate::text::reach::{look_ahead, look_back};
use crate::text::scan::{Window, any_of, bits, equals, has_high_bytes, lane, within};
use crate::text::{first, head, is_line_break, is_space, is_unspaced, is_word, last, skip};

/// A straight quote's partner is looked for no further back than this.
const QUOTATION_BYTES: usize = 400;
/// As in "[12, 13, 14]".
const FOOTNOTE_BYTES: usize = 12;

/// Every terminator and line break outside ASCII. The first [`SHORT_CANDIDATES`] have two bytes.
const WIDE_CANDIDATES: [char; 24] = [
    '؟', '۔', '։', '\u{37e}', '\u{85}', '。', '！', '？', '．', '｡', '…', '।', '॥', '።', '፧', '။',
    '។', '།', '‼', '⁇', '⁈', '⁉', '\u{2028}', '\u{2029}',
];
const SHORT_CANDIDATES: usize = 5;

/// The last two bytes of each, which tell it from letters far better than its first.
const fn ending(c: char) -> [u8; 2] {
    let mut bytes = [0; 4];
    let length = c.encode_utf8(&mut bytes).len();
    [bytes[length - 2], bytes[length - 1]]
}

/// A continuation byte has six bits of its own.
const OWN_BITS: u8 = 0x3f;

/// The endings of those with three bytes: for each second byte, a bit for each third.
const LONG_ENDINGS: [u64; 64] = {
    let (mut endings, mut i) = ([0; 64], 0);
    while i < WIDE_CANDIDATES.len() {
        if WIDE_CANDIDATES[i].len_utf8() == 3 {
            let [second, third] = ending(WIDE_CANDIDATES[i]);
            endings[(second & OWN_BITS) as usize] |= 1 << (third & OWN_BITS);
        }
        i += 1;
    }
    endings
};

/// Selects a byte of each terminator, tab and line break that may matter, and of a few others.
#[inline(always)]
pub(super) fn candidates(window: &Window) -> u64 {
    let ascii = bits(|at| {
        let (this, next) = (lane(window, at), lane(window, at + 1));
        // The dot of "os.path" or "3.5" ends nothing.
        let period = equals(this, b'.') & !(within(next, b'a', b'z') | within(next, b'0', b'9'));
        period
            | (equals(this, b';') & equals(next, b' '))
            | any_of(this, b"!?")
            | within(this, b'\t', b'\r')
    });
    if !has_high_bytes(window) {
        return ascii;
    }
    ascii | wide_candidates(window)
}

/// Out of line, so that the scan of ASCII stays small enough to be inlined.
#[inline(never)]
fn wide_candidates(window: &Window) -> u64 {
    let mut found = bits(|at| {
        let (this, next) = (lane(window, at), lane(window, at + 1));
        let endings = WIDE_CANDIDATES[..SHORT_CANDIDATES].iter().map(|&c| ending(c));
        let pairs = endings.map(|[a, b]| equals(this, a) & equals(next, b));
        // Greek asks with a semicolon, which a quote or a line break may follow.
        pairs.fold(equals(this, b';'), |any, pair| any | pair)
    });
    // The longer ones start with these bytes, which most alphabets lack.
    let leads = bits(|at| within(lane(window, at), 0xe0, 0xe3) | equals(lane(window, at), 0xef));
    // The block before may have ended with such a byte.
    let is_cut = window[0] & !OWN_BITS == 0x80 && window[1] & !OWN_BITS == 0x80;
    let mut seconds = leads << 1 | u64::from(is_cut);
    while seconds != 0 {
        let at = seconds.trailing_zeros() as usize;
        let thirds = LONG_ENDINGS[usize::from(window[at] & OWN_BITS)];
        found |= (thirds >> (window[at + 1] & OWN_BITS) & 1) << at;
        seconds &= seconds - 1;
    }
    found
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Period,
    Ellipsis,
    /// `!`, `?` or a run with one of them.
    Exclamation,
    /// A terminator that has no other use, such as `。` or `।`.
    Script,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Closer {
    None,
    Quote,
    Bracket,
    /// A footnote number, an emoticon or Markdown emphasis.
    Ornament,
}

pub(super) struct Mark {
    pub start: usize,
    /// Past the terminators and their closers.
    pub end: usize,
    pub kind: Kind,
    pub closer: Closer,
}

fn kind_of(c: char) -> Option<Kind> {
    match c {
        '.' => Some(Kind::Period),
        '!' | '?' | '\u{37e}' | '‼' | '⁇' | '⁈' | '⁉' => Some(Kind::Exclamation),
        '…' => Some(Kind::Ellipsis),
        _ if c.is_ascii() || is_line_break(c) => None,
        _ => WIDE_CANDIDATES.contains(&c).then_some(Kind::Script),
    }
}

pub(crate) fn is_terminator(c: char) -> bool {
    kind_of(c).is_some()
}

/// Whether a semicolon after `before` is the Greek question mark. A lone letter is a symbol.
fn ends_in_greek(before: &str) -> bool {
    let is_greek = |c: &char| matches!(c, 'Ά'..='ώ' | 'ἀ'..='ῼ');
    let before = before.strip_suffix(['»', ')', '”']).unwrap_or(before);
    before.chars().rev().take(2).filter(is_greek).count() == 2
}

fn is_thin_gap(c: char) -> bool {
    matches!(c, ' ' | '\u{a0}' | '\u{202f}')
}

impl Mark {
    /// The mark at `start`, in the sentence that began at `sentence`.
    #[inline]
    pub(super) fn read(text: &str, sentence: usize, start: usize) -> Option<Self> {
        let c = first(&text[start..]);
        let asks = c == ';' && ends_in_greek(&text[sentence.min(start)..start]);
        let kind = if asks { Kind::Exclamation } else { kind_of(c)? };
        let mut mark = Self { start, end: start + c.len_utf8(), kind, closer: Closer::None };
        let plain = match text.as_bytes()[mark.end..] {
            [b' ', next, ..] | [next, ..] => next.is_ascii_alphanumeric() || next == b'\n',
            [] => true,
        };
        if !plain {
            while mark.take_terminator(&text[mark.end..]) {}
            while let Some((closer, length)) = mark.closer_at(text, sentence) {
                mark.end += length;
                if closer != Closer::Ornament || mark.closer == Closer::None {
                    mark.closer = closer;
                }
            }
        }
        Some(mark)
    }

    /// Joins `?!`, `...` and `. . .` into one mark.
    fn take_terminator(&mut self, rest: &str) -> bool {
        let spaced = rest.strip_prefix(' ').filter(|after| {
            let word = after.trim_start_matches(is_terminator);
            let next = first(word);
            next.is_whitespace() || word.is_empty() || "\"”’)]".contains(next) || is_unspaced(next)
        });
        let after = spaced.unwrap_or(rest);
        let Some(kind) = kind_of(first(after)) else { return false };
        self.end += rest.len() - after.len() + first(after).len_utf8();
        self.kind = match (self.kind, kind) {
            _ if spaced.is_some() && first(after) == '．' => Kind::Ellipsis,
            (Kind::Script, _) | (_, Kind::Script) => Kind::Script,
            (Kind::Exclamation, _) | (_, Kind::Exclamation) => Kind::Exclamation,
            _ => Kind::Ellipsis,
        };
        true
    }

    /// The closer at the mark's present end, and its length.
    fn closer_at(&self, text: &str, sentence: usize) -> Option<(Closer, usize)> {
        let rest = &text[self.end..];
        let c = first(rest);
        let after = rest.get(c.len_utf8()..)?;
        let closer = match c {
            ')' | ']' | '}' | '）' | '】' | '》' | '〉' | '〕' | '］' => Closer::Bracket,
            '”' | '’' | '」' | '』' => Closer::Quote,
            '"' if self.kind == Kind::Script && !is_space(first(after)) => (self.closer
                == Closer::None
                && (after.is_empty() || quote_is_open(&text[..self.end])))
            .then_some(Closer::Quote)?,
            '“' | '‘' if self.kind == Kind::Script => return None,
            '"' | '\'' | '“' | '‘' | '»' | '«' | '›' | '‹' if stands_free(after) => {
                Closer::Quote
            }
            '*' | '_' | '`' | '¹' | '²' | '³' | '⁰'..='⁹' if stands_free(after) => {
                Closer::Ornament
            }
            '[' => return footnote(rest).map(|length| (Closer::Ornament, length)),
            _ if is_thin_gap(c) => {
                let (closer, length) =
                    closer_after_gap(&text[..self.end], &text[sentence..self.end], after)?;
                return Some((closer, c.len_utf8() + length));
            }
            _ => return emoticon(rest).map(|length| (Closer::Ornament, length)),
        };
        Some((closer, c.len_utf8()))
    }
}

/// The closer that `after` starts with, which a space parts from its `sentence`, and its length.
fn closer_after_gap(before: &str, sentence: &str, after: &str) -> Option<(Closer, usize)> {
    if after.strip_prefix("''").is_some_and(stands_free) {
        return Some((Closer::Quote, "''".len()));
    }
    // French sets its closing quotes off with a space.
    let c = first(after);
    let rest = after.get(c.len_utf8()..)?;
    let closes = match c {
        '»' | '”' => true,
        '"' => quote_is_open(sentence) || is_last_quote(before, c, rest),
        '\'' => is_last_quote(before, c, rest),
        _ => false,
    };
    // These never open a quotation, so Chinese or Japanese may follow them at once.
    let closes_unspaced = matches!(c, '」' | '』') || c == '”' && is_unspaced(first(rest));
    if closes && stands_free(rest) || closes_unspaced {
        return Some((Closer::Quote, c.len_utf8()));
    }
    // In a list of references, the number opens the next entry.
    let may_be_note = c == '[' && !sentence.starts_with('[');
    let length = if may_be_note { footnote(after) } else { emoticon(after) };
    Some((Closer::Ornament, length?))
}

/// Whether a sign that has `after` behind it does not open a word.
fn stands_free(after: &str) -> bool {
    !is_word(first(after))
}

fn quote_is_open(before: &str) -> bool {
    look_back(before, QUOTATION_BYTES).bytes().filter(|&b| b == b'"').count() % 2 == 1
}

/// Whether a straight quote between spaces ends a quotation: one that hugs its first word has
/// opened it, or none is left that could close another.
fn is_last_quote(before: &str, quote: char, after: &str) -> bool {
    let before = look_back(before, QUOTATION_BYTES);
    let mut earlier =
        before.rmatch_indices(quote).map(|(at, _)| (last(&before[..at]), first(&before[at + 1..])));
    let nearest = earlier.find(|&(left, right)| !(is_word(left) && is_word(right)));
    let is_open = nearest.is_some_and(|(left, right)| !is_word(left) && is_word(right));
    let is_spaced = after.is_empty() || is_space(first(after));
    is_spaced && (is_open || !look_ahead(after, QUOTATION_BYTES).contains(quote))
}

/// The length of a leading `[12]` or `[3, 4]`.
fn footnote(text: &str) -> Option<usize> {
    let inside = &text[1..head(text, FOOTNOTE_BYTES).find(']')?];
    let numeric = inside.chars().all(|c| c.is_ascii_digit() || ", -–".contains(c));
    (numeric && !inside.is_empty()).then_some(inside.len() + 2)
}

/// The length of a leading smiley or run of emoji.
fn emoticon(text: &str) -> Option<usize> {
    let length = match text.as_bytes() {
        [b':' | b';' | b'=', b'-', b')' | b'(' | b'D' | b'P', ..] => 3,
        [b':' | b';' | b'=', b')' | b'(' | b'D' | b'P', ..] => 2,
        [byte, ..] if byte.is_ascii() => 0,
        _ => skip(text, 0, |c| {
            matches!(c, '\u{1f300}'..='\u{1faff}' | '☺' | '❤' | '\u{200d}' | '\u{fe0f}')
        }),
    };
    (length > 0 && !is_word(first(&text[length..]))).then_some(length)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::scan::Cursor;

    #[test]
    fn the_scan_misses_no_terminator_or_line_break() {
        let wanted = (char::MIN..=char::MAX).filter(|&c| is_terminator(c) || is_line_break(c));
        for c in wanted {
            for offset in 0..130 {
                let text = format!("{}{c}", "a".repeat(offset));
                let hit = Cursor::default().seek(text.as_bytes(), 0, candidates);
                assert_eq!(hit.map(|at| text.floor_char_boundary(at)), Some(offset), "{c:?}");
            }
        }
    }
}
