//! PowerPoint files: each slide's title, its shapes in reading order, and its speaker's notes.

use foldhash::HashMap;

use super::drawing::{self, Defaults};
use super::headline;
use super::package::{Package, Relations};
use super::reading_order::{self, Frame};
use crate::document::{BlockKind, Builder, Extent};
use crate::readers::ReadError;
use crate::readers::xml::{Node, Parts};

const TITLES: [&str; 2] = ["title", "ctrTitle"];
const BODIES: [&str; 2] = ["body", "obj"];
const MARGINS: [&str; 4] = ["ftr", "hdr", "dt", "sldNum"];
/// Each shape of a slide is looked up among them.
const MAX_PLACEHOLDERS: usize = 200;

pub(super) fn read(package: &mut Package, out: &mut Builder) -> Result<(), ReadError> {
    let (main, metadata) = package.main_part("ppt/presentation.xml")?;
    (out.parsed.metadata, out.parsed.has_loose_pages) = (metadata, true);
    let (relations, source) = (package.relations(&main)?, package.text(&main)?);
    let mut parts = Parts::new(&source);
    let slides = parts.root()?.at(&["sldIdLst"]).all("sldId");
    let mut reader = Reader { package, out, layouts: HashMap::default(), margins: Vec::new() };
    let mut has_shown = false;
    for (page, name) in (1..).zip(slides.filter_map(|slide| relations.target(slide, "id"))) {
        reader.out.page = Some(page);
        let is_first_with_text = reader.slide(name)? && !std::mem::replace(&mut has_shown, true);
        if is_first_with_text && headline::suffices(reader.out, headline::of_slides) {
            break;
        }
    }
    let (margins, first) = (reader.margins, out.parsed.blocks.len());
    out.extent = Extent::Readable;
    margins.iter().for_each(|margin| out.paragraph(BlockKind::Paragraph, margin));
    super::drop_repeated(&mut out.parsed, first);
    headline::set(&mut out.parsed, headline::of_slides);
    Ok(())
}

/// A shape that stands where its layout says, and that layout's shape in turn.
#[derive(Clone, Default)]
struct Placeholder {
    kind: String,
    index: Option<u32>,
    frame: Option<Frame>,
    has_bullets: Option<bool>,
}

impl Placeholder {
    /// Of any shape. One that is no placeholder has no kind.
    fn of(shape: Node, layout: &[Placeholder]) -> Self {
        let frame = frame_of(shape);
        let described = shape.elements().next().unwrap_or_default();
        let Some(stated) = described.at(&["nvPr"]).child("ph") else {
            return Self { frame, ..Self::default() };
        };
        let (kind, index) =
            (stated.attribute("type").unwrap_or("obj".into()), stated.number("idx"));
        let family =
            |kind: &str| (TITLES.contains(&kind), MARGINS.iter().position(|own| *own == kind));
        let alike = || layout.iter().filter(|own| family(&own.kind) == family(&kind));
        let below = alike().find(|own| own.index == index).or_else(|| alike().next());
        let has_bullets = drawing::has_bullet(shape.at(&["txBody", "lstStyle", "lvl1pPr"]));
        Self {
            frame: frame.or_else(|| below?.frame.clone()),
            has_bullets: has_bullets.or_else(|| below?.has_bullets),
            kind: kind.into(),
            index,
        }
    }
}

fn frame_of(shape: Node) -> Option<Frame> {
    let holders = [shape.at(&["spPr"]), shape.at(&["grpSpPr"]), shape];
    let place = holders.into_iter().find_map(|holder| holder.child("xfrm"))?;
    let (corner, size) = (place.child("off")?, place.child("ext")?);
    Some(reading_order::frame(
        corner.number("x")?,
        corner.number("y")?,
        size.number("cx")?,
        size.number("cy")?,
    ))
}

/// The shapes and groups right inside a group that may have text.
fn shapes_in(group: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let chosen = group.elements().map(|node| match node.name() {
        "AlternateContent" => node.at(&["Choice"]).elements().next().unwrap_or_default(),
        _ => node,
    });
    chosen.filter(|node| matches!(node.name(), "sp" | "grpSp" | "graphicFrame"))
}

