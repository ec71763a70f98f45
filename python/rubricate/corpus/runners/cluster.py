"""Runs a job on Dask workers, which must see the source and the output at the same places."""

import secrets
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from ...base.errors import RubricateError, brief, require
from ...ops.threads import on_this_thread
from ...sources.pieces import Piece
from ..output.parts import Draft, Drafts
from ..output.records import Header
from .job import Job
from .meter import Advance, Meter, advances
from .writing import PieceWriter

POLL_SECONDS = 0.2
TASKS_PER_THREAD = 2
"""Enough that no worker waits, and few enough that pieces do not pile up in memory."""


def _distributed() -> Any:
    return require("distributed", "dask", "'dask[distributed]'")


@dataclass(eq=False, repr=False)
class _Task:
    """Writes the drafts of one piece, which the caller alone makes parts of.

    So no harm comes of a task that Dask repeats, or that outlives the run. As one object, its
    parts are not mistaken for keys or nested tasks.
    """

    job: Job
    piece: Piece
    drafts: Drafts
    header: Header
    topic: str
    number: int

    def __call__(self) -> list[Draft]:
        written: list[Draft] = []
        worker = _distributed().get_worker()
        with PieceWriter(self.drafts, self.header, written.append) as writer, on_this_thread():
            for batch, rows in enumerate(self.piece.read()):
                writer.write(self.job.process(rows), rows.table.nbytes)
                worker.log_event(self.topic, [self.number, batch, _summed(advances(rows))])
            writer.end_part()
        return written


def _summed(steps: list[Advance]) -> list[list[object]]:
    """With the files that lie whole inside the batch as one, since the scheduler keeps a log."""
    if len(inner := steps[1:-1]) > 1:
        size = sum(step.size + 1 for step in inner if step.is_last) - 1
        steps = [steps[0], Advance("", size, sum(step.rows for step in inner), 0, True), steps[-1]]
    return [list(step) for step in steps]


def run_on_cluster(
    client: Any,
    job: Job,
    pieces: Iterable[Piece],
    drafts: Drafts,
    header: Header,
    add_part: Callable[[Draft], None],
    meter: Meter,
) -> None:
    """Drafts are committed in the order of their pieces."""
    distributed = _distributed()
    if not isinstance(client, distributed.Client):
        raise RubricateError(f"client: got {brief(client)}; give a distributed.Client")
    futures: deque[Any] = deque()
    running: set[Any] = set()
    topic = f"rubricate-{secrets.token_hex(8)}"
    events: deque[Any] = deque()
    seen = set()

    def collect() -> None:
        try:
            with client.as_current():
                waited = distributed.wait(
                    running, timeout=POLL_SECONDS, return_when="FIRST_COMPLETED"
                )
        except TimeoutError:
            done = set()
        else:
            done = waited.done
        running.difference_update(done)
        while futures and futures[0] not in running:
            for draft in futures.popleft().result():
                add_part(draft)
        for future in done:
            if future.status == "error":  # There is no use in waiting for its turn.
                future.result()
        while events:
            _, (number, batch, steps) = events.popleft()
            if (number, batch) not in seen:
                seen.add((number, batch))
                meter.add(map(Advance._make, steps))

    client.subscribe_topic(topic, events.append)
    try:
        for number, piece in enumerate(pieces):
            task = _Task(job, piece, drafts, header, topic, number)
            futures.append(client.submit(task, pure=False))
            running.add(futures[-1])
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
        client.cancel(list(futures))
        client.unsubscribe_topic(topic)
