"""The structures of a .doc that anydoc does not give.

The offsets and codes are those of Microsoft's specification [MS-DOC].
"""

import re
import struct
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, pairwise

from ...data.containers import compound_file
from .blocks import Line, line_of, one_line
from .libraries import damaged

# Places in the header of the main stream.
_FLAGS, _STORY_LENGTHS = 0x0A, 0x4C
_STYLES, _RUN_PAGES, _PARAGRAPH_PAGES, _PIECES = 0xA2, 0xFA, 0x102, 0x1A2
_LIST_FORMATS = 0x2EA
_HAS_PICTURES, _IS_ENCRYPTED, _SECOND_TABLE = 0x08, 0x100, 0x200
_ONE_BYTE_TEXT = 1 << 30
_PAGE_BYTES, _PARAGRAPH_ENTRY_BYTES = 512, 13
_STORIES = 8
_BODY, HEADERS, TEXT_BOXES, HEADER_BOXES = 0, 2, 6, 7
_TITLE_STYLE, _HEADING_STYLES = 62, range(1, 10)
_PARAGRAPH_STYLE = 1
_SET_SIZE, _SET_DELETED, _SET_HIDDEN = 0x4A43, 0x0800, 0x083C
_STRUCK_OR_SHIFTED = _SET_STRUCK, _SET_SHIFT, _SET_POSITION = 0x0837, 0x2A48, 0x4845
_RAISED = 1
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
_OPTIONAL_HYPHEN, _END_OF_CELL = b"\x1f", b"\x07"


def _ruby_word(field: re.Match[bytes]) -> bytes:
    """The word alone, filled up with what is not shown so that all offsets stay right."""
    return field["word"] + _OPTIONAL_HYPHEN.ljust(2, b"\0") * (
        (len(field[0]) - len(field["word"])) // 2
    )


def _number(data: bytes, place: int, form: str = "<H") -> int:
    return int(struct.unpack_from(form, data, place)[0])


def _shown(text: str) -> str:
    return _FIELD_CODE.sub("", text).replace("\x1e", "-")


def _changes(changes: bytes) -> Iterator[tuple[int, bytes]]:
    """The code and the operand of each in a list of changes to the formatting."""
    place = 0
    while place + 2 < len(changes):
        code = _number(changes, place)
        size = _OPERAND_BYTES[code >> 13] or changes[place + 2] + 1
        yield code, changes[place + 2 : place + 2 + size]
        place += 2 + size


def _settings(changes: bytes) -> dict[int, int]:
    return {code: int.from_bytes(value, "little", signed=True) for code, value in _changes(changes)}


def _as_struck(changes: bytes) -> bytes:
    settings = _settings(changes)
    is_raised = settings.get(_SET_SHIFT) == _RAISED or settings.get(_SET_POSITION, 0) > 0
    kept = [own for own in _changes(changes) if own[0] not in _STRUCK_OR_SHIFTED]
    kept += [(_SET_STRUCK, b"\1")] * is_raised
    return b"".join(struct.pack("<H", code) + operand for code, operand in kept)


def _run_place(page: bytes, entry: int) -> int:
    return 2 * page[4 * (page[-1] + 1) + entry]


def _run_settings(page: bytes, entry: int) -> dict[int, int]:
    place = _run_place(page, entry)
    return _settings(page[place + 1 : place + 1 + page[place]]) if place else {}


def _style(page: bytes, entry: int) -> int:
    place = 2 * page[4 * (page[-1] + 1) + _PARAGRAPH_ENTRY_BYTES * entry]
    # The style follows a length of one byte, or of a zero and one byte.
    return _number(page, place + (1 if page[place] else 2)) if place else 0


