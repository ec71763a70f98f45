"""Runs a native operation on a text or on a column of any kind."""

from collections.abc import Iterator
from contextlib import contextmanager
from types import NoneType
from typing import Any

import pandas as pd
import pyarrow as pa

from .. import _native
from ..base.errors import Fail, RubricateError, brief
from ..base.progress import Progress
from ..data import columns
from ..data.content import Content
from ..data.decoding import decode
from ..data.values import Values


def set_threads(count: int | None = None) -> None:
    """Use `count` threads from now on; None means every core that the process may use.

    >>> rb.set_threads(1)
    >>> rb.get_threads()
    1
    >>> rb.set_threads(None)
    """
    if count is not None and (not pd.api.types.is_integer(count) or not 1 <= count <= 1024):
        raise RubricateError(f"set_threads: got {brief(count)}; give 1 to 1024, or None for all")
    _native.set_threads(int(count or 0))


def get_threads() -> int:
    """The number of threads that work on a column.

    >>> rb.get_threads() >= 1
    True
    """
    return _native.get_threads()


@contextmanager
def on_this_thread() -> Iterator[None]:
    """For a task of a scheduler that already gives every core a task."""
    before = _native.set_serial(True)
    try:
        yield
    finally:
        _native.set_serial(before)


def one_text(text: object) -> str:
    """For the displays, which show one document. Binary data has no text."""
    if not isinstance(text, str | bytes):
        raise RubricateError(f"got {brief(text)}; pass one text, such as df.text.iloc[0]")
    return text if isinstance(text, str) else decode(text) or ""


def texts_of(column: Any, fail: Fail) -> pa.ChunkedArray:
    return Content.of(column, name_of(column), fail).as_text(fail)


def name_of(column: Any) -> str:
    name = getattr(column, "name", None)
    return "the column" if name is None or name == "" else f"column {name!r}"


def raising_for(column: Any) -> Fail:
    """Names a failed row by its label if the column has labels."""

    def fail(row: int, cause: str) -> None:
        label = column.index[row : row + 1].tolist()[0] if isinstance(column, pd.Series) else row
        raise RubricateError(f"{name_of(column)}, row {label!r}: {cause}")

    return fail


def run(kernel: _native.Kernel, texts: Any, label: str, spans: bool, fail: Fail) -> pa.Array:
    with Progress(label) as progress:
        lists, failures = kernel.column(texts, spans, False, progress)
    if failures:
        fail(*min(failures))
    return pa.array(lists)


def apply(
    kernel: _native.Kernel,
    text: Any,
    label: str,
    *,
    spans: bool = False,
    first: bool = False,
    dtype_backend: str | None = None,
) -> Any:
    """The kernel's results in the shape of `text`. With `first`, a value in place of a list."""
    if isinstance(text, str):
        found = kernel.one(text, spans)
        return (found[0] if found else None) if first else found
    if isinstance(text, bytes):
        return apply(kernel, decode(text), label, spans=spans, first=first)
    if columns.is_missing(text):
        return None
    columns.check_backend(dtype_backend)
    fail = raising_for(text)
    texts = columns.python_objects(text)
    if texts is None or not set(map(type, texts)) <= {str, NoneType}:
        array = columns.to_arrow(text, fail)
        if columns.is_list(array.type) and not spans and columns.holds_text(array.type):
            values = Values.of(array)
            each = values.expanded(run(kernel, values.strings, label, False, values.by_row(fail)))
            return columns.like(text, each.as_lists(columns.valid(array)), dtype_backend)
        texts = Content.of(
            text if texts and array.type == columns.BYTES else array, name_of(text), fail
        ).as_text(fail)
    lists = run(kernel, texts, label, spans, fail)
    result = columns.firsts(lists) if first else lists
    return columns.like(text, result, dtype_backend)
