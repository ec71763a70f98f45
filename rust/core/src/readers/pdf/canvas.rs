//! The glyphs and rules that a page shows.

use foldhash::HashSet;
use hayro_font::kurbo::{Affine, Point, Rect, Vec2};

use super::fonts::Font;
use super::rules::{Path, Stroke};
use super::{Glyph, Turn};

/// A page with more is a map or a drawing, whose rules make no table.
const MAX_STROKES: usize = 20_000;
const MAX_GLYPHS: usize = 2_000_000;
/// In degrees. A scanned page's lines are a little askew, each in its own way.
const ANGLE_STEP: f64 = 15.0;
/// In ems, how far apart two prints of the same letters are that only make them look bold.
const OVERPRINT: f32 = 0.09;

/// How text is set. Lengths are in the units of the text's own space.
#[derive(Clone, Copy)]
pub(super) struct Pen {
    pub size: f64,
    pub spacing: f64,
    pub word_spacing: f64,
    pub stretch: f64,
    pub rise: f64,
    pub is_stroked: bool,
}

impl Default for Pen {
    fn default() -> Self {
        Self {
            size: 1.0,
            spacing: 0.0,
            word_spacing: 0.0,
            stretch: 1.0,
            rise: 0.0,
            is_stroked: false,
        }
    }
}

#[derive(Default)]
pub(super) struct Canvas {
    /// The page's box, in its own coordinates.
    pub frame: Rect,
    /// In the order of drawing.
    pub glyphs: Vec<Glyph>,
    /// From here on, the glyphs are those of form fields and typed-on text.
    pub first_late: Option<usize>,
    /// How many bytes of text are in a font that does not load.
    pub unknown: usize,
    /// It has passed a limit, and lacks the rest.
    pub is_cut: bool,
    pub wants_rules: bool,
    pub path: Path,
    pub strokes: Vec<Stroke>,
    is_spaced: bool,
    /// A digest of the letters, and the rough place, of each string so far.
    printed: HashSet<(u32, i32, i32)>,
}

impl Canvas {
    pub fn new(frame: Rect, wants_rules: bool) -> Self {
        Self { frame, wants_rules, ..Self::default() }
    }

    pub fn paint(&mut self, is_stroked: bool) {
        self.path.paint(is_stroked, &mut self.strokes);
        if self.strokes.len() > MAX_STROKES {
            (self.wants_rules, self.strokes) = (false, Vec::new());
        }
    }

    /// Begins a run of text at the origin of `matrix`.
    pub fn run<'r, 'a>(
        &'r mut self,
        font: &'r Font<'a>,
        pen: &'r Pen,
        matrix: Affine,
        clip: Rect,
        level: u8,
    ) -> Run<'r, 'a> {
        let [a, b, c, d, ..] = matrix.as_coeffs();
        let (along, across) = match font.is_vertical {
            true => (Vec2::new(c, d), Vec2::new(a, b)),
            false => (Vec2::new(a, b) * pen.stretch, Vec2::new(c, d)),
        };
        // Vertical fonts advance by negative steps.
        let onwards = along * pen.size.signum() * if font.is_vertical { -1.0 } else { 1.0 };
        let is_level = onwards.y == 0.0 && onwards.x > 0.0;
        let degrees = if is_level {
            0.0
        } else {
            (onwards.atan2().to_degrees() / ANGLE_STEP).round() * ANGLE_STEP
        };
        let angle = (degrees as i16).rem_euclid(360);
        let turn = Turn::new(angle);
        let upright = |step: Vec2| turn.upright(step.x as f32, step.y as f32);
        let origin = matrix * Point::new(0.0, pen.rise);
        let (left, baseline) = upright(origin.to_vec2());
        let size = (upright(across * pen.size).1 * font.scale).abs();
        let is_bold = font.is_bold || pen.is_stroked;
        let glyph = Glyph {
            letter: ' ',
            left,
            right: left,
            baseline,
            size,
            font: font.id as u32,
            angle,
            is_spaced: false,
            is_bold,
            level,
        };
        let first = self.glyphs.len();
        Run {
            canvas: self,
            font,
            pen,
            glyph,
            origin,
            along,
            step: upright(along),
            clip,
            advanced: 0.0,
            first,
        }
    }

    /// Gives the glyphs from `first` on the letters of `text`, which the file states for them.
    pub fn respell(&mut self, first: usize, text: &str) {
        let drawn = self.glyphs.get(first..).unwrap_or_default();
        let (Some(&start), Some(end)) = (drawn.first(), drawn.last()) else { return };
        // Over several lines there is no telling where its letters stand.
        if (start.baseline - end.baseline).abs() < start.size
            && !text.contains(char::REPLACEMENT_CHARACTER)
        {
            let left = drawn.iter().map(|own| own.left).fold(f32::MAX, f32::min);
            let right = drawn.iter().map(|own| own.right).fold(f32::MIN, f32::max);
            self.glyphs.truncate(first);
            let is_spaced = std::mem::replace(&mut self.is_spaced, start.is_spaced);
            self.spread(Glyph { left, right, ..start }, text.chars());
            self.is_spaced |= is_spaced;
        }
    }

