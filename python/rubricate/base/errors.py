"""The errors that a user can cause, and the one that only we can."""

import difflib
import importlib
import re
import reprlib
from collections.abc import Callable, Iterable
from typing import Any, NoReturn

from .terminal import printable

Fail = Callable[[int, str], None]
"""Takes a row and why it failed, and either raises or records that."""

BUG = "a bug in rubricate"
"""How the cause of a failure starts if our own code panicked."""
MACHINE_FAULT = "a fault of the machine"
"""How it starts if the document is not to blame, so that a later run tries it again."""
_WORD = re.compile(r"[A-Z]?[^\W_A-Z]+|[A-Z]+(?![a-z])")
_CLOSE, _CLOSE_WORDS = 0.7, 0.65
"""How alike two names must be as a whole, and in the words that they do not share."""


class RubricateError(Exception):
    """Names the value that was wrong, its place, and the remedy.

    >>> try:
    ...     rb.title("Some text.", strategy="best")
    ... except rb.RubricateError as error:
    ...     print(error)
    strategy: got 'best', but it should be 'auto', 'sentence', 'phrase' or 'frequency'
    """


class SetupError(RubricateError):
    """A library is missing, or a process cannot start. No document is at fault, so a run ends."""


class InternalError(Exception):
    """A bug in rubricate. It is no `RubricateError`, as it does not say that the input is wrong.

    >>> issubclass(rb.InternalError, rb.RubricateError)
    False
    """


def error_for(cause: str) -> type[Exception]:
    """The type of error to raise for a row that failed with `cause`."""
    return InternalError if cause.startswith(BUG) else RubricateError


def fail_at_row(row: int, cause: str) -> NoReturn:
    raise error_for(cause)(f"row {row}: {cause}")


def brief(value: object) -> str:
    """A repr that is short enough for a message."""
    limits = reprlib.Repr()
    limits.maxstring = limits.maxother = 120
    return limits.repr(value)


def _is_close(wrong: str, name: str) -> bool:
    """A long shared word, such as Transformer, does not make two names alike."""
    ours, theirs = ([word.casefold() for word in _WORD.findall(one)] for one in (wrong, name))
    only_ours = "".join(word for word in ours if word not in theirs)
    only_theirs = "".join(word for word in theirs if word not in ours)
    if not only_ours or not only_theirs:
        return True
    return difflib.SequenceMatcher(None, only_ours, only_theirs).ratio() >= _CLOSE_WORDS


def suggestion(wrong: object, choices: Iterable[object]) -> str:
    """Either "did you mean ...?" or a list of the choices."""
    names = {str(choice).casefold(): printable(str(choice)) for choice in choices}
    for close in difflib.get_close_matches(str(wrong).casefold(), names, cutoff=_CLOSE):
        if _is_close(str(wrong), names[close]):
            return f"did you mean {names[close]}?"
    return f"choose from {', '.join(list(names.values())[:30])}" if names else "there are none"


def check_choice(option: str, value: object, *choices: object) -> None:
    if value not in choices:
        raise RubricateError(f"{option}: got {brief(value)}; {suggestion(value, choices)}")


def require(module: str, extra: str, package: str) -> Any:
    """Import an optional library."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise SetupError(
            f"this needs rubricate's {extra!r} extra ({error}); run: pip install {package}"
        ) from error
