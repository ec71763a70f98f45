"""Stops a run before each of the steps by which it changes an output."""

import itertools
import shutil
import tempfile
from pathlib import Path
from unittest import mock

from rubricate.corpus.output.stores import Disk


class Stopped(BaseException):
    pass


def _run_until(run, limit):
    """Whether it was stopped. As after a kill, nothing is tidied up."""
    steps = itertools.count()

    def stopping(real):
        def step(*arguments):
            if next(steps) >= limit:
                raise Stopped
            return real(*arguments)

        return step

    changes = {name: stopping(getattr(Disk, name)) for name in ("move", "delete", "touch")}
    with mock.patch.multiple(Disk, **changes):
        try:
            run()
        except Stopped:
            return True
    return False


def stopped_at_each_step(run):
    """Yields after each stop, and starts each time from the outputs as they are now."""
    with tempfile.TemporaryDirectory() as backup:
        shutil.copytree(".", backup, ignore=shutil.ignore_patterns("in"), dirs_exist_ok=True)
        for limit in itertools.count():
            if not _run_until(run, limit):
                assert limit, "the run changed nothing"
                return
            yield
            for path in Path().glob("*out*"):
                if path.is_dir():
                    shutil.rmtree(path)
                else:
                    path.unlink()
            shutil.copytree(backup, ".", dirs_exist_ok=True)
