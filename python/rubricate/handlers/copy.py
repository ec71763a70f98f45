"""Copies of fields."""

from typing import Annotated, Any, ClassVar

import pydantic

from ..base.options import Charset, NeededName, OnSet, Options, as_tuple, given_only
from ..base.registry import InFiles
from ..data import columns
from ..data.batch import Batch
from ..data.columns import Mask
from ..ops.matchers import FieldMatcher, Marker
from .base import ListHandler


class Copying(Options):
    field_matcher: FieldMatcher = None
    to_field: NeededName
    on_set: OnSet = None

    def __init__(
        self, field: Marker | None = None, to_field: str | None = None, **options: Any
    ) -> None:
        super().__init__(**given_only(field=field, to_field=to_field) | options)


class Copy(ListHandler, name="CopyTransformer"):
    """Copies the values of the fields that `field` matches to `to_field`. Without `field`, it
    copies the content.

    >>> rb.Copy("document.reference", "url")(rb.Document(reference="a.html")).metadata
    {'url': ['a.html']}
    """

    entry: ClassVar = Copying
    operations: Annotated[
        tuple[Copying, ...], pydantic.BeforeValidator(as_tuple), InFiles(item="op")
    ]
    on_set: OnSet = None
    source_charset: Charset = None

    def __init__(
        self, field: Marker | None = None, to_field: str | None = None, **options: Any
    ) -> None:
        super().__init__(field, to_field, **options)

    def _apply(self, batch: Batch, rows: Mask) -> None:
        for copying in self.operations:
            on_set = copying.on_set or self.on_set
            if copying.field_matcher is None:
                texts = batch.texts(rows, self.source_charset)
                values, single, copied = texts.keep(columns.valid(texts.items)), True, None
            else:
                names = copying.field_matcher._inputs_of(batch, copying.to_field, on_set)
                values = batch.read_all(names, rows, typed=True)
                single, copied = batch.fields.are_single(names), batch.fields.column_behind(names)
            batch.fields.set(
                copying.to_field, values, rows, on_set=on_set, single=single, copied=copied
            )
