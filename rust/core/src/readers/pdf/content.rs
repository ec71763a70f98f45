//! Follows the operators of a page as far as they place text and rules. Colours and pictures, which
//! are most of the work of showing a page, are passed over.

use std::rc::Rc;

use foldhash::HashSet;
use hayro_font::kurbo::{Affine, Point, Rect};
use hayro_syntax::content::{Instruction, UntypedIter};
use hayro_syntax::object::{Array, Dict, Name, ObjRef, Object, Stream};

use super::canvas::{Canvas, Pen};
use super::fonts::{Font, Fonts};
use super::objects::text_of;
use super::tags::PageTags;

/// Forms may draw forms to this depth, and a page may draw so many in all.
const MAX_FORM_DEPTH: usize = 24;
const MAX_FORMS: usize = 100_000;
const MAX_SAVED_STATES: usize = 4096;
/// The rendering mode that fills a letter and strokes it too, for a font without a bold face.
const FILL_AND_STROKE: f64 = 2.0;

#[derive(Clone)]
struct State<'a> {
    transform: Affine,
    /// The box of the page, or of the form that is being drawn.
    clip: Rect,
    font: Option<Rc<Font<'a>>>,
    pen: Pen,
    leading: f64,
}

/// What an open marked section has changed.
#[derive(Clone, Copy, Default)]
struct Section {
    is_hidden: bool,
    level: u8,
    /// Where the glyphs start that its `ActualText` replaces.
    replaced: Option<usize>,
}

pub(super) struct Painter<'p, 'a> {
    pub canvas: Canvas,
    fonts: &'p mut Fonts<'a>,
    hidden_layers: &'p HashSet<ObjRef>,
    tags: PageTags<'p, 'a>,
    state: State<'a>,
    saved: Vec<State<'a>>,
    text: Affine,
    line: Affine,
    sections: Vec<(Section, String)>,
    /// The forms that are being drawn, and how many have been.
    forms: (Vec<ObjRef>, usize),
}

impl<'p, 'a> Painter<'p, 'a> {
    pub fn new(
        canvas: Canvas,
        fonts: &'p mut Fonts<'a>,
        hidden_layers: &'p HashSet<ObjRef>,
        tags: PageTags<'p, 'a>,
    ) -> Self {
        let state = State {
            transform: Affine::IDENTITY,
            clip: canvas.frame,
            font: None,
            pen: Pen::default(),
            leading: 0.0,
        };
        let (text, line) = (Affine::IDENTITY, Affine::IDENTITY);
        Self {
            canvas,
            fonts,
            hidden_layers,
            tags,
            state,
            saved: Vec::new(),
            text,
            line,
            sections: Vec::new(),
            forms: Default::default(),
        }
    }

    pub fn draw(&mut self, content: &[u8], resources: &Resources<'a>) {
        let (mut instructions, saved) = (UntypedIter::new(content), self.saved.len());
        while let Some(instruction) = instructions.next() {
            self.follow(&instruction, resources, saved);
        }
        if let Some(first) = self.saved.drain(saved..).next() {
            self.state = first;
        }
    }

    /// From the page's own coordinates, whatever its content has left.
    pub fn reset(&mut self) {
        (self.state.transform, self.state.pen) = (Affine::IDENTITY, Pen::default());
        self.sections.clear();
    }

