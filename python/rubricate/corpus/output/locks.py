"""Keeps a second run away from an output that one is writing."""

import contextlib
import secrets
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import filelock

from ...base.errors import RubricateError
from .stores import Remote, Store

LEASE_SECONDS = 60.0
"""A run on another machine counts as dead once it has not renewed its lease for this long."""
RENEWALS = 6
"""In the time of one lease."""
_LEASE = "lease-"


@contextmanager
def locked(store: Store, folder: str, name: str) -> Iterator[Callable[[], None]]:
    """Gives a check to call before each change, which raises if the output is no longer ours."""
    if isinstance(store, Remote):
        with _Lease(store, folder, name).held() as check:
            yield check
        return
    try:
        held = filelock.FileLock(Path(folder, "lock")).acquire(timeout=0)
    except filelock.Timeout:
        raise _taken(name) from None
    with held:  # The system holds it, so only a kill releases it.
        yield lambda: None


def _taken(name: str, advice: str = "") -> RubricateError:
    return RubricateError(
        f"to: another run is writing {name}; wait until it ends{advice}, or choose another place"
    )


def _witness(lease: str) -> Path:
    """A file that the holder of a lease keeps locked on its own machine."""
    return Path(tempfile.gettempdir(), f"rubricate-{lease}")


def _died_here(lease: str) -> bool:
    if not _witness(lease).exists():
        return False
    try:
        with filelock.FileLock(_witness(lease)).acquire(timeout=0):
            return True
    except (filelock.Timeout, PermissionError):
        return False


class _Lease:
    """Each run stores an empty file and then looks for others, so of two at least one sees both.

    That needs no conditional write, only a listing that shows what was stored.
    """

    def __init__(self, store: Remote, folder: str, name: str) -> None:
        self._store, self._folder, self._name = store, folder, name
        self._lease = _LEASE + secrets.token_hex(8)
        self._path = f"{folder}/{self._lease}"
        self._renewed = time.time()  # The monotonic clock stands still while a laptop sleeps.
        self._renewing = threading.Lock()
        self._ended = threading.Event()

    @contextmanager
    def held(self) -> Iterator[Callable[[], None]]:
        renewer = threading.Thread(target=self._keep_renewing, daemon=True)
        renewer.start()
        try:
            with filelock.FileLock(_witness(self._lease)):
                self._store.touch(self._path)
                self._refuse_others()
                yield self._check
        finally:
            self._ended.set()
            renewer.join()
            with contextlib.suppress(OSError):  # The lease then runs out by itself.
                self._store.delete(self._path)
            _witness(self._lease).unlink(missing_ok=True)

    def _refuse_others(self) -> None:
        for other in self._store.sizes(self._folder):
            if not other.startswith(_LEASE) or other == self._lease:
                continue
            if not _died_here(other) and not self._has_run_out(other):
                raise _taken(self._name, f" (or {LEASE_SECONDS:.0f} s, if it was killed)")
            self._store.delete(f"{self._folder}/{other}")
            with contextlib.suppress(PermissionError):
                _witness(other).unlink(missing_ok=True)

    def _has_run_out(self, other: str) -> bool:
        """Both times are the store's, so the machines' clocks need not agree."""
        theirs = self._store.modified(f"{self._folder}/{other}")
        return theirs is None or (self._store.modified(self._path) or 0) - theirs > LEASE_SECONDS

    def _keep_renewing(self) -> None:
        while not self._ended.wait(LEASE_SECONDS / RENEWALS):
            with contextlib.suppress(OSError, RubricateError):  # The next check raises it.
                self._renew()

    def _renew(self) -> None:
        with self._renewing:
            began = time.time()
            if self._store.size(self._path) is None:
                raise _taken(self._name)
            self._store.touch(self._path)
            self._renewed = began

    def _check(self) -> None:
        if time.time() - self._renewed > LEASE_SECONDS / 2:
            self._renew()
