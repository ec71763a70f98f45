"""CSV and TSV files as a source. Every column is text, so that `007` stays `007`."""

import csv
import itertools
from collections.abc import Iterator

import pyarrow as pa

from ...data.columns import TEXT
from ..options import SourceOptions
from .dialect import QUOTES, Dialect, Row, rows, uses_quotes
from .header import HEADER_LINES, Header, find_header
from .lines import MIXED_ENCODING, LineFiles, Record
from .pieces import File, readable

MAX_CELL_LENGTH = 256 << 20
CELL_OVERHEAD = 64
"""What a cell costs beside its text."""


class DelimitedFiles(LineFiles):
    def __init__(
        self, files: list[File], options: SourceOptions, known_schema: pa.Schema | None = None
    ) -> None:
        super().__init__(files, options)
        self._separator, self._quoting = options.separator, options.quoting
        csv.field_size_limit(max(csv.field_size_limit(), MAX_CELL_LENGTH))
        self._headers = {file: self._header(file) for file in files}
        headings = (name for header in self._headers.values() for name in header.headings)
        self.schema = pa.schema(dict.fromkeys(headings, TEXT))

    def _header(self, file: File) -> Header:
        with self.opened(file) as lines:
            # Twice as many, as the last place for a header may hold headings of several lines.
            top = [readable(line) for line in itertools.islice(lines, 2 * HEADER_LINES)]
        top = [line.removeprefix("\ufeff") or "\n" for line in top]
        usual = "\t,;|" if ".tsv" in file.path.name.lower() else ",;\t|"
        quote = QUOTES[self._quoting or "double"]
        dialects = [Dialect(separator, quote) for separator in self._separator or usual]
        header = find_header(top, dialects, self.names, file.path)
        if self._is_loose(header) and not self._uses_quotes(file, header):
            return header._replace(dialect=header.dialect._replace(quote=None))
        return header

    def _is_loose(self, header: Header) -> bool:
        """Tab-separated files are often written with no quoting at all."""
        return self._quoting is None and header.dialect.separator == "\t"

    def _uses_quotes(self, file: File, header: Header) -> bool:
        if header.has_quotes:
            return True
        with self.opened(file) as lines:
            table = rows(itertools.islice(lines, header.end, None), header.dialect)
            return uses_quotes(table, header.dialect, len(header.headings), file.path)

    def records(self, file: File) -> Iterator[Record]:
        header = self._headers[file]
        line = header.end + 1
        with self.opened(file) as lines:
            for row in rows(itertools.islice(lines, header.end, None), header.dialect):
                if any(cell.strip() for cell in row.cells):
                    yield self._record(row, header, line)
                line += len(row.lines)

    def _record(self, row: Row, header: Header, line: int) -> Record:
        headings, separator = header.headings, header.dialect.separator
        width = len(headings)
        cells = [readable(cell) for cell in row.cells]
        failure = None
        if cells != row.cells:
            failure = MIXED_ENCODING
        elif row.has_stray_quote and not self._is_loose(header):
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
        return Record(values, sum(map(len, row.cells)) + CELL_OVERHEAD * width, line, failure)
