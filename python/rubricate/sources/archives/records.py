"""Feeds a web archive to the core's reader, and finds the next record after damage."""

import re
from collections.abc import Iterator

from ... import _native
from .members import MAX_MEMBER_BYTES, Allowance
from .streams import CHUNK_BYTES, CUT_OFF, READ_BYTES, Unpacked

Page = tuple[str, bytes | None, str | None, str | None, str | None, str]
"""The fields of a `Member`, and the codings that its body has."""
_NEXT_START = re.compile(rb"\nWARC/\d\.\d+\r?\n")
_START_BYTES = 32


class Records:
    def __init__(self, stream: Unpacked, allowance: Allowance) -> None:
        self._stream, self._allowance = stream, allowance
        self._data, self._at = b"", 0

    def __iter__(self) -> Iterator[list[Page] | Exception]:
        """An error stands for a damaged record that others follow."""
        wanted = 0
        while True:
            is_all = not self._has(max(wanted, READ_BYTES))
            pages, self._at, wanted, damage = _native.warc_pages(
                self._data, self._at, is_all, MAX_MEMBER_BYTES
            )
            if self._at > len(self._data) and (damage := self._skip_on()):
                pages = []
            yield pages
            if is_all and not (damage or wanted):
                return
            if damage is not None:
                if not self._skip_to_next():
                    raise ValueError(damage)
                yield ValueError(damage)

    def _has(self, size: int) -> bool:
        """Reads on until there are so many bytes, if there are."""
        if (missing := self._at + size - len(self._data)) > 0:
            chunks = [self._data[self._at :]]
            while missing > 0 and (chunk := self._stream.read(CHUNK_BYTES)):
                chunks.append(chunk)
                missing -= len(chunk)
            self._data, self._at = b"".join(chunks), 0
        return missing <= 0

    def _skip_on(self) -> str | None:
        """Over a record that is too large to hold. Gives the damage if it is cut off."""
        size, self._at = self._at - len(self._data), len(self._data)
        self._allowance.check(size)
        while size:
            if not self._has(step := min(size, CHUNK_BYTES)):
                return CUT_OFF
            self._at, size = self._at + step, size - step
        return None

    def _skip_to_next(self) -> bool:
        while not (found := _NEXT_START.search(self._data, self._at)):
            self._at = max(self._at, len(self._data) - _START_BYTES)
            if not self._has(len(self._data) - self._at + 1):
                return False
        self._at = found.start()
        return True
