"""Finds the header of a CSV or TSV file, which may stand under a title, and its separator."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from ...base.errors import RubricateError
from ..pieces import Names
from .dialect import Dialect, rows

HEADER_LINES = 50


class Header(NamedTuple):
    headings: list[str]
    dialect: Dialect
    end: int
    """How many lines come before the first row of data."""
    has_quotes: bool = False

    @property
    def filled(self) -> int:
        return sum(1 for heading in self.headings if heading)


def find_header(lines: list[str], dialects: list[Dialect], names: Names, place: object) -> Header:
    """The header is the first row that names the content column, in any of `dialects`."""
    candidates = (
        max(
            (_read(lines, start, dialect, names) for dialect in dialects),
            key=lambda header: (names.content in header.headings, len(header.headings)),
        )
        for start in range(min(len(lines), HEADER_LINES))
    )
    best = _likeliest(candidates, names) if lines else Header([], dialects[0], 0)
    names.check(best.headings, place)
    headings = [name or f"column {number}" for number, name in enumerate(best.headings, 1)]
    if repeated := [name for name, count in Counter(headings).items() if count > 1]:
        raise RubricateError(f"{place} has two columns named {repeated[0]!r}; rename one")
    return best._replace(headings=headings)


def _read(lines: list[str], start: int, dialect: Dialect, names: Names) -> Header:
    """The row that begins at line `start`, taken for the header."""
    row = next(rows(iter(lines[start:]), dialect._replace(spaced=True)))
    written = "".join(row.lines)
    return Header(
        names.resolve([cell.strip() for cell in row.cells]),
        dialect._replace(spaced=_is_spaced(written, dialect)),
        end=start + len(row.lines),
        has_quotes=written.startswith('"') and not row.has_stray_quote,
    )


def _is_spaced(written: str, dialect: Dialect) -> bool:
    """Whether a space follows the separators. Quoted headings, which may hold any, do not count."""
    if quote := dialect.quote:
        written = re.sub(f"{quote}[^{quote}]*{quote}", "", written)
    later = [cell for cell in dialect.split(written)[1:] if cell]
    return bool(later) and all(cell.startswith(" ") for cell in later)


def _likeliest(top: Iterable[Header], names: Names) -> Header:
    candidates = []
    for header in top:
        if names.content in header.headings and names.reference in header.headings:
            return header
        candidates.append(header)
    named = [
        header
        for number, header in enumerate(candidates)
        if names.content in header.headings and not _is_data(header, candidates[:number])
    ]
    # Failing those, the row whose headings a message can best offer.
    wide = [header for header in candidates if len(header.headings) > 1]
    return (named or wide or candidates)[0]


def _is_data(row: Header, above: list[Header]) -> bool:
    """A row of data may hold the content column's name too, but a row as full stands above it."""
    width = len(row.headings)
    return width > 1 and any(other.filled == width for other in above)
