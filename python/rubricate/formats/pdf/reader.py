"""A PDF's text, titles and metadata."""

import threading
from functools import cache
from typing import Any

from ... import _native
from ...base.errors import RubricateError, require
from ..requests import Reading, Request
from .metadata import listed_fields, read_metadata
from .pages import Pages
from .titles import stated_titles

_PDFIUM = threading.Lock()  # PDFium must not be entered by two threads.


def read_pdf(data: bytes, request: Request) -> Reading:
    pdfium = require("pypdfium2", "pdf", "pypdfium2")
    try:
        with _PDFIUM, pdfium.PdfDocument(data) as pdf:
            return _read(pdfium, pdf, request)
    except pdfium.PdfiumError as error:
        if "password" in str(error).lower():
            raise RubricateError("the PDF is encrypted; save a copy without a password") from None
        raise RubricateError(f"the PDF is damaged ({error}); get a new copy") from None


def _read(pdfium: Any, pdf: Any, request: Request) -> Reading:
    metadata, pages = read_metadata(pdfium.raw, pdf), Pages(pdfium, pdf)
    titles = stated_titles(pages.front(), metadata.title, cache(pages.front_text))
    out = _native.Builder(request, metadata)
    out.state(titles)
    if not (request.only_headline and titles and titles[0].weight > 0):
        pages.write(out)
    listed = listed_fields(pdfium.raw, pdf) if request.lists_fields else None
    return Reading.of(out.finish(), has_pictures=True)._replace(listed_fields=listed)
