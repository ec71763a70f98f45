"""Word 97 to 2003."""

import contextlib
import struct
from itertools import islice

from ..._native import Builder
from ...base.errors import RubricateError
from ...data.containers import compound_file
from ..requests import Reading, Request
from .blocks import SAMPLED_LINES, Line, Writer, write_additions, write_texts
from .doc_file import HEADER_BOXES, HEADERS, TEXT_BOXES, DocFile
from .libraries import document_model
from .properties import summary

_WORD_6_MARKS = (b"\xdc\xa5", b"\x97\xa6", b"\x98\xa6", b"\x99\xa6")
"""How the main stream starts in Word 6 and Word 95, and in their editions for East Asia."""


def _refuse_word_95(data: bytes) -> None:
    with contextlib.suppress(OSError), compound_file(data) as file:
        if file.openstream("WordDocument").read(2) in _WORD_6_MARKS:
            raise RubricateError("the file is from Word 95 or earlier; save it in a newer format")


def read_old_word(data: bytes, request: Request) -> Reading:
    _refuse_word_95(data)
    boxes: list[str] = []
    margins: list[str] = []
    lines: list[Line] = []
    has_pictures = False
    # Whether the file is damaged is for anydoc to say: broken styles should not cost it its text.
    with contextlib.suppress(struct.error, LookupError, ValueError, OSError, RecursionError):
        file = DocFile(data)
        has_pictures, boxes = file.has_pictures, file.paragraphs(TEXT_BOXES)
        margins = file.paragraphs(HEADERS) + file.paragraphs(HEADER_BOXES)
        data = file.saved()
        lines = list(islice((line for line in file.lines() if line.text), SAMPLED_LINES))
    out = Builder(request, summary(data))
    Writer(out, lines).document(document_model(data, "doc"))
    write_texts(boxes, out)
    write_additions(margins, out, are_main=False)
    out.state_for_text(lines)
    return Reading.of(out.finish(), has_pictures)
