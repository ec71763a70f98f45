//! Measures as small whole numbers, which the trees compare sixteen at a time.

/// The value of a feature.
pub(super) type Level = i8;

pub(super) const FULL: f32 = Level::MAX as f32;

/// From 0 for none of `whole` to 127 for all of it.
#[inline]
pub(super) fn share(part: f32, whole: f32) -> Level {
    (part * (FULL / whole.max(1.0))) as Level
}

/// Four steps for each doubling of one more than `amount`.
#[inline]
pub(super) fn size(amount: f32) -> Level {
    // A float's exponent and first two bits are a logarithm that no processor rounds otherwise.
    const SHIFT: u32 = f32::MANTISSA_DIGITS - 3;
    (((amount + 1.0).to_bits() - 1f32.to_bits()) >> SHIFT) as Level
}

/// The [`size`] of `amount`, with its sign.
#[inline]
pub(super) fn signed_size(amount: f32) -> Level {
    if amount < 0.0 { -size(-amount) } else { size(amount) }
}
