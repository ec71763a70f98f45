//! A vectorised search for the first few bytes of a pattern.
//!
//! Markers are short and start with common bytes, as in `<[Pp]>` or `<h[1-3]`. The regex engine's
//! own prefilters are a quarter as fast on those.

use wide::u8x16;

use crate::text::scan::{bits, equals, lane};

/// A text of this many bytes has whole blocks enough to make up for the slow search of its tail.
pub(super) const WORTHWHILE: usize = 256;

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
    pub(super) fn find(&self, bytes: &[u8], mut from: usize) -> Option<usize> {
        let [a, b, c] = self
            .probes
            .map(|probe| bytes.get(from + probe.offset..).unwrap_or_default().as_chunks::<64>().0);
        for ((a, b), c) in a.iter().zip(b).zip(c) {
            let test = |i: usize, block: &[u8; 64], at: usize| {
                equals(lane(block, at) | u8x16::splat(self.probes[i].loose), self.probes[i].value)
            };
            let hits = [0, 16, 32, 48].map(|at| test(0, a, at) & test(1, b, at) & test(2, c, at));
            if (hits[0] | hits[1] | hits[2] | hits[3]).any() {
                let mut mask = bits(|at| hits[at / 16]);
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
