"""Excel files, new and old, and the title of any spreadsheet."""

import re
from collections.abc import Iterator
from html import unescape

from ..parsed import Parsed, Request, StatedTitle
from .headline import HEADING, NAME, Line, completed, titles_of_metadata
from .libraries import bare_text
from .package import Package, without_elements
from .properties import core_properties, summary
from .text import tidied, with_margins

_CELL_TEXTS = r"xl/(?:sharedStrings|worksheets/[^/]+)\.xml"
_BREAKS = re.compile(rb"\r\n?|\n|&#(?:10|13|x0*[ADad]);|_x000[AD]_")
_MARGIN = re.compile(rb"<(?:odd|even|first)(?:Header|Footer)(?: [^<>]*)?>([^<]+)")
_MARGIN_CODE = re.compile(
    r"""&(?:(?P<sign>&)|"[^"&]*"|\d+|K[\dA-Fa-f+-]{6}|(?P<apart>[LCRPNDTZFAG])|[A-Z])"""
)
"""A plain `&`, a font, a size, a colour, the start of a part or a field such as the page number."""
_DEFAULT_NAME = re.compile(r"[^\W\d]+ ?\d\d?|sheet|worksheet|data", re.IGNORECASE)
"""In every language, a new sheet's name is a word and a number."""
_ROWS_ABOVE_TABLE = 6
_MAX_TITLE_CHARACTERS = 200


def read_sheets(data: bytes, request: Request) -> Parsed:
    package = Package(data)
    # A break in a cell would cut its row in two.
    package.change(_CELL_TEXTS, lambda xml: _BREAKS.sub(b" ", xml))
    # office-oxide gives page headers as if they were the first rows.
    parts = (package.parts[name] for name in package.names(_CELL_TEXTS))
    margins = [_margin_text(margin) for xml in parts for margin in _MARGIN.findall(xml)]
    package.change(_CELL_TEXTS, lambda xml: without_elements(xml, b"headerFooter"))
    sheets = _sheets(bare_text(package.zipped(), "xlsx"))
    properties = core_properties(package)
    titles = _titles(sheets, properties)
    paragraphs = with_margins(sheets, margins if sheets else [], request)
    return completed(properties, paragraphs, titles, package.has_pictures)


def read_old_sheets(data: bytes, request: Request) -> Parsed:
    sheets, properties = _sheets(bare_text(data, "xls")), summary(data)
    return completed(properties, sheets, _titles(sheets, properties), has_pictures=False)


def _margin_text(margin: bytes) -> str:
    coded = unescape(margin.decode(errors="replace"))
    return _MARGIN_CODE.sub(lambda code: " " if code["apart"] else code["sign"] or "", coded)


def _sheets(text: str) -> list[str]:
    """Each starts with its name. The names of a new workbook's empty sheets are no text."""
    sheets = list(filter(None, map(tidied, text.split("\n\n"))))
    return [] if all(map(_DEFAULT_NAME.fullmatch, sheets)) else sheets


def _titles(sheets: list[str], properties: Parsed) -> Iterator[StatedTitle]:
    # An empty row may part a sheet's first rows as a blank line parts sheets.
    name, _, rows = "\n".join(sheets[:_ROWS_ABOVE_TABLE]).partition("\n")
    return titles_of_sheet(name, rows, properties)


def titles_of_sheet(name: str, rows: str, properties: Parsed) -> Iterator[StatedTitle]:
    """A lone cell above the table is its title. That of a single column is the column's name."""
    first, *below = rows.split("\n", _ROWS_ABOVE_TABLE)[:_ROWS_ABOVE_TABLE]
    is_lone = "\t" not in first and len(first) <= _MAX_TITLE_CHARACTERS
    if is_lone and any(map(str.isalpha, first)) and any("\t" in row for row in below):
        yield StatedTitle(first, "title cell", HEADING)
    yield from titles_of_metadata(properties, map(Line, [name, first, *below]))
    if not _DEFAULT_NAME.fullmatch(name):
        yield StatedTitle(name, "sheet name", NAME)
