//! Opens a PDF, and reads as many of its pages as are needed.

use foldhash::HashSet;
use hayro_font::kurbo::Rect;
use hayro_syntax::object::{Array, Dict, Name, ObjRef, Object, Stream};
use hayro_syntax::{DecryptionError, LoadPdfError, Pdf};

use super::canvas::Canvas;
use super::content::{self, Painter, Resources};
use super::fonts::Fonts;
use super::headline::Front;
use super::objects::{MAX_NODES, leaves, line_of};
use super::tags::{self, Tags};
use super::{Page, annotations, blocks, legibility, metadata};
use crate::document::{Detail, Parsed};
use crate::readers::ReadError;

const DAMAGED: &str = "damaged";
const TOO_LARGE: &str = "too much on one page";
const NO_LETTERS: &str = "font without letters";
const XFA: &str = "XFA form";
/// Files from the web may have a few bytes before their header.
const MAX_LEAD_BYTES: usize = 1024;

/// What reading a PDF gives.
#[derive(Default)]
pub struct PdfFile {
    /// Its own pages.
    pub parsed: Parsed,
    /// Why it has no text, if that is not for want of any.
    pub no_text: Option<&'static str>,
    /// The files of a portfolio, each with its name.
    pub files: Vec<(String, Vec<u8>)>,
    /// Its metadata under the names that Norconex gives it.
    pub norconex_fields: Vec<(&'static str, String)>,
}

/// Reads a PDF. It is given up, with what has been read, once `goes_on` says no before a page.
pub fn read(
    data: &[u8],
    detail: Detail,
    mut goes_on: impl FnMut() -> bool,
) -> Result<PdfFile, ReadError> {
    let pdf = opened(data)?;
    let catalog = pdf.xref().get::<Dict>(pdf.xref().root_id()).unwrap_or_default();
    let (metadata, norconex_fields) =
        (metadata::of(&pdf, &catalog), metadata::norconex_fields(&pdf));
    let mut file = PdfFile { norconex_fields, ..PdfFile::default() };
    let (files, is_portfolio) = (embedded_files(&catalog), catalog.contains_key("Collection"));
    // The pages of these two only ask for another viewer.
    if catalog.get("NeedsRendering") == Some(true) {
        file.no_text = Some(XFA);
    } else if is_portfolio && !files.is_empty() {
        for (name, stream) in files {
            match stream.decoded() {
                Ok(data) => file.files.push((name, data.into_owned())),
                Err(_) => file.parsed.unread.push(format!("{name}: {DAMAGED}")),
            }
        }
    } else {
        file.parsed =
            Reader::new(&pdf, &catalog, detail).read(metadata.title.as_deref(), &mut goes_on)?;
        let has_no_letters = file.parsed.unread.iter().any(|part| part.ends_with(NO_LETTERS));
        file.no_text = (has_no_letters && file.parsed.blocks.is_empty()).then_some(NO_LETTERS);
        file.parsed.unread.extend(files.iter().map(|(name, _)| format!("{name}: embedded file")));
    }
    file.parsed.metadata = metadata;
    Ok(file)
}

fn opened(data: &[u8]) -> Result<Pdf, ReadError> {
    let start = memchr::memmem::find(&data[..data.len().min(MAX_LEAD_BYTES)], b"%PDF-");
    Pdf::new(data[start.unwrap_or(0)..].to_vec()).map_err(|error| match error {
        LoadPdfError::Decryption(DecryptionError::InvalidEncryption) => {
            ReadError::damaged("its encryption is broken")
        }
        LoadPdfError::Decryption(_) => ReadError::Encrypted,
        LoadPdfError::Invalid => ReadError::damaged("it is no whole PDF"),
    })
}

fn embedded_files<'a>(catalog: &Dict<'a>) -> Vec<(String, Stream<'a>)> {
    let tree = catalog.get::<Dict>("Names").and_then(|names| names.get::<Dict>("EmbeddedFiles"));
    let entries = leaves(tree.unwrap_or_default(), "Names")
        .flat_map(|entries| Vec::from_iter(entries.filter_iter::<Dict>()));
    let file = |entry: Dict<'a>| {
        let name = line_of(&entry, "UF")
            .or_else(|| line_of(&entry, "F"))
            .unwrap_or_else(|| "a file".into());
        Some((name, entry.get::<Dict>("EF")?.get("F")?))
    };
    entries.filter_map(file).take(MAX_NODES).collect()
}

/// The numbers, from 0, of the pages that the tree of pages names and the file lacks.
fn missing_pages(catalog: &Dict, pdf: &Pdf) -> Vec<usize> {
    let root = catalog.get::<Dict>("Pages").unwrap_or_default();
    let (mut missing, mut count, mut seen) = (Vec::new(), 0, HashSet::default());
    if root.get::<usize>("Count").is_none_or(|count| count <= pdf.pages().len()) {
        return missing;
    }
    let mut open = Vec::from_iter(root.get::<Array>("Kids").map(|kids| kids.raw_iter()));
    while let Some(kids) = open.last_mut() {
        let Some(kid) = kids.next() else {
            open.pop();
            continue;
        };
        let Some(id) = kid.as_obj_ref().filter(|&id| seen.insert(id)) else { continue };
        match pdf.xref().get::<Dict>(id.into()) {
            Some(node) if node.get::<Name>("Type").as_deref() == Some(b"Pages") => {
                open.extend(node.get::<Array>("Kids").map(|kids| kids.raw_iter()));
            }
            page => {
                missing.extend(page.is_none().then_some(count));
                count += 1;
            }
        }
    }
    missing
}

