"""What CSV and JSON Lines sources share: files cut between rows, into pieces that read themselves.

A cursor stands for an offset in a `TextFile`.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import NamedTuple

import pyarrow as pa

from ...base.options import known_charset
from ..options import SourceOptions
from ..pieces import BATCH_BYTES, File, Names, Pending, Piece, Rows, Span
from .damage import Damage, stamp_of, while_unchanged
from .text import TextFile

MIXED_ENCODING = "has bytes in another encoding than the start of the file; set encoding"


class Position(NamedTuple):
    """A place between two rows, with how many lines and rows were passed on the way to it."""

    offset: int
    lines: int = 0
    rows: int = 0


class ParsedLines(NamedTuple):
    table: pa.Table
    failures: dict[int, tuple[int, str]]
    """The line and the fault of each row that failed."""
    end: Position


@dataclass(frozen=True)
class LineReader(ABC):
    """Reads one file, here or on a worker."""

    text: TextFile
    schema: pa.Schema
    names: Names

    @abstractmethod
    def marks(self, start: Position) -> Iterator[Position]:
        """The end of each batch, found with less work than reading it takes."""

    @abstractmethod
    def batches(self, start: Position, stop: int | None) -> Iterator[ParsedLines]: ...

    def cursor(self, offset: int) -> int:
        return offset

    def offset(self, cursor: int) -> int:
        return cursor

    def read(self, origin: int, start: Position, stop: int | None) -> Iterator[Rows]:
        """The rows up to `stop`, or to the file's end. Marks count from the offset `origin`."""
        held = None  # Only what follows a batch shows whether it is the last.
        try:
            for parsed in self.batches(start, stop):
                rows = self._rows(parsed, origin, start)
                if held is not None:
                    yield held
                held, start = rows, parsed.end
        except Damage as damage:
            if held is not None:
                yield held
            yield self.failed(damage, start, stop)
            return
        if held is None:
            held = self._rows(ParsedLines(self.schema.empty_table(), {}, start), origin, start)
        held.spans = [held.spans[0]._replace(is_last=stop is None)]
        yield held

    def failed(self, damage: Damage, start: Position, stop: int | None) -> Rows:
        cursors = self.cursor(start.offset), self.cursor(stop or start.offset)
        span = Span(self.text.file, *cursors, rows=1, is_last=stop is None)
        return damage.as_rows(self.schema, self.names, span, start.rows)

    def _rows(self, parsed: ParsedLines, origin: int, start: Position) -> Rows:
        file = self.text.file
        # A resume looks at the finished part only to number a line that failed.
        before = _lines_before(self.text, origin) if origin and parsed.failures else 0
        failures = {
            row: f"{file.reference}, line {before + line} {fault}"
            for row, (line, fault) in parsed.failures.items()
        }
        cursors = self.cursor(start.offset), self.cursor(parsed.end.offset)
        span = Span(file, *cursors, rows=len(parsed.table), is_last=False)
        return Rows(parsed.table, start.rows, failures, [span])


_lines_before = lru_cache(maxsize=1)(TextFile.count_lines)


class LineFiles(ABC):
    schema: pa.Schema

    def __init__(self, files: list[File], options: SourceOptions) -> None:
        self.files, self.names = files, options.names
        self._encoding = known_charset(options.encoding)
        self._stamps = {file: stamp_of(file) for file in files}
        self._texts: dict[File, TextFile] = {}

    def text(self, file: File) -> TextFile:
        if file not in self._texts:
            self._texts[file] = TextFile.of(file, self._encoding)
        return self._texts[file]

    @abstractmethod
    def reader(self, work: Pending) -> LineReader: ...

    def cuts(self, reader: LineReader, start: Position) -> Iterator[Position]:
        """Where one piece ends and the next begins."""
        size = reader.text.file.size
        if reader.text.can_seek and size - start.offset > BATCH_BYTES:
            yield from (mark for mark in reader.marks(start) if mark.offset < size)

    def pieces(self, pending: Sequence[Pending]) -> Iterator[Piece]:
        for work in pending:
            for piece in self._pieces_of(work):
                yield Piece(
                    partial(while_unchanged, piece.read, self._stamps[work.file], self.names),
                    work.file.size or BATCH_BYTES,
                )

    def _pieces_of(self, work: Pending) -> Iterator[Piece]:
        cursor, first = work.start, 0
        try:
            reader = self.reader(work)
            origin = reader.offset(work.start)
            start = Position(origin)
            for cut in self.cuts(reader, start):
                yield Piece(partial(reader.read, origin, start, cut.offset))
                start, cursor, first = cut, reader.cursor(cut.offset), cut.rows
            yield Piece(partial(reader.read, origin, start, None))
        except Damage as damage:
            span = Span(work.file, cursor, cursor, rows=1, is_last=True)
            yield Piece.holding(damage.as_rows(self.schema, self.names, span, first))
