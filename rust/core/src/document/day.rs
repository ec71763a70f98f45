//! Days of the calendar, as documents write them.

use std::fmt;
use std::ops::RangeInclusive;

use foldhash::HashMap;

use crate::lazy::Lazy;

/// Programs write the first day of an epoch, in 1601 or 1970, where they have no date.
const YEARS: RangeInclusive<u32> = 1700..=2199;
const EPOCH: Day = Day { year: 1970, month: 1, day: 1 };
/// What may stand between the parts of a date, as in "3rd of May" and "3 de mayo de 2031".
const JOINING_WORDS: [&str; 12] =
    ["st", "nd", "rd", "th", "of", "de", "del", "er", "年", "月", "년", "월"];
const MAX_MONTH_BYTES: usize = 24;

macro_rules! month_names {
    ($($locale:ident)*) => {[$(
        Some(pure_rust_locales::$locale::LC_TIME::MON),
        Some(pure_rust_locales::$locale::LC_TIME::ABMON),
        pure_rust_locales::$locale::LC_TIME::ALT_MON,
    )*]};
}

/// In lower case. Where two languages have a word for different months, the earlier one wins.
static MONTHS: Lazy<HashMap<String, u32>> = Lazy::new(|| {
    let lists = month_names!(
        en_US de_DE de_AT fr_FR es_ES it_IT pt_PT nl_NL pl_PL cs_CZ sk_SK sl_SI ro_RO hu_HU sv_SE da_DK
        nb_NO fi_FI et_EE lv_LV lt_LT tr_TR ca_ES id_ID ms_MY ru_RU uk_UA bg_BG el_GR he_IL ar_EG hi_IN
    );
    let mut months = HashMap::from_iter([("sept".to_owned(), 9)]);
    for (name, month) in lists.into_iter().flatten().flat_map(|names| names.iter().zip(1..)) {
        // Catalan has "de maig" and "d’abril".
        let word = name.trim_end_matches(['.', ' ']).rsplit([' ', '’']).next().unwrap_or(name);
        months.entry(word.to_lowercase()).or_insert(month);
    }
    // In a date, Finnish has the partitive.
    let finnish = pure_rust_locales::fi_FI::LC_TIME::MON.iter().zip(1..);
    months.extend(finnish.map(|(name, month)| (format!("{name}ta"), month)));
    months
});

/// It prints as `2031-05-03`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Day {
    year: u32,
    month: u32,
    day: u32,
}

/// How to read `03/05/2031`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Order {
    /// It is no date, unless only one reading makes it one.
    Unknown,
    DayFirst,
    MonthFirst,
}

#[derive(Clone, Copy)]
enum Part {
    /// With the number of its digits, and the byte that follows it.
    Number(u32, usize, u8),
    Month(u32),
    Other,
}

impl Day {
    /// The first whole date in `text`, in figures or with the month's name in some thirty languages.
    ///
    /// ```
    /// use rubricate_core::document::Day;
    ///
    /// assert_eq!(Day::first_in("Mon, 3rd May 2021").unwrap().to_string(), "2021-05-03");
    /// assert_eq!(Day::first_in("03/05/2021"), None);
    /// ```
    pub fn first_in(text: &str) -> Option<Self> {
        Self::first_by(text, Order::Unknown)
    }

    pub(crate) fn first_by(text: &str, order: Order) -> Option<Self> {
        let mut last = [Part::Other; 3];
        let packed = || Self::packed(text.trim().trim_start_matches("D:"));
        let has_year = text.as_bytes().windows(4).any(|four| four.iter().all(u8::is_ascii_digit));
        if !has_year {
            return None;
        }
        packed().or_else(|| {
            parts(text).find_map(|part| {
                last = [last[1], last[2], part];
                Self::of_parts(last, order)
            })
        })
    }

    /// From the start of a timestamp such as `20310503083000`.
    pub(crate) fn packed(digits: &str) -> Option<Self> {
        let length = digits.bytes().take_while(u8::is_ascii_digit).count();
        let number: u32 =
            digits.get(..8).filter(|_| matches!(length, 8 | 12 | 14))?.parse().ok()?;
        Self::new(number / 10_000, number / 100 % 100, number % 100)
    }

