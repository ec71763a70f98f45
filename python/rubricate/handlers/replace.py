"""Replacing what a pattern matches."""

from typing import Annotated, Any, ClassVar, Self

import pydantic

from ..base.options import (
    NEEDED,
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
from ..ops.editing import check_template, edit, replacing
from ..ops.kernels import find
from ..ops.matchers import FieldMatcher, Marker, Matcher, TextMatcher, to_matcher
from .base import ListHandler


def _everywhere(pattern: object) -> object:
    """A string or a compiled pattern is replaced wherever it is, as Python's own functions do."""
    if isinstance(pattern, TextMatcher | dict):
        return pattern
    try:
        matcher: Any = to_matcher(pattern)
    except ValueError as error:
        raise OptionError("pattern", getattr(error, "problem", str(error))) from None
    return matcher.model_copy(update={"partial": True, "replace_all": True})


class Replacement(Options):
    value_matcher: Matcher
    to_value: Annotated[str, InFiles(keeps_space=True)] = ""
    field_matcher: FieldMatcher = None
    to_field: FieldName = None
    on_set: OnSet = None
    discard_unchanged: bool = False

    def __init__(
        self,
        pattern: Marker | None = None,
        to_value: str | None = None,
        *,
        field: Marker | None = None,
        **options: Any,
    ) -> None:
        matcher = None if pattern is None else _everywhere(pattern)
        given = given_only(value_matcher=matcher, to_value=to_value, field=field)
        if "value_matcher" not in given | options:
            raise OptionError("value_matcher", NEEDED, shown="pattern")
        super().__init__(**given | options)

    @pydantic.model_validator(mode="after")
    def _can_replace(self) -> Self:
        if self.value_matcher.pattern is None:
            raise OptionError("value_matcher", "give the pattern to replace")
        if self.value_matcher.negate_matches:
            raise OptionError("value_matcher", "negate_matches leaves no match to replace")
        check_template("to_value", self.value_matcher, self.to_value)
        return self

    def _apply(self, batch: Batch, rows: Mask, charset: str | None) -> None:
        field = self.field_matcher
        discards = self.discard_unchanged and (field is not None or self.to_field is not None)
        kernel = replacing(self.value_matcher, self.to_value, discard_unchanged=discards)
        if self.to_field is None:
            edit(kernel, field, batch, rows, charset)
            return
        if field is None:
            texts, single = batch.texts(rows, charset), True
        else:
            names = field._inputs_of(batch, self.to_field, self.on_set)
            texts = batch.read_all(names, rows)
            single = batch.fields.are_single(names)
        values = find(kernel, texts, batch)
        batch.fields.set(self.to_field, values, rows, on_set=self.on_set, single=single)


class Replace(ListHandler, name="ReplaceTransformer"):
    """Replaces `pattern` with `to_value` in the content, or in the fields that `field` matches.

    A string is literal, and a compiled pattern takes the replacements of `re.sub`. Both are
    replaced everywhere. With `to_field`, the result goes there and the source stays as it is.

    >>> import re
    >>> rb.Replace(re.compile(r"(\\d+) kn"), r"\\1 knots")(rb.Document("Wind: 12 kn")).content
    'Wind: 12 knots'
    """

    entry: ClassVar = Replacement
    operations: Annotated[
        tuple[Replacement, ...], pydantic.BeforeValidator(as_tuple), InFiles(item="op")
    ]
    max_read_size: ReadSize = READ_SIZE
    source_charset: Charset = None

    def __init__(
        self, pattern: Marker | None = None, to_value: str | None = None, **options: Any
    ) -> None:
        super().__init__(pattern, to_value, **options)

    def _apply(self, batch: Batch, rows: Mask) -> None:
        for replacement in self.operations:
            replacement._apply(batch, rows & batch.outcomes.kept, self.source_charset)
