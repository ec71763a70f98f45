"""Reads a block of JSON Lines at once, where that gives the same as reading it line by line.

Arrow's own reader turns text into dates, rounds long numbers, and stops at a stray `}` in silence.
"""

from collections.abc import Iterator
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from ... import _native

_PLAIN = {
    pa.null(): "null",
    pa.bool_(): "bool",
    pa.int64(): "int64",
    pa.float64(): "double",
    pa.string(): "string",
    pa.large_string(): "string",
}


def native_kind(kind: pa.DataType) -> object | None:
    """The type as the core takes it, or None if the core cannot fill such a column."""
    if pa.types.is_list(kind):
        item = native_kind(kind.value_type)
        return None if item is None else (item,)
    if pa.types.is_struct(kind):
        kinds = {field.name: native_kind(field.type) for field in kind}
        has_nul = any("\0" in key for key in kinds)  # Arrow's C interface ends a name there.
        return None if not kinds or has_nul or None in kinds.values() else list(kinds.items())
    return _PLAIN.get(kind)


def plain_table(data: bytes, kind: object, schema: pa.Schema) -> pa.Table | None:
    """None unless each line is blank or one object, and `schema` holds all values exactly."""
    objects = _native.json_lines(data, kind)
    if objects is None:
        return None
    return pa.Table.from_arrays(pa.array(objects).flatten(), schema=schema)


def extremes(values: pa.Array) -> Iterator[Any]:
    """JSON values with the least and the greatest of the whole numbers, at any depth."""
    if pa.types.is_list(values.type):
        yield list(extremes(values.flatten()))
    elif pa.types.is_struct(values.type):
        for field, inner in zip(values.type, values.flatten(), strict=True):
            yield from ({field.name: value} for value in extremes(inner))
    elif pa.types.is_integer(values.type):
        yield from pc.min_max(values).as_py().values()