struct Reader<'a> {
    pdf: &'a Pdf,
    catalog: &'a Dict<'a>,
    fonts: Fonts<'a>,
    hidden_layers: HashSet<ObjRef>,
    detail: Detail,
    pages: Vec<Page>,
    unread: Vec<String>,
}

impl<'a> Reader<'a> {
    fn new(pdf: &'a Pdf, catalog: &'a Dict<'a>, detail: Detail) -> Self {
        let hidden_layers = content::hidden_layers(catalog);
        Self {
            pdf,
            catalog,
            fonts: Fonts::new(),
            hidden_layers,
            detail,
            pages: Vec::new(),
            unread: Vec::new(),
        }
    }

    fn read(
        mut self,
        stated: Option<&str>,
        goes_on: &mut dyn FnMut() -> bool,
    ) -> Result<Parsed, ReadError> {
        let mut front = Front::new(stated);
        if self.detail == Detail::Headline {
            let untagged = Tags::default();
            for page in self.pdf.pages().iter().take_while(|_| goes_on()) {
                if front.add(&self.canvas(page, &untagged, false).0) {
                    break;
                }
            }
            let stated_titles = std::mem::replace(&mut front, Front::new(stated)).titles();
            if stated_titles.first().is_some_and(|best| best.weight > 0.0) {
                return Ok(Parsed { stated_titles, ..Parsed::default() });
            }
        }
        let (tags, missing) = (Tags::of(self.catalog), missing_pages(self.catalog, self.pdf));
        let mut missing = missing.into_iter().peekable();
        for page in self.pdf.pages().iter().take_while(|_| goes_on()) {
            while missing.next_if(|&number| number <= self.pages.len()).is_some() {
                self.add(Page::default(), Some(DAMAGED));
            }
            let (canvas, fault) = self.canvas(page, &tags, true);
            front.add(&canvas);
            self.add(Page::of(&canvas), fault);
        }
        missing.for_each(|_| self.add(Page::default(), Some(DAMAGED)));
        if self.unread.iter().filter(|part| part.ends_with(DAMAGED)).count() == self.pages.len() {
            return Err(ReadError::damaged("no page loads"));
        }
        let parsed = blocks::of(self.pages, &tags::bookmarks(self.catalog));
        Ok(Parsed { stated_titles: front.titles(), unread: self.unread, ..parsed })
    }

    fn add(&mut self, page: Page, fault: Option<&str>) {
        self.pages.push(page);
        self.unread.extend(fault.map(|cause| format!("page {}: {cause}", self.pages.len())));
    }

    /// What a page shows, and why that is not all of it.
    fn canvas(
        &mut self,
        page: &hayro_syntax::page::Page<'a>,
        tags: &Tags<'a>,
        wants_rules: bool,
    ) -> (Canvas, Option<&'static str>) {
        let (frame, own) = (page.intersected_crop_box(), page.resources());
        let canvas =
            Canvas::new(Rect::new(frame.x0, frame.y0, frame.x1, frame.y1).abs(), wants_rules);
        let resources = Resources {
            fonts: own.fonts.clone(),
            objects: own.x_objects.clone(),
            properties: own.properties.clone(),
        };
        let mut painter = Painter::new(
            canvas,
            &mut self.fonts,
            &self.hidden_layers,
            tags.on(page.raw(), self.pdf.xref()),
        );
        let content = content_of(page.raw());
        painter.draw(content.as_deref().unwrap_or_else(|whole| whole), &resources);
        annotations::draw(page.raw(), &resources, &mut painter);
        let mut canvas = painter.canvas;
        let fault = if legibility::drop_noise(&mut canvas) || legibility::lacks_letters(&canvas) {
            Some(NO_LETTERS)
        } else {
            canvas.is_cut.then_some(TOO_LARGE)
        };
        (canvas, fault.or(content.is_err().then_some(DAMAGED)))
    }
}

/// A page's operators. It is an error, with the rest of them, if some of its streams are lost.
///
/// The library's own method says nothing of a loss, and keeps every page's operators to the end.
fn content_of(page: &Dict) -> Result<Vec<u8>, Vec<u8>> {
    let (streams, count) = match page.get::<Object>("Contents") {
        Some(Object::Array(all)) => {
            (Vec::from_iter(all.filter_iter::<Stream>()), all.raw_iter().count())
        }
        Some(Object::Stream(one)) => (vec![one], 1),
        _ => (Vec::new(), usize::from(page.get_ref("Contents").is_some())),
    };
    let parts = Vec::from_iter(streams.iter().filter_map(|stream| stream.decoded().ok()));
    if parts.len() == count { Ok(parts.join(&b' ')) } else { Err(parts.join(&b' ')) }
}
