//! Puts together a page that React has streamed, as its scripts would.
//!
//! Such a page has a slot, `<template id="B:0">`, where content was not ready. A stand-in such as
//! "Loading..." follows it up to a comment. The content comes later, hidden, with the id `S:0`.

use foldhash::HashMap;

use super::attributes::values_of;
use super::scanner::{Ending, Scanner, Token};
use super::tags::{self, Tag};
use crate::Span;

/// Content may have slots of its own, to this depth.
const MAX_DEPTH: usize = 64;

/// What the ids of a slot and of its content share: any prefix, and a number.
type Key<'h> = (&'h str, &'h str);

fn key_of<'h>(id: &'h str, letter: char) -> Option<Key<'h>> {
    let (name, number) = id.rsplit_once(':')?;
    Some((name.strip_suffix(letter)?, number))
}

pub(super) fn is_slot(id: &str) -> bool {
    key_of(id, 'B').or_else(|| key_of(id, 'P')).is_some()
}

#[derive(Default)]
struct Pieces<'h> {
    /// The slots with their stand-ins, and the hidden contents with their tags, by their starts.
    holes: Vec<(Span, Key<'h>, Hole)>,
    contents: HashMap<Key<'h>, Span>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Hole {
    Slot,
    Content,
}

pub(super) fn assembled(html: &str) -> String {
    let mut pieces = Pieces::of(html);
    let slots = pieces.holes.iter().filter(|hole| hole.2 == Hole::Slot);
    let slots: foldhash::HashSet<_> = slots.map(|hole| hole.1).collect();
    pieces.holes.retain(|(_, key, _)| slots.contains(key) && pieces.contents.contains_key(key));
    let mut page = String::with_capacity(html.len());
    pieces.copy(html, 0..html.len(), 0, &mut page);
    page
}

impl<'h> Pieces<'h> {
    fn of(html: &'h str) -> Self {
        let (mut scanner, mut own) = (Scanner::new(html), Self::default());
        // For each open boundary, its slot. For the open content: its hole, tag and nesting.
        let (mut boundaries, mut content) = (Vec::<Option<usize>>::new(), None);
        loop {
            let start = scanner.offset();
            if let Some(comment) = scanner.next_declaration(|| false) {
                if comment.starts_with("<!--$") {
                    boundaries.push(None);
                } else if comment == "<!--/$-->"
                    && let Some(Some(slot)) = boundaries.pop()
                {
                    own.holes[slot].0.end = start;
                }
                continue;
            }
            match (scanner.next(), &mut content) {
                (None, _) => return own,
                (Some(Token::Start(name)), open) => {
                    let ([id], ending) = values_of(&mut scanner, ["id"]);
                    let (tag, end) = (name.tag(), scanner.offset().min(html.len()));
                    if ending == Ending::Open && tag.traits().has(tags::RAW) {
                        scanner.raw_text(tag);
                    } else if tag == Tag::Template {
                        own.add_slot(id, start..start, boundaries.last_mut());
                    } else if let Some((_, key, _, depth)) = open {
                        *depth += usize::from(*key == name.key);
                    } else if let Some(key) = key_of(id, 'S') {
                        *open = Some((own.holes.len(), name.key, end, 1));
                        own.holes.push((start..start, key, Hole::Content));
                    }
                }
                (Some(Token::End(name)), Some((hole, key, inside, depth))) if *key == name.key => {
                    *depth -= 1;
                    if *depth == 0 {
                        own.holes[*hole].0.end = scanner.offset().min(html.len());
                        own.contents.insert(own.holes[*hole].1, *inside..start);
                        content = None;
                    }
                }
                _ => {}
            }
        }
    }

    fn add_slot(&mut self, id: &'h str, place: Span, boundary: Option<&mut Option<usize>>) {
        if let (Some(_), Some(boundary)) = (key_of(id, 'B'), boundary) {
            *boundary = Some(self.holes.len());
        }
        let key = key_of(id, 'B').or_else(|| key_of(id, 'P'));
        self.holes.extend(key.map(|key| (place, key, Hole::Slot)));
    }

    /// Each content is copied once at most.
    fn copy(&mut self, html: &str, span: Span, depth: usize, page: &mut String) {
        let mut at = span.start;
        let mut next = self.holes.partition_point(|hole| hole.0.start < at);
        while let Some((place, key, hole)) = self.holes.get(next).cloned()
            && place.start < span.end
        {
            page.push_str(&html[at..place.start]);
            at = place.end.min(span.end);
            if hole == Hole::Slot
                && depth < MAX_DEPTH
                && let Some(content) = self.contents.remove(&key)
            {
                self.copy(html, content, depth + 1, page);
            }
            next = self.holes.partition_point(|hole| hole.0.start < at).max(next + 1);
        }
        page.push_str(&html[at..span.end]);
    }
}
