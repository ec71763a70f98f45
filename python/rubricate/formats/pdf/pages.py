"""Hands PDFium's pages to the core, which lays out their text."""

import ctypes
from contextlib import closing
from typing import Any, NamedTuple

from ... import _native

FRONT_PAGES = 3
"""How many pages with text are searched for the title."""

# The order is that of `Pdfium` in rust/bindings/src/pdf.rs, which calls them by address.
_FUNCTIONS = (
    "FPDFText_CountChars",
    "FPDFText_GetUnicode",
    "FPDFText_IsGenerated",
    "FPDFText_IsHyphen",
    "FPDFText_GetCharOrigin",
    "FPDFText_GetCharBox",
    "FPDFText_GetLooseCharBox",
    "FPDFText_GetMatrix",
    "FPDFText_GetFontSize",
    "FPDFText_GetTextObject",
    "FPDFTextObj_GetFont",
)


class Line(NamedTuple):
    """A line without its footnote marks. Lengths are in points, and heights grow downwards."""

    text: str
    size: float
    left: float
    right: float
    baseline: float
    font: int


def read_pages(raw: Any, pdf: Any) -> tuple[str, list[list[Line]]]:
    """The whole text, and the lines of the first pages. The caller holds PDFium's lock."""
    pages = _native.PdfPages([_address(getattr(raw, name)) for name in _FUNCTIONS])
    for page in pdf:
        with closing(page), closing(page.get_textpage()) as text_page:
            pages.add(_address(text_page.raw), page.get_bbox())
    front = [[Line(*line) for line in lines] for lines in pages.lines(FRONT_PAGES)]
    return pages.take_text(), front


def _address(pointer: Any) -> int:
    return ctypes.cast(pointer, ctypes.c_void_p).value or 0
