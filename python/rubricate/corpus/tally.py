"""Counts what became of an output's rows. The output is their only record."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pyarrow.compute as pc
import pyarrow.parquet as pq
from pydantic_core import from_json

from ..base.errors import RubricateError
from ..data.batch import ERROR, NO_TEXT

Failure = tuple[str | None, str]
MAX_LISTED = 10_000


@dataclass
class Tally:
    documents: int = 0
    failed: int = 0
    failures: list[Failure] = field(default_factory=list)
    """The first of them."""
    no_text: Counter[str] = field(default_factory=Counter)

    def _note(self, row: dict[str, Any], reference: str) -> None:
        if row.get(ERROR):
            self.failed += 1
            if len(self.failures) < MAX_LISTED:
                self.failures.append((row.get(reference), row[ERROR]))
        elif row.get(NO_TEXT):
            self.no_text[row[NO_TEXT]] += 1

    def _add_json_lines(self, path: Path, reference: str) -> None:
        # These spare parsing most rows.
        end_of_good_row, has_no_text = f'"{ERROR}":null}}\n'.encode(), f'"{NO_TEXT}":"'.encode()
        with path.open("rb") as file:
            for line in file:
                self.documents += 1
                if not line.endswith(end_of_good_row) or has_no_text in line:
                    self._note(from_json(line), reference)

    def _add_parquet(self, path: Path, reference: str) -> None:
        with pq.ParquetFile(path) as parquet:
            if not parquet.num_row_groups:
                return
            names = parquet.schema_arrow.names
            wanted = [name for name in (reference, ERROR, NO_TEXT) if name in names]
            for batch in parquet.iter_batches(columns=wanted):
                self.documents += len(batch)
                is_notable = batch[ERROR].is_valid()
                if NO_TEXT in names:
                    is_notable = pc.or_(is_notable, batch[NO_TEXT].is_valid())
                for row in batch.filter(is_notable).to_pylist():
                    self._note(row, reference)


def tally(files: list[Path], reference: str) -> Tally:
    counts = Tally()
    for path in files:
        add = counts._add_parquet if path.suffix.lower() == ".parquet" else counts._add_json_lines
        try:
            add(path, reference)
        except (KeyError, ValueError, AttributeError):
            raise RubricateError(
                f"{path} was changed after it was written; delete it and run again"
            ) from None
    return counts
