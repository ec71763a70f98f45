"""The messages of a mailbox, front to back."""

import codecs
import hashlib
import itertools
import re
from collections.abc import Iterator

from ... import _native
from ..pieces import UniqueNames
from .members import MAX_MEMBER_BYTES, TOO_LARGE, Allowance, Member
from .streams import CHUNK_BYTES, Readable, Unpacked

_DIGEST_BYTES = 8
_END_OF_HEADERS = re.compile(rb"\n\r?\n|\Z")
_STATUS = re.compile(
    rb"\n(?:Status|X-(?:Status|Mozilla-\w+|Keywords|UID|IMAPbase|Gmail-Labels)):.*"
)
"""Mail programs rewrite these headers as a message is read, flagged or filed."""
_OVERLAP = 2000
"""More than an envelope line and the name of the header after it."""


def is_mailbox(start: bytes) -> bool:
    start = _from_first_line(start[:_OVERLAP])
    return start.startswith(b"From ") and any(not at for at, _ in _native.envelopes(start))


def _from_first_line(start: bytes) -> bytes:
    return start.removeprefix(codecs.BOM_UTF8).lstrip()


def mbox_members(file: Readable, reference: str, allowance: Allowance) -> Iterator[Member]:
    return _members(_messages(Unpacked(file, allowance)), reference)


def unnamed_mbox_members(file: Readable, reference: str, allowance: Allowance) -> Iterator[Member]:
    """A single mail is often saved with its envelope, and keeps its own name."""
    messages = _messages(Unpacked(file, allowance))
    first = list(itertools.islice(messages, 2))
    if len(first) > 1 or len(first[0][1]) > MAX_MEMBER_BYTES:
        yield from _members(itertools.chain(first, messages), reference)
    elif _native.as_sent(first[0][1]) is not None:
        yield Member(reference, b"".join(first[0]))


def _members(messages: Iterator[tuple[bytes, bytes]], reference: str) -> Iterator[Member]:
    names = UniqueNames()
    for _, message in messages:
        if (sent := _native.as_sent(message)) is None:
            continue
        name = names.take(f"{_digest(sent)}.eml")
        if len(message) > MAX_MEMBER_BYTES:
            yield Member(f"{reference}/{name}", None, failure=TOO_LARGE)
        else:
            yield Member(f"{reference}/{name}", sent)


def _digest(message: bytes) -> str:
    """It depends neither on a message's place nor on its flags."""
    end = next(_END_OF_HEADERS.finditer(message)).start()
    digest = hashlib.sha256(_STATUS.sub(b"", b"\n" + message[:end]).rstrip())
    digest.update(memoryview(message)[end:])
    return digest.digest()[:_DIGEST_BYTES].hex()


def _messages(stream: Unpacked) -> Iterator[tuple[bytes, bytes]]:
    """Each with its envelope line. Of one that is too large, only the start is kept."""
    data = _from_first_line(stream.read(CHUNK_BYTES) + stream.read(CHUNK_BYTES))
    if not data.startswith(b"From "):
        stream.check()
        if data:
            raise ValueError("it does not start with 'From ', as a mailbox does")
        return
    # The line break stays, since only what follows one can be an envelope.
    start = data.find(b"\n")
    envelope, data, message = data[: start + 1], data[start:], bytearray()
    skipped = 1
    while True:
        more = stream.read(CHUNK_BYTES)
        searched = max(len(data) - _OVERLAP, skipped) if more else len(data)
        for start, end in _native.envelopes(data):
            if skipped <= start < searched:
                yield envelope, bytes(message + data[skipped:start])
                envelope, message, skipped = data[start:end], bytearray(), end
        searched = max(searched, skipped)
        if len(message) <= MAX_MEMBER_BYTES:
            message += data[skipped:searched]
        if not more:
            break
        data, skipped = data[searched - 1 :] + more, 1
    stream.check()
    if message:
        yield envelope, bytes(message)
