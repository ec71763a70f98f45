"""Arrow's JSON reader, for the blocks of lines on which it agrees with reading line by line.

It is given the columns and their types: left to itself, it turns text into dates, rounds long
numbers, and makes a column for every key.
"""

import secrets
from collections.abc import Iterator
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.json

from .shapes import MAX_EXACT_FLOAT
from .text import CR, LF, Block

_OPEN, _CLOSE = b"{}"
_END = pa.field(secrets.token_hex(8), pa.bool_())
"""A key that no file has."""
_END_LINE = b'\n{"%s":true}' % _END.name.encode()
"""Arrow takes a stray `}` or a NUL for the end of its input. Then this row is missing."""
_MAX_BYTES = (1 << 31) - 1 - len(_END_LINE)


def plain_table(block: Block, utf8: bytes, schema: pa.Schema) -> pa.Table | None:
    """None unless each line is empty or one object, and `schema` holds all values exactly."""
    count = _count_objects(block)
    if count is None or len(utf8) > _MAX_BYTES:
        return None
    data = utf8 + _END_LINE
    try:
        table = pyarrow.json.read_json(
            pa.BufferReader(data),
            pyarrow.json.ReadOptions(use_threads=False, block_size=len(data)),
            pyarrow.json.ParseOptions(schema.append(_END), unexpected_field_behavior="error"),
        )
        table.validate(full=True)  # Arrow does not check that text is UTF-8.
    except pa.ArrowException:
        return None
    ends = table[_END.name]
    if len(ends) != count + 1 or ends.null_count != count or not ends[-1].is_valid:
        return None
    table = table.slice(0, count).drop_columns(_END.name)
    chunks = (chunk for column in table.columns for chunk in column.chunks)
    return table if all(map(_is_exact, chunks)) else None


def _count_objects(block: Block) -> int | None:
    """No object can run on from a line that ends in `}` to one that starts with `{`."""
    codes = np.frombuffer(block.data, np.uint8)
    firsts = codes[np.concatenate([[0], block.ends[:-1]])]
    is_filled = (firsts != LF) & (firsts != CR)
    lasts = block.ends[is_filled] - 1
    lasts -= codes[lasts] == LF
    lasts -= codes[lasts] == CR
    are_objects = (firsts[is_filled] == _OPEN).all() and (codes[lasts] == _CLOSE).all()
    return len(lasts) if are_objects else None


def _is_exact(values: pa.Array) -> bool:
    """Whether no float may have been written as a long whole number, as `-0` or as `Inf`."""
    if pa.types.is_list(values.type):
        return _is_exact(values.flatten())
    if pa.types.is_struct(values.type):
        return all(map(_is_exact, values.flatten()))
    if not pa.types.is_floating(values.type):
        return True
    numbers = values.drop_null().to_numpy()
    is_minus_zero = (numbers == 0) & np.signbit(numbers)
    return bool((np.abs(numbers) < MAX_EXACT_FLOAT).all() and not is_minus_zero.any())


def extremes(values: pa.Array) -> Iterator[Any]:
    """JSON values with the least and the greatest of the whole numbers, at any depth."""
    if pa.types.is_list(values.type):
        yield list(extremes(values.flatten()))
    elif pa.types.is_struct(values.type):
        for field, inner in zip(values.type, values.flatten(), strict=True):
            yield from ({field.name: value} for value in extremes(inner))
    elif pa.types.is_integer(values.type):
        yield from pc.min_max(values).as_py().values()
