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


class Pages:
    """Reads on from where it has got to. The caller holds PDFium's lock."""

    def __init__(self, pdfium: Any, pdf: Any) -> None:
        self._pdfium, self._pdf = pdfium, pdf
        self._read = _native.PdfPages([_address(getattr(pdfium.raw, name)) for name in _FUNCTIONS])
        self._left = iter(range(len(pdf)))
        self._unloaded: list[int] = []

    def front(self) -> list[list[Line]]:
        """The lines of the first pages that have text."""
        for number in self._left:
            self._add(number)
            if len(self._read.lines(FRONT_PAGES)) == FRONT_PAGES:
                break
        return [[Line(*line) for line in lines] for lines in self._read.lines(FRONT_PAGES)]

    def front_text(self) -> str:
        return self._read.text(FRONT_PAGES)

    def write(self, out: _native.Builder) -> None:
        for number in self._left:
            self._add(number)
        if self._unloaded and len(self._unloaded) == len(self._pdf):
            raise self._pdfium.PdfiumError("no page loads")
        self._read.write(out)
        for number in self._unloaded:
            out.note_unread(f"page {number + 1}", "damaged")

    def _add(self, number: int) -> None:
        try:
            with closing(self._pdf[number]) as page, closing(page.get_textpage()) as text_page:
                self._read.add(_address(text_page.raw), page.get_bbox())
        except self._pdfium.PdfiumError:
            self._read.skip()
            self._unloaded.append(number)


def _address(pointer: Any) -> int:
    return ctypes.cast(pointer, ctypes.c_void_p).value or 0
