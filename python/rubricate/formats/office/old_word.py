"""Word 97 to 2003."""

import contextlib
import struct
from itertools import islice

from ..parsed import Parsed, Request
from .doc_file import HEADER_BOXES, HEADERS, TEXT_BOXES, DocFile
from .headline import SAMPLED_LINES, Line, completed, titles_of_text
from .libraries import document_model
from .properties import summary
from .text import paragraphs_of, with_margins


def read_old_word(data: bytes, request: Request) -> Parsed:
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
        lines = list(islice(file.lines(), SAMPLED_LINES))
    paragraphs = with_margins(paragraphs_of(document_model(data, "doc")) + boxes, margins, request)
    properties = summary(data)
    return completed(properties, paragraphs, titles_of_text(lines, properties), has_pictures)
