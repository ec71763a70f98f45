"""Parquet files as a source.

Rows come from `ParquetFile`, page by page. The scanner of `pyarrow.dataset` decodes ahead of a
slow consumer without a bound, so its memory would follow the largest row group.
"""

import itertools
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial

import pyarrow as pa
import pyarrow.parquet as pq

from ...base.errors import RubricateError
from ...data import columns
from ..options import SourceOptions
from ..pieces import BATCH_BYTES, File, Names, Pending, Piece, Rows, Span, described, packed
from .damage import Damage, Watched, stamp_of, while_unchanged
from .parquet_schema import INT96_UNIT, ParquetMember, common_schema

PIECE_BYTES = 64 << 20
BUFFER_BYTES = 1 << 20
SAMPLE_ROWS = 16
MAX_STEP_ROWS = 1024
STEP_BYTES = BATCH_BYTES // 4
"""How much is decoded at a time, and so how far a batch may overshoot."""


@contextmanager
def _stream(file: File) -> Iterator[pa.NativeFile]:
    """What goes wrong while it is open is raised as `Damage`."""
    with Watched(file) as watched:
        try:
            # Arrow reads a local file without the interpreter.
            with (
                pa.OSFile(str(file.path))
                if file.root.is_local
                else pa.PythonFile(watched, "r") as stream
            ):
                yield stream
        except RubricateError:
            raise
        except (OSError, ValueError, KeyError, pa.ArrowException) as error:
            if watched.damage or _is_of_access(error):
                raise watched.damage or Damage.of_access(file, error) from None
            cause = f"{file.reference} cannot be read as Parquet ({error}); get a new copy"
            raise Damage(cause, may_pass=False) from None


def _is_of_access(error: Exception) -> bool:
    """Arrow raises an `OSError` for bad bytes too, but without a number."""
    return isinstance(error, Damage) or (isinstance(error, OSError) and bool(error.errno))


@contextmanager
def _opened(file: File) -> Iterator[pq.ParquetFile]:
    """Buffered, so that a row group of any size streams."""
    with _stream(file) as stream:
        yield pq.ParquetFile(
            stream,
            buffer_size=BUFFER_BYTES,
            pre_buffer=False,
            coerce_int96_timestamp_unit=INT96_UNIT,
        )


class ParquetFiles:
    """A cursor counts the rows of a file."""

    def __init__(
        self, files: list[File], options: SourceOptions, known_schema: pa.Schema | None = None
    ) -> None:
        self.files, self._names = files, options.names
        self._stamps = {file: stamp_of(file) for file in files}
        self._members: dict[File, ParquetMember] = {}
        self._unread: dict[File, Damage] = {}
        for file in files:
            try:
                with _stream(file) as stream:
                    self._members[file] = ParquetMember.of(file, stream, self._names)
            except Damage as damage:
                self._unread[file] = damage
        self.schema = self._schema(known_schema)

    def _schema(self, known: pa.Schema | None) -> pa.Schema:
        """A known schema lacks the columns of a file that could not be read at the time."""
        members = list(self._members.values())
        found = {name for member in members for name in member.columns}
        unknown = pa.schema({self._names.content: pa.null()})  # It can widen to any type.
        if known is not None and known != unknown and found <= set(known.names):
            return known
        return common_schema(members) if members else unknown

    def _member(self, file: File) -> ParquetMember:
        if file in self._unread:
            raise self._unread[file]
        return self._members[file]

    def pieces(self, pending: Sequence[Pending]) -> Iterator[Piece]:
        first = 0
        for file, cursor in pending:
            try:
                readers = self._readers(self._member(file), cursor, first)
            except Damage as damage:
                span = Span(file, cursor, cursor, rows=1, is_last=True)
                yield Piece.holding(damage.as_rows(self.schema, self._names, span, first))
                first += 1
            else:
                for reader in readers:
                    yield Piece(
                        partial(while_unchanged, reader.read, self._stamps[file], self._names),
                        file.size if len(readers) == 1 else PIECE_BYTES,
                    )
                first += self._members[file].rows

    def _readers(self, member: ParquetMember, cursor: int, first: int) -> list["RowGroupReader"]:
        with _opened(member.file) as parquet:
            groups = [parquet.metadata.row_group(i) for i in range(parquet.num_row_groups)]
            edges = [0, *itertools.accumulate(group.num_rows for group in groups)]
            left = [i for i, group in enumerate(groups) if group.num_rows and edges[i + 1] > cursor]
            sampled = _row_bytes(parquet, left[:1])
        sizes = [max(group.total_byte_size, group.num_rows * sampled) for group in groups]
        reader = partial(RowGroupReader, member, self.schema, self._names, first)
        readers = []
        for run in packed(left, sizes.__getitem__, PIECE_BYTES):
            row_bytes = max(sizes[i] // groups[i].num_rows for i in run)
            step = max(1, min(MAX_STEP_ROWS, STEP_BYTES // max(row_bytes, 1)))
            start = edges[run[0]]
            readers.append(reader(range(start, edges[run[-1] + 1]), max(start, cursor), run, step))
        return readers or [reader(range(cursor, cursor), cursor, [], 1)]


def _row_bytes(parquet: pq.ParquetFile, groups: list[int]) -> int:
    """A dictionary can make the stored size tiny, so some rows are measured."""
    with suppress(Exception):  # Those rows will fail again when they are read, and say why.
        sample = next(parquet.iter_batches(SAMPLE_ROWS, groups, use_threads=False))
        return int(sample.nbytes) // len(sample)
    return 1


@dataclass(frozen=True)
class RowGroupReader:
    """Reads neighbouring row groups of one file."""

    member: ParquetMember
    schema: pa.Schema
    names: Names
    first: int
    """The number in the whole source of the file's first row."""
    rows: range
    """The numbers in the file of the groups' rows."""
    cursor: int
    """The first of them that is not done. A row group can only be decoded from its start."""
    groups: list[int]
    step: int

    def read(self) -> Iterator[Rows]:
        if not self.groups:
            yield Rows(self.schema.empty_table(), self.first, {}, [self._span(self.cursor, 0)])
            return
        offset, cursor = self.rows.start, self.cursor
        try:
            with _opened(self.member.file) as parquet:
                for table, damage in self._tables(parquet):
                    done, offset = cursor - offset, offset + len(table)
                    if offset > cursor:
                        yield self._batch(table.slice(done), cursor, damage)
                        cursor = offset
        except Damage as damage:
            span = self._span(cursor, self.rows.stop - cursor)._replace(rows=1)
            yield damage.as_rows(self.schema, self.names, span, self.first + cursor)

    def _span(self, start: int, count: int) -> Span:
        end = start + count
        return Span(self.member.file, start, end, count, is_last=end >= self.member.rows)

    def _batch(self, table: pa.Table, start: int, damage: str | None) -> Rows:
        failures = dict.fromkeys(range(len(table)), damage) if damage else {}
        table = self._conformed(table, start, failures)
        return Rows(table, self.first + start, failures, [self._span(start, len(table))])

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
            if _is_of_access(error):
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
