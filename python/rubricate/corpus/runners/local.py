"""Runs a job in this process: one thread reads ahead, this one computes, and one writes."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial

from ...sources.pieces import Piece, Rows
from .job import Job
from .meter import Meter, advances
from .writing import PieceWriter


def _events(pieces: Iterable[Piece]) -> Iterator[Rows | Piece]:
    """Each batch of a piece, and then the piece itself for its end."""
    for piece in pieces:
        yield from piece.read()
        yield piece


def run_locally(job: Job, pieces: Iterable[Piece], writer: PieceWriter, meter: Meter) -> None:
    """Each stage holds at most one batch, which bounds the memory."""
    events = _events(pieces)
    with writer, ThreadPoolExecutor(1) as reading, ThreadPoolExecutor(1) as writing:
        pending: list[Future[None]] = []
        ahead = reading.submit(next, events, None)
        while (event := ahead.result()) is not None:
            ahead = reading.submit(next, events, None)
            write: Callable[[], None] = writer.end_part
            if isinstance(event, Rows):
                write = partial(writer.write, job.process(event), event.table.nbytes)
                meter.add(advances(event))
            # A part must not be finished after one of its writes failed.
            while pending:
                pending.pop().result()
            pending.append(writing.submit(write))
        for written in pending:
            written.result()
