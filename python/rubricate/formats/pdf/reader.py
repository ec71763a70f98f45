"""A PDF's text, titles and metadata."""

import threading

from ...base.errors import RubricateError, require
from ..parsed import SCAN, Parsed, Request
from .metadata import read_metadata
from .pages import read_pages
from .titles import stated_titles

_PDFIUM = threading.Lock()  # PDFium must not be entered by two threads.


def read_pdf(data: bytes, request: Request) -> Parsed:
    pdfium = require("pypdfium2", "pdf", "pypdfium2")
    try:
        with _PDFIUM, pdfium.PdfDocument(data) as pdf:
            text, front = read_pages(pdfium.raw, pdf)
            parsed = read_metadata(pdfium.raw, pdf, request)
    except pdfium.PdfiumError as error:
        if "password" in str(error).lower():
            raise RubricateError("the PDF is encrypted; save a copy without a password") from None
        raise RubricateError(f"the PDF is damaged ({error}); get a new copy") from None
    parsed = parsed._replace(text=text, no_text=None if text else SCAN)
    return parsed.stating(stated_titles(front, parsed.title, text))
