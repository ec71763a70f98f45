//! Counts the bytes that backreferences compare, which the backtracking engine does not tell.
//!
//! The engine shows its place in the text only when it steps back. So the pattern gets probes:
//! look-behinds that always hold, and that differ in how many steps they take.

use std::cell::Cell;

use regex_syntax::hir::ClassUnicode;

use super::pattern::Node;

const GROUP_START: usize = 3;
const GROUP_END: usize = 4;
const COMPARISON: usize = 5;
/// So many bytes are compared in a unit of work.
const BYTES_PER_UNIT: usize = 64;
/// What it costs to fold one character's case.
const FOLD_COST: u64 = 4;

fn probe(steps: usize) -> Node {
    let never = Node::Class(ClassUnicode::empty());
    let body =
        Node::Concat(std::iter::repeat_with(Node::any).take(steps - 1).chain([never]).collect());
    Node::Look { body: body.into(), behind: true, negated: true }
}

/// `node` with a probe before each backreference, and at both ends of the groups that they name.
pub(super) fn with_probes(node: &Node) -> Node {
    let mut probed = node.clone();
    add_probes(&mut probed, &node.referenced_groups(), &mut 0);
    probed
}

fn add_probes(node: &mut Node, referenced: &[usize], groups_before: &mut usize) {
    if matches!(node, Node::Look { behind: true, .. }) {
        // The engine takes none in there.
        *groups_before += node.count_groups();
        return;
    }
    *groups_before += usize::from(matches!(node, Node::Capture(_)));
    let group = *groups_before;
    node.children_mut().iter_mut().for_each(|child| add_probes(child, referenced, groups_before));
    match node {
        Node::Capture(body) if referenced.contains(&group) => {
            **body = Node::Concat(vec![probe(GROUP_START), (**body).clone(), probe(GROUP_END)]);
        }
        Node::Backreference { .. } => *node = Node::Concat(vec![probe(COMPARISON), node.clone()]),
        _ => {}
    }
}

type Fold = fn(char) -> char;

thread_local! {
    /// The engine takes a bare function to fold case with, which can have no state of its own.
    static FOLD: Cell<Fold> = const { Cell::new(|c| c) };
    static FOLDED: Cell<u64> = const { Cell::new(0) };
}

/// The fold of the attempt that this thread is making.
pub(super) fn counted_fold(c: char) -> char {
    FOLDED.set(FOLDED.get() + 1);
    FOLD.get()(c)
}

/// The work of the backreferences in one attempt.
#[derive(Clone, Copy, Default)]
pub(super) struct Comparisons {
    /// The last steps back in a row: from where, how many, and which look at the text the last was.
    from: usize,
    steps: usize,
    look: u64,
    group_start: usize,
    longest_group: usize,
    work: u64,
}

impl Comparisons {
    /// For an attempt at `at`.
    pub(super) fn begin(at: usize, fold: Fold) -> Self {
        FOLD.set(fold);
        FOLDED.set(0);
        Self { group_start: at, ..Self::default() }
    }

    /// The engine steps back from `at`, as its look number `look`.
    pub(super) fn step_back(mut self, at: usize, look: u64) -> Self {
        if look != self.look + 1 || at >= self.from {
            self = Self { from: at, steps: 0, ..self.after_probe() };
        }
        Self { steps: self.steps + 1, look, ..self }
    }

    fn after_probe(mut self) -> Self {
        let length = self.from.saturating_sub(self.group_start);
        match self.steps {
            GROUP_START => self.group_start = self.from,
            GROUP_END => self.longest_group = self.longest_group.max(length),
            COMPARISON => self.work += (self.longest_group / BYTES_PER_UNIT) as u64,
            _ => {}
        }
        self
    }

    pub(super) fn work(self) -> u64 {
        self.after_probe().work + FOLDED.get() * FOLD_COST
    }
}
