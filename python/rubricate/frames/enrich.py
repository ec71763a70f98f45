"""Runs handlers over a DataFrame or an Arrow table."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from ..base.errors import RubricateError
from ..base.options import OnError, keeps_going
from ..base.progress import Progress
from ..corpus.step import Step
from ..data import columns
from ..data.batch import CONTENT_TYPE, ERROR, Batch
from ..data.values import Values
from ..handlers.base import Handler

WRITTEN = "rubricate.fields"
"""The key in `DataFrame.attrs` for the fields that were written."""


def new_columns(
    handlers: Sequence[Step], batch: Batch, progress: Progress | None = None
) -> dict[str, pa.ChunkedArray]:
    """The fields that were written, then the text from `Parse`."""
    for step, handler in enumerate(handlers):
        if progress:
            batch.progress = _within(progress, step, len(handlers), type(handler).__name__)
        handler._run(batch, batch.alive)
    new = batch.written()
    if batch.parsed is not None:
        name = "text"
        while name in new or name in batch.table:
            name += "_parsed"
        new[name] = batch.parsed
    return new


def error_column(batch: Batch) -> pa.ChunkedArray:
    """Why each row failed. An earlier run's cause stays, unless this one found something there."""
    rows = sorted(batch.failures)
    causes = pa.chunked_array([[batch.failures[row] for row in rows]], columns.TEXT)
    errors = Values(np.array(rows, np.int64), causes)
    if ERROR in batch.table:
        errors = Values.join([errors, batch.field(ERROR).values.within(~batch.gained)]).firsts()
    return errors.as_strings(batch.size)


def _within(progress: Progress, step: int, steps: int, name: str) -> Any:
    return lambda share: progress((step + share) / steps, name)


class FrameColumns(Mapping[Hashable, Any]):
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


def enrich_frame(
    frame: pd.DataFrame,
    handlers: Sequence[Handler],
    *,
    content: Hashable,
    reference: Hashable,
    on_error: OnError,
    dtype_backend: str | None,
    progress: bool | None,
) -> pd.DataFrame:
    columns.check_backend(dtype_backend)
    batch = Batch(
        FrameColumns(frame),
        len(frame),
        content=content,
        reference=reference,
        row_name=lambda row: frame.index[row : row + 1].tolist()[0],
        keep_going=keeps_going(on_error),
    )
    for option, name in (("content", content), ("reference", reference)):
        if name != option:
            batch.column(name, option)
    with Progress("enrich", progress) as bar:
        new = new_columns(handlers, batch, bar)
    if batch.keep_going:
        new[ERROR] = error_column(batch)
    enriched = frame.copy(deep=not columns.PANDAS_3)
    for name, column in new.items():
        values = columns.to_pandas(column, dtype_backend)
        # An object column may hold strings or lists, and only its data says which: it stays object.
        stays_object = name in frame and frame[name].dtype == object and dtype_backend is None
        dtype = object if stays_object else values.dtype
        enriched[name] = pd.Series(values, index=enriched.index, dtype=dtype, copy=False)
    # Every row gets a type and a path, which would hide the rows that got nothing else.
    given = {CONTENT_TYPE, *(getattr(handler, "path_to_field", None) for handler in handlers)}
    found = [name for name in batch.single if name not in given]
    enriched.attrs[WRITTEN] = list(dict.fromkeys([*frame.attrs.get(WRITTEN, []), *found]))
    return enriched
