"""Parquet files as a source.

Rows come from `ParquetFile`, page by page. The scanner of `pyarrow.dataset` decodes ahead of a
slow consumer without a bound, so its memory would follow the largest row group.
"""

import itertools
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from ...base.errors import RubricateError
from ...data import columns
from ..options import SourceOptions
from .parquet_schema import INT96_UNIT, Member, common_schema
from .pieces import BATCH_BYTES, File, Names, Pending, Piece, Rows, Span, described, packed

PIECE_BYTES = 64 << 20
BUFFER_BYTES = 1 << 20
SAMPLE_ROWS = 16
MAX_STEP_ROWS = 1024
STEP_BYTES = BATCH_BYTES // 4
"""How much is decoded at a time, and so how far a batch may overshoot."""


@contextmanager
def _as_parquet(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, KeyError, pa.ArrowException) as error:
        raise RubricateError(
            f"{path} cannot be read as Parquet ({error}); get a new copy"
        ) from None


@contextmanager
def _opened(path: Path) -> Iterator[pq.ParquetFile]:
    """Buffered, so that a row group of any size streams."""
    with (
        _as_parquet(path),
        pq.ParquetFile(
            path, buffer_size=BUFFER_BYTES, pre_buffer=False, coerce_int96_timestamp_unit=INT96_UNIT
        ) as file,
    ):
        yield file