    /// `least_saved` states belong to whoever draws this stream.
    fn follow(&mut self, instruction: &Instruction, resources: &Resources<'a>, least_saved: usize) {
        let operand = |at: usize| instruction.operands().nth(at);
        let number = |at: usize| match operand(at) {
            Some(Object::Number(number)) => number.as_f64(),
            _ => 0.0,
        };
        let name = |at: usize| match operand(at) {
            Some(Object::Name(name)) => &name[..],
            _ => &[],
        };
        let matrix = || Affine::new(std::array::from_fn(number));
        let point = |at: usize| self.state.transform * Point::new(number(at), number(at + 1));
        match &instruction.operator[..] {
            b"Tj" | b"TJ" => self.show(operand(0)),
            b"Td" => self.move_line(number(0), number(1)),
            b"Tm" => (self.text, self.line) = (matrix(), matrix()),
            b"BT" => (self.text, self.line) = (Affine::IDENTITY, Affine::IDENTITY),
            b"Tf" => {
                (self.state.font, self.state.pen.size) =
                    (self.fonts.get(&resources.fonts, name(0)), number(1))
            }
            b"TD" => {
                self.state.leading = -number(1);
                self.move_line(number(0), number(1));
            }
            b"T*" | b"'" => {
                self.move_line(0.0, -self.state.leading);
                self.show(operand(0));
            }
            b"\"" => {
                (self.state.pen.word_spacing, self.state.pen.spacing) = (number(0), number(1));
                self.move_line(0.0, -self.state.leading);
                self.show(operand(2));
            }
            b"Tc" => self.state.pen.spacing = number(0),
            b"Tw" => self.state.pen.word_spacing = number(0),
            b"Tz" => self.state.pen.stretch = number(0) / 100.0,
            b"Ts" => self.state.pen.rise = number(0),
            b"Tr" => self.state.pen.is_stroked = number(0) == FILL_AND_STROKE,
            b"TL" => self.state.leading = number(0),
            b"cm" => self.state.transform *= matrix(),
            b"q" if self.saved.len() < MAX_SAVED_STATES => self.saved.push(self.state.clone()),
            b"Q" if self.saved.len() > least_saved => {
                self.state = self.saved.pop().expect("one is saved")
            }
            b"Do" => self.draw_named(name(0), resources),
            b"BDC" | b"BMC" => self.open_section(name(0), operand(1), resources),
            b"EMC" => self.close_section(),
            _ if !self.canvas.wants_rules => {}
            b"m" => self.canvas.path.move_to(point(0)),
            b"l" => self.canvas.path.line_to(point(0)),
            b"c" => self.canvas.path.curve_to(point(4)),
            b"v" | b"y" => self.canvas.path.curve_to(point(2)),
            b"h" => self.canvas.path.close(),
            b"re" => {
                let corner = Point::new(number(0) + number(2), number(1) + number(3));
                self.canvas.path.rectangle(point(0), self.state.transform * corner);
            }
            b"S" | b"s" | b"B" | b"B*" | b"b" | b"b*" => self.canvas.paint(true),
            b"f" | b"f*" | b"F" => self.canvas.paint(false),
            b"n" => self.canvas.path.clear(),
            _ => {}
        }
    }

    fn move_line(&mut self, x: f64, y: f64) {
        self.line = self.line.pre_translate((x, y).into());
        self.text = self.line;
    }

    fn section(&self) -> Section {
        self.sections.last().map(|(section, _)| *section).unwrap_or_default()
    }

    /// A string, or an array of strings and of the steps between them.
    fn show(&mut self, shown: Option<&Object>) {
        let (Some(font), Section { is_hidden, level, .. }) = (&self.state.font, self.section())
        else {
            self.canvas.unknown += shown.map_or(0, bytes_in);
            return;
        };
        let mut run = self.canvas.run(
            font,
            &self.state.pen,
            self.state.transform * self.text,
            self.state.clip,
            level,
        );
        match shown {
            Some(Object::String(string)) => run.write(string),
            Some(Object::Array(parts)) => parts.iter::<Object>().for_each(|part| match part {
                Object::String(string) => run.write(&string),
                Object::Number(step) => run.step_back(step.as_f64()),
                _ => {}
            }),
            _ => {}
        }
        self.text = self.text.pre_translate(run.finish(is_hidden));
    }

    fn open_section(&mut self, tag: &[u8], properties: Option<&Object>, resources: &Resources<'a>) {
        let (mut section, mut actual) =
            (Section { replaced: None, ..self.section() }, String::new());
        match properties {
            Some(Object::Name(name)) if tag == b"OC" => {
                section.is_hidden |= self.is_hidden(resources.properties.get_ref(&name[..]));
            }
            Some(Object::Dict(properties)) => {
                if let Some(id) =
                    properties.get::<usize>("MCID").filter(|_| self.forms.0.is_empty())
                {
                    section.level = self.tags.level_of(id);
                }
                if let Some(text) = properties.get::<hayro_syntax::object::String>("ActualText") {
                    (section.replaced, actual) = (Some(self.canvas.glyphs.len()), text_of(&text));
                }
            }
            _ => {}
        }
        self.sections.push((section, actual));
    }

    fn close_section(&mut self) {
        if let Some((Section { replaced: Some(first), .. }, actual)) = self.sections.pop() {
            self.canvas.respell(first, &actual);
        }
    }

