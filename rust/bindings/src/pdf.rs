//! Takes a page's glyphs from PDFium, which pypdfium2 has loaded. A call from Python for each
//! character would cost several times what PDFium itself needs.

use std::collections::HashMap;
use std::ffi::{c_int, c_uint, c_void};

use pyo3::prelude::*;
use rubricate_core::document::{Extent, Parsed};
use rubricate_core::readers::pdf::{Document, Glyph, Line, MIN_SPACE, Turn};

use crate::documents::Builder;

type Handle = *const c_void;

/// The functions of `fpdf_text.h` and `fpdf_edit.h` that `formats/pdf/pages.py` lists, in order.
#[repr(C)]
struct Pdfium {
    count_chars: unsafe extern "C" fn(Handle) -> c_int,
    unicode: unsafe extern "C" fn(Handle, c_int) -> c_uint,
    is_generated: unsafe extern "C" fn(Handle, c_int) -> c_int,
    is_hyphen: unsafe extern "C" fn(Handle, c_int) -> c_int,
    origin: unsafe extern "C" fn(Handle, c_int, &mut f64, &mut f64) -> c_int,
    char_box: unsafe extern "C" fn(Handle, c_int, &mut f64, &mut f64, &mut f64, &mut f64) -> c_int,
    loose_box: unsafe extern "C" fn(Handle, c_int, &mut [f32; 4]) -> c_int,
    matrix: unsafe extern "C" fn(Handle, c_int, &mut [f32; 6]) -> c_int,
    font_size: unsafe extern "C" fn(Handle, c_int) -> f64,
    text_object: unsafe extern "C" fn(Handle, c_int) -> Handle,
    font: unsafe extern "C" fn(Handle) -> Handle,
}
const FUNCTIONS: usize = size_of::<Pdfium>() / size_of::<usize>();

/// PDFium's code for a hyphen at a line's end.
const LINE_END_HYPHEN: u32 = 2;
/// In ems: the height of capitals and tall letters.
const TALL_LETTER: f32 = 0.69;
/// How many letters of a font are measured on a page.
const SAMPLE: usize = 24;

/// What the glyphs of one text object share.
#[derive(Clone, Copy, Default)]
struct Style {
    font: usize,
    size: f32,
    angle: i16,
    turn: Turn,
}

impl Style {
    /// The least and the greatest upright coordinates of a box.
    fn extent(&self, [left, top, right, bottom]: [f32; 4]) -> [(f32, f32); 2] {
        let (a, b) = (self.turn.upright(left, top), self.turn.upright(right, bottom));
        [(a.0.min(b.0), a.1.min(b.1)), (a.0.max(b.0), a.1.max(b.1))]
    }
}

/// An open text page that no other thread uses. PDFium checks each index against it.
struct TextPage<'a> {
    pdfium: &'a Pdfium,
    handle: Handle,
}

impl TextPage<'_> {
    /// The character, which may take two places, or `None` for a line break that PDFium added.
    fn letter(&self, index: c_int) -> Option<char> {
        let Self { pdfium, handle } = *self;
        // SAFETY: the page is open, and these calls only read from it.
        unsafe {
            match (pdfium.unicode)(handle, index) {
                LINE_END_HYPHEN if (pdfium.is_hyphen)(handle, index) == 1 => Some('-'),
                0xa | 0xd if (pdfium.is_generated)(handle, index) == 1 => None,
                high @ 0xd800..0xdc00 => {
                    let units = [high as u16, (pdfium.unicode)(handle, index + 1) as u16];
                    char::decode_utf16(units).next()?.ok()
                }
                code => char::from_u32(code),
            }
        }
    }

    fn style(&self, index: c_int, object: Handle) -> Style {
        let mut matrix = [1.0, 0.0, 0.0, 1.0, 0.0, 0.0];
        // SAFETY: the page is open, `object` is its own or null, which PDFium accepts, and an
        // FS_MATRIX is six floats.
        let (font, size) = unsafe {
            (self.pdfium.matrix)(self.handle, index, &mut matrix);
            let size = (self.pdfium.font_size)(self.handle, index);
            ((self.pdfium.font)(object), size as f32)
        };
        let [a, b, c, d, ..] = matrix.map(|entry| entry * size.signum());
        // A scanned page's lines are a little askew, each in its own way.
        let angle = ((b.atan2(a).to_degrees() / 15.0).round() as i16 * 15).rem_euclid(360);
        let turn = Turn::new(angle);
        let size = (size * turn.upright(c, d).1).abs();
        Style { font: font.addr(), size, angle, turn }
    }

    fn glyph(&self, index: c_int, letter: char, style: &Style) -> Glyph {
        let (mut x, mut y, mut frame) = (0.0, 0.0, [0.0; 4]);
        // SAFETY: the page is open, and an FS_RECTF is four floats.
        unsafe {
            (self.pdfium.origin)(self.handle, index, &mut x, &mut y);
            (self.pdfium.loose_box)(self.handle, index, &mut frame);
        }
        let (left, baseline) = style.turn.upright(x as f32, y as f32);
        let [_, (right, _)] = style.extent(frame);
        let Style { size, font, angle, .. } = *style;
        Glyph {
            letter,
            left,
            right: right.max(left),
            baseline,
            size,
            font,
            angle,
            is_spaced: false,
        }
    }

    /// How far a glyph's ink reaches above its baseline.
    fn height(&self, index: c_int, glyph: &Glyph, style: &Style) -> f32 {
        let [mut left, mut right, mut bottom, mut top] = [0.0; 4];
        // SAFETY: the page is open, and each reference is to a double.
        unsafe {
            (self.pdfium.char_box)(self.handle, index, &mut left, &mut right, &mut bottom, &mut top)
        };
        let [(_, top), _] = style.extent([left, top, right, bottom].map(|side| side as f32));
        glyph.baseline - top
    }

    fn glyphs(&self) -> Vec<Glyph> {
        // SAFETY: the page is open.
        let count = unsafe { (self.pdfium.count_chars)(self.handle) };
        let mut glyphs: Vec<Glyph> = Vec::with_capacity(count.max(0) as usize);
        let mut heights = Heights::default();
        let (mut object, mut style, mut wanted) = (None, Style::default(), 0);
        let (mut is_spaced, mut may_be_spaced) = (false, false);
        for index in 0..count {
            let Some(letter) = self.letter(index) else {
                may_be_spaced = true;
                continue;
            };
            if letter == '\t' || (letter.is_whitespace() && !letter.is_control()) {
                is_spaced = true;
                continue;
            }
            // SAFETY: the page is open.
            let own = unsafe { (self.pdfium.text_object)(self.handle, index) };
            if object.replace(own) != Some(own) {
                style = self.style(index, own);
                wanted = SAMPLE - heights.of(&style).len();
            }
            let mut glyph = self.glyph(index, letter, &style);
            if wanted > 0 && letter.is_alphanumeric() {
                heights.of(&style).push(self.height(index, &glyph, &style));
                wanted -= 1;
            }
            // PDFium also breaks the line before and after an index.
            let is_apart = |last: &Glyph| {
                (glyph.left - last.right).max(last.left - glyph.right) > MIN_SPACE * glyph.size
            };
            glyph.is_spaced = is_spaced || (may_be_spaced && glyphs.last().is_some_and(is_apart));
            (is_spaced, may_be_spaced) = (false, false);
            glyphs.push(glyph);
        }
        heights.correct(&mut glyphs);
        glyphs
    }
}

