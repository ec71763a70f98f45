"""Dates in the patterns of Java's formatters, with English names."""

import datetime as dt
import re
from collections.abc import Callable

from ..base.errors import RubricateError

_PIECE = re.compile(r"''|'(?:[^']|'')*'|([A-Za-z])\1*|.", re.DOTALL)
# Not from the `calendar` module, whose names follow the process's locale.
_MONTHS = "January February March April May June July August September October November December"
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
_SHORT_NAME = 3
"""Up to this many letters in a pattern ask for a name of this length."""
_NUMBERS: dict[str, Callable[[dt.datetime], int]] = {
    "y": lambda moment: moment.year,
    "M": lambda moment: moment.month,
    "d": lambda moment: moment.day,
    "D": lambda moment: moment.timetuple().tm_yday,
    "H": lambda moment: moment.hour,
    "k": lambda moment: moment.hour or 24,
    "K": lambda moment: moment.hour % 12,
    "h": lambda moment: moment.hour % 12 or 12,
    "m": lambda moment: moment.minute,
    "s": lambda moment: moment.second,
}


def formatted(moment: dt.datetime, pattern: str) -> str:
    """`moment` must know its time zone."""
    return _PIECE.sub(
        lambda piece: _field(moment, piece[0]) if piece[1] else _text(piece[0]), pattern
    )


def has_names(pattern: str) -> bool:
    """Whether it spells out a month, a day, or the half of the day."""
    return any(piece[0].startswith(("MMM", "E", "a")) for piece in _PIECE.finditer(pattern))


def _text(piece: str) -> str:
    if piece == "'":
        raise RubricateError("a quote is never closed; write '' for an apostrophe")
    if piece == "''":
        return "'"
    return piece[1:-1].replace("''", "'") if piece.startswith("'") else piece


def _field(moment: dt.datetime, letters: str) -> str:
    letter, width = letters[0], len(letters)
    if letters == "yy":
        return f"{moment.year % 100:02}"
    if letter == "E" or (letter == "M" and width >= _SHORT_NAME):
        name = (
            _DAYS.split()[moment.weekday()] if letter == "E" else _MONTHS.split()[moment.month - 1]
        )
        return name if width > _SHORT_NAME else name[:_SHORT_NAME]
    if letter in _NUMBERS:
        return f"{_NUMBERS[letter](moment):0{width}}"
    if letter == "S":
        return f"{moment.microsecond:06}"[:width].ljust(width, "0")
    if letter == "a":
        return "AM" if moment.hour < 12 else "PM"
    if letter in "ZXz":
        return _zone(moment, letters)
    raise RubricateError(
        f"the letter {letter!r} is not supported; use y M d D E a H k K h m s S Z X z, and put "
        "other text in single quotes"
    )


def _zone(moment: dt.datetime, letters: str) -> str:
    offset = moment.strftime("%z")
    if letters[0] == "z":
        return moment.tzname() or offset
    if letters[0] == "Z":
        return offset
    if not moment.utcoffset():
        return "Z"
    hours, minutes = offset[:3], offset[3:]
    return {"X": hours, "XX": offset}.get(letters, f"{hours}:{minutes}")
