"""An archive's bytes, unpacked. All that comes before a cut is given before the cut is told."""

import bz2
import io
import lzma
import zlib
from collections.abc import Iterator
from functools import partial
from types import ModuleType
from typing import Any, BinaryIO, cast

import pyarrow as pa

from .members import Allowance

GZIP, ZSTD = b"\x1f\x8b", b"\x28\xb5\x2f\xfd"
GZIP_WINDOW = 16 + zlib.MAX_WBITS
READ_BYTES = 64 << 10
CHUNK_BYTES = 1 << 20
CUT_OFF = "it ends too soon"
_BZIP2, _XZ = b"BZh", b"\xfd7zXZ\0"
_SIGNATURE_BYTES = 10
_BZIP2_BLOCK = b"1AY&SY"


class UnreadableError(Exception):
    """The disk or the store failed, and not the archive, so that another try may work."""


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


class Unpacked(io.RawIOBase):
    """Ends where the damage begins, as libraries drop what they have buffered at an error."""

    def __init__(self, file: Stored, allowance: Allowance, inflater: ModuleType = zlib) -> None:
        self._chunks = _chunks(file, inflater)
        self._allowance = allowance
        self._chunk = io.BytesIO()
        self._position = 0
        self._error: Exception | None = None

    def readable(self) -> bool:
        return True

    def tell(self) -> int:
        return self._position

    def read(self, size: int = -1) -> bytes:
        while not (data := self._chunk.read(size)) and self._error is None:
            try:
                chunk = next(self._chunks)
                self._allowance.spend(len(chunk))
            except StopIteration:
                break
            except Exception as error:
                self._error = error
            else:
                self._chunk = io.BytesIO(chunk)
        self._position += len(data)
        return data

    def readinto(self, buffer: Any) -> int:
        data = self.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)

    def check(self) -> None:
        """Raises what ended the bytes early, if anything did."""
        if self._error is not None:
            raise self._error


def _chunks(file: Stored, inflater: ModuleType) -> Iterator[bytes]:
    """The first bytes tell the compression, as browsers unpack a download and keep its name."""
    start = file.read(_SIGNATURE_BYTES)
    file.seek(0)
    if start.startswith(GZIP):
        yield from _gunzipped(file, inflater)
    elif start.startswith(ZSTD):
        yield from decompressed(file, "zstd")
    elif start.startswith(_BZIP2) and start.endswith(_BZIP2_BLOCK):
        with bz2.BZ2File(file) as bzip2:
            yield from _all_of(bzip2)
    elif start.startswith(_XZ):
        with lzma.LZMAFile(cast(BinaryIO, file)) as xz:
            yield from _all_of(xz)
    else:
        yield from iter(partial(file.read, CHUNK_BYTES), b"")


def _all_of(stream: io.BufferedIOBase) -> Iterator[bytes]:
    return iter(partial(stream.read1, CHUNK_BYTES), b"")


def decompressed(file: Stored | io.BytesIO, codec: str) -> Iterator[bytes]:
    stream = pa.CompressedInputStream(pa.PythonFile(file, "r"), codec)
    return iter(partial(stream.read, READ_BYTES), b"")


def _gunzipped(file: Stored, inflater: ModuleType) -> Iterator[bytes]:
    """Every member of a gzip file. Zeros may pad it."""
    while data := file.read(READ_BYTES):
        while data := data.lstrip(b"\0"):
            member = inflater.decompressobj(GZIP_WINDOW)
            yield from inflated(member, file, data)
            data = member.unused_data


def inflated(decompressor: Any, file: Stored | io.BytesIO, data: bytes = b"") -> Iterator[bytes]:
    """One deflate stream, which starts with `data` and goes on in `file`."""
    while not decompressor.eof:
        data = data or file.read(READ_BYTES)
        chunk = decompressor.decompress(data, CHUNK_BYTES)
        if not chunk and not data and not decompressor.eof:
            raise EOFError(CUT_OFF)
        yield chunk
        data = decompressor.unconsumed_tail
