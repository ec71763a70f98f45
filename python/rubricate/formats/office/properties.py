"""A file's title, description, authors and language, as its metadata has them."""

import contextlib
from typing import Any
from xml.etree.ElementTree import Element

from ...data.containers import compound_file
from ..parsed import Parsed
from .package import Package
from .text import tidied

_SUMMARY = "\x05SummaryInformation"
_CODE_PAGE, _TITLE, _AUTHOR, _COMMENTS = 1, 2, 4, 6
_NAMED_PAGES = {1200: "utf-16-le", 65001: "utf-8", 10000: "mac-roman"}


def stated(*texts: str) -> str | None:
    """The different ones of these, on one line."""
    lines = (" ".join(tidied(text).split()) for text in texts)
    return "; ".join(dict.fromkeys(filter(None, lines))) or None


def dublin_core(root: Element) -> Parsed:
    def all_of(tag: str) -> list[str]:
        return [element.text or "" for element in root.iter(tag)]

    return Parsed(
        title=stated(*all_of("title")[:1]),
        description=stated(*all_of("description")[:1]),
        # OpenDocument's `creator` is whoever saved the file last.
        creator=stated(*all_of("initial-creator")) or stated(*all_of("creator")),
        language=stated(*all_of("language")[:1]),
    )


def core_properties(package: Package) -> Parsed:
    for relation in package.xml("_rels/.rels"):
        if relation.get("Type", "").endswith("/core-properties"):
            return dublin_core(package.xml(relation.get("Target", "").lstrip("/")))
    return dublin_core(package.xml("docProps/core.xml"))


def summary(data: bytes) -> Parsed:
    """Of a .doc, .ppt or .xls. Broken metadata does not cost a file its text."""
    values: dict[int, Any] = {}
    with contextlib.suppress(Exception), compound_file(data) as file:
        values = file.getproperties(_SUMMARY)
    page = values.get(_CODE_PAGE)
    page = page & 0xFFFF if isinstance(page, int) else 1252  # It is stored with a sign.

    def text_of(key: int) -> str | None:
        value = values.get(key)
        if isinstance(value, bytes):
            value = in_code_page(value, page)
        return stated(value) if isinstance(value, str) else None

    return Parsed(title=text_of(_TITLE), description=text_of(_COMMENTS), creator=text_of(_AUTHOR))


def in_code_page(data: bytes, page: int) -> str:
    try:
        return data.decode(_NAMED_PAGES.get(page, f"cp{page}"), "replace")
    except LookupError:
        return data.decode("cp1252", "replace")
