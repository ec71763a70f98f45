"""What `enrich` wrote into a frame, so that running a cell again replaces it.

The record is plain JSON in `DataFrame.attrs`, which pandas carries through filtering, sorting and
Parquet. So it says nothing about a row by its position.
"""

import hashlib
import re
from collections.abc import Container, Mapping
from typing import Any, Literal, NotRequired, TypedDict

import numpy as np

from ..base.errors import RubricateError, fail_at_row
from ..base.options import Options, PositionalOptions
from ..data.batch import Batch
from ..data.changes import Changes
from ..data.columns import Positions
from ..data.fields import Writes
from ..data.inputs import TableInput
from ..data.values import Values
from . import cells, recent

KEY = "rubricate.columns"
MAX_SHARED_ROWS = 1_000_000
"""Beyond this many, the record of a shared column would outgrow a Parquet file's footer."""
_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")


class Note(TypedDict):
    role: Literal["finding", "routine", "text"]
    """A routine field is one that every row gets, such as its path."""
    lists: bool
    is_own: bool
    """Whether the column came from `enrich`, and not from the user."""
    call: NotRequired[str]
    """The call that wrote it, if no other has."""
    sources: NotRequired[list[str]]
    """The columns that it was made from and that the call deleted. It cannot be made again."""
    cells: NotRequired[str]
    """A sample of an own column's cells, or the record of those that were added to a user's."""
    whole: NotRequired[str]
    """If the sample leaves cells out, the name under which `recent` may still have them all."""


def among(notes: Mapping[str, Note], columns: Container[object]) -> dict[str, Note]:
    return {name: note for name, note in notes.items() if name in columns}


def notes_of(frame: Any) -> dict[str, Note]:
    return among(frame.attrs.get(KEY, {}), frame.columns)


def name_of_call(*arguments: object) -> str:
    """The same for a cell that is run again, also after its options were tuned."""
    return hashlib.sha256(ascii(_outline(arguments)).encode()).hexdigest()[:16]


def _outline(value: object) -> object:
    if isinstance(value, tuple):
        return [_outline(item) for item in value]
    if not isinstance(value, Options):
        return _ADDRESS.sub("", ascii(value))  # The cell makes its functions anew.
    tuning = {
        name
        for model in type(value).__mro__
        if PositionalOptions in model.__bases__
        for name, field in model.model_fields.items()  # type: ignore[attr-defined]
        if not field.is_required()
    }
    options = {name: _outline(one) for name, one in Options.settings(value) if name not in tuning}
    return type(value).__name__, options


class Memory:
    """The notes of a frame, checked against what its columns hold now."""

    def __init__(self, notes: dict[str, Note], source: TableInput) -> None:
        self._notes = notes
        self.earlier: dict[str, Positions | None] = {}
        """As `Fields` takes it."""
        for name, note in notes.items():
            if "cells" in note:
                self._check(name, note, source)
            elif note["is_own"]:
                self.earlier[name] = None

    def _check(self, name: str, note: Note, source: TableInput) -> None:
        try:
            values = source.field(name, fail_at_row).values
        except RubricateError:  # It holds no text any more, so it is the user's.
            return
        if not note["is_own"]:
            self.earlier[name] = cells.users_counts(note["cells"], values, source.size)
            return
        if (known := recent.get(note.get("whole"))) is not None:
            foreign = cells.rows_outside(known, values, source.size)
        else:
            foreign = cells.foreign_rows(note["cells"], values, source.size)
        self.earlier[name] = np.where(foreign, len(values.rows), 0) if foreign.any() else None

    def owns(self, name: str) -> bool:
        return name in self.earlier and self.earlier[name] is None

    def texts(self) -> list[str]:
        return [
            name for name in self.earlier if self.owns(name) and self._notes[name]["role"] == "text"
        ]

    def settled(self, call: str, source: TableInput) -> list[str]:
        """The columns that this call made before, from others that are gone since."""
        return [
            name
            for name, note in self._notes.items()
            if "sources" in note and note["call"] == call
            if not any(column in source for column in note["sources"])
        ]

    def written_by(self, call: str) -> list[str]:
        return [name for name in self.earlier if self._notes[name].get("call") == call]

    def after(self, call: str, batch: Batch, changes: Changes, is_part: bool) -> dict[str, Note]:
        """The parts of a Dask frame must all get the same notes, and so none on their cells."""
        notes = {name: note for name, note in self._notes.items() if name not in changes.deleted}
        for name, writes in batch.fields.written.items():
            if writes.is_named and name in changes.columns:
                notes[name] = self._note(name, writes, call, batch)
                if lost := sorted(writes.sources.intersection(changes.deleted)):
                    notes[name].update({"is_own": False, "call": call, "sources": lost})
        if changes.text_column is not None:
            notes[changes.text_column] = Note(role="text", lists=False, is_own=True)
        for name in changes.columns.keys() & notes.keys() if not is_part else ():
            values, written = Values.of(changes.columns[name]), batch.fields.written
            if notes[name]["is_own"]:
                _note_own_cells(notes[name], values, batch.size)
            elif (
                "sources" not in notes[name]
                and written[name].only_adds
                and batch.size <= MAX_SHARED_ROWS
            ):
                notes[name]["cells"] = cells.record_of(values, written[name].users, batch.size)
        return notes

    def _note(self, name: str, writes: Writes, call: str, batch: Batch) -> Note:
        note = Note(
            role="finding" if writes.is_finding else "routine",
            lists=not batch.fields.is_single(name),
            is_own=name not in batch.input or self.owns(name),
        )
        if writes.renews and (name not in self.earlier or name in self.written_by(call)):
            note["call"] = call
        return note


def _note_own_cells(note: Note, values: Values, size: int) -> None:
    hashes = cells.distinct(values, size)
    note["cells"] = cells.sample_of(hashes)
    if len(hashes) >= cells.SAMPLED_CELLS:
        note["whole"] = recent.keep(hashes)
