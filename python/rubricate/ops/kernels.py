"""Runs a native operation on a text, on a user's column, or on the values of a batch."""

from typing import Any

import pyarrow as pa

from .. import _native
from ..base.errors import Fail, error_for
from ..data import columns, convert
from ..data.batch import Batch
from ..data.content import Content
from ..data.native import each
from ..data.values import Values


def texts_of(column: Any, fail: Fail) -> pa.ChunkedArray:
    return columns.in_arrow(Content.of(column, convert.name_of(column), fail).as_text(fail))


def raise_plainly(_row: int, cause: str) -> None:
    """For a lone text, which has no row to name."""
    raise error_for(cause)(cause)


def find(kernel: _native.Kernel, texts: Values, batch: Batch) -> Values:
    """What `kernel` finds in each text, by row."""
    outcomes = batch.outcomes
    fail = texts.by_row(outcomes.fail)
    lists = each(kernel, texts.items, fail, keep_going=outcomes.keep_going, progress=batch.progress)
    return texts.expanded(lists).within(outcomes.kept)
