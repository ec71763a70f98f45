"""Mailboxes and web archives, which are read front to back and so may lie inside other archives."""

import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from ...base.errors import SetupError
from .mbox import is_mailbox, mbox_members, unnamed_mbox_members
from .members import MAX_MEMBER_BYTES, TOO_LARGE, Allowance, Member, TooLargeError, damaged
from .streams import CHUNK_BYTES, GZIP, GZIP_WINDOW, Readable, Rewound, UnreadableError
from .warc import warc_members

SerialReader = Callable[[Readable, str, Allowance], Iterator[Member]]
SNIFFED_BYTES = 4096
_ENDING = re.compile(r"(?:\.(warc|wet)|(?:\.|^|/)mbox)(?:\.(?:gz|bz2|xz|zstd?))?\Z", re.IGNORECASE)


def serial_reader(name: str) -> SerialReader | None:
    if (ending := _ENDING.search(name)) is None:
        return None
    return warc_members if ending[1] else mbox_members


def sniffed_reader(start: bytes) -> SerialReader | None:
    """For a mailbox of any name, gzipped or not."""
    if start.startswith(GZIP):
        with suppress(zlib.error):
            start = zlib.decompressobj(GZIP_WINDOW).decompress(start[:SNIFFED_BYTES], SNIFFED_BYTES)
    return unnamed_mbox_members if is_mailbox(start) else None


def documents_in(
    file: Readable, reference: str, size: int, allowance: Allowance
) -> Iterator[Member]:
    """Those of one file in a zip or tar archive: itself, unless it holds several."""
    start = file.read(SNIFFED_BYTES)
    whole = Rewound(start, file)
    if reader := serial_reader(reference) or sniffed_reader(start):
        yield from _inner(reader(whole, reference, allowance), reference)
    elif size > MAX_MEMBER_BYTES:
        yield Member(reference, None, failure=TOO_LARGE)
    else:
        yield Member(reference, b"".join(iter(partial(whole.read, CHUNK_BYTES), b"")))


def _inner(members: Iterator[Member], reference: str) -> Iterator[Member]:
    """Its damage does not cost the outer archive its other files."""
    count = 0
    try:
        for member in members:
            yield member
            count += 1
    except (SetupError, MemoryError, UnreadableError, TooLargeError):
        raise
    except Exception as error:  # Each format and codec has errors of its own.
        yield damaged(reference, count, error)
