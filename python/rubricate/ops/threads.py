"""How many threads work on a column."""

from collections.abc import Iterator
from contextlib import contextmanager
from numbers import Integral

from .. import _native
from ..base.errors import RubricateError, brief

MAX_THREADS = 1024


def set_threads(count: int | None = None) -> None:
    """Use `count` threads from now on; None means every core that the process may use.

    >>> rb.set_threads(1)
    >>> rb.get_threads()
    1
    >>> rb.set_threads(None)
    """
    is_whole = isinstance(count, Integral) and not isinstance(count, bool)
    if count is not None and not (is_whole and 1 <= count <= MAX_THREADS):
        raise RubricateError(
            f"set_threads: got {brief(count)}; give 1 to {MAX_THREADS}, or None for all"
        )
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
