"""CSV and TSV files as a source. Every column is text, so that `007` stays `007`."""

import csv
import itertools
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import pyarrow as pa

from ...data.columns import TEXT
from ..options import SourceOptions
from ..pieces import BATCH_BYTES, ROW_OVERHEAD, File, Pending, readable
from .damage import Damage
from .dialect import QUOTES, Dialect, Row, rows, uses_quotes
from .header import HEADER_LINES, Header, find_header
from .lines import (
    MIXED_ENCODING,
    LineFiles,
    LineReader,
    ParsedLines,
    ParsedRow,
    Position,
    tabulated,
)
from .text import TextFile

MAX_CELL_LENGTH = 256 << 20
CELL_OVERHEAD = 64
"""What a cell costs beside its text."""


class DelimitedFiles(LineFiles):
    def __init__(
        self, files: list[File], options: SourceOptions, known_schema: pa.Schema | None = None
    ) -> None:
        super().__init__(files, options)
        self._separator, self._quoting = options.separator, options.quoting
        self._headers: dict[File, Header] = {}
        self._unread: dict[File, Damage] = {}
        self._knows_quoting = known_schema is None
        for file in files:
            try:
                self._headers[file] = self._header(file)
                if self._knows_quoting:  # A file that reads two ways is refused before any work.
                    self._headers[file] = self._with_quoting(Pending(file))
            except Damage as damage:
                self._unread[file] = damage
        headings = known_schema.names if known_schema else []
        headings += [name for header in self._headers.values() for name in header.headings]
        self.schema = pa.schema(dict.fromkeys(headings or [self.names.content], TEXT))

    def reader(self, work: Pending) -> LineReader:
        if work.file in self._unread:
            raise self._unread[work.file]
        header = self._headers[work.file] if self._knows_quoting else self._with_quoting(work)
        is_loose = self._is_loose(header)
        return CsvReader(self.text(work.file), self.schema, self.names, header, is_loose)

    def _with_quoting(self, work: Pending) -> Header:
        header = self._headers[work.file]
        if self._is_loose(header) and not self._uses_quotes(work, header):
            return header._replace(dialect=header.dialect._replace(quote=None))
        return header

    def _header(self, file: File) -> Header:
        _allow_long_cells()
        text = self.text(file)
        # Twice as many, as the last place for a header may hold headings of several lines.
        top = itertools.islice(_intact_lines(text), 2 * HEADER_LINES)
        lines = [readable(line).removeprefix("\ufeff") or "\n" for line in top]
        usual = "\t,;|" if ".tsv" in file.name.lower() else ",;\t|"
        quote = QUOTES[self._quoting or "double"]
        dialects = [Dialect(separator, quote) for separator in self._separator or usual]
        return find_header(lines, dialects, self.names, file)

    def _is_loose(self, header: Header) -> bool:
        """Tab-separated files are often written with no quoting at all."""
        return self._quoting is None and header.dialect.separator == "\t"

    def _uses_quotes(self, work: Pending, header: Header) -> bool:
        if work.start:
            return Cursor.unpacked(work.start).is_quoted
        if header.has_quotes:
            return True
        lines = itertools.islice(_intact_lines(self.text(work.file)), header.end, None)
        return uses_quotes(
            rows(lines, header.dialect), header.dialect, len(header.headings), work.file
        )


def _allow_long_cells() -> None:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CELL_LENGTH))


def _intact_lines(text: TextFile) -> Iterator[str]:
    """Those before lasting damage, if there are any. Reading the rows reports it."""
    block = None
    try:
        for block in text.blocks():
            yield from text.lines(block)
    except Damage as damage:
        if damage.may_pass or block is None:
            raise


def _column(field: pa.Field, values: list[Any]) -> pa.Array:
    return pa.array(values, field.type)


class Cursor(NamedTuple):
    """Where a file is to be read on from. Finding its quoting again could take all of the file."""

    offset: int
    is_quoted: bool

    @classmethod
    def unpacked(cls, stored: int) -> "Cursor":
        return cls(stored >> 1, bool(stored & 1))

    def packed(self) -> int:
        """As an output stores it, where 0 is a file's start."""
        return self.offset and self.offset << 1 | self.is_quoted


@dataclass(frozen=True)
class CsvReader(LineReader):
    header: Header
    is_loose: bool

    def cursor(self, offset: int) -> int:
        return Cursor(offset, self.header.dialect.quote is not None).packed()

    def offset(self, cursor: int) -> int:
        return Cursor.unpacked(cursor).offset

    def marks(self, start: Position) -> Iterator[Position]:
        return (end for _, end in self._runs(start, None))

    def batches(self, start: Position, stop: int | None) -> Iterator[ParsedLines]:
        for run, end in self._runs(start, stop):
            records = [self._record(row, line) for row, line in run]
            yield ParsedLines(*tabulated(records, self.schema, _column), end)

    def _runs(
        self, start: Position, stop: int | None
    ) -> Iterator[tuple[list[tuple[Row, int]], Position]]:
        """The rows of each batch, with the number of their first lines, and where it ends."""
        overhead = ROW_OVERHEAD + CELL_OVERHEAD * len(self.header.headings)
        offset, lines, count = start
        run: list[tuple[Row, int]] = []
        size, damage = 0, None
        if offset == 0:
            lines = self.header.end
        try:
            for row, offset in self._table(start.offset):
                if any(map(str.strip, row.cells)):
                    run.append((row, lines + 1))
                    size, count = size + sum(map(len, row.cells)) + overhead, count + 1
                lines += len(row.lines)
                if stop is not None and offset >= stop:
                    break
                if size >= BATCH_BYTES:
                    yield run, Position(offset, lines, count)
                    run, size = [], 0
        except Damage as error:
            damage = error
        if run:
            yield run, Position(offset, lines, count)
        if damage:
            raise damage

    def _table(self, start: int) -> Iterator[tuple[Row, int]]:
        """Each row and its end. Only the lines after a quote show whether it is ever closed."""
        _allow_long_cells()
        ends: deque[int] = deque()

        def lines() -> Iterator[str]:
            for block in self.text.blocks(start):
                ends.extend((block.ends + block.offset).tolist())
                yield from self.text.lines(block)

        below_header = lines()
        if start == 0:
            for _ in itertools.islice(below_header, self.header.end):
                ends.popleft()
        for row in rows(below_header, self.header.dialect):
            for _ in row.lines:
                end = ends.popleft()
            yield row, end

    def _record(self, row: Row, line: int) -> ParsedRow:
        headings, separator = self.header.headings, self.header.dialect.separator
        width = len(headings)
        cells = [readable(cell) for cell in row.cells]
        failure = None
        if cells != row.cells:
            failure = MIXED_ENCODING
        elif row.has_stray_quote and not self.is_loose:
            failure = (
                "has a stray quote; double it and put quotes around its cell, "
                "or set quoting='none' if the file has no quoting"
            )
        elif len(cells) <= headings.index(self.names.content):
            failure = "ends before its content; complete or remove it"
        elif any(cells[width:]):
            failure = (
                f"has {len(cells)} cells under {width} headings; "
                f"put quotes around text that has {separator!r}"
            )
        if any(cells[width:]):
            cells[width - 1 :] = [separator.join(cells[width - 1 :])]
        values = {name: cell or None for name, cell in zip(headings, cells, strict=False)}
        return ParsedRow(values, line, failure)
