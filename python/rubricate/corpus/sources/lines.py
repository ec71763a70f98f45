"""What CSV and JSON Lines sources share: text files, perhaps compressed, read front to back."""

import io
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import pyarrow as pa

from ...base.errors import RubricateError
from ...data.decoding import charset_of
from .pieces import File, Names, Piece, Rows, packed

COMPRESSIONS = {".gz": "gzip", ".zst": "zstd", ".zstd": "zstd", ".bz2": "bz2"}
SAMPLE_BYTES = 4 << 20


class Record(NamedTuple):
    values: dict[str, Any]
    size: int
    failure: str | None = None


class LineFiles(ABC):
    schema: pa.Schema

    def __init__(self, files: list[File], names: Names, encoding: str | None) -> None:
        self.files, self.names, self._encoding = files, names, encoding
        self._position: Callable[[], int] = int

    @contextmanager
    def opened(self, file: File) -> Iterator[io.TextIOWrapper]:
        compression = COMPRESSIONS.get(file.path.suffix.lower())
        encoding = self._encoding
        try:
            if encoding is None:
                with pa.input_stream(file.path, compression) as stream:
                    encoding = charset_of(stream.read(SAMPLE_BYTES))
            encoding = {"utf-8": "utf-8-sig"}.get(encoding, encoding)
            with pa.OSFile(str(file.path)) as raw:
                self._position = lambda: file.size if raw.closed else raw.tell()
                yield io.TextIOWrapper(
                    pa.input_stream(raw, compression, 1 << 20),
                    encoding,
                    "surrogateescape",
                    newline="",
                )
        except (OSError, UnicodeError, pa.ArrowException) as error:
            raise RubricateError(
                f"{file.path} cannot be read ({error}); get a new copy, or set encoding"
            ) from None

    @abstractmethod
    def records(self, file: File) -> Iterator[Record]: ...

    def column(self, field: pa.Field, values: list[Any]) -> pa.Array:
        return pa.array(values, field.type)

    def pieces(self) -> Iterator[Piece]:
        first, done, total = 0, 0, sum(file.size for file in self.files)
        for file in self.files:
            for run in packed(self.records(file), lambda record: record.size):
                table = pa.table(
                    [
                        self.column(field, [record.values.get(field.name) for record in run])
                        for field in self.schema
                    ],
                    schema=self.schema,
                )
                failures = {row: record.failure for row, record in enumerate(run) if record.failure}
                yield Piece.holding(Rows(table, first, failures), (done + self._position()) / total)
                first += len(run)
            done += file.size


def readable(text: str) -> str:
    """`text` with each byte that did not decode spelt out, as in `\\xe9`."""
    return (
        text
        if text.isascii()
        else text.encode(errors="surrogateescape").decode(errors="backslashreplace")
    )


MIXED_ENCODING = "has bytes in another encoding than the start of the file; set encoding"
