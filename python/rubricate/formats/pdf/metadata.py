"""What a PDF's information dictionary and catalogue say about it."""

import ctypes
import json
import re
from collections.abc import Callable
from functools import partial
from typing import Any

from ... import _native
from ..requests import Metadata

_UNREADABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\ufeff]")
_NORCONEX_NAMES = {
    b"Author": ("Author", "creator", "meta:author"),
    b"Keywords": ("Keywords", "meta:keyword", "dc:subject"),
    b"Subject": ("subject", "cp:subject"),
    b"Creator": ("xmp:CreatorTool",),
    b"Producer": ("producer",),
}


def read_metadata(raw: Any, pdf: Any) -> Metadata:
    title, subject, author = (_entry(raw, pdf, key) for key in (b"Title", b"Subject", b"Author"))
    language = _string(partial(raw.FPDFCatalog_GetLanguage, pdf))
    return Metadata(title, subject, author, language, _entry(raw, pdf, b"CreationDate"))


def listed_fields(raw: Any, pdf: Any) -> str:
    stated = ((names, _entry(raw, pdf, key)) for key, names in _NORCONEX_NAMES.items())
    return json.dumps([(name, value) for names, value in stated if value for name in names])


def _entry(raw: Any, pdf: Any, key: bytes) -> str | None:
    value = _string(partial(raw.FPDF_GetMetaText, pdf, key))
    return value if value and not _native.is_stand_in(value, key == b"Title") else None


def _string(fill: Callable[[Any, int], int]) -> str:
    """pypdfium2's own reading fails on a value that is cut in the middle of a character."""
    size = fill(None, 0)
    buffer = (ctypes.c_ushort * (size // 2))()
    fill(buffer, size)
    return " ".join(_UNREADABLE.sub("", bytes(buffer).decode("utf-16-le", "ignore")).split())
