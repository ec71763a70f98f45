//! What a page repeats: its cards and posts, its prices, and the same words in several places.

use foldhash::{HashMap, HashMapExt};

use super::outline::{Outline, ROOT, greatest};
use crate::readers::html::page::Page;

/// A group that so many others resemble is a card.
const MIN_CARDS: u32 = 3;
/// A card's parts are cards themselves if there are so many of them for each.
const MIN_INNER_CARDS: u32 = 2;
/// A longer line that names a sum of money is a sentence.
const MAX_PRICE_BYTES: usize = 80;
const CURRENCIES: [char; 12] = ['$', '£', '¥', '€', '₹', '₽', '₩', '₺', '₴', '₪', '￥', '円'];

/// All the cards that fill one slot.
#[derive(Clone, Copy, Default)]
pub(super) struct Deck {
    pub(super) cards: f32,
    pub(super) runs: f32,
    pub(super) bytes: f32,
    pub(super) link_bytes: f32,
    pub(super) images: f32,
    pub(super) prices: f32,
}

pub(super) struct Cards {
    /// For each group, the card that it is or is in.
    pub(super) of_group: Vec<Option<usize>>,
    /// By their slots.
    pub(super) decks: Vec<Deck>,
    /// The slot of the deck with most text.
    pub(super) largest: usize,
    /// The lines of the page that are prices.
    pub(super) prices: f32,
}

impl Cards {
    pub(super) fn of(page: &Page, outline: &Outline) -> Self {
        let uses = |group: usize| outline.slot_uses[outline.groups[group].slot];
        let of_group = outline.inherited(None, |outer, at, _| {
            let least = outer.map_or(MIN_CARDS, |card| MIN_INNER_CARDS * uses(card));
            if uses(at) >= least { Some(at) } else { outer }
        });
        let is_price: Vec<_> = outline.texts(page).map(is_price).collect();
        let prices = outline.sums(|at, _| is_price[at].into());
        let mut decks = vec![Deck::default(); outline.slot_uses.len()];
        for (at, card) in outline.groups.iter().enumerate() {
            if of_group[at] == Some(at) {
                let deck = &mut decks[card.slot];
                deck.cards += 1.0;
                deck.runs += card.runs;
                deck.bytes += card.bytes;
                deck.link_bytes += card.link_bytes;
                deck.images += card.images;
                deck.prices += prices[at].min(1.0);
            }
        }
        let largest = greatest(&Vec::from_iter(decks.iter().map(|deck| deck.bytes)));
        Self { of_group, decks, largest, prices: prices[ROOT] }
    }
}

pub(super) fn is_price(text: &str) -> bool {
    text.len() <= MAX_PRICE_BYTES
        && (if text.is_ascii() {
            text.as_bytes().contains(&b'$')
        } else {
            text.contains(CURRENCIES)
        })
        && text.bytes().any(|byte| byte.is_ascii_digit())
}

/// For each line, the first that has the same text, and for each such first line how many have.
pub(super) fn repeats(page: &Page, outline: &Outline) -> (Vec<usize>, Vec<f32>) {
    let mut seen = HashMap::with_capacity(outline.lines.len());
    let mut counts = vec![0.0; outline.lines.len()];
    let firsts = outline.texts(page).enumerate().map(|(at, text)| {
        let first = *seen.entry(text).or_insert(at);
        counts[first] += 1.0;
        first
    });
    (firsts.collect(), counts)
}
