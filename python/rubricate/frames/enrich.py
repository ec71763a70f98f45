"""Runs handlers over a table of pandas, Arrow or polars."""

import sys
from collections.abc import Sequence
from typing import Any

import pandas as pd
import pyarrow as pa

from ..base.errors import RubricateError
from ..data import columns
from ..data.changes import Changes
from ..data.convert import Backend
from ..data.inputs import TableInput
from ..handlers.base import Handler
from .changing import EnrichOptions, changes_to
from .pandas import PANDAS_3, as_input, to_pandas


def enrich_frame(
    frame: pd.DataFrame, handlers: Sequence[Handler], options: EnrichOptions
) -> pd.DataFrame:
    changes = changes_to(as_input(frame, options.content, options.reference), handlers, options)
    return applied(changes, frame, options.dtype_backend)


def applied(changes: Changes, frame: pd.DataFrame, dtype_backend: Backend) -> pd.DataFrame:
    enriched = frame.copy(deep=not PANDAS_3)
    if changes.deleted:
        enriched = enriched.drop(columns=changes.deleted)
    for name, column in changes.columns.items():
        if name in changes.copies and dtype_backend is None:
            enriched[name] = frame[changes.copies[name]].copy(deep=not PANDAS_3)
            continue
        values = to_pandas(column, dtype_backend)
        # Only its data says whether an object column holds strings or lists, so it stays one.
        was_object = name in frame and frame[name].dtype == object and dtype_backend is None
        dtype = object if was_object and columns.is_text(column.type) else None
        enriched[name] = pd.Series(values, index=enriched.index, dtype=dtype, copy=False)
    return enriched


def enrich_table(table: pa.Table, handlers: Sequence[Handler], options: EnrichOptions) -> pa.Table:
    if len(set(table.column_names)) < table.num_columns:
        raise RubricateError("the table has several columns of one name; rename or drop one")
    given = dict(zip(table.column_names, table.columns, strict=True))
    source = TableInput(given, len(table), options.content, options.reference)
    return changes_to(source, handlers, options).applied_to(table)


def enrich_polars(frame: Any, handlers: Sequence[Handler], options: EnrichOptions) -> Any:
    given = {column.name: column for column in frame.get_columns()}
    source = TableInput(given, frame.height, options.content, options.reference)
    changes, series = changes_to(source, handlers, options), sys.modules["polars"].Series
    new = [series(name, column) for name, column in changes.columns.items()]
    copies = {name: frame[old] for name, old in changes.copies.items()}
    return frame.drop(changes.deleted).with_columns(new).with_columns(**copies)
