"""How a source is cut up: into pieces that each become one output part, read in batches.

A resumed run must cut in the same places, so these sizes belong to the output format.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

import pyarrow as pa

from ...base.errors import RubricateError, suggestion

T = TypeVar("T")
BATCH_BYTES = 8 << 20
ROW_OVERHEAD = 256
"""What a row costs beside its bytes, so that a batch of empty rows is bounded too."""


class File(NamedTuple):
    path: Path
    reference: str
    size: int
    modified: int
    below: str
    """Its path below the folder that it was found in."""

    @property
    def folders(self) -> list[str]:
        return self.below.split("/")[:-1]

    def leads_nowhere(self) -> bool:
        """Whether it is a link to nothing, or to itself."""
        return not self.modified and not self.path.exists()


@dataclass
class Rows:
    table: pa.Table
    first: int
    """The number in the whole source of the first row."""
    failures: dict[int, str] = field(default_factory=dict)
    """The rows that could not be read."""


@dataclass
class Piece:
    read: Callable[[], Iterable[Rows]]
    """Can be pickled, and so run on another machine."""
    progress: float
    """The share of the source that is done after this piece."""

    @classmethod
    def holding(cls, rows: Rows, progress: float) -> "Piece":
        return cls(partial(list, [rows]), progress)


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


def packed(
    items: Iterable[T], size: Callable[[T], int], limit: int = BATCH_BYTES
) -> Iterator[list[T]]:
    """Runs of items, each ending as soon as it reaches `limit`."""
    run, total = [], 0
    for item in items:
        run.append(item)
        total += size(item) + ROW_OVERHEAD
        if total >= limit:
            yield run
            run, total = [], 0
    if run:
        yield run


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
