"""What reading gives, whatever the format: for one document, and for a column of them."""

from typing import Any, NamedTuple

import pyarrow as pa

from ..base.options import PositionalOptions
from ..data import columns
from ..data.columns import TEXT
from ..data.content import Stated


class ParseOptions(PositionalOptions):
    main_content: bool = False


class Request(NamedTuple):
    """What a caller wants of a reading."""

    main_content: bool
    is_eager: bool = True
    """The user asked for parsing, so tags anywhere in a text make it HTML."""
    explains: bool = False


class StatedTitle(NamedTuple):
    """A title that a document states. The best is its headline, if its weight is above zero."""

    text: str
    source: str
    weight: float


class Parsed(NamedTuple):
    content_type: str | None = None
    text: str | None = None
    title: str | None = None
    """As its metadata has it."""
    description: str | None = None
    creator: str | None = None
    language: str | None = None
    headline: str | None = None
    headline_source: str | None = None
    main_text: str | None = None
    """What to generate a title from, where there is no headline and that is not `text`."""
    stated_titles: list[StatedTitle] | None = None
    """Best first. Only a lone document has them, and only if the request `explains`."""


class Readings(dict[str, Any]):
    """A column for each field of `Parsed` that some row has."""

    def add(self, other: dict[str, Any]) -> None:
        """Fill the rows that are still missing."""
        for name, column in other.items():
            self[name] = columns.either(self.get(name), column, TEXT)

    def add_rows(self, size: int, rows: dict[int, Parsed]) -> None:
        for place, name in enumerate(Parsed._fields):
            is_wanted = name != "stated_titles" or size == 1
            if is_wanted and any(parsed[place] is not None for parsed in rows.values()):
                cells = [rows[row][place] if row in rows else None for row in range(size)]
                self.add({name: cells if size == 1 else columns.in_arrow(cells)})

    def column(self, name: str, size: int) -> Any:
        if name in self:
            return self[name]
        return [None] if size == 1 else columns.chunked(pa.nulls(size, TEXT))

    def stated(self) -> Stated:
        return Stated(self.get("headline"), self.get("headline_source"), self.get("main_text"))
