//! The text algorithms of rubricate: `&str` in, byte ranges out.
//!
//! ```
//! use rubricate_core::sentences::Splitter;
//!
//! let text = "Dr. Okafor opened the clinic. It was busy.";
//! let splitter = Splitter::default();
//! let first = splitter.split(text).next().unwrap();
//! assert_eq!(&text[first], "Dr. Okafor opened the clinic.");
//! ```

pub mod delimited;
pub mod document;
pub mod jsonl;
mod lazy;
mod lexicon;
pub mod matching;
pub mod readers;
pub mod sentences;
mod text;
pub mod titles;
mod weights;

pub use text::{CodePoints, Language};
pub use weights::WeightsError;

/// Byte offsets into the text that was searched. Both lie on character boundaries.
pub type Span = std::ops::Range<usize>;

/// Asks for the byte at `ahead` to be brought into the cache. It may lie past the end of `bytes`.
#[inline(always)]
pub fn prefetch(bytes: &[u8], ahead: usize) {
    let address = bytes.as_ptr().wrapping_add(ahead);
    // SAFETY: a prefetch is a hint, which reads nothing and cannot fault, whatever the address.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    // SAFETY: the same.
    #[cfg(target_arch = "aarch64")]
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
}
