"""What was read from a column of documents."""

from typing import Any

import numpy as np

from ..data import columns
from ..data.columns import TEXT
from ..data.content import Stated
from .requests import EMPTY, Reading

_ONLY_IF_LONE = ("stated_titles", "blocks")


class Readings(dict[str, Any]):
    """A column for each field of `Reading` that some row has."""

    def add(self, other: dict[str, Any]) -> None:
        """Fill the rows that are still missing."""
        for name, column in other.items():
            self[name] = columns.either(self.get(name), column, TEXT)

    def add_rows(self, size: int, rows: dict[int, Reading]) -> None:
        for place, name in enumerate(Reading._fields):
            is_wanted = name not in _ONLY_IF_LONE or size == 1
            if is_wanted and any(parsed[place] is not None for parsed in rows.values()):
                cells = [rows[row][place] if row in rows else None for row in range(size)]
                self.add({name: columns.of(cells)})

    def column(self, name: str, size: int) -> Any:
        return self[name] if name in self else columns.nulls(size)

    def note_empty_texts(self) -> None:
        """Give the cause for the texts that have none, unless their reader has."""
        if "text" in self and np.count_nonzero(empty := columns.blank(self["text"])):
            self.add({"no_text": [EMPTY if is_empty else None for is_empty in empty]})

    def stated(self) -> Stated:
        return Stated(*map(self.get, Stated._fields))
