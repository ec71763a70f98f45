"""polars' columns to Arrow and back. polars is never imported for a user who has not done so."""

import sys
from typing import Any

import pyarrow as pa

from ..data.columns import Column
from ..data.convert import Backend


class Polars:
    def owns(self, column: object) -> bool:
        return "polars" in sys.modules and isinstance(column, sys.modules["polars"].Series)

    def read(self, column: Any) -> Column:
        return pa.chunked_array(column)

    def like(self, original: Any, result: pa.Array, dtype_backend: Backend) -> Any:
        return sys.modules["polars"].Series(original.name, result)

    def label(self, column: Any, row: int) -> object:
        return row
