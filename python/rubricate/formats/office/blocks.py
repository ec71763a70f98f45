"""Hands anydoc's model of a file to the core, as blocks."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from ... import _native
from ..._native import Builder

SAMPLED_LINES = 200
"""The core looks for a title in so many paragraphs."""
_UNSEEN = re.compile("[\0-\x08\x0e-\x1f\x7f\xad\ufeff]")
_FIRST_NUMERALS = {"lower_alpha": "a", "upper_alpha": "A", "lower_roman": "i", "upper_roman": "I"}
_MAX_NUMBER = 0xFFFF


class Line(NamedTuple):
    """A paragraph with what anydoc leaves out: the size of most of its type, and its style."""

    text: str
    half_points: int
    level: int | None
    """As a heading. A title has level 0."""


def line_of(runs: list[tuple[str, int]], level: int | None = None) -> Line:
    letters = Counter[int]()
    for text, size in runs:
        letters[min(max(size, 0), _MAX_NUMBER)] += len(text.strip())
    size = max(letters, key=letters.__getitem__, default=0)
    return Line(one_line("".join(text for text, _ in runs)), size, level)


def one_line(text: str) -> str:
    return " ".join(_UNSEEN.sub("", text).split())


def write_texts(texts: Iterable[str], out: Builder) -> None:
    for text in texts:
        out.begin()
        out.write(text)


def write_additions(texts: Iterable[str], out: Builder, *, are_main: bool) -> None:
    """Those that have a new word."""
    first = out.count()
    out.set_main(are_main)
    write_texts(texts, out)
    out.drop_repeated(first)


class Writer:
    """anydoc's model has no raised text. So a reader first marks that, and only that, as struck."""

    def __init__(self, out: Builder, lines: Iterable[Line] = ()) -> None:
        self._out = out
        self._titles = {line.text for line in lines if line.level == 0}
        self._depth = self._quotes = 0
        self._label: str | None = None
        self._cell: tuple[int, int, int] | None = None

    def document(self, document: Any) -> None:
        """The body, and then the footnotes and endnotes."""
        self.blocks(document.blocks)
        self.blocks(block for note in document.notes for block in note.blocks)

    def blocks(self, blocks: Iterable[Any]) -> None:
        for block in blocks:
            match block.kind:
                case "list":
                    self._list(block.list)
                case "table":
                    self._table(block.table)
                case "block_quote":
                    self._quotes += 1
                    self.blocks(block.blocks)
                    self._quotes -= 1
                case "code_block":
                    self._out.code(block.text)
                case _:
                    self._paragraph(block)

    def _paragraph(self, block: Any) -> None:
        inlines, level = block.content or (), block.level
        if self._titles and one_line("".join(own.text or "" for own in inlines)) in self._titles:
            level = 0
        self._out.begin(level, self._depth, self._label, self._quotes > 0)
        self._label = None
        self._out.write(block.text or "")
        self._inlines(inlines, None)

    def _inlines(self, inlines: Iterable[Any], link: str | None) -> None:
        for inline in inlines:
            if inline.kind == "link":
                is_inner = inline.target.kind == "anchor"
                self._inlines(inline.content, None if is_inner else inline.target.value)
            elif style := inline.style:
                self._out.write(inline.text, style.bold, style.italic, style.strike, link)
            else:
                self._out.write("\n" if inline.kind == "line_break" else inline.text or "")

    def _list(self, listing: Any) -> None:
        self._depth += 1
        for number, item in enumerate(listing.items, min(listing.start, _MAX_NUMBER)):
            numeral = _native.numeral(number, _FIRST_NUMERALS.get(listing.marker, "1"))
            label = item.marker_label or f"{numeral}."
            self._label = "" if listing.marker == "bullet" else one_line(label)
            self.blocks(item.blocks)
        self._depth, self._label = self._depth - 1, None

    def _table(self, table: Any) -> None:
        outer, number = self._cell, self._out.new_table()
        for row, slots in enumerate(table.grid):
            for column, slot in enumerate(slots):
                if cell := slot.cell:
                    self._cell = (number, row, column)
                    self._out.set_cell(self._cell)
                    self.blocks(cell.blocks)
        self._cell = outer
        self._out.set_cell(outer)
