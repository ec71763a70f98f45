"""How a source is cut up: its files into pieces, and those into batches of rows."""

import posixpath
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import BinaryIO, NamedTuple, TypeVar

import pyarrow as pa

from .. import _native
from ..base.errors import RubricateError, suggestion
from .locations import Location

T = TypeVar("T")
BATCH_BYTES = 8 << 20
_END_BYTES = 64 << 10
ROW_OVERHEAD = 256
"""What a row costs beside its bytes, so that a batch of empty rows is bounded too."""


class File(NamedTuple):
    root: Location
    """The folder that it was found in, or the file itself if the source names it."""
    below: str
    """Its path below `root`, which is empty if that is the file itself."""
    reference: str
    """Unique in the source."""
    size: int
    modified: int
    """Differs once the file is written again. For a local file, it is a time in nanoseconds."""
    listing_error: str | None = None
    """Why a folder could not be listed. It stands among the files, to fail a row and say so."""

    def __str__(self) -> str:
        return readable(str(self.location))

    @property
    def location(self) -> Location:
        return self.root / self.below if self.below else self.root

    @property
    def path(self) -> Path:
        """Only a local file can be opened by this."""
        return Path(self.root.path if self.root.is_local else self.root.shown, self.below)

    @property
    def name(self) -> str:
        return self.below.rpartition("/")[2] or self.root.name

    @property
    def ending(self) -> str:
        """Its name from the first dot on, or all of a name that has none. A folder has few."""
        stem, dot, suffixes = self.name.partition(".")
        return dot + suffixes or stem

    @property
    def folders(self) -> list[str]:
        return self.below.split("/")[:-1]

    def open(self, *, is_buffered: bool = True) -> BinaryIO:
        """For reading, and seekable. A buffer only slows a file that is read at once."""
        if self.listing_error:
            raise OSError(None, f"it is a folder that cannot be listed: {self.listing_error}")
        if self.root.is_local and self.below:  # Making a Location takes longer than a small file.
            return open(f"{self.root.path}/{self.below}", "rb", -1 if is_buffered else 0)  # noqa: PTH123
        return self.location.open()

    def checksum_of_ends(self) -> int | None:
        """For a file that may be too large to read twice. A web server's files do not move."""
        if not (self.root.is_local or self.root.is_object_store):
            return None
        with suppress(Exception), self.open() as stream:  # Each store has errors of its own.
            start = stream.read(_END_BYTES)
            stream.seek(max(len(start), self.size - _END_BYTES))
            return _native.checksum(start + stream.read(_END_BYTES))
        return None

    def leads_nowhere(self) -> bool:
        """Whether it is a link to nothing, or to itself."""
        return not self.modified and self.root.is_local and not self.path.exists()


class Pending(NamedTuple):
    """Work to do: a file from a cursor on."""

    file: File
    start: int = 0
    """The `end` of an earlier span."""


class Span(NamedTuple):
    """Consecutive rows of a batch that came from one file, between two cursors.

    What a cursor counts is up to the source, and 0 is a file's start. The same file always gives
    the same rows from the same cursor.
    """

    file: File
    start: int
    end: int
    rows: int
    is_last: bool
    """The file ends here. Every file gets such a span, if need be with no rows."""
    is_retried: bool = False
    """The rows failed because the file could not be read, so a later run does them again."""
    checksum: int | None = None
    """Of a file that was read whole."""


@dataclass
class Rows:
    table: pa.Table
    first: int
    """The number of the first row, for messages about rows that have no reference."""
    failures: dict[int, str] = field(default_factory=dict)
    """The rows that could not be read."""
    spans: list[Span] = field(default_factory=list)
    """They cover the table, in order."""


@dataclass
class Piece:
    read: Callable[[], Iterable[Rows]]
    """Can be pickled, and so run on another machine."""
    size: int = BATCH_BYTES
    """Less only if it is all of a small file."""

    @classmethod
    def holding(cls, rows: Rows) -> "Piece":
        return cls(partial(list, [rows]))


@dataclass(frozen=True)
class Names:
    """The columns that hold the documents."""

    content: str = "content"
    reference: str = "reference"

    def __post_init__(self) -> None:
        if (
            not all(isinstance(name, str) for name in (self.content, self.reference))
            or self.content == self.reference
        ):
            raise RubricateError(
                f"content and reference: got {self.content!r} and {self.reference!r}; "
                "name two different columns"
            )

    def resolve(self, header: list[str]) -> list[str]:
        """`header`, with `Content` or ` CONTENT` spelt as it was asked for."""
        for wanted in (self.content, self.reference):
            alike = [name for name in header if name.strip().casefold() == wanted.casefold()]
            if wanted not in header and len(alike) == 1:
                header = [wanted if name == alike[0] else name for name in header]
        return header

    def check(self, header: list[str], source: object) -> None:
        if not header:
            raise RubricateError(f"{source} is empty; a table needs a header")
        needed = {"content": self.content}
        if self.reference != Names.reference:  # A table may do without, unless one was named.
            needed["reference"] = self.reference
        for option, wanted in needed.items():
            if wanted not in header:
                raise RubricateError(
                    f"{source} has no column {wanted!r}; set {option} to its name "
                    f"({suggestion(wanted, header)}), or source_format='files' if the whole file "
                    "is one document"
                )


class UniqueNames:
    """Hands out each path once. The second `a.txt` is `a~2.txt`."""

    def __init__(self) -> None:
        self._counts: dict[str, int] = {}

    def take(self, path: str) -> str:
        unique = path
        while unique in self._counts:
            self._counts[path] += 1
            stem, suffix = posixpath.splitext(path)
            unique = f"{stem}~{self._counts[path]}{suffix}"
        self._counts[unique] = 1
        return unique


def packed(
    items: Iterable[T], size: Callable[[T], int], limit: int = BATCH_BYTES
) -> Iterator[list[T]]:
    """Runs of items, each ending as soon as it reaches `limit`. An error ends one too."""
    run, total = [], 0
    try:
        for item in items:
            run.append(item)
            total += size(item) + ROW_OVERHEAD
            if total >= limit:
                yield run
                run, total = [], 0
    except Exception:
        if run:
            yield run
        raise
    if run:
        yield run


def joined(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """Small pieces as one, so that each does not become a file of the output."""
    for run in packed(pieces, lambda piece: piece.size):
        yield run[0] if len(run) == 1 else Piece(partial(_read_all, run))


def _read_all(pieces: list[Piece]) -> Iterator[Rows]:
    for piece in pieces:
        yield from piece.read()


def readable(text: str) -> str:
    """`text` with each byte that did not decode spelt out, as in `\\xe9`."""
    if text.isascii():
        return text
    try:
        data = text.encode(errors="surrogateescape")
    except UnicodeEncodeError:  # Half a UTF-16 pair, which Windows allows in a name.
        data = text.encode(errors="backslashreplace")
    return data.decode(errors="backslashreplace")


def described(error: Exception) -> str:
    """A library's exception, for the cause of a failed row."""
    return readable(f"{type(error).__name__}: {error}".strip())
