"""Passages, as a field."""

from typing import Any

import numpy as np

from ..base.options import Charset, FieldName, NeededName, OnSet, Options
from ..data.batch import Batch
from ..data.columns import Column, Mask
from ..data.content import Content, Stated
from ..data.values import Values
from ..formats.reading import Reader, texts_in
from ..formats.requests import Request
from ..ops.passages import PassageOptions, cut, in_arrow
from .base import Handler


class _Fields(Handler):
    """A class of its own, so that these options are shown first."""

    to_field: NeededName = "passages"
    on_set: OnSet = None
    from_field: FieldName = None


class Passages(PassageOptions, _Fields, name="PassagesTransformer"):
    """Stores the passages of each document, as `rb.passages` gives them.

    After `Parse` it cuts that step's text, and otherwise reads the content itself, or `field`.
    A table gets lists of structs, and a document the texts.

    >>> rb.Passages("passages", max_length=12)(rb.Document("Dues rise. Boats pay.")).metadata
    {'passages': ['Dues rise.', 'Boats pay.']}
    """

    source_charset: Charset = None

    def __init__(self, to_field: str = "passages", **options: Any) -> None:
        Options.__init__(self, to_field=to_field, **options)

    def _apply(self, batch: Batch, rows: Mask) -> None:
        texts, stated = self._texts(batch, rows)
        lists = in_arrow(cut(texts, stated.outline, self.max_length, batch.fail, batch.progress))
        kept = batch.outcomes.kept
        batch.fields.set(
            self.to_field,
            Values.of(lists).within(kept),
            rows,
            on_set=self.on_set,
            single=False,
            searched=Values(np.arange(batch.size), texts).filled(batch.size) & kept,
        )

    def _texts(self, batch: Batch, rows: Mask) -> tuple[Column, Stated]:
        request = Request(self.main_content)
        if self.from_field is None:
            return texts_in(batch, rows, request, self.source_charset)
        values = batch.read(self.from_field).within(rows).as_column(batch.size)
        readings = Reader(request, batch.fail).read(Content(values, None), rows)
        return readings.column("text", batch.size), readings.stated()
