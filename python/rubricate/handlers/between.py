"""Extraction between markers."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Self

import pydantic

from .. import _native
from ..base.options import (
    Charset,
    FieldName,
    OnSet,
    OptionError,
    Options,
    ReadSize,
    as_tuple,
    cached,
)
from ..base.registry import InFiles
from ..data.batch import Batch
from ..data.columns import Mask
from ..data.values import Values
from ..ops.matchers import FieldMatcher, Marker, Matcher, TextMatcher, compiled
from .base import Handler


class Pair(Options):
    """A start and an end marker, with the options of `rb.between` and the field for the values.

    With `field_matcher` it reads those fields in place of the content, and with no `to_field`
    it then writes back to each.

    >>> pairs = [rb.Pair("<dt>", "</dt>", to_field="term"), rb.Pair("(", ")", to_field="note")]
    >>> rb.TextBetween(operations=pairs)(rb.Document("<dt>Keel</dt> (noun)")).metadata
    {'term': ['Keel'], 'note': ['noun']}
    """

    start_matcher: Matcher
    end_matcher: Matcher
    to_field: FieldName = None
    on_set: OnSet = "append"
    field_matcher: FieldMatcher = None
    inclusive: bool = False
    overlap: Annotated[bool, InFiles(default=True)] = False
    ignore_case: bool = False
    first: bool = False
    clean: bool = False

    def __init__(
        self, start: Marker | None = None, end: Marker | None = None, **options: Any
    ) -> None:
        markers = {"start_matcher": start, "end_matcher": end}
        Options.__init__(self, **{k: v for k, v in markers.items() if v is not None} | options)

    @pydantic.field_validator("start_matcher", "end_matcher")
    @classmethod
    def _has_pattern(cls, matcher: TextMatcher) -> TextMatcher:
        if matcher.pattern is None:
            raise ValueError("a marker needs a pattern")
        return matcher

    def _apply(self, batch: Batch, rows: Mask, charset: str | None) -> None:
        if self.field_matcher is None:
            sources = {self.to_field: batch.source(rows, charset)}
        elif self.to_field is None:
            names = [name for name in batch.names(self.field_matcher) if batch.has_text(name)]
            sources = {name: batch.read(name).within(rows) for name in names}
        else:
            names = batch.names(self.field_matcher)
            sources = {self.to_field: Values.join(batch.read(name).within(rows) for name in names)}
        for target, texts in sources.items():
            found = batch.apply(extracting(self), texts)
            batch.write(
                str(target),
                found.firsts() if self.first else found,
                on_set=self.on_set,
                single=self.first,
                searched=texts.filled(batch.size),
            )


def markers(pair: Pair) -> tuple[_native.Matcher, _native.Matcher]:
    update = {"ignore_case": True} if pair.ignore_case else {}
    start, end = (
        compiled(m.model_copy(update=update), whole=False)
        for m in (pair.start_matcher, pair.end_matcher)
    )
    return start, end


@cached
def extracting(pair: Pair) -> _native.Kernel:
    return _native.Kernel.between(
        *markers(pair), pair.inclusive, pair.overlap, pair.first, pair.clean
    )


class TextBetween(Handler, name="TextBetweenTransformer"):
    """Stores the text between `start` and `end` in `to_field`, as `rb.between` finds it.

    For several pairs, give `operations`, a list of `rb.Pair`; each sees the fields that those
    before it wrote. `max_read_size` is accepted, and never changes the values.

    >>> handler = rb.TextBetween("<title>", "</title>", to_field="title", first=True, clean=True)
    >>> handler(rb.Document("<title>Salt &amp; tar</title>")).metadata
    {'title': ['Salt & tar']}
    """

    operations: Annotated[tuple[Pair, ...], pydantic.BeforeValidator(as_tuple), InFiles(item="op")]
    max_read_size: ReadSize = 10_000_000
    source_charset: Charset = None

    def __init__(
        self,
        start: Marker | None = None,
        end: Marker | None = None,
        *,
        to_field: str | None = None,
        on_set: str = "append",
        field_matcher: Marker | None = None,
        inclusive: bool = False,
        overlap: bool = False,
        ignore_case: bool = False,
        first: bool = False,
        clean: bool = False,
        operations: Sequence[Pair] = (),
        **options: Any,
    ) -> None:
        shared = {name: options.pop(name) for name in type(self).model_fields if name in options}
        given = locals()
        options |= {
            name: given[name]
            for name, field in Pair.model_fields.items()
            if given.get(name, field.default) != field.default
        }
        if not operations:
            operations = [Pair(start, end, **options)]
        elif stray := [*options, *(["start"] if (start, end) != (None, None) else [])]:
            raise OptionError(stray[0], "with operations, give this option to each rb.Pair")
        Options.__init__(self, operations=operations, **shared)

    @pydantic.model_validator(mode="after")
    def _has_targets(self) -> Self:
        if any(pair.to_field is None and pair.field_matcher is None for pair in self.operations):
            raise OptionError("to_field", "name the field that the values go to")
        return self

    def settings(self) -> Iterator[tuple[str, Any]]:
        own = dict(super().settings())
        if len(self.operations) == 1:
            yield from own.pop("operations")[0].settings()
        yield from own.items()

    def _apply(self, batch: Batch, rows: Mask) -> None:
        for pair in self.operations:
            pair._apply(batch, rows & batch.alive, self.source_charset)
