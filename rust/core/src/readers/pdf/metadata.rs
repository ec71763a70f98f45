//! What a PDF says about itself: in its information dictionary, or else in XMP.

use hayro_syntax::Pdf;
use hayro_syntax::object::{Dict, Stream};

use super::objects::{line_of, text_of};
use crate::document::stand_ins::{is_no_title, is_stand_in};
use crate::document::{Day, Metadata, language_tag, one_line};
use crate::readers::decoding;
use crate::readers::xml::{Node, Parts};

pub(super) fn of(pdf: &Pdf, catalog: &Dict) -> Metadata {
    let info = pdf.metadata();
    let mut own = Metadata {
        title: stated(&info.title).filter(|title| !is_no_title(title)),
        description: stated(&info.subject),
        creator: stated(&info.author),
        date: info
            .creation_date
            .and_then(|at| Day::new(at.year.into(), at.month.into(), at.day.into())),
        language: line_of(catalog, "Lang").and_then(|tag| language_tag(&tag)),
    };
    let is_whole = own.title.is_some() && own.creator.is_some() && own.date.is_some();
    let packet = (!is_whole).then(|| catalog.get::<Stream>("Metadata")?.decoded().ok()).flatten();
    if let Some(source) = packet.as_deref().and_then(|bytes| decoding::decode(bytes, None))
        && let Ok(root) = Parts::new(&source).root()
    {
        fill_from_xmp(&mut own, root);
    }
    own
}

fn fill_from_xmp(own: &mut Metadata, root: Node) {
    let values = |name: &str| {
        let items = root.find(name).into_iter().flat_map(|list| list.find_all("li"));
        Vec::from_iter(
            items
                .map(|item| one_line(&item.text()))
                .filter(|text| !text.is_empty() && !is_stand_in(text)),
        )
    };
    let first = |name: &str| values(name).into_iter().next();
    let created = || {
        let in_attribute =
            || root.find_all("Description").find_map(|part| part.attribute("CreateDate"));
        Day::first_in(&root.find("CreateDate").map(Node::text).or_else(in_attribute)?)
    };
    own.title = own.title.take().or_else(|| first("title").filter(|title| !is_no_title(title)));
    own.description = own.description.take().or_else(|| first("description"));
    own.creator = own
        .creator
        .take()
        .or_else(|| Some(values("creator").join("; ")).filter(|names| !names.is_empty()));
    own.date = own.date.or_else(created);
    own.language = own.language.take().or_else(|| language_tag(&first("language")?));
}

fn stated(value: &Option<Box<[u8]>>) -> Option<String> {
    super::objects::tidied(&text_of(value.as_deref()?)).filter(|text| !is_stand_in(text))
}

/// The entries of the information dictionary, under the names that Norconex gives them.
pub(super) fn norconex_fields(pdf: &Pdf) -> Vec<(&'static str, String)> {
    let info = pdf.metadata();
    let entries: [(&[&str], _); 5] = [
        (&["Author", "creator", "meta:author"], &info.author),
        (&["Keywords", "meta:keyword", "dc:subject"], &info.keywords),
        (&["subject", "cp:subject"], &info.subject),
        (&["xmp:CreatorTool"], &info.creator),
        (&["producer"], &info.producer),
    ];
    let named = entries.into_iter().filter_map(|(names, value)| Some((names, stated(value)?)));
    named.flat_map(|(names, value)| names.iter().map(move |&name| (name, value.clone()))).collect()
}
