"""Worker processes for readers that may crash, hang or eat memory, or that hold the GIL.

Each worker has an executor to itself and one file at a time. So a file that kills it is known, and
costs no other file its result. loky starts them without importing the user's script, which
therefore needs no main guard.
"""

import contextlib
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, wait
from typing import Any, TypeVar

import psutil

from ..base.errors import RubricateError

T = TypeVar("T")

MAX_SECONDS = 120
"""Of processor time for one file, so that a busy or paused machine fails no file."""
MAX_MEMORY_BYTES = 2 << 30
IDLE_SECONDS = 300
POLL_SECONDS = 0.05


class Stopped(Exception):
    """The caller no longer waits for the result."""


def _prepare_worker(parent: int) -> None:
    # A terminal sends Ctrl-C to the workers too, but it is for the parent to stop them.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with, args=[parent], daemon=True).start()


def _end_with(parent: int) -> None:
    """A parent that is killed cannot end its workers."""
    with contextlib.suppress(psutil.Error):
        process = psutil.Process(parent)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(POLL_SECONDS * 5)
    os._exit(1)


class _Worker:
    def __init__(self) -> None:
        import loky

        # Dask's workers are daemons, which may have no children lest those be left behind.
        # Ours end with their parent.
        multiprocessing.current_process().daemon = False
        self._executor: Any = loky.ProcessPoolExecutor(
            max_workers=1,
            timeout=IDLE_SECONDS,
            initializer=_prepare_worker,
            initargs=[os.getpid()],
            env={"PYTHONFAULTHANDLER": "", "OPENBLAS_NUM_THREADS": "1"},
        )
        self.is_sound = True

    def call(self, stop: threading.Event, function: Callable[..., T], *arguments: object) -> T:
        self.is_sound = False
        try:
            future: Future[T] = self._executor.submit(function, *arguments)
            self._watch(future, stop)
            self.is_sound = not isinstance(future.exception(), BrokenExecutor)
            return future.result()
        except BrokenExecutor:
            raise RubricateError(
                "the file crashed its reader, or the system had no memory for it; get a new copy"
            ) from None

    def _watch(self, future: Future[Any], stop: threading.Event) -> None:
        began: dict[int, float] = {}
        while not wait([future], POLL_SECONDS).done:
            if stop.is_set():
                raise Stopped
            # loky replaces a worker that has been idle or has grown, and offers no other list.
            for pid in list(self._executor._processes):
                with contextlib.suppress(psutil.Error):
                    process = psutil.Process(pid)
                    used = sum(process.cpu_times()[:2])
                    _check_limits(used - began.setdefault(pid, used), process.memory_info().rss)

    def end(self) -> None:
        self._executor.shutdown(wait=False, kill_workers=True)


def _check_limits(seconds: float, memory: int) -> None:
    if seconds > MAX_SECONDS:
        raise RubricateError(f"reading the file takes over {MAX_SECONDS} s; split it")
    if memory > MAX_MEMORY_BYTES:
        raise RubricateError(
            f"reading the file takes over {MAX_MEMORY_BYTES >> 20:,} MB of memory; split it"
        )


_idle: list[_Worker] = []
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_idle.clear)  # They are the parent's.


@contextlib.contextmanager
def _borrowed() -> Iterator[_Worker]:
    try:
        worker = _idle.pop()
    except IndexError:
        worker = _Worker()
    try:
        yield worker
    finally:
        if worker.is_sound:
            _idle.append(worker)
        else:
            worker.end()


def in_worker(stop: threading.Event, function: Callable[..., T], *arguments: object) -> T:
    """Call `function` in a worker that nobody else is using, until `stop` is set."""
    with _borrowed() as worker:
        return worker.call(stop, function, *arguments)


def at_once(stop: threading.Event, function: Callable[..., T], *arguments: object) -> T:
    """For a lone document, which does not wait for a worker to start."""
    return in_worker(stop, function, *arguments) if _idle else function(*arguments)
