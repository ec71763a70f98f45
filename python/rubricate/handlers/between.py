"""Extraction between markers."""

from types import EllipsisType
from typing import Annotated, Any, ClassVar, Self

import pydantic

from ..base.options import (
    READ_SIZE,
    Charset,
    FieldName,
    OnSet,
    OptionError,
    Options,
    ReadSize,
    as_tuple,
    given_only,
)
from ..base.registry import InFiles
from ..data.batch import Batch
from ..data.columns import Mask
from ..data.fields import NamedBy
from ..data.values import Values
from ..formats.searching import searchable_in
from ..ops.between import BetweenOptions, extracting
from ..ops.kernels import find
from ..ops.matchers import FieldMatcher, Marker
from .base import ListHandler


def _given(start: Marker | None, end: Marker | EllipsisType | None) -> dict[str, Any]:
    """None is an end too: that of the text."""
    return given_only(start=start) | ({} if end is ... else {"end": end})


class Pair(BetweenOptions):
    """A start and an end marker, with the options of `rb.between` and the field for the values.

    With `field` it reads those fields in place of the content, and with no `to_field`
    it then writes back to each.

    >>> pairs = [rb.Pair("<dt>", "</dt>", to_field="term"), rb.Pair("(", ")", to_field="note")]
    >>> rb.TextBetween(operations=pairs)(rb.Document("<dt>Keel</dt> (noun)")).metadata
    {'term': ['Keel'], 'note': ['noun']}
    """

    to_field: FieldName = None
    on_set: OnSet = None
    field_matcher: FieldMatcher = None

    def __init__(
        self, start: Marker | None = None, end: Marker | EllipsisType | None = ..., **options: Any
    ) -> None:
        Options.__init__(self, **_given(start, end), **options)

    def _sources(self, batch: Batch, rows: Mask, charset: str | None) -> dict[str, Values]:
        """The texts to search, by the field that their values go to."""
        if self.field_matcher is None:
            return {str(self.to_field): batch.texts(rows, charset, searchable_in)}
        names = self.field_matcher._inputs_of(batch, self.to_field, self.on_set)
        if self.to_field is None:
            return {
                name: batch.read(name).within(rows) for name in names if batch.fields.has_text(name)
            }
        return {self.to_field: batch.read_all(names, rows)}

    def _apply(self, batch: Batch, rows: Mask, charset: str | None) -> None:
        for target, texts in self._sources(batch, rows, charset).items():
            found = find(extracting(self), texts, batch)
            batch.fields.set(
                target,
                found.firsts() if self._picks_one() else found,
                rows,
                on_set=self.on_set,
                single=self._picks_one(),
                named_by=NamedBy.DATA if self.to_field is None else NamedBy.USER,
                searched=texts.filled(batch.size) & batch.outcomes.kept,
            )


class TextBetween(ListHandler, name="TextBetweenTransformer"):
    """Stores the text between `start` and `end` in `to_field`, as `rb.between` finds it.

    For several pairs, give `operations`, a list of `rb.Pair`; each sees the fields that those
    before it wrote. `max_read_size` is accepted, and never changes the values.

    >>> handler = rb.TextBetween("<td>", "</td>", to_field="cargo", first=True, clean=True)
    >>> handler(rb.Document("<td>Salt &amp; <b>tar</b></td>")).metadata
    {'cargo': ['Salt & tar']}
    """

    entry: ClassVar = Pair
    operations: Annotated[tuple[Pair, ...], pydantic.BeforeValidator(as_tuple), InFiles(item="op")]
    max_read_size: ReadSize = READ_SIZE
    source_charset: Charset = None

    def __init__(
        self, start: Marker | None = None, end: Marker | EllipsisType | None = ..., **options: Any
    ) -> None:
        super().__init__(**_given(start, end), **options)

    @pydantic.model_validator(mode="after")
    def _has_targets(self) -> Self:
        if any(pair.to_field is None and pair.field_matcher is None for pair in self.operations):
            raise OptionError("to_field", "name the field that the values go to")
        return self

    def _apply(self, batch: Batch, rows: Mask) -> None:
        for pair in self.operations:
            pair._apply(batch, rows & batch.outcomes.kept, self.source_charset)
