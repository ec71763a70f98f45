"""Many documents as columns: what every handler works on."""

from collections.abc import Callable, Hashable, Mapping
from functools import cached_property
from typing import Any, Self

import numpy as np
import pyarrow as pa

from .. import _native
from ..base.errors import Fail, RubricateError, brief, suggestion
from ..ops.matchers import TextMatcher
from . import columns, kinds
from .columns import TEXT, Mask
from .content import Content
from .document import Document
from .values import Field, Values

ERROR = "rubricate.error"
REFERENCE = "document.reference"
CONTENT_TYPE = "document.contentType"


class Batch:
    """Columns are converted only when a handler asks for them, and the input never changes."""

    def __init__(
        self,
        table: Mapping[Hashable, Any],
        size: int,
        *,
        content: Hashable = "content",
        reference: Hashable = "reference",
        row_name: Callable[[int], object] = lambda row: row,
        keep_going: bool = False,
    ) -> None:
        self.size = size
        self.table, self.content_column, self.reference_column = table, content, reference
        self.is_table = True
        self.keep_going = keep_going
        self.failures: dict[int, str] = {}
        self.alive: Mask = np.ones(size, dtype=bool)
        self.gained: Mask = np.zeros(size, dtype=bool)
        """The rows for which some handler found a value."""
        self.single: dict[str, bool] = {}
        """For each field that was written: whether a row can hold only one value."""
        self.parsed: pa.ChunkedArray | None = None
        self.progress: Callable[[float], None] = lambda _: None
        self._row_name = row_name
        self._fields: dict[str, Field] = {}
        self._input_single: dict[str, bool] = {}
        self._decoded: tuple[object, pa.ChunkedArray] = (None, None)

    @classmethod
    def of(cls, document: Document) -> Self:
        if not isinstance(document, Document):
            raise RubricateError(
                f"got {brief(document)}, but a handler or pipeline takes an rb.Document; "
                "for a DataFrame use df.rb.enrich(pipeline)"
            )
        # Keys that are not strings cannot clash with a field's name.
        table: dict[Hashable, Any] = {0: [document.content], 1: [document.reference]}
        table |= {name: [values] for name, values in document.metadata.items()}
        batch = cls(table, 1, content=0, reference=1)
        batch.is_table = False
        return batch

    def fail(self, row: int, cause: str) -> None:
        """Take a row out of all further work, or end the work."""
        if not self.keep_going:
            raise RubricateError(f"{self._describe(row)}: {cause}")
        self.failures.setdefault(int(row), cause)
        self.alive[row] = False

    def _describe(self, row: int) -> str:
        column = self.table.get(self.reference_column)
        reference = None if column is None else getattr(column, "iloc", column)[row]
        reference = reference.as_py() if isinstance(reference, pa.Scalar) else reference
        place = f"row {self._row_name(row)!r}" if self.is_table else "document"
        return f"{place} ({reference!r})" if isinstance(reference, str) else place

    def column(self, name: Hashable, option: str) -> Any:
        if name not in self.table:
            raise RubricateError(
                f"{option}: there is no column {name!r}; {suggestion(name, self.table)}"
            )
        return self.table[name]

    def _fail_in(self, name: Hashable) -> Fail:
        prefix = f"{'column' if self.is_table else 'field'} {name!r}: " * isinstance(name, str)
        return lambda row, cause: self.fail(row, prefix + cause)

    @cached_property
    def content(self) -> Content:
        name = self.content_column
        return Content.of(self.column(name, "content"), f"column {name!r}", self._fail_in(name))

    def text(self, rows: Mask, charset: str | None = None) -> pa.ChunkedArray:
        """The content of `rows`, decoded. The last result is kept for the next handler."""
        key = (charset, rows.tobytes())
        if self._decoded[0] != key:
            text = self.content.only(rows).as_text(self.fail, charset, self.declared_type)
            self._decoded = (key, text)
        return self._decoded[1]

    def replace_content(self, parsed: pa.ChunkedArray) -> None:
        """Rows that `parsed` lacks keep what they had."""
        self.parsed = Content(parsed, None).over(Content(self.parsed, None)).text
        self.content = Content(parsed, None).over(self.content)
        self._decoded = (None, None)

    @cached_property
    def references(self) -> pa.ChunkedArray:
        column = self.column(self.reference_column, "reference")
        if (objects := columns.python_objects(column)) is not None:
            column = [
                item if columns.is_missing(item) or isinstance(item, bytes) else str(item)
                for item in objects
            ]
        array = columns.to_arrow(column, self._fail_in(self.reference_column))
        try:
            return array.cast(TEXT)
        except pa.ArrowException:
            raise RubricateError(
                f"reference: column {self.reference_column!r} holds {array.type}; give strings"
            ) from None

    def reference_list(self) -> list[str | None]:
        """The references, or all None if the table has none."""
        if self.reference_column not in self.table:
            return [None] * self.size
        return list(self.references.to_pylist())

    def declared_type(self, row: int) -> str | None:
        if not self.has(CONTENT_TYPE):
            return None
        values = self.field(CONTENT_TYPE).values
        at = np.searchsorted(values.rows, row)
        return values.strings[at].as_py() if row in values.rows[at : at + 1] else None

    def has(self, name: str) -> bool:
        return name in self._fields or name in self.table

    def names(self, matcher: TextMatcher) -> list[str]:
        """The fields that `matcher` chooses. The content is one only when named outright."""
        every = dict.fromkeys([*self.table, *self._fields, REFERENCE, CONTENT_TYPE])
        named = (name for name in every if name != self.content_column or name == matcher.pattern)
        return [name for name in named if isinstance(name, str) and matcher.matches(name)]

    def field(self, name: str) -> Field:
        """A column of text, which must exist, as a field."""
        if name not in self._fields:
            array = columns.to_arrow(self.column(name, "from_field"), self._fail_in(name))
            if columns.is_binary(array.type):
                array = Content(None, array.cast(columns.BYTES)).as_text(self._fail_in(name))
            if not columns.holds_text(array.type):
                raise RubricateError(
                    f"column {name!r} holds {array.type}, not text; "
                    "convert it with .astype('string')"
                )
            self._input_single[name] = not columns.is_list(array.type)
            self._fields[name] = Field(Values.of(array), columns.valid(array))
        return self._fields[name]

    def is_single(self, name: str) -> bool:
        if name in self.table and self.has_text(name):
            self.field(name)
        return self.single.get(name, self._input_single.get(name, True))

    def has_text(self, name: str) -> bool:
        return name in self._fields or (
            name in self.table and columns.non_text(self.table[name]) is None
        )

    def read_named(self, name: str) -> Values:
        """The values of a field that an option names. A table must have that column."""
        if name in (REFERENCE, CONTENT_TYPE):
            return self.read(name)
        return self.field(name).values if self.is_table or self.has(name) else Values.join([])

    def read(self, name: str) -> Values:
        """The values of a field that a matcher chose. Numbers and dates are read as their text,
        and a column with no such reading has no values."""
        if name == CONTENT_TYPE and (
            not self.has(name) or not self.field(name).values.filled(self.size).all()
        ):
            return Values.of(self._content_types())
        if name == REFERENCE and not self.has(name):
            return Values.of(pa.array(self.reference_list(), TEXT))
        if name not in self._fields and (other := columns.non_text(self.table[name])) is not None:
            return Values.of(other)
        return self.field(name).values

    def _content_types(self) -> pa.Array:
        references = self.reference_list()
        present = self.content.present() if self.content_column in self.table else None

        def kind(row: int) -> str | None:
            if (declared := self.declared_type(row)) or present is None or not present[row]:
                return declared
            return kinds.content_type(self.content.at(row), references[row])

        return pa.array(map(kind, range(self.size)), TEXT)

    def apply(self, kernel: _native.Kernel, texts: Values) -> Values:
        """What `kernel` finds in each text, by row."""
        lists, failures = kernel.column(texts.strings, False, self.keep_going, self.progress)
        for at, cause in failures:
            self.fail(texts.rows[at], cause)
        return texts.expanded(pa.array(lists)).within(self.alive)

    def source(self, rows: Mask, charset: str | None) -> Values:
        """The content as input for `apply`. Missing rows stay in it, which spares a copy."""
        return Values(np.arange(self.size), self.text(rows, charset))

    def write(self, name: str, new: Values, *, on_set: str, single: bool, searched: Mask) -> None:
        """Called even with no values, so that a column's type never depends on the data."""
        if name == self.content_column and name in self.table:
            raise RubricateError(
                f"the field {name!r} would overwrite the content column; choose another "
                "to_field, or rename that column and pass its new name as content="
            )
        if name in self.single or name in self.table:
            single = single and self.is_single(name) and on_set in ("replace", "optional")
        self.single[name] = single
        self.gained[new.rows] = True
        old = self.field(name) if self.has(name) else Field(Values.join([]), searched & self.alive)
        if name not in self.table:
            old = Field(old.values, old.present | (searched & self.alive))
        self._fields[name] = old.merged(new, on_set)

    def forget_blanks(self, name: str, rows: Mask) -> None:
        """Drop the values of those `rows` that have only blank ones."""
        if self.has(name):
            field = self.field(name)
            worded = field.values.keep(~field.values.are_blank()).filled(self.size)
            self._fields[name] = Field(field.values.within(worded | ~rows), field.present)

    def written(self) -> dict[str, pa.ChunkedArray]:
        """The columns of the fields that were written."""
        return {
            name: self.field(name).values.as_strings(self.size)
            if single
            else columns.chunked(self.field(name).values.as_lists(self.field(name).present))
            for name, single in self.single.items()
        }

    def to_document(self, original: Document) -> Document:
        new = {name: self.field(name).values.strings.to_pylist() for name in self.single}
        metadata = original.metadata | {name: values for name, values in new.items() if values}
        text = None if self.parsed is None else self.parsed[0].as_py()
        return Document(original.content if text is None else text, original.reference, metadata)
