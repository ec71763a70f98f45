"""Runs handlers over a pandas DataFrame."""

from collections.abc import Sequence

import pandas as pd

from ..data import convert
from ..data.changes import Changes
from ..handlers.base import Handler
from .changing import EnrichOptions, changes_to
from .memory import KEY, Memory, notes_of
from .pandas import PANDAS_3, as_input, to_pandas


def enrich_frame(
    frame: pd.DataFrame,
    handlers: Sequence[Handler],
    options: EnrichOptions,
    *,
    is_part: bool = False,
) -> pd.DataFrame:
    source = as_input(frame, options.content, options.reference)
    outcome = changes_to(source, notes_of(frame), handlers, options, is_part=is_part)
    enriched = _applied(outcome.changes, frame, outcome.before, options.dtype_backend)
    enriched.attrs[KEY] = outcome.notes
    return enriched


def _applied(
    changes: Changes, frame: pd.DataFrame, memory: Memory, dtype_backend: convert.Backend
) -> pd.DataFrame:
    enriched = frame.copy(deep=not PANDAS_3)
    for name in changes.deleted:
        del enriched[name]
    for name, column in changes.columns.items():
        values = to_pandas(column, dtype_backend)
        # Only its data says whether a user's object column holds strings or lists, so it stays one.
        is_users = name in frame and not memory.owns(name)
        stays_object = is_users and frame[name].dtype == object and dtype_backend is None
        dtype = object if stays_object else values.dtype
        enriched[name] = pd.Series(values, index=enriched.index, dtype=dtype, copy=False)
    return enriched
