"""JSON Lines files as a source.

A first pass finds the type of every column, since all output parts need the same one.
"""

import contextlib
import itertools
import re
from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
from pydantic_core import from_json

from ...data.columns import BYTES, TEXT
from ...ops.threads import get_threads
from ..options import SourceOptions
from ..pieces import File, Names, Pending, described, readable
from .damage import Damage
from .json_cells import AS_JSON, BASE64, ParsedRow, as_text, tabulated
from .jsonl_blocks import extremes, native_kind, plain_table
from .lines import (
    MIXED_ENCODING,
    LineFiles,
    LineReader,
    ParsedLines,
    Position,
)
from .shapes import MIXED, Shape, arrow_type, widened
from .text import LineBlock, TextFile, batched

MAX_COLUMNS = 1000
"""Once a table has this many, the new keys of later rows get none of their own."""
REST = "rubricate.rest"
"""The column that has, as an object, a row's keys that have no column."""
FIRST_LINES = 16
"""These mostly show a file's columns, so that the core can read the others."""
_ESCAPE = re.compile(
    r"\\ud[89ab]\w\w\\ud[c-f]\w\w|(?P<half>\\ud[89a-f][0-9a-f]{2})|\\.", re.IGNORECASE
)


def _loaded(line: str) -> Any:
    """Half of an escaped pair, which is left where an emoji was cut, becomes U+FFFD."""
    data = line.encode()
    with contextlib.suppress(ValueError):
        return from_json(data, cache_strings="keys")
    return from_json(_ESCAPE.sub(lambda escape: r"\ufffd" if escape["half"] else escape[0], line))


def _records(
    text: TextFile, block: LineBlock, names: Names, lines_before: int = 0
) -> Iterator[ParsedRow]:
    for number, written in enumerate(text.lines(block), lines_before + 1):
        if not (line := written.strip().removeprefix("\ufeff")):
            continue
        values, failure = _parse(line, names)
        if not isinstance(values.get(names.content), str | None):
            failure = f"has no text in {names.content!r}; make it a string"
            values[names.content] = as_text(values[names.content])
        yield ParsedRow(values, number, failure)


def _parse(line: str, names: Names) -> tuple[dict[str, Any], str | None]:
    """A line that is no object is kept whole, as the content of its failed row."""
    try:
        values = _loaded(line)
    except UnicodeError:
        failure = MIXED_ENCODING
    except ValueError as error:
        failure = f"is no valid JSON ({error}); repair or remove it"
    except Exception as error:
        failure = f"cannot be read ({described(error)})"
    else:
        if isinstance(values, dict):
            return _respelt(values, names), None
        failure = "is no JSON object; write one {...} a line"
    return {names.content: readable(line)}, failure


def _respelt(values: dict[str, Any], names: Names) -> dict[str, Any]:
    if names.content in values and names.reference in values:
        return values
    return dict(zip(names.resolve(list(values)), values.values(), strict=True))


def _after(mark: Position, blocks: list[LineBlock]) -> Position:
    """Each line counts as a row, which is near enough for a message."""
    count = sum(len(block.ends) for block in blocks)
    return Position(blocks[-1].stop, mark.lines + count, mark.rows + count)


@dataclass(frozen=True)
class JsonLinesReader(LineReader):
    def marks(self, start: Position) -> Iterator[Position]:
        for blocks in batched(self.text.blocks(start.offset), len(self.schema)):
            start = _after(start, blocks)
            yield start

    def batches(self, start: Position, stop: int | None) -> Iterator[ParsedLines]:
        for blocks in batched(self.text.blocks(start.offset, stop), len(self.schema)):
            failures: dict[int, tuple[int, str]] = {}
            tables, count = [], 0
            for block in blocks:
                table = self.quickly(block)
                if table is None:
                    table, faults = self._line_by_line(block, start.lines)
                    failures |= {count + row: fault for row, fault in faults.items()}
                tables.append(table)
                start, count = _after(start, [block]), count + len(table)
            yield ParsedLines(pa.concat_tables(tables), failures, start)

    def quickly(self, block: LineBlock) -> pa.Table | None:
        """None unless `_line_by_line` would give the same, with no failure."""
        is_sparse = len(block.ends) * len(self.schema) > len(block.data)
        if is_sparse or self._kind is None:
            return None
        return plain_table(self.text.as_utf8(block), self._kind, self.schema)

    @cached_property
    def _kind(self) -> object | None:
        """The core cannot keep a value as JSON, or respell a key."""
        for field in self.schema:
            if field.metadata or self.names.resolve([field.name]) != [field.name]:
                return None
        return native_kind(pa.struct(self.schema))

    def _line_by_line(
        self, block: LineBlock, lines_before: int
    ) -> tuple[pa.Table, dict[int, tuple[int, str]]]:
        records = list(_records(self.text, block, self.names, lines_before))
        columns = set(self.schema.names)
        if REST in columns:
            for record in records:
                _gather_rest(record.values, columns)
        return tabulated(records, self.schema)


