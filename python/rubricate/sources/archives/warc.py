"""The pages of a web archive: successful responses, resources, revisits and a WET file's texts."""

from collections.abc import Iterator
from types import ModuleType

from ...base.errors import require
from .members import TOO_LARGE, Allowance, Member, damaged
from .records import Record, Records
from .responses import TRUNCATED, successful_response
from .streams import Readable, Unpacked

_LOGS = ("metadata:", "urn:x-wpull:")
"""Crawlers store their own logs and settings as resources at such addresses."""
_IN_SEGMENTS = "the record is cut into segments; join them first"


def fast_inflater() -> ModuleType:
    inflater: ModuleType = require("isal.isal_zlib", "warc", "isal")
    return inflater


def warc_members(file: Readable, reference: str, allowance: Allowance) -> Iterator[Member]:
    inflater, count = fast_inflater(), 0
    for record in _records(Unpacked(file, allowance, inflater), allowance):
        if isinstance(record, Exception):
            yield damaged(reference, count, record)
        elif (member := _member(record, reference, allowance, inflater)) is not None:
            yield member
            count += 1


def _records(stream: Unpacked, allowance: Allowance) -> Iterator[Record | Exception]:
    while True:
        try:
            yield from Records(stream, allowance)
            stream.check()
            return
        except (OSError, ValueError) as error:
            if not stream.go_on():
                stream.check()
                raise
            yield error


def _member(
    record: Record, archive: str, allowance: Allowance, inflater: ModuleType
) -> Member | None:
    fields, block = record
    kind = fields.get(b"warc-type", b"").rstrip().lower()
    if kind not in (b"response", b"revisit", b"resource", b"conversion"):
        return None
    # wget writes the brackets.
    url = _text(fields.get(b"warc-target-uri", b"").strip(b"<> ")) or archive
    stated, is_truncated = fields.get(b"content-type", b""), b"warc-truncated" in fields
    is_file = kind in (b"resource", b"conversion")
    is_http = stated.startswith(b"application/http") or url.lower().startswith(("http:", "https:"))
    if url.lower().startswith(_LOGS) if is_file else not is_http:
        return None
    if kind == b"revisit":
        return Member(url, None, incomplete="revisit")
    if block is None or b"warc-segment-number" in fields:
        return Member(url, None, failure=TOO_LARGE if block is None else _IN_SEGMENTS)
    if is_file:
        return Member(url, block, _text(stated) or None, TRUNCATED if is_truncated else None)
    response = successful_response(block, allowance, inflater, is_truncated=is_truncated)
    return None if response is None else Member(url, *response)


def _text(field: bytes) -> str:
    return field.decode(errors="backslashreplace")
