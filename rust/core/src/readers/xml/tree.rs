//! XML as trees that borrow from their source. Names are taken without their prefixes.

use std::borrow::Cow;

use quick_xml::Reader;
use quick_xml::events::Event;
use quick_xml::events::attributes::Attributes;

use crate::readers::ReadError;
use crate::text::BOM;

/// Readers go through a tree by recursion.
const MAX_DEPTH: usize = 256;
const MAX_NODES: usize = 20_000_000;

#[derive(Clone, Copy, Default)]
struct Entry<'x> {
    /// Empty for text.
    name: &'x str,
    /// A tag's attributes, or the text.
    raw: &'x str,
    /// How many entries it and all inside it take.
    size: u32,
    is_verbatim: bool,
}

/// An element with all that is in it, or a piece of text.
#[derive(Clone, Copy)]
pub(crate) struct Node<'t>(&'t [Entry<'t>]);

impl Default for Node<'_> {
    /// Stands for a missing element: it has no attributes and nothing in it.
    fn default() -> Self {
        Self(&[Entry { name: "", raw: "", size: 1, is_verbatim: true }])
    }
}

fn local(name: &str) -> &str {
    name.bytes().position(|byte| byte == b':').map_or(name, |colon| &name[colon + 1..])
}

impl<'t> Node<'t> {
    /// Empty for text.
    pub(crate) fn name(self) -> &'t str {
        self.0[0].name
    }

    pub(crate) fn children(self) -> impl Iterator<Item = Node<'t>> + Clone {
        let mut rest = &self.0[1..];
        std::iter::from_fn(move || rest.split_off(..rest.first()?.size as usize).map(Node))
    }

    pub(crate) fn elements(self) -> impl Iterator<Item = Node<'t>> + Clone {
        self.children().filter(|child| !child.name().is_empty())
    }

    pub(crate) fn all(self, name: &str) -> impl Iterator<Item = Node<'t>> {
        self.children().filter(move |child| child.name() == name)
    }

    pub(crate) fn child(self, name: &str) -> Option<Node<'t>> {
        self.all(name).next()
    }

    /// The element at the end of a path of children, or else a missing one.
    pub(crate) fn at(self, path: &[&str]) -> Node<'t> {
        path.iter().try_fold(self, |node, name| node.child(name)).unwrap_or_default()
    }

    /// The elements of this name at any depth, itself too.
    pub(crate) fn find_all(self, name: &str) -> impl Iterator<Item = Node<'t>> {
        let found = self.0.iter().enumerate().filter(move |(_, entry)| entry.name == name);
        found.map(move |(at, entry)| Node(&self.0[at..at + entry.size as usize]))
    }

    pub(crate) fn find(self, name: &str) -> Option<Node<'t>> {
        self.find_all(name).next()
    }

    /// Each with its whole name, and with the references still in its value.
    fn raw_attributes(self) -> impl Iterator<Item = (&'t str, Cow<'t, str>)> {
        let mut attributes =
            Attributes::html(if self.name().is_empty() { "" } else { self.0[0].raw }, 0);
        attributes.with_checks(false);
        attributes.map_while(Result::ok).map(|own| (own.key.0, own.value))
    }

    pub(crate) fn attributes(self) -> impl Iterator<Item = (&'t str, Cow<'t, str>)> {
        self.raw_attributes().map(|(name, value)| (name, decoded(value)))
    }

    pub(crate) fn attribute(self, name: &str) -> Option<Cow<'t, str>> {
        self.raw_attributes().find(|(own, _)| local(own) == name).map(|(_, value)| decoded(value))
    }

    pub(crate) fn number<N: std::str::FromStr>(self, name: &str) -> Option<N> {
        self.attribute(name)?.parse().ok()
    }

    pub(crate) fn has(self, name: &str, value: &str) -> bool {
        self.attribute(name).is_some_and(|own| own == value)
    }

    /// Office keeps a setting in the `val` of a child.
    pub(crate) fn value_of(self, child: &str) -> Option<Cow<'t, str>> {
        self.child(child)?.attribute("val")
    }

    /// All the text in it.
    pub(crate) fn text(self) -> Cow<'t, str> {
        let mut pieces = self.find_all("").map(|Node(text)| match text[0] {
            Entry { raw, is_verbatim: true, .. } => raw.into(),
            Entry { raw, .. } => decoded(raw.into()),
        });
        let first = pieces.next().unwrap_or_default();
        pieces.fold(first, |text, piece| text + piece)
    }
}

