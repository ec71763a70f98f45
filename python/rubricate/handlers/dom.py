"""Values that CSS selectors pick from a page."""

from typing import Annotated, Any, ClassVar, Literal

import pydantic

from ..base.errors import RubricateError
from ..base.options import ANY_CASE, Charset, FieldName, NeededName, OnSet, Options, as_tuple
from ..base.registry import InFiles
from ..data.batch import Batch
from ..data.columns import Mask
from ..ops.matchers import FieldMatcher
from .entries import ListHandler


class Selection(Options):
    selector: NeededName
    to_field: FieldName = None
    extract: str = "text"
    on_set: OnSet = None
    default_value: Annotated[str | None, InFiles(keeps_space=True)] = None
    match_blanks: bool = False
    delete: bool = False
    first: bool = False

    def __init__(self, selector: str | None = None, **options: Any) -> None:
        given = {} if selector is None else {"selector": selector}
        super().__init__(**given, **options)


class Dom(ListHandler, name="DomTransformer"):
    """Stores a value for each element that `selector` picks.

    `content_type_matcher` replaces the test for markup types. With `keep_source`, `delete` only
    hides elements from later operations.
    """

    entry: ClassVar = Selection
    operations: Annotated[
        tuple[Selection, ...], pydantic.BeforeValidator(as_tuple), InFiles(item="op")
    ]
    parser: Annotated[Literal["html", "xml"], ANY_CASE] = "html"
    field_matcher: FieldMatcher = None
    content_type_matcher: FieldMatcher = None
    keep_source: bool = False
    source_charset: Charset = None

    def __init__(self, selector: str | None = None, **options: Any) -> None:
        super().__init__(selector, **options)

    def _apply(self, batch: Batch, rows: Mask) -> None:
        raise RubricateError("Dom can be read and written, but does not run yet")
