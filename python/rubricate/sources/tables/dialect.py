"""Splits the lines of a CSV or TSV file into rows, and finds out whether its quotes count."""

import itertools
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ... import _native
from ...base.errors import RubricateError
from ..pieces import readable

QUOTES = {"double": '"', "single": "'", "none": None}
FIRST_LINES = 256
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
ENOUGH_EVIDENCE = 1000
"""How many rows with telling quotes settle how a file is written."""


class Dialect(NamedTuple):
    separator: str
    quote: str | None = '"'
    spaced: bool = False
    """Whether a space follows each separator."""

    def split(self, line: str) -> list[str]:
        """The cells of a line whose quotes are text."""
        cells = line.rstrip("\r\n").split(self.separator)
        return [cell.lstrip(" ") for cell in cells] if self.spaced else cells


class Row(NamedTuple):
    cells: list[str]
    lines: list[str]
    has_stray_quote: bool = False


def rows(lines: Iterator[str], dialect: Dialect) -> Iterator[Row]:
    """A quote that is never closed spoils its own line only."""
    held, is_last = "", False
    while not is_last:
        # The more text an open quote holds, the more is added, or it would be read over and over.
        more = "".join(map(readable, itertools.islice(lines, FIRST_LINES + len(held) // 64)))
        text, is_last, read = held + more, not more, 0
        for cells, written, has_stray_quote in _native.delimited_rows(text, dialect, is_last):
            yield Row(cells, _LINE.findall(written), has_stray_quote)
            read += len(written)
        held = text[read:]


def uses_quotes(table: Iterable[Row], dialect: Dialect, width: int, place: object) -> bool:
    """Whether quotes enclose cells, as spreadsheets write, or are text, as databases do.

    `table` was read as if they enclosed cells. `width` is the number of headings.
    """
    enclosing = text = 0
    doubtful: Row | None = None
    for row in table:
        written = "".join(row.lines)
        if '"' not in written:
            continue
        if row.has_stray_quote or len(row.cells) > width:
            text += 1
        elif len(row.lines) > 1 and _look_like_rows(row.lines, dialect, width):
            if len(row.cells) < width:
                text += 1
            else:
                doubtful = doubtful or row
        elif len(row.lines) > 1 and _may_be_short_rows(row, dialect, width):
            doubtful = doubtful or row
        elif width > 1 and len(row.cells) == width and _needs_quotes(row, dialect):
            return True
        elif any('"' in cell and cell.replace('"', '""') not in written for cell in row.cells):
            text += 1  # A writer that quotes would have doubled it.
        elif any('"' in cell for cell in row.cells):
            enclosing += 1
        if enclosing + text >= ENOUGH_EVIDENCE:
            break
    if doubtful and enclosing == text:
        raise RubricateError(
            f"{place}: the quote in {doubtful.lines[0].strip()[:60]!r} may enclose a cell of "
            f"{len(doubtful.lines)} lines, or be text; set quoting to 'double' or 'none'"
        )
    return enclosing >= text


def _look_like_rows(lines: list[str], dialect: Dialect, width: int) -> bool:
    fit = [len(dialect.split(line)) == width for line in lines if line.strip()]
    return width > 1 and sum(fit) > len(fit) / 2


def _may_be_short_rows(row: Row, dialect: Dialect, width: int) -> bool:
    """Whether the lines of `row` could be rows that leave off their empty last cells."""
    if any(len(dialect.split(line)) > width for line in row.lines):
        return False
    if len(row.cells) < width and len(row.cells[0].splitlines()) > 1:
        return True  # Rows of one cell have no separator to show.
    enclosed = (lines for cell in row.cells if len(lines := cell.splitlines()) > 1)
    # A tab that only indents a line does not part two cells.
    return any(dialect.separator in line.strip() for lines in enclosed for line in lines)


def _needs_quotes(row: Row, dialect: Dialect) -> bool:
    return len(row.lines) > 1 or any(dialect.separator in cell for cell in row.cells)
