"""Any number of strings for each of many documents."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..base.errors import Fail
from . import columns
from .columns import TEXT, Column, Mask, Positions


class Values(NamedTuple):
    """`strings[i]` belongs to row `rows[i]`. Rows ascend. In a field no string is missing."""

    rows: Positions
    strings: Column

    @staticmethod
    def of(column: "Column | pa.Array") -> "Values":
        """From a column of strings or of lists of them."""
        if isinstance(column, list):
            return Values._of_list(column)
        column = columns.chunked(column)
        rows = np.arange(len(column))
        if columns.is_list(column.type):
            rows = np.repeat(rows, pc.list_value_length(column).fill_null(0).to_numpy())
            column = pc.list_flatten(column)
        values = Values(rows, column.cast(TEXT))
        return values.keep(columns.valid(values.strings)) if column.null_count else values

    @staticmethod
    def _of_list(cells: list[str | list[str] | None]) -> "Values":
        rows: list[int] = []
        strings: list[str] = []
        for row, cell in enumerate(cells):
            own = [cell] if isinstance(cell, str) else cell or []
            rows += [row] * len(own)
            strings += own
        return Values(np.array(rows, np.int64), strings)

    @staticmethod
    def repeated(strings: Sequence[str], rows: Mask) -> "Values":
        """The same strings for each of `rows`."""
        numbers = np.flatnonzero(rows)
        if len(rows) == 1:
            return Values(np.repeat(numbers, len(strings)), list(strings) * len(numbers))
        places = np.tile(np.arange(len(strings)), len(numbers))
        return Values(
            np.repeat(numbers, len(strings)), columns.in_arrow(list(strings)).take(places)
        )

    @staticmethod
    def join(parts: Iterable["Values"]) -> "Values":
        """Each row's values from all the parts, in the order of the parts."""
        parts = [part for part in parts if len(part.rows)]
        if len(parts) < 2:
            return parts[0] if parts else NOTHING
        rows = np.concatenate([part.rows for part in parts])
        order = rows.argsort(kind="stable")
        return Values(rows[order], columns.gathered([part.strings for part in parts], order))

    def keep(self, wanted: Mask) -> "Values":
        if columns.all_of(wanted):
            return self
        return Values(self.rows[wanted], columns.kept(self.strings, wanted))

    def within(self, rows: Mask) -> "Values":
        return self.keep(rows[self.rows])

    def by_row(self, fail: Fail) -> Fail:
        """Turns the failure of one of these strings into that of its row."""
        return lambda at, cause: fail(int(self.rows[at]), cause)

    def expanded(self, lists: "Column | pa.Array") -> "Values":
        """Each string replaced by its entry in `lists`."""
        found = Values.of(lists)
        return Values(self.rows[found.rows], found.strings)

    def grouped(self, names: Iterable[str]) -> dict[str, "Values"]:
        """The strings by their names, of which there is one for each."""
        groups: dict[str, tuple[list[int], list[str]]] = {}
        strings = columns.in_python(self.strings)
        for name, row, text in zip(names, self.rows.tolist(), strings, strict=True):
            rows, texts = groups.setdefault(name, ([], []))
            rows.append(row)
            texts.append(text)
        return {
            name: Values(np.array(rows, np.int64), texts) for name, (rows, texts) in groups.items()
        }

    def ranks(self) -> Positions:
        """Each string's place among those of its row."""
        return np.arange(len(self.rows)) - self.rows.searchsorted(self.rows)

    def are_last(self) -> Mask:
        return np.diff(self.rows, append=-1).astype(bool)

    def firsts(self) -> "Values":
        return self if len(self.rows) < 2 else self.keep(self.ranks() == 0)

    def are_blank(self) -> Mask:
        return columns.blank(self.strings)

    def filled(self, size: int) -> Mask:
        """Which of `size` rows have a value."""
        filled = np.zeros(size, dtype=bool)
        has_gaps = columns.missing(self.strings) > 0
        filled[self.rows[columns.valid(self.strings)] if has_gaps else self.rows] = True
        return filled

    def as_lists(self, present: Mask) -> pa.ChunkedArray:
        offsets = self.rows.searchsorted(np.arange(len(present) + 1)).astype(np.int32)
        strings = columns.whole(columns.in_arrow(self.strings))
        return columns.chunked(pa.ListArray.from_arrays(offsets, strings, mask=pa.array(~present)))

    def in_lists(self, size: int) -> list[list[str]]:
        if size == 1:
            return [list(columns.in_python(self.strings))]
        return columns.in_python(self.as_lists(np.ones(size, dtype=bool)))

    def as_strings(self, size: int) -> pa.ChunkedArray:
        """For values of which no row has two."""
        strings = columns.in_arrow(self.strings)
        if len(self.rows) == size:
            return strings
        places = self.rows.searchsorted(np.arange(size))
        return strings.take(pa.array(places, mask=~self.filled(size)))

    def as_column(self, size: int) -> Column:
        """Each row's first value, in a column of the same kind as the strings."""
        firsts = self.firsts()
        if not isinstance(firsts.strings, list):
            return firsts.as_strings(size)
        by_row = dict(zip(firsts.rows.tolist(), firsts.strings, strict=True))
        return [by_row.get(row) for row in range(size)]


NOTHING = Values(np.arange(0), [])
