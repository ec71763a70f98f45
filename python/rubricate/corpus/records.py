"""What an output knows about each of its files: whose rows it holds, and how they were made."""

import base64
import zlib
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import pyarrow as pa
from pydantic_core import from_json, to_json

from .sources.pieces import Span
from .tally import Tally

DOCUMENTS = "documents"


class Entry(NamedTuple):
    """Consecutive rows of a part that came from one version of one file."""

    reference: str
    size: int
    modified: int
    start: int
    end: int
    """Cursors of the source. A negative one is a place where no run can start."""
    rows: int
    is_last: bool
    is_retried: bool
    rejected: dict[str, int] | None
    """How many further rows each step kept out of the output."""

    @classmethod
    def of(cls, span: Span, rejected: dict[str, int] | None = None) -> "Entry":
        file, start, end, rows, is_last, is_retried = span
        if rejected:
            rows -= sum(rejected.values())
        version = file.reference, file.size, file.modified
        return cls(*version, start, end, rows, is_last, is_retried, rejected)


@dataclass(frozen=True)
class Header:
    """What the parts of a run have in common. That of the newest part holds for the output."""

    settings: dict[str, Any]
    """All that the rows depend on, beside the source."""
    kind: str
    """`DOCUMENTS`, or the `source_format` of tables."""
    surveyed: str | None
    """A fingerprint of the files that `source_schema` is known to fit."""
    source_schema: pa.Schema
    schema: pa.Schema
    list_fields: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Record:
    header: Header
    entries: list[Entry]
    """They cover the rows, in order."""
    tally: Tally
    joined: int = 0
    """For a file that was joined from parts, the number of the first part that it lacks."""

    def encoded(self) -> bytes:
        header = vars(self.header) | {
            "source_schema": _schema_as_text(self.header.source_schema),
            "schema": _schema_as_text(self.header.schema),
        }
        values = [header, self.entries, self.tally.as_values(), self.joined]
        return base64.b64encode(zlib.compress(to_json(values, inf_nan_mode="constants"), level=1))

    @classmethod
    def decoded(cls, data: bytes) -> "Record":
        """Raises ValueError for one that is damaged."""
        try:
            header, entries, tally, joined = from_json(zlib.decompress(base64.b64decode(data)))
        except zlib.error as error:
            raise ValueError(error) from None
        header |= {
            "source_schema": _schema_from_text(header["source_schema"]),
            "schema": _schema_from_text(header["schema"]),
            "list_fields": frozenset(header["list_fields"]),
        }
        return cls(Header(**header), list(map(Entry._make, entries)), Tally.of(tally), joined)


def _schema_as_text(schema: pa.Schema) -> str:
    return base64.b64encode(schema.serialize()).decode()


@lru_cache(maxsize=4)
def _schema_from_text(text: str) -> pa.Schema:
    return pa.ipc.read_schema(pa.py_buffer(base64.b64decode(text)))
