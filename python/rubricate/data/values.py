"""Any number of values for each of many documents."""

from collections.abc import Iterable, Sequence
from types import NoneType
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from ..base.errors import Fail
from . import columns
from . import compute as pc
from .columns import TEXT, Column, Mask, Positions
from .spelling import spell, spelt, typed


class Values(NamedTuple):
    """`items[i]` belongs to row `rows[i]`. Rows ascend. In a field no item is missing.

    The items are text, or in Arrow they may have any one type.
    """

    rows: Positions
    items: Column

    @staticmethod
    def of(column: "Column | pa.Array") -> "Values":
        """From a column of values, or of lists of them."""
        if isinstance(column, list):
            return Values(*_flattened(column))
        column = columns.chunked(column)
        rows = np.arange(len(column))
        if columns.is_list(column.type):
            rows = np.repeat(rows, pc.list_value_length(column).fill_null(0).to_numpy())
            column = pc.list_flatten(column)
        if columns.is_text(column.type) or column.type == pa.null():
            column = column.cast(TEXT)
        values = Values(rows, column)
        return values.keep(columns.valid(column)) if column.null_count else values

    @staticmethod
    def of_objects(cells: list[Any], *, keeps_types: bool) -> "Values":
        """From Python's values, or lists of them. Those of several types become their text."""
        rows, items = _flattened(cells)
        if keeps_types:
            return Values(rows, typed(items))
        return Values(rows, [item if isinstance(item, str) else spell(item) for item in items])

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
        parts = list(parts)
        filled = [part for part in parts if len(part.rows)]
        if len(filled) < 2:
            return next(iter(filled + parts), NOTHING)
        if not all(part.is_text() for part in filled):
            filled = _in_one_type(filled)
        rows = np.concatenate([part.rows for part in filled])
        order = rows.argsort(kind="stable")
        return Values(rows[order], columns.gathered([part.items for part in filled], order))

    def is_text(self) -> bool:
        return isinstance(self.items, list) or columns.is_text(self.items.type)

    def as_text(self) -> "Values":
        """What a matcher and a document see."""
        return self if self.is_text() else self.expanded(spelt(self.items))

    def cast(self, kind: pa.DataType) -> "Values":
        return Values(self.rows, columns.as_arrow(self.items).cast(kind))

    def keep(self, wanted: Mask) -> "Values":
        if columns.all_of(wanted):
            return self
        return Values(self.rows[wanted], columns.kept(self.items, wanted))

    def within(self, rows: Mask) -> "Values":
        return self.keep(rows[self.rows])

    def by_row(self, fail: Fail) -> Fail:
        """Turns the failure of one of these items into that of its row."""
        return lambda at, cause: fail(int(self.rows[at]), cause)

    def expanded(self, lists: "Column | pa.Array") -> "Values":
        """Each item replaced by its entry in `lists`."""
        found = Values.of(lists)
        return Values(self.rows[found.rows], found.items)

    def grouped(self, names: Iterable[str]) -> dict[str, "Values"]:
        """The strings by their names, of which there is one for each."""
        groups: dict[str, tuple[list[int], list[str]]] = {}
        strings = columns.in_python(self.items)
        for name, row, text in zip(names, self.rows.tolist(), strings, strict=True):
            rows, texts = groups.setdefault(name, ([], []))
            rows.append(row)
            texts.append(text)
        return {
            name: Values(np.array(rows, np.int64), texts) for name, (rows, texts) in groups.items()
        }

    def are_last(self) -> Mask:
        return np.diff(self.rows, append=-1).astype(bool)

    def firsts(self) -> "Values":
        return self if len(self.rows) < 2 else self.keep(np.diff(self.rows, prepend=-1) != 0)

    def worded(self, size: int) -> Mask:
        """The rows with a value that is not blank."""
        return self.keep(~self.are_blank()).filled(size)

    def are_blank(self) -> Mask:
        return columns.blank(self.items) if self.is_text() else np.zeros(len(self.rows), bool)

    def filled(self, size: int) -> Mask:
        """Which of `size` rows have a value."""
        filled = np.zeros(size, dtype=bool)
        has_gaps = columns.missing(self.items) > 0
        filled[self.rows[columns.valid(self.items)] if has_gaps else self.rows] = True
        return filled

    def as_lists(self, present: Mask) -> pa.ChunkedArray:
        offsets = self.rows.searchsorted(np.arange(len(present) + 1)).astype(np.int32)
        items = columns.whole(columns.as_arrow(self.items))
        return columns.chunked(pa.ListArray.from_arrays(offsets, items, mask=pa.array(~present)))

    def in_lists(self, size: int) -> list[list[str]]:
        if size == 1:
            return [list(columns.in_python(self.items))]
        return columns.in_python(self.as_lists(np.ones(size, dtype=bool)))

    def as_scalars(self, size: int) -> pa.ChunkedArray:
        """For values of which no row has two."""
        items = columns.as_arrow(self.items)
        if len(self.rows) == size:
            return items
        places = self.rows.searchsorted(np.arange(size))
        return items.take(pa.array(places, mask=~self.filled(size)))

    def as_column(self, size: int) -> Column:
        """Each row's first value, in a column of the same kind as the items."""
        firsts = self.firsts()
        if not isinstance(firsts.items, list):
            return firsts.as_scalars(size)
        by_row = dict(zip(firsts.rows.tolist(), firsts.items, strict=True))
        return [by_row.get(row) for row in range(size)]


NOTHING = Values(np.arange(0), [])


def _flattened(cells: list[Any]) -> tuple[Positions, list[Any]]:
    if not any(issubclass(kind, list | NoneType) for kind in set(map(type, cells))):
        return np.arange(len(cells)), list(cells)
    rows: list[int] = []
    items: list[Any] = []
    for row, cell in enumerate(cells):
        if isinstance(cell, list):
            rows += [row] * len(cell)
            items += cell
        elif cell is not None:
            rows.append(row)
            items.append(cell)
    return np.array(rows, np.int64), items


def _in_one_type(parts: list[Values]) -> list[Values]:
    """That is text if no other holds all their values exactly."""
    try:
        kind = columns.common_type(columns.as_arrow(part.items).type for part in parts)
        return [part.cast(kind) for part in parts]
    except pa.ArrowException:
        return [part.as_text() for part in parts]
