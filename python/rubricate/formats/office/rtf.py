"""Rich Text Format."""

import re
from collections.abc import Iterator
from functools import partial

from ..._native import Builder
from ...data.decoding import decode
from ..requests import Metadata, Reading, Request
from .blocks import SAMPLED_LINES, Writer, write_additions
from .libraries import document_model
from .rtf_opening import SIGNS, Opening, tokens

_UNSEEN = re.compile(rb"\\(?:deleted|v\b)")
_MARKS = re.compile(
    rb"\\\\|\\(?:(?P<raised>super|up(?:[1-9]\d*)?)|striked?[01]?|nosupersub|up0|s(?P<style>\d{1,5}))"
    rb"(?![a-z0-9])"
)
_RUBY = re.compile(
    rb"\{\\field\s*\{\\\*\\fldinst[^()]{0,400}?EQ [^()]{0,400}"
    rb"\([^()]{0,400}\([^()]{0,2000}\)[^(),;]{0,400}[,;](?P<base>[^()]{0,2000})\)"
    rb"[^()]{0,400}?\{\\fldrslt\s*(?:\{\})?\}\}"
)
"""Ruby is a field that has no result, with a formula like `EQ \\o(\\s\\up 9(reading),word)`."""


def read_rtf(data: bytes, request: Request) -> Reading:
    data = _escaped(data)
    if _UNSEEN.search(data):
        data = b"".join(_without_unseen(data))
    if b"EQ " in data:
        data = _RUBY.sub(lambda ruby: b"{%s}" % re.sub(rb"[{}]", b" ", ruby["base"]), data)
    opening = Opening(data)
    document = document_model(_MARKS.sub(partial(_for_anydoc, opening.levels), data), "rtf")
    # A value may be written twice: in the code page, and then in Unicode.
    values = (opening.texts(name) for name in ("title", "doccomm", "author"))
    out = Builder(request, Metadata(*(texts[-1] if texts else None for texts in values)))
    lines = opening.lines["body"][:SAMPLED_LINES]
    Writer(out, lines).document(document)
    write_additions(opening.texts("shptxt"), out, are_main=True)
    write_additions(opening.texts("margin"), out, are_main=False)
    out.state_for_text(lines)
    return Reading.of(out.finish(), bool(document.assets))


def _for_anydoc(levels: dict[int, int | None], word: re.Match[bytes]) -> bytes:
    """Raised text as `Writer` wants it, and the level of each heading spelt out."""
    if word["style"] and (level := levels.get(int(word["style"]))):
        return word[0] + rb"\outlinelevel%d" % (level - 1)
    if word["style"] or word[0] == rb"\\":
        return word[0]
    return rb"\strike" if word["raised"] else rb"\strike0"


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


def _without_unseen(data: bytes) -> Iterator[bytes]:
    """anydoc would keep hidden text, and that which a tracked change has deleted."""
    marks: list[frozenset[str]] = [frozenset()]  # For each open group.
    for _, word, number, written in tokens(data):
        if word == "{":
            marks.append(marks[-1])
        elif word == "}" and len(marks) > 1:
            marks.pop()
        elif word in ("deleted", "v"):
            marks[-1] = marks[-1] | {word} if number else marks[-1] - {word}
        elif word == "plain":
            marks[-1] = frozenset()
        if marks[-1] and (word in ("", "u") or word in SIGNS):
            continue
        yield written
        # A control word may have been ended by a line break or by text that is left out.
        if word.isalpha() and word != "bin" and not written.endswith(b" "):
            yield b" "
