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
from .sources.pieces import Names, Piece
from .state import Output


def drop_other_parts(
    output: Output, pieces: Iterable[Piece], schema: pa.Schema, names: Names
) -> None:
    """Remove the parts that a run with this `schema` would not write from `pieces`."""
    unproven = set(output.parts())
    unseen = set(unproven)
    for number, piece in enumerate(pieces):
        if not unseen:
            break
        part = output.part(number)
        if part in unseen:
            unseen.remove(part)
            if _holds(part, piece, schema, names):
                unproven.remove(part)
    for part in unproven:
        part.unlink()


def _holds(part: Path, piece: Piece, schema: pa.Schema, names: Names) -> bool:
    tables = [rows.table for rows in piece.read()]
    if not tables:
        return False
    source = pa.concat_tables(tables)
    witnesses = _witnesses(source.schema, names)
    if not set(witnesses) <= set(schema.names):
        return False
    compare = _parquet_holds if part.suffix == ".parquet" else _json_lines_hold
    try:
        return compare(part, source.select(witnesses), schema)
    except ValueError:  # The part is damaged.
        return False


def _witnesses(source: pa.Schema, names: Names) -> list[str]:
    """The columns that tell rows apart. Handlers rewrite the content, so it is the last resort."""
    key = names.reference if names.reference in source.names else names.content
    texts = [field.name for field in source if is_text(field.type)]
    return [key, *(name for name in texts if name not in (key, names.content))]


def _parquet_holds(part: Path, source: pa.Table, schema: pa.Schema) -> bool:
    with pq.ParquetFile(part) as parquet:
        found, wanted = parquet.schema_arrow, _as_stored(schema)
        if _columns(found) != _columns(wanted) or not _dtypes(found) <= _dtypes(wanted):
            return False
        rows = parquet.read(source.column_names).select(source.column_names)
    return bool(rows.to_pydict() == for_parquet(source).to_pydict())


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


def _json_lines_hold(part: Path, source: pa.Table, schema: pa.Schema) -> bool:
    with part.open("rb") as lines:
        for line, expected in zip(lines, json_lines(source), strict=True):
            row = from_json(line)
            if list(row) != schema.names or row != row | from_json(expected):
                return False
    return True
