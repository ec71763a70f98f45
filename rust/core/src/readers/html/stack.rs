//! The open elements, and the HTML standard's rules for which of them a tag closes.
//!
//! The standard also moves and clones elements to mend bad nesting, which is quadratic. That
//! changes no text, and so is left out.

use super::page::{BODY, ElementId};
use super::tags::{self, TAG_COUNT, Tag};

/// Elements that are nested deeper are flattened: their text counts as their parent's.
pub const MAX_DEPTH: usize = 256;

/// What text inherits from the elements around it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Context {
    pub(super) is_unread: bool,
    pub(super) is_link: bool,
    pub(super) is_preformatted: bool,
    pub(super) is_fallback: bool,
    pub(super) is_drawing: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Open {
    pub(super) tag: Tag,
    /// Tells apart the names of [`Tag::Other`].
    pub(super) key: u64,
    pub(super) element: ElementId,
    pub(super) context: Context,
    /// It goes if it turns out to hold no letter or digit, as an icon or a `¶` link does.
    pub(super) may_be_ornament: bool,
    pub(super) is_raised: bool,
}

pub(super) struct Stack {
    /// The body is never closed.
    open: Vec<Open>,
    /// How many of each tag are open, which spares most searches.
    counts: [u16; TAG_COUNT],
}

impl Stack {
    pub(super) fn new() -> Self {
        let mut open = Vec::with_capacity(MAX_DEPTH + 1);
        let context = Context::default();
        open.push(Open {
            tag: Tag::Body,
            key: 0,
            element: BODY,
            context,
            may_be_ornament: false,
            is_raised: false,
        });
        Self { open, counts: [0; TAG_COUNT] }
    }

    #[inline(always)]
    pub(super) fn depth(&self) -> usize {
        self.open.len() - 1
    }

    #[inline(always)]
    pub(super) fn top(&self) -> &Open {
        self.at(self.depth())
    }

    #[inline(always)]
    pub(super) fn at(&self, depth: usize) -> &Open {
        &self.open[depth]
    }

    #[inline(always)]
    pub(super) fn has(&self, tag: Tag) -> bool {
        self.counts[tag as usize] > 0
    }

    #[inline(always)]
    pub(super) fn push(&mut self, open: Open) {
        self.counts[open.tag as usize] += 1;
        self.open.push(open);
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Open {
        let open = self.open.pop().expect("the body stays open");
        self.counts[open.tag as usize] -= 1;
        open
    }

    /// The depth of the innermost `wanted` element that no `barrier` stands before.
    #[inline(always)]
    fn find(&self, wanted: impl Fn(&Open) -> bool, barrier: impl Fn(Tag) -> bool) -> Option<usize> {
        let found = self.open.iter().rposition(|open| wanted(open) || barrier(open.tag))?;
        (found > 0 && wanted(&self.open[found])).then_some(found)
    }

    #[inline(always)]
    fn find_tag(&self, wanted: &[Tag], barrier: impl Fn(Tag) -> bool) -> Option<usize> {
        if !wanted.iter().any(|&tag| self.has(tag)) {
            return None;
        }
        self.find(|open| wanted.contains(&open.tag), barrier)
    }

    /// The depth of the open paragraph, if a block that starts here ends it.
    #[inline(always)]
    pub(super) fn paragraph(&self) -> Option<usize> {
        self.find_tag(&[Tag::P], |tag| is_scope(tag) || tag == Tag::Button)
    }

    /// The depth of the outermost drawing that HTML here shows to be over.
    pub(super) fn drawing(&self) -> Option<usize> {
        let outside = self.open.iter().rposition(|open| !open.context.is_drawing)?;
        (outside < self.depth()).then_some(outside + 1)
    }

    /// The depth of the element that a start tag closes because it cannot be inside it.
    #[inline(always)]
    pub(super) fn ended_by_start(&self, tag: Tag) -> Option<usize> {
        use Tag::*;
        // An item does not end one of an outer list.
        let holds_items = |tag: Tag| {
            tag.traits().has(tags::BREAKS | tags::SCOPE) && !matches!(tag, Div | P | Address)
        };
        let outermost = |tags: &[Tag]| tags.iter().find_map(|&tag| self.find_tag(&[tag], is_table));
        match tag {
            Li => self.find_tag(&[Li], holds_items),
            Dd | Dt => self.find_tag(&[Dd, Dt], holds_items),
            Td | Th => self.find_tag(&[Td, Th, Caption], is_table),
            Tr => outermost(&[Tr, Td, Th, Caption]),
            Tbody | Thead | Tfoot | Caption => {
                outermost(&[Tbody, Thead, Tfoot, Tr, Td, Th, Caption])
            }
            Table => self.find_tag(&[Table], is_scope),
            Option => self.find_tag(&[Option], is_scope),
            Select | Input | Textarea => self.find_tag(&[Select], is_scope),
            Button => self.find_tag(&[Button], is_scope),
            Rb | Rp | Rt => self.find_tag(&[Rb, Rp, Rt], |tag| tag == Ruby),
            H1 | H2 | H3 | H4 | H5 | H6 => self.top().tag.heading_level().map(|_| self.depth()),
            _ => None,
        }
    }

    /// The depth of the element that an end tag closes.
    #[inline(always)]
    pub(super) fn ended_by_end(&mut self, tag: Tag, key: u64) -> Option<usize> {
        if self.top().key == key {
            return Some(self.depth());
        }
        let traits = tag.traits();
        if tag.heading_level().is_some() {
            return self.find(|open| open.tag.heading_level().is_some(), is_scope);
        }
        if !self.has(tag) {
            return None;
        }
        let is_it = |open: &Open| open.key == key;
        match tag {
            Tag::P => self.paragraph(),
            Tag::Li => self.find(is_it, |tag| is_scope(tag) || matches!(tag, Tag::Ul | Tag::Ol)),
            // Whatever is left open in these must not hide the rest of the page.
            _ if traits.has(tags::UNREAD | tags::FALLBACK) => self.find(is_it, |_| false),
            _ if traits.has(tags::TABULAR) => self.find(is_it, is_table),
            _ if traits.has(tags::BREAKS) => self.find(is_it, is_scope),
            Tag::Button | Tag::Select => self.find(is_it, is_scope),
            _ => {
                let depth = self.find(is_it, |tag| tag.traits().has(tags::BREAKS | tags::SCOPE));
                if depth.is_none() && traits.has(tags::FORMATS) {
                    self.end_formatting(key);
                }
                depth
            }
        }
    }

    /// For `<a><p>x</a>y`: the paragraph stays open, but what follows is no link.
    fn end_formatting(&mut self, key: u64) {
        let Some(depth) = self.find(|open| open.key == key, is_scope) else { return };
        let (tag, outer) = (self.open[depth].tag, self.open[depth - 1].context);
        self.open[depth].key = 0;
        if tag == Tag::A {
            self.open[depth..].iter_mut().for_each(|open| open.context.is_link = outer.is_link);
        }
    }
}

fn is_scope(tag: Tag) -> bool {
    tag.traits().has(tags::SCOPE)
}

fn is_table(tag: Tag) -> bool {
    matches!(tag, Tag::Table | Tag::Template)
}
