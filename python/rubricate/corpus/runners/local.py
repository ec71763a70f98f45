"""Runs a job in this process: one thread reads ahead, this one computes, and one writes."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor

import pyarrow as pa

from ..job import Job
from ..sinks.parts import PartWriter
from ..sources.pieces import Piece, Rows
from ..state import Output


def _events(pieces: Iterable[tuple[int, Piece]]) -> Iterator[tuple[int, Rows | float]]:
    """Each batch of a part, and then the progress that its end stands for."""
    for number, piece in pieces:
        for rows in piece.read():
            yield number, rows
        yield number, piece.progress


def run_locally(
    job: Job,
    pieces: Iterable[tuple[int, Piece]],
    output: Output,
    schema: pa.Schema,
    progress: Callable[[float], None],
) -> None:
    """Each stage holds at most one batch, which bounds the memory."""
    writers: dict[int, PartWriter] = {}

    def write(number: int, table: pa.Table | None) -> None:
        if number not in writers:
            writers[number] = output.writer(number, schema)
        if table is None:
            writers[number].finish()
            del writers[number]
        else:
            writers[number].write(table)

    events = _events(pieces)
    try:
        with ThreadPoolExecutor(1) as reading, ThreadPoolExecutor(1) as writing:
            pending: list[Future[None]] = []
            ahead = reading.submit(next, events, None)
            share = 0.0
            while (event := ahead.result()) is not None:
                ahead = reading.submit(next, events, None)
                number, item = event
                table = job.process(item) if isinstance(item, Rows) else None
                # A part must not be finished after one of its writes failed.
                while pending:
                    pending.pop().result()
                pending.append(writing.submit(write, number, table))
                share = share if isinstance(item, Rows) else item
                progress(share)
            for written in pending:
                written.result()
    finally:
        for writer in writers.values():
            writer.discard()