/// The heights of some letters in each font and size. A bitmap font has units of its own, so its
/// stated size says nothing.
#[derive(Default)]
struct Heights(HashMap<(usize, u32), Vec<f32>>);

impl Heights {
    fn of(&mut self, style: &Style) -> &mut Vec<f32> {
        self.0.entry((style.font, style.size.to_bits())).or_default()
    }

    fn correct(&self, glyphs: &mut [Glyph]) {
        for run in glyphs.chunk_by_mut(|a, b| (a.font, a.size) == (b.font, b.size)) {
            let stated = run[0].size;
            let heights = self.0.get(&(run[0].font, stated.to_bits()));
            let measured = heights.into_iter().flatten().copied().fold(0.0, f32::max) / TALL_LETTER;
            if measured > 1.0 && !(0.4 * stated..1.8 * stated).contains(&measured) {
                run.iter_mut().for_each(|glyph| glyph.size = measured);
            }
        }
    }
}

/// A line's text without footnote marks, its size, left, right, baseline and font.
type LineTuple = (String, f32, f32, f32, f32, usize);

/// The pages of one PDF. Private to `formats/pdf/pages.py`, which vouches for the addresses.
#[pyclass(module = "rubricate._native")]
pub struct PdfPages {
    pdfium: Pdfium,
    document: Document,
}

#[pymethods]
impl PdfPages {
    #[new]
    fn new(functions: [std::num::NonZeroUsize; FUNCTIONS]) -> Self {
        PdfPages {
            // SAFETY: the caller gives the addresses of these very functions in the fields' order,
            // from a library that is never unloaded. None is null.
            pdfium: unsafe { std::mem::transmute::<[_; FUNCTIONS], Pdfium>(functions) },
            document: Document::default(),
        }
    }

    /// `text_page` is the address of an open FPDF_TEXTPAGE, and the caller holds PDFium's lock.
    fn add(&mut self, py: Python<'_>, text_page: usize, page_box: [f32; 4]) {
        py.detach(|| {
            let handle = std::ptr::with_exposed_provenance(text_page);
            let page = TextPage { pdfium: &self.pdfium, handle };
            let [left, bottom, right, top] = page_box;
            self.document.add_page(&page.glyphs(), [(left, bottom), (right, top)]);
        });
    }

    /// The upright lines of the first pages that have text.
    fn lines(&self, pages: usize) -> Vec<Vec<LineTuple>> {
        let tuple = |line: &Line| {
            let text = line.unmarked.as_ref().unwrap_or(&line.text).clone();
            (text, line.size, line.left, line.right, line.baseline, line.font)
        };
        let first = self.document.lines().take(pages);
        first.map(|lines| lines.iter().map(tuple).collect()).collect()
    }

    /// For a page that does not load, so that the others keep their numbers.
    fn skip(&mut self) {
        self.document.add_page(&[], Default::default());
    }

    /// The text of the first pages that have any.
    fn text(&self, pages: usize) -> String {
        self.document.front(pages).into_parsed().plain_text(Extent::Readable).text
    }

    /// Makes all pages, which are then forgotten, the blocks of `out`.
    fn write(&mut self, py: Python<'_>, out: &mut Builder) {
        let (document, parsed) = (std::mem::take(&mut self.document), out.parsed());
        Parsed { text: parsed.text, blocks: parsed.blocks, .. } =
            py.detach(|| document.into_parsed());
    }
}
