"""The title generator."""

from typing import Annotated

import pydantic

from ..base.options import Charset, FieldName, OnSet
from ..data.batch import Batch
from ..data.columns import Mask
from ..data.values import Values
from ..ops.kernels import find
from ..ops.matchers import FieldMatcher
from ..ops.title import TitleOptions, titling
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
    """Gives each document a title in its own words; the options are those of `rb.title`.

    It reads the content, or the first value of `from_field`, or each value of the fields that
    `field_matcher` chooses. With `on_set="optional"`, a blank title counts as missing.

    >>> handler = rb.TitleGenerator(to_field="title", detect_heading=True)
    >>> handler(rb.Document("# Harbour dues\\n\\nThey rise in May.")).metadata
    {'title': ['Harbour dues']}
    """

    source_charset: Charset = None

    def _apply(self, batch: Batch, rows: Mask) -> None:
        single = True
        if self.field_matcher:
            names = self.field_matcher._fields_of(batch)
            texts = Values.join(batch.read(name).within(rows) for name in names)
            single = len(names) < 2 and all(map(batch.fields.is_single, names))
        elif self.from_field is None:
            texts = batch.texts(rows, self.source_charset)
        else:
            texts = batch.read(self.from_field).within(rows).firsts()
        titles = find(titling(self), texts, batch)
        if self.on_set == "optional":
            batch.fields.forget_blanks(self.to_field, titles.filled(batch.size))
        searched = texts.filled(batch.size) & batch.outcomes.kept
        batch.fields.set(
            self.to_field, titles, rows, on_set=self.on_set, single=single, searched=searched
        )
