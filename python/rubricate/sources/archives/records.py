"""Cuts a web archive into its records.

FastWARC takes a record with a wrong length as whole, and loses those after it.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .members import MAX_MEMBER_BYTES, Allowance
from .streams import CHUNK_BYTES, CUT_OFF, Unpacked

_START = re.compile(rb"[\r\n]*(?:WARC/\d|\Z)")
_NEXT_START = re.compile(rb"\nWARC/\d\.\d+\r?\n")
_END_OF_HEAD = re.compile(rb"\n\r?\n")
_FIELD = re.compile(
    rb"\n(warc-(?:type|target-uri|truncated|segment-number)|content-(?:type|length))"
    rb"[ \t]*:[ \t]*([^\r\n]*)",
    re.IGNORECASE,
)
_MAX_HEAD_BYTES = 1 << 18
_LOOKAHEAD = 32


class Record(NamedTuple):
    fields: dict[bytes, bytes]
    """By their names in lower case."""
    block: bytes | None
    """None if it is too large."""


class Records:
    def __init__(self, stream: Unpacked, allowance: Allowance) -> None:
        self._stream, self._allowance = stream, allowance
        self._data, self._at = b"", 0

    def __iter__(self) -> Iterator[Record | Exception]:
        """An error stands for a damaged record that others follow."""
        while self._has(_LOOKAHEAD) or self._data[self._at :].strip():
            try:
                yield self._record()
            except ValueError as error:
                if not self._skip_to_next():
                    raise
                yield error

    def _has(self, size: int) -> bool:
        """Reads on until there are so many bytes, if there are."""
        if (missing := self._at + size - len(self._data)) > 0:
            chunks = [self._data[self._at :]]
            while missing > 0 and (chunk := self._stream.read(CHUNK_BYTES)):
                chunks.append(chunk)
                missing -= len(chunk)
            self._data, self._at = b"".join(chunks), 0
        return missing <= 0

    def _record(self) -> Record:
        if not (start := _START.match(self._data, self._at)):
            raise ValueError("a record does not start with 'WARC/'")
        self._at = start.end()
        if not (end := _END_OF_HEAD.search(self._data, self._at)):
            self._has(_MAX_HEAD_BYTES)
            if not (end := _END_OF_HEAD.search(self._data, self._at)):
                raise ValueError(CUT_OFF)
        found = _FIELD.findall(self._data, self._at, end.start())
        fields, self._at = {name.lower(): value for name, value in found}, end.end()
        if not (length := fields.get(b"content-length", b"").strip()).isdigit():
            raise ValueError("a record states no length")
        self._allowance.check(size := int(length))
        if size > MAX_MEMBER_BYTES:
            self._skip(size)
            return Record(fields, None)
        self._has(size + _LOOKAHEAD)
        start_of_block, stop = self._at, self._at + size
        if stop > len(self._data):
            raise ValueError(CUT_OFF)
        if not self._data.startswith(b"\r\n\r\n", stop) and not _START.match(self._data, stop):
            raise ValueError("a record's length is wrong")
        self._at = stop
        return Record(fields, self._data[start_of_block:stop])

    def _skip(self, size: int) -> None:
        while size:
            if not self._has(step := min(size, CHUNK_BYTES)):
                raise ValueError(CUT_OFF)
            self._at, size = self._at + step, size - step

    def _skip_to_next(self) -> bool:
        while not (found := _NEXT_START.search(self._data, self._at)):
            self._at = max(self._at, len(self._data) - _LOOKAHEAD)
            if not self._has(len(self._data) - self._at + 1):
                return False
        self._at = found.start()
        return True
