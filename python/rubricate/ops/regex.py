"""A regular expression with Java's flags, and the groups that it finds."""

from typing import Annotated, Literal, Self

import pydantic

from .. import _native
from ..base.options import ANY_CASE, Options, cached
from ..base.registry import InFiles
from .matchers import TextMatcher, compiled, to_matcher
from .templates import group_number

_LETTERS = {"dot_all": "s", "multiline": "m", "comments": "x"}
_JAVA_LETTERS = {"unix_lines": "d", "unicode_case": "u", "unicode_character_class": "U"}


class Expression(Options):
    """Norconex's `Regex`. Unlike in a `TextMatcher`, `.` takes line breaks only with `dot_all`."""

    pattern: Annotated[str, pydantic.Field(min_length=1), InFiles(keeps_space=True)]
    dialect: Annotated[Literal["java", "python"], ANY_CASE] = "java"
    ignore_case: bool = False
    ignore_diacritic: bool = False
    dot_all: bool = False
    multiline: bool = False
    comments: bool = False
    literal: bool = False
    unix_lines: bool = False
    unicode_case: bool = False
    unicode_character_class: bool = False
    trim: bool = False
    match_empty: bool = False

    @pydantic.model_validator(mode="after")
    def _compiles(self) -> Self:
        self._matcher()
        return self

    def _matcher(self) -> TextMatcher:
        return TextMatcher(
            self.pattern if self.literal else self._with_flags(),
            method="basic" if self.literal else "regex",
            dialect=self.dialect,
            ignore_case=self.ignore_case,
            ignore_diacritic=self.ignore_diacritic,
            trim=self.trim,
            match_empty=self.match_empty,
        )

    def _with_flags(self) -> str:
        is_java = self.dialect == "java"
        known = _LETTERS | _JAVA_LETTERS if is_java else _LETTERS
        letters = "".join(letter for option, letter in known.items() if getattr(self, option))
        if is_java and not self.dot_all:
            letters += "-s"
        if not letters:
            return self.pattern
        # The `regex` package's version must come first.
        version = self.pattern[:5] if self.pattern.startswith(("(?V0)", "(?V1)")) else ""
        return f"{version}(?{letters}){self.pattern.removeprefix(version)}"

    def _names(self) -> list[str]:
        names = compiled(self._matcher(), whole=False).group_names()
        return list(dict.fromkeys(filter(None, names)))

    def _number_of(self, group: int | str) -> int:
        names = compiled(self._matcher(), whole=False).group_names()
        return group_number(group, names, repr(group))


def to_expression(value: object) -> object:
    """A string is Java's, as in a file, and a compiled pattern is Python's."""
    if isinstance(value, str):
        return {"pattern": value}
    if isinstance(value, Expression | dict):
        return value
    matcher = to_matcher(value)
    if not isinstance(matcher, TextMatcher) or matcher.method != "regex":
        raise ValueError("give a regular expression, as a str or compiled")
    shared = {"pattern", "dialect", "ignore_case", "ignore_diacritic", "trim", "match_empty"}
    return matcher.model_dump(include=shared) | {"dot_all": matcher.dialect == "java"}


@cached
def capturing(
    expression: Expression, value: int | str, name: int | str | None, *, first: bool
) -> _native.Kernel:
    """Gives the group `value` of each match. With `name`, that group comes before each value."""
    return _native.Kernel.groups(
        compiled(expression._matcher(), whole=False),
        expression._number_of(value),
        None if name is None else expression._number_of(name),
        first,
    )


@cached
def capturing_named(expression: Expression, first: bool) -> _native.Kernel:
    """For each match and named group: a string that is blank if it took no part, and its value."""
    numbers = list(map(expression._number_of, expression._names()))
    return _native.Kernel.named_groups(compiled(expression._matcher(), whole=False), numbers, first)
