"""The titles that a file states, from its first paragraphs and its metadata."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice, takewhile
from typing import Literal, NamedTuple

from ..parsed import SCAN, Parsed, StatedTitle
from ..stand_ins import is_no_title
from .text import tidied

Role = Literal["title", "heading", "body"]

SAMPLED_LINES = 200
"""So many paragraphs show the size of the body's type."""
_OPENING_LINES = 30
_OPENING_CHARACTERS = 1000
"""A title has no more than these before it, in a letterhead or on a cover."""
_MAX_TITLE_CHARACTERS = 300
_MAX_TITLE_LINES = 3
_LARGER = 1.1
_HEADING_STYLE = re.compile(r"heading ?\d*")
_CONTENTS = re.compile(
    r"(?i)(?:table of )?contents|inhalt(?:sverzeichnis)?|sommaire|table des matières|[ií]ndice"
    r"|contenido|sommario|sumário|inhoud(?:sopgave)?|spis treści|содержание|оглавление|目录|目次"
)

# The weights of the sources, best first.
TITLE_STYLE, CONFIRMED, ABOVE_HEADINGS, HEADING, LARGEST, METADATA, LATE_HEADING, NAME = range(
    8, 0, -1
)
PASSED_OVER = 0


class Line(NamedTuple):
    """A paragraph, with the size that most of its type has, if that is known."""

    text: str
    size: float = 0
    role: Role = "body"


def line_of(runs: Iterable[tuple[str, float]], role: Role) -> Line:
    runs = list(runs)
    return Line(" ".join(tidied("".join(text for text, _ in runs)).split()), _usual(runs), role)


def role_of(style_name: str) -> Role:
    """Files hold the English names of built-in styles, whatever their user sees."""
    name = style_name.strip().lower()
    if name == "title":
        return "title"
    return "heading" if _HEADING_STYLE.fullmatch(name) else "body"


def titles_of_text(lines: Iterable[Line], properties: Parsed) -> Iterator[StatedTitle]:
    sample = list(islice((line for line in lines if line.text), SAMPLED_LINES))
    opening = list(_opening(sample))
    if (place := _first(opening, "title")) is not None:
        yield StatedTitle(_continued(sample[place:]), "title style", TITLE_STYLE)
    heading = _first(sample, "heading")
    if heading is not None:
        weight = HEADING if heading < len(opening) else LATE_HEADING
        yield StatedTitle(sample[heading].text, "heading", weight)
    body_size = _usual((line.text, line.size) for line in sample)
    # Where a title has more letters than all the rest, the usual size is its own.
    if len(sample) > 1 and (place := _largest(opening)) is not None:
        others = _usual((line.text, line.size) for line in sample[:place] + sample[place + 1 :])
        size = sample[place].size
        if size >= _LARGER * min(body_size, others) and sample[place].role == "body":
            # On a cover, large type is the title, and the first heading only a chapter's.
            is_cover = heading is not None and place < heading and size >= sample[heading].size
            weight = ABOVE_HEADINGS if is_cover else LARGEST
            yield StatedTitle(_continued(sample[place:]), "largest type", weight)
    yield from titles_of_metadata(properties, opening)


def titles_of_slide(lines: Iterable[Line], properties: Parsed) -> Iterator[StatedTitle]:
    worded = [line for line in lines if _could_be_title(line)]
    if titles := [line.text for line in worded if line.role == "title"]:
        yield StatedTitle(" ".join(titles[:_MAX_TITLE_LINES]), "slide title", TITLE_STYLE)
    elif (place := _largest(worded)) is not None:
        stands_out = any(line.size < worded[place].size for line in worded)
        text = _continued(worded[place:]) if stands_out else worded[place].text
        yield StatedTitle(text, "largest type", LARGEST)
    yield from titles_of_metadata(properties, worded)


def titles_of_metadata(properties: Parsed, opening: Iterable[Line]) -> Iterator[StatedTitle]:
    """It is often left over from another document, so it comes late unless the text has it too."""
    if properties.title is None:
        return
    if is_no_title(properties.title):
        weight = PASSED_OVER
    elif any(line.text.casefold() == properties.title.casefold() for line in opening):
        weight = CONFIRMED
    else:
        weight = METADATA
    yield StatedTitle(properties.title, "metadata", weight)


def completed(
    properties: Parsed, paragraphs: list[str], titles: Iterable[StatedTitle], has_pictures: bool
) -> Parsed:
    text = "\n\n".join(paragraphs)
    parsed = properties._replace(text=text, no_text=SCAN if has_pictures and not text else None)
    if parsed.title is not None and is_no_title(parsed.title):
        parsed = parsed._replace(title=None)
    return parsed.stating(titles)


def _usual(runs: Iterable[tuple[str, float]]) -> float:
    letters = Counter[float]()
    for text, size in runs:
        letters[size] += len(text.strip())
    return max(letters, key=letters.__getitem__, default=0)


def _opening(lines: list[Line]) -> Iterator[Line]:
    before = 0
    for line in lines[:_OPENING_LINES]:
        if before > _OPENING_CHARACTERS:
            return
        yield line
        before += len(line.text)


def _could_be_title(line: Line) -> bool:
    """A drop cap is a paragraph of one letter."""
    if _CONTENTS.fullmatch(line.text):
        return False
    return 1 < len(line.text) <= _MAX_TITLE_CHARACTERS and any(map(str.isalnum, line.text))


def _first(lines: list[Line], role: Role) -> int | None:
    places = (n for n, line in enumerate(lines) if line.role == role and _could_be_title(line))
    return next(places, None)


def _largest(lines: list[Line]) -> int | None:
    places = (
        n
        for n, line in enumerate(lines)
        if _could_be_title(line) and any(map(str.isalpha, line.text))
    )
    return max(places, key=lambda place: lines[place].size, default=None)


def _continued(lines: list[Line]) -> str:
    """The first line with those after it that look the same, unless they are a whole passage."""
    first = lines[0]
    alike = takewhile(lambda line: (line.size, line.role) == (first.size, first.role), lines)
    texts = [line.text for line in alike]
    if len(texts) > _MAX_TITLE_LINES or sum(map(len, texts)) > _MAX_TITLE_CHARACTERS:
        return first.text
    return " ".join(texts)
