"""Gives the files of an output in format 1 their records, after which any run can go on in it.

If its input is unchanged, its rows are compared with the source's. Some sources gave format 1
other rows or columns, so from the first part that differs the work is done again. If the input
has changed, it is not known which files did. Then all are done again, and a row stays only if
nothing in the source has its reference any more.
"""

import hashlib
import itertools
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq
from pydantic_core import from_json

from ....base.errors import RubricateError
from ....data.batch import ERROR
from ....data.columns import TEXT, is_text
from ....sources.kinds import Source
from ....sources.pieces import File, Pending, Span
from ....sources.tables.jsonl import AS_JSON
from ..commit import copy
from ..parts import PartWriter, for_parquet, json_lines
from ..records import DOCUMENTS, Entries, Entry, Header, Record
from ..state import Output, Part
from .reader import UNREADABLE, Format1Output, Row

UNKNOWN = -1
"""As a size and a time, no file has it. As a cursor, no entry leads up to it."""
GONE_TABLES = "(tables of format 1)"
"""Stands for the files of the rows that no table has any more."""


class _SourceRow(NamedTuple):
    span: Span
    place: int
    """In the span."""
    values: Row | None
    """None stands for a span without rows."""


class Migration:
    def __init__(self, output: Output, old: Format1Output, source: Source, header: Header) -> None:
        """`source` and `header` are those of a first run over the files as they are now."""
        self._output, self._old, self._source = output, old, source
        self._header = replace(header, surveyed=None)
        self._reference, content = header.settings["reference"], header.settings["content"]
        self._shared = [field for field in source.schema if field.name in header.schema.names]
        names = [field.name for field in self._shared]
        self._keys = [name for name in (self._reference, content) if name in names]

    def complete(self, unchanged_input: list[File] | None) -> None:
        """Until the last step the output is in format 1, so after a kill this starts again."""
        paths = self._old.paths
        if unchanged_input is None:
            entries = self._by_reference()
            self._header = self._with_columns_of_gone_files()
        else:
            entries = self._by_comparison(unchanged_input)
        for path, its_entries in zip(paths, entries, strict=True):
            self._adopt(path, its_entries)
        if self._output.is_file and self._old.is_done:
            for leftover in self._output.part_paths():
                self._output.store.delete(leftover)
        self._output.mark()

    def _adopt(self, path: str, entries: list[Entry] | None) -> None:
        tally = self._old.tally([path], self._reference)
        if entries is None:  # It stays for readers until its rows have been done again.
            entries = [_unknown("", UNKNOWN, tally.documents)]
        header = self._header
        if not self._has_our_columns(path):
            header = replace(header, schema=self._old.schema(path))
        record = Record(header, Entries.of(entries), tally)
        if not self._output.drafts.has_footers:
            self._output.put_record(path, record)
            return
        with PartWriter(self._output.drafts, header) as writer:
            copy(self._output, Part("", path, record), [True] * len(entries), writer)
            self._output.put(path, writer.finish())

    def _has_our_columns(self, path: str) -> bool:
        stored = self._old.schema(path)
        if self._output.format != "parquet":
            return bool(stored.names == self._header.schema.names)
        wanted = _as_stored(self._header.schema)
        return _columns(stored) == _columns(wanted) and _dtypes(stored) <= _dtypes(wanted)

    def _source_rows(self, files: list[File], columns: list[str]) -> Iterator[_SourceRow]:
        """With the values that the output's format would store."""
        for piece in self._source.pieces([Pending(file) for file in files]):
            for rows in piece.read():
                table = rows.table.select(columns)
                if self._output.format == "parquet":
                    values = iter(for_parquet(table).to_pylist())
                else:
                    values = map(from_json, json_lines(table))
                for span in rows.spans:
                    if not span.rows:
                        yield _SourceRow(span, 0, None)
                    for place in range(span.rows):
                        yield _SourceRow(span, place, next(values))

    def _by_comparison(self, unchanged_input: list[File]) -> list[list[Entry] | None]:
        texts = [field.name for field in self._shared if is_text(field.type)]
        columns = list(dict.fromkeys(self._keys + texts))
        references = {file.reference for file in unchanged_input}
        files = [file for file in self._source.files if file.reference in references]
        expected = self._source_rows(files, columns)
        found: list[list[Entry] | None] = []
        for path in self._old.paths:
            is_comparable = bool(self._keys) and self._has_our_columns(path)
            entries = self._matched(path, expected, columns) if is_comparable else None
            if entries is None:
                break
            found.append(entries)
        return found + [None] * (len(self._old.paths) - len(found))

    def _matched(
        self, path: str, expected: Iterator[_SourceRow], columns: list[str]
    ) -> list[Entry] | None:
        """The entries of a part, if it has the source's next rows."""
        entries: list[Entry] = []
        for row in self._old.rows(path, [*columns, ERROR]):
            wanted = next(expected, None)
            while wanted is not None and wanted.values is None:
                entries.append(Entry.of(wanted.span))
                wanted = next(expected, None)
            if wanted is None or row != row | (wanted.values or {}):
                return None
            is_retried = str(row.get(ERROR)).startswith(UNREADABLE)
            entry = _entry_for_row(wanted, is_retried)
            if wanted.place and entries:
                begun = entries.pop()
                entry = entry._replace(start=begun.start, rows=begun.rows + 1)
            entries.append(entry)
        return entries

    def _by_reference(self) -> list[list[Entry] | None]:
        file_of = self._files_by_key()
        cursors: Counter[str] = Counter()
        found: list[list[Entry] | None] = []
        for path in self._old.paths:
            entries = []
            keys = (row.get(self._keys[0]) for row in self._old.rows(path, self._keys[:1]))
            for file, run in itertools.groupby(keys, file_of):
                rows, start = sum(1 for _ in run), cursors[file]
                cursors[file] += rows
                entries.append(_unknown(file, start, rows))
            found.append(entries)
        return found

    def _files_by_key(self) -> Callable[[object], str]:
        """Tells which file has a reference, or if the rows have none, a content."""
        schemas = [self._old.schema(path) for path in self._old.paths]
        stored = [schema.names for schema in schemas if schema.names]
        self._keys = [key for key in self._keys if all(key in names for names in stored)]
        if not self._keys:
            raise RubricateError(
                f"to: {self._output.to} is in format 1, its input has changed, and it has neither "
                "references nor content to tell its rows apart; replace it with overwrite=True "
                "(--overwrite)"
            )
        if self._header.kind == DOCUMENTS and self._keys[0] == self._reference:
            return str
        key = self._keys[0]
        tables = {
            _digest(row.values[key]): row.span.file.reference
            for row in self._source_rows(self._source.files, [key])
            if row.values is not None
        }
        return lambda value: tables.get(_digest(value), GONE_TABLES)

    def _with_columns_of_gone_files(self) -> Header:
        header = self._header
        if not self._old.paths:
            return header
        source_schema, schema = header.source_schema, header.schema
        for field in self._old.schema(self._old.paths[0]):
            if field.name not in schema.names and field.name not in source_schema.names:
                is_typed = self._output.format == "parquet"
                kept = field if is_typed else pa.field(field.name, TEXT, metadata=AS_JSON)
                source_schema, schema = source_schema.append(kept), schema.append(kept)
        return replace(header, source_schema=source_schema, schema=schema)


