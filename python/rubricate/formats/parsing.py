"""HTML, PDF and Word as plain text, by way of their libraries."""

import io
import threading
import zipfile
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from ..base.errors import Fail, RubricateError, require
from ..base.guard import guarded
from ..data import columns, kinds
from ..data.columns import Column, Mask
from ..data.content import Content
from ..data.decoding import decode

MAX_UNPACKED_BYTES = 512 << 20
_NEVER_TEXT = ["svg", "template", "a.headerlink"]
_NAVIGATION = [
    *("nav", "[hidden]", "body > footer", "[aria-hidden=true]"),
    *(f"[role={role}]" for role in ("navigation", "search", "menu", "menubar", "contentinfo")),
    *(
        f"{tag}{kind}{name}"
        for tag in ("div", "ul")
        for kind in ".#"
        for name in ("nav", "navbar", "navigation", "breadcrumb", "breadcrumbs", "footer")
    ),
]
_PDFIUM = threading.Lock()  # PDFium must not be entered by two threads.


class Parsed(NamedTuple):
    content_type: str
    text: str | None
    title: str | None = None


def parse(
    content: str | bytes,
    reference: str | None = None,
    declared: str | None = None,
    charset: str | None = None,
) -> Parsed:
    """Binary content of any other kind has no text, which is no error."""
    if isinstance(content, bytes) and charset and charset.startswith(("utf-16", "utf-32")):
        content = decode(content, charset) or content
    kind = kinds.content_type(content, reference, declared)
    if kind == kinds.RTF:
        return Parsed(kind, None)
    if isinstance(content, bytes) and kind in (kinds.PDF, kinds.WORD):
        text, title = _pdf(content) if kind == kinds.PDF else _word(content)
    else:
        decoded = content if isinstance(content, str) else decode(content, charset, declared)
        if decoded is None or kind != kinds.HTML:
            return Parsed(kind, decoded)
        text, title = _html(decoded)
    return Parsed(kind, text, " ".join((title or "").split()) or None)


def parse_rows(
    content: Content,
    rows: Mask,
    hints: tuple["Column | None", "Column | None"],
    charset: str | None,
    fail: Fail,
    progress: Callable[[float], None] | None,
) -> list[Parsed | None]:
    """`hints` are the references and the declared types. A bad document fails only its row."""

    def parse_row(row: int) -> Parsed:
        reference, declared = (None if hint is None else columns.item(hint, row) for hint in hints)
        return parse(content.at(row), reference, declared, charset)

    results: list[Parsed | None] = [None] * len(rows)
    for row in np.flatnonzero(rows).tolist():
        if progress:
            progress(row / len(rows))
        results[row] = guarded(fail, row, "parsing", parse_row, row)
    return results


def _html(html: str) -> tuple[str, str | None]:
    from resiliparse.extract.html2text import extract_plain_text
    from resiliparse.parse.html import HTMLTree

    # Explicit selectors lose no content, as the library's guess at the main content can.
    tree = HTMLTree.parse(html.removeprefix("\ufeff"))
    for skipped in (_NEVER_TEXT + _NAVIGATION, _NEVER_TEXT):
        if text := extract_plain_text(tree, alt_texts=False, skip_elements=skipped).strip():
            return text, tree.title
    return tree.title or "", tree.title


def _pdf(data: bytes) -> tuple[str, str | None]:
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
    return "\n\n".join(pages).replace("\r\n", "\n").replace("\ufffe", "").strip(), title


def _word(data: bytes) -> tuple[str, str | None]:
    docx = require("docx", "word", "python-docx")
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise RubricateError("the Word file is encrypted or an old .doc; save it as a plain .docx")
    try:
        size = sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist())
        if size <= MAX_UNPACKED_BYTES:
            document = docx.Document(io.BytesIO(data))
            text = "\n\n".join(_word_blocks(document.element.body))
            title = document.core_properties.title
            return text, None if title == "Word Document" else title  # python-docx's own default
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
