"""A table as JSON Lines, written a column at a time."""

from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pydantic_core import from_json, to_json

from ... import _native
from ...base.errors import fail_at_row
from ...data import columns
from ...data.columns import TEXT
from ...data.native import each
from ...sources.tables.json_cells import AS_JSON, bytes_to_json


def json_lines(table: pa.Table) -> pa.Buffer:
    if not len(table):
        return pa.py_buffer(b"")
    parts: list[Any] = []
    for field, column in zip(table.schema, table.columns, strict=True):
        key = f"{',' if parts else '{'}{to_json(field.name).decode()}:"
        parts += [key, _values(field, column)]
    lines = columns.whole(_joined(*parts, "}\n"))
    offsets = np.frombuffer(lines.buffers()[1], np.int64)[lines.offset :]
    return lines.buffers()[2][offsets[0] : offsets[len(lines)]]


def _values(field: pa.Field, column: pa.ChunkedArray) -> pa.ChunkedArray:
    """The JSON of each cell."""
    kind = field.type
    if field.metadata == AS_JSON:
        return _one_by_one([cell and from_json(cell) for cell in column.to_pylist()])
    if columns.is_binary(kind):
        cells = [None if cell is None else bytes_to_json(cell) for cell in column.to_pylist()]
        return _strings(columns.in_arrow(cells))
    if columns.is_text(kind):
        return _strings(column)
    if pa.types.is_integer(kind) or pa.types.is_boolean(kind):
        return column.cast(TEXT).fill_null("null")
    if pa.types.is_list(kind) and columns.is_text(kind.value_type):
        return pa.chunked_array(list(map(_lists_of_strings, column.chunks)), TEXT)
    return _one_by_one(column.to_pylist())


def _strings(texts: pa.ChunkedArray) -> pa.ChunkedArray:
    return each(_native.Kernel.json_string(), texts, fail_at_row).fill_null("null")


def _lists_of_strings(lists: pa.ListArray) -> pa.Array:
    items = columns.whole(_strings(columns.chunked(lists.flatten())))
    lengths = pc.list_value_length(lists).fill_null(0).to_numpy()
    offsets = pa.array(np.concatenate([[0], np.cumsum(lengths)]), pa.int32())
    quoted = pa.ListArray.from_arrays(offsets, items, mask=lists.is_null())
    return _joined("[", pc.binary_join(quoted, pa.scalar(",", TEXT)), "]").fill_null("null")


def _one_by_one(cells: list[Any]) -> pa.ChunkedArray:
    return columns.in_arrow(
        [to_json(cell, bytes_mode="base64", inf_nan_mode="null", fallback=str) for cell in cells]
    )


def _joined(*parts: Any) -> Any:
    """Strings and columns of strings, row by row."""
    typed = (pa.scalar(part, TEXT) if isinstance(part, str) else part for part in (*parts, ""))
    return pc.binary_join_element_wise(*typed)
