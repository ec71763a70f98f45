//! What a kernel can give for a row, and how a column of that becomes an Arrow array.

use std::borrow::Cow;
use std::sync::Arc;

use arrow_array::{
    ArrayRef, BooleanArray, Float64Array, Int64Array, LargeStringArray, ListArray, StructArray,
};
use arrow_buffer::{NullBuffer, OffsetBuffer};
use arrow_schema::Field;
use pyo3::prelude::*;
use rubricate_core::prefetch;

use crate::errors::Cause;
use crate::parallel::Control;

const VALUES_AHEAD: usize = 8;
const BYTES_AHEAD: usize = 512;

/// The rows of a column, in the runs that the threads made them in. `None` is null.
pub type Pieces<T> = Vec<Vec<Option<T>>>;

/// The result for one row. A struct implements this with [`field`] and [`structs`], as
/// [`Offsets`] does.
pub trait Value: Send + Sized + for<'py> IntoPyObject<'py> {
    fn array(pieces: Pieces<Self>, control: &Control) -> Result<ArrayRef, Cause>;
}

fn nulls<T>(pieces: &Pieces<T>) -> Option<NullBuffer> {
    let rows = || pieces.iter().flatten();
    rows().any(Option::is_none).then(|| rows().map(Option::is_some).collect())
}

impl Value for bool {
    fn array(pieces: Pieces<Self>, _: &Control) -> Result<ArrayRef, Cause> {
        Ok(Arc::new(BooleanArray::from(pieces.concat())))
    }
}

impl Value for i64 {
    fn array(pieces: Pieces<Self>, _: &Control) -> Result<ArrayRef, Cause> {
        Ok(Arc::new(Int64Array::from_iter(pieces.into_iter().flatten())))
    }
}

impl Value for f64 {
    fn array(pieces: Pieces<Self>, _: &Control) -> Result<ArrayRef, Cause> {
        Ok(Arc::new(Float64Array::from_iter(pieces.into_iter().flatten())))
    }
}

impl Value for Cow<'_, str> {
    /// Each string is copied once, on all threads.
    fn array(pieces: Pieces<Self>, control: &Control) -> Result<ArrayRef, Cause> {
        let nulls = nulls(&pieces);
        let mut offsets = Vec::with_capacity(1 + pieces.iter().map(Vec::len).sum::<usize>());
        let (mut total, mut sizes) = (0, Vec::new());
        offsets.push(0);
        for piece in &pieces {
            let before = total;
            offsets.extend(piece.iter().map(|value| {
                total += value.as_deref().map_or(0, str::len);
                total as i64
            }));
            sizes.push(total - before);
        }
        let mut bytes = Vec::<u8>::with_capacity(total);
        let mut rest = &mut bytes.spare_capacity_mut()[..total];
        let targets =
            sizes.into_iter().map(|size| rest.split_off_mut(..size).expect("the sizes add up"));
        control.map(pieces.into_iter().zip(targets).collect(), |(piece, mut target)| {
            for (at, value) in piece.iter().enumerate() {
                // Slices of the input have left the cache since they were found.
                if let Some(Some(later)) = piece.get(at + VALUES_AHEAD) {
                    (0..later.len().min(BYTES_AHEAD))
                        .step_by(64)
                        .for_each(|line| prefetch(later.as_bytes(), line));
                }
                let Some(value) = value else { continue };
                let own = target.split_off_mut(..value.len()).expect("the lengths add up");
                own.write_copy_of_slice(value.as_bytes());
            }
        })?;
        // SAFETY: the targets tile the first `total` bytes, and each piece filled its own.
        unsafe { bytes.set_len(total) };
        // SAFETY: the bytes are whole `str`s end to end, the offsets are their running lengths,
        // and there is one offset and one null bit for each row.
        let array = unsafe {
            LargeStringArray::new_unchecked(OffsetBuffer::new(offsets.into()), bytes.into(), nulls)
        };
        Ok(Arc::new(array))
    }
}

impl<T: Value> Value for Option<T> {
    fn array(pieces: Pieces<Self>, control: &Control) -> Result<ArrayRef, Cause> {
        let flat = |piece: Vec<Option<Self>>| piece.into_iter().map(Option::flatten).collect();
        T::array(pieces.into_iter().map(flat).collect(), control)
    }
}

impl<T: Value> Value for Vec<T> {
    fn array(pieces: Pieces<Self>, control: &Control) -> Result<ArrayRef, Cause> {
        let lengths = || pieces.iter().flatten().map(|list| list.as_ref().map_or(0, Vec::len));
        if i32::try_from(lengths().sum::<usize>()).is_err() {
            return Err(
                "the result has over 2,147,483,647 values; process the column in parts".into()
            );
        }
        let (offsets, nulls) = (OffsetBuffer::from_lengths(lengths()), nulls(&pieces));
        let items = control.map(pieces, |piece| {
            let mut items = Vec::with_capacity(piece.iter().flatten().map(Vec::len).sum());
            for list in piece.into_iter().flatten() {
                items.extend(list.into_iter().map(Some));
            }
            items
        })?;
        let values = T::array(items, control)?;
        let field = Field::new_list_field(values.data_type().clone(), true);
        Ok(Arc::new(ListArray::new(field.into(), offsets, values, nulls)))
    }
}

/// The array of one field of a column of structs.
pub fn field<'a, S, T: Value>(
    pieces: &'a Pieces<S>,
    control: &Control,
    get: impl Fn(&'a S) -> Option<T>,
) -> Result<ArrayRef, Cause> {
    let own = |piece: &'a Vec<Option<S>>| piece.iter().map(|row| get(row.as_ref()?)).collect();
    T::array(pieces.iter().map(own).collect(), control)
}

/// The array of a column of structs, from its named fields.
pub fn structs<S, const N: usize>(pieces: &Pieces<S>, fields: [(&str, ArrayRef); N]) -> ArrayRef {
    let schema =
        fields.iter().map(|(name, array)| Field::new(*name, array.data_type().clone(), true));
    let schema = schema.collect();
    Arc::new(StructArray::new(schema, fields.map(|(_, array)| array).into(), nulls(pieces)))
}

/// A start and an end in code points. Python sees a tuple.
#[derive(IntoPyObject)]
pub struct Offsets(pub usize, pub usize);

impl Value for Offsets {
    fn array(pieces: Pieces<Self>, control: &Control) -> Result<ArrayRef, Cause> {
        let starts = field(&pieces, control, |&Self(start, _)| Some(start as i64))?;
        let ends = field(&pieces, control, |&Self(_, end)| Some(end as i64))?;
        Ok(structs(&pieces, [("start", starts), ("end", ends)]))
    }
}
