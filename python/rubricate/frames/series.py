"""pandas' columns to Arrow and back. pandas is slow to import, so that is left to its users."""

import sys
from typing import Any

import pyarrow as pa

from ..data import columns
from ..data.columns import Column
from ..data.convert import Backend


class Pandas:
    def owns(self, column: object) -> bool:
        if "pandas" not in sys.modules:
            return False
        import pandas as pd

        return isinstance(column, pd.Series | pd.Index | pd.api.extensions.ExtensionArray)

    def read(self, column: Any) -> Column:
        if column.dtype == object or getattr(column.dtype, "storage", "") == "python":
            return column.tolist()
        try:
            return columns.chunked(pa.array(column))
        except (pa.ArrowException, UnicodeError, TypeError):
            return column.tolist()

    def like(self, original: Any, result: pa.Array, dtype_backend: Backend) -> Any:
        import pandas as pd

        from .pandas import to_pandas

        if not isinstance(original, pd.Series):
            return columns.in_python(columns.chunked(result))
        values = to_pandas(result, dtype_backend)
        return pd.Series(
            values, index=original.index, name=original.name, dtype=values.dtype, copy=False
        )

    def label(self, column: Any, row: int) -> object:
        import pandas as pd

        return label_at(column.index, row) if isinstance(column, pd.Series) else row


def label_at(index: Any, row: int) -> object:
    """As a plain Python value, and not one of numpy's."""
    return index[row : row + 1].tolist()[0]
