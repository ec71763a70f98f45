"""What became of each row of a batch: it is kept, rejected or failed."""

from collections.abc import Callable

import numpy as np

from ..base.errors import error_for
from ..base.terminal import printable
from .columns import Mask


class Outcomes:
    def __init__(self, size: int, describe: Callable[[int], str], keep_going: bool) -> None:
        self._describe, self.keep_going = describe, keep_going
        self.kept: Mask = ~np.zeros(size, dtype=bool)
        """The rows that later handlers still work on."""
        self.failed: dict[int, str] = {}
        """The cause, by row."""
        self.rejected: dict[int, str] | None = None
        """The step that rejected it, by row. None if no step could have."""
        self.tested: Mask = np.zeros(size, dtype=bool)
        """The rows that an `Include` step has looked at, and that are still to be judged."""
        self.included: Mask = np.zeros(size, dtype=bool)
        """Those of them that met its condition."""

    def fail(self, row: int, cause: str) -> None:
        """Take a row out of all further work, or end the work."""
        if not self.keep_going:
            raise self.error(row, cause)
        self.failed.setdefault(int(row), cause)
        self.kept[row] = False

    def error(self, row: int, cause: str) -> Exception:
        return error_for(cause)(printable(f"{self._describe(row)}: {cause}"))

    def reject(self, rows: Mask, step: str) -> None:
        """Call it even with no rows, so that a result's columns never depend on the data."""
        newly = dict.fromkeys(np.flatnonzero(rows & self.kept).tolist(), step)
        self.rejected = (self.rejected or {}) | newly
        self.kept &= ~rows
