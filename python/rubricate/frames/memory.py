"""What `enrich` wrote into a frame, so that running a cell again replaces it.

The record is plain JSON in `DataFrame.attrs`, which pandas carries through filtering, sorting and
Parquet. So it says nothing about a row by its position.
"""

import base64
import hashlib
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any, Literal, NotRequired, TypedDict

import numpy as np

from ..data import columns
from ..data.batch import Batch
from ..data.changes import Changes
from ..data.columns import Positions
from ..data.fields import Earlier, Writes
from ..data.values import Values

KEY = "rubricate.columns"
MAX_SHARED_ROWS = 1_000_000
"""Beyond this many, the record of a shared column would outgrow a Parquet file's footer."""
_CELL = np.dtype([("hash", "<u8"), ("users", "<u4")])
_CELL_HASH_BYTES = _CELL["hash"].itemsize


class Note(TypedDict):
    role: Literal["finding", "routine", "text"]
    """A routine field is one that every row gets, such as its path."""
    lists: bool
    is_own: bool
    """Whether the column came from `enrich`, and not from the user."""
    call: NotRequired[str]
    """The call that made the column, if none has touched it since."""
    shared: NotRequired[str]
    """For a user's column: the cells that were added to, each with its count of user's values."""


class Memory:
    def __init__(self, attrs: Mapping[Any, Any], names: Iterable[object]) -> None:
        present = set(names)
        noted: dict[str, Note] = attrs.get(KEY, {})
        self.notes = {name: note for name, note in noted.items() if name in present}

    def with_role(self, role: str) -> list[str]:
        return [name for name, note in self.notes.items() if note["role"] == role]

    def owns(self, name: str) -> bool:
        return name in self.notes and self.notes[name]["is_own"]

    def made_by(self, call: str) -> list[str]:
        return [name for name, note in self.notes.items() if note.get("call") == call]

    def earlier(self, size: int) -> Earlier:
        shared = {
            name: partial(_users_counts, note["shared"], size)
            for name, note in self.notes.items()
            if "shared" in note
        }
        return {**dict.fromkeys(filter(self.owns, self.notes)), **shared}

    def after(self, call: str, batch: Batch, changes: Changes) -> dict[str, Note]:
        notes = {name: note for name, note in self.notes.items() if name not in changes.deleted}
        for name, writes in batch.fields.written.items():
            notes[name] = self._note(name, writes, call, batch)
        if changes.text_column is not None:
            notes[changes.text_column] = Note(role="text", lists=False, is_own=True)
        return notes

    def _note(self, name: str, writes: Writes, call: str, batch: Batch) -> Note:
        is_new = name not in batch.input
        note = Note(
            role="finding" if writes.is_finding else "routine",
            lists=not batch.fields.is_single(name),
            is_own=is_new or self.owns(name),
        )
        if is_new and writes.renews:
            note["call"] = call
        if not note["is_own"] and writes.only_adds and batch.size <= MAX_SHARED_ROWS:
            note["shared"] = _shared(batch.fields.field(name).values, writes.users, batch.size)
        return note


def _hashes(values: Values, size: int) -> Any:
    cells = columns.in_python(values.as_lists(np.ones(size, dtype=bool)))
    digests = (
        hashlib.blake2b(ascii(cell).encode(), digest_size=_CELL_HASH_BYTES).digest()
        for cell in cells
    )
    return np.frombuffer(b"".join(digests), _CELL["hash"])


def _shared(values: Values, users: Values, size: int) -> str:
    cells = np.empty(size, _CELL)
    cells["hash"], cells["users"] = _hashes(values, size), np.bincount(users.rows, minlength=size)
    was_added_to = cells["users"] < np.bincount(values.rows, minlength=size)
    # A cell that is all the user's in some row is never cut short.
    cells = cells[was_added_to & ~np.isin(cells["hash"], cells["hash"][~was_added_to])]
    return base64.b64encode(np.unique(cells).tobytes()).decode()


def _users_counts(shared: str, size: int, values: Values) -> Positions:
    """A cell that is not on record, such as one that was edited since, is all the user's."""
    # The cells are sorted, so of two with one hash the larger count wins.
    known = dict(np.frombuffer(base64.b64decode(shared), _CELL).tolist())
    counts = [known.get(cell, len(values.rows)) for cell in _hashes(values, size).tolist()]
    return np.array(counts, np.int64)
