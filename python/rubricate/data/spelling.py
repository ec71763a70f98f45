"""Numbers, truth values and dates as the text that a matcher sees.

A value's text depends on that value alone: not on the type that its column happens to have, which
a missing value or another version of pandas changes.
"""

import datetime as dt
import json
from contextlib import suppress
from decimal import Decimal
from typing import Any

import numpy as np
import pyarrow as pa

from . import columns
from . import compute as pc
from .columns import TEXT

_NUMBERS = (int, float, np.number)
_SPELT_BY_ARROW = (*_NUMBERS, np.bool_, dt.date, dt.time, np.datetime64)


def typed(items: list[Any]) -> pa.ChunkedArray:
    """Python's values in their own Arrow type, or as their text if they have several."""
    kinds = set(map(type, items))
    are_numbers = all(issubclass(kind, (*_NUMBERS, Decimal)) and kind is not bool for kind in kinds)
    if len(kinds) == 1 or are_numbers:  # Arrow would make a date of a time that follows one.
        with suppress(pa.ArrowException, OverflowError, TypeError, UnicodeError):
            return columns.chunked(pa.array(items))
    return columns.in_arrow(list(map(spell, items)))


def spelt(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """The text of each value, of which none is missing."""
    if columns.is_passage(column.type):
        return pc.struct_field(column, "text").cast(TEXT)
    if not pa.types.is_duration(column.type) and not pa.types.is_nested(column.type):
        with suppress(pa.ArrowException):
            return _cast(column)
    return columns.in_arrow(list(map(spell, column.to_pylist())))


def spell(value: Any) -> str:
    if type(value) is int:
        return str(value)
    if isinstance(value, dt.timedelta):
        value = dt.timedelta(value.days, value.seconds, value.microseconds)  # Not pandas' own.
    elif isinstance(value, dict | list):
        with suppress(TypeError, ValueError):  # A key that JSON has no form for, or a cycle.
            value = json.dumps(value, ensure_ascii=False, default=spell)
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
