//! What OpenDocument's styles say about paragraphs, text, sheets and lists.

use foldhash::HashMap;

use crate::document::{BlockKind, Shift};
use crate::readers::office::numbering::{LEVELS, Level, Levels};
use crate::readers::office::symbols::SymbolFont;
use crate::readers::office::word::kind_named;
use crate::readers::xml::Node;

const MAX_BASES: usize = 20;
const DEFAULT_POINTS: f32 = 12.0;
/// The list style that numbers the headings, under a name that no other can have.
pub(super) const OUTLINE: &str = " ";

#[derive(Clone, Copy)]
pub(super) struct Look {
    pub(super) kind: Option<BlockKind>,
    pub(super) is_quoted: bool,
    pub(super) points: f32,
    pub(super) is_bold: bool,
    pub(super) is_italic: bool,
    pub(super) is_code: bool,
    pub(super) is_hidden: bool,
    pub(super) shift: Option<Shift>,
    pub(super) font: Option<SymbolFont>,
}

impl Look {
    pub(super) const PLAIN: Self = Self {
        kind: None,
        is_quoted: false,
        points: DEFAULT_POINTS,
        is_bold: false,
        is_italic: false,
        is_code: false,
        is_hidden: false,
        shift: None,
        font: None,
    };

    fn name(&mut self, name: &str) {
        let name = name.replace("_20_", " ").to_lowercase();
        self.kind = kind_named(&name).or(self.kind);
        self.is_quoted |= matches!(name.as_str(), "quotations" | "block quotation" | "quote");
        self.is_code |= name == "source text";
    }

    fn set(&mut self, name: &str, value: &str) {
        match name.rsplit(':').next().unwrap_or_default() {
            "font-size" => {
                let number = |unit| value.strip_suffix(unit)?.parse::<f32>().ok();
                let scaled = || Some(self.points * number("%")? / 100.0);
                self.points = number("pt").or_else(scaled).unwrap_or(self.points);
            }
            "font-weight" => self.is_bold = value == "bold",
            "font-style" => self.is_italic = value == "italic",
            "font-name" => self.font = SymbolFont::named(value),
            "display" => self.is_hidden = matches!(value, "none" | "false"),
            "text-position" => {
                self.shift = match value.split([' ', '%']).next().unwrap_or_default() {
                    "0" => None,
                    own if own == "sub" || own.starts_with('-') => Some(Shift::Lowered),
                    _ => Some(Shift::Raised),
                }
            }
            _ => {}
        }
    }
}

#[derive(Default)]
pub(super) struct Styles<'x> {
    by_name: HashMap<String, Node<'x>>,
    lists: HashMap<String, Levels>,
}

impl<'x> Styles<'x> {
    /// Adds the styles of a part, over any of the same names.
    pub(super) fn add(&mut self, root: Node<'x>) {
        for style in root.all("styles").chain(root.all("automatic-styles")).flat_map(Node::elements)
        {
            let name = style.attribute("name").unwrap_or_default().into_owned();
            match style.name() {
                "style" => drop(self.by_name.insert(name, style)),
                "list-style" => drop(self.lists.insert(name, levels_of(style))),
                "outline-style" => drop(self.lists.insert(OUTLINE.into(), levels_of(style))),
                _ => {}
            }
        }
    }

    pub(super) fn list(&self, name: &str) -> Option<&Levels> {
        self.lists.get(name)
    }

    /// `outer` with the style of `node` and all its bases over it.
    pub(super) fn look(&self, node: Node, mut outer: Look) -> Look {
        let Some(name) = node.attribute("style-name") else { return outer };
        let base = |style: &&Node| self.by_name.get(&*style.attribute("parent-style-name")?);
        let chain =
            Vec::from_iter(std::iter::successors(self.by_name.get(&*name), base).take(MAX_BASES));
        for style in chain.into_iter().rev() {
            outer.name(&style.attribute("name").unwrap_or_default());
            let settings = style.all("text-properties").chain(style.all("table-properties"));
            settings.flat_map(Node::attributes).for_each(|(name, value)| outer.set(name, &value));
        }
        outer.name(&name);
        outer
    }
}

fn levels_of(style: Node) -> Levels {
    let mut levels = Levels::default();
    for node in style.elements() {
        let Some(level) = node.number("level").filter(|own| (1..=LEVELS).contains(own)) else {
            continue;
        };
        let value = |name| node.attribute(name).unwrap_or_default();
        if !value("num-format").is_empty() {
            let shown = node.number("display-levels").unwrap_or(1).clamp(1, level);
            let numbers = Vec::from_iter((level + 1 - shown..=level).map(|own| format!("%{own}")));
            levels[level - 1] = Level {
                one: value("num-format").into(),
                pattern: format!(
                    "{}{}{}",
                    value("num-prefix"),
                    numbers.join("."),
                    value("num-suffix")
                ),
                start: node.number("start-value").unwrap_or(1),
            };
        }
    }
    levels
}
