"""Numbers, truth values and dates as the text that a matcher sees.

A value's text depends on that value alone: not on the type that its column happens to have, which
a missing value or another version of pandas changes.
"""

import datetime as dt
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from . import columns, convert
from .columns import TEXT, TEXTS, Column

_SPELT_BY_ARROW = (bool, int, float, np.bool_, np.number, dt.date, dt.time, np.datetime64)


def spelt(column: Column) -> pa.ChunkedArray:
    """Strings or lists of them. A column of a type that has no text has no values."""
    if isinstance(column, list):
        cells = (cell if isinstance(cell, convert.SEQUENCES) else [cell] for cell in column)
        lists = [[spell(one) for one in cell if not convert.is_missing(one)] for cell in cells]
        return pa.chunked_array([lists], TEXTS)
    column = convert.to_arrow(column)
    if columns.is_list(column.type) or pa.types.is_duration(column.type):
        return spelt(column.to_pylist())
    try:
        return _cast(column)
    except pa.ArrowException:
        return columns.chunked(pa.nulls(len(column), TEXT))


def spell(value: Any) -> str:
    if isinstance(value, dt.timedelta):
        value = dt.timedelta(value.days, value.seconds, value.microseconds)  # Not pandas' own.
    elif isinstance(value, _SPELT_BY_ARROW) and not _is_huge(value):
        return str(_cast(pa.array([value]))[0].as_py())
    return str(value).encode(errors="replace").decode()


def _is_huge(value: object) -> bool:
    return isinstance(value, int) and value.bit_length() > 63


def _cast(column: Any) -> Any:
    texts = column.cast(TEXT)
    if pa.types.is_timestamp(column.type) or pa.types.is_time(column.type):
        # Arrow pads the fraction of a second to the column's unit.
        texts = pc.replace_substring_regex(texts, r"(\.\d*[1-9])0*|\.0+", r"\1")
        # pandas has no type for a day, and stores it as that day's midnight.
        texts = pc.replace_substring_regex(texts, " 00:00:00$", "")
    elif pa.types.is_floating(column.type):
        # Whole numbers with a gap among them are floats to pandas, and Arrow writes 1e+10.
        is_whole = pc.and_(pc.equal(column, pc.floor(column)), pc.less(pc.abs(column), 2.0**53))
        whole = pc.if_else(is_whole, column, None).cast(pa.int64()).cast(TEXT)
        texts = pc.coalesce(whole, texts)
    return texts
