"""What a run needs of a handler."""

from collections.abc import Iterator
from pathlib import Path
from typing import Protocol

from ..data.batch import Batch
from ..data.columns import Mask


class Step(Protocol):
    def _run(self, batch: Batch, rows: Mask) -> None:
        """Work on those of `rows` that are kept so far and that the step is meant for."""

    def _title(self) -> str:
        """Its name for displays."""

    def _folders(self) -> Iterator[Path]:
        """The folders that it, or a step inside it, writes to."""
