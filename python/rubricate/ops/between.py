"""The text between markers."""

from typing import Annotated, Any, ClassVar, Self

import pydantic

from .. import _native
from ..base.options import NEEDED, OptionError, PositionalOptions, cached
from ..base.registry import InFiles
from .matchers import Matcher, TextMatcher, compiled

PICKS = ("first", "last", "longest")
MARKERS = ("start_matcher", "end_matcher")


def _not_empty(marker: object) -> object:
    if isinstance(marker, str) and not marker:
        raise ValueError(
            "a marker cannot be empty; the start of the text is re.compile('^'), and its end "
            "is None or re.compile(r'\\Z')"
        )
    return marker


def _with_pattern(matcher: TextMatcher) -> TextMatcher:
    if matcher.pattern is None:
        raise ValueError("a marker needs a pattern")
    return matcher


MarkerMatcher = Annotated[
    Matcher, pydantic.BeforeValidator(_not_empty), pydantic.AfterValidator(_with_pattern)
]


class BetweenOptions(PositionalOptions):
    positional: ClassVar = ("inclusive", "overlap", "ignore_case", "first")

    start_matcher: MarkerMatcher
    end_matcher: MarkerMatcher | None = None
    inclusive: bool = False
    overlap: Annotated[bool, InFiles(default=True)] = False
    ignore_case: bool = False
    first: bool = False
    last: bool = False
    longest: bool = False
    nearest: bool = False
    or_end: bool = False
    strip: bool = False
    clean: bool = False

    @pydantic.model_validator(mode="before")
    @classmethod
    def _none_is_the_end(cls, options: Any) -> Any:
        """An end that is only left out may have been forgotten."""
        is_none = isinstance(options, dict) and options.get("end_matcher", ...) is None
        return options | {"or_end": True} if is_none else options

    @pydantic.model_validator(mode="after")
    def _is_whole(self) -> Self:
        if self.end_matcher is None and not self.or_end:
            raise OptionError("end_matcher", f"{NEEDED}, unless values go to the end of the text")
        if len(picks := [name for name in PICKS if getattr(self, name)]) > 1:
            raise OptionError(picks[1], f"this and {picks[0]} each pick one value; give only one")
        return self

    def _picks_one(self) -> bool:
        return self.first or self.last or self.longest


def markers(options: BetweenOptions) -> tuple[_native.Matcher, _native.Matcher | None]:
    def marker(matcher: TextMatcher) -> _native.Matcher:
        update = {"ignore_case": True} if options.ignore_case else {}
        return compiled(matcher.model_copy(update=update), whole=False)

    end = options.end_matcher
    return marker(options.start_matcher), None if end is None else marker(end)


@cached
def extracting(options: BetweenOptions) -> _native.Kernel:
    return _native.Kernel.between(*markers(options), options)
