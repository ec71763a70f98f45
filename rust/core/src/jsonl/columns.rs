//! Columns that grow by one JSON value at a time, laid out as Arrow has them.

use foldhash::HashMap;

use super::scanner::{Number, Scanner};

/// A float may round a whole number past this.
const MAX_EXACT_FLOAT: u64 = 1 << 53;

/// Values of one type, any of which may be missing.
pub struct Column {
    /// For each row, whether it has a value.
    pub is_present: Vec<bool>,
    /// They have a place for the missing rows too.
    pub values: Values,
}

/// A column's values, by its type.
pub enum Values {
    /// Every row is missing.
    Nulls,
    /// `true` and `false`.
    Booleans(Vec<bool>),
    /// Numbers without a fraction or an exponent.
    Integers(Vec<i64>),
    /// Any finite numbers.
    Floats(Vec<f64>),
    /// Where each row ends, and the rows' text.
    Strings(Vec<i64>, String),
    /// Where each row ends, and the rows' items.
    Lists(Vec<i32>, Box<Column>),
    /// A column for each key.
    Objects(Fields),
}

/// The columns of objects.
pub struct Fields {
    /// Each with its key.
    pub columns: Vec<(String, Column)>,
    numbers: HashMap<String, usize>,
    /// The key that was read last. Its memory is used again.
    key: String,
}

impl Fields {
    /// The keys must differ.
    pub fn new(columns: Vec<(String, Column)>) -> Self {
        let numbers = columns.iter().enumerate().map(|(at, (key, _))| (key.clone(), at)).collect();
        Self { columns, numbers, key: String::new() }
    }

    /// A column whose key is absent is left short, so that a row costs only what it holds.
    fn push(&mut self, row: usize, scanner: &mut Scanner) -> Option<()> {
        let mut expected = 0; // Keys mostly come in the same order.
        scanner.items(["{", "}"], |scanner| {
            self.key.clear();
            scanner.string(&mut self.key)?;
            scanner.skip_spaces();
            scanner.expect(":")?;
            scanner.skip_spaces();
            let number = match self.columns.get(expected) {
                Some((key, _)) if *key == self.key => expected,
                _ => *self.numbers.get(&self.key)?,
            };
            expected = number + 1;
            let column = &mut self.columns[number].1;
            if column.rows() > row {
                return None; // The object has this key twice.
            }
            column.pad(row);
            column.push(scanner)
        })
    }
}

impl Column {
    /// `values` must have no rows.
    pub fn new(values: Values) -> Self {
        Self { is_present: Vec::new(), values }
    }

    fn rows(&self) -> usize {
        self.is_present.len()
    }

    pub(super) fn push(&mut self, scanner: &mut Scanner) -> Option<()> {
        let row = self.rows();
        if scanner.takes("null") {
            self.pad(row + 1);
            return Some(());
        }
        match &mut self.values {
            Values::Nulls => return None,
            Values::Booleans(values) => {
                let is_true = scanner.takes("true");
                if !is_true {
                    scanner.expect("false")?;
                }
                values.push(is_true);
            }
            Values::Integers(values) => match scanner.number()? {
                Number::Whole(written) => values.push(written.parse().ok()?),
                Number::Decimal(_) => return None,
            },
            Values::Floats(values) => values.push(float(scanner.number()?)?),
            Values::Strings(ends, text) => {
                scanner.string(text)?;
                ends.push(text.len() as i64);
            }
            Values::Lists(ends, items) => {
                scanner.items(["[", "]"], |scanner| items.push(scanner))?;
                ends.push(items.rows() as i32);
            }
            Values::Objects(fields) => fields.push(row, scanner)?,
        }
        self.is_present.push(true);
        Some(())
    }

    /// Adds missing rows until there are `rows`.
    #[inline]
    fn pad(&mut self, rows: usize) {
        if self.rows() == rows {
            return;
        }
        self.is_present.resize(rows, false);
        match &mut self.values {
            Values::Nulls | Values::Objects(_) => {}
            Values::Booleans(values) => values.resize(rows, false),
            Values::Integers(values) => values.resize(rows, 0),
            Values::Floats(values) => values.resize(rows, 0.0),
            Values::Strings(ends, text) => ends.resize(rows, text.len() as i64),
            Values::Lists(ends, items) => ends.resize(rows, items.rows() as i32),
        }
    }

    /// Pads the columns that were left short, at any depth.
    pub(super) fn complete(&mut self) {
        let rows = self.rows();
        match &mut self.values {
            Values::Lists(_, items) => items.complete(),
            Values::Objects(fields) => {
                for (_, column) in &mut fields.columns {
                    column.pad(rows);
                    column.complete();
                }
            }
            _ => {}
        }
    }
}

fn float(number: Number) -> Option<f64> {
    match number {
        Number::Whole(written) => {
            let whole: i64 = written.parse().ok()?;
            (whole.unsigned_abs() <= MAX_EXACT_FLOAT).then_some(whole as f64)
        }
        Number::Decimal(written) => written.parse().ok().filter(|value: &f64| value.is_finite()),
    }
}