def _gather_rest(values: dict[str, Any], columns: set[str]) -> None:
    if not values.keys() <= columns:
        others = [key for key in values if key not in columns or key == REST]
        values[REST] = {key: values.pop(key) for key in others}


class _Survey:
    """Finds the columns. A block that the core can read with those so far adds next to nothing."""

    def __init__(self, names: Names, threads: Executor) -> None:
        self._names, self._threads = names, threads
        self._shapes: dict[str, Shape] = {}
        self._has_bytes = False
        self._keys: dict[str, None] = {}
        """Those of the present file."""

    def schema(self) -> pa.Schema:
        shapes = self._shapes | {self._names.content: str}
        fields = [_field(key, shape) for key, shape in shapes.items()]
        if self._has_bytes:
            content = self._names.content
            fields[list(shapes).index(content)] = pa.field(content, BYTES)
        return pa.schema(fields)

    def of(self, text: TextFile) -> Iterator[Position]:
        """Surveys a file, and gives the end of each batch on the way."""
        self._keys, mark = {}, Position(0)
        try:
            later = text.blocks()
            first = list(itertools.islice(later, 1))
            if first:
                self._line_by_line(text, first[0].split(FIRST_LINES)[0])
            for blocks in batched(itertools.chain(first, later), len(self._shapes)):
                self._blocks(text, blocks)
                mark = _after(mark, blocks)
                yield mark
        except Damage as damage:
            if damage.may_pass:
                raise
        if self._keys:
            self._names.check(list(self._keys), text.file)

    def _has_needed_keys(self) -> bool:
        needs_reference = self._names.reference != Names.reference
        has_reference = self._names.reference in self._keys
        return self._names.content in self._keys and (has_reference or not needs_reference)

    def _blocks(self, text: TextFile, blocks: list[LineBlock]) -> None:
        reader = JsonLinesReader(text, self.schema(), self._names)
        tables = self._threads.map(reader.quickly, blocks)
        for block, table in zip(blocks, tables, strict=True):
            if table is None or not self._has_needed_keys():
                self._line_by_line(text, block)
            else:
                self._add_table(table)

    def _add_table(self, table: pa.Table) -> None:
        if pc.any(pc.starts_with(table[self._names.content], BASE64)).as_py():
            self._has_bytes = True
        for key, column in zip(table.column_names, table.columns, strict=True):
            for value in itertools.chain.from_iterable(map(extremes, column.chunks)):
                self._shapes[key] = widened(self._shapes[key], value)

    def _line_by_line(self, text: TextFile, block: LineBlock) -> None:
        shapes, named = self._shapes, (self._names.content, self._names.reference)
        for record in _records(text, block, self._names):
            if (record.values.get(self._names.content) or "").startswith(BASE64):
                self._has_bytes = True
            has_room = len(shapes) < MAX_COLUMNS
            for key, value in record.values.items():
                if has_room or key in shapes or key in named:
                    shapes[key] = widened(shapes.get(key), value)
                    if record.failure is None:
                        self._keys[key] = None
                else:
                    shapes[REST] = MIXED


def _field(key: str, shape: Shape) -> pa.Field:
    kind = TEXT if shape is str else arrow_type(shape)
    return pa.field(key, TEXT, metadata=AS_JSON) if kind is None else pa.field(key, kind)


class JsonLinesFiles(LineFiles):
    def __init__(
        self, files: list[File], options: SourceOptions, known_schema: pa.Schema | None = None
    ) -> None:
        super().__init__(files, options)
        self._surveyed: dict[File, list[Position]] = {}
        self._unreached: dict[File, Damage] = {}
        self.schema = self._survey() if known_schema is None else known_schema

    def _survey(self) -> pa.Schema:
        with ThreadPoolExecutor(get_threads()) as threads:
            survey = _Survey(self.names, threads)
            for file in self.files:
                marks = self._surveyed[file] = []
                try:
                    marks.extend(survey.of(self.text(file)))
                except Damage as damage:
                    self._unreached[file] = damage
        return survey.schema()

    @property
    def is_survey_whole(self) -> bool:
        """If not, the schema must not be taken as known by a later run."""
        return not self._unreached

    def reader(self, work: Pending) -> LineReader:
        if work.file in self._unreached and not self._surveyed[work.file]:
            raise self._unreached[work.file]
        return JsonLinesReader(self.text(work.file), self.schema, self.names)

    def cuts(self, reader: LineReader, start: Position) -> Iterator[Position]:
        file = reader.text.file
        marks = self._surveyed.get(file, [])
        if file in self._unreached:  # Its later rows may not fit the schema, so they wait.
            if not start.offset:
                yield from marks if reader.text.can_seek else marks[-1:]
            raise self._unreached[file]
        if marks and reader.text.can_seek and not start.offset:
            yield from marks[:-1]
        else:
            yield from super().cuts(reader, start)
