"""Plain text from anydoc's model, laid out as a web page's is."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from ..parsed import Request

_UNSEEN = re.compile("[\0-\x08\x0e-\x1f\x7f\xad\ufeff]")
_WORD = re.compile(r"[^\W\d_]+")
_ROMAN = (
    *((1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"), (50, "l")),
    *((40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i")),
)
_MAX_LETTERED = 4000
"""A list's later items are numbered with digits, as their letters grow with their number."""


def paragraphs_of(document: Any) -> list[str]:
    """The body, and then the footnotes and endnotes."""
    notes = (block for note in document.notes for block in note.blocks)
    return [*_paragraphs(document.blocks), *_paragraphs(notes)]


def with_margins(paragraphs: list[str], margins: Iterable[str], request: Request) -> list[str]:
    """With the pages' headers and footers, which are not main content."""
    is_unwanted = request.main_content and paragraphs
    return paragraphs if is_unwanted else with_additions(paragraphs, margins)


def with_additions(paragraphs: list[str], others: Iterable[str]) -> list[str]:
    """With those of `others` at the end that have a new word."""
    if not (others := [tidied(other) for other in others]):
        return paragraphs
    known = {word for paragraph in paragraphs for word in _WORD.findall(paragraph.casefold())}
    added = []
    for other in others:
        if not known.issuperset(words := _WORD.findall(other.casefold())):
            known.update(words)
            added.append(other)
    return paragraphs + added


def tidied(text: str) -> str:
    lines = (line.strip() for line in _UNSEEN.sub("", text).splitlines())
    return "\n".join(filter(None, lines))


def block_text(block: Any) -> str:
    return tidied(block.text or _inline_text(block.content or ()))


def _paragraphs(blocks: Iterable[Any]) -> Iterator[str]:
    for block in blocks:
        match block.kind:
            case "list":
                yield from _items(block.list)
            case "table":
                yield from _table(block.table)
            case "block_quote":
                yield from _paragraphs(block.blocks)
            case _:
                if text := block_text(block):
                    yield text


def _inline_text(inlines: Iterable[Any]) -> str:
    return "".join(
        "\n" if inline.kind == "line_break" else inline.text or _inline_text(inline.content or ())
        for inline in inlines
    )


def _items(listing: Any) -> Iterator[str]:
    """A text may refer to an item by its number, so numbers are kept. Bullets are not."""
    for number, item in enumerate(listing.items, listing.start):
        paragraphs = list(_paragraphs(item.blocks))
        if paragraphs and listing.marker != "bullet":
            label = item.marker_label or f"{_numeral(number, listing.marker)}."
            paragraphs[0] = f"{label.strip()} {paragraphs[0]}"
        yield from paragraphs


def _numeral(number: int, marker: str) -> str:
    if marker == "decimal" or not 0 < number < _MAX_LETTERED:
        return str(number)
    if marker.endswith("alpha"):
        rounds, letter = divmod(number - 1, 26)
        numeral = chr(ord("a") + letter) * (rounds + 1)
    else:
        numeral = ""
        for value, letters in _ROMAN:
            count, number = divmod(number, value)
            numeral += letters * count
    return numeral.upper() if marker.startswith("upper") else numeral


def _table(table: Any) -> Iterator[str]:
    cells = ([slot.cell for slot in row] for row in table.grid)
    rows = [[list(_paragraphs(cell.blocks)) if cell else [] for cell in row] for row in cells]
    if table.kind == "layout" or all(len(row) == 1 for row in rows):
        yield from (paragraph for row in rows for cell in row for paragraph in cell)
        return
    lines = ("\t".join(" ".join(" ".join(cell).split()) for cell in row) for row in rows)
    if text := tidied("\n".join(lines)):
        yield text
