"""Rich Text Format."""

import re
from collections.abc import Iterator

from ...data.decoding import decode
from ..parsed import Parsed, Request
from .headline import completed, titles_of_text
from .libraries import document_model
from .properties import stated
from .rtf_opening import SIGNS, Opening, tokens
from .text import paragraphs_of, with_additions, with_margins

_RUBY = re.compile(
    rb"\{\\field\s*\{\\\*\\fldinst[^()]{0,400}?EQ [^()]{0,400}"
    rb"\([^()]{0,400}\([^()]{0,2000}\)[^(),;]{0,400}[,;](?P<base>[^()]{0,2000})\)"
    rb"[^()]{0,400}?\{\\fldrslt\s*(?:\{\})?\}\}"
)
"""Ruby is a field that has no result, with a formula like `EQ \\o(\\s\\up 9(reading),word)`."""


def read_rtf(data: bytes, request: Request) -> Parsed:
    data = _escaped(data)
    if b"\\deleted" in data:
        data = b"".join(_without_deletions(data))
    if b"EQ " in data:
        data = _RUBY.sub(lambda ruby: b"{%s}" % re.sub(rb"[{}]", b" ", ruby["base"]), data)
    document = document_model(data, "rtf")
    opening = Opening(data)
    paragraphs = with_additions(paragraphs_of(document), opening.texts("shptxt"))
    paragraphs = with_margins(paragraphs, opening.texts("margin"), request)
    # A value may be written twice: in the code page, and then in Unicode.
    properties = Parsed(
        title=stated(*opening.texts("title")[-1:]),
        description=stated(*opening.texts("doccomm")[-1:]),
        creator=stated(*opening.texts("author")[-1:]),
    )
    titles = titles_of_text(opening.lines["body"], properties)
    return completed(properties, paragraphs, titles, bool(document.assets))


def _escaped(data: bytes) -> bytes:
    """A `str`, or a file that an editor has saved as Unicode, is not in the code page it names."""
    if data.isascii() and b"\0" not in data[:4]:
        return data.lstrip()
    try:
        text = data.decode("utf-8-sig") if b"\0" not in data[:4] else decode(data) or ""
    except UnicodeError:
        return data.lstrip()

    def escapes(match: re.Match[str]) -> str:
        units = memoryview(match[0].encode("utf-16")[2:]).cast("h")
        return "{\\uc0" + "".join(f"\\u{unit}" for unit in units) + "}"

    return re.sub(r"[^\0-\x7f]+", escapes, text.lstrip()).encode()


def _without_deletions(data: bytes) -> Iterator[bytes]:
    """anydoc would keep the text that a tracked change has deleted."""
    is_deleted = [False]  # For each open group.
    for _, word, number, written in tokens(data):
        if word == "{":
            is_deleted.append(is_deleted[-1])
        elif word == "}" and len(is_deleted) > 1:
            is_deleted.pop()
        elif word in ("deleted", "plain"):
            is_deleted[-1] = word == "deleted" and number != 0
        if is_deleted[-1] and (word in ("", "u") or word in SIGNS):
            continue
        yield written
        # A control word may have been ended by a line break or by text that is left out.
        if word.isalpha() and word != "bin" and not written.endswith(b" "):
            yield b" "