class DocFile:
    """A .doc with its tracked changes accepted, and without ruby and hidden text."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        with compound_file(data) as file:
            self._main: bytes = file.openstream("WordDocument").read()
            flags = _number(self._main, _FLAGS)
            table = "1Table" if flags & _SECOND_TABLE else "0Table"
            self._table: bytes = file.openstream(table).read()
        if flags & _IS_ENCRYPTED:
            raise ValueError("its text is encrypted")
        self._check_list_count()
        self.has_pictures = bool(flags & _HAS_PICTURES)
        lengths = struct.unpack_from(f"<{_STORIES}I", self._main, _STORY_LENGTHS)
        self._stories = list(pairwise(accumulate(lengths, initial=0)))
        self._read_pieces()
        self._main = _RUBY.sub(_ruby_word, self._without_deletions())
        self._text = self._decoded()

    def saved(self) -> bytes:
        with compound_file(self._data) as file:
            file.write_stream("WordDocument", self._with_raised_as_struck())
            return bytes(file.fp.getvalue())

    def _with_raised_as_struck(self) -> bytes:
        """As `Writer` wants it. No list of changes grows, so all offsets stay right."""
        main, index = bytearray(self._main), self._structure(_RUN_PAGES)
        for number in range(len(index) // 8):
            page, start = self._page(index, number), self._page_start(index, number)
            for place in filter(None, (_run_place(page, entry) for entry in range(page[-1]))):
                changes = _as_struck(page[place + 1 : place + 1 + page[place]])
                struct.pack_into(f"B{len(changes)}s", main, start + place, len(changes), changes)
        return bytes(main)

    def _structure(self, field: int) -> bytes:
        start, size = struct.unpack_from("<II", self._main, field)
        return self._table[start : start + size]

    def _check_list_count(self) -> None:
        """anydoc reserves memory for it unchecked, and ends the process if there is none."""
        if int.from_bytes(self._structure(_LIST_FORMATS)[:4], "little") > len(self._table):
            raise damaged("it counts more lists than it has room for")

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
        for number in range(count):
            stored = _number(table, place + 9 + 4 * count + 8 * number + 2, "<I")
            is_narrow = stored & _ONE_BYTE_TEXT
            self._pieces.append(((stored - _ONE_BYTE_TEXT) // 2, 1) if is_narrow else (stored, 2))

    def _without_deletions(self) -> bytes:
        """They are overwritten with what is not shown, so that all offsets stay right."""
        main, pieces, done = bytearray(self._main), sorted(self._pieces), 0
        for start, end in self._deletions():
            _, width = pieces[bisect_right(pieces, (start, 2)) - 1]
            hidden, kept = (sign.ljust(width, b"\0") for sign in (_OPTIONAL_HYPHEN, _END_OF_CELL))
            for place in range(max(start, done), min(end, len(main) - 1), width):
                if main[place : place + width] != kept:
                    main[place : place + width] = hidden
            done = max(done, end)
        return bytes(main)

    def _deletions(self) -> Iterator[tuple[int, int]]:
        index = self._structure(_RUN_PAGES)
        for number in range(len(index) // 8):
            page = self._page(index, number)
            bounds = struct.unpack_from(f"<{page[-1] + 1}I", page)
            for entry, span in enumerate(pairwise(bounds)):
                settings = _run_settings(page, entry)
                if (settings.get(_SET_DELETED, 0) | settings.get(_SET_HIDDEN, 0)) & 1:
                    yield span

    def _decoded(self) -> str:
        texts = []
        for (offset, width), (start, end) in zip(self._pieces, pairwise(self._starts), strict=True):
            piece = self._main[offset : offset + width * (end - start)]
            texts.append(piece.decode("cp1252" if width == 1 else "utf-16-le", "replace"))
        # Word counts a character beyond U+FFFF as two. The filler is removed like any control.
        return re.sub("[\U00010000-\U0010ffff]", "\\g<0>\x01", "".join(texts))

    def paragraphs(self, story: int) -> list[str]:
        matches = _PARAGRAPH.finditer(self._text, *self._stories[story])
        return list(filter(None, (one_line(_shown(m[0])) for m in matches)))

    def lines(self) -> Iterator[Line]:
        styles = list(self._styles())
        for match in _PARAGRAPH.finditer(self._text, *self._stories[_BODY]):
            run = _run_settings(*self._entry(_RUN_PAGES, (match.start() + match.end()) // 2))
            level, size = _inherited(styles, _style(*self._entry(_PARAGRAPH_PAGES, match.end())))
            yield line_of([(_shown(match[0]), run.get(_SET_SIZE, size))], level)

    def _entry(self, field: int, character: int) -> tuple[bytes, int]:
        """The page of formatting, and the entry in it, for a character's run or paragraph."""
        piece = bisect_right(self._starts, character) - 1
        start, width = self._pieces[piece]
        offset = start + width * (character - self._starts[piece])
        index = self._structure(field)
        firsts = struct.unpack_from(f"<{len(index) // 8}I", index)
        page = self._page(index, bisect_right(firsts, offset) - 1)
        return page, bisect_right(struct.unpack_from(f"<{page[-1]}I", page), offset) - 1

    def _page(self, index: bytes, number: int) -> bytes:
        place = self._page_start(index, number)
        return self._main[place : place + _PAGE_BYTES]

    def _page_start(self, index: bytes, number: int) -> int:
        return _PAGE_BYTES * _number(index, 4 * (len(index) // 8 + 1 + number), "<I")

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


def _inherited(styles: list[tuple[int, int, int]], number: int) -> tuple[int | None, int]:
    """A style's level as a heading, and its size."""
    level = None
    if number < len(styles) and styles[number][0] == _TITLE_STYLE:
        level = 0
    elif number < len(styles) and styles[number][0] in _HEADING_STYLES:
        level = styles[number][0]
    for _ in range(_MAX_BASES):
        if number >= len(styles):
            break
        _, number, size = styles[number]
        if size:
            return level, size
    return level, _DEFAULT_HALF_POINTS
