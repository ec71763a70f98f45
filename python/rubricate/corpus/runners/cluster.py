"""Runs a job on Dask workers, which must see the source and the output at the same paths."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import pyarrow as pa

from ...base.errors import RubricateError, brief, require
from ...ops.threads import on_this_thread
from ..job import Job
from ..sources.pieces import Piece
from ..state import Output

POLL_SECONDS = 0.2
TASKS_PER_THREAD = 2
"""Enough that no worker waits, and few enough that text tables do not pile up in memory."""


@dataclass(eq=False, repr=False)
class _Task:
    """Writes one part. Dask repeats the tasks of a worker that dies, and a repeat does no harm.

    As one object, its parts are not mistaken for keys or nested tasks.
    """

    job: Job
    number: int
    piece: Piece
    output: Output
    schema: pa.Schema

    def __call__(self) -> float:
        writer = self.output.writer(self.number, self.schema)
        try:
            with on_this_thread():
                for rows in self.piece.read():
                    writer.write(self.job.process(rows))
            writer.finish()
        finally:
            writer.discard()
        return self.piece.progress


def run_on_cluster(
    client: Any,
    job: Job,
    pieces: Iterable[tuple[int, Piece]],
    output: Output,
    schema: pa.Schema,
    progress: Callable[[float], None],
) -> None:
    distributed = require("distributed", "dask", "'dask[distributed]'")
    if not isinstance(client, distributed.Client):
        raise RubricateError(f"client: got {brief(client)}; give a distributed.Client")
    running: set[Any] = set()
    share = 0.0

    def collect() -> None:
        nonlocal share
        try:
            done = distributed.wait(
                running, timeout=POLL_SECONDS, return_when="FIRST_COMPLETED"
            ).done
        except TimeoutError:
            done = set()
        running.difference_update(done)
        share = max([share, *(future.result() for future in done)])
        progress(share)

    try:
        for number, piece in pieces:
            running.add(client.submit(_Task(job, number, piece, output, schema), pure=False))
            while len(running) > TASKS_PER_THREAD * max(1, sum(client.nthreads().values())):
                collect()
        while running:
            collect()
    except distributed.KilledWorker as error:
        raise RubricateError(
            f"a part keeps killing its workers ({error}); "
            "give them more memory, and run again to resume"
        ) from None
    finally:
        client.cancel(list(running))
