//! What is written from a document's blocks. `ROUNDS=1000000` makes the seeded tests a fuzzer.

mod markdown;
mod passages;

fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("ROUNDS").map_or(3000, |rounds| rounds.parse().unwrap())
}

/// Up to `most` of `pieces`, which `¦` parts.
fn soup(rng: &mut fastrand::Rng, pieces: &str, most: usize) -> String {
    let pieces = Vec::from_iter(pieces.split('¦'));
    String::from_iter((0..rng.usize(..=most)).map(|_| pieces[rng.usize(..pieces.len())]))
}
