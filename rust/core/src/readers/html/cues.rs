//! What an element's tag and the words of its class, id and role say that it is for.

use wide::u8x16;

use crate::lazy::Lazy;
use crate::readers::html::page::Element;
use crate::readers::html::tags::Tag;
use crate::text::scan::within;

/// A kind of page part.
#[derive(Clone, Copy)]
pub(super) enum Cue {
    Content,
    Story,
    Lead,
    Comment,
    Reply,
    Related,
    Sharing,
    Side,
    Aside,
    Menu,
    Footer,
    Header,
    Byline,
    Author,
    Caption,
    Promotion,
    Notice,
    Form,
    Hidden,
    Product,
    Details,
    Price,
    Review,
    Filter,
    Results,
    Title,
    Article,
    Main,
    List,
    Table,
    Code,
    Quote,
    Item,
}

pub(super) const CUE_COUNT: usize = Cue::Item as usize + 1;

/// Only the first [`KEY_LETTERS`] letters of a word count, so it also stands for its compounds.
const WORDS: &[(Cue, &str)] = &[
    (Cue::Content, "content body text main inhalt contenu texte texto prose rich richtext rte"),
    (Cue::Content, "markdown bodytext wysiwyg paragraph description"),
    (Cue::Story, "article entry post story hentry artikel beitrag blogpost postbody document"),
    (Cue::Story, "message answer question recipe"),
    (Cue::Lead, "lead intro introduction summary abstract standfirst subtitle subhead dek chapo"),
    (Cue::Comment, "comment kommentar comentario disqus"),
    (Cue::Reply, "reply replies discussion"),
    (Cue::Related, "related recommended similar popular trending more teaser latest"),
    (Cue::Related, "recent next prev previous excerpt readmore outbrain taboola suggested"),
    (Cue::Related, "upsell upsells carousel slider ticker also"),
    (Cue::Sharing, "share sharing shared shariff social sociable facebook twitter follow like"),
    (Cue::Sharing, "likes print tools toolbar actions rating vote feedback"),
    (Cue::Side, "sidebar side aside widget rail complementary secondary marginal"),
    (Cue::Menu, "menu nav navi navbar navigation breadcrumb pagination pager submenu dropdown"),
    (Cue::Menu, "toc skip search tabs"),
    (Cue::Footer, "footer foot bottom copyright legal imprint colophon disclaimer contact kontakt"),
    (Cue::Header, "header head masthead banner hero topbar logo branding"),
    (Cue::Byline, "meta metadata postmeta byline date time timestamp published posted updated"),
    (Cue::Byline, "tags categories cat keywords topics info datum"),
    (Cue::Author, "author autor bio about profile avatar user username vcard signature"),
    (Cue::Caption, "caption credit credits figure photo image img picture gallery media video"),
    (Cue::Caption, "bild foto"),
    (Cue::Promotion, "ad ads advert sponsor promo promotion newsletter subscribe signup cta"),
    (Cue::Promotion, "donate donation paywall abo werbung anzeige affiliate"),
    (Cue::Notice, "cookie consent gdpr modal popup overlay dialog alertdialog"),
    (Cue::Form, "form login register password button btn cart basket"),
    (Cue::Hidden, "hidden hide invisible sr visually tooltip noscript nocontent noprint"),
    (Cue::Product, "product pdp sku"),
    (Cue::Details, "detail spec specs specification feature faq accordion overview benefit"),
    (Cue::Price, "price pricing money amount preis prix precio"),
    (Cue::Review, "review testimonial yotpo"),
    (Cue::Filter, "filter facet facets refine sort sorting swatch option variant"),
    (Cue::Results, "card cards grid list listing result collection tile catalog plp archive"),
    (Cue::Title, "title name heading headline"),
];

const KEY_LETTERS: usize = 6;
const LOWER_CASE: u64 = u64::from_le_bytes([0x20; 8]);
const SLOT_BITS: u32 = 11;
/// Longer lists of classes are styling, or a post's topics.
const NAME_BYTES: usize = 48;

/// A set of cues.
#[derive(Clone, Copy, Default)]
pub(super) struct Cues(u64);

impl Cues {
    /// Parts that stand around an article.
    pub(super) const FURNITURE: Self = Self::of(&[
        Cue::Comment,
        Cue::Reply,
        Cue::Related,
        Cue::Sharing,
        Cue::Side,
        Cue::Aside,
        Cue::Menu,
        Cue::Footer,
        Cue::Promotion,
        Cue::Notice,
    ]);

    pub(super) const fn of(cues: &[Cue]) -> Self {
        match cues {
            [] => Self(0),
            [first, rest @ ..] => Self(1 << *first as u32 | Self::of(rest).0),
        }
    }

    pub(super) const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(super) const fn without(self, cue: Cue) -> Self {
        Self(self.0 & !Self::of(&[cue]).0)
    }

    pub(super) fn has(self, cue: Cue) -> bool {
        self.meets(Self::of(&[cue]))
    }

    pub(super) fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Each cue as a number below [`CUE_COUNT`].
    pub(super) fn numbers(self) -> impl Iterator<Item = usize> {
        set_bits(self.0)
    }
}

fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}

/// What an element is called.
#[derive(Clone, Copy, Default)]
pub(super) struct Naming {
    pub(super) cues: Cues,
    /// Equal for elements whose first class is the same apart from digits, and 0 if it has none.
    pub(super) key: u64,
}

