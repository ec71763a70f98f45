"""Parquet files as a source."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from urllib.parse import unquote

import pyarrow as pa
import pyarrow.parquet as pq

from ...base.errors import RubricateError
from ...data import columns
from .pieces import BATCH_BYTES, File, Names, Piece, Rows, packed

PIECE_BYTES = 64 << 20
_NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__"


@contextmanager
def _opened(path: Path) -> Iterator[pq.ParquetFile]:
    """Buffered, so that a row group of any size streams page by page."""
    try:
        with pq.ParquetFile(path, buffer_size=1 << 20, pre_buffer=False) as file:
            yield file
    except (OSError, pa.ArrowException) as error:
        raise RubricateError(
            f"{path} cannot be read as Parquet ({error}); get a new copy"
        ) from None


def _partitions(file: File) -> dict[str, str | None]:
    """The columns that a folder such as `year=2031/` stands for."""
    folders = (name.partition("=") for name in file.reference.split("/")[:-1])
    return {
        key: None if value == _NULL_PARTITION else unquote(value)
        for key, equals, value in folders
        if equals
    }


def _ranges(schema: pa.Schema) -> dict[str, range]:
    """pandas stores an index of consecutive numbers in its notes alone. A named one is data."""
    indexes = (schema.pandas_metadata or {}).get("index_columns", [])
    return {
        str(index["name"]): range(index["start"], index["stop"], index["step"])
        for index in indexes
        if isinstance(index, dict)
        and index["name"] is not None
        and index["name"] not in schema.names
    }


def _pandas_metadata(schema: pa.Schema) -> dict[bytes, str] | None:
    """pandas' notes on the columns, less those that would stop it from reading the parts."""
    if not (notes := schema.pandas_metadata):
        return None
    notes["index_columns"] = [name for name in notes["index_columns"] if isinstance(name, str)]
    for name in _ranges(schema):
        notes["index_columns"].append(name)
        notes["columns"].append(
            {
                "name": name,
                "field_name": name,
                "pandas_type": "int64",
                "numpy_type": "int64",
                "metadata": None,
            }
        )
    notes["columns"] = [
        column for column in notes["columns"] if "<" not in str(column["numpy_type"])
    ]
    return {b"pandas": json.dumps(notes)}


class ParquetFiles:
    def __init__(self, files: list[File], names: Names) -> None:
        self._files, self._names = files, names
        schemas, self._rows = [], 0
        for file in files:
            with _opened(file.path) as parquet:
                own = parquet.schema_arrow
                self._rows += parquet.metadata.num_rows
            header = names.resolve(own.names)
            names.check(header, file.path)
            fields = [
                field.with_name(name).with_nullable(True)
                for field, name in zip(own, header, strict=True)
            ]
            fields += [pa.field(key, pa.string()) for key in _partitions(file) if key not in header]
            fields += [pa.field(name, pa.int64()) for name in _ranges(own)]
            schemas.append(pa.schema(fields, _pandas_metadata(own)))
        try:
            self.schema = pa.unify_schemas(schemas, promote_options="permissive")
        except pa.ArrowException as error:
            raise RubricateError(
                f"the files' columns do not agree ({error}); run them one by one"
            ) from None

    def pieces(self) -> Iterator[Piece]:
        first = 0
        for file in self._files:
            with _opened(file.path) as parquet:
                groups = [parquet.metadata.row_group(i) for i in range(parquet.num_row_groups)]
                # A dictionary can make the stored size tiny, so measure some rows too.
                sample = next(parquet.iter_batches(16, use_threads=False), None) if groups else None
            sampled = sample.nbytes // len(sample) if sample else 1
            sizes = [max(group.total_byte_size, group.num_rows * sampled) for group in groups]
            for run in packed(range(len(groups)), sizes.__getitem__, PIECE_BYTES):
                row_bytes = max(sizes[i] // max(groups[i].num_rows, 1) for i in run)
                step = max(1, min(1024, BATCH_BYTES // 4 // max(row_bytes, 1)))
                rows = sum(groups[i].num_rows for i in run)
                yield Piece(
                    partial(_read, file, run, step, self.schema, self._names, first),
                    (first + rows) / max(self._rows, 1),
                )
                first += rows


def _read(
    file: File, groups: list[int], step: int, schema: pa.Schema, names: Names, first: int
) -> Iterator[Rows]:
    with _opened(file.path) as parquet:
        batches = parquet.iter_batches(step, groups, use_threads=False)
        offset = sum(parquet.metadata.row_group(i).num_rows for i in range(groups[0]))
        ranges = _ranges(parquet.schema_arrow)
        for run in packed(batches, lambda batch: batch.nbytes):
            table = pa.Table.from_batches(run)
            found = dict(zip(names.resolve(table.column_names), table.columns, strict=True))
            for name, numbers in ranges.items():
                found[name] = pa.chunked_array([numbers[offset : offset + len(table)]], pa.int64())
            offset += len(table)
            fixed, failures = _partitions(file), dict[int, str]()
            arrays = [
                _valid(found[field.name], field.name, failures).cast(field.type)
                if field.name in found
                else pa.repeat(pa.scalar(fixed.get(field.name), field.type), len(table))
                for field in schema
            ]
            yield Rows(pa.table(arrays, schema=schema), first, failures)
            first += len(table)


def _valid(column: pa.ChunkedArray, name: str, failures: dict[int, str]) -> pa.ChunkedArray:
    """Nothing makes a Parquet writer keep to UTF-8, and the core relies on it."""
    try:
        column.validate(full=True)
    except pa.ArrowInvalid:
        if not columns.is_text(column.type):
            raise
        raw = column.cast(columns.BYTES).to_pylist()
        texts = [data if data is None else data.decode(errors="replace") for data in raw]
        for row, (data, text) in enumerate(zip(raw, texts, strict=True)):
            if text and text.encode() != data:
                failures[row] = f"column {name!r} is not valid UTF-8; store it as binary"
        return pa.chunked_array([texts], column.type)
    return column
