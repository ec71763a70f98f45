"""Excel 97 to 2003. The codes are those of Microsoft's specification [MS-XLS]."""

import contextlib
import struct

from ..._native import Builder
from ...data.containers import compound_file
from ..requests import Reading, Request
from .blocks import Writer
from .libraries import document_model
from .properties import in_code_page, summary

_RECORD = struct.Struct("<HH")
_PASSWORD, _SHEET, _ROW, _COLUMNS = 0x002F, 0x0085, 0x0208, 0x007D
_HIDING = {_SHEET: (4, 0x01), _ROW: (12, 0x20), _COLUMNS: (8, 0x01)}
"""For each record, the byte and the bit that hide what a click would show."""
_EXCEL_97 = b"\0\6"


def read_old_sheets(data: bytes, request: Request) -> Reading:
    names: list[str] = []
    # Whether the file is damaged is for anydoc to say.
    with contextlib.suppress(LookupError, ValueError, OSError, struct.error, RecursionError):
        data, names = _unhidden(data)
    blocks = document_model(data, "xlsx").blocks
    out = Builder(request, summary(data))
    writer, page = Writer(out), 0
    if blocks and blocks[0].kind != "heading":  # anydoc leaves out the name of an only sheet.
        out.turn_page()
        out.begin(level=1)
        out.write(names[0] if names else "Sheet1")
    for block in blocks:
        if block.kind != "heading":
            writer.blocks([block])
            continue
        name = "".join(inline.text or "" for inline in block.content)
        # An empty sheet has no blocks, and still counts.
        for _ in range(names[page:].index(name) + 1 if name in names[page:] else 1):
            out.turn_page()
            page += 1
        out.begin(level=1)
        out.write(name)
    out.state_for_sheets()
    return Reading.of(out.finish(), has_pictures=False)


def _unhidden(data: bytes) -> tuple[bytes, list[str]]:
    """The file with the rows, columns and sheets that anydoc would leave out, and their names."""
    with compound_file(data) as file:
        stream = "Workbook" if file.exists("Workbook") else "Book"
        book, names, place = bytearray(file.openstream(stream).read()), [], 0
        while place + _RECORD.size <= len(book):
            code, size = _RECORD.unpack_from(book, place)
            place += _RECORD.size
            if code == _PASSWORD:
                return data, []
            if code in _HIDING and _HIDING[code][0] < size:
                book[place + _HIDING[code][0]] &= ~_HIDING[code][1]
            if code == _SHEET:
                names.append(_name(bytes(book[place + 6 : place + size]), book[4:6] == _EXCEL_97))
            place += size
        file.write_stream(stream, bytes(book))
        return bytes(file.fp.getvalue()), names


def _name(stored: bytes, has_width: bool) -> str:
    """Its length comes first, and since Excel 97 whether a letter takes two bytes."""
    is_wide = has_width and stored[1] & 1
    return in_code_page(stored[2 if has_width else 1 :], 1200 if is_wide else 1252)
