//! The headings that a PDF marks: in the tags of its structure, and by its bookmarks.

use foldhash::HashMap;
use hayro_syntax::object::{Array, Dict, MaybeRef, Name, ObjRef, Object};
use hayro_syntax::xref::XRef;

use super::objects::{MAX_NODES, leaves, line_of};
use crate::document::key_of;

/// A heading's text may be in a span or a link inside it.
const LEVELS_OF_TAGS: usize = 2;

#[derive(Default)]
pub(super) struct Tags<'a> {
    /// For each page's number in the structure, the elements that own its marked sections.
    owners: HashMap<i32, MaybeRef<Object<'a>>>,
    /// What the file's own names of tags stand for.
    roles: Dict<'a>,
}

impl<'a> Tags<'a> {
    pub fn of(catalog: &Dict<'a>) -> Self {
        let root = catalog.get::<Dict>("StructTreeRoot").unwrap_or_default();
        let mut owners = HashMap::default();
        for entries in leaves(root.get("ParentTree").unwrap_or_default(), "Nums") {
            let mut entries = entries.raw_iter();
            while let (Some(MaybeRef::NotRef(Object::Number(key))), Some(value)) =
                (entries.next(), entries.next())
            {
                owners.insert(key.as_i64() as i32, value);
            }
        }
        Self { owners, roles: root.get("RoleMap").unwrap_or_default() }
    }

    pub fn on<'p>(&'p self, page: &Dict<'a>, xref: &'a XRef) -> PageTags<'p, 'a> {
        let owners = match page.get("StructParents").and_then(|key: i32| self.owners.get(&key)) {
            Some(MaybeRef::Ref(id)) => xref.get::<Array>((*id).into()),
            Some(MaybeRef::NotRef(own)) => own.clone().into_array(),
            None => None,
        };
        let owners = owners.iter().flat_map(Array::raw_iter).map(|own| own.as_obj_ref()).collect();
        PageTags { roles: &self.roles, xref, owners, last: None }
    }
}

pub(super) struct PageTags<'p, 'a> {
    roles: &'p Dict<'a>,
    xref: &'a XRef,
    owners: Vec<Option<ObjRef>>,
    /// An element mostly owns several sections in a row.
    last: Option<(ObjRef, u8)>,
}

impl PageTags<'_, '_> {
    /// The level of the heading that the marked section `id` is in, or zero.
    pub fn level_of(&mut self, id: usize) -> u8 {
        let Some(&Some(owner)) = self.owners.get(id) else { return 0 };
        let known = self.last.filter(|(last, _)| *last == owner).map(|(_, level)| level);
        let level = known.or_else(|| self.level_in(owner)).unwrap_or(0);
        self.last = Some((owner, level));
        level
    }

    fn level_in(&self, owner: ObjRef) -> Option<u8> {
        let mut element = self.xref.get::<Dict>(owner.into())?;
        for _ in 0..LEVELS_OF_TAGS {
            let own = element.get::<Name>("S")?;
            match &self.roles.get::<Name>(&own[..]).unwrap_or(own)[..] {
                [b'H', level @ b'1'..=b'6'] => return Some(level - b'0'),
                b"Title" => return Some(1),
                b"Span" | b"Link" | b"NonStruct" => element = element.get("P")?,
                _ => break,
            }
        }
        None
    }
}

/// The depth of each bookmark, from 1, by the letters of its title.
pub(super) fn bookmarks(catalog: &Dict) -> HashMap<String, u8> {
    let first = catalog.get::<Dict>("Outlines").and_then(|root| root.get::<Dict>("First"));
    let (mut open, mut depths) = (Vec::from_iter(first.map(|own| (own, 1u8))), HashMap::default());
    for _ in 0..MAX_NODES {
        let Some((mark, depth)) = open.pop() else { break };
        if let Some(title) = line_of(&mark, "Title") {
            depths.entry(key_of(&title)).or_insert(depth);
        }
        open.extend(mark.get("Next").map(|next| (next, depth)));
        open.extend(mark.get("First").map(|inner| (inner, depth.saturating_add(1))));
    }
    depths
}
