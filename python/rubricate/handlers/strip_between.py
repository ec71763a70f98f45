"""Removing the text between markers."""

from typing import Annotated, Any, ClassVar

import pydantic

from ..base.options import READ_SIZE, Charset, Options, ReadSize, as_tuple, given_only
from ..base.registry import InFiles
from ..data.batch import Batch
from ..data.columns import Mask
from ..ops.between import MarkerMatcher
from ..ops.editing import edit, stripping
from ..ops.matchers import FieldMatcher, Marker
from .base import ListHandler


class Stripping(Options):
    start_matcher: MarkerMatcher
    end_matcher: MarkerMatcher
    inclusive: bool = False

    def __init__(
        self, start: Marker | None = None, end: Marker | None = None, **options: Any
    ) -> None:
        super().__init__(**given_only(start=start, end=end) | options)


class StripBetween(ListHandler, name="StripBetweenTransformer"):
    """Removes the text from each `start` to the nearest `end`, in the content or in the fields that
    `field` matches. With `inclusive`, the markers go too.

    >>> rb.StripBetween(" (", ")", inclusive=True)(rb.Document("Oars (used) for sale")).content
    'Oars for sale'
    """

    entry: ClassVar = Stripping
    operations: Annotated[
        tuple[Stripping, ...], pydantic.BeforeValidator(as_tuple), InFiles(item="op")
    ]
    field_matcher: FieldMatcher = None
    max_read_size: ReadSize = READ_SIZE
    source_charset: Charset = None

    def __init__(
        self, start: Marker | None = None, end: Marker | None = None, **options: Any
    ) -> None:
        super().__init__(start, end, **options)

    def _apply(self, batch: Batch, rows: Mask) -> None:
        for pair in self.operations:
            kernel = stripping(pair.start_matcher, pair.end_matcher, inclusive=pair.inclusive)
            edit(kernel, self.field_matcher, batch, rows & batch.outcomes.kept, self.source_charset)
