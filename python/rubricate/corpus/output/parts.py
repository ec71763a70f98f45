"""Writes the files of an output under names that no reader takes for a part."""

import contextlib
import secrets
from typing import BinaryIO, NamedTuple, Self

import pyarrow as pa
import pyarrow.parquet as pq
from pydantic_core import from_json

from ...data.columns import TEXT
from ...sources.tables.json_cells import AS_JSON, as_text, as_values
from .json_lines import json_lines
from .records import Entries, Entry, Header, Record
from .stores import Store
from .tally import Tally

SHORT_CELL_BYTES = 1024
RECORD_KEY = b"rubricate.record"
"""In the footer of a Parquet part."""
DRAFT_SUFFIX = ".tmp"
_EMPTY_STRUCT = pa.struct([])


def for_parquet(table: pa.Table) -> pa.Table:
    """Mixed JSON values become plain text, in which a string has no quotes.

    So do objects that have no key in any row, as Parquet has no type for them.
    """
    for number, field in enumerate(table.schema):
        if field.metadata == AS_JSON or _has_empty_struct(field.type):
            column = table.column(number)
            values = as_values(column) if field.metadata == AS_JSON else column.to_pylist()
            texts = [None if value is None else as_text(value) for value in values]
            table = table.set_column(number, field.name, pa.array(texts, TEXT))
    return table


def from_parquet(table: pa.Table, schema: pa.Schema) -> pa.Table:
    """With its empty objects as objects again, which a later file may give keys."""
    for field in schema:
        if _has_empty_struct(field.type) and field.name in table.column_names:
            objects = pa.array(as_values(table[field.name]), field.type)
            table = table.set_column(table.column_names.index(field.name), field.name, objects)
    return table


def _has_empty_struct(kind: pa.DataType) -> bool:
    inner = (kind.field(number).type for number in range(kind.num_fields))
    return kind == _EMPTY_STRUCT or any(map(_has_empty_struct, inner))


def _parquet_writer(file: BinaryIO, schema: pa.Schema, first: pa.Table) -> pq.ParquetWriter:
    """A dictionary and statistics each copy a cell, and do nothing for whole documents."""
    short = [
        name for name in first.column_names if first[name].nbytes <= SHORT_CELL_BYTES * len(first)
    ]
    return pq.ParquetWriter(file, schema, use_dictionary=short, write_statistics=short)


def without_record(schema: pa.Schema) -> pa.Schema:
    """The schema of a source that an earlier run wrote may come with that run's record."""
    if RECORD_KEY not in (schema.metadata or {}):
        return schema
    notes = {key: value for key, value in schema.metadata.items() if key != RECORD_KEY}
    return schema.with_metadata(notes)


class Draft(NamedTuple):
    """A complete file that is not yet part of the output."""

    path: str
    size: int
    record: Record


class Drafts(NamedTuple):
    """Where and how an output's files are written. It is all that a worker needs of it."""

    store: Store
    folder: str
    format: str
    has_footers: bool
    """Whether each file holds its own record."""

    def new_path(self) -> str:
        return f"{self.folder}/{secrets.token_hex(8)}{DRAFT_SUFFIX}"


class PartWriter:
    def __init__(self, drafts: Drafts, header: Header) -> None:
        self._drafts, self.header, self._path = drafts, header, drafts.new_path()
        self.schema = for_parquet(header.schema.empty_table()).schema
        self.entries: list[Entry] = []
        self._tally = Tally()
        self._slices: list[pa.Table] = []
        self._reference = header.settings["reference"]
        self._parquet: pq.ParquetWriter | None = None
        self._is_finished = False
        self._file = drafts.store.create(self._path)

    def write(self, table: pa.Table) -> None:
        if not len(table):
            return
        if self._drafts.format == "parquet":
            table = for_parquet(table)
            self._parquet = self._parquet or _parquet_writer(self._file, self.schema, table)
            self._parquet.write_table(table)
        else:
            self._file.write(json_lines(table))
        self._tally.add_table(table, self._reference)

    def write_stored(self, rows: "pa.Table | list[bytes]") -> None:
        """Rows of another part. A slice waits for `flush`, lest it become a row group alone."""
        if isinstance(rows, pa.Table):
            self._slices.append(rows)
            return
        self._file.writelines(rows)
        for line in rows:
            self._tally.add_row(from_json(line), self._reference)

    def flush(self) -> None:
        if self._slices:
            self.write(pa.concat_tables(self._slices))
            self._slices = []

    def write_lines(self, lines: BinaryIO, tally: Tally) -> None:
        """All of a JSON Lines part."""
        self._file.writelines(lines)
        self._tally.add(tally)

    def finish(self, joined: int = 0) -> Draft:
        self.flush()
        record = Record(
            self.header, Entries.of(self.entries, self.header.base), self._tally, joined
        )
        if self._drafts.format == "parquet":
            self._parquet = self._parquet or pq.ParquetWriter(self._file, self.schema)
            if self._drafts.has_footers:
                self._parquet.add_key_value_metadata({RECORD_KEY: record.encoded()})
            self._parquet.close()
        size = self._file.tell()
        self._drafts.store.keep(self._file, self._path)
        self._is_finished = True
        return Draft(self._path, size, record)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.discard()

    def discard(self) -> None:
        """Does nothing after `finish`."""
        if self._is_finished:
            return
        for closing in (self._parquet, self._file):
            with contextlib.suppress(OSError, ValueError):
                if closing is not None:
                    closing.close()
        with contextlib.suppress(OSError):  # The next run removes it.
            self._drafts.store.delete(self._path)
