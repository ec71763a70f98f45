//! EPUB books, whose chapters are web pages.

use foldhash::HashMap;

use super::headline;
use super::package::{Package, dublin_core, resolved};
use crate::document::Builder;
use crate::readers::xml::Parts;
use crate::readers::{ReadError, html};

pub(super) fn read(package: &mut Package, out: &mut Builder) -> Result<(), ReadError> {
    let container = package.text("META-INF/container.xml")?;
    let index = Parts::new(&container)
        .root()?
        .find("rootfile")
        .and_then(|own| own.attribute("full-path").map(String::from));
    let index = index.ok_or_else(|| ReadError::damaged("it names no list of chapters"))?;
    let source = package.text(&index)?;
    let mut parts = Parts::new(&source);
    let root = parts.root()?;
    out.parsed.metadata = dublin_core(root);

    let items = root.at(&["manifest"]).all("item");
    let names: HashMap<_, _> =
        items.filter_map(|own| own.attribute("id").zip(own.attribute("href"))).collect();
    let spine =
        root.at(&["spine"]).all("itemref").filter_map(|own| names.get(&own.attribute("idref")?));
    let chapters = Vec::from_iter(spine.map(|name| resolved(&index, name)));
    refuse_locked(package, &chapters)?;
    // Unlike a heading, the metadata's title is known before any chapter is read.
    if !headline::suffices(out, headline::of_book) {
        for chapter in &chapters {
            out.append(html::parse_part(&package.side_text(chapter)?, out.detail()));
        }
    }
    headline::set(&mut out.parsed, headline::of_book);
    Ok(())
}

/// Fonts are encrypted also in books that anyone can read.
fn refuse_locked(package: &mut Package, chapters: &[String]) -> Result<(), ReadError> {
    let source = package.optional_text("META-INF/encryption.xml")?;
    let mut parts = Parts::new(&source);
    let locked = parts.root()?.find_all("CipherReference").filter_map(|own| own.attribute("URI"));
    let locked: foldhash::HashSet<_> = locked.map(|name| resolved("", &name)).collect();
    if chapters.iter().any(|name| locked.contains(name)) {
        Err(ReadError::Encrypted)
    } else {
        Ok(())
    }
}
