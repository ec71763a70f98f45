"""Has a kernel of the core work on a column."""

from collections.abc import Sequence
from typing import Any

import pyarrow as pa

from .. import _native
from ..base.errors import Fail, InternalError, RubricateError
from ..base.progress import Progress
from . import columns
from .columns import Column


def each(
    kernel: _native.Kernel,
    texts: Column,
    fail: Fail,
    *,
    spans: bool = False,
    hints: Sequence["Column | None"] = (),
    keep_going: bool = True,
    progress: Progress | None = None,
) -> Any:
    """The kernel's result for each text, in Arrow. A lone text in Python stays out of Arrow."""
    if columns.is_lone(texts):
        own_hints = [None if hint is None else columns.item(hint, 0) for hint in hints]
        return [_one(kernel, texts[0], spans, own_hints, fail)]
    if hints:
        nothing = columns.nulls(len(texts))
        hints = [nothing if hint is None else hint for hint in hints]
    if progress:
        progress.begin(columns.size(texts), "bytes")
    results, failures = kernel.column(texts, spans, keep_going, progress, hints)
    for row, cause in sorted(failures):
        fail(row, cause)
    return columns.chunked(pa.array(results))


def _one(
    kernel: _native.Kernel,
    text: str | bytes | None,
    spans: bool,
    hints: list[str | None],
    fail: Fail,
) -> Any:
    try:
        return None if text is None else kernel.one(text, spans, hints)
    except (RubricateError, InternalError) as error:
        cause = str(error)
    fail(0, cause)
    return None
