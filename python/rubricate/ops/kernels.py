"""Runs a native operation on a text, on a user's column, or on the values of a batch."""

from collections.abc import Callable
from typing import Any

import pyarrow as pa

from .. import _native
from ..base.errors import Fail, RubricateError, brief, error_for
from ..base.progress import Progress
from ..data import columns, convert
from ..data.batch import Batch
from ..data.content import Content
from ..data.decoding import decode
from ..data.native import each
from ..data.values import Values


def one_text(text: object) -> str:
    """For the displays, which show one document. Binary data has no text."""
    if not isinstance(text, str | bytes):
        raise RubricateError(f"got {brief(text)}; pass one text, such as df.text.iloc[0]")
    return text if isinstance(text, str) else decode(text) or ""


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


def apply(
    kernel: _native.Kernel,
    text: Any,
    label: str,
    *,
    spans: bool = False,
    first: bool = False,
    dtype_backend: convert.Backend = None,
) -> Any:
    """The kernel's results in the shape of `text`. With `first`, a value in place of a list."""
    if isinstance(text, str):
        found = kernel.one(text, spans)
        return (found[0] if found else None) if first else found
    if isinstance(text, bytes):
        return apply(kernel, decode(text), label, spans=spans, first=first)
    if convert.is_missing(text):
        return None
    convert.check_backend(dtype_backend)
    with Progress(label) as progress:
        result = _on_column(kernel, text, spans, first, progress)
    return convert.like(text, result, dtype_backend)


def _on_column(
    kernel: _native.Kernel, column: Any, spans: bool, first: bool, progress: Progress
) -> pa.Array:
    def lists_of(content: Content, fail: Fail) -> Any:
        texts = content.as_text(fail)
        return each(kernel, texts, fail, spans=spans, keep_going=False, progress=progress)

    return over_column(column, lists_of, first=first, takes_lists=not spans)


def over_column(
    column: Any, lists_of: Callable[[Content, Fail], Any], *, first: bool, takes_lists: bool = True
) -> pa.Array:
    """A list for each row of a user's column, or its `first` item. A row may be a list itself."""
    fail, read = convert.raising_for(column), convert.read(column)
    if takes_lists and convert.has_lists(read):
        array = convert.to_arrow(read, fail)
        values = Values.of(array)
        lists = lists_of(Content(values.items, None), values.by_row(fail))
        return values.expanded(lists).as_lists(columns.valid(array)).chunk(0)
    lists = lists_of(Content.borrowed(read, convert.name_of(column), fail), fail)
    lists = columns.whole(columns.as_arrow(lists, columns.TEXTS))
    return columns.firsts(lists) if first else lists
