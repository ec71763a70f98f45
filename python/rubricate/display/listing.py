"""Views that list a whole document, in as many outputs as a notebook can hold."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from ..base import markup
from ..base.errors import RubricateError

BUDGET = 250_000
"""The characters in one output."""
ITEM_COST = 60
"""What an item counts beside its text, so that a table of short cells has a bound too."""
ABRIDGED = 200


@dataclass(frozen=True, repr=False)
class Listing:
    _start: int = field(default=0, kw_only=True, compare=False)

    def show(self, start: int) -> Self:
        """The same view from item `start` on, for a document too long for one output."""
        if not isinstance(start, int) or start < 0:
            raise RubricateError(f"start: got {start!r}; give a whole number from 0")
        return replace(self, _start=start)

    def _fitting(self, texts: Sequence[str], noun: str) -> tuple[slice, str]:
        """The items of this output, and a line that says how to see the next."""
        start = stop = min(self._start, len(texts))
        used = 0
        while stop < len(texts):
            used += len(texts[stop]) + ITEM_COST
            if used > BUDGET and stop > start:
                break
            stop += 1
        notes = [markup.faint(f"After the first {markup.counted(start, noun)}.")] if start else []
        if rest := len(texts) - stop:
            more = markup.faint(f"for {markup.counted(rest, f'more {noun}')}.")
            notes.append(f"{markup.faint('Call')} {markup.code(f'.show({stop})')} {more}")
        return slice(start, stop), markup.line(" ".join(notes))


def in_full(text: str, style: str = "") -> str:
    html = markup.text(text, BUDGET)
    if len(text) > BUDGET:
        html += markup.faint(" The rest is in .to_frame().")
    return markup.paragraph(html, style)


def abridged(text: str) -> str:
    """The start of a text, which opens to the rest."""
    if len(text) <= ABRIDGED * 1.2:
        return in_full(text)
    end = max(text.rfind(space, ABRIDGED // 2, ABRIDGED) for space in " \n")
    end = ABRIDGED if end < 0 else end
    return markup.opening(f"{markup.text(text[:end])} …", in_full(text[end:].lstrip()))
