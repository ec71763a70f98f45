"""A corpus run from start to end."""

import os
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

import pyarrow as pa

from ..base.errors import RubricateError, brief
from ..base.options import keeps_going, user_path
from ..base.progress import Progress
from ..data.batch import ListsFound
from . import migration
from .job import Job
from .options import RunOptions
from .overlap import Written
from .report import Report
from .runners.cluster import run_on_cluster
from .runners.local import run_locally
from .sources.documents import DocumentFiles
from .sources.kinds import Source, open_source
from .sources.listing import Location, Locations, list_files
from .sources.pieces import Pending, Piece, Rows
from .state import VERSION, JobName, Output, real
from .step import Step
from .tally import tally


def run(
    steps: Sequence[Step], description: object, source: Locations, to: Location, options: RunOptions
) -> Report:
    """`description` is the steps as JSON values, by which a changed pipeline is noticed."""
    began = time.monotonic()
    if not isinstance(to, str | os.PathLike) or not str(to):
        raise RubricateError(f"to: got {brief(to)}; give a folder, or a .parquet or .jsonl file")
    output = Output(real(user_path(to)), options.format)
    work = _Run(steps, description, source, output, options)
    try:
        already_done = work.is_done()
        if not already_done:
            work.complete()
        counts = tally(output.files(), options.reference)
    except OSError as error:
        raise RubricateError(
            f"to: cannot write {to} ({error}); once that is mended, the same call resumes"
        ) from error
    return Report(
        output.to,
        counts.documents,
        counts.failed,
        work.parts_written,
        work.parts_skipped,
        already_done,
        time.monotonic() - began,
        counts.failures,
        dict(counts.no_text.most_common()),
    )


class _Run:
    def __init__(
        self,
        steps: Sequence[Step],
        description: object,
        source: Locations,
        output: Output,
        options: RunOptions,
    ) -> None:
        self._description, self._source = description, source
        self._output, self._options = output, options
        self.parts_written = self.parts_skipped = 0
        steps = [step._anchored() for step in steps]
        self._job = Job(steps, options.names, keeps_going(options.on_error), options.keep_content)
        self._written = Written(output, (folder for step in steps for folder in step._folders()))
        self._files = list_files(source, options.glob, self._written.holds)
        self._written.refuse_to_replace(self._files)
        self._name = JobName.of(self._settings(options), self._files)

    def _settings(self, options: RunOptions) -> list[object]:
        """All that the rows depend on. Later options count only where they are set."""
        settings = [
            self._description,
            options.content,
            options.reference,
            options.source_format,
            options.encoding,
            self._output.format,
            options.keep_content,
        ]
        if options.separator or options.quoting:
            settings += [options.separator, options.quoting]
        return settings

    @cached_property
    def _format_1_sources(self) -> set[str]:
        try:
            files = list_files(self._source, self._options.glob, self._written.holds_or_surrounds)
        except RubricateError:  # Format 1 left out every file, and so wrote nothing.
            files = self._files
        return {self._name.source, JobName.of([], files).source}

    def _format_1_pipeline(self, options: RunOptions) -> str:
        settings = [migration.as_format_1_had_it(one) for one in self._settings(options)]
        return JobName.of(settings, []).pipeline

    def _difference(self, earlier: JobName | None) -> str | None:
        """Why the output is not this job's, if it is not."""
        if earlier is None:
            return "already holds something else"
        if earlier.version not in ("1", str(VERSION)):
            return "was written by a newer rubricate"
        pipelines, sources = {self._name.pipeline}, {self._name.source}
        if earlier.version == "1":
            sources = self._format_1_sources
            pipelines.add(self._format_1_pipeline(self._options))
            if not self._output.is_done():
                # Format 1 guessed where these may now be needed. Its parts get checked anyway.
                unset = dict.fromkeys(["source_format", "separator", "quoting"])
                pipelines.add(self._format_1_pipeline(self._options.model_copy(update=unset)))
        if earlier.pipeline not in pipelines:
            return "was written with another pipeline or other options"
        if earlier.source not in sources:
            return "was written from input that has changed since"
        return None

    def is_done(self) -> bool:
        if self._options.overwrite or not self._output.is_done():
            return False
        return self._difference(self._output.job()) is None

    def complete(self) -> None:
        source = open_source(self._files, self._options)
        if isinstance(source, DocumentFiles):
            self._written.refuse_copies_in_place(self._files)
        schema = self._schema(source)  # A missing column shows here, before any writing.
        if not self._output.state.exists():  # Not even the lock goes into a stranger's folder.
            self._refuse_to_replace("already holds something else")
        with self._output.locked():
            self._claim(source, schema)
            self._output.sweep()
            if not self._output.is_done():  # The run that had the lock may have been this job.
                self._finish(source)

    def _schema(self, source: Source) -> pa.Schema:
        """No rows are enough to give the columns."""
        return self._job.process(Rows(source.schema.empty_table(), 0)).schema

    def _finish(self, source: Source) -> None:
        """A user's function may turn out to give lists. Parts that hold strings are then redone."""
        lists = self._output.list_columns()
        while True:
            self._job = replace(self._job, list_fields=lists)
            schema = self._schema(source)
            try:
                self._write(source, schema)
            except ListsFound as found:
                lists |= set(found.args)
                self.parts_written = self.parts_skipped = 0
                if self._output.format == "parquet":
                    self._output.start(self._name)
            else:
                self._output.finish(schema)
                return

    def _refuse_to_replace(self, reason: str) -> None:
        if not self._options.overwrite and not self._output.is_empty():
            raise RubricateError(
                f"to: {self._output.to} {reason}; choose another place, or replace the output "
                "with overwrite=True (--overwrite)"
            )

    def _claim(self, source: Source, schema: pa.Schema) -> None:
        """Take the output for this job, unless that would lose or mix up what is in it."""
        earlier = self._output.job()
        if difference := self._difference(earlier):
            self._refuse_to_replace(difference)
        if earlier is None or difference or self._options.overwrite:
            self._output.start(self._name)
        elif earlier != self._name:
            migration.drop_other_parts(self._output, source, schema, self._options.names)
            self._output.hand_over(earlier, self._name)

    def _write(self, source: Source, schema: pa.Schema) -> None:
        pieces, client = self._unfinished(source), self._options.client
        with Progress("run", self._options.progress) as bar:
            if client is None:
                run_locally(self._job, pieces, self._output, schema, bar)
            else:
                run_on_cluster(client, self._job, pieces, self._output, schema, bar)

    def _unfinished(self, source: Source) -> Iterator[tuple[int, Piece]]:
        for number, piece in enumerate(source.pieces([Pending(file) for file in source.files])):
            if self._output.part(number).exists():
                self.parts_skipped += 1
            else:
                self.parts_written += 1
                yield number, piece
