"""pandas' columns to Arrow and back."""

from collections.abc import Hashable, Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from ..base.errors import RubricateError
from ..data import columns
from ..data.columns import Column
from ..data.convert import Backend
from ..data.inputs import TableInput

PANDAS_3 = not pd.__version__.startswith("2.")
_OURS = (columns.TEXT, pa.struct({"start": pa.int64(), "end": pa.int64()}))
"""Strings and spans, which the core converts."""
_NULLABLE = {pa.bool_(): pd.BooleanDtype()} | {
    pa.type_for_alias(name.lower()): pd.api.types.pandas_dtype(name)
    for name in (f"{sign}Int{bits}" for sign in ("", "U") for bits in (8, 16, 32, 64))
}


class Pandas:
    def owns(self, column: object) -> bool:
        return isinstance(column, pd.Series | pd.Index | pd.api.extensions.ExtensionArray)

    def read(self, column: Any) -> Column:
        if column.dtype == object or getattr(column.dtype, "storage", "") == "python":
            return column.tolist()
        try:
            return columns.chunked(pa.array(column))
        except (pa.ArrowException, UnicodeError, TypeError):
            return column.tolist()

    def like(self, original: Any, result: pa.Array, dtype_backend: Backend) -> Any:
        if not isinstance(original, pd.Series):
            return columns.in_python(columns.chunked(result))
        values = to_pandas(result, dtype_backend)
        return pd.Series(
            values, index=original.index, name=original.name, dtype=values.dtype, copy=False
        )

    def label(self, column: Any, row: int) -> object:
        return _label(column.index, row) if isinstance(column, pd.Series) else row


def _label(index: Any, row: int) -> object:
    """As a plain Python value, and not one of numpy's."""
    return index[row : row + 1].tolist()[0]


def to_pandas(column: Any, dtype_backend: Backend = None) -> Any:
    """Values for a Series or a frame's column, which carry no index that could misalign."""
    column = columns.chunked(column)
    if dtype_backend == "pyarrow":
        return pd.arrays.ArrowExtensionArray(column)
    if pa.types.is_nested(column.type):
        is_ours = (column.type.value_type if columns.is_list(column.type) else column.type) in _OURS
        cells = columns.in_python(column) if is_ours else column.to_pylist()
        return np.fromiter(cells, dtype=object, count=len(column))
    if not columns.is_text(column.type):
        # Or a gap would make floats of whole numbers, and objects of truth values.
        dtypes = _NULLABLE if column.null_count else {}
        return column.to_pandas(types_mapper=dtypes.get).copy().array
    # Not by the name "str", whose meaning an option of pandas changes.
    dtype: Any = pd.StringDtype("pyarrow", np.nan) if PANDAS_3 else pd.StringDtype("pyarrow")
    return dtype.__from_arrow__(column)


class _Columns(Mapping[Hashable, Any]):
    def __init__(self, frame: pd.DataFrame) -> None:
        self._frame = frame

    def __getitem__(self, name: Hashable) -> Any:
        column = self._frame[name]
        if isinstance(column, pd.DataFrame):
            raise RubricateError(f"there are several columns named {name!r}; rename or drop one")
        return column

    def __contains__(self, name: object) -> bool:
        return isinstance(name, Hashable) and name in self._frame.columns

    def __iter__(self) -> Iterator[Hashable]:
        return iter(self._frame.columns)

    def __len__(self) -> int:
        return len(self._frame.columns)


def as_input(
    frame: pd.DataFrame, content: Hashable = "content", reference: Hashable = "reference"
) -> TableInput:
    return TableInput(
        _Columns(frame), len(frame), content, reference, lambda row: _label(frame.index, row)
    )
