"""What CSV and JSON Lines sources share: text files, perhaps compressed, read front to back."""

import io
import itertools
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

import pyarrow as pa

from ...base.errors import RubricateError
from ...base.options import known_charset
from ...data.decoding import charset_of
from ..options import SourceOptions
from .pieces import File, Pending, Piece, Rows, Span, described, packed

COMPRESSIONS = {".gz": "gzip", ".zst": "zstd", ".zstd": "zstd", ".bz2": "bz2"}
SAMPLE_BYTES = 4 << 20
BUFFER_BYTES = 1 << 20
MIXED_ENCODING = "has bytes in another encoding than the start of the file; set encoding"


class Record(NamedTuple):
    values: dict[str, Any]
    size: int
    line: int
    failure: str | None = None


class _Charset(NamedTuple):
    codec: str
    is_surely_utf8: bool
    """An ASCII sample is not enough: a byte after it may be the first of another encoding."""


class LineFiles(ABC):
    schema: pa.Schema

    def __init__(self, files: list[File], options: SourceOptions) -> None:
        self.files, self.names = files, options.names
        self._encoding = known_charset(options.encoding)
        self._charsets: dict[File, _Charset] = {}
        self._position: Callable[[], int] = lambda: 0

    @contextmanager
    def opened(self, file: File) -> Iterator[Iterator[str]]:
        """The lines with their ends. A byte that does not decode is a lone surrogate."""
        compression = COMPRESSIONS.get(file.path.suffix.lower())
        try:
            if file not in self._charsets:
                self._charsets[file] = self._charset(file, compression)
            codec, is_surely_utf8 = self._charsets[file]
            with pa.OSFile(str(file.path)) as raw:
                self._position = lambda: file.size if raw.closed else raw.tell()
                stream = pa.input_stream(raw, compression, BUFFER_BYTES)
                lines = io.TextIOWrapper(stream, codec, "surrogateescape", newline="")
                yield map(_without_stray_byte, lines) if is_surely_utf8 else lines
        except (OSError, UnicodeError, pa.ArrowException) as error:
            raise RubricateError(
                f"{file.path} cannot be read ({error}); get a new copy, or set encoding"
            ) from None

    def _charset(self, file: File, compression: str | None) -> _Charset:
        codec, is_sure = self._encoding, True
        if codec is None:
            with pa.input_stream(file.path, compression) as stream:
                sample = stream.read(SAMPLE_BYTES)
            codec, is_sure = charset_of(sample), not sample.isascii()
        if codec in ("utf-8", "utf-8-sig"):
            return _Charset("utf-8-sig", is_sure)
        return _Charset(codec, is_surely_utf8=False)

    @abstractmethod
    def records(self, file: File) -> Iterator[Record]: ...

    def column(self, field: pa.Field, values: list[Any]) -> pa.Array:
        return pa.array(values, field.type)

    def pieces(self, pending: Sequence[Pending]) -> Iterator[Piece]:
        """A cursor counts records."""
        first, done, total = 0, 0, max(1, sum(work.file.size for work in pending))
        for file, start in pending:
            records = itertools.islice(self.records(file), start, None)
            runs = packed(records, lambda record: record.size)
            run: list[Record] | None = next(runs, [])
            while run is not None:
                rows, run = self._rows(file, run, first), next(runs, None)
                count = len(rows.table)
                rows.spans = [Span(file, start, start + count, count, is_last=run is None)]
                yield Piece.holding(rows, (done + self._position()) / total)
                first, start = first + count, start + count
            done += file.size

    def _rows(self, file: File, records: list[Record], first: int) -> Rows:
        failures = {row: record.failure for row, record in enumerate(records) if record.failure}
        columns = [
            self._stored(field, [record.values.get(field.name) for record in records], failures)
            for field in self.schema
        ]
        placed = {
            row: f"{file.reference}, line {records[row].line} {failure}"
            for row, failure in failures.items()
        }
        return Rows(pa.table(columns, schema=self.schema), first, placed)

    def _stored(self, field: pa.Field, values: list[Any], failures: dict[int, str]) -> pa.Array:
        """The column, in which a value that Arrow refuses fails its row and is missing."""
        with suppress(Exception):
            return self.column(field, values)
        for row, value in enumerate(values):
            try:
                self.column(field, [value])
            except Exception as error:
                failures[row] = f"has a bad {field.name!r} ({described(error)}); repair it"
                values[row] = None
        return self.column(field, values)


def _without_stray_byte(line: str) -> str:
    """One broken byte is U+FFFD. Several are text in another encoding, which must not be lost."""
    if line.isascii():
        return line
    try:
        line.encode()
    except UnicodeEncodeError:
        mended = line.encode(errors="surrogateescape").decode(errors="replace")
        if mended.count("\ufffd") == line.count("\ufffd") + 1:
            return mended
    return line
