//! The numbers of a list's items. A text may refer to an item by its number, so they are kept.

/// A list's later items are numbered with digits, as their letters grow with their number.
const MAX_LETTERED: u32 = 4000;
const LETTERS: u32 = 26;
/// Each item repeats it.
const MAX_PATTERN_BYTES: usize = 100;
pub(super) const LEVELS: usize = 9;
#[rustfmt::skip]
const ROMAN: [(u32, &str); 13] = [
    (1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"), (50, "l"), (40, "xl"),
    (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i"),
];

/// `number` in the numerals whose first is `one`: `1`, `01`, `a`, `A`, `i`, `I`, or none at all.
pub fn numeral(number: u32, one: &str) -> String {
    let numeral = match one {
        "" => return String::new(),
        "01" => return format!("{number:02}"),
        _ if !(1..MAX_LETTERED).contains(&number) => return number.to_string(),
        "a" | "A" => {
            let letter = char::from(b'a' + ((number - 1) % LETTERS) as u8);
            letter.to_string().repeat(number.div_ceil(LETTERS) as usize)
        }
        "i" | "I" => roman(number),
        _ => return number.to_string(),
    };
    if one.starts_with(char::is_uppercase) { numeral.to_uppercase() } else { numeral }
}

fn roman(mut number: u32) -> String {
    let mut numeral = String::new();
    for (value, letters) in ROMAN {
        numeral.push_str(&letters.repeat((number / value) as usize));
        number %= value;
    }
    numeral
}

/// How one level of a list is numbered.
#[derive(Clone, Default)]
pub(super) struct Level {
    /// As for [`numeral`].
    pub(super) one: String,
    /// With `%1` for the number at the first level, and so on. Empty for a bullet.
    pub(super) pattern: String,
    pub(super) start: u32,
}

pub(super) type Levels = [Level; LEVELS];

/// Where a list has got to at each level.
#[derive(Clone, Copy, Default)]
pub(super) struct Counters([Option<u32>; LEVELS]);

impl Counters {
    /// Makes `number` that of the next item at `level`.
    pub(super) fn restart(&mut self, level: usize, number: u32) {
        self.0[level] = Some(number.wrapping_sub(1));
    }

    /// The label of the next item at `level`, from 0.
    pub(super) fn next(&mut self, levels: &Levels, level: usize) -> String {
        self.0[level] =
            Some(self.0[level].map_or(levels[level].start, |last| last.wrapping_add(1)));
        self.0[level + 1..].fill(None);
        let mut label = crate::text::head(&levels[level].pattern, MAX_PATTERN_BYTES).to_owned();
        for (place, (own, count)) in levels.iter().zip(&mut self.0).enumerate().take(level + 1) {
            if label.contains('%') {
                let number = numeral(*count.get_or_insert(own.start), &own.one);
                label = label.replace(&format!("%{}", place + 1), &number);
            }
        }
        crate::document::one_line(&label)
    }
}
