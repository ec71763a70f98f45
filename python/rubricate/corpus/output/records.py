"""What an output knows about each of its files: whose rows it holds, and how they were made."""

import base64
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import pyarrow as pa
from pydantic_core import from_json, to_json

from ...sources.pieces import Span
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
    checksum: int | None = None
    """By which the file is known again after a move. Only its first entry has one."""
    origin: str = ""
    """The `base` of the run that made it. It is filled in when the entry is first stored."""

    @classmethod
    def of(cls, span: Span, rejected: dict[str, int] | None = None) -> "Entry":
        file, start, end, rows, is_last, is_retried, checksum = span
        if rejected:
            rows -= sum(rejected.values())
        version = file.reference, file.size, file.modified
        return cls(*version, start, end, rows, is_last, is_retried, rejected, checksum)


class Entries:
    """Kept by column, since making an object of each would take longer than listing the files."""

    def __init__(self, columns: dict[str, Sequence[Any]]) -> None:
        self.columns = columns

    @classmethod
    def of(cls, entries: Sequence[Entry], origin: str = "") -> "Entries":
        values = zip(*entries, strict=True) if entries else [()] * len(Entry._fields)
        columns = dict(zip(Entry._fields, values, strict=True))
        return cls({**columns, "origin": [own or origin for own in columns["origin"]]})

    @cached_property
    def _entries(self) -> list[Entry]:
        columns = (self.columns[name] for name in Entry._fields)
        return list(map(Entry._make, zip(*columns, strict=True)))

    def __iter__(self) -> Iterator[Entry]:
        """Gives the same objects each time."""
        return iter(self._entries)

    @property
    def references(self) -> Sequence[str]:
        return self.columns["reference"]

    def versions(self) -> Iterator[tuple[int, int]]:
        return zip(self.columns["size"], self.columns["modified"], strict=True)

    def rejected(self) -> Iterator[dict[str, int]]:
        return filter(None, self.columns["rejected"])

    def are_whole_files(self) -> bool:
        """Whether each is all of a file, and finished."""
        columns = self.columns
        return (
            all(columns["is_last"]) and not any(columns["start"]) and not any(columns["is_retried"])
        )


@dataclass(frozen=True)
class Header:
    """What the parts of a run have in common. The newest part's holds, but for narrower types."""

    settings: dict[str, Any]
    """All that the rows depend on, beside the source."""
    kind: str
    """`DOCUMENTS`, or the `source_format` of tables."""
    surveyed: str | None
    """A fingerprint of the files that `source_schema` is known to fit."""
    source_schema: pa.Schema
    schema: pa.Schema
    origins: frozenset[str] = frozenset()
    """Fingerprints of the folders that count as this source, also from before it moved."""
    base: str = ""
    """The fingerprint of the folder that the references start at."""


@dataclass(frozen=True)
class Record:
    header: Header
    entries: Entries
    """They cover the rows, in order."""
    tally: Tally
    joined: int = 0
    """For a file that was joined from parts, the number of the first part that it lacks."""
    has_old_cursors: bool = False
    """In format 2, an archive's cursor counted other documents, so no run can go on from it."""

    def encoded(self) -> bytes:
        header = vars(self.header) | {
            "source_schema": _schema_as_text(self.header.source_schema),
            "schema": _schema_as_text(self.header.schema),
        }
        values = [header, self.entries.columns, self.tally.as_values(), self.joined]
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
            "origins": frozenset(header["origins"]),
        }
        if is_format_2 := header.pop("list_fields", None) is not None:
            header["base"] = min(header["origins"], default="")
            entries["origin"] = [header["base"]] * len(entries["reference"])
        entries.setdefault("checksum", [None] * len(entries["reference"]))
        has_old_cursors = is_format_2 and header["kind"] == DOCUMENTS
        return cls(Header(**header), Entries(entries), Tally.of(tally), joined, has_old_cursors)


def _schema_as_text(schema: pa.Schema) -> str:
    return base64.b64encode(schema.serialize()).decode()


@lru_cache(maxsize=4)
def _schema_from_text(text: str) -> pa.Schema:
    return pa.ipc.read_schema(pa.py_buffer(base64.b64decode(text)))
