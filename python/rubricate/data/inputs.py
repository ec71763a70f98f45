"""What a batch reads from: a table's columns, or documents. Neither is ever changed."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, Protocol

import numpy as np
import pyarrow as pa

from ..base.errors import Fail, RubricateError, fail_at_row, suggestion
from . import columns, convert
from .columns import BYTES, TEXT, Column, Mask
from .content import Content
from .document import Document
from .values import Values


class Field(NamedTuple):
    values: Values
    present: Mask
    """Where an empty list is a result, as opposed to a missing one."""
    single: bool
    """Whether a row can hold only one value. That follows from types, and never from the data."""


class Input(Protocol):
    has_columns: ClassVar[bool]
    """Whether its fields have types, which the data must not change."""

    @property
    def assigns(self) -> bool:
        """Whether steps work as pandas' `assign` does. If not, they append text, as in Norconex."""

    @property
    def size(self) -> int: ...

    @property
    def content_name(self) -> Hashable: ...

    @property
    def reference_name(self) -> Hashable: ...

    def __contains__(self, name: Hashable) -> bool: ...

    def names(self) -> Iterable[Hashable]: ...

    def describe(self, row: int) -> str:
        """A row, for a message."""

    def has_content(self) -> bool: ...

    def content(self, fail: Fail) -> Content: ...

    def has_references(self) -> bool: ...

    def references(self, fail: Fail) -> Column: ...

    def field(self, name: str, fail: Fail) -> Field: ...


@dataclass(frozen=True)
class TableInput:
    """Columns of any library, each converted only when a handler asks for it."""

    has_columns: ClassVar[bool] = True
    table: Mapping[Hashable, Any]
    size: int
    content_name: Hashable = "content"
    reference_name: Hashable = "reference"
    row_label: Callable[[int], object] = int
    assigns: bool = True

    def __contains__(self, name: Hashable) -> bool:
        return name in self.table

    def names(self) -> Iterable[Hashable]:
        return self.table

    def column(self, name: Hashable, option: str) -> Any:
        if name not in self.table:
            raise RubricateError(
                f"{option}: there is no column {name!r}; {suggestion(name, self.table)}"
            )
        return self.table[name]

    def describe(self, row: int) -> str:
        place = f"row {self.row_label(int(row))!r}"
        if not self.has_references():
            return place
        try:
            reference = columns.item(convert.read(self.table[self.reference_name]), row)
        except UnicodeError:
            return place
        return f"{place} ({reference!r})" if isinstance(reference, str) else place

    def has_content(self) -> bool:
        return self.content_name in self.table

    def content(self, fail: Fail) -> Content:
        name = self.content_name
        return Content.of(self.column(name, "content"), f"column {name!r}", _in(name, fail))

    def has_references(self) -> bool:
        return self.reference_name in self.table

    def references(self, fail: Fail) -> Column:
        name, fail = self.reference_name, _in(self.reference_name, fail)
        column = convert.read(self.column(name, "reference"))
        if isinstance(column, list):
            column = [_as_reference(item) for item in column]
        array = convert.to_arrow(column, fail)
        if columns.is_text(array.type) or columns.is_binary(array.type):
            return _checked(array, fail)
        try:
            return array.cast(TEXT)
        except pa.ArrowException:
            raise RubricateError(
                f"reference: column {name!r} holds {array.type}; give strings"
            ) from None

    def field(self, name: str, fail: Fail) -> Field:
        fail = _in(name, fail)
        array = convert.read(self.column(name, "field"))
        if isinstance(array, list):
            try:
                array = convert.from_objects(array, fail_at_row)
            except RubricateError:
                return _field_of_objects(array)
        array = convert.without_categories(array)
        if columns.is_binary(array.type):
            array = Content(None, array.cast(BYTES)).as_text(fail)
        if pa.types.is_nested(array.type):  # Arrow cannot take rows of the views that polars has.
            array = array.cast(columns.plain_type(array.type))
        values = Values.of(array)
        if values.is_text():
            values = values.expanded(_checked(values.items, values.by_row(fail)))
        return Field(values, columns.valid(array), single=not columns.is_list(array.type))


def _field_of_objects(objects: list[Any]) -> Field:
    """For a column of objects that are not all text."""
    cells = list(map(convert.without_missing, objects))
    present = np.array([cell is not None for cell in cells], dtype=bool)
    single = not any(isinstance(cell, list) for cell in cells)
    return Field(Values.of_objects(cells, keeps_types=True), present, single)


def _in(name: Hashable, fail: Fail) -> Fail:
    return lambda row, cause: fail(row, f"column {name!r}: {cause}")


def _as_reference(item: object) -> object:
    return item if convert.is_missing(item) or isinstance(item, bytes) else str(item)


def _checked(strings: pa.ChunkedArray, fail: Fail) -> pa.ChunkedArray:
    """As text, without the rows that are no UTF-8, which Parquet readers let through."""
    raw = strings.cast(BYTES)
    try:
        return raw.cast(TEXT)
    except pa.ArrowInvalid:
        texts: list[str | None] = []
        for row, data in enumerate(raw.to_pylist()):
            try:
                texts.append(None if data is None else data.decode())
            except UnicodeError:
                texts.append(None)
                fail(row, "it is not valid UTF-8; store it as binary")
        return pa.chunked_array([texts], TEXT)


class DocumentsInput:
    """Documents, in which a field that none of them has is empty and no mistake."""

    has_columns: ClassVar[bool] = False
    assigns = False
    content_name = reference_name = None

    def __init__(self, documents: Sequence[Document]) -> None:
        self._documents, self.size = documents, len(documents)
        self._names = {name: None for document in documents for name in document.metadata}

    def __contains__(self, name: Hashable) -> bool:
        return name in self._names

    def names(self) -> Iterable[Hashable]:
        return self._names

    def describe(self, row: int) -> str:
        reference = self._documents[row].reference
        return "document" if reference is None else f"document ({reference!r})"

    def has_content(self) -> bool:
        return True

    def content(self, fail: Fail) -> Content:
        contents = [document.content for document in self._documents]
        if not columns.is_lone(contents):
            return Content.of(contents, "content", fail)
        _valid_text(contents[0], 0, fail)
        return Content.one(contents[0])

    def has_references(self) -> bool:
        return True

    def references(self, fail: Fail) -> Column:
        references = (document.reference for document in self._documents)
        return columns.of([_valid_text(text, row, fail) for row, text in enumerate(references)])

    def field(self, name: str, fail: Fail) -> Field:
        values = Values.of([document.metadata.get(name) for document in self._documents])
        by_row = values.by_row(fail)
        texts = [_valid_text(text, at, by_row) for at, text in enumerate(values.items)]
        return Field(values.expanded(texts), np.ones(self.size, dtype=bool), single=False)


def _valid_text(text: Any, row: int, fail: Fail) -> Any:
    """None for a string that UTF-8 cannot hold, which fails its row."""
    if isinstance(text, str) and not text.isascii():
        try:
            text.encode()
        except UnicodeError:
            fail(row, convert.SURROGATE)
            return None
    return text
