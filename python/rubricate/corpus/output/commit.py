"""The last step of a run: rows that were replaced go, and all files get the newest columns.

It needs nothing but the records, so the next run completes it after a kill.
"""

import itertools
from collections.abc import Iterator
from dataclasses import replace

import pyarrow as pa
import pyarrow.parquet as pq
from pydantic_core import from_json, to_json

from ..plan import Unwanted
from .parts import PartWriter
from .schema import conformed, conformed_row
from .state import Output, Part


def is_committed(output: Output, unwanted: Unwanted) -> bool:
    if unwanted or not output.parts or (output.is_file and not output.is_joined()):
        return False
    schema = output.parts[-1].record.header.schema
    return all(
        part.record.header.schema == schema and not output.is_staged(part) for part in output.parts
    )


def commit_changes(output: Output, unwanted: Unwanted) -> None:
    header = output.parts[-1].record.header
    wanted = [(part, unwanted.spares(part.record)) for part in output.parts]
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


def copy(output: Output, part: Part, is_kept: list[bool], writer: PartWriter) -> None:
    """Add those entries of `part` that are kept, with their rows."""
    entries, earlier = part.record.entries, part.record.header.schema
    writer.entries += itertools.compress(entries, is_kept)
    rows = itertools.chain.from_iterable(
        itertools.repeat(keep, entry.rows) for entry, keep in zip(entries, is_kept, strict=True)
    )
    with output.store.open(part.path) as file:
        if output.format == "parquet":
            _copy_parquet(pq.ParquetFile(file), rows, writer)
            return
        is_alike = earlier == writer.header.schema
        if is_alike and all(is_kept):
            writer.write_lines(file, part.record.tally)
            return
        for line in itertools.compress(file, rows):
            row = from_json(line)
            if is_alike:
                writer.write_line(line, row)
            else:
                row = conformed_row(row, earlier, writer.header.schema)
                writer.write_line(to_json(row) + b"\n", row)


def _copy_parquet(parquet: pq.ParquetFile, is_kept: Iterator[bool], writer: PartWriter) -> None:
    for group in range(parquet.num_row_groups):
        table = conformed(parquet.read_row_group(group), writer.schema)
        slices, start = [], 0
        for keep, run in itertools.groupby(itertools.islice(is_kept, len(table))):
            length = sum(1 for _ in run)
            if keep:  # Arrow can slice every type, but not filter it.
                slices.append(table.slice(start, length))
            start += length
        if slices:
            writer.write(pa.concat_tables(slices))
