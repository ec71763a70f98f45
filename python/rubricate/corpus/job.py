"""What a run does to each batch, here or on a worker."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc

from ..data.batch import ERROR, Batch
from ..data.columns import TEXT
from ..frames.enrich import error_column, new_columns
from .sources.jsonl import AS_JSON, as_field
from .sources.pieces import Names, Rows
from .step import Step


@dataclass(frozen=True)
class Job:
    handlers: Sequence[Step]
    names: Names
    keep_going: bool
    keep_content: bool

    def process(self, rows: Rows) -> pa.Table:
        """Every output has the error column, so that a run may resume with another `on_error`."""
        given = dict(zip(rows.table.column_names, rows.table.columns, strict=True))
        for name in (field.name for field in rows.table.schema if field.metadata == AS_JSON):
            given[name] = as_field(given[name])
            if name == self.names.reference:
                given[name] = pc.binary_join(given[name], pa.scalar("/", TEXT))
        batch = Batch(
            given,
            len(rows.table),
            content=self.names.content,
            reference=self.names.reference,
            row_name=rows.first.__add__,
            keep_going=self.keep_going,
        )
        for failure in rows.failures.items():
            batch.fail(*failure)
        new = new_columns(self.handlers, batch)
        new[ERROR] = error_column(batch)
        table = rows.table if self.keep_content else rows.table.drop_columns(self.names.content)
        for name, column in new.items():
            if name in given:
                table = table.set_column(table.column_names.index(name), name, column)
            else:
                table = table.append_column(name, column)
        if notes := table.schema.pandas_metadata:
            notes["columns"] = [note for note in notes["columns"] if note["name"] not in new]
            table = table.replace_schema_metadata({"pandas": json.dumps(notes)})
        return table
