"""The last step of a run: rows that were replaced go, and all files get the newest columns.

It needs nothing but the records, so the next run completes it after a kill.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import pyarrow as pa

from ...sources.tables.json_cells import AS_JSON
from ..plan import Unwanted
from .parts import PartWriter, for_parquet
from .rows import copy, row_groups
from .schema import conformed, widened
from .state import Output, Part


def is_uniform(output: Output) -> bool:
    """Whether readers see all parts, and these have the same columns."""
    return all(
        part.record.header.schema == output.parts[0].record.header.schema
        and not output.is_staged(part)
        for part in output.parts
    )


def is_committed(output: Output, unwanted: Unwanted) -> bool:
    if unwanted or not output.parts or (output.is_file and not output.is_joined()):
        return False
    return is_uniform(output)


def commit_changes(output: Output, unwanted: Unwanted) -> None:
    wanted = [(part, unwanted.spares(part.record)) for part in output.parts]
    header = output.parts[-1].record.header
    lasting = [part for part, is_kept in wanted if any(is_kept)]
    header = replace(header, schema=common_schema(output, lasting, header.schema))
    if output.is_file:
        with PartWriter(output.drafts, header) as writer:
            for part, is_kept in wanted:
                copy(output, part, is_kept, writer)
            output.put_whole(writer.finish(joined=output.next_number()))
        return
    for part, is_kept in wanted:
        if not any(is_kept) and len(output.parts) > 1:
            output.remove(part)
        elif not all(is_kept) or part.record.header.schema != header.schema:
            with PartWriter(output.drafts, header) as writer:
                copy(output, part, is_kept, writer)
                output.replace(part, writer.finish())
    for part in output.uncommitted():
        output.publish(part)


def record_settings(output: Output, settings: dict[str, Any]) -> None:
    """Store them with the newest part, as after a function has been given a version."""
    part = output.parts[-1]
    with PartWriter(output.drafts, replace(part.record.header, settings=settings)) as writer:
        copy(output, part, [True] * len(part.record.entries.references), writer)
        output.replace(part, writer.finish(joined=part.record.joined))


def common_schema(output: Output, parts: list[Part], schema: pa.Schema) -> pa.Schema:
    """`schema` in types that are tried on the parts' values, so that copying them cannot fail."""
    for part in parts:
        schema = widened(schema, part.record.header.schema)
    if output.format == "parquet":
        for part in parts:
            schema = widened(schema, pa.schema(_misfits(output, part, schema)))
    return schema


def _misfits(output: Output, part: Part, schema: pa.Schema) -> Iterator[pa.Field]:
    """A column of mixed values for each whose values would change in `schema`."""
    types = {field.name: field.type for field in part.record.header.schema}
    retyped = pa.schema(
        field for field in schema if types.get(field.name, field.type) != field.type
    )
    if retyped.names:
        stored = for_parquet(retyped.empty_table()).schema
        for rows in row_groups(output, part, retyped.names):
            yield from (
                field for field in conformed(rows, stored).schema if field.metadata == AS_JSON
            )
