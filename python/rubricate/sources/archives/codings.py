"""Undoes the codings of an HTTP response's body.

Crawlers often store a body decoded and keep the headers that say it is not, so a coding is undone
only if it is present.
"""

import io
import re
import zlib
from collections.abc import Iterator
from functools import partial
from types import ModuleType

import pyarrow as pa

from ..pieces import described
from ..zstandard import is_zstandard, opened
from .members import MAX_MEMBER_BYTES, TOO_LARGE, Allowance, Member, TooLargeError
from .streams import CUT_OFF, GZIP, GZIP_WINDOW, READ_BYTES, all_of, inflated

_CHUNK = re.compile(rb"(?:\r?\n)?([0-9a-fA-F]{1,16})[ \t]*(?:;[^\n]*)?\r?\n")
_TEXT = re.compile(rb"[^\0-\x08\x0e-\x1a]*")
_SNIFFED = 512


def decoded(member: Member, codings: str, allowance: Allowance, inflater: ModuleType) -> Member:
    body, failure = member.content or b"", None
    for coding in reversed(codings.lower().replace(",", " ").split()):
        undone, error = _undone(coding, body, allowance, inflater)
        if undone is None:
            return Member(member.reference, None, member.content_type, failure=TOO_LARGE)
        if error is not None and not member.incomplete:
            failure = f"its {coding} body is damaged ({described(error)}); crawl the page again"
        body = undone
    return member._replace(content=body, failure=failure)


def _undone(
    coding: str, body: bytes, allowance: Allowance, inflater: ModuleType
) -> tuple[bytes | None, Exception | None]:
    """As much as decodes, and the error that ended it. None for a body past the limit."""
    chunks, size = [], 0
    try:
        for chunk in _decoded(coding, body, inflater):
            chunks.append(chunk)
            size += len(chunk)
            allowance.spend(len(chunk))
            if size > MAX_MEMBER_BYTES:
                return None, None
    except TooLargeError:
        raise
    except Exception as error:  # Each codec has its own.
        has_no_signature = coding in ("deflate", "br")
        if has_no_signature and (_TEXT.fullmatch(body, 0, _SNIFFED) or body.startswith(b"%PDF-")):
            return body, None
        return b"".join(chunks), error
    return b"".join(chunks), None


def _decoded(coding: str, body: bytes, inflater: ModuleType) -> Iterator[bytes]:
    file = io.BytesIO(body)
    if coding == "chunked" and _CHUNK.match(body):
        return _dechunked(body)
    if coding in ("gzip", "x-gzip") and body.startswith(GZIP):
        return inflated(inflater.decompressobj(GZIP_WINDOW), file)
    if coding == "zstd" and is_zstandard(body):
        return all_of(opened(file))
    if coding == "br":
        return iter(partial(pa.CompressedInputStream(file, "brotli").read, READ_BYTES), b"")
    if coding == "deflate":  # Servers send it with zlib's header and without.
        window = zlib.MAX_WBITS if _has_zlib_header(body) else -zlib.MAX_WBITS
        return inflated(zlib.decompressobj(window), file)
    return iter([body])


def _has_zlib_header(body: bytes) -> bool:
    """The method is in the low bits of the first byte, and the first two divide by 31."""
    return len(body) > 1 and body[0] & 0xF == zlib.DEFLATED and int.from_bytes(body[:2]) % 31 == 0


def _dechunked(body: bytes) -> Iterator[bytes]:
    position = 0
    while head := _CHUNK.match(body, position):
        if not (size := int(head[1], 16)):
            return
        position = min(head.end() + size, len(body) + 1)
        yield body[head.end() : position]
    if position > len(body) or body[position:].strip():  # Only the empty last chunk may be lost.
        raise EOFError(CUT_OFF)
