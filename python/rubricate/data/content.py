"""A column of documents, each of which is text or bytes."""

from types import NoneType
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from ..base.errors import Fail, RubricateError
from ..base.guard import guarded
from . import columns, convert, paths
from .columns import BYTES, TEXT, Column, Mask
from .decoding import DECODING, decode_strictly
from .native import each

HUGE_BYTES = 32 << 20
"""A lone document of this size goes into Arrow, where its text is a view and not a copy."""


class Stated(NamedTuple):
    """What titles and passages need of a `Reading`. A column with no rows is None."""

    headline: "Column | None" = None
    headline_source: "Column | None" = None
    headline_confidence: "Column | None" = None
    main_text: "Column | None" = None
    plain_text: "Column | None" = None
    outline: "Column | None" = None

    def by_row(self, size: int) -> list["Stated"]:
        """Each with columns of one row."""
        cells = (
            [None] * size if column is None else [[cell] for cell in columns.in_python(column)]
            for column in self
        )
        return list(map(Stated._make, zip(*cells, strict=True)))

    def only(self, rows: Mask) -> "Stated":
        if columns.all_of(rows):
            return self
        return Stated(*(None if column is None else columns.only(column, rows) for column in self))

    def over(self, other: "Stated") -> "Stated":
        if other is NOTHING_STATED:
            return self
        return Stated(*(columns.either(*pair, TEXT) for pair in zip(self, other, strict=True)))


NOTHING_STATED = Stated()


class Content(NamedTuple):
    """A row is in `text`, or else in `raw`, or else missing. A side with no rows is None."""

    text: "Column | None"
    raw: "Column | None"

    @staticmethod
    def of(column: Any, name: str, fail: Fail) -> "Content":
        column = convert.read(column)
        if paths.has_paths(column):
            column = paths.all_loaded(list(column), fail)
        if isinstance(column, list) and {str, bytes} <= set(map(type, column)):
            texts = [item if isinstance(item, str) else None for item in column]
            others = [None if isinstance(item, str) else item for item in column]
            return Content(convert.from_objects(texts, fail), convert.from_objects(others, fail))
        array = convert.to_arrow(column, fail)
        if columns.is_text(array.type):
            return Content(array, None)
        if columns.is_binary(array.type):
            return Content(None, array.cast(BYTES))
        raise RubricateError(f"{name} holds {array.type}, not text; give str or bytes")

    @staticmethod
    def borrowed(column: Any, name: str, fail: Fail) -> "Content":
        """As `of`, but Python's strings stay where they are, for a kernel to borrow."""
        column = convert.read(column)
        if (
            isinstance(column, list)
            and len(column) > 1
            and set(map(type, column)) <= {str, NoneType}
        ):
            return Content(column, None)
        return Content.of(column, name, fail)

    @staticmethod
    def one(content: str | bytes) -> "Content":
        if isinstance(content, str):
            return Content([content], None)
        return Content(None, [content] if len(content) < HUGE_BYTES else columns.holding(content))

    def present(self) -> Mask:
        sides = [columns.valid(side) for side in self if side is not None]
        return sides[0] | sides[-1]

    def at(self, row: int) -> Any:
        """One row's str or bytes."""
        text = None if self.text is None else columns.item(self.text, row)
        if text is None and self.raw is not None:
            return columns.item(self.raw, row)
        return text

    def only(self, rows: Mask) -> "Content":
        if columns.all_of(rows):
            return self
        return Content(*(None if side is None else columns.only(side, rows) for side in self))

    def replaced(self, text: Column) -> "Content":
        """With `text` in the rows where that is not missing."""
        text = columns.either(text, self.text, TEXT)
        if self.raw is None:
            return Content(text, None)
        return Content(text, columns.only(self.raw, ~columns.valid(text)))

    def as_bytes(self) -> pa.ChunkedArray:
        sides = (None if side is None else columns.in_arrow(side, BYTES) for side in self)
        return columns.either(next(sides), next(sides), BYTES)

    def as_text(
        self, fail: Fail, charset: str | None = None, content_types: "Column | None" = None
    ) -> Any:
        """Binary data is missing from the result. UTF-8, the usual case, is not copied."""
        if self.raw is None:
            return self.text
        is_utf8 = charset in (None, "utf-8")
        text = columns.plain_texts(self.raw) if is_utf8 else columns.nulls(len(self.raw))
        left = columns.valid(self.raw) & ~columns.valid(text)
        if np.count_nonzero(left):
            raw = columns.only(self.raw, left)
            decoded = (
                _strictly(raw, charset, fail)
                if charset
                else each(DECODING, raw, fail, hints=[content_types])
            )
            text = columns.either(text, decoded, TEXT)
        return columns.either(self.text, text, TEXT)


def _strictly(raw: Column, charset: str, fail: Fail) -> list[str | None]:
    texts: list[str | None] = [None] * len(raw)
    for row in np.flatnonzero(columns.valid(raw)).tolist():
        texts[row] = guarded(
            fail, row, "decoding", decode_strictly, columns.item(raw, row), charset
        )
    return texts
