"""Runs handlers over a Dask DataFrame."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import pandas as pd
import pyarrow as pa
from dask.dataframe.dispatch import pyarrow_schema_dispatch

from ..data.columns import TEXTS
from ..handlers.base import Handler
from ..ops.threads import on_this_thread
from .changing import EnrichOptions
from .enrich import enrich_frame
from .memory import notes_of

_dasks_schema = pyarrow_schema_dispatch.dispatch(pd.DataFrame)


def _schema_with_lists(frame: pd.DataFrame, **options: Any) -> pa.Schema:
    """Dask takes every object column for strings, and then cannot write our lists to Parquet."""
    notes = notes_of(frame)
    names = [name for name in notes if notes[name]["lists"] and frame[name].dtype == object]
    schema = _dasks_schema(frame.assign(**dict.fromkeys(names)), **options)
    for name in names:
        schema = schema.set(schema.get_field_index(name), pa.field(name, TEXTS))
    return schema


pyarrow_schema_dispatch.register(pd.DataFrame, _schema_with_lists)


def _enrich_partition(
    frame: pd.DataFrame, handlers: Sequence[Handler], options: EnrichOptions
) -> pd.DataFrame:
    with on_this_thread():
        return enrich_frame(frame, handlers, options, is_part=True)


def enrich_lazily(frame: Any, handlers: Sequence[Handler], options: EnrichOptions) -> Any:
    anchored = tuple(handler._anchored() for handler in handlers)
    quiet = options.model_copy(update={"progress": False})
    enrich = partial(_enrich_partition, handlers=anchored, options=quiet)
    # Types never depend on the data, so no rows are enough to give them.
    return frame.map_partitions(enrich, meta=_enrich_partition(frame._meta, anchored, quiet))