    fn of_parts(parts: [Part; 3], order: Order) -> Option<Self> {
        use Part::{Month, Number};
        match parts {
            // A time after a year. A camera's `2031:05:03` has a colon after the year too.
            [Number(_, 4, after_year), Number(_, _, b':'), _] if after_year != b':' => None,
            [
                Number(year, 4, _),
                Number(month, ..=2, _) | Month(month),
                Number(day, ..=2, next),
            ] if next != b':' => Self::new(year, month, day),
            [Number(day, ..=2, _), Month(month), Number(year, 4, _)]
            | [Month(month), Number(day, ..=2, _), Number(year, 4, _)] => {
                Self::new(year, month, day)
            }
            [Number(day, ..=2, b'.'), Number(month, ..=2, b'.'), Number(year, 4, _)] => {
                Self::new(year, month, day)
            }
            [
                Number(one, ..=2, b'/' | b'-'),
                Number(other, ..=2, b'/' | b'-'),
                Number(year, 4, _),
            ] => match (Self::new(year, other, one), Self::new(year, one, other), order) {
                (Some(day), Some(_), Order::DayFirst) | (Some(_), Some(day), Order::MonthFirst) => {
                    Some(day)
                }
                (Some(one), Some(other), _) => (one == other).then_some(one),
                (one, other, _) => one.or(other),
            },
            _ => None,
        }
    }

    pub(crate) fn new(year: u32, month: u32, day: u32) -> Option<Self> {
        let is_leap =
            year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
        let days = match month {
            2 => 28 + u32::from(is_leap),
            4 | 6 | 9 | 11 => 30,
            1..=12 => 31,
            _ => 0,
        };
        let own = Self { year, month, day };
        (YEARS.contains(&year) && (1..=days).contains(&day) && own != EPOCH).then_some(own)
    }
}

impl fmt::Display for Day {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}-{:02}-{:02}", self.year, self.month, self.day)
    }
}

/// The month that `word` names.
pub(crate) fn month_called(word: &str) -> Option<u32> {
    (word.len() <= MAX_MONTH_BYTES).then(|| MONTHS.get(&word.to_lowercase()).copied())?
}

/// The numbers and words of `text`, without those that only join the parts of a date.
fn parts(mut text: &str) -> impl Iterator<Item = Part> {
    // Hindi writes its vowels as marks, which are not alphabetic.
    let is_letter = |c: char| c.is_alphabetic() || ('\u{900}'..='\u{963}').contains(&c);
    std::iter::from_fn(move || {
        loop {
            text = text.trim_start_matches(|c: char| !c.is_ascii_digit() && !is_letter(c));
            let is_number = text.chars().next()?.is_ascii_digit();
            let is_same = |c: char| if is_number { c.is_ascii_digit() } else { is_letter(c) };
            let word;
            (word, text) = text.split_at(text.find(|c| !is_same(c)).unwrap_or(text.len()));
            if is_number {
                let next = text.bytes().next().unwrap_or(0);
                return Some(
                    word.parse().map_or(Part::Other, |own| Part::Number(own, word.len(), next)),
                );
            } else if !JOINING_WORDS.contains(&word) {
                return Some(month_called(word).map_or(Part::Other, Part::Month));
            }
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_day_is_read_in_any_usual_spelling() {
        #[rustfmt::skip]
        let spellings = [
            "2021-05-03T23:30:00-08:00", "2021/5/3", "D:20210503083000Z", "20210503", "3.5.2021",
            "Mon, 03 May 2021 08:30:00 +0000", "By Ada, May 3rd, 2021 at 8", "3rd of MAY 2021",
            "3. Mai 2021", "3 de mayo de 2021", "3 мая 2021 г.", "3 maja 2021", "3 Μαΐου 2021",
            "3. toukokuuta 2021", "2021. május 3.", "2021年5月3日", "2021년 5월 3일", "12:30, 3 May 2021",
        ];
        for text in spellings {
            assert_eq!(Day::first_in(text), Day::new(2021, 5, 3), "{text}");
        }
    }

    #[test]
    fn what_is_no_certain_day_gives_none() {
        #[rustfmt::skip]
        let texts = [
            "May 2021", "3 May", "2021-02-29", "03/05/2021", "1970-01-01", "0001-01-01", "1620030600",
            "3 marks 2021", "2021 10:12", "2021 5 12:30", "",
        ];
        for text in texts {
            assert_eq!(Day::first_in(text), None, "{text}");
        }
    }

    #[test]
    fn slashes_are_read_by_the_order_or_by_what_is_possible() {
        assert_eq!(Day::first_by("03/05/2021", Order::DayFirst), Day::new(2021, 5, 3));
        assert_eq!(Day::first_by("03/05/2021", Order::MonthFirst), Day::new(2021, 3, 5));
        assert_eq!(Day::first_by("05/23/2021", Order::DayFirst), Day::new(2021, 5, 23));
    }
}
