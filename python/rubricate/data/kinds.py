"""Tells what kind of file some bytes are. The core tells the kinds of text."""

import mimetypes
from functools import cache

from .. import _native
from .decoding import SNIFFED, decode

PDF = "application/pdf"
WORD = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
RTF = "application/rtf"
MAIL = "message/rfc822"
NOTEBOOK = "application/x-ipynb+json"
GZIP = "application/gzip"
BINARY = "application/octet-stream"
_BY_SUFFIX = {"pdf": PDF, "docx": WORD}


@cache
def _known_types() -> dict[str, str]:
    # Python's own table: the module-level one differs from machine to machine.
    return mimetypes.MimeTypes().types_map[True]


def file_type(data: bytes, reference: str | None, declared: str | None) -> str | None:
    """A format that has a reader: by signature, else as declared, else by the suffix."""
    if data.startswith(b"\x1f\x8b\x08"):
        return GZIP
    if data[:SNIFFED].lstrip().startswith(b"%PDF-"):
        return PDF
    if data.startswith(b"PK\x03\x04") and b"word/document" in data[-65536:]:
        return WORD
    named = (declared or "").partition(";")[0].strip().lower()
    if named in ("", BINARY):
        return _BY_SUFFIX.get(_native.suffix(reference or ""))
    return named if named in (PDF, WORD) else None


def binary_type(reference: str | None) -> str:
    """For data that is no text, and has no reader."""
    named = _known_types().get(f".{_native.suffix(reference or '')}", BINARY)
    return BINARY if named.startswith("text/") else named


def content_type(content: str | bytes, reference: str | None) -> str:
    """What `Parse` would say, without the reading."""
    if isinstance(content, str):
        return _native.text_type(content[:SNIFFED], reference, False)
    if (text := decode(content[:SNIFFED])) is not None:
        return _native.text_type(text, reference, True)
    return file_type(content, reference, None) or binary_type(reference)
