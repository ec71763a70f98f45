"""Many documents as columns: what every handler works on."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

import numpy as np

from ..base.progress import Progress
from . import columns, kinds
from .columns import TEXT, Column, Mask
from .content import NOTHING_STATED, Content, Stated
from .document import REJECTED, Document
from .fields import Fields
from .inputs import DocumentsInput, Input
from .outcomes import Outcomes
from .values import Values

__all__ = [
    "CONTENT_TYPE",
    "ERROR",
    "INCOMPLETE",
    "NO_TEXT",
    "REFERENCE",
    "REJECTED",
    "UNREAD",
    "Batch",
]

ERROR = "rubricate.error"
NO_TEXT = "rubricate.no_text"
UNREAD = "rubricate.unread"
REFERENCE = "document.reference"
CONTENT_TYPE = "document.contentType"
INCOMPLETE = "document.incomplete"
TextsOf = Callable[["Batch", Content, str | None], Column]


def unread_cause(entry: str) -> str:
    """Of a value of `UNREAD`."""
    return entry.rpartition(": ")[2]


class Batch:
    """Has three parts: `content`, `fields` and `outcomes`. `Changes` reads off the result."""

    def __init__(self, source: Input, *, keep_going: bool = False) -> None:
        self.input, self.size = source, source.size
        self.outcomes = Outcomes(source.size, source.describe, keep_going)
        self.fail = self.outcomes.fail
        self.fields = Fields(source, self.fail, lasting=[ERROR, REJECTED])
        self.parsed: Column | None = None
        """The text that has replaced the content, in the rows where some has."""
        self.edited: Column | None = None
        """The same for content that a handler has changed, but that is still to be parsed."""
        self.replaced: Mask = np.zeros(self.size, dtype=bool)
        """The rows that a handler has tried that on."""
        self.stated = NOTHING_STATED
        self.progress: Progress | None = None
        self._decoded: tuple[object, Column] = (None, [])

    @classmethod
    def of(cls, documents: Sequence[Document], *, keep_going: bool = False) -> "Batch":
        """It knows the documents that earlier steps have parsed or rejected."""
        batch = cls(DocumentsInput(documents), keep_going=keep_going)
        batch.outcomes.kept[:] = [not document.rejected for document in documents]
        stated = [document._stated for document in documents]
        if any(stated):
            batch.parsed = [one.content if one._stated else None for one in documents]
            sides = zip(*(own or Stated() for own in stated), strict=True)
            batch.stated = Stated(*([cell and cell[0] for cell in side] for side in sides))
        return batch

    @cached_property
    def _input_content(self) -> Content:
        return self.input.content(self.fail)

    @cached_property
    def content(self) -> Content:
        """Put together only if a handler asks for it, as that may copy the rows of both kinds."""
        content = self.unparsed_content()
        return content if self.parsed is None else content.replaced(self.parsed)

    def texts(
        self, rows: Mask, charset: str | None = None, read: "TextsOf | None" = None
    ) -> Values:
        """The content of `rows`, decoded or else as `read` gives it. Other rows stay in it as
        missing, which spares a copy."""
        key = (charset, rows.tobytes(), read)
        if self._decoded[0] != key:
            content = self.content.only(rows)
            if content.raw is None or read is None:
                declared = None if content.raw is None else self.declared_types()
                self._decoded = (key, content.as_text(self.fail, charset, declared))
            else:
                self._decoded = (key, read(self, content, charset))
        return Values(np.arange(self.size), self._decoded[1])

    def unparsed_content(self) -> Content:
        """The content, which is right only in the rows that are `unparsed`."""
        given = self._input_content
        return given if self.edited is None else given.replaced(self.edited)

    def unparsed(self, rows: Mask) -> Mask:
        """Text that a `Parse` step made is plain, whatever its reference says."""
        return rows if self.parsed is None else rows & ~columns.valid(self.parsed)

    def replace_content(self, rows: Mask, parsed: Column, stated: Stated) -> None:
        """Rows that `parsed` lacks keep what they had."""
        self.parsed = columns.either(parsed, self.parsed, TEXT)
        self.stated = stated.over(self.stated)
        self._changed(rows)

    def edit_content(self, rows: Mask, texts: Column) -> None:
        """As `replace_content`, but a row that is not parsed yet stays so."""
        if self.parsed is None:
            self.edited = columns.either(texts, self.edited, TEXT)
        else:
            is_parsed = columns.valid(self.parsed)
            self.edited = columns.either(columns.only(texts, ~is_parsed), self.edited, TEXT)
            self.parsed = columns.either(columns.only(texts, is_parsed), self.parsed, TEXT)
            # These describe the text as it was.
            same = self.stated.only(~columns.valid(texts))
            self.stated = self.stated._replace(
                main_text=same.main_text, plain_text=same.plain_text, outline=same.outline
            )
        self._changed(rows)

    def new_text(self) -> "Column | None":
        """The content, in the rows where it is not that of the input."""
        return columns.either(self.parsed, self.edited, TEXT)

    def _changed(self, rows: Mask) -> None:
        self.replaced = self.replaced | rows
        vars(self).pop("content", None)
        self._decoded = (None, [])

    @cached_property
    def references(self) -> Column:
        """A table must have them."""
        return self.input.references(self.fail)

    def known_references(self) -> "Column | None":
        return self.references if self.input.has_references() else None

    def declared_types(self) -> "Column | None":
        if CONTENT_TYPE not in self.fields:
            return None
        return self.fields.values(CONTENT_TYPE).as_column(self.size)

    def readable_names(self) -> Iterable[str]:
        return dict.fromkeys([*self.fields.names(), REFERENCE, CONTENT_TYPE])

    def read(self, name: str) -> Values:
        """A field's values as text."""
        return self.read_typed(name).as_text()

    def read_typed(self, name: str) -> Values:
        """The reference and the content type are fields of every row."""
        if name == CONTENT_TYPE:
            return Values.of(self._content_types())
        if name == REFERENCE and name not in self.fields:
            return Values.of(self.known_references() or [])
        return self.fields.typed_values(name)

    def read_all(self, names: Iterable[str], rows: Mask, *, typed: bool = False) -> Values:
        """The values that `rows` have in these fields, field after field."""
        read = self.read_typed if typed else self.read
        return Values.join(read(name).within(rows) for name in names)

    def _content_types(self) -> Column:
        """As declared, or else as detected."""
        nothing: list[str | None] = [None] * self.size
        types = list(columns.in_python(self.declared_types() or nothing))
        if self.input.has_content() and None in types:
            references = columns.in_python(self.known_references() or nothing)
            for row in np.flatnonzero(self.content.present()).tolist():
                types[row] = types[row] or kinds.content_type(self.content.at(row), references[row])
        return types
