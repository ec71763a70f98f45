"""Worker processes for readers that may crash, hang or eat memory, or that hold the GIL.

A worker has one file at a time. So a file that kills it is known, and costs no other file its
result. It is a plain subprocess with two pipes, not one of `multiprocessing`: that would import the
user's script, need shared memory, and be waited for when its parent exits.
"""

import atexit
import contextlib
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from typing import IO, Any, TypeVar, cast

import psutil

from ..base.errors import MACHINE_FAULT, RubricateError, SetupError, error_for
from ..base.guard import guarded

T = TypeVar("T")

MAX_SECONDS = 120
"""Of processor time for one file, so that a busy or paused machine fails no file."""
MAX_MEMORY_BYTES = 2 << 30
IDLE_SECONDS = 300
POLL_SECONDS = 0.05
_READY = b"rubricate is ready\n"
# A terminal sends Ctrl-C to the workers too, but it is for the parent to stop them.
_START = f"""import signal, sys
signal.signal(signal.SIGINT, signal.SIG_IGN)
sys.path[:] = sys.argv[2:]
from {__name__} import _serve
_serve(int(sys.argv[1]))"""
_KILLED = -getattr(signal, "SIGKILL", 9)
"""The exit status that the system gives a process for which it has no memory."""


class _Died(Exception):
    """Its argument is the worker's exit status."""


def _serve(parent: int) -> None:
    threading.Thread(target=_end_with, args=[parent], daemon=True).start()
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # A library may print.
    answers.write(_READY)
    with contextlib.suppress(EOFError, BrokenPipeError):
        while True:
            answers.flush()
            pickle.dump(_answer(*pickle.load(sys.stdin.buffer)), answers)
    os._exit(0)  # Its parent may be waiting, and there is nothing to tidy up.


def _answer(function: Callable[..., Any], arguments: tuple[object, ...]) -> object:
    """The result, or an error of ours, as a library's own may not survive pickling."""
    causes: list[str] = []
    try:
        result = guarded(
            lambda _, cause: causes.append(cause), 0, "the reader", function, *arguments
        )
    except SetupError as error:
        return error
    return error_for(causes[0])(causes[0]) if causes else result


def _end_with(parent: int) -> None:
    """A parent that is killed cannot end its workers."""
    with contextlib.suppress(psutil.Error):
        process = psutil.Process(parent)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(POLL_SECONDS * 5)
    os._exit(1)


class _Worker:
    def __init__(self, stop: threading.Event) -> None:
        self._stop: threading.Event | None = stop
        """That of the call at hand."""
        self._calls = 0
        self._refusals: dict[int, str] = {}
        """Why it was killed, by the number of the call."""
        command = [sys.executable, "-c", _START, str(os.getpid()), *map(str, sys.path)]
        environment = os.environ | {"PYTHONFAULTHANDLER": "", "OPENBLAS_NUM_THREADS": "1"}
        try:
            self._process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment
            )
        except OSError as error:
            raise _cannot_start(error) from None
        self._requests = cast(IO[bytes], self._process.stdin)
        self._answers = cast(IO[bytes], self._process.stdout)
        threading.Thread(target=self._watch, daemon=True).start()
        # Python's own start may print too.
        if not any(line.endswith(_READY) for line in self._answers):
            raise _cannot_start(f"exit status {self.end()}")

    def call(self, stop: threading.Event, function: Callable[..., T], *arguments: object) -> T:
        self._calls, self._stop = self._calls + 1, stop
        try:
            pickle.dump((function, arguments), self._requests)
            self._requests.flush()
            answer: T = pickle.load(self._answers)
        except (EOFError, OSError, pickle.UnpicklingError):
            status = self.end()
            refusal = self._refusals.get(self._calls)
            raise RubricateError(refusal) if refusal else _Died(status) from None
        self._stop = None
        _idle.append(self)
        if isinstance(answer, Exception):
            raise answer
        return answer

    def _watch(self) -> None:
        """Kills it if its caller has left, at a limit, or when it has long been idle."""
        call, began, last_used = -1, 0.0, time.monotonic()
        with contextlib.suppress(psutil.Error):
            process = psutil.Process(self._process.pid)
            while self._process.poll() is None and time.monotonic() - last_used < IDLE_SECONDS:
                time.sleep(POLL_SECONDS)
                if (stop := self._stop) is None and call == self._calls:
                    continue
                seconds, last_used = sum(process.cpu_times()[:2]), time.monotonic()
                if call != self._calls:
                    call, began = self._calls, seconds
                is_left = stop is not None and stop.is_set() and self._stop is stop
                if is_left or self._is_past_limits(call, seconds - began, process):
                    break
        self.kill()

    def _is_past_limits(self, call: int, seconds: float, process: psutil.Process) -> bool:
        if seconds > MAX_SECONDS:
            self._refusals[call] = f"reading the file takes over {MAX_SECONDS} s; split it"
            return True
        is_too_large = process.memory_info().rss > MAX_MEMORY_BYTES
        if is_too_large and call == 1:  # Otherwise it may hold the memory of earlier files.
            self._refusals[call] = (
                f"reading the file takes over {MAX_MEMORY_BYTES >> 20:,} MB of memory; split it"
            )
        return is_too_large

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()

    def end(self) -> int:
        """Gives its exit status."""
        for pipe in (self._requests, self._answers):
            with contextlib.suppress(OSError):
                pipe.close()
        return self._process.wait()


def _cannot_start(reason: object) -> SetupError:
    return SetupError(
        f"{MACHINE_FAULT}: no process for reading files can start ({reason}); "
        f"call again once {sys.executable} can start and import rubricate"
    )


_idle: list[_Worker] = []
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_idle.clear)  # They are the parent's.


@atexit.register
def _end_idle() -> None:
    for worker in _idle:
        worker.kill()
        worker.end()


def _borrowed(stop: threading.Event) -> _Worker:
    try:
        return _idle.pop()
    except IndexError:
        return _Worker(stop)


def in_worker(stop: threading.Event, function: Callable[..., T], *arguments: object) -> T:
    """Call `function` in a worker that nobody else is using, until `stop` is set.

    A worker may die of something other than its file, so a new one gets a second try.
    """
    with contextlib.suppress(_Died):
        return _borrowed(stop).call(stop, function, *arguments)
    if stop.is_set():
        raise RubricateError("the reading was stopped")
    try:
        return _Worker(stop).call(stop, function, *arguments)
    except _Died as died:
        if died.args[0] == _KILLED:
            cause = (
                f"{MACHINE_FAULT}: the system killed the file's reader; free memory, and try again"
            )
            raise RubricateError(cause) from None
        raise RubricateError("the file crashed its reader; get a new copy") from None
