"""Runs handlers over an Arrow table, and so over any frame that is made of one."""

import json
from collections.abc import Sequence

import pyarrow as pa

from ..base.errors import RubricateError
from ..data.inputs import TableInput
from ..handlers.base import Handler
from .changing import EnrichOptions, changes_to
from .memory import KEY, Note, among

_KEY = KEY.encode()


def enrich_table(table: pa.Table, handlers: Sequence[Handler], options: EnrichOptions) -> pa.Table:
    """What was written is noted in the schema's metadata, which Parquet keeps too."""
    if len(set(table.column_names)) < table.num_columns:
        raise RubricateError("the table has several columns of one name; rename or drop one")
    metadata = table.schema.metadata or {}
    notes: dict[str, Note] = among(json.loads(metadata.get(_KEY, "{}")), table.column_names)
    given = dict(zip(table.column_names, table.columns, strict=True))
    source = TableInput(given, len(table), options.content, options.reference)
    outcome = changes_to(source, notes, handlers, options)
    enriched = outcome.changes.applied_to(table)
    noted = {_KEY: json.dumps(outcome.notes)}
    return enriched.replace_schema_metadata((enriched.schema.metadata or {}) | noted)
