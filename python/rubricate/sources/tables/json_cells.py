"""JSON values as the cells of a table, and back."""

import base64
import contextlib
from collections import defaultdict
from typing import Any, NamedTuple

import pyarrow as pa
from pydantic_core import from_json, to_json

from ...base.options import as_tuple
from ...data.columns import BYTES, TEXTS
from ..pieces import described

AS_JSON = {b"rubricate": b"json"}
"""Marks a column whose values fit no one type, and so are kept as JSON text during a run."""
BASE64 = "data:application/octet-stream;base64,"
"""Starts the string for bytes that are no UTF-8 text."""


def as_field(column: pa.ChunkedArray) -> pa.Array:
    """A column of JSON text as handlers see it: each row a list of strings."""
    lists = [
        None if text is None else [as_text(item) for item in as_tuple(from_json(text))]
        for text in column.to_pylist()
    ]
    return pa.array(lists, TEXTS)


def as_text(value: object) -> str:
    """A string as it is, and any other value as JSON."""
    return value if isinstance(value, str) else to_json(value).decode()


def as_values(column: pa.ChunkedArray) -> list[Any]:
    """A column of JSON text as the values that it stands for."""
    return [None if text is None else from_json(text) for text in column.to_pylist()]


def bytes_to_json(data: bytes) -> str:
    with contextlib.suppress(UnicodeError):
        if b"\0" not in data and not data.startswith((b"%PDF-", BASE64.encode())):
            return data.decode()
    return BASE64 + base64.b64encode(data).decode()


def _bytes_from_json(text: str) -> bytes:
    with contextlib.suppress(ValueError):
        if text.startswith(BASE64):
            return base64.b64decode(text.removeprefix(BASE64), validate=True)
    return text.encode()


class ParsedRow(NamedTuple):
    values: dict[str, Any]
    line: int
    failure: str | None = None


def tabulated(
    records: list[ParsedRow], schema: pa.Schema
) -> tuple[pa.Table, dict[int, tuple[int, str]]]:
    """The table and its failures. The work follows the cells that are filled, not all cells."""
    faults = {row: record.failure for row, record in enumerate(records) if record.failure}
    cells: dict[str, list[Any]] = defaultdict(lambda: [None] * len(records))
    for row, record in enumerate(records):
        for name, value in record.values.items():
            cells[name][row] = value
    blank = {kind: pa.nulls(len(records), kind) for kind in set(schema.types)}
    arrays = [
        _stored(field, cells.pop(field.name), faults) if field.name in cells else blank[field.type]
        for field in schema
    ]
    for name, values in cells.items():
        fault = f"has {name!r}, which is no column of the output; run again with overwrite=True"
        faults |= {row: fault for row, value in enumerate(values) if value is not None}
    failures = {row: (records[row].line, fault) for row, fault in faults.items()}
    return pa.Table.from_arrays(arrays, schema=schema), failures


def _stored(field: pa.Field, values: list[Any], faults: dict[int, str]) -> pa.Array:
    """The column, in which a value that Arrow refuses fails its row and is missing."""
    with contextlib.suppress(Exception):
        return _column(field, values)
    for row, value in enumerate(values):
        try:
            _column(field, [value])
        except Exception as error:
            faults[row] = f"has a bad {field.name!r} ({described(error)}); repair it"
            values[row] = None
    return _column(field, values)


def _column(field: pa.Field, values: list[Any]) -> pa.Array:
    if field.metadata == AS_JSON:
        values = [None if value is None else to_json(value) for value in values]
    elif field.type == BYTES:
        values = [None if value is None else _bytes_from_json(value) for value in values]
    return pa.array(values, field.type)
