//! Finds interesting bytes 64 at a time, with SSE2 on x86-64 and NEON on aarch64.

use wide::u8x16;

use crate::Span;

/// How many bytes are tested at once.
pub(crate) const LANE: usize = 16;

/// A block and the byte after it, so that a test can look at pairs. Zeros pad the last one.
pub(crate) type Window = [u8; 65];

#[inline(always)]
pub(crate) fn lane(bytes: &[u8], at: usize) -> u8x16 {
    u8x16::from_array(bytes[at..at + 16].try_into().expect("the slice has 16 bytes"))
}

#[inline(always)]
pub(crate) fn equals(lane: u8x16, byte: u8) -> u8x16 {
    lane.simd_eq(u8x16::splat(byte))
}

#[inline(always)]
pub(crate) fn within(lane: u8x16, low: u8, high: u8) -> u8x16 {
    let shifted = lane - u8x16::splat(low);
    shifted.min(u8x16::splat(high - low)).simd_eq(shifted)
}

/// The letters and digits of ASCII.
#[inline(always)]
pub(crate) fn alphanumeric(lane: u8x16) -> u8x16 {
    const LOWER_CASE_BIT: u8 = 0x20;
    within(lane | u8x16::splat(LOWER_CASE_BIT), b'a', b'z') | within(lane, b'0', b'9')
}

#[inline(always)]
pub(crate) fn any_of(lane: u8x16, bytes: &[u8]) -> u8x16 {
    bytes.iter().fold(u8x16::splat(0), |any, &byte| any | equals(lane, byte))
}

/// The first offset from `at` on whose byte `select` picks, or the length.
///
/// Most searches end within a few bytes, where a call of `memchr` costs more than it saves.
#[inline(always)]
pub(crate) fn find(bytes: &[u8], mut at: usize, select: impl Fn(u8x16) -> u8x16) -> usize {
    while at + LANE <= bytes.len() {
        let mask = select(lane(bytes, at)).to_bitmask();
        if mask != 0 {
            return at + mask.trailing_zeros() as usize;
        }
        at += LANE;
    }
    let (mut padded, rest) = ([0; LANE], bytes.get(at..).unwrap_or_default());
    padded[..rest.len()].copy_from_slice(rest);
    let mask = select(u8x16::from_array(padded)).to_bitmask();
    (at + mask.trailing_zeros() as usize).min(bytes.len())
}

/// One bit for each byte of a block: the top bit of what `test` gives for the lane at an offset.
#[inline(always)]
pub(crate) fn bits(test: impl Fn(usize) -> u8x16) -> u64 {
    (0..4).fold(0, |mask, i| mask | u64::from(test(16 * i).to_bitmask()) << (16 * i))
}

/// Whether the window holds a byte outside ASCII.
#[inline(always)]
pub(crate) fn has_high_bytes(window: &Window) -> bool {
    (lane(window, 0) | lane(window, 16) | lane(window, 32) | lane(window, 48)).to_bitmask() != 0
}

#[cfg(test)]
thread_local! {
    /// How many blocks this thread has scanned, so that a test can count work.
    pub(crate) static BLOCKS_SCANNED: std::cell::Cell<usize> = const { std::cell::Cell::new(0) };
}

#[inline(always)]
fn select_block(bytes: &[u8], select: impl Fn(&Window) -> u64) -> u64 {
    #[cfg(test)]
    BLOCKS_SCANNED.set(BLOCKS_SCANNED.get() + 1);
    let mut padded;
    select(match bytes.first_chunk() {
        Some(window) => window,
        None => {
            padded = [0; 65];
            padded[..bytes.len()].copy_from_slice(bytes);
            &padded
        }
    })
}

/// How many bytes of `text` `select` picks, which must leave out zero.
#[inline(always)]
pub(crate) fn count(text: &str, select: impl Fn(u8x16) -> u8x16) -> usize {
    let block =
        |base| select_block(&text.as_bytes()[base..], |window| bits(|at| select(lane(window, at))));
    (0..text.len()).step_by(64).map(|base| block(base).count_ones() as usize).sum()
}

/// Calls `found` with each run of the bytes that `select` picks, which must leave out zero.
#[inline(always)]
pub(crate) fn runs(bytes: &[u8], select: impl Fn(u8x16) -> u8x16, mut found: impl FnMut(Span)) {
    let (mut open, mut carry) = (None, 0);
    for base in (0..=bytes.len()).step_by(64) {
        let mask = select_block(&bytes[base..], |window| bits(|at| select(lane(window, at))));
        let mut edges = mask ^ (mask << 1 | carry);
        carry = mask >> 63;
        while edges != 0 {
            let at = base + edges.trailing_zeros() as usize;
            edges &= edges - 1;
            match open.take() {
                Some(start) => found(start..at),
                None => open = Some(at),
            }
        }
    }
}

/// Walks over the offsets that a block test selects.
#[derive(Default)]
pub(crate) struct Cursor {
    /// The end of the block that `mask` describes.
    end: usize,
    mask: u64,
}

impl Cursor {
    /// The first selected offset at or after `from`, which must not decrease between calls.
    #[inline(always)]
    pub(crate) fn seek(
        &mut self,
        bytes: &[u8],
        mut from: usize,
        select: impl Fn(&Window) -> u64,
    ) -> Option<usize> {
        while from < bytes.len() {
            if from >= self.end {
                self.mask = select_block(&bytes[from..], &select);
                self.end = from + 64;
            }
            let ahead = self.mask >> (from + 64 - self.end);
            if ahead != 0 {
                return Some(from + ahead.trailing_zeros() as usize).filter(|&at| at < bytes.len());
            }
            from = self.end;
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_agree_with_split() {
        let mut rng = fastrand::Rng::with_seed(2);
        for length in 0..400 {
            let bytes: Vec<u8> = (0..length).map(|_| rng.u8(..6)).collect();
            let mut found = Vec::new();
            runs(&bytes, |lane| within(lane, 1, 5), |run| found.push(&bytes[run]));
            assert!(found.into_iter().eq(bytes.split(|&b| b == 0).filter(|run| !run.is_empty())));
        }
    }

    #[test]
    fn agrees_with_a_byte_loop() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let bytes: Vec<u8> = (0..rng.usize(..300)).map(|_| rng.u8(..)).collect();
            let low = rng.u8(..);
            let high = low.saturating_add(rng.u8(..20));
            let (mut cursor, mut from) = (Cursor::default(), 0);
            loop {
                let found = cursor.seek(&bytes, from, |w| bits(|i| within(lane(w, i), low, high)));
                assert_eq!(found, (from..bytes.len()).find(|&i| (low..=high).contains(&bytes[i])));
                let Some(at) = found else { break };
                from = at + rng.usize(1..90);
            }
        }
    }
}
