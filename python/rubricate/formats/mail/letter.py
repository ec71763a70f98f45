"""What both forms of mail are read into."""

import email.errors
import email.header
import re
from dataclasses import dataclass, field

from ...data.decoding import decode
from ..parsed import Attachment, Parsed, Request, StatedTitle

_WORD = r"=\?[!->@-~]*\?[BbQq]\?[ ->@-~]*\?="
_ENCODED_WORDS = re.compile(f"{_WORD}(?: ?{_WORD})*")


@dataclass
class Letter:
    subject: str
    people: dict[str, str]
    """By the name of their header, such as From."""
    bodies: list[str] = field(default_factory=list)
    attachments: list[Attachment] = field(default_factory=list)

    def parsed(self, request: Request) -> Parsed:
        """The text is what a mail program shows. The main content is the body alone."""
        subject = _one_line(self.subject)
        people = {header: _one_line(names) for header, names in self.people.items() if names}
        body = _paragraphs(self.bodies)
        parsed = Parsed(title=subject or None, creator=people.get("From"))
        if request.main_content and body:
            parsed = parsed._replace(text=body)
        else:
            head = "\n".join(f"{header}: {names}" for header, names in people.items())
            text = _paragraphs([subject, head, body])
            parsed = parsed._replace(
                text=text, main_text=body or None, attachments=self.attachments
            )
        return parsed.stating([StatedTitle(subject, "subject", 1)])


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


def _paragraphs(texts: list[str]) -> str:
    tidied = (_storable(text).replace("\r\n", "\n").strip() for text in texts)
    return "\n\n".join(filter(None, tidied))


def _storable(text: str) -> str:
    """Outlook ends its strings with a zero, and a broken one may hold half a character."""
    return text.replace("\0", "").encode(errors="replace").decode()
