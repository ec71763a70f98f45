"""Reads an output's rows back, to copy them into another part."""

import itertools
from collections.abc import Iterable, Iterator
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
from pydantic_core import from_json, to_json

from ...data.batch import ERROR
from ...sources.pieces import packed
from .parts import PartWriter, from_parquet
from .schema import conformed, conformed_row
from .state import Output, Part


def row_groups(output: Output, part: Part, names: list[str] | None = None) -> Iterator[pa.Table]:
    with output.store.open(part.path) as file:
        parquet = pq.ParquetFile(file)
        for group in range(parquet.num_row_groups):
            yield from_parquet(parquet.read_row_group(group, names), part.record.header.schema)


def _lines(output: Output, part: Part) -> Iterator[list[bytes]]:
    with output.store.open(part.path) as file:
        yield from packed(file, len)


def causes(output: Output, part: Part) -> Iterator[str | None]:
    """Why each row failed, if it did."""
    if not part.record.tally.failed:
        return itertools.repeat(None)
    if output.format == "parquet":
        groups = row_groups(output, part, [ERROR])
        return (cause for group in groups for cause in group[ERROR].to_pylist())
    return (from_json(line).get(ERROR) for lines in _lines(output, part) for line in lines)


class StoredRows:
    """The rows of some parts, which go to `writer` in its types, or are passed over."""

    def __init__(self, output: Output, parts: Iterable[Part], writer: PartWriter) -> None:
        self._output, self._writer = output, writer
        self._batches = (batch for part in parts for batch in self._read(part))
        self._batch: Any = []
        self._start = 0

    def _read(self, part: Part) -> Iterator[Any]:
        """Tables of Parquet, or lists of JSON lines."""
        schema = self._writer.header.schema
        if self._output.format == "parquet":
            return (conformed(rows, self._writer.schema) for rows in row_groups(self._output, part))
        if part.record.header.schema == schema:
            return _lines(self._output, part)
        return (
            [to_json(conformed_row(from_json(line), schema)) + b"\n" for line in lines]
            for lines in _lines(self._output, part)
        )

    def advance(self, count: int, *, copies: bool) -> None:
        while count:
            if self._start == len(self._batch):
                self._writer.flush()  # Its slices would keep this batch in memory.
                self._batch, self._start = next(self._batches), 0
            length = min(count, len(self._batch) - self._start)
            if copies:  # Arrow can slice every type, but not filter it.
                self._writer.write_stored(self._batch[self._start : self._start + length])
            self._start, count = self._start + length, count - length

    def close(self) -> None:
        """Windows does not replace a file that is open."""
        self._batches.close()


def copy(output: Output, part: Part, is_kept: list[bool], writer: PartWriter) -> None:
    """Add those entries of `part` that are kept, with their rows."""
    entries = part.record.entries
    writer.entries += itertools.compress(entries, is_kept)
    is_alike = all(is_kept) and part.record.header.schema == writer.header.schema
    if is_alike and output.format == "jsonl":
        with output.store.open(part.path) as file:
            writer.write_lines(file, part.record.tally)
        return
    rows = StoredRows(output, [part], writer)
    for copies, run in itertools.groupby(zip(is_kept, entries, strict=True), lambda pair: pair[0]):
        rows.advance(sum(entry.rows for _, entry in run), copies=copies)
    rows.close()
