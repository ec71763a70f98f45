"""A text with marked stretches, cut down to what a browser shows at once."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ..base import markup

MAX_MARKS = 600
MAX_SHOWN = 30_000
LONGEST_STRETCH = 900


Span = tuple[int, int]


class Mark(NamedTuple):
    span: Span
    colour: str
    strength: float = 0.3
    tip: str = ""
    style: str = ""


def _stretch(text: str, start: int, end: int) -> str:
    """The middle of a long stretch gives way to a note."""
    if end - start <= LONGEST_STRETCH:
        return markup.text(text[start:end], LONGEST_STRETCH)
    kept = LONGEST_STRETCH // 3
    note = markup.faint(f" [… {end - start - 2 * kept:,} characters …] ")
    return markup.text(text[start : start + kept]) + note + markup.text(text[end - kept : end])


def render(text: str, marks: Sequence[Mark]) -> str:
    """Later marks are drawn inside earlier ones. Pass at most `MAX_MARKS`."""
    cuts = sorted({0, len(text), *(offset for mark in marks for offset in mark.span)})
    pieces, shown = [], 0
    for start, end in pairwise(cuts):
        if shown > MAX_SHOWN:
            pieces.append(markup.faint(f" [… {len(text) - start:,} more characters]"))
            break
        html = _stretch(text, start, end)
        covering = [mark for mark in marks if mark.span[0] <= start and end <= mark.span[1]]
        for mark in reversed(covering[-3:]):
            html = markup.tint(html, mark.colour, mark.strength, tip=mark.tip, style=mark.style)
        pieces.append(html)
        shown += min(end - start, LONGEST_STRETCH)
    return markup.passage("".join(pieces))
