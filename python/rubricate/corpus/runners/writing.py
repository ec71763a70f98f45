"""Cuts the batches of a piece into parts."""

from collections.abc import Callable
from dataclasses import replace
from typing import Self

from ..output.parts import Draft, Drafts, PartWriter
from ..output.records import Header
from ..output.schema import conformed, widened
from .job import Processed

PART_BYTES = 64 << 20
"""A part ends with its piece, or after this much input, so that a kill costs little work."""


class PieceWriter:
    def __init__(self, drafts: Drafts, header: Header, add_part: Callable[[Draft], None]) -> None:
        self._drafts, self._header, self._add_part = drafts, header, add_part
        self._writer: PartWriter | None = None
        self._input_bytes = 0

    def write(self, batch: Processed, input_bytes: int) -> None:
        table = conformed(batch.table, widened(self._header.schema, batch.table.schema))
        if not table.schema.equals(self._header.schema, check_metadata=True):
            self.end_part()
            self._header = replace(self._header, schema=table.schema)
        self._writer = self._writer or PartWriter(self._drafts, self._header)
        self._writer.write(table)
        self._writer.entries += batch.entries
        self._input_bytes += input_bytes
        if self._input_bytes >= PART_BYTES:
            self.end_part()

    def end_part(self) -> None:
        if self._writer is not None:
            self._add_part(self._writer.finish())
        self._writer, self._input_bytes = None, 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._writer is not None:
            self._writer.discard()
