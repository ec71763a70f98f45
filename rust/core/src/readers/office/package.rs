//! The zip archive that an office file or a book is: its parts, their relations and its metadata.

use std::io::{Cursor, Read};

use foldhash::HashMap;
use percent_encoding::percent_decode_str;
use zip::ZipArchive;

use crate::document::{Metadata, one_line};
use crate::readers::xml::{Node, Parts};
use crate::readers::{ReadError, decoding};

const MAX_UNPACKED_BYTES: u64 = 512 << 20;
const TOO_LARGE: ReadError = ReadError::TooLarge("it unpacks to over 512 MB");
const PICTURES: [&str; 14] = [
    "png", "jpg", "jpeg", "gif", "bmp", "tif", "tiff", "emf", "wmf", "emz", "wmz", "webp", "wdp",
    "svm",
];

pub(super) struct Package<'d> {
    archive: ZipArchive<Cursor<&'d [u8]>>,
    /// By the name in lower case, as office programs mind neither that nor the kind of slash.
    places: HashMap<String, usize>,
    /// How much more may be unpacked. One part may be referred to again and again.
    room: u64,
    pub(super) has_pictures: bool,
    pub(super) unread: Vec<String>,
}

impl<'d> Package<'d> {
    pub(super) fn open(data: &'d [u8]) -> Result<Self, ReadError> {
        let mut archive = ZipArchive::new(Cursor::new(data)).map_err(ReadError::damaged)?;
        let (mut places, mut size) = (HashMap::default(), 0u64);
        for place in 0..archive.len() {
            let member = archive.by_index_raw(place).map_err(ReadError::damaged)?;
            if member.encrypted() {
                return Err(ReadError::Encrypted);
            }
            size = size.saturating_add(member.size());
            places.insert(key_of(&String::from_utf8_lossy(member.name_raw())), place);
        }
        if size > MAX_UNPACKED_BYTES {
            return Err(TOO_LARGE);
        }
        let has_pictures = places.keys().any(|name| {
            PICTURES.contains(&name.rsplit('.').next().unwrap_or("")) && !name.contains("thumbnail")
        });
        Ok(Self { archive, places, room: MAX_UNPACKED_BYTES, has_pictures, unread: Vec::new() })
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.places.contains_key(&key_of(name))
    }

    fn bytes(&mut self, name: &str) -> Result<Vec<u8>, ReadError> {
        let place = self.places.get(&key_of(name));
        let place = place.ok_or_else(|| ReadError::damaged(format_args!("it lacks {name}")))?;
        let member = self.archive.by_index(*place).map_err(ReadError::damaged)?;
        let size = member.size();
        self.room = self.room.checked_sub(size).ok_or(TOO_LARGE)?;
        let mut bytes = Vec::with_capacity(size as usize);
        member.take(size + 1).read_to_end(&mut bytes).map_err(ReadError::damaged)?;
        match bytes.len() as u64 == size {
            true => Ok(bytes),
            false => Err(ReadError::damaged(format_args!("{name} is not of its stated size"))),
        }
    }

    /// A part without which there is no document.
    pub(super) fn text(&mut self, name: &str) -> Result<String, ReadError> {
        let text = decoding::decode(&self.bytes(name)?, None).map(String::from);
        text.ok_or_else(|| ReadError::damaged(format_args!("{name} is no text")))
    }

    /// A part that the document can do without. If it is damaged, it is empty and named as unread.
    pub(super) fn side_text(&mut self, name: &str) -> Result<String, ReadError> {
        self.or_unread(name, Self::text)
    }

    pub(super) fn side_bytes(&mut self, name: &str) -> Result<Vec<u8>, ReadError> {
        self.or_unread(name, Self::bytes)
    }

    fn or_unread<T: Default>(
        &mut self,
        name: &str,
        read: fn(&mut Self, &str) -> Result<T, ReadError>,
    ) -> Result<T, ReadError> {
        match read(self, name) {
            Err(ReadError::Damaged(_)) => {
                self.note_unread(name, "damaged");
                Ok(T::default())
            }
            read => read,
        }
    }