class ParquetFiles:
    def __init__(
        self, files: list[File], options: SourceOptions, known_schema: pa.Schema | None = None
    ) -> None:
        self.files, self._names = files, options.names
        self._members = []
        for file in files:
            with _as_parquet(file.path):
                self._members.append(Member.of(file, self._names))
        self.schema = common_schema(self._members)

    def pieces(self, pending: Sequence[Pending]) -> Iterator[Piece]:
        """A cursor counts rows."""
        members = {member.file: member for member in self._members}
        start, total = 0, sum(members[work.file].rows for work in pending)
        for file, cursor in pending:
            member = members[file]
            if cursor >= member.rows:
                spans = [Span(file, cursor, cursor, 0, is_last=True)]
                nothing = Rows(self.schema.empty_table(), start, spans=spans)
                yield Piece.holding(nothing, start / max(total, 1))
                continue
            counts, sizes = _row_groups(member.file.path)
            offset = 0
            for groups in packed(range(len(counts)), sizes.__getitem__, PIECE_BYTES):
                row_bytes = max(sizes[group] // max(counts[group], 1) for group in groups)
                step = max(1, min(MAX_STEP_ROWS, STEP_BYTES // max(row_bytes, 1)))
                reader = _Reader(
                    member, groups, step, self.schema, self._names, start, offset, cursor
                )
                offset += sum(counts[group] for group in groups)
                if offset > cursor:
                    yield Piece(reader.read, (start + offset) / max(total, 1))
            start += offset


def _row_groups(path: Path) -> tuple[list[int], list[int]]:
    """The rows and the bytes in memory of each."""
    with _opened(path) as parquet:
        groups = [parquet.metadata.row_group(i) for i in range(parquet.num_row_groups)]
        # A dictionary can make the stored size tiny, so measure some rows too.
        row_bytes = 1
        with suppress(Exception):  # Those rows will fail again when they are read, and say why.
            sample = next(parquet.iter_batches(SAMPLE_ROWS, use_threads=False))
            row_bytes = sample.nbytes // len(sample)
    sizes = [max(group.total_byte_size, group.num_rows * row_bytes) for group in groups]
    return [group.num_rows for group in groups], sizes


@dataclass(frozen=True)
class _Reader:
    """Reads neighbouring row groups of one file."""

    member: Member
    groups: list[int]
    step: int
    schema: pa.Schema
    names: Names
    start: int
    """The number in the whole source of the file's first row."""
    offset: int
    """The number in the file of the first row to read."""
    cursor: int
    """The rows of the file before this one are done."""

    def read(self) -> Iterator[Rows]:
        offset = self.offset
        with _opened(self.member.file.path) as parquet:
            for table, damage in self._tables(parquet):
                done = min(len(table), max(0, self.cursor - offset))
                table, offset = table.slice(done), offset + done
                if not len(table):
                    continue
                end = offset + len(table)
                span = Span(self.member.file, offset, end, len(table), end == self.member.rows)
                failures = dict.fromkeys(range(len(table)), damage) if damage else {}
                yield Rows(
                    self._conformed(table, offset, failures), self.start + offset, failures, [span]
                )
                offset += len(table)

    def _tables(self, parquet: pq.ParquetFile) -> Iterator[tuple[pa.Table, str | None]]:
        """Batches, each with the reason why its rows are blank, if they are."""
        steps = (step for group in self.groups for step in self._steps(parquet, group))
        for damage, alike in itertools.groupby(steps, key=lambda step: step[1]):
            for run in packed((table for table, _ in alike), lambda table: table.nbytes):
                yield pa.concat_tables(run), damage

    def _steps(self, parquet: pq.ParquetFile, group: int) -> Iterator[tuple[pa.Table, str | None]]:
        """Damage fails the rest of its row group. The next one can be decoded on its own."""
        left = parquet.metadata.row_group(group).num_rows
        try:
            for batch in parquet.iter_batches(self.step, [group], use_threads=False):
                left -= len(batch)
                yield pa.Table.from_batches([batch]), None
        except Exception as error:
            if isinstance(error, OSError) and error.errno:  # The disk's fault: a resume can help.
                raise
            damage = (
                f"{self.member.file.reference}, row group {group} cannot be read "
                f"({described(error)}); get a new copy"
            )
            for done in range(0, left, self.step):
                blank = pa.nulls(min(self.step, left - done))
                yield pa.table({self.names.content: blank}), damage

    def _conformed(self, table: pa.Table, offset: int, failures: dict[int, str]) -> pa.Table:
        """`table` with the columns and types of the whole source."""
        count = len(table)
        found = {
            name: pa.chunked_array([pa.repeat(pa.scalar(value, pa.string()), count)])
            for name, value in self.member.partitions.items()
        }
        for name, numbers in self.member.ranges.items():
            found[name] = pa.chunked_array([numbers[offset : offset + count]], pa.int64())
        found.update(zip(self.names.resolve(table.column_names), table.columns, strict=True))
        arrays = [
            _converted(found[field.name], field, failures)
            if field.name in found and found[field.name].type != pa.null()
            else pa.nulls(count, field.type)
            for field in self.schema
        ]
        return pa.table(arrays, schema=self.schema)


def _converted(
    column: pa.ChunkedArray, field: pa.Field, failures: dict[int, str]
) -> pa.ChunkedArray:
    """A value that is broken, or that does not fit the field's type, fails its row."""
    with suppress(pa.ArrowException):
        return _checked(column, field.type)
    if pa.types.is_dictionary(column.type):  # Or one bad entry would fail every row.
        column = column.cast(column.type.value_type)
    cells = []
    for row in range(len(column)):
        cell = pa.concat_arrays(column.slice(row, 1).chunks)  # A copy has no neighbours' bytes.
        try:
            cells.append(_checked(cell, field.type))
        except pa.ArrowException as error:
            if columns.is_text(cell.type) and _holds_text(field.type):
                failures[row] = f"column {field.name!r} is not valid UTF-8; store it as binary"
                text = cell.cast(columns.BYTES)[0].as_py().decode(errors="replace")
                cells.append(_checked(pa.array([text]), field.type))
            else:
                failures[row] = f"column {field.name!r} has a bad value ({error}); repair it"
                cells.append(pa.nulls(1, field.type))
    return pa.chunked_array(cells, field.type).combine_chunks()


def _holds_text(kind: pa.DataType) -> bool:
    return columns.is_text(kind.value_type if pa.types.is_dictionary(kind) else kind)


def _checked(values: pa.Array | pa.ChunkedArray, kind: pa.DataType) -> pa.Array | pa.ChunkedArray:
    values.validate(full=True)  # Nothing makes a Parquet writer keep to UTF-8.
    if pa.types.is_dictionary(kind) and values.type != kind:
        return values.cast(kind.value_type).dictionary_encode().cast(kind)
    return values.cast(kind)