def _unknown(reference: str, start: int, rows: int) -> Entry:
    """For rows from an unknown version of a file."""
    return Entry(reference, UNKNOWN, UNKNOWN, start, start + rows, rows, False, False, None)


def _entry_for_row(row: _SourceRow, is_retried: bool) -> Entry:
    """A part may end inside a span, where the source has no cursor. A negative one stands in."""
    span, is_final = row.span, row.place == row.span.rows - 1
    return Entry.of(span)._replace(
        start=UNKNOWN - row.place if row.place else span.start,
        end=span.end if is_final else UNKNOWN - row.place - 1,
        rows=1,
        is_last=span.is_last and is_final,
        is_retried=is_retried or span.is_retried,
    )


def _digest(value: object) -> bytes:
    data = value if isinstance(value, bytes) else str(value).encode()
    return hashlib.sha256(data).digest()


def _as_stored(schema: pa.Schema) -> pa.Schema:
    """Parquet lacks some of Arrow's types, and gives the nearest back."""
    sink = pa.BufferOutputStream()
    pq.write_table(for_parquet(schema.empty_table()), sink)
    return pq.read_schema(pa.BufferReader(sink.getvalue()))


def _columns(schema: pa.Schema) -> list[tuple[str, pa.DataType, object]]:
    return [(field.name, field.type, field.metadata) for field in schema]


def _dtypes(schema: pa.Schema) -> set[tuple[str, str]]:
    """What pandas is told. It takes the first part's word for all of them."""
    notes = (schema.pandas_metadata or {}).get("columns", [])
    return {(note["name"], note["numpy_type"]) for note in notes}