impl Naming {
    pub(super) fn of(element: &Element, is_manual_section: bool) -> Self {
        let attributes = &element.attributes;
        let mut naming = Self { cues: tag_cues(element.tag), key: 0 };
        if attributes.is_collapsed || attributes.is_aria_hidden {
            naming.cues = naming.cues.with(Cues::of(&[Cue::Hidden]));
        }
        // The id of a heading or a section repeats its title, which may be about anything.
        let is_titled =
            is_manual_section || element.tag.heading_level().is_some() || element.tag == Tag::Dt;
        let id = if is_titled { "" } else { attributes.id };
        for name in [attributes.class, id, attributes.role, attributes.itemprop] {
            if !name.is_empty() {
                naming.read(name);
            }
        }
        naming
    }

    fn read(&mut self, name: &str) {
        let mut bytes = [0; NAME_BYTES + size_of::<u64>()];
        let length = name.len().min(NAME_BYTES);
        bytes[..length].copy_from_slice(&name.as_bytes()[..length]);
        let (small, capital) = (bytes_within(&bytes, b'a', b'z'), bytes_within(&bytes, b'A', b'Z'));
        let spaces = bytes_within(&bytes, b' ', b' ');
        let letters = small | capital;
        let starts = (letters & !(letters << 1)) | (capital & small << 1);
        let ends = !letters | starts;
        let key_end = if self.key == 0 { spaces.trailing_zeros() as usize } else { 0 };
        let table = &*TABLE;
        for start in set_bits(starts) {
            let length = (ends >> (start + 1)).trailing_zeros() as usize + 1;
            let first = bytes[start..].first_chunk().expect("the buffer is padded");
            let key = word_key(u64::from_le_bytes(*first), length);
            self.cues = self.cues.with(table.0[table.find(key)].1);
            if start < key_end {
                self.key = self.key.rotate_left(11) ^ key;
            }
        }
    }
}

/// A bit for each byte from `first` to `last`, in up to four whole chunks of sixteen.
#[inline(always)]
pub(super) fn bytes_within(bytes: &[u8], first: u8, last: u8) -> u64 {
    let mut bits = 0;
    for (at, &chunk) in bytes.as_chunks::<16>().0.iter().enumerate() {
        let is_within = within(u8x16::from_array(chunk), first, last);
        bits |= u64::from(is_within.to_bitmask()) << (16 * at);
    }
    bits
}

fn tag_cues(tag: Tag) -> Cues {
    let cue = match tag {
        Tag::Article => Cue::Article,
        Tag::Main => Cue::Main,
        Tag::Aside => Cue::Aside,
        Tag::Nav | Tag::Menu => Cue::Menu,
        Tag::Footer | Tag::Address => Cue::Footer,
        Tag::Header => Cue::Header,
        Tag::Time => Cue::Byline,
        Tag::Figure | Tag::Figcaption => Cue::Caption,
        Tag::Dialog => Cue::Notice,
        Tag::Form | Tag::Fieldset | Tag::Label | Tag::Button => Cue::Form,
        Tag::Noscript => Cue::Hidden,
        Tag::Ul | Tag::Ol | Tag::Dl => Cue::List,
        Tag::Table => Cue::Table,
        Tag::Pre => Cue::Code,
        Tag::Blockquote => Cue::Quote,
        Tag::Li | Tag::Dd | Tag::Td => Cue::Item,
        _ => return Cues::default(),
    };
    Cues(1 << cue as u32)
}

fn word_key(first_bytes: u64, length: usize) -> u64 {
    (first_bytes | LOWER_CASE) & ((1 << (8 * length.min(KEY_LETTERS))) - 1)
}

fn slot_of(key: u64) -> usize {
    (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - SLOT_BITS)) as usize
}

/// The words, hashed. A word whose slot is taken has the next free one.
struct Table([(u64, Cues); 1 << SLOT_BITS]);

static TABLE: Lazy<Table> = Lazy::new(|| {
    let mut table = Table([(0, Cues::default()); 1 << SLOT_BITS]);
    for &(cue, words) in WORDS {
        for word in words.split(' ') {
            let first_bytes = word.bytes().rev().fold(0, |key, byte| key << 8 | u64::from(byte));
            let key = word_key(first_bytes, word.len());
            table.0[table.find(key)] = (key, Cues::of(&[cue]));
        }
    }
    table
});

impl Table {
    /// The slot of `key`, or the free one where it belongs.
    fn find(&self, key: u64) -> usize {
        let mut slot = slot_of(key);
        // One test for both ends of the search, which nearly always ends at once.
        while self.0[slot].0.min(self.0[slot].0 ^ key) != 0 {
            slot = (slot + 1) % self.0.len();
        }
        slot
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(name: &str) -> Naming {
        let mut naming = Naming::default();
        naming.read(name);
        naming
    }

    #[test]
    fn each_word_has_its_cue_in_any_style_of_name() {
        for &(cue, words) in WORDS {
            for word in words.split(' ') {
                let (first, rest) = word.split_at(1);
                let camel = format!("my{}{rest}Box", first.to_uppercase());
                for name in [format!("é {word}2"), format!("x__{}", word.to_uppercase()), camel] {
                    assert_eq!(read(&name).cues.0, Cues::of(&[cue]).0, "{name}");
                }
            }
        }
        assert_eq!(read("shadow adder").cues.0, 0);
    }

    #[test]
    fn the_key_is_the_first_class_without_digits() {
        assert_eq!(read("post-12 odd").key, read("post-345 even").key);
        assert_ne!(read("post-body").key, read("post-head").key);
    }
}
