"""What both forms of mail are read into."""

import email.errors
import email.header
import re
from dataclasses import dataclass, field
from typing import NamedTuple

from ... import _native
from ...data.decoding import decode
from ..requests import Attachment, Metadata, Reading, Request

_WORD = r"=\?[!->@-~]*\?[BbQq]\?[ ->@-~]*\?="
_ENCODED_WORDS = re.compile(f"{_WORD}(?: ?{_WORD})*")


class Body(NamedTuple):
    text: str
    is_html: bool = False


@dataclass
class Letter:
    subject: str
    people: dict[str, str]
    """By the name of their header, such as From."""
    bodies: list[Body] = field(default_factory=list)
    attachments: list[Attachment] = field(default_factory=list)
    date: str | None = None

    def reading(self, request: Request) -> Reading:
        """The text is what a mail program shows. The main content is the body alone."""
        subject = _one_line(self.subject)
        people = {header: _one_line(names) for header, names in self.people.items() if names}
        out = _native.Builder(
            request, Metadata(subject or None, creator=people.get("From"), date=self.date)
        )
        out.set_main(False)
        out.begin(level=0)
        out.write(subject)
        out.begin()
        out.write("\n".join(f"{header}: {names}" for header, names in people.items()))
        head = out.count()
        out.set_main(True)
        for body in self.bodies:
            out.append(_storable(body.text), body.is_html)
        needs_no_more = request.main_content and out.count() > head
        if any(map(str.isalnum, subject)):
            out.state([(subject, "subject", 1)])
            needs_no_more |= request.only_headline
        return Reading(**out.finish(), attachments=None if needs_no_more else self.attachments)


def decoded_words(header: str) -> str:
    """`header` without its encoded words, such as `=?utf-8?q?Geb=C3=BChren?=`."""
    return _ENCODED_WORDS.sub(_decoded, " ".join(header.split()))


def _decoded(words: re.Match[str]) -> str:
    try:
        pieces = email.header.decode_header(words[0])
    except email.errors.HeaderParseError:
        return words[0]
    # A language may follow the charset, as in `utf-8*de`.
    declared = ((data, f"text/plain; charset={name}".partition("*")[0]) for data, name in pieces)
    return "".join(decode(data, content_type) or "" for data, content_type in declared)


def _one_line(text: str) -> str:
    return " ".join(_storable(text).split())


def _storable(text: str) -> str:
    """Outlook ends its strings with a zero, and a broken one may hold half a character."""
    return text.replace("\0", "").encode(errors="replace").decode()
