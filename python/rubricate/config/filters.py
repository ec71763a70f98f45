"""Norconex 3's filters, which become `Reject` and `Include` steps."""

from abc import abstractmethod
from typing import Annotated, Literal

import pydantic

from ..base.options import ANY_CASE, READ_SIZE, Charset, NeededName, Options, ReadSize
from ..base.registry import InFiles
from ..handlers import Handler, Include, Reject
from ..handlers.conditions import (
    AnyOf,
    BlankCondition,
    Condition,
    Conditions,
    NoneOf,
    ReferenceCondition,
    TextCondition,
)
from ..ops.matchers import FieldMatcher, Matcher, TextMatcher
from .norconex3 import Version3, matching_empty


class Filter(Options):
    label: str | None = None
    restrict_to: Annotated[Conditions, InFiles(repeats=True)] = ()

    @abstractmethod
    def step(self) -> Handler: ...

    def _name(self) -> str:
        return self.label or type(self).__name__


class RejectFilter(Filter):
    def step(self) -> Handler:
        return Reject(self.restrict_to, label=self._name())


class _Matching(Filter):
    on_match: Annotated[Literal["include", "exclude"], ANY_CASE] = "include"

    @abstractmethod
    def _test(self) -> Condition: ...

    def step(self) -> Handler:
        test, only = self._test(), self.restrict_to
        if self.on_match == "exclude":
            return Reject(AnyOf(*only) & test if only else test, label=self._name())
        # A document that the filter is not meant for counts as a match.
        return Include(NoneOf(*only) | test if only else test, label=self._name())


class _ReadingContent(Options):
    """Conditions read all of the content, in the charset that it declares or is found to have."""

    max_read_size: ReadSize = READ_SIZE
    source_charset: Charset = None


class TextFilter(_ReadingContent, _Matching):
    field_matcher: FieldMatcher = None
    value_matcher: Matcher = pydantic.Field(default_factory=TextMatcher)

    def _test(self) -> Condition:
        test = TextCondition(self.field_matcher, self.value_matcher)
        return test if self.field_matcher is None else Version3().on_fields(test)


class ReferenceFilter(_Matching):
    value_matcher: Matcher = pydantic.Field(default_factory=TextMatcher)

    def _test(self) -> Condition:
        return ReferenceCondition(self.value_matcher)


class EmptyFilter(_Matching):
    field_matcher: FieldMatcher = None

    def _test(self) -> Condition:
        return BlankCondition(self.field_matcher, match_any_field=self.field_matcher is not None)


class _WithRegex(_Matching):
    regex: NeededName
    case_sensitive: bool = False

    def _matcher(self) -> TextMatcher:
        matcher = TextMatcher(self.regex, method="regex", ignore_case=not self.case_sensitive)
        return matching_empty(matcher)


class RegexMetadataFilter(_WithRegex):
    field: NeededName

    def _test(self) -> Condition:
        return TextCondition(self.field, self._matcher())


class RegexContentFilter(_ReadingContent, _WithRegex):
    def _test(self) -> Condition:
        return TextCondition(None, self._matcher())


class RegexReferenceFilter(_WithRegex):
    def _test(self) -> Condition:
        return ReferenceCondition(self._matcher())


FILTERS: dict[str, type[Filter]] = {
    kind.__name__: kind
    for kind in (
        EmptyFilter,
        ReferenceFilter,
        RegexContentFilter,
        RegexMetadataFilter,
        RegexReferenceFilter,
        RejectFilter,
        TextFilter,
    )
}
