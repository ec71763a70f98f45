"""Output files, which appear whole or not at all."""

import contextlib
import os
import secrets
import shutil
from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from pydantic_core import from_json, to_json

from ...data.batch import ERROR
from ...data.columns import TEXT, is_binary
from ..sources.jsonl import AS_JSON, as_text, as_values, bytes_to_json

Failure = tuple[str | None, str]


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


class PartWriter:
    """Writes in `scratch`, and moves the file to `path` when it is complete."""

    def __init__(self, path: Path, scratch: Path, schema: pa.Schema) -> None:
        self._path, self._temporary = path, scratch / f"{secrets.token_hex(8)}.tmp"
        self._file = self._temporary.open("xb")
        self._parquet = None
        if path.suffix.lower() == ".parquet":
            self._parquet = pq.ParquetWriter(self._file, for_parquet(schema.empty_table()).schema)

    def write(self, table: pa.Table) -> None:
        if self._parquet is None:
            self._file.writelines(json_lines(table))
        else:
            self._parquet.write_table(for_parquet(table))

    def append(self, part: Path) -> None:
        """Add all of a finished part."""
        if self._parquet is None:
            with part.open("rb") as file:
                shutil.copyfileobj(file, self._file)
            return
        with pq.ParquetFile(part) as parquet:
            for group in range(parquet.num_row_groups):
                self.write(parquet.read_row_group(group).cast(self._parquet.schema))

    def finish(self) -> None:
        if self._parquet is not None:
            self._parquet.close()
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


def outcomes(path: Path, reference: str) -> Iterator[tuple[int, list[Failure]]]:
    """Counts of rows, each with the failures among them. The output is their only record."""
    read = _parquet_outcomes if path.suffix.lower() == ".parquet" else _json_outcomes
    return read(path, reference)


def _json_outcomes(path: Path, reference: str) -> Iterator[tuple[int, list[Failure]]]:
    end_of_good_row = f'"{ERROR}":null}}\n'.encode()  # Spares parsing most rows.
    with path.open("rb") as file:
        for line in file:
            row = {} if line.endswith(end_of_good_row) else from_json(line)
            failures = [(row.get(reference), row[ERROR])] if row.get(ERROR) else []
            yield 1, failures


def _parquet_outcomes(path: Path, reference: str) -> Iterator[tuple[int, list[Failure]]]:
    with pq.ParquetFile(path) as parquet:
        if not parquet.num_row_groups:
            return
        wanted = [name for name in (reference, ERROR) if name in parquet.schema_arrow.names]
        for batch in parquet.iter_batches(columns=wanted):
            failed = batch.filter(batch[ERROR].is_valid()).to_pylist()
            yield len(batch), [(row.get(reference), row[ERROR]) for row in failed]
