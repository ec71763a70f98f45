"""The text between markers."""

from typing import Annotated, ClassVar

import pydantic

from .. import _native
from ..base.options import PositionalOptions, cached
from ..base.registry import InFiles
from .matchers import Matcher, TextMatcher, compiled


class BetweenOptions(PositionalOptions):
    positional: ClassVar = ("inclusive", "overlap", "ignore_case", "first")

    start_matcher: Matcher
    end_matcher: Matcher
    inclusive: bool = False
    overlap: Annotated[bool, InFiles(default=True)] = False
    ignore_case: bool = False
    first: bool = False
    clean: bool = False

    @pydantic.field_validator("start_matcher", "end_matcher")
    @classmethod
    def _has_pattern(cls, matcher: TextMatcher) -> TextMatcher:
        if matcher.pattern is None:
            raise ValueError("a marker needs a pattern")
        return matcher


MARKERS = ("start_matcher", "end_matcher")


def markers(options: BetweenOptions) -> tuple[_native.Matcher, _native.Matcher]:
    update = {"ignore_case": True} if options.ignore_case else {}
    start, end = (
        compiled(matcher.model_copy(update=update), whole=False)
        for matcher in (options.start_matcher, options.end_matcher)
    )
    return start, end


@cached
def extracting(options: BetweenOptions) -> _native.Kernel:
    return _native.Kernel.between(
        *markers(options), options.inclusive, options.overlap, options.first, options.clean
    )
