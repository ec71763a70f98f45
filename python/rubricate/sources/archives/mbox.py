"""The messages of a mailbox, front to back."""

import codecs
import io
import itertools
import re
from collections.abc import Iterator
from functools import partial

from .members import MAX_MEMBER_BYTES, TOO_LARGE, Allowance, Member
from .streams import CHUNK_BYTES, Stored, Unpacked

_SEPARATOR = re.compile(rb"From (?:.*\d:\d\d.*|-? ?\r?)\n")
_HEADER = re.compile(rb">From |[\w-]+:")
_ESCAPED = re.compile(rb"^>(>*From )", re.MULTILINE)


def mbox_members(file: Stored, reference: str, allowance: Allowance) -> Iterator[Member]:
    stream = Unpacked(file, allowance)
    for number, message in enumerate(_messages(stream), 1):
        name = f"{reference}/{number}.eml"
        if len(message) > MAX_MEMBER_BYTES:
            yield Member(name, None, failure=TOO_LARGE)
        else:
            yield Member(name, _as_sent(message))


def _messages(stream: Unpacked) -> Iterator[bytearray]:
    """Not every program escapes "From " in a body, so a separator has a header after it."""
    lines = iter(partial(io.BufferedReader(stream).readline, CHUNK_BYTES), b"")
    first = next(filter(bytes.strip, lines), None)
    if first is None or not first.removeprefix(codecs.BOM_UTF8).startswith(b"From "):
        stream.check()
        if first is None:
            return
        raise ValueError("it does not start with 'From ', as a mailbox does")
    message = bytearray()
    for line, following in itertools.pairwise(itertools.chain(lines, [b""])):
        if _SEPARATOR.match(line) and (not following or _HEADER.match(following)):
            yield message
            message = bytearray()
        elif len(message) <= MAX_MEMBER_BYTES:
            message += line
    stream.check()
    if message:
        yield message


def _as_sent(message: bytearray) -> bytes:
    """Without the mailbox's escapes, and the empty line that it adds."""
    text = _ESCAPED.sub(rb"\1", message) if b">From " in message else bytes(message)
    for line_end in (b"\r\n", b"\n"):
        if text.endswith(2 * line_end):
            return text.removesuffix(line_end)
    return text
