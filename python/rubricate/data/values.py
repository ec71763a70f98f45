"""A field across many documents: any number of strings for each row."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from ..base.errors import Fail
from . import columns
from .columns import TEXT, Mask


@dataclass(frozen=True)
class Values:
    """`strings[i]` belongs to row `rows[i]`. Rows ascend. In a field no string is missing."""

    rows: NDArray[np.int64]
    strings: pa.ChunkedArray

    @classmethod
    def of(cls, column: pa.Array | pa.ChunkedArray) -> Self:
        """From a column of strings or of lists of them."""
        column = columns.chunked(column)
        rows = np.arange(len(column))
        if columns.is_list(column.type):
            rows = np.repeat(rows, pc.list_value_length(column).fill_null(0).to_numpy())
            column = pc.list_flatten(column)
        values = cls(rows, column.cast(TEXT))
        return values.keep(columns.valid(values.strings)) if column.null_count else values

    @classmethod
    def join(cls, parts: Iterable[Self]) -> Self:
        """Each row's values from all the parts, in the order of the parts."""
        parts = [part for part in parts if len(part.rows)]
        if len(parts) < 2:
            return parts[0] if parts else cls(np.arange(0), pa.chunked_array([], TEXT))
        rows = np.concatenate([part.rows for part in parts])
        order = np.argsort(rows, kind="stable")
        strings = pa.chunked_array([chunk for part in parts for chunk in part.strings.chunks], TEXT)
        return cls(rows[order], strings.take(order))

    def keep(self, wanted: Mask) -> Self:
        return self if wanted.all() else type(self)(self.rows[wanted], self.strings.filter(wanted))

    def within(self, rows: Mask) -> Self:
        return self.keep(rows[self.rows])

    def by_row(self, fail: Fail) -> Fail:
        """Turns the failure of one of these strings into that of its row."""
        return lambda at, cause: fail(int(self.rows[at]), cause)

    def expanded(self, lists: pa.Array) -> Self:
        """Each string replaced by its list among `lists`."""
        found = self.of(lists)
        return type(self)(self.rows[found.rows], found.strings)

    def firsts(self) -> Self:
        return self.keep(np.diff(self.rows, prepend=-1) > 0)

    def are_blank(self) -> Mask:
        return columns.as_mask(pc.or_(pc.equal(self.strings, ""), pc.utf8_is_space(self.strings)))

    def filled(self, size: int) -> Mask:
        """Which of `size` rows have a value."""
        rows = self.rows[columns.valid(self.strings)] if self.strings.null_count else self.rows
        return np.bincount(rows, minlength=size) > 0

    def as_lists(self, present: Mask) -> pa.Array:
        offsets = np.searchsorted(self.rows, np.arange(len(present) + 1)).astype(np.int32)
        strings = (
            self.strings.chunk(0) if self.strings.num_chunks == 1 else self.strings.combine_chunks()
        )
        return pa.ListArray.from_arrays(offsets, strings, mask=pa.array(~present))

    def as_strings(self, size: int) -> pa.ChunkedArray:
        """For values of which no row has two."""
        if len(self.rows) == size:
            return self.strings
        return self.strings.take(
            pa.array(np.searchsorted(self.rows, np.arange(size)), mask=~self.filled(size))
        )


@dataclass(frozen=True)
class Field:
    values: Values
    present: Mask
    """Where an empty list is a result, as opposed to a missing one."""

    def merged(self, new: Values, on_set: str) -> Self:
        size = len(self.present)
        old = self.values
        parts = {
            "append": lambda: (old, new),
            "prepend": lambda: (new, old),
            "replace": lambda: (old.within(~new.filled(size)), new),
            "optional": lambda: (old, new.within(~old.filled(size))),
        }[on_set]()
        return type(self)(Values.join(parts), self.present | new.filled(size))
