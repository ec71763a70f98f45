"""A corpus run from start to end."""

import hashlib
import json
import os
import time
from collections.abc import Iterable, Iterator, Sequence

from ..base.errors import RubricateError, brief
from ..base.options import keeps_going, user_path
from ..base.progress import Progress
from .job import Job
from .options import RunOptions
from .report import Report, tally
from .runners.cluster import run_on_cluster
from .runners.local import run_locally
from .sources.listing import Location, Locations, list_files, open_source
from .sources.pieces import Piece, Rows
from .state import Output
from .step import Step


def _fingerprint(items: Iterable[object]) -> str:
    digest = hashlib.sha256()
    for item in items:
        digest.update(json.dumps(item, sort_keys=True).encode())
    return digest.hexdigest()[:20]


def run(
    steps: Sequence[Step],
    description: object,
    source: Locations,
    to: Location,
    options: RunOptions,
) -> Report:
    """`description` is the handlers as JSON values, by which a changed pipeline is noticed."""
    began = time.monotonic()
    if not isinstance(to, str | os.PathLike) or not str(to):
        raise RubricateError(f"to: got {brief(to)}; give a folder, or a .parquet or .jsonl file")
    names = options.names
    job = Job(
        [step._anchored() for step in steps],
        names,
        keeps_going(options.on_error),
        options.keep_content,
    )
    output = Output(user_path(to).resolve(), options.format)
    files = list_files(
        source,
        options.glob,
        [output.to, *(folder for step in job.handlers for folder in step._folders())],
    )
    if any(file.path.resolve().is_relative_to(output.to) for file in (files[0], files[-1])):
        raise RubricateError(f"to: {to} holds the source itself; choose another place")
    opened = open_source(files, names, options.source_format, options.encoding)
    # No rows are enough to give the columns, and to find a missing one before anything is written.
    schema = job.process(Rows(opened.schema.empty_table(), 0)).schema
    written = skipped = 0

    def unfinished() -> Iterator[tuple[int, Piece]]:
        nonlocal written, skipped
        for number, piece in enumerate(opened.pieces()):
            if output.part(number).exists():
                skipped += 1
            else:
                written += 1
                yield number, piece

    try:
        settings = [
            description,
            names.content,
            names.reference,
            options.source_format,
            options.encoding,
            output.format,
            options.keep_content,
        ]
        output.claim(
            _fingerprint(settings), _fingerprint(file[1:] for file in files), options.overwrite
        )
        already_done = output.is_done()
        if not already_done:
            with Progress("run", options.progress) as bar:
                if options.client is None:
                    run_locally(job, unfinished(), output, schema, bar)
                else:
                    run_on_cluster(options.client, job, unfinished(), output, schema, bar)
            output.finish(schema)
        documents, failed, failures = tally(output.files(), names.reference)
    except OSError as error:
        raise RubricateError(
            f"to: cannot write {to} ({error}); once that is mended, the same call resumes"
        ) from error
    return Report(
        output.to,
        documents,
        failed,
        written,
        skipped,
        already_done,
        time.monotonic() - began,
        failures,
    )
