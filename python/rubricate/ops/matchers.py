"""Patterns for markers, field names and values."""

import re
from typing import Annotated, Any, Literal, Self

import pyarrow as pa
import pyarrow.compute as pc
import pydantic

from .. import _native
from ..base.errors import Fail, RubricateError, brief, fail_at_row
from ..base.options import ANY_CASE, OptionError, Options, cached
from ..base.registry import InFiles
from ..data import columns
from ..data.columns import Mask

_SHARED_FLAGS = {"i": re.IGNORECASE, "m": re.MULTILINE, "s": re.DOTALL, "x": re.VERBOSE}
_UNSUPPORTED_FLAGS = ("LOCALE", "REVERSE", "WORD", "POSIX", "BESTMATCH", "ENHANCEMATCH")


class TextMatcher(Options):
    """A pattern and the way to read it, as in Norconex.

    `method` is "basic" (literal), "csv", "wildcard" or "regex". A regex means what it means in
    Java 21, with `.` matching line breaks, unless `dialect="python"`. A name or value must match
    as a whole unless `partial`; a marker matches anywhere. No pattern matches everything.

    >>> heading = rb.TextMatcher("<h?>", method="wildcard", ignore_case=True)
    >>> rb.between("<H1>Tides</h1>", heading, "<")
    ['Tides']
    >>> rb.TextMatcher("fr, de", method="csv").matches("de")
    True
    """

    pattern: Annotated[str | None, InFiles(keeps_space=True)] = None
    method: Annotated[Literal["basic", "csv", "wildcard", "regex"], ANY_CASE] = "basic"
    dialect: Annotated[Literal["java", "python"], ANY_CASE] = "java"
    ignore_case: bool = False
    ignore_diacritic: bool = False
    partial: bool = False
    trim: bool = False
    match_empty: bool = False
    negate_matches: bool = False
    replace_all: bool = False
    """Accepted for Norconex's sake; none of our handlers replaces text."""

    def __init__(self, pattern: str | None = None, **options: Any) -> None:
        super().__init__(pattern=pattern, **options)

    @pydantic.model_validator(mode="after")
    def _compiles(self) -> Self:
        try:
            if self.pattern is not None:
                compiled(self, whole=False)
        except RubricateError as error:
            raise OptionError("pattern", f"{brief(self.pattern)}: {error}") from None
        return self

    def _shortest(self) -> object:
        return self.pattern if list(dict(self.settings())) == ["pattern"] else self

    def matches(self, text: str) -> bool:
        """Whether a field name or value matches."""
        found = self.pattern is None or bool(_tester(self).one(text, spans=True))
        return found != self.negate_matches

    def _matches_each(self, texts: pa.ChunkedArray, fail: Fail = fail_at_row) -> Mask:
        """A missing text never matches."""
        present = columns.valid(texts)
        if self.pattern is None:
            return present & (not self.negate_matches)
        hits, failures = _tester(self).column(texts, spans=True, keep_going=True)
        for failure in failures:
            fail(*failure)
        found = columns.as_mask(pc.list_value_length(pa.array(hits)).fill_null(0))
        return present & (~found if self.negate_matches else found)


@cached
def compiled(matcher: TextMatcher, *, whole: bool) -> _native.Matcher:
    return _native.Matcher(matcher, whole)


@cached
def _tester(matcher: TextMatcher) -> _native.Kernel:
    return _native.Kernel.test(compiled(matcher, whole=not matcher.partial))


def _inline_flags(pattern: Any) -> str:
    """A compiled pattern's flags as syntax, so that its text alone says what it means."""
    letters = "".join(letter for letter, flag in _SHARED_FLAGS.items() if pattern.flags & flag)
    if isinstance(pattern, re.Pattern):
        letters += "a" * bool(pattern.flags & re.ASCII)
        return f"(?{letters})" if letters else ""
    import regex

    for name in _UNSUPPORTED_FLAGS:
        if pattern.flags & getattr(regex, name):
            raise ValueError(f"the flag regex.{name} is not supported; compile without it")
    letters += "a" * bool(pattern.flags & regex.ASCII)
    letters += "f" if pattern.flags & regex.FULLCASE else "-f" * bool(pattern.flags & regex.V1)
    return f"(?V{int(bool(pattern.flags & regex.V1))})" + (f"(?{letters})" if letters else "")


def to_matcher(value: object) -> object:
    """A string is literal, and a compiled pattern is Python's."""
    if isinstance(value, str):
        return TextMatcher(value)
    if type(value).__name__ == "Pattern" and hasattr(value, "flags"):
        source = getattr(value, "pattern", None)
        if not isinstance(source, str):
            raise ValueError(f"{brief(value)} matches bytes; compile it from a str")
        return TextMatcher(_inline_flags(value) + source, method="regex", dialect="python")
    if value is None or isinstance(value, TextMatcher | dict):
        return value
    raise ValueError(f"got {brief(value)}; give a str, a compiled pattern or a TextMatcher")


def _unless_empty(matcher: TextMatcher | None) -> TextMatcher | None:
    return matcher if matcher and matcher.pattern else None


Matcher = Annotated[TextMatcher, pydantic.BeforeValidator(to_matcher)]
FieldMatcher = Annotated[
    TextMatcher | None, pydantic.BeforeValidator(to_matcher), pydantic.AfterValidator(_unless_empty)
]
"""Chooses fields. None, or no pattern, chooses the content instead."""
Marker = str | re.Pattern[str] | TextMatcher
