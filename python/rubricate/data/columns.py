"""Columns of pandas, polars, pyarrow and plain Python, to Arrow and back."""

import sys
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from .. import _native
from ..base.errors import Fail, RubricateError, brief, check_choice, fail_at_row

Mask = NDArray[np.bool_]
TEXT = pa.large_string()
BYTES = pa.large_binary()
TEXTS = pa.list_(TEXT)
PANDAS_3 = not pd.__version__.startswith("2.")
_SLICE = 2048


def chunked(array: Any) -> pa.ChunkedArray:
    return array if isinstance(array, pa.ChunkedArray) else pa.chunked_array([array])


def is_text(kind: pa.DataType) -> bool:
    return kind in (pa.string(), TEXT, pa.string_view())


def is_binary(kind: pa.DataType) -> bool:
    return kind in (pa.binary(), BYTES, pa.binary_view()) or pa.types.is_fixed_size_binary(kind)


def is_list(kind: pa.DataType) -> bool:
    return isinstance(kind, pa.ListType | pa.LargeListType | pa.FixedSizeListType)


def holds_text(kind: pa.DataType) -> bool:
    """Whether a column of this type has strings or lists of strings."""
    return is_text(kind) or (
        is_list(kind) and (is_text(kind.value_type) or kind.value_type == pa.null())
    )


def is_missing(value: object) -> bool:
    return value is None or (pd.api.types.is_scalar(value) and bool(pd.isna(value)))


def is_polars(column: object) -> bool:
    return "polars" in sys.modules and isinstance(column, sys.modules["polars"].Series)


def python_objects(column: Any) -> list[Any] | None:
    """The items of a column that holds Python objects, or None if it has an Arrow form."""
    if isinstance(column, pd.Series | pd.Index):
        in_python = column.dtype == object or getattr(column.dtype, "storage", "") == "python"
        return column.tolist() if in_python else None
    if isinstance(column, np.ndarray | pd.api.extensions.ExtensionArray) and column.ndim == 1:
        return list(column)
    return list(column) if isinstance(column, list | tuple) else None


def to_arrow(column: Any, fail: Fail = fail_at_row) -> pa.ChunkedArray:
    """The column in Arrow, sharing memory where it can. Categories become their values, and a
    column with nothing in it becomes text."""
    if (objects := python_objects(column)) is not None:
        return from_objects(objects, fail)
    if isinstance(column, pd.Series | pd.Index):
        try:
            column = pa.array(column)
        except (pa.ArrowException, UnicodeError, TypeError):
            return from_objects(column.tolist(), fail)
    elif is_polars(column):
        column = pa.chunked_array(column)
    elif not isinstance(column, pa.Array | pa.ChunkedArray):
        raise RubricateError(
            f"got {brief(column)} ({type(column).__name__}), which is no text; "
            "pass a str, a list, or one column of pandas, polars or pyarrow"
        )
    column = chunked(column)
    if pa.types.is_dictionary(column.type):
        kind = TEXT if is_text(column.type.value_type) else column.type.value_type
        column = pa.chunked_array(
            [c.dictionary.cast(kind).take(c.indices) for c in column.chunks], kind
        )
    usable = is_text(column.type) or is_binary(column.type) or is_list(column.type)
    if not usable and column.null_count == len(column):
        return chunked(pa.nulls(len(column), TEXT))
    return column


