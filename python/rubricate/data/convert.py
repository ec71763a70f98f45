"""The columns that users bring, to Arrow and back. A frame library enters itself in `LIBRARIES`."""

from collections.abc import Sequence
from typing import Any, Literal, Protocol

import numpy as np
import pyarrow as pa

from ..base.errors import Fail, RubricateError, brief, check_choice, error_for, fail_at_row
from . import columns
from .columns import BYTES, TEXT, TEXTS, Column

Backend = Literal["pyarrow"] | None
SEQUENCES = (list, tuple, np.ndarray)
SURROGATE = (
    "the text has a lone surrogate, which is no character. Pass the file's "
    "bytes instead, or repair it with text.encode('utf-8', 'replace').decode()"
)
_SLICE = 2048
"""Objects are converted this many at a time, so that Ctrl-C gets its turn."""


class Library(Protocol):
    def owns(self, column: object) -> bool: ...

    def read(self, column: Any) -> Column:
        """In Arrow, or as a list if it holds Python objects."""

    def like(self, original: Any, result: pa.Array, dtype_backend: Backend) -> Any:
        """`result` as the same kind of column as `original`."""

    def label(self, column: Any, row: int) -> object:
        """What the user calls a row."""


LIBRARIES: list[Library] = []


def _library_of(column: object) -> Library | None:
    return next((library for library in LIBRARIES if library.owns(column)), None)


def check_backend(dtype_backend: str | None) -> None:
    check_choice("dtype_backend", dtype_backend, None, "pyarrow")


def is_missing(value: object) -> bool:
    """None, NaN, and pandas' NA and NaT."""
    if value is None or isinstance(value, float | np.floating):
        return value is None or bool(np.isnan(value))
    return type(value).__name__ in ("NAType", "NaTType")


def without_missing(cell: Any) -> Any:
    """None for a missing cell, and a list without its missing items for any sequence."""
    if isinstance(cell, SEQUENCES):
        return [item for item in cell if not is_missing(item)]
    return None if is_missing(cell) else cell


def read(column: Any) -> Column:
    """In Arrow, sharing memory, or as a list if it holds Python objects."""
    if isinstance(column, pa.Array | pa.ChunkedArray):
        return columns.chunked(column)
    if isinstance(column, list | tuple) or (isinstance(column, np.ndarray) and column.ndim == 1):
        return list(column)
    if library := _library_of(column):
        return library.read(column)
    # Such as a column of a Hugging Face data set.
    if isinstance(column, Sequence) and not isinstance(column, str | bytes | bytearray):
        return list(column)
    raise RubricateError(
        f"got {brief(column)} ({type(column).__name__}), which is no text; "
        "pass a str, a list, or one column of pandas, polars or pyarrow"
    )


def like(original: Any, result: pa.Array, dtype_backend: Backend = None) -> Any:
    """`result` as the same kind of column as `original`."""
    if isinstance(original, pa.Array):
        return result
    if isinstance(original, pa.ChunkedArray):
        return columns.chunked(result)
    if library := _library_of(original):
        return library.like(original, result, dtype_backend)
    return columns.in_python(columns.chunked(result))


def name_of(column: Any) -> str:
    name = getattr(column, "name", None)
    return "the column" if name is None or name == "" else f"column {name!r}"


def ignore(_row: int, _cause: str) -> None:
    """A `Fail` that leaves the row without a result."""


def raising_for(column: Any) -> Fail:
    """Names a failed row by its label if the column has labels."""

    def fail(row: int, cause: str) -> None:
        library = _library_of(column)
        label = library.label(column, row) if library else row
        raise error_for(cause)(f"{name_of(column)}, row {label!r}: {cause}")

    return fail


def has_lists(column: Column) -> bool:
    """Whether its rows are lists of strings."""
    if isinstance(column, list):
        return any(issubclass(kind, SEQUENCES) for kind in set(map(type, column)))
    return columns.is_list(column.type) and (
        columns.is_text(column.type.value_type) or column.type.value_type == pa.null()
    )


def without_categories(column: pa.ChunkedArray) -> pa.ChunkedArray:
    if not pa.types.is_dictionary(column.type):
        return column
    kind = TEXT if columns.is_text(column.type.value_type) else column.type.value_type
    chunks = [chunk.dictionary.cast(kind).take(chunk.indices) for chunk in column.chunks]
    return pa.chunked_array(chunks, kind)


def to_arrow(column: Any, fail: Fail = fail_at_row) -> pa.ChunkedArray:
    """Categories become their values, and a column with nothing in it becomes text."""
    column = read(column)
    if isinstance(column, list):
        return from_objects(column, fail)
    column = without_categories(column)
    kind = column.type
    is_usable = columns.is_text(kind) or columns.is_binary(kind) or columns.is_list(kind)
    if not is_usable and column.null_count == len(column):
        return columns.chunked(pa.nulls(len(column), TEXT))
    return column


def from_objects(objects: list[Any], fail: Fail) -> pa.ChunkedArray:
    """Strings, bytes or lists of strings. An item that does not fit the others fails its row."""
    kinds = set(map(type, objects))
    if any(issubclass(kind, SEQUENCES) for kind in kinds):
        arrow = TEXTS
        objects = [[item] if isinstance(item, str) else item for item in objects]
    elif any(issubclass(kind, bytes | bytearray | memoryview) for kind in kinds):
        arrow = BYTES
    else:
        arrow = TEXT
    chunks = []
    for start in range(0, len(objects), _SLICE):
        items = objects[start : start + _SLICE]
        try:
            chunks.append(pa.array(items, arrow, from_pandas=True))
        except (pa.ArrowException, UnicodeError, TypeError):
            items = [_fitting(item, arrow, row, fail) for row, item in enumerate(items, start)]
            chunks.append(pa.array(items, arrow, from_pandas=True))
    return pa.chunked_array(chunks, arrow)


def _fitting(item: Any, kind: pa.DataType, row: int, fail: Fail) -> Any:
    try:
        pa.array([item], kind, from_pandas=True)
    except UnicodeError:
        fail(row, SURROGATE)
    except (pa.ArrowException, TypeError):
        fail(row, f"{brief(item)} is not text but {type(item).__name__}; convert it with str()")
    else:
        return item
    return None
