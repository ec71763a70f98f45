"""Counts what became of an output's rows."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from ...data.batch import ERROR, NO_TEXT, UNREAD, unread_cause

Failure = tuple[str | None, str]
MAX_LISTED = 10_000


@dataclass
class Tally:
    documents: int = 0
    failed: int = 0
    failures: list[Failure] = field(default_factory=list)
    """The first of them."""
    no_text: Counter[str] = field(default_factory=Counter)
    unread: Counter[str] = field(default_factory=Counter)

    @classmethod
    def of(cls, values: list[Any]) -> "Tally":
        """Format 2 did not count unread parts."""
        documents, failed, failures, *causes = values
        return cls(documents, failed, list(map(tuple, failures)), *map(Counter, causes))

    def as_values(self) -> list[Any]:
        return [self.documents, self.failed, self.failures, dict(self.no_text), dict(self.unread)]

    def add(self, other: "Tally") -> None:
        self.documents += other.documents
        self.failed += other.failed
        self.failures += other.failures[: MAX_LISTED - len(self.failures)]
        self.no_text += other.no_text
        self.unread += other.unread

    def add_row(self, row: dict[str, Any], reference: str) -> None:
        self.documents += 1
        if isinstance(parts := row.get(UNREAD), list):
            self.unread.update(unread_cause(str(part)) for part in parts)
        if row.get(ERROR):
            self.failed += 1
            if len(self.failures) < MAX_LISTED:
                name = row.get(reference)
                self.failures.append((None if name is None else str(name), str(row[ERROR])))
        elif row.get(NO_TEXT):
            self.no_text[str(row[NO_TEXT])] += 1

    def add_table(self, table: pa.Table, reference: str) -> None:
        names = [name for name in (reference, ERROR, NO_TEXT, UNREAD) if name in table.column_names]
        is_notable = table[ERROR].is_valid()
        for name in {NO_TEXT, UNREAD}.intersection(names):
            is_notable = pc.or_(is_notable, table[name].is_valid())
        # Not `filter`, which Arrow lacks for some types that a reference may have.
        notable = pc.indices_nonzero(is_notable.combine_chunks()).to_pylist()
        self.documents += len(table) - len(notable)
        columns = {name: table[name] for name in names}
        for row in notable:
            self.add_row({name: cells[row].as_py() for name, cells in columns.items()}, reference)
