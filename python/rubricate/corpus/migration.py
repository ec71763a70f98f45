"""Lets a run go on in an output of format 1.

Format 1 has the same layout, but some sources gave it other rows, columns or cuts between parts.
So each of its parts is compared with the source, and done again unless it holds the same rows.
"""

from collections.abc import Iterable
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from pydantic_core import from_json

from ..data.columns import is_text
from .sinks.parts import for_parquet, json_lines
from .sources.kinds import Source
from .sources.pieces import Names, Pending
from .state import Output

COMPARED_ROWS = 64
"""Read from a part at a time, so that one of any size fits in memory."""


def as_format_1_had_it(description: object) -> object:
    """`sentence` was the default strategy, and a default is not part of a description."""
    if isinstance(description, list):
        return [as_format_1_had_it(item) for item in description]
    if not isinstance(description, dict):
        return description
    options = (option for option in description.items() if option != ("strategy", "sentence"))
    return {name: as_format_1_had_it(value) for name, value in options}


def drop_other_parts(output: Output, source: Source, schema: pa.Schema, names: Names) -> None:
    """Remove the parts that a run with this `schema` would not write from `source`."""
    witnesses = _witnesses(source.schema, schema, names)
    unseen = set(output.parts())
    for number, piece in enumerate(source.pieces([Pending(file) for file in source.files])):
        if not unseen or not witnesses:
            break
        part = output.part(number)
        if part in unseen:
            unseen.remove(part)
            tables = (rows.table.select(witnesses) for rows in piece.read())
            if not _holds(part, tables, schema, witnesses):
                part.unlink()
    for part in unseen:
        part.unlink()


def _witnesses(source: pa.Schema, output: pa.Schema, names: Names) -> list[str]:
    """The columns to compare. There are none if the output has nothing that tells rows apart."""
    shared = [field for field in source if field.name in output.names]
    keys = [field.name for field in shared if field.name in (names.reference, names.content)]
    if not keys:
        return []
    return keys + [field.name for field in shared if is_text(field.type) and field.name not in keys]


def _holds(part: Path, tables: Iterable[pa.Table], schema: pa.Schema, witnesses: list[str]) -> bool:
    try:
        if part.suffix == ".parquet":
            return _parquet_holds(part, tables, schema, witnesses)
        return _json_lines_hold(part, tables, schema)
    except ValueError:  # The part has another number of rows, or is damaged.
        return False


def _parquet_holds(
    part: Path, tables: Iterable[pa.Table], schema: pa.Schema, witnesses: list[str]
) -> bool:
    with pq.ParquetFile(part) as parquet:
        stored, wanted = parquet.schema_arrow, _as_stored(schema)
        if _columns(stored) != _columns(wanted) or not _dtypes(stored) <= _dtypes(wanted):
            return False
        batches = parquet.iter_batches(COMPARED_ROWS, columns=witnesses)
        found = (row for batch in batches for row in batch.to_pylist())
        expected = (row for table in tables for row in for_parquet(table).to_pylist())
        return all(one == other for one, other in zip(found, expected, strict=True))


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


def _json_lines_hold(part: Path, tables: Iterable[pa.Table], schema: pa.Schema) -> bool:
    expected = (from_json(line) for table in tables for line in json_lines(table))
    with part.open("rb") as lines:
        return all(
            list(row) == schema.names and row == row | values
            for row, values in zip(map(from_json, lines), expected, strict=True)
        )
