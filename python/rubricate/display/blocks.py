"""Which blocks of a document its main content keeps."""

from dataclasses import dataclass
from itertools import groupby
from typing import Literal, NamedTuple

import pandas as pd

from ..base import markup
from ..base.terminal import printable
from ..data.paths import Lone, loaded
from ..formats.reading import read_one
from ..formats.requests import EMPTY, Request
from .marked import quote

Verdict = Literal["kept", "dropped", "navigation"]

SHOWN_RUNS = 8
MAX_FOLDED = 150
LONGEST_QUOTE = 210
_COLOURS = {"kept": markup.GREEN, "dropped": markup.RED, "navigation": markup.GREY}
_MEANINGS = {
    "kept": "the main content",
    "dropped": "left out by main_content",
    "navigation": "and hidden text, always left out",
}


class Block(NamedTuple):
    text: str
    kind: str
    verdict: Verdict


class _Run(NamedTuple):
    """Blocks in a row that have one verdict."""

    verdict: Verdict
    blocks: int
    text: str

    def entry(self) -> tuple[str, str]:
        name = markup.chip(self.verdict, _COLOURS[self.verdict], 0.3)
        size = markup.faint(markup.counted(self.blocks, "block"))
        return f"{name} {size}", quote(self.text, (0, len(self.text)), LONGEST_QUOTE)


@dataclass(frozen=True, repr=False)
class TextExplanation:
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

    def to_frame(self) -> pd.DataFrame:
        """One row a block."""
        return pd.DataFrame(self.blocks, columns=list(Block._fields))

    def _runs(self) -> list[_Run]:
        runs = []
        for verdict, blocks in groupby(self.blocks, lambda block: block.verdict):
            texts = [block.text for block in blocks]
            runs.append(_Run(verdict, len(texts), " · ".join(texts)))
        return runs

    def _note(self) -> str:
        if not self.blocks:
            return f"no text: {self.no_text}" if self.no_text else "no blocks, only a title"
        kept = [len(block.text) for block in self.blocks if block.verdict == "kept"]
        characters = markup.counted(sum(len(block.text) for block in self.blocks), "character")
        blocks = markup.counted(len(self.blocks), "block")
        return f"kept {len(kept):,} of {blocks}, {sum(kept):,} of {characters}"

    def __repr__(self) -> str:
        runs = self._runs()
        shown = _longest(runs, SHOWN_RUNS)
        lines = [f"  {run.verdict:10}  {' '.join(run.text[:200].split())[:70]}" for run in shown]
        if hidden := len(runs) - len(shown):
            lines.append(f"  and {markup.counted(hidden, 'shorter part')}")
        return printable("\n".join([f"Main content: {self._note()}", *lines]))

    def _repr_html_(self) -> str:
        if not (runs := self._runs()):
            return markup.card("Main content", note=self._note())
        shown, listed = _longest(runs, SHOWN_RUNS), _longest(runs, MAX_FOLDED)
        more = ""
        if hidden := len(runs) - len(shown):
            whole = markup.entries(run.entry() for run in listed)
            if rest := len(runs) - len(listed):
                whole += markup.faint(f"and {rest:,} more in to_frame()")
            more = markup.folded(f"{markup.counted(hidden, 'shorter part')} between these", whole)
        meanings = (
            f"{markup.chip(verdict, _COLOURS[verdict], 0.3)} {markup.faint(meaning)}"
            for verdict, meaning in _MEANINGS.items()
        )
        return markup.card(
            "Main content",
            _strip(listed),
            markup.entries(run.entry() for run in shown),
            more,
            markup.legend(*meanings),
            note=self._note(),
        )


def _longest(runs: list[_Run], most: int) -> list[_Run]:
    """In reading order. The longest of each verdict is always among them."""
    ranked = sorted(range(len(runs)), key=lambda at: -len(runs[at].text))
    leaders = {runs[at].verdict: at for at in reversed(ranked)}
    chosen = list(dict.fromkeys([*leaders.values(), *ranked]))[:most]
    return [runs[at] for at in sorted(chosen)]


def _strip(runs: list[_Run]) -> str:
    """The document from its start to its end, with each run as wide as it is long."""
    parts = "".join(
        f'<div style="flex:{len(run.text)} 1 0;min-width:1px;'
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
    return TextExplanation(main.text, blocks, None if has_text else main.no_text or EMPTY)
