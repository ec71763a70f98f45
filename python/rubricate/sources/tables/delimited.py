"""CSV and TSV files as a source. Every column is text, so that `007` stays `007`."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from ...data.columns import TEXT, as_mask
from ..options import SourceOptions
from ..pieces import BATCH_BYTES, ROW_OVERHEAD, File, Pending, readable
from .damage import Damage
from .dialect import QUOTES, Dialect, rows, uses_quotes
from .header import HEADER_LINES, Header, find_header
from .lines import (
    MIXED_ENCODING,
    LineFiles,
    LineReader,
    ParsedLines,
    Position,
)
from .runs import runs
from .text import TextFile

STRAY_QUOTE = (
    "has a stray quote; double it and put quotes around its cell, "
    "or set quoting='none' if the file has no quoting"
)
CUT_SHORT = "ends before its content; complete or remove it"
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


def _intact_lines(text: TextFile) -> Iterator[str]:
    """Those before lasting damage, if there are any. Reading the rows reports it."""
    block = None
    try:
        for block in text.blocks():
            yield from text.lines(block)
    except Damage as damage:
        if damage.may_pass or block is None:
            raise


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
        return (end for _, end in self._batches(start, None, width=0))

    def batches(self, start: Position, stop: int | None) -> Iterator[ParsedLines]:
        places = {name: str(at) for at, name in enumerate(self.header.headings)}
        for table, end in self._batches(start, stop, len(self.header.headings)):
            blank = pa.nulls(len(table), TEXT)
            arrays = [
                table[places[name]] if name in places else blank for name in self.schema.names
            ]
            yield ParsedLines(
                pa.Table.from_arrays(arrays, schema=self.schema), self._failures(table), end
            )

    def _batches(
        self, start: Position, stop: int | None, width: int
    ) -> Iterator[tuple[pa.Table, Position]]:
        """The rows of each batch as `runs` gives them, and where it ends."""
        overhead = ROW_OVERHEAD + CELL_OVERHEAD * len(self.header.headings)
        skip, before = (0, start.lines) if start.offset else (self.header.end, 0)
        held: list[pa.Table] = []
        room, end, damage = BATCH_BYTES, start, None
        try:
            for table, offset, lines in runs(
                self.text, self.header.dialect, width, start.offset, skip, before
            ):
                if stop is not None and offset >= stop:
                    table = table[: table["offset"].to_numpy().searchsorted(stop, "right")]
                while len(table):
                    costs = np.cumsum(
                        table["end"].to_numpy() - table["start"].to_numpy() + overhead
                    )
                    count = min(int(costs.searchsorted(room)) + 1, len(table))
                    held.append(table[:count])
                    (last,) = table.select(["offset", "last_line"])[count - 1 : count].to_pylist()
                    end = Position(last["offset"], last["last_line"], end.rows + count)
                    table, room = table[count:], room - int(costs[count - 1])
                    if room <= 0:
                        yield pa.concat_tables(held), end
                        held, room = [], BATCH_BYTES
                if stop is not None and offset >= stop:
                    end = end._replace(offset=stop)
                    break
                end = Position(offset, lines, end.rows)
        except Damage as error:
            damage = error
        if held:
            yield pa.concat_tables(held), end
        if damage:
            raise damage

    def _failures(self, table: pa.Table) -> dict[int, tuple[int, str]]:
        """The line and the fault of each row that has one. Of several faults, the earliest here."""
        headings, separator = self.header.headings, self.header.dialect.separator
        cells = table["cells"].to_numpy()
        faults = {
            MIXED_ENCODING: as_mask(table["is_garbled"]),
            STRAY_QUOTE: as_mask(table["has_stray_quote"]) & (not self.is_loose),
            CUT_SHORT: cells <= headings.index(self.names.content),
        }
        found = {
            row: f"has {cells[row]} cells under {len(headings)} headings; "
            f"put quotes around text that has {separator!r}"
            for row in np.flatnonzero(as_mask(table["has_surplus"])).tolist()
        }
        for fault, rows_with_it in reversed(faults.items()):
            found |= dict.fromkeys(np.flatnonzero(rows_with_it).tolist(), fault)
        lines = table["line"].to_numpy()
        return {row: (int(lines[row]), found[row]) for row in sorted(found)}
