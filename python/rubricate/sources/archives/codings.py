"""An HTTP response as a crawler stored it.

Crawlers often store a body decoded and keep the headers that say it is not, so a coding is undone
only if it is present.
"""

import io
import re
import zlib
from collections.abc import Iterator
from types import ModuleType
from typing import NamedTuple

from ..pieces import described
from ..zstandard import is_zstandard, opened
from .members import MAX_MEMBER_BYTES, TOO_LARGE, Allowance, TooLargeError
from .streams import CUT_OFF, GZIP, GZIP_WINDOW, all_of, decompressed, inflated

_STATUS = re.compile(rb"\s*HTTP/[\d.]+ +(\d{3})")
_END_OF_HEAD = re.compile(rb"\n\r?\n|\Z")
_FIELD = re.compile(
    rb"\n(content-(?:type|encoding|length|range)|transfer-encoding)[ \t]*:(.*(?:\n[ \t].*)*)",
    re.IGNORECASE,
)
_CHUNK = re.compile(rb"(?:\r?\n)?([0-9a-fA-F]{1,16})[ \t]*(?:;[^\n]*)?\r?\n")
_TEXT = re.compile(rb"[^\0-\x08\x0e-\x1a]*")
_SNIFFED = 512
_RANGE = re.compile(r"bytes +(\d{1,18})-(\d{1,18})/(\d{1,18})")
TRUNCATED = "truncated"
_ONLY_A_RANGE = "the record holds only a range of the file; fetch it whole"


class Response(NamedTuple):
    body: bytes | None
    content_type: str | None
    incomplete: str | None = None
    failure: str | None = None


def successful_response(
    block: bytes, allowance: Allowance, inflater: ModuleType, *, is_truncated: bool
) -> Response | None:
    """None for any status but 2xx. `is_truncated` says that the crawler stopped on purpose."""
    start = 0
    while (status := _STATUS.match(block, start)) and (end := _END_OF_HEAD.search(block, start)):
        if not status[1].startswith(b"1"):  # `100 Continue` comes before the answer.
            break
        start = end.end()
    else:
        return Response(
            block, None, failure="the record holds no HTTP response; crawl the page again"
        )
    if not status[1].startswith(b"2"):
        return None
    fields: dict[bytes, list[str]] = {}
    for name, value in _FIELD.findall(block, start, end.start()):
        fields.setdefault(name.lower(), []).append(" ".join(value.decode("latin-1").split()))
    content_type = fields.get(b"content-type", [""])[-1] or None
    codings = ",".join(fields.get(b"content-encoding", []) + fields.get(b"transfer-encoding", []))
    body, failure = block[end.end() :], None
    for coding in reversed(codings.lower().replace(",", " ").split()):
        decoded, error = _undone(coding, body, allowance, inflater)
        if decoded is None:
            return Response(None, content_type, failure=TOO_LARGE)
        if error is not None and not is_truncated:
            failure = f"its {coding} body is damaged ({described(error)}); crawl the page again"
        body = decoded
    if status[1] == b"206" and not _is_whole(fields.get(b"content-range", [""])[-1]):
        return Response(None, content_type, failure=_ONLY_A_RANGE)
    length = fields.get(b"content-length", [""])[-1]
    is_short = not codings and len(body) > 0 and length.isdecimal() and len(body) < int(length[:18])
    return Response(body, content_type, TRUNCATED if is_truncated or is_short else None, failure)


def _is_whole(content_range: str) -> bool:
    found = _RANGE.match(content_range)
    return found is not None and int(found[1]) == 0 and int(found[2]) + 1 == int(found[3])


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
        return decompressed(file, "brotli")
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
