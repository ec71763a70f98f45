"""Word 97 to 2003. The offsets and codes are those of Microsoft's specification [MS-DOC]."""

import contextlib
import re
import struct
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, islice, pairwise

from ...data.containers import compound_file
from ..parsed import Parsed, Request
from .headline import SAMPLED_LINES, Line, Role, completed, line_of, titles_of_text
from .libraries import document_model
from .properties import summary
from .text import paragraphs_of, with_margins

# Places in the header of the main stream.
_FLAGS, _STORY_LENGTHS = 0x0A, 0x4C
_STYLES, _RUN_PAGES, _PARAGRAPH_PAGES, _PIECES = 0xA2, 0xFA, 0x102, 0x1A2
_HAS_PICTURES, _SECOND_TABLE = 0x08, 0x200
_ONE_BYTE_TEXT = 1 << 30
_PAGE_BYTES = 512
_STORIES = 8
_BODY, _HEADERS, _TEXT_BOXES, _HEADER_BOXES = 0, 2, 6, 7
_TITLE_STYLE, _HEADING_STYLES = 62, range(1, 10)
_PARAGRAPH_STYLE = 1
_SET_SIZE, _SET_DELETED = 0x4A43, 0x0800
_OPERAND_BYTES = (1, 1, 2, 4, 2, 2, None, 3)
_DEFAULT_HALF_POINTS = 20
_MAX_BASES = 20
_PARAGRAPH = re.compile("[^\r\x07\x0c]+")
_FIELD_CODE = re.compile("\x13[^\x13\x14\x15]*[\x14\x15]")
_RUBY = re.compile(
    rb"(?s)\x13\0(?: \0)?E\0Q\0 \0(?:..){0,200}?\\\0u\0p\0"
    rb"(?:..){0,200}?\)\0[,;]\0(?P<word>(?:..){1,200}?)\)\0(?: \0)?(?:\x14\0)?\x15\0"
)
"""Ruby is a field that has no result, with a formula like `EQ \\o(\\s\\up 9(reading),word)`."""
_OPTIONAL_HYPHEN = b"\x1f\0"
_BROKEN = (struct.error, IndexError, ValueError, OSError)


def read_old_word(data: bytes, request: Request) -> Parsed:
    data = _RUBY.sub(_ruby_word, data)
    paragraphs = paragraphs_of(document_model(data, "doc"))
    lines: list[Line] = []
    has_pictures = False
    # anydoc has found the body, which broken styles or headers should not cost the file.
    with contextlib.suppress(*_BROKEN):
        file = _File(data)
        has_pictures = bool(file.flags & _HAS_PICTURES)
        paragraphs += file.paragraphs(_TEXT_BOXES)
        margins = file.paragraphs(_HEADERS) + file.paragraphs(_HEADER_BOXES)
        paragraphs = with_margins(paragraphs, margins, request)
        lines = list(islice(file.lines(), SAMPLED_LINES))
    properties = summary(data)
    return completed(properties, paragraphs, titles_of_text(lines, properties), has_pictures)


