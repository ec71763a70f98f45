"""The text between markers."""

from typing import Annotated, ClassVar

import pydantic

from .. import _native
from ..base.options import PositionalOptions, cached
from ..base.registry import InFiles
from .matchers import Matcher, TextMatcher, compiled


def _with_pattern(matcher: TextMatcher) -> TextMatcher:
    if matcher.pattern is None:
        raise ValueError("a marker needs a pattern")
    return matcher


MarkerMatcher = Annotated[Matcher, pydantic.AfterValidator(_with_pattern)]


class BetweenOptions(PositionalOptions):
    positional: ClassVar = ("inclusive", "overlap", "ignore_case", "first")

    start_matcher: MarkerMatcher
    end_matcher: MarkerMatcher
    inclusive: bool = False
    overlap: Annotated[bool, InFiles(default=True)] = False
    ignore_case: bool = False
    first: bool = False
    clean: bool = False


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
