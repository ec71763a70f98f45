"""The pages of a web archive: successful responses in a WARC file, and texts in a WET file."""

from collections.abc import Iterator
from types import ModuleType
from typing import Any

from ...base.errors import require
from .members import MAX_MEMBER_BYTES, TOO_LARGE, Allowance, Member
from .responses import successful_response
from .streams import CHUNK_BYTES, CUT_OFF, Stored, Unpacked


def libraries() -> tuple[ModuleType, ModuleType]:
    """FastWARC's own inflating passes over a cut in silence, and ISA-L's is faster too."""
    packages = "fastwarc isal"
    return require("fastwarc.warc", "warc", packages), require("isal.isal_zlib", "warc", packages)


def warc_members(file: Stored, reference: str, allowance: Allowance) -> Iterator[Member]:
    fastwarc, inflater = libraries()
    stream = Unpacked(file, allowance, inflater)
    try:
        for record in fastwarc.ArchiveIterator(
            stream, parse_http=False, stream_detect=False, buffer_size=CHUNK_BYTES
        ):
            if (member := _member(record, reference, allowance, inflater)) is not None:
                yield member
    except (OSError, EOFError):
        stream.check()
        raise
    stream.check()


def _member(record: Any, archive: str, allowance: Allowance, inflater: ModuleType) -> Member | None:
    headers, size = record.headers, record.content_length
    if not headers.get("Content-Length"):
        raise EOFError(CUT_OFF)
    allowance.check(size)
    url = headers.get("WARC-Target-URI", "").strip("<>") or archive  # wget writes the brackets.
    kind = headers.get("WARC-Type", "").lower()
    is_http = url.lower().startswith(("http:", "https:")) or record.is_http
    is_page = kind == "conversion" or (kind == "response" and is_http)
    if not is_page or size > MAX_MEMBER_BYTES:
        if record.consume() != size:
            raise EOFError(CUT_OFF)
        return Member(url, None, failure=TOO_LARGE) if is_page else None
    block = record.reader.read()
    if len(block) != size:
        raise EOFError(CUT_OFF)
    if kind == "conversion":
        return Member(url, block, headers.get("Content-Type"))
    is_truncated = "WARC-Truncated" in headers
    response = successful_response(block, allowance, inflater, is_truncated=is_truncated)
    return None if response is None else Member(url, *response)
