//! What a font's codes stand for: their letters and widths.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use foldhash::HashMap;
use hayro_cmap::BfString;
use hayro_font::{
    CMapResolverFn, CharCode, FontCache, FontGlyph, FontQuery, FontResolverFn, StandardFont,
    UNITS_PER_EM,
};
use hayro_syntax::object::{Array, Dict, Name, ObjRef};

/// In the name of a bold font, in lower case.
const BOLD_NAMES: [&str; 8] = ["bold", "black", "heavy", "demi", "-medi", "cmbx", "sfbx", ",bd"];
const BOLD_WEIGHT: f32 = 600.0;
/// In ems, the mean width of the letters of a text font.
const USUAL_WIDTH: f32 = 0.53;

/// What one code draws. Lengths are in ems of the size that the page sets.
#[derive(Clone, Default)]
pub(super) struct Sign {
    /// U+FFFD if the font does not say.
    pub letter: char,
    /// The further letters of a ligature.
    pub rest: Option<Rc<str>>,
    /// Along the direction of writing.
    pub advance: f32,
}

pub(super) struct Font<'a> {
    inner: hayro_font::Font<'a>,
    pub id: usize,
    pub is_bold: bool,
    pub is_vertical: bool,
    /// Its letters' size in ems. A bitmap font has units of its own.
    pub scale: f32,
    /// The file draws its glyphs as it does pictures.
    pub is_drawn: bool,
    is_composite: bool,
    /// Asking the library takes several searches, so each code is asked about once.
    bytes: [OnceCell<Sign>; 256],
    others: RefCell<HashMap<u32, Sign>>,
}

impl<'a> Font<'a> {
    fn new(inner: hayro_font::Font<'a>, dict: &Dict<'a>, id: usize) -> Self {
        let kind = dict.get::<Name>("Subtype");
        let mut font = Self {
            id,
            is_bold: is_bold(dict),
            is_vertical: !inner.is_horizontal(),
            scale: 1.0,
            is_drawn: kind.as_deref() == Some(b"Type3"),
            is_composite: kind.as_deref() == Some(b"Type0"),
            bytes: std::array::from_fn(|_| OnceCell::new()),
            others: RefCell::default(),
            inner,
        };
        if font.is_drawn {
            font.scale = font.scale_by_widths();
        }
        font
    }

    fn scale_by_widths(&self) -> f32 {
        let widths_of = |codes: std::ops::RangeInclusive<u8>| {
            let width =
                |code: u8| self.inner.code_advance(CharCode { value: code.into(), len: 1 }).x;
            Vec::from_iter(
                codes.map(|code| width(code).abs() as f32 / UNITS_PER_EM).filter(|&own| own > 0.0),
            )
        };
        let widths = Some(widths_of(b'a'..=b'z'))
            .filter(|own| own.len() > 2)
            .unwrap_or_else(|| widths_of(0..=255));
        let scale = widths.iter().sum::<f32>() / widths.len().max(1) as f32 / USUAL_WIDTH;
        if scale == 0.0 || (0.5..2.0).contains(&scale) { 1.0 } else { scale }
    }

    /// Calls `draw` with the sign of each code in `string`, and whether that is the byte of a space.
    #[inline]
    pub fn each_sign(&self, string: &[u8], mut draw: impl FnMut(&Sign, bool)) {
        let mut at = 0;
        while let Some(&byte) = string.get(at) {
            let code = match self.is_composite {
                true => self.inner.read_code(string, at),
                false => CharCode { value: byte.into(), len: 1 },
            };
            at += usize::from(code.len).max(1);
            let is_space = code.len == 1 && byte == b' ';
            match self.bytes.get(code.value as usize) {
                Some(known) => draw(known.get_or_init(|| self.sign(code)), is_space),
                None => draw(
                    self.others.borrow_mut().entry(code.value).or_insert_with(|| self.sign(code)),
                    is_space,
                ),
            }
        }
    }

    fn sign(&self, code: CharCode) -> Sign {
        let glyph = self.inner.glyph(self.inner.map_code(code), code);
        let stated = match &glyph {
            FontGlyph::Outline(glyph) => glyph.as_unicode(),
            FontGlyph::Type3(glyph) => glyph.as_unicode(),
        };
        let (letter, rest) = match (stated, glyph) {
            (Some(BfString::Char(letter)), _) => (letter, None),
            (Some(BfString::String(text)), _) => {
                let mut letters = text.chars();
                (letters.next().unwrap_or('\u{200b}'), Some(letters.as_str().into()))
            }
            // Fonts that name no letters, as TeX's bitmaps do, mostly have them where ASCII has.
            _ if !self.is_composite => (char::from(code.value as u8), None),
            (_, FontGlyph::Outline(glyph))
                if glyph.glyph_id().to_u32() > 0 && glyph.outline().is_empty() =>
            {
                (' ', None)
            }
            _ => (char::REPLACEMENT_CHARACTER, None),
        };
        let advance = self.inner.code_advance(code);
        let advance = if self.is_vertical { advance.y } else { advance.x } as f32 / UNITS_PER_EM;
        Sign { letter, rest, advance }
    }
}

fn is_bold(dict: &Dict) -> bool {
    let descendant = dict.get::<Array>("DescendantFonts").and_then(|all| all.iter::<Dict>().next());
    let descriptor =
        descendant.as_ref().unwrap_or(dict).get::<Dict>("FontDescriptor").unwrap_or_default();
    let name =
        dict.get::<Name>("BaseFont").map(|name| name.to_ascii_lowercase()).unwrap_or_default();
    let name = String::from_utf8_lossy(&name);
    BOLD_NAMES.iter().any(|own| name.contains(own))
        || descriptor.get::<f32>("FontWeight") >= Some(BOLD_WEIGHT)
}

/// A font's number as an object, or its source where it is no object of its own.
type FontKey<'a> = (Option<ObjRef>, &'a [u8]);

/// The fonts of one file, each loaded when it is first used.
pub(super) struct Fonts<'a> {
    cache: FontCache<'a>,
    programs: FontResolverFn,
    maps: CMapResolverFn,
    known: HashMap<FontKey<'a>, Option<Rc<Font<'a>>>>,
}

impl<'a> Fonts<'a> {
    pub fn new() -> Self {
        let programs: FontResolverFn = Arc::new(|query| match query {
            FontQuery::Standard(font) => Some(font.get_font_data()),
            FontQuery::Fallback(font) => Some(font.pick_standard_font().get_font_data()),
        });
        Self {
            cache: FontCache::new(),
            programs,
            maps: Arc::new(hayro_cmap::load_embedded),
            known: HashMap::default(),
        }
    }

    /// The font called `name` among `fonts`. For a missing or broken one, viewers take Helvetica.
    pub fn get(&mut self, fonts: &Dict<'a>, name: &[u8]) -> Option<Rc<Font<'a>>> {
        let reference = fonts.get_ref(name);
        let dict = || fonts.get::<Dict>(name).unwrap_or_default();
        let key = (reference, if reference.is_some() { &[][..] } else { dict().data() });
        let id = self.known.len();
        let load = || {
            let dict = dict();
            let font = self.cache.font(&dict, &self.programs, &self.maps);
            let is_simple = dict.get::<Name>("Subtype").as_deref() != Some(b"Type0");
            let usual = || {
                self.cache
                    .standard_font(StandardFont::Helvetica, &self.programs)
                    .filter(|_| is_simple)
            };
            Some(Rc::new(Font::new(font.or_else(usual)?, &dict, id)))
        };
        self.known.entry(key).or_insert_with(load).clone()
    }
}
