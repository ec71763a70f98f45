//! A sheet's numbers as its cells show them. A date is written as 2031-05-03 in any format.

use std::borrow::Cow;

use ssfmt::ast::{DatePart, FormatPart};
use ssfmt::{DateSystem, FormatOptions};

/// Excel keeps no more, and what is beyond them is the noise of binary fractions.
const SIGNIFICANT_DIGITS: usize = 15;
/// Excel allows no longer one.
const MAX_CODE_BYTES: usize = 1020;
/// Beyond these, a number is written with an exponent or all its digits, whatever its format.
const FORMATTED: std::ops::Range<f64> = 1e-9..1e15;
/// The days from 1900 to the end of 9999.
const DAYS: std::ops::Range<f64> = 0.0..2_958_466.0;
const HALF_SECOND: f64 = 0.5 / 86_400.0;

#[derive(Clone, Default)]
pub(super) struct NumberFormat(Option<ssfmt::NumberFormat>);

impl NumberFormat {
    pub(super) fn of(code: &str) -> Self {
        let parsed = (code.len() <= MAX_CODE_BYTES).then(|| ssfmt::NumberFormat::parse(code).ok());
        let Some(format) = parsed.flatten() else { return Self::default() };
        let parts = format.sections().first().map_or(&[][..], |section| &section.parts);
        let has = |wanted: fn(&DatePart) -> bool| {
            parts.iter().any(|part| matches!(part, FormatPart::DatePart(own) if wanted(own)))
        };
        let has_seconds = has(|part| matches!(part, DatePart::Second | DatePart::Second2));
        let code = match (has(|part| !is_of_time(part)), has(is_of_time)) {
            _ if format.sections().len() == 1 && (parts.is_empty() || format.is_text_format()) => {
                return Self::default();
            }
            (false, _) => return Self(Some(format)),
            (true, false) => "yyyy-mm-dd",
            (true, true) if has_seconds => "yyyy-mm-dd hh:mm:ss",
            (true, true) => "yyyy-mm-dd hh:mm",
        };
        Self(ssfmt::NumberFormat::parse(code).ok())
    }

    /// One of those that a file need not spell out.
    pub(super) fn built_in(id: u32) -> Self {
        Self::of(match id {
            // What these look like depends on the country.
            5 | 6 | 41 | 42 => "#,##0",
            7 | 8 | 43 | 44 => "#,##0.00",
            32 | 33 => "h:mm:ss",
            27..=36 | 50..=58 => "yyyy-mm-dd",
            47 => "mm:ss.0",
            _ => ssfmt::format_code_from_id(id).unwrap_or("General"),
        })
    }

    /// `stored` is the number as the file spells it.
    pub(super) fn show<'v>(&self, stored: &'v str, counts_from_1904: bool) -> Cow<'v, str> {
        let is_short = stored.len() <= SIGNIFICANT_DIGITS && !stored.ends_with(".0");
        if self.0.is_none() && is_short && !stored.contains(['e', 'E']) {
            return stored.into();
        }
        let Some(number) = stored.trim().parse().ok().filter(|own: &f64| own.is_finite()) else {
            return stored.into();
        };
        let is_usual = number == 0.0 || FORMATTED.contains(&number.abs());
        let shown = self
            .0
            .as_ref()
            .filter(|_| is_usual)
            .and_then(|format| formatted(format, number, counts_from_1904));
        shown.unwrap_or_else(|| general(number)).into()
    }
}

/// `None` for a date that there is not.
fn formatted(format: &ssfmt::NumberFormat, number: f64, counts_from_1904: bool) -> Option<String> {
    let date_system = if counts_from_1904 { DateSystem::Date1904 } else { DateSystem::Date1900 };
    let options = FormatOptions { date_system, ..FormatOptions::default() };
    let first = &format.sections().first()?.metadata;
    let shown = if format.sections().iter().all(|section| section.parts.is_empty())
        && format.sections().len() > 1
    {
        String::new()
    } else if !format.is_date_format() {
        // Excel rounds the decimal that was typed, and 1.005 is a little less in binary.
        format.format(
            if number.fract() == 0.0 { number } else { number * (1.0 + 4.0 * f64::EPSILON) },
            &options,
        )
    } else if number < 0.0 && first.has_elapsed_time {
        format!("-{}", formatted(format, -number, false)?)
    } else {
        // The library would round the last moment of a day up to 00:00, and keep the day.
        let is_midnight =
            first.max_subsecond_precision.is_none() && number.ceil() - number < HALF_SECOND;
        format.format(
            Some(if is_midnight { number.ceil() } else { number })
                .filter(|own| DAYS.contains(own))?,
            &options,
        )
    };
    let is_zero = !shown.contains(|c| ('1'..='9').contains(&c)) && shown.contains('0');
    Some(crate::document::one_line(if is_zero { shown.trim_start_matches('-') } else { &shown }))
}

fn is_of_time(part: &DatePart) -> bool {
    use DatePart::*;
    matches!(part, Hour | Hour2 | Minute | Minute2 | Second | Second2 | SubSecond(_))
}

fn general(number: f64) -> String {
    /// Smaller and larger numbers would be mostly zeros.
    const SPELT_OUT: std::ops::Range<f64> = 1e-9..1e21;
    let rounded = format!("{number:.*e}", SIGNIFICANT_DIGITS - 1).parse().unwrap_or(number);
    let number = if number.fract() == 0.0 { number } else { rounded };
    if number == 0.0 || SPELT_OUT.contains(&number.abs()) {
        number.to_string()
    } else {
        format!("{number:E}")
    }
}