def _ruby_word(field: re.Match[bytes]) -> bytes:
    """The word alone, filled up with what is not shown so that all offsets stay right."""
    return field["word"] + _OPTIONAL_HYPHEN * ((len(field[0]) - len(field["word"])) // 2)


def _number(data: bytes, place: int, form: str = "<H") -> int:
    return int(struct.unpack_from(form, data, place)[0])


def _shown(text: str) -> str:
    return _FIELD_CODE.sub("", text).replace("\x1e", "-")


def _settings(changes: bytes) -> dict[int, int]:
    """The value for each code in a list of changes to the formatting."""
    settings, place = {}, 0
    while place + 2 < len(changes):
        code = _number(changes, place)
        size = _OPERAND_BYTES[code >> 13] or changes[place + 2] + 1
        settings[code] = int.from_bytes(changes[place + 2 : place + 2 + size], "little")
        place += 2 + size
    return settings


class _File:
    def __init__(self, data: bytes) -> None:
        with compound_file(data) as file:
            self._main: bytes = file.openstream("WordDocument").read()
            self.flags = _number(self._main, _FLAGS)
            table = "1Table" if self.flags & _SECOND_TABLE else "0Table"
            self._table: bytes = file.openstream(table).read()
        lengths = struct.unpack_from(f"<{_STORIES}I", self._main, _STORY_LENGTHS)
        self._stories = list(pairwise(accumulate(lengths, initial=0)))
        self._read_pieces()

    def _structure(self, field: int) -> bytes:
        start, size = struct.unpack_from("<II", self._main, field)
        return self._table[start : start + size]

    def _read_pieces(self) -> None:
        """The text is stored in pieces, each with one or two bytes for a character."""
        table, place = self._structure(_PIECES), 0
        while table[place] == 1:  # Formatting comes before the list of pieces.
            place += 3 + _number(table, place + 1)
        count = (_number(table, place + 1, "<I") - 4) // 12
        self._starts = struct.unpack_from(f"<{count + 1}I", table, place + 5)
        if self._starts[-1] > len(self._main) or list(self._starts) != sorted(self._starts):
            raise ValueError("the pieces overlap")
        self._pieces: list[tuple[int, int]] = []
        texts = []
        for number, (start, end) in enumerate(pairwise(self._starts)):
            stored = _number(table, place + 9 + 4 * count + 8 * number + 2, "<I")
            width = 1 if stored & _ONE_BYTE_TEXT else 2
            offset = (stored - _ONE_BYTE_TEXT) // 2 if width == 1 else stored
            self._pieces.append((offset, width))
            piece = self._main[offset : offset + width * (end - start)]
            texts.append(piece.decode("cp1252" if width == 1 else "utf-16-le", "replace"))
        # Word counts a character beyond U+FFFF as two. The filler is removed like any control.
        self._text = re.sub("[\U00010000-\U0010ffff]", "\\g<0>\x01", "".join(texts))

    def paragraphs(self, story: int) -> list[str]:
        matches = _PARAGRAPH.finditer(self._text, *self._stories[story])
        return list(filter(None, (line_of([(_shown(m[0]), 0)], "body").text for m in matches)))

    def lines(self) -> Iterator[Line]:
        styles = list(self._styles())
        for match in _PARAGRAPH.finditer(self._text, *self._stories[_BODY]):
            run = _settings(self._formatting(_RUN_PAGES, (match.start() + match.end()) // 2))
            if run.get(_SET_DELETED):
                continue
            style = int.from_bytes(self._formatting(_PARAGRAPH_PAGES, match.end())[:2], "little")
            role, size = _inherited(styles, style)
            yield line_of([(_shown(match[0]), run.get(_SET_SIZE, size))], role)

    def _formatting(self, field: int, character: int) -> bytes:
        """Of the run or paragraph that a character is in."""
        piece = bisect_right(self._starts, character) - 1
        start, width = self._pieces[piece]
        offset = start + width * (character - self._starts[piece])
        index = self._structure(field)
        pages = (len(index) - 4) // 8
        number = bisect_right(struct.unpack_from(f"<{pages}I", index), offset) - 1
        place = _PAGE_BYTES * _number(index, 4 * (pages + 1 + number), "<I")
        page = self._main[place : place + _PAGE_BYTES]
        entry = bisect_right(struct.unpack_from(f"<{page[-1]}I", page), offset) - 1
        entry_bytes = 1 if field == _RUN_PAGES else 13
        if not (place := 2 * page[4 * (page[-1] + 1) + entry_bytes * entry]):
            return b""
        if field == _RUN_PAGES:
            return page[place + 1 : place + 1 + page[place]]
        return page[place + 1 :] if page[place] else page[place + 2 :]

    def _styles(self) -> Iterator[tuple[int, int, int]]:
        """For each style: which built-in one it is, its base, and its size or else zero."""
        sheet = self._structure(_STYLES)
        header_bytes, count, fixed_bytes = struct.unpack_from("<3H", sheet)
        place = 2 + header_bytes
        for _ in range(count):
            style = sheet[place + 2 : place + 2 + _number(sheet, place)]
            place += 2 + len(style)
            if not style or _number(style, 2) & 0xF != _PARAGRAPH_STYLE:
                yield 0, count, 0
                continue
            paragraph = fixed_bytes + 2 * _number(style, fixed_bytes) + 4  # After its name.
            run = paragraph + 2 + _number(style, paragraph)
            run += run % 2
            size = _settings(style[run + 2 :]).get(_SET_SIZE, 0)
            yield _number(style, 0) & 0xFFF, _number(style, 2) >> 4, size


def _inherited(styles: list[tuple[int, int, int]], number: int) -> tuple[Role, int]:
    role: Role = "body"
    if number < len(styles) and styles[number][0] == _TITLE_STYLE:
        role = "title"
    elif number < len(styles) and styles[number][0] in _HEADING_STYLES:
        role = "heading"
    for _ in range(_MAX_BASES):
        if number >= len(styles):
            break
        _, number, size = styles[number]
        if size:
            return role, size
    return role, _DEFAULT_HALF_POINTS