    fn is_hidden(&self, layer: Option<ObjRef>) -> bool {
        layer.is_some_and(|layer| self.hidden_layers.contains(&layer))
    }

    fn draw_named(&mut self, name: &[u8], resources: &Resources<'a>) {
        let Some(id) = resources.objects.get_ref(name).filter(|id| !self.forms.0.contains(id))
        else {
            return;
        };
        let form = resources.objects.get::<Stream>(name);
        if let Some(form) =
            form.filter(|own| own.dict().get::<Name>("Subtype").as_deref() == Some(b"Form"))
        {
            self.forms.0.push(id);
            self.draw_form(&form, Affine::IDENTITY, resources);
            self.forms.0.pop();
        }
    }

    pub fn draw_form(&mut self, form: &Stream<'a>, placing: Affine, outer: &Resources<'a>) {
        let dict = form.dict();
        self.forms.1 += 1;
        if self.forms.0.len() > MAX_FORM_DEPTH || self.forms.1 > MAX_FORMS {
            self.canvas.is_cut = true;
            return;
        }
        let Some(content) = form.decoded().ok().filter(|_| !self.is_hidden(dict.get_ref("OC")))
        else {
            return;
        };
        let (state, sections) = (self.state.clone(), self.sections.len());
        self.state.transform *= placing * matrix_of(dict);
        if let Some(frame) =
            super::objects::rect_of(dict, "BBox").filter(|frame| frame.area() > 0.0)
        {
            self.state.clip =
                self.state.clip.intersect(self.state.transform.transform_rect_bbox(frame));
        }
        let own = dict.get::<Dict>("Resources").map(|own| Resources::of(&own));
        self.draw(&content, own.as_ref().unwrap_or(outer));
        self.state = state;
        self.sections.truncate(sections);
    }
}

pub(super) fn matrix_of(form: &Dict) -> Affine {
    form.get::<[f64; 6]>("Matrix").map_or(Affine::IDENTITY, Affine::new)
}

/// What the names in a stream refer to.
pub(super) struct Resources<'a> {
    pub fonts: Dict<'a>,
    pub objects: Dict<'a>,
    pub properties: Dict<'a>,
}

impl<'a> Resources<'a> {
    fn of(dict: &Dict<'a>) -> Self {
        let part = |key: &str| dict.get::<Dict>(key).unwrap_or_default();
        Self { fonts: part("Font"), objects: part("XObject"), properties: part("Properties") }
    }
}

/// The layers that are switched off when the file opens.
pub(super) fn hidden_layers(catalog: &Dict) -> HashSet<ObjRef> {
    let settings = catalog.get::<Dict>("OCProperties").and_then(|own| own.get::<Dict>("D"));
    let layers = settings.and_then(|own| own.get::<Array>("OFF"));
    layers.iter().flat_map(Array::raw_iter).filter_map(|layer| layer.as_obj_ref()).collect()
}

/// Of a string, or of the strings of an array.
fn bytes_in(shown: &Object) -> usize {
    match shown {
        Object::String(string) => string.len(),
        Object::Array(parts) => {
            parts.filter_iter::<hayro_syntax::object::String>().map(|own| own.len()).sum()
        }
        _ => 0,
    }
}

#[cfg(test)]
mod tests {
    use crate::document::Detail;

    #[test]
    fn text_is_no_second_print_of_what_a_hidden_layer_has_in_its_place() {
        let show = "BT /F 12 Tf 50 400 Td (Dues) Tj ET";
        let content = format!("/OC /L BDC {show} EMC {show}");
        let file = format!(
            "%PDF-1.5
1 0 obj <</Type /Catalog /Pages 2 0 R /OCProperties <</D <</OFF [5 0 R]>> >> >> endobj
2 0 obj <</Type /Pages /Kids [3 0 R] /Count 1>> endobj
3 0 obj <</Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Contents 4 0 R
/Resources <</Properties <</L 5 0 R>> >> >> endobj
4 0 obj <</Length {}>> stream\n{content}\nendstream endobj
5 0 obj <</Type /OCG>> endobj
trailer <</Root 1 0 R>>",
            content.len()
        );
        let read = crate::readers::pdf::read(file.as_bytes(), Detail::Text, || true).unwrap();
        assert_eq!(read.parsed.text, "Dues");
    }
}
