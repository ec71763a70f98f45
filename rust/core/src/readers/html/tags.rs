//! The elements that matter to reading a page, and how each one behaves.

/// The ways in which an element behaves, as bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Traits(u16);

impl Traits {
    pub(super) fn has(self, bits: u16) -> bool {
        self.0 & bits != 0
    }
}

const INLINE: u16 = 0;
/// Starts and ends a block of text.
pub(super) const BREAKS: u16 = 1;
/// Has no content and no end tag.
pub(super) const VOID: u16 = 1 << 1;
/// Its content is not markup, and runs to its end tag.
pub(super) const RAW: u16 = 1 << 2;
/// Its content is not shown as text.
pub(super) const UNREAD: u16 = 1 << 3;
/// Its start tag ends an open paragraph.
pub(super) const ENDS_PARAGRAPH: u16 = 1 << 4;
/// An end tag inside it closes nothing outside it.
pub(super) const SCOPE: u16 = 1 << 5;
/// Its words stand apart from their neighbours on the same line.
pub(super) const SPACED: u16 = 1 << 6;
/// Its content is shown only by a browser that lacks some feature.
pub(super) const FALLBACK: u16 = 1 << 7;
/// Its end tag counts even if a block was opened inside it and is still open.
pub(super) const FORMATS: u16 = 1 << 8;
/// A part of a table.
pub(super) const TABULAR: u16 = 1 << 9;
/// Its start tag shows that an unclosed `<svg>` is over.
pub(super) const ENDS_DRAWING: u16 = 1 << 10;

const BLOCK: u16 = BREAKS | ENDS_PARAGRAPH | ENDS_DRAWING;
const STYLE: u16 = FORMATS | ENDS_DRAWING;

/// A name in lower case as a number. Of a long name, the first bytes and the length count.
pub(super) const fn key_of(name: &[u8]) -> u64 {
    let (mut key, mut at) = (0, 0);
    while at < name.len() && at < KEY_BYTES {
        key |= ((name[at] | LOWER_CASE_BIT) as u64) << (8 * at);
        at += 1;
    }
    with_length(key, name.len())
}

pub(super) const KEY_BYTES: usize = 7;
pub(super) const LOWER_CASE_BIT: u8 = 0x20;

#[inline(always)]
pub(super) const fn with_length(first_bytes: u64, length: usize) -> u64 {
    first_bytes | (length as u64) << (8 * KEY_BYTES)
}

macro_rules! tags {
    ($($variant:ident $name:literal $traits:expr,)*) => {
        /// An element's kind. All that are not listed are `Other`, and inline.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Tag {
            Other,
            $($variant,)*
        }

        const TAGS: &[(Tag, &str, u16)] =
            &[(Tag::Other, "", INLINE), $((Tag::$variant, $name, $traits),)*];
    };
}

