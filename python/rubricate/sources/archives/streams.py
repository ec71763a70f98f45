"""An archive's bytes, unpacked. All that comes before a cut is given before the cut is told."""

import bz2
import io
import itertools
import lzma
import zlib
from collections.abc import Iterator
from functools import partial
from types import ModuleType
from typing import Any, BinaryIO, Protocol, cast

from ...data.kinds import GZIP_START
from .. import zstandard
from ..pieces import packed
from .members import Allowance

GZIP = b"\x1f\x8b"
GZIP_WINDOW = 16 + zlib.MAX_WBITS
READ_BYTES = 64 << 10
CHUNK_BYTES = 1 << 20
CUT_OFF = "it ends too soon"
_BZIP2, _XZ = b"BZh", b"\xfd7zXZ\0"
_SIGNATURE_BYTES = 10
_BZIP2_BLOCK = b"1AY&SY"


class UnreadableError(Exception):
    """The disk or the store failed, and not the archive, so that another try may work."""


class _BadMemberError(OSError):
    """One member of a gzip file is damaged, and another follows it."""


class Readable(Protocol):
    def read(self, size: int, /) -> bytes: ...


class _Raw(io.RawIOBase):
    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self.read(len(buffer)) or b""
        buffer[: len(data)] = data
        return len(data)


class Rewound(_Raw):
    """A file that cannot seek, with the bytes that have been read from it."""

    def __init__(self, start: bytes, file: Readable) -> None:
        self._start, self._file = io.BytesIO(start), file

    def read(self, size: int = -1) -> bytes:
        return self._start.read(size) or self._file.read(size)


class Stored(io.RawIOBase):
    """A file whose own errors stand apart from the `OSError`s that unpackers raise for damage."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        try:
            return self._file.seek(offset, whence)
        except ValueError as error:  # zipfile seeks before the start, and expects an OSError.
            raise OSError(error) from None

    def read(self, size: int = -1) -> bytes:
        try:
            return self._file.read(size)
        except Exception as error:
            raise UnreadableError from error


class Unpacked(_Raw):
    """Ends where the damage begins, as libraries drop what they have buffered at an error."""

    def __init__(self, file: Readable, allowance: Allowance, inflater: ModuleType = zlib) -> None:
        self._chunks = _chunks(file, inflater)
        self._allowance = allowance
        self._chunk = io.BytesIO()
        self._position = 0
        self._error: Exception | None = None

    def tell(self) -> int:
        return self._position

    def read(self, size: int = -1) -> bytes:
        while not (data := self._chunk.read(size)) and self._error is None:
            try:
                if isinstance(chunk := next(self._chunks), Exception):
                    raise chunk
                self._allowance.spend(len(chunk))
            except StopIteration:
                break
            except Exception as error:
                self._error = error
            else:
                self._chunk = io.BytesIO(chunk)
        self._position += len(data)
        return data

    def go_on(self) -> bool:
        """Whether there is more after the damage, as where each record is gzipped by itself."""
        if not isinstance(self._error, _BadMemberError):
            return False
        self._error = None
        return True

    def check(self) -> None:
        """Raises what ended the bytes early, if anything did."""
        if self._error is not None:
            raise self._error


def _chunks(source: Readable, inflater: ModuleType) -> Iterator[bytes | Exception]:
    """The first bytes tell the compression, as browsers unpack a download and keep its name."""
    start = source.read(READ_BYTES)
    file = Rewound(start, source)
    if start.startswith(GZIP):
        yield from _gathered(_gunzipped(file, inflater))
    elif zstandard.is_zstandard(start):
        yield from all_of(zstandard.opened(file, start))
    elif start.startswith(_BZIP2) and start[:_SIGNATURE_BYTES].endswith(_BZIP2_BLOCK):
        yield from all_of(bz2.BZ2File(file))
    elif start.startswith(_XZ):
        with lzma.LZMAFile(cast(BinaryIO, file)) as xz:
            yield from all_of(xz)
    else:
        yield from iter(partial(file.read, CHUNK_BYTES), b"")


def _gathered(chunks: Iterator[bytes | Exception]) -> Iterator[bytes | Exception]:
    """Small chunks as one, for a file that has a gzip member for each record."""
    for kind, alike in itertools.groupby(chunks, type):
        if kind is bytes:
            yield from map(b"".join, packed(cast(Iterator[bytes], alike), len, READ_BYTES))
        else:
            yield from alike


def all_of(stream: io.BufferedIOBase) -> Iterator[bytes]:
    with stream:
        yield from iter(partial(stream.read1, CHUNK_BYTES), b"")


class _Remembering:
    """A damaged member may be read past its end before its damage shows."""

    def __init__(self, file: Readable, last: bytes) -> None:
        self._file, self.last = file, last

    def read(self, size: int) -> bytes:
        data = self._file.read(size)
        self.last = self.last[-READ_BYTES:] + data
        return data


def _gunzipped(source: Readable, inflater: ModuleType) -> Iterator[bytes | Exception]:
    """Every member of a gzip file, or an error for one that is damaged. Zeros may pad it."""
    data = b""
    while data := data or source.read(READ_BYTES):
        if not (data := data.lstrip(b"\0")):
            continue
        member, file = inflater.decompressobj(GZIP_WINDOW), _Remembering(source, data)
        try:
            yield from inflated(member, file, data)
            data = member.unused_data
        except (inflater.error, EOFError) as error:
            if not (data := _next_member(file.last[1:], source)):
                raise
            yield _BadMemberError(error)


def _next_member(data: bytes, file: Readable) -> bytes:
    while (start := data.find(GZIP_START)) < 0:
        if not (more := file.read(READ_BYTES)):
            return b""
        data = data[-len(GZIP_START) :] + more
    return data[start:]


def inflated(decompressor: Any, file: Readable, data: bytes = b"") -> Iterator[bytes]:
    """One deflate stream, which starts with `data` and goes on in `file`."""
    while not decompressor.eof:
        data = data or file.read(READ_BYTES)
        chunk = decompressor.decompress(data, CHUNK_BYTES)
        if not chunk and not data and not decompressor.eof:
            raise EOFError(CUT_OFF)
        yield chunk
        data = decompressor.unconsumed_tail
