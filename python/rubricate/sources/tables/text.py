"""A text file, perhaps compressed, as blocks of whole lines from any offset on."""

import codecs
import itertools
import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import PurePosixPath

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from ... import _native
from .. import zstandard
from ..pieces import BATCH_BYTES, ROW_OVERHEAD, File
from .damage import Damage, Watched

COMPRESSIONS = {".gz": "gzip", ".zst": "zstd", ".zstd": "zstd", ".bz2": "bz2"}
SAMPLE_BYTES = 4 << 20
CHUNK_BYTES = 1 << 20
INFLATED_BYTES = 64 << 10
NARROW_COLUMNS = 128
MAX_SCALE = 16
"""How many times as large as a narrow table's the batches of a wide one may be."""
CELL_BYTES = 8
"""What a cell takes even if it is missing."""
LF, CR = b"\n\r"
_SHIFTING = ("iso2022", "utf-7", "hz")
"""In these codecs, what a byte means depends on the lines before it."""
_JIS = "ISO-2022-JP"
_WIDE = ("UTF-16", "UTF-32")
"""How the core's names start for what cannot be cut into lines before it is decoded."""
_REPLACEMENT = "\ufffd".encode()


@dataclass(frozen=True)
class LineBlock:
    """Whole lines, which end in LF, CR or both."""

    offset: int
    data: bytes
    ends: NDArray[np.int64]
    """Where in `data` each line ends, after its line break."""

    @classmethod
    def of(cls, offset: int, data: bytes) -> "LineBlock":
        return cls(offset, data, pa.array(_native.line_ends(data)).to_numpy())

    @property
    def stop(self) -> int:
        return self.offset + len(self.data)

    def split(self, count: int) -> list["LineBlock"]:
        """The first `count` lines, and the others if there are any."""
        if count >= len(self.ends):
            return [self]
        size = int(self.ends[count - 1])
        return [
            LineBlock(self.offset, self.data[:size], self.ends[:count]),
            LineBlock(self.offset + size, self.data[size:], self.ends[count:] - size),
        ]


def batched(blocks: Iterable[LineBlock], columns: int) -> Iterator[list[LineBlock]]:
    """Runs of lines that fill a batch. The lines before damage come before it is raised.

    Each block and each batch costs time for every column, so a wide table gets larger ones.
    """
    scale = min(math.ceil(columns / NARROW_COLUMNS), MAX_SCALE) or 1
    overhead = max(ROW_OVERHEAD, CELL_BYTES * columns)
    for run in _runs(blocks, scale * BATCH_BYTES, overhead):
        yield [_joined(run[at : at + scale]) for at in range(0, len(run), scale)]


def _joined(blocks: list[LineBlock]) -> LineBlock:
    if len(blocks) == 1:
        return blocks[0]
    return LineBlock.of(blocks[0].offset, b"".join(block.data for block in blocks))


def _runs(blocks: Iterable[LineBlock], size: int, line_overhead: int) -> Iterator[list[LineBlock]]:
    run: list[LineBlock] = []
    room = size
    try:
        for block in blocks:
            left = [block]
            while left:
                ends = left[0].ends
                costs = ends + (line_overhead - 1) * np.arange(1, len(ends) + 1)
                taken, *left = left[0].split(int(costs.searchsorted(room)) + 1)
                run.append(taken)
                room -= int(costs[len(taken.ends) - 1])
                if room <= 0:
                    yield run
                    run, room = [], size
    except Damage:
        if run:
            yield run
        raise
    if run:
        yield run