struct Reader<'r, 'd> {
    package: &'r mut Package<'d>,
    out: &'r mut Builder,
    layouts: HashMap<String, Vec<Placeholder>>,
    /// The footers so far.
    margins: Vec<String>,
}

impl Reader<'_, '_> {
    /// The placeholders of the first of `kinds` of part that `relations` name, over those of the next.
    fn layout(
        &mut self,
        relations: &Relations,
        kinds: &[&str],
    ) -> Result<Vec<Placeholder>, ReadError> {
        let Some(name) = kinds.first().and_then(|kind| relations.of_kind(kind).next()) else {
            return Ok(Vec::new());
        };
        if !self.layouts.contains_key(name) {
            let own = self.package.relations(name)?;
            let (below, source) =
                (self.layout(&own, &kinds[1..])?, self.package.optional_text(name)?);
            let mut parts = Parts::new(&source);
            let tree = parts.next(|name, _| name == "spTree")?.unwrap_or_default();
            let all = shapes_in(tree).map(|shape| Placeholder::of(shape, &below));
            let placeholders = all.filter(|own| !own.kind.is_empty()).take(MAX_PLACEHOLDERS);
            self.layouts.insert(name.into(), placeholders.collect());
        }
        Ok(self.layouts[name].clone())
    }

    /// Gives whether the slide itself has text.
    fn slide(&mut self, name: &str) -> Result<bool, ReadError> {
        let (relations, source) = (self.package.relations(name)?, self.package.side_text(name)?);
        let layout = self.layout(&relations, &["slideLayout", "slideMaster"])?;
        let (mut parts, count) = (Parts::new(&source), self.out.parsed.blocks.len());
        self.group(parts.root()?.at(&["cSld", "spTree"]), &layout, &relations)?;
        self.package.note_if_cut(name, &parts);
        let has_text = self.out.parsed.blocks.len() > count;
        relations.of_kind("notesSlide").try_for_each(|notes| self.notes(notes))?;
        Ok(has_text)
    }

    fn group(
        &mut self,
        group: Node,
        layout: &[Placeholder],
        relations: &Relations,
    ) -> Result<(), ReadError> {
        let (mut titles, mut others) = (Vec::new(), Vec::new());
        let has_text = |shape: &Node| shape.name() == "graphicFrame" || shape.find("t").is_some();
        for shape in shapes_in(group).filter(has_text) {
            let own = Placeholder::of(shape, layout);
            match own.kind.as_str() {
                "sldNum" => {}
                kind if MARGINS.contains(&kind) => {
                    self.margins.push(shape.find_all("t").map(Node::text).collect());
                }
                kind => {
                    let is_title = TITLES.contains(&kind);
                    let has_bullets = own.has_bullets.unwrap_or(BODIES.contains(&kind));
                    let defaults = Defaults { is_title, has_bullets, is_quoted: false };
                    let shapes = if is_title { &mut titles } else { &mut others };
                    shapes.push((own.frame.unwrap_or_default(), (shape, defaults)));
                }
            }
        }
        reading_order::sort(&mut others);
        for (_, (shape, defaults)) in titles.into_iter().chain(others) {
            match shape.name() {
                "grpSp" => self.group(shape, layout, relations)?,
                "sp" => drawing::read_text(shape.at(&["txBody"]), defaults, relations, self.out),
                _ => {
                    let graphic = shape.at(&["graphic", "graphicData"]);
                    drawing::read_graphic(graphic, relations, self.package, self.out)?;
                }
            }
        }
        Ok(())
    }

    fn notes(&mut self, name: &str) -> Result<(), ReadError> {
        let (relations, source) = (self.package.relations(name)?, self.package.side_text(name)?);
        for shape in Parts::new(&source).root()?.find_all("sp") {
            if !MARGINS.contains(&Placeholder::of(shape, &[]).kind.as_str()) {
                let defaults = Defaults { is_quoted: true, ..Defaults::default() };
                drawing::read_text(shape.at(&["txBody"]), defaults, &relations, self.out);
            }
        }
        Ok(())
    }
}