/// Feeds use HTML's entities without declaring them.
fn decoded(raw: Cow<'_, str>) -> Cow<'_, str> {
    if raw.contains('&') { htmlize::unescape_attribute(raw) } else { raw }
}

fn lenient_reader(source: &str) -> Reader<&[u8]> {
    let mut reader = Reader::from_str(source);
    let config = reader.config_mut();
    (config.check_end_names, config.allow_unmatched_ends) = (false, true);
    config.allow_dangling_amp = true;
    reader
}

/// Reads XML one tree at a time, so that a large file is never in memory as a whole tree.
pub(crate) struct Parts<'x> {
    source: &'x str,
    reader: Reader<&'x [u8]>,
    entries: Vec<Entry<'x>>,
    /// The names of the open elements, each with its entry if it is in the tree at hand.
    open: Vec<(&'x str, Option<usize>)>,
    /// The source has ended, or stopped being XML, inside some element.
    pub(crate) is_cut: bool,
}

impl<'x> Parts<'x> {
    pub(crate) fn new(source: &'x str) -> Self {
        let source = source.trim_start_matches(BOM);
        let reader = lenient_reader(source);
        Self { source, reader, entries: Vec::new(), open: Vec::new(), is_cut: false }
    }

    /// All of the source as one tree.
    pub(crate) fn root(&mut self) -> Result<Node<'_>, ReadError> {
        Ok(self.next(|_, _| true)?.unwrap_or_default())
    }

    /// The next element that is `wanted` for its name and its depth, which is 0 for the root.
    pub(crate) fn next(
        &mut self,
        wanted: impl Fn(&str, usize) -> bool,
    ) -> Result<Option<Node<'_>>, ReadError> {
        self.entries.clear();
        // An element's size is zero until it ends.
        while self.entries.first().is_none_or(|first| first.size == 0) {
            let start = self.reader.buffer_position() as usize;
            // As in `p < 0.05`, where the sign opens no tag.
            if let Some([b'<', b' ' | b'=' | b'<' | b'-' | b'0'..=b'9' | b'\n', ..]) =
                self.source.as_bytes().get(start..)
            {
                self.text("<", true);
                self.source = &self.source[start + 1..];
                self.reader = lenient_reader(self.source);
                continue;
            }
            let event = self.reader.read_event().unwrap_or(Event::Eof);
            let raw = self.source.get(start..self.reader.buffer_position() as usize).unwrap_or("");
            match event {
                Event::Start(tag) => {
                    self.start(&raw[1..=tag.len()], tag.name().0.len(), &wanted)?
                }
                Event::Empty(tag) => {
                    self.start(&raw[1..=tag.len()], tag.name().0.len(), &wanted)?;
                    self.close(self.open.len() - 1);
                }
                Event::End(tag) => {
                    let name = tag.name().0;
                    let depth = self.open.iter().rposition(|&(own, _)| own == name);
                    self.close(depth.unwrap_or(self.open.len()));
                }
                Event::Text(_) | Event::GeneralRef(_) => self.text(raw, false),
                Event::CData(text) => self.text(&raw["<![CDATA[".len()..][..text.len()], true),
                Event::Eof => {
                    self.is_cut |= !self.open.is_empty();
                    self.close(0);
                    break;
                }
                _ => {}
            }
            if self.entries.len() > MAX_NODES {
                return Err(ReadError::TooLarge("it has over 20 million elements and texts"));
            }
        }
        Ok((!self.entries.is_empty()).then_some(Node(&self.entries)))
    }

    fn start(
        &mut self,
        tag: &'x str,
        name_bytes: usize,
        wanted: impl Fn(&str, usize) -> bool,
    ) -> Result<(), ReadError> {
        if self.open.len() >= MAX_DEPTH {
            return Err(ReadError::TooLarge("its XML has over 256 levels"));
        }
        let (whole, raw) = tag.split_at(name_bytes);
        let name = Some(local(whole)).filter(|name| !name.is_empty()).unwrap_or("?");
        let is_kept = !self.entries.is_empty() || wanted(name, self.open.len());
        self.open.push((whole, is_kept.then_some(self.entries.len())));
        if is_kept {
            self.entries.push(Entry { name, raw, ..Entry::default() });
        }
        Ok(())
    }

    /// Ends the element at `depth`, and any that were left open in it.
    fn close(&mut self, depth: usize) {
        for entry in self.open.drain(depth..).filter_map(|(_, entry)| entry) {
            self.entries[entry].size = (self.entries.len() - entry) as u32;
        }
    }

    fn text(&mut self, raw: &'x str, is_verbatim: bool) {
        if !self.entries.is_empty() {
            self.entries.push(Entry { name: "", raw, size: 1, is_verbatim });
        }
    }
}