@dataclass(frozen=True)
class TextFile:
    """An offset counts bytes after inflating, and after recoding if the codec needs that."""

    file: File
    codec: str = "utf-8"
    is_surely_utf8: bool = False
    """An ASCII sample is not enough: a byte after it may be the first of another encoding."""
    is_detected: bool = False
    """Whether `codec` is the core's name for an encoding, and not Python's."""

    @classmethod
    def of(cls, file: File, encoding: str | None) -> "TextFile":
        is_sure = True
        if encoding is None:
            sample = cls(file)._sample()
            encoding, is_sure = _native.charset_of(sample), not sample.isascii()
            if encoding != "UTF-8" and not encoding.startswith(_WIDE):
                return cls(file, encoding, is_detected=True)
        codec = codecs.lookup(encoding).name
        return cls(file, "utf-8", is_sure) if codec in ("utf-8", "utf-8-sig") else cls(file, codec)

    def _sample(self) -> bytes:
        sample = bytearray()
        try:
            for chunk in self._chunks(0, SAMPLE_BYTES):
                sample += chunk
        except Damage as damage:
            if damage.may_pass:
                raise
        return bytes(sample)

    @property
    def _compression(self) -> str | None:
        return COMPRESSIONS.get(PurePosixPath(self.file.name).suffix.lower())

    @property
    def _is_recoded(self) -> bool:
        """Whether it must become UTF-8 before it can be split into lines."""
        if self.is_detected:
            return False
        return "\r\n".encode(self.codec) != b"\r\n" or self.codec.startswith(_SHIFTING)

    @property
    def can_seek(self) -> bool:
        return self._compression is None and not self._is_recoded

    def blocks(self, start: int = 0, stop: int | None = None) -> Iterator[LineBlock]:
        """Both offsets are at the start of a line. A line that damage cuts short is left out."""
        begun: list[bytes | memoryview] = []
        for chunk in self._chunks(start, stop):
            # A CR at the very end may be half of a line break.
            end = chunk.rfind(LF) + 1 or chunk.rfind(CR, 0, -1) + 1
            if end:
                block = LineBlock.of(start, b"".join([*begun, memoryview(chunk)[:end]]))
                yield block
                start, begun = block.stop, []
            begun.append(chunk[end:])
        if rest := b"".join(begun):
            yield LineBlock.of(start, rest)

    def count_lines(self, stop: int) -> int:
        return sum(len(block.ends) for block in self.blocks(0, stop))

    def lines(self, block: LineBlock) -> list[str]:
        """With their ends. A byte that does not decode is a lone surrogate."""
        written = block.data.splitlines(keepends=True)
        if self.codec == _JIS:
            return list(map(_from_jis, written))
        if self.is_detected:
            recoded = _native.decode_as(block.data, self.codec).splitlines(keepends=True)
            # As in UTF-8, one broken byte is U+FFFD, and several are text in another encoding.
            return [
                new.decode()
                if new.count(_REPLACEMENT) < 2
                else old.decode("ascii", "surrogateescape")
                for old, new in zip(written, recoded, strict=True)
            ]
        if self._is_recoded:
            return [line.decode(errors="surrogatepass") for line in written]
        if block.offset == 0 and self.codec == "utf-8":
            written[0] = written[0].removeprefix(codecs.BOM_UTF8)
        try:
            return [line.decode(self.codec) for line in written]
        except UnicodeError:
            return [self._mended(line) for line in written]

    def _mended(self, line: bytes) -> str:
        """One broken byte is U+FFFD. Several are text in another encoding, which must be kept."""
        text = line.decode(self.codec, "surrogateescape")
        if self.is_surely_utf8:
            mended = line.decode(errors="replace")
            if mended.count("\ufffd") == text.count("\ufffd") + 1:
                return mended
        return text

    def is_utf8(self, block: LineBlock) -> bool:
        """Whether its bytes are its text already."""
        return (self.codec == "utf-8" or self._is_recoded) and _native.is_utf8(block.data)

    def as_utf8(self, block: LineBlock) -> bytes:
        """Not checked: what did not decode is no valid UTF-8."""
        if self.codec == "utf-8" or self._is_recoded:
            return block.data
        return "".join(self.lines(block)).encode(errors="surrogatepass")

    def _chunks(self, start: int, stop: int | None) -> Iterator[bytes]:
        with Watched(self.file) as raw:
            if self.can_seek:
                raw.seek(start)
                while chunk := raw.read(_wanted(start, stop)):
                    start += len(chunk)
                    yield chunk
                return
            try:
                chunks = self._inflated(raw)
                yield from _between(
                    self._recoded(chunks) if self._is_recoded else chunks, start, stop
                )
            except (
                OSError,
                EOFError,
                UnicodeError,
                pa.ArrowException,
                zstandard.ZstdError,
            ) as error:
                remedy = "set encoding" if isinstance(error, UnicodeError) else "get a new copy"
                cause = f"{self.file.reference} cannot be read to its end ({error}); {remedy}"
                raise raw.damage or Damage(cause, may_pass=False) from None

    def _inflated(self, raw: Watched) -> Iterator[bytes]:
        if self._compression is None:
            yield from iter(lambda: raw.read(CHUNK_BYTES), b"")
            return
        if self._compression == "zstd":  # Arrow's own reader takes no long window.
            yield from iter(partial(zstandard.opened(raw).read1, CHUNK_BYTES), b"")
            return
        stream = pa.CompressedInputStream(raw, self._compression)
        parts: list[bytes] = []
        done = 0
        try:
            while part := stream.read(INFLATED_BYTES):
                parts.append(part)
                done += len(part)
                if done % CHUNK_BYTES == 0:
                    yield b"".join(parts)
                    parts = []
        except (OSError, pa.ArrowException):
            yield b"".join([*parts, self._salvaged(done)])
            raise
        yield b"".join(parts)

    def _salvaged(self, done: int) -> bytes:
        """Arrow drops all of a read that fails, so this one is made again byte by byte."""
        rest = bytearray()
        with suppress(OSError, pa.ArrowException), Watched(self.file) as raw:
            stream = pa.CompressedInputStream(raw, self._compression)
            for _ in range(done // INFLATED_BYTES):
                stream.read(INFLATED_BYTES)
            for byte in itertools.islice(iter(lambda: stream.read(1), b""), INFLATED_BYTES):
                rest += byte
        return bytes(rest)

    def _recoded(self, chunks: Iterator[bytes]) -> Iterator[bytes]:
        decoder = codecs.getincrementaldecoder(self.codec)("surrogateescape")
        for chunk in chunks:
            yield decoder.decode(chunk).encode(errors="surrogatepass")
        yield decoder.decode(b"", final=True).encode(errors="surrogatepass")


def _from_jis(line: bytes) -> str:
    """Each line starts in ASCII, so a shift that damage has cost ends with its line."""
    words = line.rstrip(b"\r\n")
    return (_native.decode_as(words, _JIS) + line[len(words) :]).decode()


def _wanted(start: int, stop: int | None) -> int:
    return CHUNK_BYTES if stop is None else min(CHUNK_BYTES, stop - start)


def _between(chunks: Iterator[bytes], start: int, stop: int | None) -> Iterator[bytes]:
    offset = 0
    for chunk in chunks:
        yield chunk[max(0, start - offset) : None if stop is None else stop - offset]
        offset += len(chunk)
        if stop is not None and offset >= stop:
            return
