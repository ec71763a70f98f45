"""The last step of a run: rows that were replaced go, and all files get the newest columns.

It needs nothing but the records, so the next run completes it after a kill.
"""

import itertools
from collections.abc import Iterator
from dataclasses import replace

import pyarrow as pa
import pyarrow.parquet as pq
from pydantic_core import from_json, to_json

from ...sources.tables.jsonl import AS_JSON
from ..plan import Unwanted
from .parts import PartWriter, for_parquet, from_parquet
from .schema import conformed, conformed_row, widened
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
    header = replace(header, schema=_common_schema(output, lasting, header.schema))
    if output.is_file:
        with PartWriter(output.drafts, header) as writer:
            for part, is_kept in wanted:
                copy(output, part, is_kept, writer)
            draft = writer.finish()
        output.put_whole(draft._replace(record=replace(draft.record, joined=output.next_number())))
        return
    for part, is_kept in wanted:
        if not any(is_kept) and len(output.parts) > 1:
            output.remove(part)
        elif not all(is_kept) or part.record.header.schema != header.schema:
            with PartWriter(output.drafts, header) as writer:
                copy(output, part, is_kept, writer)
                output.replace(part, writer.finish())
    for part in list(filter(output.is_staged, output.parts)):
        output.publish(part)


def _common_schema(output: Output, parts: list[Part], schema: pa.Schema) -> pa.Schema:
    """It is tried on the values before any row is removed, so that the commit cannot fail."""
    for part in parts:
        schema = widened(schema, part.record.header.schema)
    for part in parts if output.format == "parquet" else ():
        types = {field.name: field.type for field in part.record.header.schema}
        retyped = [field for field in schema if types.get(field.name, field.type) != field.type]
        for table in (
            _row_groups(output, part, [field.name for field in retyped]) if retyped else ()
        ):
            fitted = conformed(table, for_parquet(pa.schema(retyped).empty_table()).schema)
            schema = widened(schema, pa.schema(f for f in fitted.schema if f.metadata == AS_JSON))
    return schema


def _row_groups(output: Output, part: Part, names: list[str] | None = None) -> Iterator[pa.Table]:
    with output.store.open(part.path) as file:
        parquet = pq.ParquetFile(file)
        for group in range(parquet.num_row_groups):
            yield from_parquet(parquet.read_row_group(group, names), part.record.header.schema)


def copy(output: Output, part: Part, is_kept: list[bool], writer: PartWriter) -> None:
    """Add those entries of `part` that are kept, with their rows."""
    entries, earlier = part.record.entries, part.record.header.schema
    writer.entries += itertools.compress(entries, is_kept)
    rows = itertools.chain.from_iterable(
        itertools.repeat(keep, entry.rows) for entry, keep in zip(entries, is_kept, strict=True)
    )
    if output.format == "parquet":
        _copy_parquet(_row_groups(output, part), rows, writer)
        return
    with output.store.open(part.path) as file:
        is_alike = earlier == writer.header.schema
        if is_alike and all(is_kept):
            writer.write_lines(file, part.record.tally)
            return
        for line in itertools.compress(file, rows):
            row = from_json(line)
            if is_alike:
                writer.write_line(line, row)
            else:
                row = conformed_row(row, writer.header.schema)
                writer.write_line(to_json(row) + b"\n", row)


def _copy_parquet(groups: Iterator[pa.Table], is_kept: Iterator[bool], writer: PartWriter) -> None:
    for group in groups:
        table = conformed(group, writer.schema)
        slices, start = [], 0
        for keep, run in itertools.groupby(itertools.islice(is_kept, len(table))):
            length = sum(1 for _ in run)
            if keep:  # Arrow can slice every type, but not filter it.
                slices.append(table.slice(start, length))
            start += length
        if slices:
            writer.write(pa.concat_tables(slices))
