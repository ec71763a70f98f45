"""Zstandard as its tools write it: with long windows, skippable frames and a dictionary."""

import io
import struct
import sys
from typing import Any

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

ZSTD = b"\x28\xb5\x2f\xfd"
ZstdError = zstd.ZstdError
_FRAME = struct.Struct("<II")
_SKIPPABLE = range(0x184D2A50, 0x184D2A60)
_DICTIONARY = 0x184D2A5D
"""The skippable frame in which a .warc.zst has its dictionary."""
_MAX_DICTIONARY_BYTES = 64 << 20
_LONGEST_WINDOW: dict[int, int] = {zstd.DecompressionParameter.window_log_max: 31}


def is_zstandard(start: bytes) -> bool:
    return start.startswith(ZSTD) or int.from_bytes(start[:4], "little") in _SKIPPABLE


def opened(file: Any, start: bytes = b"") -> io.BufferedIOBase:
    """`file` is yet to give its first bytes, which are `start`."""
    dictionary = None
    if len(start) >= _FRAME.size and _FRAME.unpack_from(start)[0] == _DICTIONARY:
        reader = io.BufferedReader(file)
        _, size = _FRAME.unpack(reader.read(_FRAME.size))
        content, file = reader.read(min(size, _MAX_DICTIONARY_BYTES)), reader
        if content.startswith(ZSTD):
            content = opened(io.BytesIO(content)).read(_MAX_DICTIONARY_BYTES)
        dictionary = zstd.ZstdDict(content)
    return zstd.ZstdFile(file, options=_LONGEST_WINDOW, zstd_dict=dictionary)
