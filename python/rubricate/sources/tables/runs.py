"""The rows of a CSV or TSV file as the core reads them, with their places in the file."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from ... import _native
from ...data.columns import Mask, Positions
from ..pieces import readable
from .damage import Damage
from .dialect import Dialect
from .text import LineBlock, TextFile


class Lines(NamedTuple):
    """Whole lines, which may have been recoded to UTF-8."""

    data: bytes
    ends: Positions
    """In `data`."""
    offsets: Positions
    """The same in the file."""
    is_garbled: Mask

    @classmethod
    def of(cls, block: LineBlock) -> "Lines":
        return cls(
            block.data, block.ends, block.ends + block.offset, np.zeros(len(block.ends), bool)
        )

    @classmethod
    def recoded(cls, block: LineBlock, text: TextFile) -> "Lines":
        decoded = text.lines(block)
        shown = list(map(readable, decoded))
        lines = [line.encode() for line in shown]
        is_garbled = np.array([old != new for old, new in zip(decoded, shown, strict=True)])
        ends = np.cumsum(list(map(len, lines)))
        return cls(b"".join(lines), ends, block.ends + block.offset, is_garbled)

    @classmethod
    def joined(cls, parts: list["Lines"]) -> "Lines":
        if len(parts) == 1:
            return parts[0]
        data, ends, offsets, is_garbled = zip(*parts, strict=True)
        starts = np.cumsum([0, *map(len, data[:-1])])
        moved = [own + start for own, start in zip(ends, starts, strict=True)]
        return cls(b"".join(data), *map(np.concatenate, (moved, offsets, is_garbled)))

    def after(self, count: int) -> "Lines":
        if not count:
            return self
        size = self.ends[count - 1]
        return Lines(
            self.data[size:],
            self.ends[count:] - size,
            self.offsets[count:],
            self.is_garbled[count:],
        )


class Run(NamedTuple):
    """Rows that are not blank."""

    table: pa.Table
    """As the core gives it, with `line`, `last_line`, `offset` and `is_garbled`."""
    offset: int
    """The end of all that was read, blank rows too."""
    lines: int


def runs(
    text: TextFile, dialect: Dialect, width: int, start: int, skip: int, before: int
) -> Iterator[Run]:
    """From `skip` lines after the offset `start`, which has lines `before` it. The rows before
    damage come before it is raised."""
    passed, tried = before + skip, 0
    held: list[Lines] = []

    def read(is_last: bool) -> Iterator[Run]:
        nonlocal passed, tried
        if held and (lines := Lines.joined(held)).data:
            table, count = _table(lines, dialect, width, is_last, passed)
            rest = lines.after(count)
            held[:] = [rest] if rest.data else []
            passed, tried = passed + count, len(rest.data)
            if count:
                yield Run(table, int(lines.offsets[count - 1]), passed)

    try:
        for block in text.blocks(start):
            lines = Lines.of(block) if text.is_utf8(block) else Lines.recoded(block, text)
            skipped = min(skip, len(lines.ends))
            held.append(lines.after(skipped))
            skip -= skipped
            # An open quote waits for twice the text, or it would be read over and over.
            if sum(len(own.data) for own in held) >= 2 * tried:
                yield from read(is_last=False)
    except Damage:
        yield from read(is_last=False)
        raise
    yield from read(is_last=True)


def _table(
    lines: Lines, dialect: Dialect, width: int, is_last: bool, passed: int
) -> tuple[pa.Table, int]:
    """The rows, and how many lines were read."""
    rows, size = _native.delimited_table(lines.data, dialect, is_last, width)
    structs = pa.array(rows)
    table = pa.table(structs.flatten(), [field.name for field in structs.type])
    first, after = (
        lines.ends.searchsorted(table[side].to_numpy(), "right") for side in ("start", "end")
    )
    garbled = np.concatenate([[0], lines.is_garbled.cumsum()])
    places = {
        "line": passed + first + 1,
        "last_line": passed + after,
        "offset": lines.offsets[after - 1],
        "is_garbled": garbled[after] > garbled[first],
    }
    for name, values in places.items():
        table = table.append_column(name, pa.array(values))
    return table, int(lines.ends.searchsorted(size, "right"))
