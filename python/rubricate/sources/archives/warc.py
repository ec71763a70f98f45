"""The pages of a web archive: successful responses, resources, revisits and a WET file's texts."""

from collections.abc import Iterator
from types import ModuleType

from ...base.errors import require
from .codings import decoded
from .members import TOO_LARGE, Allowance, Member, damaged
from .records import Page, Records
from .streams import Readable, Unpacked


def fast_inflater() -> ModuleType:
    inflater: ModuleType = require("isal.isal_zlib", "warc", "isal")
    return inflater


def warc_members(file: Readable, reference: str, allowance: Allowance) -> Iterator[Member]:
    inflater, count = fast_inflater(), 0
    for pages in _pages(Unpacked(file, allowance, inflater), allowance):
        if isinstance(pages, Exception):
            yield damaged(reference, count, pages)
            continue
        for url, body, content_type, incomplete, failure, codings in pages:
            if body is None and not (incomplete or failure):
                failure = TOO_LARGE
            member = Member(url or reference, body, content_type, incomplete, failure)
            yield decoded(member, codings, allowance, inflater) if codings else member
        count += len(pages)


def _pages(stream: Unpacked, allowance: Allowance) -> Iterator[list[Page] | Exception]:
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
