"""Rich Text Format."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace

from ...data.decoding import decode
from ..parsed import Parsed, Request
from .headline import SAMPLED_LINES, Line, completed, line_of, role_of, titles_of_text
from .libraries import document_model
from .properties import in_code_page, stated
from .text import paragraphs_of, with_margins

_TOKEN = re.compile(
    rb"\\(?P<word>[a-zA-Z]+)(?P<number>-?[0-9]{1,10})? ?"
    rb"|(?P<text>(?:\\'[0-9a-fA-F]{2}|\\[\\{}]|[^\\{}\r\n])++)"
    rb"|(?P<sign>[{}]|\\.)",
    re.DOTALL,
)
_ESCAPE = re.compile(rb"\\'(..)|\\(.)")
_RUBY = re.compile(
    rb"\{\\field\s*\{\\\*\\fldinst[^()]{0,400}?EQ [^()]{0,400}"
    rb"\([^()]{0,400}\([^()]{0,2000}\)[^(),;]{0,400}[,;](?P<base>[^()]{0,2000})\)"
    rb"[^()]{0,400}?\{\\fldrslt\s*(?:\{\})?\}\}"
)
"""Ruby is a field that has no result, with a formula like `EQ \\o(\\s\\up 9(reading),word)`."""
_MARGINS = re.compile(r"(?:header|footer)[lrf]?")
_KEPT = frozenset({"stylesheet", "title", "author", "doccomm"})
_SKIPPED = frozenset(
    {"fonttbl", "colortbl", "info", "pict", "footnote", "fldinst", "listtext", "pntext", "object"}
)
_SIGNS = {
    **dict.fromkeys(("tab", "line", "emspace", "enspace", "\\~"), " "),
    **{"emdash": "—", "endash": "–", "lquote": "‘", "rquote": "’", "\\_": "-"},
    **{"ldblquote": "“", "rdblquote": "”", "bullet": "•"},
}
_ENDS = frozenset({"par", "cell", "page", "sect", "\\\n", "\\\r"})
_CODE_PAGES = {
    **{77: 10000, 128: 932, 129: 949, 134: 936, 136: 950, 161: 1253, 162: 1254, 163: 1258},
    **{177: 1255, 178: 1256, 186: 1257, 204: 1251, 222: 874, 238: 1250},
}
"""For each of the character sets that a font may name."""
_MAX_DEPTH = 1000
_DEFAULT_HALF_POINTS = 24


def read_rtf(data: bytes, request: Request) -> Parsed:
    data = _escaped(data)
    if b"EQ " in data:
        data = _RUBY.sub(lambda ruby: b"{%s}" % re.sub(rb"[{}]", b" ", ruby["base"]), data)
    document = document_model(data, "rtf")
    opening = _Opening(data)
    paragraphs = with_margins(paragraphs_of(document), opening.texts("margin"), request)
    properties = Parsed(
        title=stated(*opening.texts("title")[:1]),
        description=stated(*opening.texts("doccomm")[:1]),
        creator=stated(*opening.texts("author")[:1]),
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


@dataclass
class _Group:
    """What holds from an opening brace to its closing one."""

    place: str | None = "body"
    """Where its text belongs, if anywhere."""
    font: int = 0
    size: int = _DEFAULT_HALF_POINTS
    style: int = 0
    stand_ins: int = 1
    """How many bytes follow a Unicode escape, for programs that know none."""
    is_deleted: bool = False


class _Opening:
    """The metadata, the page headers and the first paragraphs with their styles and sizes."""

    def __init__(self, data: bytes) -> None:
        self.lines = defaultdict[str, list[Line]](list)
        self._runs = defaultdict[str, list[tuple[str, float]]](list)
        self._groups = [_Group()]
        self._page, self._default_font, self._to_skip = 1252, 0, 0
        self._font_pages: dict[int, int] = {}
        self._style_names: dict[int, str] = {}
        for token in _TOKEN.finditer(data):
            if token["text"]:
                self._bytes(token["text"])
            else:
                word = (token["word"] or token["sign"]).decode("latin-1")
                self._control(word, int(token["number"] or 1))
            if len(self.lines["body"]) >= SAMPLED_LINES or len(self._groups) > _MAX_DEPTH:
                break
        self._end_line(replace(self._groups[-1], place="body"))

    def texts(self, place: str) -> list[str]:
        return [line.text for line in self.lines[place]]

    def _bytes(self, text: bytes) -> None:
        group = self._groups[-1]
        if group.place is not None:
            plain = _ESCAPE.sub(lambda found: found[2] or bytes([int(found[1], 16)]), text)
            page = self._font_pages.get(group.font, self._page)
            self._add(in_code_page(plain[self._to_skip :], page))
            self._to_skip = max(0, self._to_skip - len(plain))

    def _add(self, text: str) -> None:
        group = self._groups[-1]
        if group.place is not None and not group.is_deleted:
            self._runs[group.place].append((text, group.size))

    def _end_line(self, group: _Group) -> None:
        if group.place is None:
            return
        role = role_of(self._style_names.get(group.style, ""))
        line = line_of(self._runs.pop(group.place, []), role)
        # A character beyond U+FFFF is written as two escapes.
        text = line.text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        if text and group.place == "stylesheet":
            self._style_names[group.style] = text.rstrip(";")
        elif text:
            self.lines[group.place].append(line._replace(text=text))

    def _control(self, word: str, number: int) -> None:
        group, self._to_skip = self._groups[-1], 0
        if word == "{":
            self._groups.append(replace(group))
        elif word == "}" and len(self._groups) > 1:
            self._groups.pop()
            if group.place == "stylesheet" or group.place != self._groups[-1].place:
                self._end_line(group)
        elif word in _ENDS:
            self._end_line(group)
        elif word in _SIGNS:
            self._add(_SIGNS[word])
        elif word == "u":
            self._add(chr(number & 0xFFFF))
            self._to_skip = group.stand_ins
        elif word in _KEPT:
            group.place = word
        elif word in _SKIPPED or word == "\\*":
            group.place = None
        elif _MARGINS.fullmatch(word):
            group.place = "margin"
        else:
            self._format(group, word, number)

    def _format(self, group: _Group, word: str, number: int) -> None:
        match word:
            case "ansicpg":
                self._page = number
            case "deff":
                self._default_font = group.font = number
            case "fcharset" if number in _CODE_PAGES:
                self._font_pages[group.font] = _CODE_PAGES[number]
            case "f":
                group.font = number
            case "fs":
                group.size = number
            case "s":
                group.style = number
            case "uc":
                group.stand_ins = max(0, number)
            case "deleted":
                group.is_deleted = bool(number)
            case "pard":
                group.style = 0
            case "plain":
                group.font, group.size = self._default_font, _DEFAULT_HALF_POINTS
                group.is_deleted = False
