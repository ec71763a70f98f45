"""Dropping fields."""

import re
from collections.abc import Sequence
from typing import Any

from ..base.options import OptionError, Options
from ..data.batch import Batch
from ..data.columns import Mask
from ..ops.matchers import FieldMatcher, Marker, TextMatcher
from .base import Handler


def _any_of(fields: Sequence[Marker | Sequence[str]]) -> object:
    """One matcher as it is, or several names as one."""
    if len(fields) == 1 and not isinstance(fields[0], list | tuple | set):
        return fields[0]
    names = [
        name
        for item in fields
        for name in (item if isinstance(item, list | tuple | set) else [item])
    ]
    if not all(isinstance(name, str) for name in names):
        raise OptionError("field_matcher", "give names, or one pattern")
    if all("," not in name and name == name.strip() for name in map(str, names)):
        return TextMatcher(",".join(map(str, names)), method="csv")
    return re.compile("|".join(re.escape(str(name)) for name in names))


class _Choosing(Handler):
    field_matcher: FieldMatcher = None

    def __init__(self, *fields: Marker | Sequence[str], **options: Any) -> None:
        if fields:
            options["field_matcher"] = _any_of(fields)
        Options.__init__(self, **options)


class Delete(_Choosing, name="DeleteTransformer"):
    """Deletes the fields that are named, or that a pattern matches. A table keeps its content, its
    references and its errors.

    >>> rb.Delete("draft", "notes")(rb.Document(metadata={"draft": "1", "lang": "en"})).metadata
    {'lang': ['en']}
    """

    def __init__(self, *fields: Marker | Sequence[str], **options: Any) -> None:
        super().__init__(*fields, **options)
        if self.field_matcher is None:
            raise OptionError("field_matcher", "name the fields to delete")

    def _apply(self, batch: Batch, rows: Mask) -> None:
        for name in self.field_matcher._fields_of(batch) if self.field_matcher else ():
            batch.fields.delete(name, rows)


class KeepOnly(_Choosing, name="KeepOnlyTransformer"):
    """Deletes all fields but those that are named, or that a pattern matches. A table keeps its
    content, its references and its errors.

    >>> rb.KeepOnly("lang")(rb.Document(metadata={"draft": "1", "lang": "en"})).metadata
    {'lang': ['en']}
    """

    __init__ = _Choosing.__init__

    def _apply(self, batch: Batch, rows: Mask) -> None:
        if self.field_matcher is None:
            return
        for name in batch.fields.names():
            if not self.field_matcher.matches(name):
                batch.fields.delete(name, rows)
