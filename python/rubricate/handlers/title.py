"""The title generator."""

from typing import Annotated

import numpy as np
import pydantic

from ..base.options import Charset, FieldName, OnSet
from ..data.batch import Batch
from ..data.columns import Mask
from ..data.content import Content
from ..data.values import Values
from ..formats.reading import Reader, texts_in
from ..formats.titles import Titled, for_titles
from ..ops.matchers import FieldMatcher
from ..ops.title import TitleOptions
from .base import Handler

DEFAULT_FIELD = "document.generatedTitle"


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

    >>> handler = rb.TitleGenerator(to_field="title", detect_heading=True)
    >>> handler(rb.Document("# Harbour dues\\n\\nThey rise in May.")).metadata
    {'title': ['Harbour dues']}
    """

    source_charset: Charset = None
    source_to_field: FieldName = None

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
        fail, kept = places.by_row(batch.fail), batch.outcomes.kept
        titles = places.expanded(titled.titles(self, fail, progress=batch.progress)).within(kept)
        fields, searched = batch.fields, places.filled(batch.size) & kept
        if self.on_set == "optional":
            fields.forget_blanks(self.to_field, titles.filled(batch.size))
        if self.source_to_field:
            sources = places.expanded(titled.sources(self, fail)).within(kept)
            if self.on_set == "optional" and self.to_field in fields:
                sources = sources.within(~fields.values(self.to_field).filled(batch.size))
        fields.set(
            self.to_field, titles, rows, on_set=self.on_set, single=single, searched=searched
        )
        if self.source_to_field:
            fields.set(
                self.source_to_field,
                sources,
                rows,
                on_set=self.on_set,
                single=single,
                searched=searched,
            )

    def _of_content(self, batch: Batch, rows: Mask) -> tuple[Values, Titled]:
        texts, stated = texts_in(batch, rows, for_titles(self), self.source_charset)
        return Values(np.arange(batch.size), texts), Titled(texts, stated)

    def _of_values(self, batch: Batch, values: Values) -> tuple[Values, Titled]:
        """A field may hold a piece of a page."""
        reader = Reader(for_titles(self), values.by_row(batch.fail))
        return values, Titled.read(reader, Content(values.items, None))
