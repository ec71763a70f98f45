"""Measures how far a run has come."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ...base.progress import Progress
from ...sources.pieces import Pending, Rows

_LINEAR_SHARE = 0.8


class Advance(NamedTuple):
    """How far a batch has come in one file."""

    reference: str
    size: int
    rows: int
    given: int
    is_last: bool


def advances(rows: Rows) -> list[Advance]:
    row_bytes = rows.table.nbytes // max(len(rows.table), 1)
    return [
        Advance(span.file.reference, span.file.size, span.rows, span.rows * row_bytes, span.is_last)
        for span in rows.spans
    ]


class Meter:
    """Tells the share of the work that is done, by the bytes of the pending files.

    Inside a file that is not finished, the bytes that were read stand for its own. They are more
    if it is compressed, so the share nears the file's end and never passes it.
    """

    def __init__(self, pending: Sequence[Pending], show: Progress) -> None:
        self._total = sum(work.file.size + 1 for work in pending)
        self._show = show
        show.begin(self._total, "bytes")
        self._finished = self._documents = 0
        self._begun: dict[str, tuple[int, int]] = {}
        """The size of each file that is being read, and the bytes that it has given."""

    def add(self, steps: Iterable[Advance]) -> None:
        for step in steps:
            self._documents += step.rows
            _, given = self._begun.pop(step.reference, (0, 0))
            if step.is_last:
                self._finished += step.size + 1
            else:
                self._begun[step.reference] = step.size, given + step.given
        begun = sum(_within(size, given) for size, given in self._begun.values())
        self._show((self._finished + begun) / self._total, f"{self._documents:,} documents")


def _within(size: int, given: int) -> float:
    """`given` up to most of `size`, and from there ever closer to it."""
    linear = size * _LINEAR_SHARE
    if given <= linear:
        return given
    return size - (size - linear) * linear / given
