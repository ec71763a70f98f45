"""Runs jobs on several threads, while the calling thread stays free for Ctrl-C and progress."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from queue import Empty, SimpleQueue
from typing import TypeVar

T = TypeVar("T")
POLL_SECONDS = 0.05


def side_by_side(
    job: Callable[[int], T], rows: Sequence[int], threads: int, stop: threading.Event
) -> Iterator[tuple[int, Future[T]]]:
    """Each row with its finished job, as they finish. The caller sets `stop` when it leaves.

    The threads are daemons, unlike an executor's, which Python would wait for at its exit even if
    they were stuck inside a reader.
    """
    waiting = list(reversed(rows))
    finished: SimpleQueue[tuple[int, Future[T]]] = SimpleQueue()

    def work() -> None:
        while not stop.is_set():
            try:
                row = waiting.pop()
            except IndexError:
                return
            finished.put((row, _outcome(job, row)))

    for _ in range(min(threads, len(rows))):
        threading.Thread(target=work, daemon=True).start()
    for _ in rows:
        yield _next(finished)


def _outcome(job: Callable[[int], T], row: int) -> Future[T]:
    outcome: Future[T] = Future()
    try:
        outcome.set_result(job(row))
    except BaseException as error:  # It is raised again on the calling thread.
        outcome.set_exception(error)
    return outcome


def _next(queue: SimpleQueue[T]) -> T:
    """In short turns, as on Windows Ctrl-C cannot break into a wait."""
    while True:
        try:
            return queue.get(timeout=POLL_SECONDS)
        except Empty:
            continue
