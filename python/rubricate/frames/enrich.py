"""Runs handlers over a pandas DataFrame."""

import hashlib
import re
from collections.abc import Hashable, Sequence
from functools import partial

import pandas as pd

from ..base.options import OnError, keeps_going
from ..base.progress import Progress
from ..data import convert
from ..data.batch import Batch
from ..data.changes import Changes
from ..handlers.base import Handler
from .memory import KEY, Memory
from .pandas import PANDAS_3, as_input, to_pandas

_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")


def enrich_frame(
    frame: pd.DataFrame,
    handlers: Sequence[Handler],
    *,
    content: Hashable,
    reference: Hashable,
    on_error: OnError,
    dtype_backend: convert.Backend,
    progress: bool | None,
) -> pd.DataFrame:
    convert.check_backend(dtype_backend)
    memory, call = Memory(frame.attrs, frame.columns), _name_of_call(handlers, content, reference)
    # The same call again starts from the frame as it first saw it, conditions included.
    again = memory.made_by(call)
    source = as_input(frame.drop(columns=again) if again else frame, content, reference)
    for option, name in (("content", content), ("reference", reference)):
        if name != option:
            source.column(name, option)
    batch = Batch(
        source,
        keep_going=keeps_going(on_error),
        earlier=memory.earlier(len(frame)),
    )
    _run(handlers, batch, progress)
    changes = Changes.of(
        batch, with_errors=batch.outcomes.keep_going, earlier_texts=memory.with_role("text")
    )
    enriched = _applied(changes, frame, memory, dtype_backend)
    enriched.attrs[KEY] = memory.after(call, batch, changes)
    return enriched


def _name_of_call(*arguments: object) -> str:
    """A cell that is run again makes its functions anew, at other addresses."""
    return hashlib.sha256(_ADDRESS.sub("", ascii(arguments)).encode()).hexdigest()[:16]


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
