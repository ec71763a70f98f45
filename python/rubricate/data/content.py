"""A column of documents, each of which is text or bytes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from .. import _native
from ..base.errors import Fail, RubricateError
from . import columns
from .columns import BYTES, TEXT, Mask
from .decoding import decode


@dataclass(frozen=True)
class Content:
    """A row is in `text`, or else in `raw`, or else missing. A side with no rows is None."""

    text: pa.ChunkedArray | None
    raw: pa.ChunkedArray | None

    @classmethod
    def of(cls, column: Any, name: str, fail: Fail) -> Self:
        objects = columns.python_objects(column)
        if objects is not None and {str, bytes} <= set(map(type, objects)):
            sides = (
                [o if isinstance(o, str) is side else None for o in objects]
                for side in (True, False)
            )
            return cls(*(columns.from_objects(side, fail) for side in sides))
        array = columns.to_arrow(column if objects is None else objects, fail)
        if columns.is_text(array.type):
            return cls(array, None)
        if columns.is_binary(array.type):
            return cls(None, array.cast(BYTES))
        raise RubricateError(f"{name} holds {array.type}, not text; give str or bytes")

    def present(self) -> Mask:
        sides = [columns.valid(side) for side in (self.text, self.raw) if side is not None]
        return sides[0] | sides[-1]

    def at(self, row: int) -> Any:
        """One row's str or bytes."""
        text = None if self.text is None else self.text[row].as_py()
        return self.raw[row].as_py() if text is None and self.raw is not None else text

    def only(self, rows: Mask) -> Self:
        if rows.all():
            return self
        text = None if self.text is None else columns.only(self.text.cast(TEXT), rows)
        return type(self)(text, None if self.raw is None else columns.only(self.raw, rows))

    def over(self, other: Self) -> Self:
        """These rows, and those of `other` where these are missing."""
        text = _either(self.text, other.text)
        if text is None or other.raw is None:
            return type(self)(text, other.raw)
        return type(self)(text, columns.only(other.raw, ~columns.valid(text)))

    def as_bytes(self) -> pa.ChunkedArray:
        return _either(None if self.text is None else self.text.cast(BYTES), self.raw)

    def as_text(
        self,
        fail: Fail,
        charset: str | None = None,
        content_type: Callable[[int], str | None] = lambda _: None,
    ) -> pa.ChunkedArray:
        """Binary data is missing from the result. UTF-8, the usual case, is not copied."""
        if self.raw is None:
            return self.text
        if charset in (None, "utf-8"):
            plain = columns.as_mask(pa.array(_native.plain_utf8(self.raw)))
        else:
            plain = ~columns.valid(self.raw)
        views = [chunk.view(TEXT) for chunk in columns.only(self.raw, plain).chunks]
        text = pa.chunked_array(views, TEXT)
        if not plain.all():
            decoded: list[str | None] = [None] * len(plain)
            for row in np.flatnonzero(~plain).tolist():
                try:
                    decoded[row] = decode(self.raw[row].as_py(), charset, content_type(row))
                except RubricateError as error:
                    fail(row, str(error))
            text = _either(text, columns.from_objects(decoded, fail))
        return _either(self.text, text)


def _either(first: pa.ChunkedArray | None, second: pa.ChunkedArray | None) -> pa.ChunkedArray:
    if first is None or second is None:
        return second if first is None else first
    return pc.coalesce(first.cast(second.type), second)
