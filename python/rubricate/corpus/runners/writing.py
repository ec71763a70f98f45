"""Cuts the batches of a piece into parts."""

from collections.abc import Callable
from typing import Self

from ..job import Processed
from ..records import Header
from ..sinks.parts import Draft, Drafts, PartWriter

PART_BYTES = 64 << 20
"""A part ends with its piece, or after this much input, so that a kill costs little work."""


class PieceWriter:
    def __init__(self, drafts: Drafts, header: Header, commit: Callable[[Draft], None]) -> None:
        self._drafts, self._header, self._commit = drafts, header, commit
        self._writer: PartWriter | None = None
        self._input_bytes = 0

    def write(self, batch: Processed, input_bytes: int) -> None:
        self._writer = self._writer or PartWriter(self._drafts, self._header)
        self._writer.write(batch.table)
        self._writer.entries += batch.entries
        self._input_bytes += input_bytes
        if self._input_bytes >= PART_BYTES:
            self.end_part()

    def end_part(self) -> None:
        if self._writer is not None:
            self._commit(self._writer.finish())
        self._writer, self._input_bytes = None, 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._writer is not None:
            self._writer.discard()
