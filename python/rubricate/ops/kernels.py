"""Runs a native operation on a text, on a user's column, or on the values of a batch."""

from collections.abc import Callable
from types import NoneType
from typing import Any

import pyarrow as pa

from .. import _native
from ..base.errors import Fail, InternalError, RubricateError, brief
from ..base.progress import Progress
from ..data import columns, convert
from ..data.batch import Batch
from ..data.columns import Column
from ..data.content import Content
from ..data.decoding import decode
from ..data.values import Values


def one_text(text: object) -> str:
    """For the displays, which show one document. Binary data has no text."""
    if not isinstance(text, str | bytes):
        raise RubricateError(f"got {brief(text)}; pass one text, such as df.text.iloc[0]")
    return text if isinstance(text, str) else decode(text) or ""


def texts_of(column: Any, fail: Fail) -> pa.ChunkedArray:
    return Content.of(column, convert.name_of(column), fail).as_text(fail)


def each(
    kernel: _native.Kernel,
    texts: Column,
    fail: Fail,
    *,
    spans: bool = False,
    keep_going: bool = True,
    progress: Callable[[float], None] | None = None,
) -> "pa.Array | list[Any]":
    """A list for each text. A lone text in Python stays out of Arrow."""
    if isinstance(texts, list) and len(texts) == 1:
        return [_one(kernel, texts[0], spans, fail)]
    return _in_arrow(kernel, texts, spans, keep_going, progress, fail)


def _one(kernel: _native.Kernel, text: str | None, spans: bool, fail: Fail) -> Any:
    try:
        return None if text is None else kernel.one(text, spans)
    except (RubricateError, InternalError) as error:
        cause = str(error)
    fail(0, cause)
    return None


def _in_arrow(
    kernel: _native.Kernel,
    texts: Column,
    spans: bool,
    keep_going: bool,
    progress: Callable[[float], None] | None,
    fail: Fail,
) -> pa.Array:
    lists, failures = kernel.column(texts, spans, keep_going, progress)
    for row, cause in sorted(failures):
        fail(row, cause)
    return pa.array(lists)


def find(kernel: _native.Kernel, texts: Values, batch: Batch) -> Values:
    """What `kernel` finds in each text, by row."""
    outcomes = batch.outcomes
    fail = texts.by_row(outcomes.fail)
    lists = each(
        kernel, texts.strings, fail, keep_going=outcomes.keep_going, progress=batch.progress
    )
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
    fail, texts = convert.raising_for(column), convert.read(column)
    # The kernel borrows Python's strings, which is cheaper than a copy in Arrow.
    if not isinstance(texts, list) or not set(map(type, texts)) <= {str, NoneType}:
        array = convert.to_arrow(texts, fail)
        if columns.is_list(array.type) and columns.holds_text(array.type) and not spans:
            values = Values.of(array)
            lists = _in_arrow(kernel, values.strings, False, False, progress, values.by_row(fail))
            return values.expanded(lists).as_lists(columns.valid(array)).chunk(0)
        may_be_mixed = array.type == columns.BYTES
        content = Content.of(texts if may_be_mixed else array, convert.name_of(column), fail)
        texts = columns.in_arrow(content.as_text(fail)) if content.raw is not None else array
    lists = _in_arrow(kernel, texts, spans, False, progress, fail)
    return columns.firsts(lists) if first else lists
