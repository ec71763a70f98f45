"""The fields that the parser of Norconex 3 gives a document."""

import json
from collections.abc import Collection, Iterator
from typing import NamedTuple

import numpy as np

from ..base.options import OnSet
from ..data import columns
from ..data.batch import Batch
from ..data.columns import Mask
from ..data.fields import NamedBy
from ..data.values import Values
from .readings import Readings

TITLES = ("title", "dc:title")
NAMED = (*TITLES, "description", "keywords")
"""These get columns. Any other name comes from the data."""
_RESERVED = ("document.", "rubricate.")
"""A page has no say in its own reference, type or outcome."""


class _Entry(NamedTuple):
    row: int
    name: str
    value: str


def set_parser_fields(batch: Batch, rows: Mask, readings: Readings, own: Collection[str]) -> None:
    """Add them after a field's values. A table's columns, and `own`, are filled only if empty."""
    entries = _new(batch, list(dict.fromkeys(_entries(readings, batch.size))))
    for name in NAMED:
        values = _values([entry for entry in entries if entry.name == name])
        is_column = batch.input.assigns and name in batch.input
        on_set: OnSet = "optional" if is_column else "append"
        batch.fields.set(
            name, values, rows, on_set=on_set, single=name in TITLES, named_by=NamedBy.PARSER
        )
    others = [entry for entry in entries if entry.name not in NAMED]
    filling = [entry for entry in others if entry.name in own]
    batch.fields.set_loose((entry.name for entry in filling), _values(filling), on_set="optional")
    added = [entry for entry in others if entry.name not in own]
    batch.fields.set_loose((entry.name for entry in added), _values(added), on_set=None)


def _entries(readings: Readings, size: int) -> Iterator[_Entry]:
    """A document has one title, so that its column is one of strings."""
    wanted = ("title", "listed_fields")
    cells = (columns.in_python(readings.column(name, size)) for name in wanted)
    for row, (title, listed) in enumerate(zip(*cells, strict=True)):
        pairs = json.loads(listed or "[]")
        in_tags = (value for name, value in pairs if name in TITLES and value.strip())
        stated = title or next(in_tags, None)
        if stated is not None:
            yield from (_Entry(row, name, stated) for name in TITLES)
        for name, value in pairs:
            if name not in TITLES and not name.startswith(_RESERVED):
                yield _Entry(row, name, value)


def _new(batch: Batch, entries: list[_Entry]) -> list[_Entry]:
    known: set[_Entry] = set()
    for name in {entry.name for entry in entries}:
        if name != batch.input.content_name and batch.fields.has_text(name):
            rows, strings = batch.fields.values(name)
            pairs = zip(rows.tolist(), columns.in_python(strings), strict=True)
            known.update(_Entry(row, name, value) for row, value in pairs)
    return [entry for entry in entries if entry not in known]


def _values(entries: list[_Entry]) -> Values:
    rows = np.array([entry.row for entry in entries], np.int64)
    return Values(rows, [entry.value for entry in entries])
