//! What Word's styles and a run's own settings say about a paragraph and its text.

use foldhash::HashMap;

use crate::document::{BlockKind, Shift};
use crate::readers::office::symbols::SymbolFont;
use crate::readers::xml::Node;

const DEFAULT_HALF_POINTS: u16 = 20;
const MAX_BASES: usize = 20;
/// A higher outline level means that it is no heading.
const OUTLINE_LEVELS: u8 = 9;
const QUOTES: [&str; 4] = ["quote", "intense quote", "block text", "quotations"];
const LISTINGS: [&str; 4] = ["html preformatted", "preformatted text", "source code", "code"];
const CODE_IN_LINE: [&str; 3] = ["verbatim char", "html code", "source text"];

/// Each is `None` where it is left to what lies below.
#[derive(Clone, Copy, Default)]
pub(super) struct Format {
    pub(super) kind: Option<BlockKind>,
    pub(super) is_quoted: Option<bool>,
    pub(super) list: Option<u32>,
    pub(super) level: Option<usize>,
    /// List Bullet 2 and its kin are lists of their own that only look like inner ones.
    pub(super) depth: Option<usize>,
    pub(super) size: Option<u16>,
    pub(super) is_bold: Option<bool>,
    pub(super) is_italic: Option<bool>,
    pub(super) is_code: Option<bool>,
    pub(super) is_hidden: Option<bool>,
    pub(super) shift: Option<Option<Shift>>,
    pub(super) font: Option<Option<SymbolFont>>,
}

pub(super) fn is_on(setting: Node) -> bool {
    setting.attribute("val").is_none_or(|value| !matches!(&*value, "0" | "false" | "off"))
}

impl Format {
    /// With the settings of a `pPr` or an `rPr` over its own.
    pub(super) fn with(mut self, settings: Node) -> Self {
        for setting in settings.elements() {
            match setting.name() {
                "outlineLvl" if self.kind != Some(BlockKind::Heading(0)) => {
                    let level = setting.number("val").filter(|&level: &u8| level < OUTLINE_LEVELS);
                    self.kind =
                        Some(level.map_or(BlockKind::Paragraph, |own| BlockKind::Heading(own + 1)));
                }
                "numPr" => {
                    self.list = setting.at(&["numId"]).number("val").or(self.list);
                    self.level = setting.at(&["ilvl"]).number("val").or(self.level);
                }
                "sz" => self.size = setting.number("val").or(self.size),
                "b" => self.is_bold = Some(is_on(setting)),
                "i" => self.is_italic = Some(is_on(setting)),
                "vanish" => self.is_hidden = Some(is_on(setting)),
                "vertAlign" => {
                    self.shift = setting.attribute("val").map(|value| shift_named(&value));
                }
                "position" if setting.number("val").is_some_and(|up: i32| up > 0) => {
                    self.shift = Some(Some(Shift::Raised));
                }
                "rFonts" => {
                    self.font = setting
                        .attribute("ascii")
                        .map(|name| SymbolFont::named(&name))
                        .or(self.font);
                }
                _ => {}
            }
        }
        self
    }

    pub(super) fn over(self, below: Self) -> Self {
        Self {
            kind: self.kind.or(below.kind),
            is_quoted: self.is_quoted.or(below.is_quoted),
            list: self.list.or(below.list),
            level: self.level.or(below.level),
            depth: self.depth.or(below.depth),
            size: self.size.or(below.size),
            is_bold: self.is_bold.or(below.is_bold),
            is_italic: self.is_italic.or(below.is_italic),
            is_code: self.is_code.or(below.is_code),
            is_hidden: self.is_hidden.or(below.is_hidden),
            shift: self.shift.or(below.shift),
            font: self.font.or(below.font),
        }
    }

    /// Files hold the English names of built-in styles, whatever their user sees.
    fn named(name: &str) -> Self {
        let name = name.trim().to_lowercase();
        Self {
            kind: kind_named(&name),
            depth: ["list bullet ", "list number "]
                .iter()
                .find_map(|own| name.strip_prefix(own)?.parse().ok()),
            is_quoted: QUOTES.contains(&name.as_str()).then_some(true),
            is_code: CODE_IN_LINE.contains(&name.as_str()).then_some(true),
            ..Self::default()
        }
    }
}

pub(in crate::readers::office) fn shift_named(name: &str) -> Option<Shift> {
    match name {
        "superscript" => Some(Shift::Raised),
        "subscript" => Some(Shift::Lowered),
        _ => None,
    }
}

/// What a built-in style makes of a paragraph, by its name in lower case.
pub fn kind_named(name: &str) -> Option<BlockKind> {
    match name {
        "title" => Some(BlockKind::Heading(0)),
        "subtitle" | "toc heading" => Some(BlockKind::Paragraph),
        _ if LISTINGS.contains(&name) => Some(BlockKind::Code),
        _ => name
            .strip_prefix("heading")?
            .trim_start()
            .parse()
            .ok()
            .filter(|&level| level > 0)
            .map(BlockKind::Heading),
    }
}

pub(super) struct Styles {
    /// Each with all that it inherits.
    by_id: HashMap<String, Format>,
    /// Of a paragraph that names no style.
    usual: Format,
    /// What lies below every style.
    defaults: Format,
}

impl Styles {
    pub(super) fn of(root: Node) -> Self {
        let mut own = HashMap::default();
        let mut usual = None;
        for style in root.all("style") {
            let Some(id) = style.attribute("styleId") else { continue };
            let set = Format::default().with(style.at(&["pPr"])).with(style.at(&["rPr"]));
            let format = Format::named(&style.value_of("name").unwrap_or_default()).over(set);
            if usual.is_none() && style.has("default", "1") && style.has("type", "paragraph") {
                usual = Some(id.clone());
            }
            own.insert(id, (format, style.value_of("basedOn")));
        }
        let inherited = |id| {
            let chain = std::iter::successors(own.get(id), |(_, base)| own.get(base.as_ref()?));
            chain.take(MAX_BASES).fold(Format::default(), |upper, (base, _)| upper.over(*base))
        };
        let size = Format { size: Some(DEFAULT_HALF_POINTS), ..Format::default() };
        Self {
            by_id: own.keys().map(|id| (id.to_string(), inherited(id))).collect(),
            usual: usual.as_ref().map(inherited).unwrap_or_default(),
            defaults: size.with(root.at(&["docDefaults", "rPrDefault", "rPr"])),
        }
    }

    pub(super) fn get(&self, id: &str) -> Format {
        self.by_id.get(id).copied().unwrap_or_else(|| Format::named(id))
    }

    pub(super) fn of_paragraph(&self, settings: Node) -> Format {
        let style = settings.value_of("pStyle").map_or(self.usual, |id| self.get(&id));
        style.over(self.defaults).with(settings)
    }

    pub(super) fn of_run(&self, settings: Node, paragraph: Format) -> Format {
        settings
            .value_of("rStyle")
            .map_or(paragraph, |id| self.get(&id).over(paragraph))
            .with(settings)
    }
}
