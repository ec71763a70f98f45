"""New names for fields."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Self

import pydantic

from ..base.options import NeededName, OnSet, OptionError, Options, as_tuple, given_only
from ..base.registry import InFiles
from ..data.batch import Batch
from ..data.columns import Mask
from ..ops.editing import changeable_fields, check_template, parts_of, replacing
from ..ops.matchers import Marker, Matcher
from .base import ListHandler


class Renaming(Options):
    field_matcher: Matcher
    to_field: NeededName
    on_set: OnSet = None

    def __init__(
        self, field: Marker | None = None, to_field: str | None = None, **options: Any
    ) -> None:
        super().__init__(**given_only(field=field, to_field=to_field) | options)

    @pydantic.model_validator(mode="after")
    def _can_rename(self) -> Self:
        if not self.field_matcher.pattern:
            raise OptionError("field_matcher", "name the fields to rename")
        check_template("to_field", self.field_matcher, self.to_field)
        return self

    def _fixed_name(self) -> str | None:
        """The new name, if it takes nothing from the old one."""
        matcher = self.field_matcher
        if matcher.negate_matches:
            return self.to_field
        parts = parts_of(matcher, self.to_field)
        if matcher.partial or any(isinstance(part, int) for part in parts):
            return None
        return "".join(map(str, parts))

    def _sources(self, batch: Batch) -> dict[str, list[str]]:
        """The old names by the new one."""
        fixed = self._fixed_name()
        kernel = replacing(self.field_matcher, self.to_field, discard_unchanged=False)
        sources: dict[str, list[str]] = {}
        is_done = fixed is not None and fixed in batch.input and batch.fields.loose is None
        if not is_done:  # As in pandas, renaming again does nothing.
            self.field_matcher._inputs_of(batch, fixed, self.on_set)
        # Whether the data names such a field may not decide whether a table has the column.
        if fixed and batch.fields.loose is not None:
            sources[fixed] = []
        for old in changeable_fields(self.field_matcher, batch):
            new = fixed or kernel.one(old)[0]
            if new and new != old:
                sources.setdefault(new, []).append(old)
        return sources

    def _apply(self, batch: Batch, rows: Mask) -> None:
        fields, sources = batch.fields, self._sources(batch)
        # All are taken before any is set, as one's new name may be another's old one.
        moves = []
        for new, olds in sources.items():
            values = batch.read_all(olds, rows, typed=True)
            is_named = new == self._fixed_name() or not all(map(fields.is_loose, olds))
            moves.append(
                (new, values, fields.are_single(olds), fields.column_behind(olds), is_named)
            )
        for olds in sources.values():
            for old in olds:
                fields.delete(old, rows)
        for new, values, single, copied, is_named in moves:
            if is_named:
                fields.set(new, values, rows, on_set=self.on_set, single=single, copied=copied)
            else:
                fields.set_loose([new] * len(values.rows), values, on_set=self.on_set)


class Rename(ListHandler, name="RenameTransformer"):
    """Moves the fields that `field` matches to `to_field`, which may refer to a pattern's groups as
    in `Replace`. A dict renames several.

    >>> rb.Rename("writer", "author")(rb.Document(metadata={"writer": "Ines"})).metadata
    {'author': ['Ines']}
    """

    entry: ClassVar = Renaming
    operations: Annotated[
        tuple[Renaming, ...], pydantic.BeforeValidator(as_tuple), InFiles(item="op")
    ]

    def __init__(
        self,
        field: Marker | Mapping[Any, str] | None = None,
        to_field: str | None = None,
        **options: Any,
    ) -> None:
        if isinstance(field, Mapping):
            on_set = options.pop("on_set", None)
            options["operations"] = [Renaming(*names, on_set=on_set) for names in field.items()]
            field = None
        super().__init__(field, to_field, **options)

    def _apply(self, batch: Batch, rows: Mask) -> None:
        for renaming in self.operations:
            renaming._apply(batch, rows & batch.outcomes.kept)
