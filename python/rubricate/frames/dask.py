"""`DataFrame.rb` for Dask."""

from collections.abc import Hashable
from functools import partial
from typing import Any

import pandas as pd

from ..accessors import FrameAccessor, Steps
from ..base.options import OnError
from ..ops.kernels import on_this_thread
from ..pipeline import Pipeline
from ..text import Backend


def _enrich_partition(frame: pd.DataFrame, **options: Any) -> pd.DataFrame:
    with on_this_thread():
        return FrameAccessor(frame).enrich(progress=False, **options)


class DaskAccessor:
    def __init__(self, frame: Any) -> None:
        self._frame = frame

    def enrich(
        self,
        pipeline: Steps,
        content: Hashable = "content",
        reference: Hashable = "reference",
        *,
        on_error: OnError = "raise",
        dtype_backend: Backend = None,
    ) -> Any:
        """As for pandas, but lazy. Each partition takes one thread."""
        anchored = Pipeline([handler._anchored() for handler in Pipeline(pipeline).handlers])
        enrich = partial(
            _enrich_partition,
            pipeline=anchored,
            content=content,
            reference=reference,
            on_error=on_error,
            dtype_backend=dtype_backend,
        )
        # Types never depend on the data, so no rows are enough to give them.
        return self._frame.map_partitions(enrich, meta=enrich(self._frame._meta))
