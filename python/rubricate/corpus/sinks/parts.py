"""Output files, which appear whole or not at all."""

import contextlib
import os
import secrets
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

import pyarrow as pa
import pyarrow.parquet as pq
from pydantic_core import from_json, to_json

from ...data.columns import TEXT, is_binary
from ..sources.jsonl import AS_JSON, as_text, as_values, bytes_to_json

SHORT_CELL_BYTES = 1024


def for_parquet(table: pa.Table) -> pa.Table:
    """A column of mixed JSON values becomes plain text, in which a string has no quotes."""
    for number, field in enumerate(table.schema):
        if field.metadata == AS_JSON:
            values = as_values(table.column(number))
            texts = [None if value is None else as_text(value) for value in values]
            table = table.set_column(number, field.name, pa.array(texts, TEXT))
    return table


def json_lines(table: pa.Table) -> Iterator[bytes]:
    nested = [field.name for field in table.schema if field.metadata == AS_JSON]
    binary = [field.name for field in table.schema if is_binary(field.type)]
    for row in table.to_pylist():
        row |= {name: bytes_to_json(row[name]) for name in binary if row[name] is not None}
        row |= {name: from_json(row[name]) for name in nested if row[name] is not None}
        yield to_json(row, bytes_mode="base64", inf_nan_mode="null", fallback=str) + b"\n"


def _parquet_writer(file: BinaryIO, schema: pa.Schema, first: pa.Table) -> pq.ParquetWriter:
    """A dictionary and statistics each copy a cell, and do nothing for whole documents."""
    short = [
        name for name in first.column_names if first[name].nbytes <= SHORT_CELL_BYTES * len(first)
    ]
    return pq.ParquetWriter(file, schema, use_dictionary=short, write_statistics=short)


class PartWriter:
    """Writes in `scratch`, and moves the file to `path` when it is complete."""

    def __init__(self, path: Path, scratch: Path, schema: pa.Schema) -> None:
        self._path, self._temporary = path, scratch / f"{secrets.token_hex(8)}.tmp"
        self._file = self._temporary.open("xb")
        self._schema = for_parquet(schema.empty_table()).schema
        self._is_parquet = path.suffix.lower() == ".parquet"
        self._parquet: pq.ParquetWriter | None = None

    def write(self, table: pa.Table) -> None:
        if not self._is_parquet:
            self._file.writelines(json_lines(table))
            return
        table = for_parquet(table)
        self._parquet = self._parquet or _parquet_writer(self._file, self._schema, table)
        self._parquet.write_table(table)

    def append(self, part: Path) -> None:
        """Add all of a finished part."""
        if not self._is_parquet:
            with part.open("rb") as file:
                shutil.copyfileobj(file, self._file)
            return
        with pq.ParquetFile(part) as parquet:
            for group in range(parquet.num_row_groups):
                self.write(parquet.read_row_group(group).cast(self._schema))

    def finish(self) -> None:
        if self._is_parquet:
            (self._parquet or pq.ParquetWriter(self._file, self._schema)).close()
        with self._file:
            self._file.flush()
            os.fsync(self._file.fileno())
        self._temporary.replace(self._path)

    def discard(self) -> None:
        """Does nothing after `finish`."""
        for closing in (self._parquet, self._file):
            with contextlib.suppress(OSError, ValueError):
                if closing is not None:
                    closing.close()
        self._temporary.unlink(missing_ok=True)
