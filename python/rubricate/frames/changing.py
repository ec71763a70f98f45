"""What enriching does to a table of any library."""

from collections.abc import Hashable, Sequence
from typing import ClassVar

import pyarrow as pa

from ..base.options import OnError, PositionalOptions, keeps_going
from ..base.progress import Progress
from ..data.batch import ERROR, Batch
from ..data.changes import Changes
from ..data.columns import TEXT, TEXTS
from ..data.convert import Backend
from ..data.inputs import TableInput
from ..handlers.base import Handler

_WHERE_UNKNOWN = {pa.null(): TEXT, pa.list_(pa.null()): TEXTS}
"""For a function that gave no value, and has no annotation."""


class EnrichOptions(PositionalOptions):
    positional: ClassVar = ("content", "reference")

    content: Hashable = "content"
    reference: Hashable = "reference"
    on_error: OnError = "raise"
    dtype_backend: Backend = None
    progress: bool | None = None


def changes_to(source: TableInput, handlers: Sequence[Handler], options: EnrichOptions) -> Changes:
    for option in ("content", "reference"):
        if (name := getattr(options, option)) != option:
            source.column(name, option)
    batch = Batch(source, keep_going=keeps_going(options.on_error))
    with Progress("enrich", options.progress) as batch.progress:
        for step, handler in enumerate(handlers, 1):
            batch.progress.rename(f"{handler._title()} (step {step} of {len(handlers)})")
            handler._run(batch, batch.outcomes.kept)
    changes = Changes.of(batch, with_errors=batch.outcomes.keep_going or ERROR in source)
    for name, column in changes.columns.items():
        changes.columns[name] = column.cast(_WHERE_UNKNOWN.get(column.type, column.type))
    return changes
