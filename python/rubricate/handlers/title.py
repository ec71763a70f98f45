"""The title generator."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any, cast

import numpy as np
import pyarrow as pa
import pydantic

from ..base.options import Charset, FieldName, OnSet
from ..base.registry import InFiles
from ..data import columns
from ..data.batch import Batch
from ..data.columns import Mask, Positions
from ..data.content import Content
from ..data.values import Values
from ..formats.reading import Reader, texts_in
from ..formats.requests import Request
from ..formats.titles import FOR_TITLES, Titled, for_titles
from ..ops.matchers import FieldMatcher
from ..ops.title import TitleOptions, titler
from .base import Handler
from .function import Function, Version

DEFAULT_FIELD = "document.generatedTitle"
FALLBACK = "fallback"
FALLBACK_BELOW = 0.5
FALLBACK_BATCH = 32
_JUDGED = ("title", "source", "confidence")
Fallback = Callable[[list[str]], Any]


def _or_default(name: str) -> str:
    return name if name.strip() else DEFAULT_FIELD


class _Fields(Handler):
    """A class of its own, so that these options are shown before those of the title."""

    to_field: Annotated[str, pydantic.AfterValidator(_or_default)] = DEFAULT_FIELD
    on_set: OnSet = None
    from_field: FieldName = None
    field_matcher: FieldMatcher = None


class TitleGenerator(TitleOptions, _Fields, name="TitleGeneratorTransformer"):
    """Gives each document its headline, or a title in its own words, as `rb.title` does.

    It reads the content, or the first value of `from_field`, or each value of the fields that
    `field_matcher` chooses. With `on_set="optional"`, a blank title counts as missing.
    `source_to_field` gets where each title came from, such as "h1", "og:title" or "generated".
    `confidence_to_field` gets the chance that a reader accepts it. Below `min_confidence` there is
    no title, unless `fallback` gives one: it takes a list of texts, and returns a title or None for
    each. A run takes two fallbacks of one `version` for the same.

    >>> handler = rb.TitleGenerator(to_field="title", detect_heading=True)
    >>> handler(rb.Document("# Harbour dues\\n\\nThey rise in May.")).metadata
    {'title': ['Harbour dues']}
    """

    source_charset: Charset = None
    source_to_field: FieldName = None
    confidence_to_field: FieldName = None
    min_confidence: Annotated[float, pydantic.Field(ge=0, le=1)] | None = None
    fallback: Annotated[Fallback | None, InFiles(is_absent=True)] = None
    version: Annotated[Version, InFiles(is_absent=True)] = None

    def _apply(self, batch: Batch, rows: Mask) -> None:
        if self.field_matcher:
            names = self.field_matcher._inputs_of(batch, self.to_field, self.on_set)
            texts = batch.read_all(names, rows)
            single = batch.fields.are_single(names)
        elif self.from_field is not None:
            texts, single = batch.read(self.from_field).within(rows).firsts(), True
        else:
            texts, single = None, True
        places, titled = (
            self._of_content(batch, rows) if texts is None else self._of_values(batch, texts)
        )
        kept, fields = batch.outcomes.kept, batch.fields
        titles, *details = self._found(places, titled, batch)
        titles, searched = titles.within(kept), places.filled(batch.size) & kept
        if self.on_set == "optional":
            fields.forget_blanks(self.to_field, titles.filled(batch.size))
            if self.to_field in fields:
                kept = kept & ~fields.values(self.to_field).filled(batch.size)
        store = partial(fields.set, rows=rows, on_set=self.on_set, single=single, searched=searched)
        store(self.to_field, titles)
        for name, values in zip(
            (self.source_to_field, self.confidence_to_field), details, strict=False
        ):
            if name:
                store(name, values.within(kept))

    def _found(self, places: Values, titled: Titled, batch: Batch) -> list[Values]:
        """The titles, and if any option needs them, their sources and their confidences."""
        fail, least = places.by_row(batch.fail), self._least_confidence()
        if not (self.source_to_field or self.confidence_to_field or least):
            return [places.expanded(titled.titles(self, fail, progress=batch.progress))]
        judged = titled.judged(self, fail, progress=batch.progress)
        titles, sources, chances = (Values.of(judged.get(name, [])) for name in _JUDGED)
        numbers = columns.as_arrow(chances.items, pa.float64())
        chances, is_sure = chances._replace(items=numbers), numbers.to_numpy() >= least
        doubtful = titles.rows[~is_sure]
        titles, sources = titles.keep(is_sure), sources.keep(is_sure)
        if self.fallback is not None:
            own = self._fallen_back(doubtful, places, titled, batch)
            titles = Values.join([titles, own])
            sources = Values.join([sources, Values(own.rows, [FALLBACK] * len(own.rows))])
            chances = chances.keep(~np.isin(chances.rows, own.rows))
        return [Values(places.rows[own.rows], own.items) for own in (titles, sources, chances)]

    def _least_confidence(self) -> float:
        if self.min_confidence is None:
            return FALLBACK_BELOW if self.fallback else 0
        return self.min_confidence

    def _fallen_back(
        self, doubtful: Positions, places: Values, titled: Titled, batch: Batch
    ) -> Values:
        texts = Values.of(titled.main_texts(self))
        texts = texts.keep(np.isin(texts.rows, doubtful))
        call = Function(
            cast(Fallback, self.fallback), FALLBACK, many=False, batch_size=FALLBACK_BATCH
        )
        results = call._results(Values(places.rows[texts.rows], texts.items), batch)
        fitted = [
            titler(self).fitted(" ".join(str(own).split())) or None if own else None
            for own in results
        ]
        found = Values.of(fitted)
        return Values(texts.rows[found.rows], found.items)

    def _request(self) -> Request:
        return FOR_TITLES if self.fallback else for_titles(self)

    def _of_content(self, batch: Batch, rows: Mask) -> tuple[Values, Titled]:
        texts, stated = texts_in(batch, rows, self._request(), self.source_charset)
        return Values(np.arange(batch.size), texts), Titled(texts, stated)

    def _of_values(self, batch: Batch, values: Values) -> tuple[Values, Titled]:
        """A field may hold a piece of a page."""
        reader = Reader(self._request(), values.by_row(batch.fail))
        return values, Titled.read(reader, Content(values.items, None))
