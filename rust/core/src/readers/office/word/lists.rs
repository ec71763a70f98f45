//! Word's lists. Several may share one definition, and then count on from each other.

use foldhash::HashMap;

use super::styles::Styles;
use crate::readers::office::numbering::{Counters, LEVELS, Level, Levels};
use crate::readers::xml::Node;

struct List {
    definition: u32,
    levels: Levels,
    /// The levels that start anew with its first item, and their numbers.
    restarts: Vec<(usize, u32)>,
}

#[derive(Default)]
pub(super) struct Lists {
    lists: HashMap<u32, List>,
    counters: HashMap<u32, Counters>,
}

fn level_in(node: Node) -> Option<usize> {
    node.number("ilvl").filter(|&level| level < LEVELS)
}

fn set_levels<'x>(nodes: impl Iterator<Item = Node<'x>>, levels: &mut Levels) {
    for (place, node) in nodes.filter_map(|node| Some((level_in(node)?, node))) {
        let format = node.value_of("numFmt").unwrap_or_default();
        let one = match &*format {
            "none" | "bullet" => "",
            "lowerLetter" => "a",
            "upperLetter" => "A",
            "lowerRoman" => "i",
            "upperRoman" => "I",
            "decimalZero" => "01",
            _ => "1",
        };
        let pattern = node.value_of("lvlText").filter(|_| format != "bullet").unwrap_or_default();
        let start = node.at(&["start"]).number("val").unwrap_or(0);
        levels[place] = Level { one: one.into(), pattern: pattern.into(), start };
    }
}

impl Lists {
    pub(super) fn of(root: Node, styles: &Styles) -> Self {
        let by_id = |name, id| -> HashMap<u32, Node> {
            root.all(name).filter_map(|node| Some((node.number(id)?, node))).collect()
        };
        let (definitions, nodes) = (by_id("abstractNum", "abstractNumId"), by_id("num", "numId"));
        let definition_of = |list: u32| nodes.get(&list)?.at(&["abstractNumId"]).number("val");
        let list = |(&id, node): (&u32, &Node)| {
            let own = definition_of(id)?;
            // A definition may only point to that of a list style.
            let style = definitions.get(&own)?.value_of("numStyleLink");
            let definition =
                style.and_then(|id| definition_of(styles.get(&id).list?)).unwrap_or(own);
            let mut levels = Levels::default();
            set_levels(definitions.get(&definition)?.all("lvl").take(LEVELS), &mut levels);
            set_levels(node.find_all("lvl"), &mut levels);
            let restart = |own: Node| level_in(own).zip(own.at(&["startOverride"]).number("val"));
            let restarts = node.all("lvlOverride").filter_map(restart).collect();
            Some((id, List { definition, levels, restarts }))
        };
        Self { lists: nodes.iter().filter_map(list).collect(), counters: HashMap::default() }
    }

    /// The label of the next item, which is empty for a bullet. `None` if there is no such list.
    pub(super) fn next(&mut self, list: u32, level: usize) -> Option<String> {
        let list = self.lists.get_mut(&list).filter(|_| level < LEVELS)?;
        let counters = self.counters.entry(list.definition).or_default();
        for (level, number) in list.restarts.extract_if(.., |own| own.0 == level) {
            counters.restart(level, number);
        }
        Some(counters.next(&list.levels, level))
    }
}
