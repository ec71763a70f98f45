"""A corpus run from start to end."""

import hashlib
import os
import time
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import pyarrow as pa
from pydantic_core import to_json

from ..base.errors import MACHINE_FAULT, RubricateError, brief
from ..base.options import keeps_going
from ..base.progress import Progress
from ..data.changes import TEXT_COLUMN
from ..sources.kinds import Source, kind_and_data, open_source, table_format
from ..sources.listing import PathOrUrl, Sources, as_list, list_files
from ..sources.locations import Location, options_for
from ..sources.pieces import File, Pending, Piece, joined
from ..sources.tables.jsonl import JsonLinesFiles
from ..steps.protocol import Step
from .options import RunOptions
from .origins import Origins, as_named_before_format_3
from .output.commit import commit_changes, is_committed, is_uniform, record_settings
from .output.format1.migration import Migration
from .output.format1.reader import UNREADABLE, Format1Output
from .output.parts import Draft, without_record
from .output.records import DOCUMENTS, Header, Record
from .output.schema import widened_source
from .output.settings import as_in_format_2, assigns, difference, settings_of
from .output.state import VERSION, Output
from .output.tally import Tally
from .overlap import Written
from .plan import Holdings, Plan, Unwanted
from .report import Report
from .retry import Retry
from .runners.cluster import run_on_cluster
from .runners.job import Job
from .runners.local import run_locally
from .runners.meter import Meter
from .runners.writing import PieceWriter


def run(
    steps: Sequence[Step], description: object, source: Sources, to: PathOrUrl, options: RunOptions
) -> Report:
    """`description` is the steps as JSON values, by which a changed pipeline is noticed."""
    began = time.monotonic()
    if not isinstance(to, str | os.PathLike) or not str(to):
        raise RubricateError(f"to: got {brief(to)}; give a folder, or a .parquet or .jsonl file")
    location = Location.of(to, options_for(to, as_list(source), options.storage_options))
    try:
        with Progress("run", options.progress) as progress:
            output = Output(location, options.format)
            report = _Run(steps, description, source, output, options, progress).complete()
    except OSError as error:
        raise RubricateError(
            f"to: cannot write {location} ({location.redacted(str(error))}); "
            "once that is mended, the same call resumes"
        ) from (error if location.is_local else None)
    return replace(report, seconds=time.monotonic() - began)


