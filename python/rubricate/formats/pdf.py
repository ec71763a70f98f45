"""PDF files."""

import threading

from ..base.errors import RubricateError, require
from .parsed import Parsed, Request

_PDFIUM = threading.Lock()  # PDFium must not be entered by two threads.


def read_pdf(data: bytes, request: Request) -> Parsed:
    pdfium = require("pypdfium2", "pdf", "pypdfium2")
    try:
        with _PDFIUM, pdfium.PdfDocument(data) as pdf:
            pages = [page.get_textpage().get_text_range() for page in pdf]
            title = pdf.get_metadata_value("Title")
    except (pdfium.PdfiumError, UnicodeError) as error:
        if "password" in str(error).lower():
            raise RubricateError("the PDF is encrypted; save a copy without a password") from None
        raise RubricateError(f"the PDF is damaged ({error}); get a new copy") from None
    # U+FFFE stands where a word was hyphenated at the end of a line.
    text = "\n\n".join(pages).replace("\r\n", "\n").replace("\ufffe", "").strip()
    return Parsed(text=text, title=" ".join(title.split()) or None)