    /// An archive that is one of its parts. Until it is taken over, it has all the room that is left.
    pub(super) fn inner<'i>(&self, data: &'i [u8]) -> Option<Package<'i>> {
        Some(Package { room: self.room, ..Package::open(data).ok()? })
    }

    pub(super) fn take_over(&mut self, inner: Package) {
        self.room = inner.room;
        self.unread.extend(inner.unread);
    }

    /// The same for a part that need not be there at all.
    pub(super) fn optional_text(&mut self, name: &str) -> Result<String, ReadError> {
        if self.has(name) { self.side_text(name) } else { Ok(String::new()) }
    }

    pub(super) fn note_unread(&mut self, name: &str, cause: &str) {
        self.unread.push(format!("{}: {cause}", one_line(name)));
    }

    /// To be called once the XML of the part called `name` has been read to its end.
    pub(super) fn note_if_cut(&mut self, name: &str, parts: &Parts) {
        if parts.is_cut {
            self.note_unread(&format!("the end of {name}"), "damaged");
        }
    }

    /// Those of the part called `name`, or of the package for an empty name.
    pub(super) fn relations(&mut self, name: &str) -> Result<Relations, ReadError> {
        let (folder, file) = name.rsplit_once('/').unwrap_or(("", name));
        let source = self.optional_text(&format!("{folder}/_rels/{file}.rels"))?;
        let mut relations = Relations::default();
        for relation in Parts::new(&source).root()?.elements() {
            let value = |name| relation.attribute(name).unwrap_or_default();
            let is_external = relation.has("TargetMode", "External");
            let target =
                if is_external { value("Target").into() } else { resolved(name, &value("Target")) };
            let kind = value("Type").rsplit('/').next().unwrap_or_default().to_owned();
            if !is_external
                && ["oleObject", "package"].contains(&kind.as_str())
                && !name.contains("chart")
            {
                self.note_unread(&target, "embedded object");
            }
            relations.places.insert(value("Id").into(), relations.all.len());
            relations.all.push((kind, target));
        }
        Ok(relations)
    }

    /// The name of the main part of a Word, PowerPoint or Excel file, and the file's metadata.
    pub(super) fn main_part(&mut self, usual: &str) -> Result<(String, Metadata), ReadError> {
        let relations = self.relations("")?;
        let core = relations.of_kind("core-properties").next().unwrap_or("docProps/core.xml");
        let metadata = dublin_core(Parts::new(&self.optional_text(core)?).root()?);
        let main = relations.of_kind("officeDocument").find(|name| self.has(name));
        Ok((main.unwrap_or(usual).into(), metadata))
    }
}

fn key_of(name: &str) -> String {
    name.trim_start_matches('/').replace('\\', "/").to_lowercase()
}

/// The name of the part that `target` refers to from the part called `from`.
pub(super) fn resolved(from: &str, target: &str) -> String {
    let target = percent_decode_str(target).decode_utf8_lossy();
    let mut path = Vec::from_iter(from.split('/').filter(|_| !target.starts_with('/')));
    path.pop();
    for step in target.split(['/', '\\']) {
        match step {
            ".." => drop(path.pop()),
            "" | "." => {}
            _ => path.push(step),
        }
    }
    path.join("/")
}

/// The parts and addresses that a part refers to.
#[derive(Default)]
pub(super) struct Relations {
    /// Each with the last word of its type.
    all: Vec<(String, String)>,
    places: HashMap<String, usize>,
}

impl Relations {
    pub(super) fn of_kind(&self, kind: &str) -> impl Iterator<Item = &str> {
        self.all.iter().filter(move |own| own.0 == kind).map(|own| own.1.as_str())
    }

    /// What the attribute `r:id`, or another of that namespace, refers to.
    pub(super) fn target(&self, node: Node, attribute: &str) -> Option<&str> {
        let is_it = |name: &str| name.split_once(':').is_some_and(|(_, own)| own == attribute);
        let (_, id) = node.attributes().find(|(name, _)| is_it(name))?;
        Some(&self.all[*self.places.get(&*id)?].1)
    }
}

pub(super) fn dublin_core(root: Node) -> Metadata {
    let all =
        |name| root.find_all(name).map(|own| one_line(&own.text())).filter(|own| !own.is_empty());
    let joined = |name| {
        let mut seen = foldhash::HashSet::default();
        let names = Vec::from_iter(all(name).filter(|own| seen.insert(own.clone())));
        (!names.is_empty()).then(|| names.join("; "))
    };
    Metadata {
        title: all("title").next(),
        description: all("description").next(),
        // OpenDocument's `creator` is whoever saved the file last.
        creator: joined("initial-creator").or_else(|| joined("creator")),
        // Its `date` is that of the last change, but a book's is that of its publication.
        date: ["created", "creation-date", "date"]
            .into_iter()
            .find_map(|name| all(name).next())
            .and_then(|own| crate::document::stand_ins::own_day(&own)),
        language: all("language").next(),
    }
}
