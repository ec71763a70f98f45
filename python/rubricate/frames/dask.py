"""Runs handlers over a Dask DataFrame."""

from collections.abc import Sequence
from functools import partial
from pathlib import PurePath
from typing import Any

import pandas as pd
import pyarrow as pa
from dask.dataframe.dask_expr import new_collection
from dask.dataframe.dask_expr.io import FromPandas
from dask.dataframe.dispatch import pyarrow_schema_dispatch

from ..data import columns
from ..data.convert import SEQUENCES
from ..handlers.base import Handler
from ..ops.threads import on_this_thread
from .changing import EnrichOptions, changes_to
from .enrich import applied, enrich_frame
from .pandas import as_input

_LIST_TYPES = "rubricate.list_types"
"""In the `attrs` of the empty frame by which Dask knows a result's types. No partition has it."""
_dasks_schema = pyarrow_schema_dispatch.dispatch(pd.DataFrame)


def _schema_with_lists(frame: pd.DataFrame, **options: Any) -> pa.Schema:
    """Dask takes every object column for strings, and then cannot write our lists to Parquet."""
    types = frame.attrs.get(_LIST_TYPES, {})
    names = [name for name in types if name in frame and frame[name].dtype == object]
    blank = frame.assign(**dict.fromkeys(names))
    blank.attrs.pop(_LIST_TYPES, None)
    schema = _dasks_schema(blank, **options)
    for name in names:
        schema = schema.set(schema.get_field_index(name), pa.field(name, types[name]))
    return schema


pyarrow_schema_dispatch.register(pd.DataFrame, _schema_with_lists)


def _enrich_partition(
    frame: pd.DataFrame, handlers: Sequence[Handler], options: EnrichOptions
) -> pd.DataFrame:
    with on_this_thread():
        return enrich_frame(frame, handlers, options)


def enrich_lazily(frame: Any, handlers: Sequence[Handler], options: EnrichOptions) -> Any:
    frame = _with_own_objects(frame)
    anchored = tuple(handler._anchored() for handler in handlers)
    quiet = options.model_copy(update={"progress": False})
    enrich = partial(_enrich_partition, handlers=anchored, options=quiet)
    return frame.map_partitions(enrich, meta=_meta(frame._meta, anchored, quiet))


def _with_own_objects(frame: Any) -> Any:
    """`from_pandas` is set to make strings of all objects, which spoils bytes, paths and lists."""
    expression = frame.expr
    for source in list(expression.find_operations(FromPandas)):
        if source.pyarrow_strings_enabled and _has_other_than_text(source.operand("frame")._data):
            as_given = source.substitute_parameters({"pyarrow_strings_enabled": False})
            expression = expression.substitute(source, as_given)
    return new_collection(expression)


def _has_other_than_text(given: pd.DataFrame | pd.Series) -> bool:
    objects = (column for _, column in pd.DataFrame(given).items() if column.dtype == object)
    kinds = {kind for column in objects for kind in set(map(type, column))}
    return any(issubclass(kind, (bytes, PurePath, *SEQUENCES)) for kind in kinds)


def _meta(empty: pd.DataFrame, handlers: Sequence[Handler], options: EnrichOptions) -> pd.DataFrame:
    """No rows are enough to give the types."""
    changes = changes_to(as_input(empty, options.content, options.reference), handlers, options)
    meta = applied(changes, empty, options.dtype_backend)
    types = meta.attrs.get(_LIST_TYPES, {}) | {
        name: new.type for name, new in changes.columns.items()
    }
    meta.attrs[_LIST_TYPES] = {name: kind for name, kind in types.items() if columns.is_list(kind)}
    return meta
