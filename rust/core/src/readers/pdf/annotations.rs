//! The values of a page's form fields, and the text that was typed on it.

use hayro_font::kurbo::{Affine, Rect};
use hayro_syntax::object::{Array, Dict, Name, Object, Stream};

use super::Glyph;
use super::canvas::Canvas;
use super::content::{Painter, Resources, matrix_of};
use super::objects::{inherited, rect_of, text_of};

/// The flags of an annotation that is not shown, and of a field with a password or a box for each letter.
const UNSEEN: u32 = 1 << 1 | 1 << 5;
const PASSWORD: u32 = 1 << 13;
const COMB: u32 = 1 << 24;
/// In points and in ems, for a value that the file leaves to the viewer to set.
const SIZE: f32 = 10.0;
const LETTER_WIDTH: f32 = 0.5;
const PITCH: f32 = 1.2;

pub(super) fn draw<'a>(page: &Dict<'a>, resources: &Resources<'a>, painter: &mut Painter<'_, 'a>) {
    painter.reset();
    painter.canvas.first_late = Some(painter.canvas.glyphs.len());
    for note in page.get::<Array>("Annots").iter().flat_map(Array::filter_iter::<Dict>) {
        let value = match note.get::<Name>("Subtype").as_deref() {
            _ if note.get::<u32>("F").unwrap_or(0) & UNSEEN != 0 => continue,
            Some(b"Widget") => inherited(&note, "V"),
            Some(b"FreeText") => note.get("Contents"),
            _ => continue,
        };
        let flags = inherited(&note, "Ff").and_then(Object::into_i32).unwrap_or(0).cast_unsigned();
        let Some(frame) =
            rect_of(&note, "Rect").filter(|own| own.area() > 0.0 && flags & PASSWORD == 0)
        else {
            continue;
        };
        let drawn = painter.canvas.glyphs.len();
        if let Some(form) = appearance(&note).filter(|_| flags & COMB == 0) {
            painter.draw_form(&form, placing(form.dict(), frame), resources);
        }
        if let Some(Object::String(value)) = value.filter(|_| painter.canvas.glyphs.len() == drawn)
        {
            typeset(&text_of(&value), frame, &mut painter.canvas);
        }
    }
}

/// A box to tick has one for each of its states.
fn appearance<'a>(note: &Dict<'a>) -> Option<Stream<'a>> {
    match note.get::<Dict>("AP")?.get("N")? {
        Object::Dict(states) => states.get(&note.get::<Name>("AS")?[..]),
        other => other.into_stream(),
    }
}

/// Fits a form's box into `frame`.
fn placing(form: &Dict, frame: Rect) -> Affine {
    let own = rect_of(form, "BBox").map(|own| matrix_of(form).transform_rect_bbox(own));
    let own = own.filter(|own| own.area() > 0.0).unwrap_or(frame.with_origin((0.0, 0.0)));
    Affine::translate(-own.origin().to_vec2())
        .then_scale_non_uniform(frame.width() / own.width(), frame.height() / own.height())
        .then_translate(frame.origin().to_vec2())
}

fn typeset(text: &str, frame: Rect, canvas: &mut Canvas) {
    let lines = Vec::from_iter(text.split(['\r', '\n']).filter(|line| !line.trim().is_empty()));
    let is_one_line = lines.len() == 1 && (frame.height() as f32) < 3.0 * SIZE;
    let top =
        if is_one_line { -frame.center().y as f32 + SIZE / 3.0 } else { -frame.y1 as f32 + SIZE };
    for (row, line) in lines.into_iter().enumerate() {
        let (left, baseline) = (frame.x0 as f32, top + PITCH * SIZE * row as f32);
        let width = (LETTER_WIDTH * SIZE * line.chars().count() as f32).min(frame.width() as f32);
        let whole = Glyph {
            left,
            right: left + width,
            baseline,
            size: SIZE,
            font: u32::MAX,
            ..Glyph::default()
        };
        canvas.spread(whole, line.chars());
    }
}
