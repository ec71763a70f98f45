//! A number by which a value is known again later, also in another process or release.

use super::{Hints, Kernel};
use crate::errors::Cause;

/// Of a long value, only its length and this much of each end count, so the cost is bounded.
const END_BYTES: usize = 48;
const FNV_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
const FNV_PRIME: u64 = 0x0100_0000_01b3;

pub struct Digest;

impl Kernel for Digest {
    type Input = [u8];
    type Output<'t> = i64;

    fn apply(&self, bytes: &[u8], _: Hints) -> Result<i64, Cause> {
        let (head, rest) = bytes.split_at(bytes.len().min(END_BYTES));
        let tail = &rest[rest.len().saturating_sub(END_BYTES)..];
        let start = FNV_BASIS ^ bytes.len() as u64;
        let step = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(FNV_PRIME);
        Ok(head.iter().chain(tail).fold(start, step).cast_signed())
    }
}
