"""Parts of a text with marked stretches, cut down to what a reader takes in at once."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ..base import markup

LONGEST_STRETCH = 1200
"""In a passage. The middle of a longer one gives way to a note."""
LONGEST_QUOTE = 110
"""The same in an excerpt."""
LONGEST_OPENED = 5000
"""What a click on an excerpt shows."""
CONTEXT = 30
"""The characters on each side of an excerpt."""
_SEARCHED = 2000
"""How far an excerpt looks for characters that are no white space."""
_SPACES = re.compile(r"\s+")

Span = tuple[int, int]


class Mark(NamedTuple):
    span: Span
    colour: str
    strength: float = 0.3
    tip: str = ""
    style: str = ""
    is_marker: bool = False

    def around(self, html: str) -> str:
        # A marker shows as it was typed in any script. A lone bracket turns with its text.
        if self.is_marker and self.span[1] - self.span[0] > 1:
            html = f"<bdi>{html}</bdi>"
        return markup.tint(html, self.colour, self.strength, tip=self.tip, style=self.style)


def one_line(text: str, limit: int) -> str:
    """The start of a text, as plain text."""
    return markup.cut(" ".join(text[:_SEARCHED].split()), limit)


def _ellipsis(count: int) -> str:
    return markup.faint(f" [… {markup.counted(count, 'character')} …] ") if count else ""


def _stretch(text: str) -> str:
    if len(text) <= LONGEST_STRETCH:
        return markup.text(text, LONGEST_STRETCH)
    kept = LONGEST_STRETCH // 4
    return markup.text(text[:kept]) + _ellipsis(len(text) - 2 * kept) + markup.text(text[-kept:])


def passage(text: str, marks: Sequence[Mark], window: Span) -> str:
    """The text in `window`, and how much lies outside. Later marks go inside earlier ones."""
    first, last = window
    marks = [mark for mark in marks if mark.span[0] < last and first < mark.span[1]]
    inner = (offset for mark in marks for offset in mark.span if first < offset < last)
    pieces = []
    for start, end in pairwise(sorted({first, last, *inner})):
        html = _stretch(text[start:end])
        covering = [mark for mark in marks if mark.span[0] <= start and end <= mark.span[1]]
        for mark in reversed(covering[-3:]):
            html = mark.around(html)
        pieces.append(html)
    return markup.passage(_ellipsis(first) + "".join(pieces) + _ellipsis(len(text) - last))


def window_around(text: str, span: Span, before: int, after: int) -> Span:
    """With up to so many characters on each side: fewer where lines are short, and whole words."""
    start, end = span
    lead, tail = text[max(start - before, 0) : start], text[end : end + after]
    lead = "\n".join(lead.split("\n")[-_lines_in(before) :])
    tail = "\n".join(tail.split("\n")[: _lines_in(after)])
    if len(lead) == before < start:
        lead = lead.split(" ", 1)[-1]
    if len(tail) == after < len(text) - end:
        tail = tail.rsplit(" ", 1)[0]
    return start - len(lead), end + len(tail)


def _lines_in(characters: int) -> int:
    return 2 + characters // 100


def _after(text: str, start: int, end: int, length: int) -> str:
    """The start of a stretch, on one line."""
    return _SPACES.sub(" ", text[start : min(end, start + _SEARCHED)])[:length]


def _before(text: str, start: int, end: int, length: int) -> str:
    """The end of a stretch, on one line."""
    return _SPACES.sub(" ", text[max(start, end - _SEARCHED) : end])[-length:]


def _is_long(text: str, span: Span) -> bool:
    start, end = span
    return end - start > _SEARCHED or len(_after(text, start, end, _SEARCHED)) > LONGEST_QUOTE


def _quote(text: str, span: Span) -> str:
    """A stretch on one line. Of a long one, its start and its end."""
    if not _is_long(text, span):
        return markup.text(_after(text, *span, LONGEST_QUOTE))
    head = _after(text, *span, LONGEST_QUOTE * 2 // 3)
    tail = _before(text, *span, LONGEST_QUOTE // 3)
    return markup.text(head) + markup.faint(" […] ") + markup.text(tail)


def excerpt(text: str, marks: Sequence[Mark]) -> str:
    """Marks that follow each other with no gap, in a little context. One that is cut opens."""
    start, end = marks[0].span[0], marks[-1].span[1]
    before, after = _before(text, 0, start, CONTEXT), _after(text, end, len(text), CONTEXT)
    marked = "".join(mark.around(_quote(text, mark.span)) for mark in marks)
    html = markup.faint(before) + marked + markup.faint(after)
    if not any(_is_long(text, mark.span) for mark in marks):
        return html
    return markup.opening(html, markup.passage(markup.text(text[start:end], LONGEST_OPENED)))
