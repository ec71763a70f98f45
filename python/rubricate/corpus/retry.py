"""Does an output's failed rows again, and puts the results in their places.

A file gives the same rows each time, so an entry's rows are found by counting. Where a step has
rejected some of them the count is off, and the entry is done again whole.
"""

import itertools
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

import pyarrow as pa

from ..base.errors import RubricateError
from ..sources.kinds import Source
from ..sources.pieces import File, Pending, Piece, Rows, Span, packed
from .output.commit import common_schema
from .output.parts import Draft, PartWriter
from .output.records import Entry, Header
from .output.rows import StoredRows, causes
from .output.state import Output, Part

Process = Callable[[Iterable[Piece], Header, Callable[[Draft], None]], None]
"""Runs the pipeline on pieces, and hands over the drafts in order."""


class _Run(NamedTuple):
    """Consecutive rows of an entry, which are all to be done again or all to stay."""

    entry: Entry
    file: File | None
    """None if they stay."""
    start: int
    stop: int
    """They count the file's rows."""
    stored: int
    """How many of them the output has."""


class _SourceRows:
    """Reads on through one file at a time, as an archive cannot be read from its middle."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._file: File | None = None
        self._batches: Iterator[Rows] = iter(())
        self._batch, self._start = Rows(pa.table({}), 0), 0

    def between(self, file: File, start: int, stop: int) -> Iterator[Rows]:
        if file != self._file:
            pieces = self._source.pieces([Pending(file)])
            self._batches = (rows for piece in pieces for rows in piece.read())
            self._file, self._batch, self._start = file, Rows(pa.table({}), 0), 0
        while start < stop:
            while start >= self._start + len(self._batch.table):
                self._next(file)
            skipped = start - self._start
            table = self._batch.table.slice(skipped, stop - start)
            known = ((row, self._batch.failures.get(skipped + row)) for row in range(len(table)))
            failures = {row: cause for row, cause in known if cause}
            span = Span(file, start, start + len(table), len(table), is_last=False)
            # A copy, as a slice would keep the whole batch in memory.
            yield Rows(_copied(table), start, failures, [span])
            start += len(table)

    def _next(self, file: File) -> None:
        self._start += len(self._batch.table)
        batch = next(self._batches, None)
        if batch is None or any(span.is_retried for span in batch.spans):
            raise RubricateError(f"source: {file} cannot be read as before; run again")
        self._batch = batch


def _copied(table: pa.Table) -> pa.Table:
    return pa.table(
        [pa.concat_arrays(column.chunks) for column in table.columns], schema=table.schema
    )


def _batched(runs: Iterable[Rows]) -> Iterator[Piece]:
    for group in packed(runs, lambda rows: rows.table.nbytes):
        starts = itertools.accumulate((len(rows.table) for rows in group), initial=0)
        failures = {
            start + row: cause
            for start, rows in zip(starts, group, strict=False)
            for row, cause in rows.failures.items()
        }
        table = pa.concat_tables(rows.table for rows in group)
        spans = [span for rows in group for span in rows.spans]
        yield Piece.holding(Rows(table, group[0].first, failures, spans))


class Retry:
    def __init__(self, output: Output, files: list[File], is_due: Callable[[str], bool]) -> None:
        """`is_due` says whether a row that failed with this cause is to be done again."""
        self._output = output
        # A row that stands for the unread rest of a file spoils the count. An update redoes it.
        unread = {
            entry.reference
            for part in output.parts
            for entry in part.record.entries
            if entry.is_retried
        }
        self._files = {
            (file.reference, file.size, file.modified): file
            for file in files
            if file.reference not in unread
        }
        self._work: list[tuple[Part, list[_Run]]] = []
        passed: Counter[str] = Counter()
        for part in output.parts:
            due = (bool(cause and is_due(cause)) for cause in causes(output, part))
            runs = [run for entry in part.record.entries for run in self._runs(entry, due, passed)]
            if any(run.file for run in runs):
                self._work.append((part, runs))
        self.files = list(
            dict.fromkeys(run.file for _, runs in self._work for run in runs if run.file)
        )

    def _runs(self, entry: Entry, due: Iterator[bool], passed: Counter[str]) -> Iterator[_Run]:
        """`passed` counts each file's rows so far."""
        file = self._files.get((entry.reference, entry.size, entry.modified))
        flags = list(itertools.islice(due, entry.rows))
        rejected = sum((entry.rejected or {}).values())
        groups = [(is_due, len(list(rows))) for is_due, rows in itertools.groupby(flags)]
        if rejected or not file or not any(flags):
            groups = [(any(flags), entry.rows)]
        for is_due, length in groups:
            start = passed[entry.reference]
            passed[entry.reference] += length + rejected
            yield _Run(entry, file if is_due else None, start, passed[entry.reference], length)

    def complete(self, source: Source, process: Process) -> int:
        """Gives the number of parts that it has replaced."""
        rows = _SourceRows(source)
        for part, runs in self._work:
            wanted = (
                one
                for run in runs
                if run.file
                for one in rows.between(run.file, run.start, run.stop)
            )
            drafts: list[Draft] = []
            process(_batched(wanted), part.record.header, drafts.append)
            self._replace(part, runs, [Part("", draft.path, draft.record) for draft in drafts])
        return len(self._work)

    def _replace(self, part: Part, runs: list[_Run], results: list[Part]) -> None:
        output, header = self._output, part.record.header
        header = replace(header, schema=common_schema(output, [part, *results], header.schema))
        outcomes = (entry for result in results for entry in result.record.entries)
        with PartWriter(output.drafts, header) as writer:
            old, new = StoredRows(output, [part], writer), StoredRows(output, results, writer)
            for _, own in itertools.groupby(runs, lambda run: id(run.entry)):
                rows, rejected = 0, Counter[str]()
                for run in own:
                    old.advance(run.stored, copies=run.file is None)
                    if run.file is None:
                        rows += run.stored
                        rejected.update(run.entry.rejected)
                        continue
                    for outcome in _up_to(outcomes, run.stop):
                        new.advance(outcome.rows, copies=True)
                        rows += outcome.rows
                        rejected.update(outcome.rejected)
                writer.entries.append(
                    run.entry._replace(rows=rows, rejected=dict(rejected) or None)
                )
            old.close()
            new.close()
            output.replace(part, writer.finish(joined=part.record.joined))


def _up_to(entries: Iterator[Entry], stop: int) -> Iterator[Entry]:
    for entry in entries:
        yield entry
        if entry.end == stop:
            return
