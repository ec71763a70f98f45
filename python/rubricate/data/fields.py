"""The fields of a batch, as handlers set, delete and rename them."""

import enum
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

import numpy as np

from ..base.errors import Fail, RubricateError
from ..base.options import OnSet
from . import columns
from .columns import Mask
from .inputs import Field, Input
from .values import NOTHING, Values


class NamedBy(enum.IntEnum):
    """Who chose a field's name. A table has no column for a name that only the data gives."""

    DATA = enum.auto()
    PARSER = enum.auto()
    USER = enum.auto()


class Fields:
    def __init__(self, source: Input, fail: Fail, lasting: list[str]) -> None:
        """The fields called `lasting` are never deleted, nor are the content and the reference."""
        self._lasting = [*lasting, source.content_name, source.reference_name]
        self._input, self._fail = source, fail
        self._fields: dict[str, Field] = {}
        self._empty = Field(NOTHING, np.zeros(source.size, dtype=bool), single=True)
        self._written_rows: dict[str, Mask] = {}
        """For each of the input's columns, the rows that a step has set."""
        self._restrictions = 0
        self._single: dict[str, bool] = {}
        self.written: dict[str, NamedBy] = {}
        self.loose: dict[str, Values] | None = None
        """The fields whose names came from the data, until a handler touches one. There may be as
        many as rows, so none costs more than its values. None if no handler could make any."""
        self.aside: dict[str, Values] = {}
        """Loose values whose name a column of the table has, and which no handler sees."""
        self.unlisted: set[str] = set()
        """The fields that have no column, and that a step sees only if it names them outright."""
        self.spared: set[str | None] = set()
        """The input's columns that are replaced only in the rows that get a value."""
        self.deleted: set[str] = set()
        self.copies: dict[str, str] = {}
        """The fields that are one of the input's columns under another name, and nothing else."""
        self.gained: Mask = np.zeros(source.size, dtype=bool)
        """The rows for which some handler found a value."""

    def __contains__(self, name: str) -> bool:
        if name in self._fields or (self.loose and name in self.loose):
            return True
        return name in self._input and name not in self.deleted

    def names(self) -> list[str]:
        every = dict.fromkeys([*self._input.names(), *self._fields, *(self.loose or ())])
        hidden = self.unlisted.difference(self.written)
        return [n for n in every if isinstance(n, str) and n in self and n not in hidden]

    def field(self, name: str) -> Field:
        """In its own type. In a table it must exist."""
        if name in self._fields:
            return self._fields[name]
        if self.loose and name in self.loose:
            values = self.loose.pop(name)
            self.written.setdefault(name, NamedBy.DATA)
            self._fields[name] = Field(values, values.filled(self._input.size), single=True)
            return self._fields[name]
        if name in self.deleted or (self.loose is not None and name not in self._input):
            return self._empty
        field = self._input.field(name, self._fail)
        if name in self._input:
            self._fields[name] = field
        return field

    def has_text(self, name: str) -> bool:
        return name in self and self.typed_values(name).is_text()

    def typed_values(self, name: str) -> Values:
        if self.loose and name in self.loose:
            return self.loose[name]
        return self.field(name).values

    def values(self, name: str) -> Values:
        """Numbers and dates are read as their text."""
        return self.typed_values(name).as_text()

    def column_behind(self, names: list[str]) -> str | None:
        """The table's column that these fields are, if they are one and every row is read."""
        if len(names) != 1 or self._restrictions or not self._input.assigns:
            return None
        (name,) = names
        is_untouched = name in self._input and name in self and name not in self.written
        return name if is_untouched else self.copies.get(name)

    def is_single(self, name: str) -> bool:
        if name in self._single:
            return self._single[name]
        return self.is_loose(name) or name not in self or self.field(name).single

    def is_loose(self, name: str) -> bool:
        """Whether it is here only because some document's data named it."""
        if name in self.written:
            return self.written[name] is NamedBy.DATA
        return name in (self.loose or ())

    def are_single(self, names: list[str]) -> bool:
        """Whether the fields together give one value a row. Loose ones may not decide a type."""
        named = [name for name in names if not self.is_loose(name)]
        return len(named) < 2 and all(map(self.is_single, named))

    def set_loose(self, names: Iterable[str], new: Values, *, on_set: OnSet) -> None:
        """Store each of `new` in the field of its name. Call it even with no values.

        A table has columns only for the fields that some option names, and one more for the rest.
        """
        loose = self.loose = self.loose or {}
        for name, values in new.as_text().grouped(names).items():
            if name in self._input and name not in self.written and self._input.has_columns:
                # To write to it would make that column's type depend on the data.
                self.aside[name] = Values.join([self.aside.get(name, NOTHING), values])
            elif name in self:
                single, rows = self.is_single(name), values.filled(self._input.size)
                self.set(
                    name,
                    values,
                    rows,
                    on_set=on_set or "append",
                    single=single,
                    named_by=NamedBy.DATA,
                )
                self._single[name] = single
            else:
                loose[name] = values

    def set_unlisted(self, name: str, new: Values, *, single: bool) -> None:
        """Offer a field to the later steps on a table, unless that has a column of this name."""
        if name in self._input or name in self.written:
            return
        old = self._fields.get(name, self._empty)
        found = new.filled(self._input.size) if len(new.rows) else old.present
        values = _merged(old.values, new, found, "replace")
        self._fields[name] = Field(values, old.present | found, single)
        self.unlisted.add(name)

    @contextmanager
    def restricted(self) -> Iterator[None]:
        """Around steps that a condition may keep from some rows, whether or not it does."""
        self._restrictions += 1
        try:
            yield
        finally:
            self._restrictions -= 1

    def exclusive(self, first: Callable[[], None], second: Callable[[], None]) -> None:
        """Run two branches that no row takes both of: what each sets once holds one value."""
        before = dict(self._single)
        with self.restricted():
            first()
            after_first, self._single = self._single, before
            second()
        for name, single in after_first.items():
            self._single[name] = single and self._single.get(name, True)

    def set(
        self,
        name: str,
        new: Values,
        rows: Mask,
        *,
        on_set: OnSet,
        single: bool,
        searched: Mask | None = None,
        named_by: NamedBy = NamedBy.USER,
        copied: str | None = None,
    ) -> None:
        """Store what a handler found in `rows`, of which `searched` had anything to look at.

        `copied` is the `column_behind` the values, which a table then gets as it is.
        Call it even with no values, so that a column's type never depends on the data.
        """
        replaces, new = self.replaces(on_set), new if self._input.assigns else new.as_text()
        self._single[name] = single and self._stays_single(name, on_set)
        is_copy = replaces and name not in self.written and name not in self.spared
        self._note_write(name, named_by)
        if self._input.assigns and name in self._input:
            written = self._written_rows.get(name, self._empty.present)
            self._written_rows[name] = written | rows
            if replaces:
                stale = new.filled(len(rows)) if name in self.spared else rows
                self.clear(name, stale & ~written)
        if is_copy and copied is not None:
            self.copies[name] = copied
        old = self.field(name) if name in self else self._empty
        if not len(new.rows) and searched is None:  # As for most of what `Parse` may set.
            self._fields[name] = old if len(old.values.rows) else Field(new, *old[1:])
            return
        found = new.filled(self._input.size)
        present = old.present | found
        if searched is not None and (replaces or name not in self._input):
            present = present | searched
        self._fields[name] = Field(_merged(old.values, new, found, on_set), present, old.single)
        self.gained = self.gained | found

    def replaces(self, on_set: OnSet) -> bool:
        """Whether a step with this option replaces the input's column instead of adding to it."""
        return on_set is None and self._input.assigns

    def _note_write(self, name: str, named_by: NamedBy) -> None:
        if name == self._input.content_name and name in self._input:
            raise RubricateError(
                f"the field {name!r} would overwrite the content column; choose another "
                "to_field, or rename that column and pass its new name as content="
            )
        self.copies.pop(name, None)
        earlier = self.written.get(name, NamedBy.USER if name in self._input else NamedBy.DATA)
        self.written[name] = max(earlier, named_by)

    def _stays_single(self, name: str, on_set: OnSet) -> bool:
        if name not in self._single or self.is_loose(name):
            if name not in self._input or name in self.deleted:
                return True
            if self.replaces(on_set):
                return not self._restrictions or self.is_single(name)
        return on_set in ("replace", "optional") and self.is_single(name)

    def clear(self, name: str, rows: Mask) -> None:
        """Make `rows` missing. A column that goes wholly is not read, and so may hold anything."""
        if name not in self:
            return
        self.copies.pop(name, None)
        if columns.all_of(rows) and not self._restrictions:
            self._fields[name] = self._empty
        else:
            old = self.field(name)
            self._fields[name] = Field(old.values.within(~rows), old.present & ~rows, old.single)

    def forget_blanks(self, name: str, rows: Mask) -> None:
        """Drop the values of those `rows` that have only blank ones."""
        if name in self:
            field = self.field(name)
            worded = field.values.worded(self._input.size)
            self._fields[name] = field._replace(values=field.values.within(worded | ~rows))

    def delete(self, name: str, rows: Mask) -> None:
        """Empty `rows`. Its column goes too, unless a condition may spare some rows."""
        if name not in self or name in self._lasting:
            return
        if self._restrictions:
            self._single[name] = self.is_single(name)
            self._note_write(name, NamedBy.DATA)
            self.clear(name, rows)
            return
        self.deleted.add(name)
        (self.loose or {}).pop(name, None)
        for by_name in (self._fields, self._single, self.written, self.copies):
            by_name.pop(name, None)


def _merged(old: Values, new: Values, found: Mask, on_set: OnSet) -> Values:
    if not len(old.rows):
        return new
    if on_set == "prepend":
        return Values.join([new, old])
    if on_set == "replace":
        return Values.join([old.within(~found), new])
    if on_set == "optional":
        return Values.join([old, new.within(~old.filled(len(found)))])
    return Values.join([old, new])
