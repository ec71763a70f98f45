"""An old file's title, description, author and date, as its metadata has them."""

import contextlib
from typing import Any

from ...data.containers import compound_file
from ..requests import Metadata
from .blocks import one_line

_SUMMARY = "\x05SummaryInformation"
_CODE_PAGE, _TITLE, _AUTHOR, _COMMENTS, _CREATED = 1, 2, 4, 6, 12
_NAMED_PAGES = {1200: "utf-16-le", 65001: "utf-8", 10000: "mac-roman"}


def summary(data: bytes) -> Metadata:
    """Of a .doc, .ppt or .xls. Broken metadata does not cost a file its text."""
    values: dict[int, Any] = {}
    with contextlib.suppress(Exception), compound_file(data) as file:
        values = file.getproperties(_SUMMARY, convert_time=True)
    page = values.get(_CODE_PAGE)
    page = page & 0xFFFF if isinstance(page, int) else 1252  # It is stored with a sign.

    def text_of(key: int) -> str | None:
        value = values.get(key)
        if isinstance(value, bytes):
            value = in_code_page(value, page)
        return one_line(value) or None if isinstance(value, str) else None

    created = f"{values.get(_CREATED)}Z".replace(" ", "T")
    return Metadata(text_of(_TITLE), text_of(_COMMENTS), text_of(_AUTHOR), date=created)


def in_code_page(data: bytes, page: int) -> str:
    try:
        return data.decode(_NAMED_PAGES.get(page, f"cp{page}"), "replace")
    except LookupError:
        return data.decode("cp1252", "replace")
