"""Runs handlers over a pandas DataFrame."""

from collections.abc import Hashable, Sequence
from functools import partial

import pandas as pd

from ..base.options import OnError, keeps_going
from ..base.progress import Progress
from ..data import convert
from ..data.batch import ERROR, Batch
from ..data.changes import Changes
from ..handlers.base import Handler
from .memory import KEY, Memory, name_of_call, notes_of
from .pandas import PANDAS_3, as_input, to_pandas


def enrich_frame(
    frame: pd.DataFrame,
    handlers: Sequence[Handler],
    *,
    content: Hashable,
    reference: Hashable,
    on_error: OnError,
    dtype_backend: convert.Backend,
    progress: bool | None,
    is_part: bool = False,
) -> pd.DataFrame:
    convert.check_backend(dtype_backend)
    memory = Memory(notes_of(frame), as_input(frame))
    call = name_of_call(tuple(handlers), content, reference)
    # The same call again starts from the frame as it first saw it, conditions included.
    again = memory.written_by(call)
    made = [name for name in again if memory.owns(name)]
    source = as_input(frame.drop(columns=made) if made else frame, content, reference)
    for option, name in (("content", content), ("reference", reference)):
        if name != option:
            source.column(name, option)
    batch = Batch(source, keep_going=keeps_going(on_error), earlier=memory.earlier)
    for name in again:
        if name not in made:
            batch.fields.renew(name, batch.outcomes.kept)
    _run(handlers, batch, progress)
    with_errors = batch.outcomes.keep_going or ERROR in source
    changes = Changes.of(batch, with_errors=with_errors, earlier_texts=memory.texts())
    enriched = _applied(changes, frame, memory, dtype_backend)
    enriched.attrs[KEY] = memory.after(call, batch, changes, is_part)
    return enriched


def _run(handlers: Sequence[Handler], batch: Batch, show: bool | None) -> None:
    with Progress("enrich", show) as bar:

        def report(step: int, share: float) -> None:
            bar((step + share) / len(handlers), handlers[step]._title())

        for step, handler in enumerate(handlers):
            batch.progress = partial(report, step)
            handler._run(batch, batch.outcomes.kept)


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