    /// Shares the width of `whole` out among `letters`.
    pub fn spread(&mut self, whole: Glyph, letters: impl Iterator<Item = char> + Clone) {
        let count = letters.clone().count();
        let is_leftwards = letters.clone().any(super::leftwards::is_leftwards);
        let width = (whole.right - whole.left) / count as f32;
        for (place, letter) in letters.enumerate() {
            let place = if is_leftwards { count - 1 - place } else { place };
            let left = whole.left + width * place as f32;
            self.push(Glyph { letter, left, right: left + width, ..whole });
        }
    }

    #[inline]
    fn push(&mut self, glyph: Glyph) {
        // TeX has ligatures at the codes of the control characters.
        if glyph.letter == '\t' || (glyph.letter.is_whitespace() && !glyph.letter.is_control()) {
            self.is_spaced = true;
        } else {
            self.glyphs.push(Glyph { is_spaced: std::mem::take(&mut self.is_spaced), ..glyph });
        }
    }

    /// Takes back the glyphs from `first` on, if the same ones already stand there.
    fn drop_if_overprinted(&mut self, first: usize) {
        /// In ems: a place is known to this, which is more than two prints are apart.
        const CELL: f32 = 0.12;
        let drawn = &self.glyphs[first..];
        let Some(start) = drawn.first() else { return };
        let digest = drawn.iter().fold(0u32, |sum, own| sum.wrapping_mul(31) ^ own.letter as u32);
        let em = start.size.max(1.0);
        let key = |across: f32, down: f32| {
            let cell = |at: f32, shift: f32| ((at / em + shift) / CELL).floor() as i32;
            (digest, cell(start.left, across), cell(start.baseline, down))
        };
        // Narrow letters that follow each other, as in "ll", are less than two cells apart.
        let reach = if drawn.len() == 1 {
            OVERPRINT.min((start.right - start.left) / em / 4.0)
        } else {
            OVERPRINT
        };
        let near = [(-reach, -reach), (-reach, reach), (reach, -reach), (reach, reach)];
        if near.iter().any(|&(across, down)| self.printed.contains(&key(across, down)))
            || !self.printed.insert(key(0.0, 0.0))
        {
            self.glyphs.truncate(first);
        }
    }
}

/// The strings of one operator.
pub(super) struct Run<'r, 'a> {
    canvas: &'r mut Canvas,
    font: &'r Font<'a>,
    pen: &'r Pen,
    /// What its glyphs share, at its start.
    glyph: Glyph,
    origin: Point,
    /// One unit of advance, on the page and upright.
    along: Vec2,
    step: (f32, f32),
    clip: Rect,
    advanced: f64,
    first: usize,
}

impl Run<'_, '_> {
    pub fn write(&mut self, string: &[u8]) {
        let (font, pen) = (self.font, self.pen);
        self.canvas.is_cut |= self.canvas.glyphs.len() + string.len() > MAX_GLYPHS;
        if self.canvas.is_cut {
            return;
        }
        font.each_sign(string, |sign, is_space| {
            let (start, width) = (self.advanced, f64::from(sign.advance) * pen.size);
            self.advanced += width + pen.spacing + if is_space { pen.word_spacing } else { 0.0 };
            let middle = self.origin + self.along * (start + width / 2.0);
            if !self.clip.contains(middle) {
                return;
            }
            let letter = sign.letter;
            let left = self.glyph.left + self.step.0 * start as f32;
            let right = left + (self.step.0 * width as f32).abs();
            let baseline = self.glyph.baseline + self.step.1 * start as f32;
            let glyph = Glyph { letter, left, right, baseline, ..self.glyph };
            match &sign.rest {
                None => self.canvas.push(glyph),
                Some(rest) => {
                    self.canvas.spread(glyph, std::iter::once(letter).chain(rest.chars()))
                }
            }
        });
    }

    /// By thousandths of an em.
    pub fn step_back(&mut self, step: f64) {
        self.advanced -= step / 1000.0 * self.pen.size;
    }

    /// How far it has moved the pen, in the text's own space.
    pub fn finish(self, is_hidden: bool) -> Vec2 {
        // Old programs fill an area with rows of one glyph, from a font that they draw for that.
        let drawn = &self.canvas.glyphs[self.first..];
        let is_tile = |own: &Glyph| own.letter == drawn[0].letter && !own.letter.is_ascii();
        if is_hidden || (self.font.is_drawn && drawn.len() > 1 && drawn.iter().all(is_tile)) {
            self.canvas.glyphs.truncate(self.first);
        }
        self.canvas.drop_if_overprinted(self.first);
        match self.font.is_vertical {
            true => Vec2::new(0.0, self.advanced),
            false => Vec2::new(self.advanced * self.pen.stretch, 0.0),
        }
    }
}
