//! A vectorised search for the first few bytes of a pattern.
//!
//! Markers are short and start with common bytes, as in `<[Pp]>` or `<h[1-3]`. The regex engine's
//! own prefilters are a quarter as fast on those.

use std::array::from_fn;

use crate::prefetch;
use crate::text::scan::{bits, lane};

/// A text of this many bytes has whole blocks enough to make up for the slow search of its tail.
pub(super) const WORTHWHILE: usize = 256;

/// Each hit stops the scan, and with it the processor's own reading ahead.
const READ_AHEAD: usize = 2048;

/// Which ASCII bytes one place of a pattern accepts, a bit for each.
pub(super) type ByteSet = u128;

/// Accepts each byte of a set, and perhaps a few more, in two instructions.
#[derive(Clone, Copy)]
struct Probe {
    offset: usize,
    /// The bits in which the members differ.
    loose: u8,
    value: u8,
}

pub(super) struct Prefix {
    sets: Vec<ByteSet>,
    probes: [Probe; 3],
}

impl Prefix {
    /// `None` unless two places are narrow enough to be worth the scan.
    pub(super) fn new(sets: Vec<ByteSet>) -> Option<Self> {
        let probe = |(offset, &set): (usize, &ByteSet)| {
            let members = (0..128_u8).filter(|byte| set >> byte & 1 == 1);
            let (any, all) = members.fold((0, 0xff), |(any, all), byte| (any | byte, all & byte));
            Probe { offset, loose: any ^ all, value: any }
        };
        let narrow: Vec<_> =
            sets.iter().enumerate().map(probe).filter(|p| p.loose.count_ones() <= 2).collect();
        let (&first, &last) = (narrow.first()?, narrow[1..].last()?);
        Some(Self { probes: [first, narrow[narrow.len() / 2], last], sets })
    }

    pub(super) fn len(&self) -> usize {
        self.sets.len()
    }

    #[inline]
    fn is_at(&self, bytes: &[u8], at: usize) -> bool {
        bytes.get(at..at + self.len()).is_some_and(|found| {
            found.iter().zip(&self.sets).all(|(&byte, set)| byte < 128 && set >> byte & 1 == 1)
        })
    }

    /// The first place from `from` on where the prefix stands.
    #[inline]
    pub(super) fn find(&self, bytes: &[u8], from: usize) -> Option<usize> {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            #[target_feature(enable = "avx2")]
            fn with_avx2(prefix: &Prefix, bytes: &[u8], from: usize) -> Option<usize> {
                prefix.scan(bytes, from)
            }
            // SAFETY: the processor has just been asked whether it has AVX2.
            return unsafe { with_avx2(self, bytes, from) };
        }
        self.scan(bytes, from)
    }

    #[inline(always)]
    fn scan(&self, bytes: &[u8], mut from: usize) -> Option<usize> {
        let [a, b, c] = self
            .probes
            .map(|probe| bytes.get(from + probe.offset..).unwrap_or_default().as_chunks::<64>().0);
        for ((a, b), c) in a.iter().zip(b).zip(c) {
            prefetch(a, READ_AHEAD);
            // Plain loops, which the compiler gives the widest vectors that it may use.
            let test = |i: usize, byte: u8| byte | self.probes[i].loose == self.probes[i].value;
            let hits: [u8; 64] =
                from_fn(|at| u8::MAX * u8::from(test(0, a[at]) & test(1, b[at]) & test(2, c[at])));
            if hits.iter().fold(0, |any, hit| any | hit) != 0 {
                let mut mask = bits(|at| lane(&hits, at));
                while mask != 0 {
                    let at = from + mask.trailing_zeros() as usize;
                    if self.is_at(bytes, at) {
                        return Some(at);
                    }
                    mask &= mask - 1;
                }
            }
            from += 64;
        }
        (from..bytes.len()).find(|&at| self.is_at(bytes, at))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_trying_every_place() {
        let mut rng = fastrand::Rng::with_seed(3);
        let alphabet = b"<>pP13\xbc";
        for _ in 0..3000 {
            let mut pick = |among: usize| alphabet[rng.usize(..among)];
            let sets: Vec<ByteSet> =
                (0..pick(7) % 4 + 2).map(|_| 1 << pick(6) | 1 << pick(6)).collect();
            let bytes: Vec<u8> = (0..2 * usize::from(pick(7))).map(|_| pick(7)).collect();
            let Some(prefix) = Prefix::new(sets) else { continue };
            let from = rng.usize(..=bytes.len());
            assert_eq!(
                prefix.find(&bytes, from),
                (from..bytes.len()).find(|&at| prefix.is_at(&bytes, at))
            );
        }
    }
}
