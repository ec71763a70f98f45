"""Keeps what goes wrong inside a library or a user's function to the row that it was given."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar

from .errors import MACHINE_FAULT, Fail, InternalError, RubricateError, SetupError

P = ParamSpec("P")
T = TypeVar("T")

ENDS_THE_WORK = (KeyboardInterrupt, SystemExit, SetupError)
"""No row is at fault for these."""
MAX_CAUSE_LENGTH = 500


def guarded(
    fail: Fail, row: int, doing: str, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs
) -> T | None:
    """The result of `work`, or None after failing `row`. `doing` names the work in the cause."""
    try:
        return work(*args, **kwargs)
    except BaseException as error:
        fail(row, cause_of(error, doing))
    return None


def cause_of(error: BaseException, doing: str) -> str:
    """Raises what ends the work again. A panic in a library's Rust code is no `Exception`."""
    if isinstance(error, ENDS_THE_WORK):
        raise error
    if isinstance(error, RubricateError | InternalError):
        return str(error)
    if isinstance(error, MemoryError):
        return f"{MACHINE_FAULT}: {doing} ran out of memory; free some, and try again"
    message = str(error)[:MAX_CAUSE_LENGTH].encode(errors="replace").decode()
    return f"{doing} raised {type(error).__name__}: {message}"
