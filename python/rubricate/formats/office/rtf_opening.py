"""What anydoc does not give of an RTF file."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ... import _native
from .blocks import SAMPLED_LINES, Line, line_of
from .properties import in_code_page

_TOKEN = re.compile(
    rb"\\(?P<word>[a-zA-Z]+)(?P<number>-?[0-9]{1,10})? ?"
    rb"|(?P<text>(?:\\'[0-9a-fA-F]{2}|\\[\\{}]|[^\\{}\r\n])++)"
    rb"|(?P<sign>[{}]|\\.)",
    re.DOTALL,
)
_ESCAPE = re.compile(rb"\\'(..)|\\(.)")
_MARGINS = re.compile(r"(?:header|footer)[lrf]?")
_KEPT = frozenset({"stylesheet", "title", "author", "doccomm", "shptxt"})
_SKIPPED = frozenset(
    {"fonttbl", "colortbl", "info", "pict", "footnote", "fldinst", "listtext", "pntext", "object"}
)
SIGNS = {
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


def tokens(data: bytes) -> Iterator[tuple[int, str, int, bytes]]:
    """For each: its offset, its control word or sign (none for text), its number and its bytes."""
    place = 0
    while token := _TOKEN.search(data, place):
        word = (token["word"] or token["sign"] or b"").decode("latin-1")
        number = int(token["number"] or 1)
        place = token.end() + (max(0, number) if word == "bin" else 0)
        yield token.start(), word, number, data[token.start() : place]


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


class Opening:
    """Metadata, page headers and shapes, and the styles and sizes of the first paragraphs."""

    def __init__(self, data: bytes) -> None:
        self.lines = defaultdict[str, list[Line]](list)
        self._runs = defaultdict[str, list[tuple[str, int]]](list)
        self._groups = [_Group()]
        self._page, self._default_font, self._to_skip = 1252, 0, 0
        self._font_pages: dict[int, int] = {}
        self.levels: dict[int, int | None] = {}
        """For each style, the level of the heading that it makes."""
        last_aside = max(map(data.rfind, (b"\\shptxt", b"\\header", b"\\footer")))
        for start, word, number, written in tokens(data):
            if word:
                self._control(word, number)
            else:
                self._bytes(written)
            is_past = start > last_aside and self._groups[-1].place == "body"
            is_done = is_past and len(self.lines["body"]) >= SAMPLED_LINES
            if is_done or len(self._groups) > _MAX_DEPTH:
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
        if group.place is not None:
            self._runs[group.place].append((text, group.size))

    def _end_line(self, group: _Group) -> None:
        if group.place is None:
            return
        level = self.levels.get(group.style)
        line = line_of(self._runs.pop(group.place, []), level)
        # A character beyond U+FFFF is written as two escapes.
        text = line.text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        if text and group.place == "stylesheet":
            self.levels[group.style] = _native.heading_level(text.rstrip(";"))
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
        elif word in SIGNS:
            self._add(SIGNS[word])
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
            case "pard":
                group.style = 0
            case "plain":
                group.font, group.size = self._default_font, _DEFAULT_HALF_POINTS