class _Run:
    def __init__(
        self,
        steps: Sequence[Step],
        description: object,
        source: Sources,
        output: Output,
        options: RunOptions,
        progress: Progress,
    ) -> None:
        self._output, self._options, self._progress = output, options, progress
        self._steps = steps
        self._settings = settings_of(description, options, output.format)
        save_dirs = (folder for step in self._steps for folder in step._folders())
        self._written = Written(output, save_dirs)
        listed = list_files(source, options, output.to.url)
        self._files = self._written.readable(listed)
        if not self._files:
            raise RubricateError(
                f"source: no file matches in {listed[0].root}; "
                "a run does not read its own output or the copies in its save_dir"
            )
        self._has_several_sources = isinstance(source, list | tuple) and len(source) > 1
        self._parts_written = 0

    def complete(self) -> Report:
        output, overwrite = self._output, self._options.overwrite
        if output.version() == "1" and not overwrite:
            self._go_on_as_before()
            if report := self._finished_format_1():
                return report
        first = None
        if overwrite or output.version() is None:
            first = self._open_all()  # A missing column shows here, before any writing.
            if output.version() is None:  # Not even the lock goes into a stranger's folder.
                self._refuse_to_replace("already holds something else")
        with output.locked():
            self._claim()
            output.sweep()
            output.load()
            # The run that had the lock until now may have written parts.
            return self._update(None if output.parts else first)

    def _go_on_as_before(self) -> None:
        """An output that began in format 1 or 2 keeps their rules, so that its rows stay alike."""
        self._settings = as_in_format_2(self._settings)
        if self._has_several_sources:
            held = {name for record in self._records() for name in record.entries.references}
            self._files = as_named_before_format_3(self._files, held)

    def _refuse_to_replace(self, reason: str) -> None:
        if not self._options.overwrite and not self._output.is_empty():
            raise self._refusal(reason)

    def _refusal(self, reason: str) -> RubricateError:
        return RubricateError(
            f"to: {self._output.to} {reason}; choose another place, or replace the output "
            "with overwrite=True (--overwrite)"
        )

    def _claim(self) -> None:
        """Take the output, in this format, unless that would lose or mix up what is in it."""
        version = self._output.version()
        if version is None:
            self._refuse_to_replace("already holds something else")
        if version is None or self._options.overwrite:
            self._output.clear()
        elif version == "1":
            self._migrate(Format1Output(self._output))
        elif version not in ("2", str(VERSION)):
            raise self._refusal("was written by a newer rubricate")
        elif len(self._output.markers()) > 1:  # A kill ended a migration at its last step.
            self._output.mark()

    def _finished_format_1(self) -> Report | None:
        """With nothing to do, it stays as it is."""
        old = Format1Output(self._output)
        is_ours = old.is_done and old.was_written_with(self._settings)
        if not is_ours or not any(map(old.was_written_from, self._format_1_listings())):
            return None
        tally = old.tally(old.paths, self._options.reference)
        if any(cause.startswith(UNREADABLE) for _, cause in tally.failures):
            return None
        return self._report(tally, Plan(unchanged=len(self._files)), 0, already_done=True)

    def _format_1_listings(self) -> list[list[File]]:
        return [self._files, self._written.left_out_in_format_1(self._files)]

    def _migrate(self, old: Format1Output) -> None:
        if old.was_written_with(self._settings):
            source, header = self._open_all()
            is_input_intact = old.is_input_among(self._format_1_listings())
            Migration(self._output, old, source, header).complete(is_input_intact)
        else:
            self._refuse_to_replace(
                "was written with another pipeline or other options (format 1 does not say which)"
            )
            self._output.clear()

    def _update(self, first: tuple[Source, Header] | None) -> Report:
        output, prune = self._output, self._options.prune
        if earlier := self._newest_header():
            self._check_settings(earlier.settings)
        files = first[0].files if first else self._data_files(earlier)
        found = self._records()
        holdings = Holdings(found)
        plan = holdings.plan(files)
        if plan.pending and not prune and (conflict := self._origins().conflict(plan)):
            raise self._refusal(conflict)
        if plan.pending:
            output.mark()
            self._write(plan, *(first or self._open_pending(plan, earlier)))
        if plan.pending and plan.replaces_rows:
            holdings = Holdings(self._records())
        copied = holdings.copied(plan.gone, (part.record for part in output.uncommitted()))
        moved = self._origins().vacated(copied) if copied else set()
        plan.moved, unwanted = len(moved), holdings.unwanted(files, prune, moved)
        committed, retried = self._commit(unwanted), self._retry(files, plan)
        if output.parts[-1].record.header.settings != self._settings:
            output.mark()
            record_settings(output, self._settings)
        tally = Tally()
        for record in self._records():
            tally.add(record.tally)
        if not (plan.pending or committed or retried):
            return self._report(tally, plan, 0, already_done=True)
        output.sweep()
        skipped = sum(not unwanted.touches(record) for record in found) - retried
        return self._report(tally, plan, max(skipped, 0), already_done=False)

    def _check_settings(self, earlier: dict[str, Any]) -> None:
        if not assigns(earlier):
            self._go_on_as_before()
        if changes := difference(earlier, self._settings):
            raise self._refusal(f"was written with another pipeline or other options: {changes}")

    def _commit(self, unwanted: Unwanted) -> bool:
        """Whether there was anything to commit."""
        if is_committed(self._output, unwanted):
            return False
        self._output.mark()
        commit_changes(self._output, unwanted)
        return True

    def _retry(self, files: list[File], plan: Plan) -> int:
        """Do the rows again that failed in earlier runs. Gives the number of parts with any."""

        def is_due(cause: str) -> bool:
            return self._options.retry_failed or cause.startswith(MACHINE_FAULT)

        if not any(
            is_due(cause) for record in self._records() for _, cause in record.tally.failures
        ):
            return 0
        just_done = {work.file for work in plan.pending if not work.start}
        retry = Retry(self._output, [file for file in files if file not in just_done], is_due)
        if not retry.files:
            return 0
        newest = self._output.parts[-1].record.header
        source, _ = self._open(retry.files, newest.kind, newest)
        meter = Meter(list(map(Pending, retry.files)), self._progress)
        self._output.mark()
        replaced = retry.complete(source, partial(self._process, meter=meter))
        self._parts_written += replaced
        self._commit(Unwanted([]))  # The results may have wider types.
        return replaced

    def _origins(self) -> Origins:
        return Origins(self._files, self._output.to, self._records(), self._options.prune)

    def _records(self) -> list[Record]:
        return [part.record for part in self._output.parts]

    def _newest_header(self) -> Header | None:
        return self._output.parts[-1].record.header if self._output.parts else None

    def _data_files(self, earlier: Header | None) -> list[File]:
        """The files without the notes beside tables."""
        if earlier and earlier.kind == DOCUMENTS:
            return self._files
        return self._kind_and_data(earlier)[1]

    def _kind_and_data(self, earlier: Header | None) -> tuple[str, list[File]]:
        source_format, files = kind_and_data(self._files, self._options)
        kind = DOCUMENTS if source_format in ("files", "archives") else source_format
        if earlier and kind != earlier.kind:
            raise self._refusal(f"was written from {earlier.kind}, and the source is now {kind}")
        return kind, files

    def _open_all(self) -> tuple[Source, Header]:
        kind, files = self._kind_and_data(None)
        return self._open(files, kind, None)

    def _open_pending(self, plan: Plan, earlier: Header | None) -> tuple[Source, Header]:
        if earlier is None:
            return self._open_all()
        files = [work.file for work in plan.pending]
        if earlier.kind == DOCUMENTS and any(map(table_format, files)):
            self._kind_and_data(earlier)  # Tables may have come to prevail.
        return self._open(files, earlier.kind, earlier)

    def _open(self, files: list[File], kind: str, earlier: Header | None) -> tuple[Source, Header]:
        """The source of `files`, and the header for the output with their rows in it."""
        source_format: str
        if kind == DOCUMENTS:
            self._written.refuse_copies_in_place(files)
            source_format, surveyed = self._options.source_format or "archives", None
        else:
            source_format, surveyed = kind, _fingerprint(self._files)
        known = None
        if earlier and surveyed and surveyed == earlier.surveyed:
            known = earlier.source_schema
        options = self._options.model_copy(update={"source_format": source_format})
        source = open_source(files, options, known)
        if isinstance(source, JsonLinesFiles) and not source.is_survey_whole:
            surveyed = None
        schema = without_record(source.schema)
        if earlier is not None:
            if not assigns(self._settings):
                _refuse_second_text_column(earlier, schema)
            schema = widened_source(earlier.source_schema, schema, allows_mixed=kind == "jsonl")
        written, origins = self._job(schema).schema(), self._origins()
        return source, Header(
            self._settings, kind, surveyed, schema, written, origins.own, origins.base
        )

    def _job(self, source_schema: pa.Schema) -> Job:
        options, keep_going = self._options, keeps_going(self._options.on_error)
        return Job(
            self._steps,
            options.names,
            keep_going,
            options.keep_content,
            assigns(self._settings),
            source_schema,
        )

    def _write(self, plan: Plan, source: Source, header: Header) -> None:
        output = self._output
        # Readers are to see no document twice, and no parts with different columns.
        is_staged = plan.replaces_rows or not is_uniform(output)

        def add_part(draft: Draft) -> None:
            nonlocal is_staged
            newest = self._newest_header() or draft.record.header
            is_staged |= newest.schema != draft.record.header.schema
            output.add(draft, is_staged)
            self._parts_written += 1

        meter = Meter(plan.pending, self._progress)
        self._process(joined(source.pieces(plan.pending)), header, add_part, meter)

    def _process(
        self,
        pieces: Iterable[Piece],
        header: Header,
        add_part: Callable[[Draft], None],
        meter: Meter,
    ) -> None:
        job, drafts, client = (
            self._job(header.source_schema),
            self._output.drafts,
            self._options.client,
        )
        if client is None:
            run_locally(job, pieces, PieceWriter(drafts, header, add_part), meter)
        else:
            run_on_cluster(client, job, pieces, drafts, header, add_part, meter)

    def _report(self, tally: Tally, plan: Plan, skipped: int, already_done: bool) -> Report:
        rejected: Counter[str] = Counter()
        for part in self._output.parts:
            for counts in part.record.entries.rejected():
                rejected.update(counts)
        to = self._output.to
        return Report(
            output=Path(to.path) if to.is_local else str(to),
            documents=tally.documents,
            failed=tally.failed,
            parts_written=self._parts_written,
            parts_skipped=skipped,
            already_done=already_done,
            seconds=0.0,
            _failures=tally.failures,
            no_text_by_cause=dict(tally.no_text.most_common()),
            unread_by_cause=dict(tally.unread.most_common()),
            rejected_by_step=dict(rejected.most_common()),
            new=len(plan.new),
            changed=len(plan.changed),
            unchanged=plan.unchanged,
            gone=len(plan.gone),
            _changes={"new": plan.new, "changed": plan.changed, "gone": plan.gone},
            moved=plan.moved,
            pruned=self._options.prune,
        )


def _fingerprint(files: list[File]) -> str:
    versions = [(file.reference, file.size, file.modified) for file in files]
    return hashlib.sha256(to_json(versions)).hexdigest()


def _refuse_second_text_column(earlier: Header, source_schema: pa.Schema) -> None:
    """The text from `Parse` would move to another column, in the new rows only."""
    is_parsed_text = TEXT_COLUMN in set(earlier.schema.names) - set(earlier.source_schema.names)
    if is_parsed_text and TEXT_COLUMN in source_schema.names:
        raise RubricateError(
            f"source: it now has a column {TEXT_COLUMN!r}, which the pipeline writes in this "
            "output; rename the column, or start again with overwrite=True (--overwrite)"
        )
