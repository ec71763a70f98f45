"""Which blocks of a document its main content keeps."""

from dataclasses import dataclass
from itertools import groupby
from typing import Literal, NamedTuple

import pandas as pd

from ..base import markup
from ..base.terminal import printable
from ..data.kinds import PDF
from ..data.paths import Lone, loaded
from ..formats.reading import read_one
from ..formats.requests import EMPTY, Request
from .listing import Listing, abridged, in_full
from .marked import one_line

Verdict = Literal["kept", "dropped", "navigation"]

SHOWN_LEFT_OUT, FOLDED_LEFT_OUT = 4, 40
SHOWN_RUNS = 8
"""Outside a notebook."""
SHORTEST_PROSE = 80
LONGEST_LEFT_OUT = 10_000
"""Of a longer block, the rest is in its part."""
STRIP_RUNS = 150
_COLOURS = {"kept": markup.GREEN, "dropped": markup.RED, "navigation": markup.GREY}
_MEANINGS = {
    "kept": "the main content",
    "dropped": "left out by main_content",
    "navigation": "and hidden text, always left out",
}
_RUNNING_HEADS = "each wording once; repeats and page numbers are always left out"


class Block(NamedTuple):
    text: str
    kind: str
    verdict: Verdict


class _Run(NamedTuple):
    """Blocks in a row that have one verdict."""

    verdict: Verdict
    blocks: list[Block]

    @property
    def length(self) -> int:
        return sum(len(block.text) for block in self.blocks)

    def start(self, limit: int) -> str:
        return one_line(" · ".join(block.text[: 2 * limit] for block in self.blocks[:limit]), limit)

    def html(self) -> str:
        size = markup.faint(markup.counted(len(self.blocks), "block"))
        summary = f"{_chip(self.verdict)} {size} <bdi>{markup.text(self.start(80))}</bdi>"
        paragraphs = (
            in_full(block.text, "font-weight:bold" if block.kind == "heading" else "")
            for block in self.blocks
        )
        return markup.opening(summary, "".join(paragraphs))


@dataclass(frozen=True, repr=False)
class TextExplanation(Listing):
    """The result of `rb.explain_text`: the main content as `text`, and all `blocks` in order.

    >>> rb.explain_text("<nav>Home</nav><p>Dues rise.</p>").to_frame()
             text       kind     verdict
    0        Home  paragraph  navigation
    1  Dues rise.  paragraph        kept
    """

    text: str | None
    blocks: list[Block]
    no_text: str | None = None
    """Why it has no text, if so."""
    _is_pdf: bool = False

    def to_frame(self) -> pd.DataFrame:
        """One row a block."""
        return pd.DataFrame(self.blocks, columns=list(Block._fields))

    def _note(self) -> str:
        if not self.blocks:
            return f"no text: {self.no_text}" if self.no_text else "no blocks, only a title"
        kept = [len(block.text) for block in self.blocks if block.verdict == "kept"]
        characters = markup.counted(sum(len(block.text) for block in self.blocks), "character")
        blocks = markup.counted(len(self.blocks), "block")
        return f"kept {len(kept):,} of {blocks}, {sum(kept):,} of {characters}"

    def __repr__(self) -> str:
        runs = _runs(self.blocks[self._start :])
        shown = _longest(runs, SHOWN_RUNS)
        lines = [f"  {run.verdict:10}  {run.start(70)}" for run in shown]
        if hidden := len(runs) - len(shown):
            lines.append(f"  and {markup.counted(hidden, 'shorter part')} in .to_frame()")
        return printable("\n".join([f"Main content: {self._note()}", *lines]))

    def _repr_html_(self) -> str:
        if not self.blocks:
            return markup.card("Main content", note=self._note())
        shown, onward = self._fitting([block.text for block in self.blocks], "block")
        parts = "".join(run.html() for run in _runs(self.blocks[shown]))
        meanings = (f"{_chip(name)} {markup.faint(meaning)}" for name, meaning in _MEANINGS.items())
        return markup.card(
            "Main content",
            _strip(_longest(_runs(self.blocks), STRIP_RUNS)),
            self._left_out_html(),
            markup.heading("In reading order", "a part opens to its blocks"),
            markup.scrolling(parts, 320),
            onward,
            markup.legend(*meanings),
            note=self._note(),
        )

    def _left_out_html(self) -> str:
        ranked = _left_out(self.blocks)
        if not ranked:
            return ""
        rows = list(map(_entry, ranked[: SHOWN_LEFT_OUT + FOLDED_LEFT_OUT]))
        html = markup.entries(rows[:SHOWN_LEFT_OUT])
        if more := rows[SHOWN_LEFT_OUT:]:
            html += markup.folded(f"the next {len(more)}", markup.entries(more))
        if self._is_pdf:
            return markup.heading("Running heads and feet", _RUNNING_HEADS) + html
        return markup.heading("Left out", "the longest prose first") + html


def _chip(verdict: str) -> str:
    return markup.chip(verdict, _COLOURS[verdict], 0.3)


def _entry(block: Block) -> tuple[str, str]:
    size = markup.faint(markup.counted(len(block.text), "character"))
    return f"{_chip(block.verdict)} {size}", abridged(markup.cut(block.text, LONGEST_LEFT_OUT))


def _left_out(blocks: list[Block]) -> list[Block]:
    """Dropped prose comes before hidden text, however long that is."""

    def rank(block: Block) -> tuple[bool, int]:
        return block.verdict == "dropped" and len(block.text) >= SHORTEST_PROSE, len(block.text)

    distinct = dict.fromkeys(block for block in blocks if block.verdict != "kept")
    return sorted(distinct, key=rank, reverse=True)


def _runs(blocks: list[Block]) -> list[_Run]:
    return [_Run(verdict, list(run)) for verdict, run in groupby(blocks, lambda one: one.verdict)]


def _longest(runs: list[_Run], most: int) -> list[_Run]:
    """In reading order. The longest of each verdict is always among them."""
    ranked = sorted(range(len(runs)), key=lambda at: -runs[at].length)
    leaders = {runs[at].verdict: at for at in reversed(ranked)}
    chosen = list(dict.fromkeys([*leaders.values(), *ranked]))[:most]
    return [runs[at] for at in sorted(chosen)]


def _strip(runs: list[_Run]) -> str:
    """The document from its start to its end, with each run as wide as it is long."""
    parts = "".join(
        f'<div style="flex-grow:{run.length};min-width:1px;'
        f'background-color:rgba({_COLOURS[run.verdict]},.7)"></div>'
        for run in runs
    )
    ends = markup.faint("start of the document") + markup.faint("end")
    return (
        f'<div style="display:flex;height:12px">{parts}</div>'
        f'<div style="display:flex;justify-content:space-between;font-size:90%">{ends}</div>'
    )


def explain_text(content: Lone) -> TextExplanation:
    """Show which blocks `rb.plain_text(content, main_content=True)` keeps, and which it drops.

    >>> rb.explain_text("<nav>Home</nav><h1>Dues</h1><p>They rise in May.</p>")
    Main content: kept 2 of 3 blocks, 21 of 25 characters
      navigation  Home
      kept        Dues · They rise in May.
    """
    data, name = loaded(content)
    main = read_one(data, Request(main_content=True), name)
    whole = read_one(data, Request(main_content=False, lists_blocks=True), name)
    blocks = list(map(Block._make, whole.blocks or ()))
    has_text = bool(main.text and main.text.strip())
    no_text = None if has_text else main.no_text or EMPTY
    return TextExplanation(main.text, blocks, no_text, whole.content_type == PDF)
