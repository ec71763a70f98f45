"""Patterns for markers, field names and values."""

import re
from typing import Annotated, Any, Literal, Self

import pydantic

from .. import _native
from ..base.errors import Fail, RubricateError, brief, require, suggestion
from ..base.options import ANY_CASE, OnSet, OptionError, Options, cached
from ..base.registry import InFiles
from ..data import columns
from ..data.batch import Batch
from ..data.columns import Column, Mask
from ..data.native import each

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
    """With `partial`, `Replace` and `Rename` change every match and not just the first."""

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

    def _matches_each(self, texts: Column, fail: Fail) -> Mask:
        """A missing text never matches."""
        present = columns.valid(texts)
        if self.pattern is None:
            found = present
        else:
            hits = each(_tester(self), texts, fail, spans=True)
            found = columns.non_empty(hits)
        return present & (~found if self.negate_matches else found)

    def _fields_of(self, batch: Batch) -> list[str]:
        """The fields that this chooses. The content is one only when named outright."""
        content = batch.input.content_name
        names = (name for name in batch.readable_names() if name != content or name == self.pattern)
        outright = batch.fields.unlisted & {self.pattern}.difference(batch.fields.deleted)
        return [name for name in dict.fromkeys([*names, *outright]) if self.matches(name)]

    def _inputs_of(self, batch: Batch, target: str | None, on_set: OnSet) -> list[str]:
        """The same for a step that stores in `target`, which a missing column must not empty."""
        names, fields = self._fields_of(batch), batch.fields
        if not fields.replaces(on_set) or not all(map(fields.is_loose, names)):
            return names
        has_target = target is not None and target in batch.input
        if fields.loose is not None:  # The data may name the field, so its absence is no mistake.
            if has_target:
                fields.spared.add(target)
        elif has_target or self._shortest() == self.pattern:
            hint = suggestion(self.pattern, fields.names())
            raise RubricateError(f"field: there is no column {self.pattern!r}; {hint}")
        return names


@cached
def compiled(matcher: TextMatcher, *, whole: bool) -> _native.Matcher:
    return _native.Matcher(matcher, whole)


@cached
def _tester(matcher: TextMatcher) -> _native.Kernel:
    return _native.Kernel.test(compiled(matcher, whole=not matcher.partial))


def _inline_flags(pattern: Any) -> str:
    """A compiled pattern's flags as syntax, so that its text alone says what it means."""
    letters = "".join(letter for letter, flag in _SHARED_FLAGS.items() if pattern.flags & flag)
    version = ""
    if not isinstance(pattern, re.Pattern):
        version, own_letters = _regex_flags(pattern.flags)
        letters += own_letters
    elif pattern.flags & re.ASCII:
        letters += "a"
    return f"{version}(?{letters})" if letters else version


def _regex_flags(flags: int) -> tuple[str, str]:
    """The version and the letters for what only the `regex` module has."""
    regex = require("regex", "regex", "regex")
    for name in _UNSUPPORTED_FLAGS:
        if flags & getattr(regex, name):
            raise ValueError(f"the flag regex.{name} is not supported; compile without it")
    letters = "a" if flags & regex.ASCII else ""
    if flags & regex.FULLCASE:
        letters += "f"
    elif flags & regex.V1:
        letters += "-f"
    return "(?V1)" if flags & regex.V1 else "(?V0)", letters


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
