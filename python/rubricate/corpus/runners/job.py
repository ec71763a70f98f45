"""What a run does to each batch, here or on a worker."""

import bisect
import itertools
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from ...data.batch import REJECTED, Batch
from ...data.changes import Changes
from ...data.columns import TEXT
from ...data.inputs import TableInput
from ...sources.pieces import Names, Rows, Span
from ...sources.tables.json_cells import AS_JSON, as_field
from ...steps.protocol import Step
from ..output.records import Entry
from ..output.schema import conformed


class Processed(NamedTuple):
    table: pa.Table
    entries: list[Entry]


@dataclass(frozen=True)
class Job:
    handlers: Sequence[Step]
    names: Names
    keep_going: bool
    keep_content: bool
    assigns: bool
    source_schema: pa.Schema
    """Of all files in the output, which may be wider than that of the files at hand."""

    def schema(self) -> pa.Schema:
        """No rows are enough to give the columns. A function's results may widen their types."""
        return self.process(Rows(self.source_schema.empty_table(), 0)).table.schema

    def process(self, rows: Rows) -> Processed:
        rows = replace(rows, table=conformed(rows.table, self.source_schema))
        batch = Batch(self._input(rows), keep_going=self.keep_going)
        for row, cause in rows.failures.items():
            batch.fail(row, cause)
        for handler in self.handlers:
            handler._run(batch, batch.outcomes.kept)
        # Every output has the error column, so that a run may resume with another `on_error`.
        changes = Changes.of(batch, with_errors=True)
        table = rows.table if self.keep_content else rows.table.drop_columns(self.names.content)
        table = changes.applied_to(table)
        if batch.outcomes.rejected is not None:
            table = table.filter(table[REJECTED].is_null()).drop_columns(REJECTED)
        return Processed(table, _entries(rows.spans, batch.outcomes.rejected or {}))

    def _input(self, rows: Rows) -> TableInput:
        given = dict(zip(rows.table.column_names, rows.table.columns, strict=True))
        for name in (field.name for field in rows.table.schema if field.metadata == AS_JSON):
            given[name] = as_field(given[name])
            if name == self.names.reference:
                given[name] = pc.binary_join(given[name], pa.scalar("/", TEXT))
        content, reference = self.names.content, self.names.reference
        return TableInput(
            given, len(rows.table), content, reference, lambda row: rows.first + row, self.assigns
        )


def _entries(spans: list[Span], rejected: dict[int, str]) -> list[Entry]:
    ends = list(itertools.accumulate(span.rows for span in spans))
    steps: dict[int, Counter[str]] = defaultdict(Counter)
    for row, step in rejected.items():
        steps[bisect.bisect_right(ends, row)][step] += 1
    return [Entry.of(_with_checksum(span), steps.get(number)) for number, span in enumerate(spans)]


def _with_checksum(span: Span) -> Span:
    is_lacking = span.checksum is None and span.start == 0 and not span.is_retried
    return span._replace(checksum=span.file.checksum_of_ends()) if is_lacking else span
