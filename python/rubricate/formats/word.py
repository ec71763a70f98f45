"""Word files."""

import io
import zipfile
from collections.abc import Iterator
from typing import Any

from ..base.errors import RubricateError, require
from .parsed import MAX_UNPACKED_BYTES, Parsed, Request


def read_word(data: bytes, request: Request) -> Parsed:
    docx = require("docx", "word", "python-docx")
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise RubricateError("the Word file is encrypted or an old .doc; save it as a plain .docx")
    try:
        size = sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist())
        if size <= MAX_UNPACKED_BYTES:
            document = docx.Document(io.BytesIO(data))
            text = "\n\n".join(_word_blocks(document.element.body))
            title = " ".join(document.core_properties.title.split())
            # That one is python-docx's own default.
            return Parsed(text=text, title=None if title in ("", "Word Document") else title)
    except Exception as error:  # From zipfile, zlib, lxml and python-docx, with no common base.
        raise RubricateError(f"the Word file is damaged ({error}); get a new copy") from None
    raise RubricateError(f"the Word file unpacks to over {MAX_UNPACKED_BYTES >> 20} MB; split it")


def _word_blocks(body: Any) -> Iterator[str]:
    """Each paragraph, also in tables and content controls, with tracked insertions."""
    for paragraph in body.xpath(".//w:p[not(ancestor::w:txbxContent)]"):
        runs = paragraph.xpath(
            ".//w:r[not(ancestor::w:txbxContent or ancestor::w:del or ancestor::w:moveFrom)]"
        )
        if text := "".join(run.text for run in runs).strip():
            yield text