tags! {
    A "a" FORMATS,
    Address "address" BLOCK,
    Annotation "annotation" UNREAD,
    AnnotationXml "annotation-xml" UNREAD,
    Area "area" VOID,
    Article "article" BLOCK,
    Aside "aside" BLOCK,
    Audio "audio" FALLBACK,
    B "b" STYLE,
    Base "base" VOID,
    Big "big" STYLE,
    Blockquote "blockquote" BLOCK,
    Body "body" INLINE,
    Br "br" VOID | ENDS_DRAWING,
    Button "button" SPACED,
    Canvas "canvas" FALLBACK,
    Caption "caption" BREAKS | SCOPE | TABULAR,
    Center "center" BLOCK,
    Cite "cite" INLINE,
    Code "code" STYLE,
    Col "col" VOID,
    Datalist "datalist" UNREAD,
    Dd "dd" BLOCK,
    Details "details" BLOCK,
    Dialog "dialog" BLOCK,
    Dir "dir" BLOCK,
    Div "div" BLOCK,
    Dl "dl" BLOCK,
    Dt "dt" BLOCK,
    Em "em" STYLE,
    Embed "embed" VOID,
    Fieldset "fieldset" BLOCK,
    Figcaption "figcaption" BLOCK,
    Figure "figure" BLOCK,
    Font "font" FORMATS,
    Footer "footer" BLOCK,
    ForeignObject "foreignobject" SCOPE,
    Form "form" BLOCK,
    Frame "frame" VOID,
    H1 "h1" BLOCK,
    H2 "h2" BLOCK,
    H3 "h3" BLOCK,
    H4 "h4" BLOCK,
    H5 "h5" BLOCK,
    H6 "h6" BLOCK,
    Head "head" INLINE,
    Header "header" BLOCK,
    Hgroup "hgroup" BLOCK,
    Hr "hr" BLOCK | VOID,
    Html "html" INLINE,
    I "i" STYLE,
    Iframe "iframe" RAW,
    Img "img" VOID | ENDS_DRAWING,
    Input "input" VOID | SPACED,
    Kbd "kbd" INLINE,
    Label "label" SPACED,
    Legend "legend" BREAKS,
    Li "li" BLOCK,
    Link "link" VOID,
    Listing "listing" BLOCK,
    Main "main" BLOCK,
    Math "math" INLINE,
    Menu "menu" BLOCK,
    Meta "meta" VOID,
    Nav "nav" BLOCK,
    Noembed "noembed" RAW,
    Noframes "noframes" FALLBACK,
    Noscript "noscript" FALLBACK,
    Object "object" FALLBACK | SCOPE,
    Ol "ol" BLOCK,
    Option "option" UNREAD,
    P "p" BLOCK,
    Param "param" VOID,
    Pre "pre" BLOCK,
    Rb "rb" INLINE,
    Rp "rp" UNREAD,
    Rt "rt" UNREAD,
    Ruby "ruby" INLINE,
    Samp "samp" INLINE,
    Script "script" RAW,
    Search "search" BLOCK,
    Section "section" BLOCK,
    Select "select" SPACED,
    Small "small" STYLE,
    Source "source" VOID,
    Span "span" ENDS_DRAWING,
    Strong "strong" STYLE,
    Style "style" RAW,
    Sub "sub" ENDS_DRAWING,
    Summary "summary" BLOCK,
    Sup "sup" ENDS_DRAWING,
    Svg "svg" UNREAD,
    Table "table" BLOCK | SCOPE | TABULAR,
    Tbody "tbody" BREAKS | TABULAR,
    Td "td" BREAKS | SCOPE | TABULAR,
    Template "template" UNREAD | SCOPE,
    Textarea "textarea" RAW | SPACED,
    Tfoot "tfoot" BREAKS | TABULAR,
    Th "th" BREAKS | SCOPE | TABULAR,
    Thead "thead" BREAKS | TABULAR,
    Time "time" INLINE,
    Title "title" RAW,
    Tr "tr" BREAKS | TABULAR,
    Track "track" VOID,
    Tt "tt" INLINE,
    U "u" STYLE,
    Ul "ul" BLOCK,
    Video "video" FALLBACK,
    Wbr "wbr" VOID,
    Xmp "xmp" BLOCK | RAW,
}

pub(super) const TAG_COUNT: usize = TAGS.len();
const SLOT_BITS: u32 = 10;

const fn slot_of(key: u64, multiplier: u64) -> usize {
    (key.wrapping_mul(multiplier) >> (u64::BITS - SLOT_BITS)) as usize
}

/// A multiplier that gives each name a slot of its own, and the tag in each slot.
const PERFECT_HASH: (u64, [Tag; 1 << SLOT_BITS]) = {
    let mut multiplier: u64 = 0x9e37_79b9_7f4a_7c15;
    loop {
        let (mut slots, mut next) = ([Tag::Other; 1 << SLOT_BITS], 1);
        while next < TAG_COUNT {
            let slot = slot_of(key_of(TAGS[next].1.as_bytes()), multiplier);
            if !matches!(slots[slot], Tag::Other) {
                break;
            }
            slots[slot] = TAGS[next].0;
            next += 1;
        }
        if next == TAG_COUNT {
            break (multiplier, slots);
        }
        multiplier = multiplier.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(2);
    }
};
static SLOTS: [Tag; 1 << SLOT_BITS] = PERFECT_HASH.1;

static KEYS: [u64; TAG_COUNT] = {
    let (mut keys, mut at) = ([0; TAG_COUNT], 0);
    while at < TAG_COUNT {
        keys[at] = key_of(TAGS[at].1.as_bytes());
        at += 1;
    }
    keys
};

impl Tag {
    /// The tag called `name`, whose [`key_of`] is `key`.
    #[inline(always)]
    pub(super) fn of(key: u64, name: &[u8]) -> Self {
        let tag = SLOTS[slot_of(key, PERFECT_HASH.0)];
        let is_it = KEYS[tag as usize] == key
            && (name.len() <= KEY_BYTES || name.eq_ignore_ascii_case(tag.name().as_bytes()));
        if is_it { tag } else { Self::Other }
    }

    pub(crate) fn name(self) -> &'static str {
        TAGS[self as usize].1
    }

    #[inline(always)]
    pub(super) fn traits(self) -> Traits {
        Traits(TAGS[self as usize].2)
    }

    /// From 1 for `<h1>` to 6.
    pub(crate) fn heading_level(self) -> Option<u8> {
        let level = (self as u8).wrapping_sub(Self::H1 as u8);
        (level < 6).then(|| level + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_name_finds_its_tag_in_any_case() {
        let find = |name: &str| Tag::of(key_of(name.as_bytes()), name.as_bytes());
        for &(tag, name, _) in &TAGS[1..] {
            assert_eq!((find(name), find(&name.to_uppercase())), (tag, tag));
        }
        assert_eq!((find("blockquota"), find("h7")), (Tag::Other, Tag::Other));
    }
}
