"""What reading gives, whatever the format: for one document, and for a column of them."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from ..base.options import PositionalOptions
from ..data import columns
from ..data.columns import TEXT
from ..data.content import Stated

MAX_UNPACKED_BYTES = 512 << 20
EMPTY = "empty"
SCAN = "scan or pictures only"
PICTURE = "picture"
UNKNOWN_FORMAT = "unknown format"
"""The causes of a document's having no text."""


class ParseOptions(PositionalOptions):
    main_content: bool = False


class Request(NamedTuple):
    """What a caller wants of a reading."""

    main_content: bool
    is_eager: bool = True
    """The user asked for parsing, so tags anywhere in a text make it HTML."""
    explains: bool = False
    lists_fields: bool = False


class StatedTitle(NamedTuple):
    """A title that a document states. The best is its headline, if its weight is above zero."""

    text: str
    source: str
    weight: float


class Attachment(NamedTuple):
    """A file, with its name and its declared content type."""

    name: str
    declared: str | None
    data: bytes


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
    no_text: str | None = None
    """Why it has no text, if a reader knows."""
    listed_fields: str | None = None
    """If the request `lists_fields`: a page's or a PDF's metadata under Norconex's names, as a JSON
    list of names and values."""
    stated_titles: list[StatedTitle] | None = None
    """Best first. Only a lone document has them, and only if the request `explains`."""
    attachments: list[Attachment] | None = None
    """Files whose text is yet to be added."""

    def stating(self, titles: Iterable[StatedTitle]) -> "Parsed":
        """With these titles, of which the best is the headline."""
        tidied = (title._replace(text=" ".join(title.text.split())) for title in titles)
        worded = (title for title in tidied if any(map(str.isalnum, title.text)))
        ranked = sorted(worded, key=lambda title: -title.weight)
        if not ranked or ranked[0].weight <= 0:
            return self._replace(stated_titles=ranked)
        best = ranked[0]
        return self._replace(stated_titles=ranked, headline=best.text, headline_source=best.source)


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
                self.add({name: columns.of(cells)})

    def column(self, name: str, size: int) -> Any:
        return self[name] if name in self else columns.nulls(size)

    def note_empty_texts(self) -> None:
        """Give the cause for the texts that have none, unless their reader has."""
        if "text" in self and np.count_nonzero(empty := columns.blank(self["text"])):
            self.add({"no_text": [EMPTY if is_empty else None for is_empty in empty]})

    def stated(self) -> Stated:
        return Stated(self.get("headline"), self.get("headline_source"), self.get("main_text"))