def from_objects(objects: list[Any], fail: Fail) -> pa.ChunkedArray:
    """Strings, bytes or lists of strings. An item that does not fit the others fails its row."""
    kinds = set(map(type, objects))
    if any(issubclass(kind, list | tuple | np.ndarray) for kind in kinds):
        arrow = TEXTS
        objects = [[item] if isinstance(item, str) else item for item in objects]
    else:
        arrow = (
            BYTES
            if any(issubclass(kind, bytes | bytearray | memoryview) for kind in kinds)
            else TEXT
        )

    def checked(row: int) -> Any:
        item = objects[row]
        try:
            pa.array([item], arrow, from_pandas=True)
        except UnicodeError:
            fail(
                row,
                "the text has a lone surrogate, which is no character. Pass the file's "
                "bytes instead, or repair it with text.encode('utf-8', 'replace').decode()",
            )
        except (pa.ArrowException, TypeError):
            fail(row, f"{brief(item)} is not text but {type(item).__name__}; convert it with str()")
        else:
            return item
        return None

    # In slices, so that Ctrl-C gets its turn.
    chunks = []
    for start in range(0, len(objects), _SLICE):
        items = objects[start : start + _SLICE]
        try:
            chunks.append(pa.array(items, arrow, from_pandas=True))
        except (pa.ArrowException, UnicodeError, TypeError):
            items = [checked(row) for row in range(start, start + len(items))]
            chunks.append(pa.array(items, arrow, from_pandas=True))
    return pa.chunked_array(chunks, arrow)


def non_text(column: Any) -> pa.ChunkedArray | None:
    """A column of numbers, dates or other objects as text, or None if it is text or bytes."""
    try:
        array = to_arrow(column)
    except RubricateError:
        cells = (item if isinstance(item, list | tuple | np.ndarray) else [item] for item in column)
        lists = [
            [str(one).encode(errors="replace") for one in cell if not is_missing(one)]
            for cell in cells
        ]
        return chunked(pa.array(lists, TEXTS))
    if holds_text(array.type) or is_binary(array.type):
        return None
    try:
        return array.cast(TEXTS if is_list(array.type) else TEXT)
    except pa.ArrowException:
        return chunked(pa.nulls(len(array), TEXT))


def valid(column: pa.ChunkedArray) -> Mask:
    return as_mask(column.is_valid())


def as_mask(booleans: Any) -> Mask:
    return np.array(booleans.to_numpy(zero_copy_only=False), dtype=bool)


def only(column: pa.ChunkedArray, rows: Mask) -> pa.ChunkedArray:
    """The column with its other rows missing."""
    return column if rows.all() else pc.if_else(rows, column, pa.scalar(None, column.type))


def firsts(lists: pa.Array) -> pa.Array:
    """From lists of at most one value each, that value."""
    if len(lists.values) == len(lists):
        return lists.values
    offsets = lists.offsets.to_numpy()
    return lists.values.take(pa.array(offsets[:-1], mask=offsets[:-1] == offsets[1:]))


def check_backend(dtype_backend: str | None) -> None:
    check_choice("dtype_backend", dtype_backend, None, "pyarrow")


def to_python(column: pa.ChunkedArray) -> list[Any]:
    """Strings, spans as tuples, or lists of either."""
    if is_list(column.type):
        return _native.to_lists(column)
    items: list[Any] = column.to_pylist()
    return items if is_text(column.type) else [span and tuple(span.values()) for span in items]


def to_pandas(column: Any, dtype_backend: str | None = None) -> Any:
    """Values for a Series or a frame's column, which carry no index that could misalign."""
    column = chunked(column)
    if dtype_backend == "pyarrow":
        return pd.arrays.ArrowExtensionArray(column)
    if not is_text(column.type):
        return np.fromiter(to_python(column), dtype=object, count=len(column))
    dtype: Any = pd.api.types.pandas_dtype("str" if PANDAS_3 else "string[pyarrow]")
    return dtype.__from_arrow__(column)


def like(original: Any, result: pa.Array, dtype_backend: str | None = None) -> Any:
    """`result` as the same kind of column as `original`."""
    if isinstance(original, pd.Series):
        values = to_pandas(result, dtype_backend)
        return pd.Series(
            values, index=original.index, name=original.name, dtype=values.dtype, copy=False
        )
    if isinstance(original, pa.Array):
        return result
    if isinstance(original, pa.ChunkedArray):
        return chunked(result)
    if is_polars(original):
        return sys.modules["polars"].Series(original.name, result)
    return to_python(chunked(result))
