"""pandas' frames as input, and results in its types."""

from collections.abc import Hashable, Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from ..base.errors import RubricateError
from ..data import columns
from ..data.convert import Backend
from ..data.inputs import TableInput
from .series import label_at

PANDAS_3 = not pd.__version__.startswith("2.")
_OURS = (columns.TEXT, pa.struct({"start": pa.int64(), "end": pa.int64()}))
"""Strings and spans, which the core converts."""
_NULLABLE = {pa.bool_(): pd.BooleanDtype()} | {
    pa.type_for_alias(name.lower()): pd.api.types.pandas_dtype(name)
    for name in (f"{sign}Int{bits}" for sign in ("", "U") for bits in (8, 16, 32, 64))
}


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
        _Columns(frame), len(frame), content, reference, lambda row: label_at(frame.index, row)
    )
