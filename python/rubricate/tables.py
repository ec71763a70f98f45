"""`rb.enrich`, for a table of any library."""

import sys
from collections.abc import Sequence
from typing import Any

import pandas as pd
import pyarrow as pa

from .base.errors import RubricateError
from .base.options import takes
from .frames.changing import EnrichOptions
from .frames.enrich import enrich_frame, enrich_polars, enrich_table
from .handlers import Handler
from .pipeline import Pipeline

Steps = Pipeline | Handler | Sequence[Handler]


@takes(EnrichOptions)
def enrich(table: Any, pipeline: Steps, *args: Any, **options: Any) -> Any:
    """A pandas, polars, Arrow or Dask table with a column for each field that `pipeline` writes.

    The result is of the same kind, and the options are those of `df.rb.enrich`.

    >>> import pyarrow as pa
    >>> table = pa.table({"content": ["Dues rise."]})
    >>> rb.enrich(table, rb.TitleGenerator(to_field="title")).to_pylist()
    [{'content': 'Dues rise.', 'title': 'Dues rise.'}]
    """
    handlers, chosen = (
        Pipeline(pipeline).handlers,
        EnrichOptions._from_call("enrich", args, options),
    )
    if isinstance(table, pd.DataFrame):
        return enrich_frame(table, handlers, chosen)
    if isinstance(table, pa.Table):
        return enrich_table(table, handlers, chosen)
    if isinstance(table, pa.RecordBatch):
        enriched = enrich_table(pa.table(table), handlers, chosen)
        arrays = [column.combine_chunks() for column in enriched.columns]
        return pa.record_batch(arrays, schema=enriched.schema)
    if _is_frame_of("polars", table):
        return enrich_polars(table, handlers, chosen)
    if _is_frame_of("dask.dataframe", table):
        from .frames.dask import enrich_lazily  # Dask is an extra.

        return enrich_lazily(table, handlers, chosen)
    raise RubricateError(
        f"enrich: got a {type(table).__name__}; give a DataFrame of pandas, polars or Dask, or an "
        f"Arrow table{_remedy(table)}"
    )


def _remedy(table: object) -> str:
    if hasattr(type(table), "collect"):
        return ". Collect a lazy frame first"
    if hasattr(type(table), "with_format"):  # A data set of Hugging Face.
        return (
            '. Use data.with_format("arrow")'
            '.map(rb.enrich, batched=True, fn_kwargs={"pipeline": pipeline})'
        )
    for method in ("to_frame", "to_arrow_table", "to_table", "to_pandas"):
        if hasattr(type(table), method):
            return f". Call its {method}() first"
    return ""


def _is_frame_of(library: str, table: object) -> bool:
    return library in sys.modules and isinstance(table, sys.modules[library].DataFrame)
