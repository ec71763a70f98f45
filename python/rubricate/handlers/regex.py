"""Fields from the matches of a regular expression."""

import re
from typing import Annotated, Any, ClassVar, Self

import numpy as np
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
)
from ..base.registry import InFiles
from ..data import columns
from ..data.batch import Batch
from ..data.columns import Mask
from ..data.values import Values
from ..formats.searching import searchable_in
from ..ops.kernels import find
from ..ops.matchers import FieldMatcher, Marker
from ..ops.regex import Expression, capturing, capturing_named, to_expression
from .base import ListHandler


def _as_group(group: object) -> object:
    """A file may give a number as text, and Norconex writes -1 for no group."""
    if isinstance(group, str) and re.fullmatch("-?[0-9]+", group):
        group = int(group)
    return None if isinstance(group, int) and group < 0 else group


Group = Annotated[int | str | None, pydantic.BeforeValidator(_as_group)]


class Extraction(Options):
    regex: Annotated[Expression, pydantic.BeforeValidator(to_expression)]
    to_field: FieldName = None
    value_group: Group = None
    field_group: Group = None
    first: bool = False
    on_set: OnSet = None

    def __init__(self, pattern: Marker | None = None, **options: Any) -> None:
        if isinstance(pattern, str):
            options["regex"] = {"pattern": pattern, "dialect": "python"}
        elif pattern is not None:
            options["regex"] = pattern
        super().__init__(**options)

    @pydantic.model_validator(mode="after")
    def _has_targets(self) -> Self:
        if self._names_no_field() and (self.value_group is not None or not self.regex._names()):
            raise OptionError(
                "to_field", "name the field that the values go to, or the groups: (?P<name>...)"
            )
        for option in ("value_group", "field_group"):
            try:
                self.regex._number_of(getattr(self, option) or 0)
            except ValueError as error:
                raise OptionError(option, str(error)) from None
        return self

    def _names_no_field(self) -> bool:
        return self.to_field is None and self.field_group is None

    def _apply(self, texts: Values, batch: Batch, rows: Mask) -> None:
        fields = self._by_group(texts, batch) if self._names_no_field() else self._one(texts, batch)
        for name, found in fields.items():
            batch.fields.set(
                name,
                found.firsts() if self.first else found,
                rows,
                on_set=self.on_set,
                single=self.first,
                searched=texts.filled(batch.size) & batch.outcomes.kept,
            )

    def _one(self, texts: Values, batch: Batch) -> dict[str, Values]:
        kernel = capturing(self.regex, self.value_group or 0, self.field_group, first=self.first)
        found = find(kernel, texts, batch)
        if self.field_group is not None:
            found = self._set_named(found, batch)
        return {} if self.to_field is None else {self.to_field: found}

    def _by_group(self, texts: Values, batch: Batch) -> dict[str, Values]:
        found, names = (
            find(capturing_named(self.regex, self.first), texts, batch),
            self.regex._names(),
        )
        turn = np.arange(len(found.rows)) % (2 * len(names))
        return {
            name: found.keep(turn == 2 * at + 1).keep(~found.keep(turn == 2 * at).are_blank())
            for at, name in enumerate(names)
        }

    def _set_named(self, found: Values, batch: Batch) -> Values:
        """Names and values take turns in `found`. Gives the values whose name is blank."""
        is_name = np.arange(len(found.rows)) % 2 == 0
        names, values = found.keep(is_name), found.keep(~is_name)
        is_blank = names.are_blank()
        given = columns.in_python(names.keep(~is_blank).items)
        batch.fields.set_loose(given, values.keep(~is_blank), on_set=self.on_set)
        return values.keep(is_blank)


class Regex(ListHandler, name="RegexTransformer"):
    """Stores each match of `pattern`, a Python regular expression, in `to_field`. It searches the
    content, or the fields that `field` matches.

    `value_group` takes one group of each match, by its number or its name. `field_group` is a group
    that names the field. With neither that nor `to_field`, each named group is a field. `first`
    keeps one value.

    >>> rb.Regex(r"lot (\\d+)", to_field="lot", value_group=1)(rb.Document("lot 4, lot 9")).metadata
    {'lot': ['4', '9']}
    """

    entry: ClassVar = Extraction
    entries_option: ClassVar = "patterns"
    patterns: Annotated[
        tuple[Extraction, ...], pydantic.BeforeValidator(as_tuple), InFiles(item="pattern")
    ]
    field_matcher: FieldMatcher = None
    max_read_size: ReadSize = READ_SIZE
    source_charset: Charset = None

    def __init__(self, pattern: Marker | None = None, **options: Any) -> None:
        super().__init__(pattern, **options)

    def _apply(self, batch: Batch, rows: Mask) -> None:
        for extraction in self.patterns:
            rows = rows & batch.outcomes.kept
            extraction._apply(self._texts(extraction, batch, rows), batch, rows)

    def _texts(self, extraction: Extraction, batch: Batch, rows: Mask) -> Values:
        if self.field_matcher is None:
            return batch.texts(rows, self.source_charset, searchable_in)
        names = self.field_matcher._inputs_of(batch, extraction.to_field, extraction.on_set)
        return batch.read_all(names, rows)
