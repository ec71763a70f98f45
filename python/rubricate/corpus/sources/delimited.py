"""CSV and TSV files as a source. Every column is text, so that `007` stays `007`."""

import csv
import itertools
from collections.abc import Iterator
from typing import NamedTuple

import pyarrow as pa

from ...base.errors import RubricateError
from ...data.columns import TEXT
from .lines import MIXED_ENCODING, LineFiles, Record, readable
from .pieces import File, Names

MAX_CELL_LENGTH = 256 << 20
HEADER_LINES = 50


class _Layout(NamedTuple):
    skipped: int
    separator: str
    header: list[str]
    spaced: bool = False
    """Whether a space follows each separator."""


class DelimitedFiles(LineFiles):
    def __init__(self, files: list[File], names: Names, encoding: str | None) -> None:
        super().__init__(files, names, encoding)
        csv.field_size_limit(max(csv.field_size_limit(), MAX_CELL_LENGTH))
        self._layouts = {file: self._layout(file) for file in files}
        headers = (name for layout in self._layouts.values() for name in layout.header)
        self.schema = pa.schema(dict.fromkeys(headers, TEXT))

    def _layout(self, file: File) -> _Layout:
        """The header is the first line that names the content column, under any separator."""
        with self.opened(file) as text:
            lines = [
                readable(line).removeprefix("\ufeff")
                for line in itertools.islice(text, HEADER_LINES)
            ]
        layouts = []
        for skipped, line in enumerate(lines):
            splits = (
                (
                    separator,
                    next(csv.reader([line], delimiter=separator, skipinitialspace=True), []),
                )
                for separator in ("\t,;|" if ".tsv" in file.path.name.lower() else ",;\t|")
            )
            options = [
                _Layout(
                    skipped + 1, separator, self.names.resolve([cell.strip() for cell in cells])
                )
                for separator, cells in splits
            ]
            layouts.append(
                max(
                    options,
                    key=lambda layout: (self.names.content in layout.header, len(layout.header)),
                )
            )
        named = [layout for layout in layouts if self.names.content in layout.header]
        # A title above the header may be that one word too.
        best = next(
            (
                layout
                for layout in named
                if sum(map(bool, layout.header)) > 1 and self.names.reference in layout.header
            ),
            None,
        )
        # A row of data may hold that word too, but then a row as full stands above it.
        filled = [sum(map(bool, layout.header)) for layout in layouts]
        named = [
            layout
            for layout in named
            if len(layout.header) == 1 or len(layout.header) not in filled[: layout.skipped - 1]
        ]
        best = best or next(
            iter(named or [layout for layout in layouts if len(layout.header) > 1] or layouts),
            _Layout(0, ",", []),
        )
        self.names.check(best.header, file.path)
        header = [name or f"column {number}" for number, name in enumerate(best.header, 1)]
        if repeated := [name for name in header if header.count(name) > 1]:
            raise RubricateError(f"{file.path} has two columns named {repeated[0]!r}; rename one")
        return best._replace(header=header, spaced=f"{best.separator} " in lines[best.skipped - 1])

    def records(self, file: File) -> Iterator[Record]:
        skipped, separator, header, spaced = self._layouts[file]
        with self.opened(file) as text:
            for line, cells, failure in _rows(
                itertools.islice(text, skipped, None), separator, spaced
            ):
                if not any(cell.strip() for cell in cells):
                    continue
                shown = [readable(cell) for cell in cells]
                if shown != cells:
                    failure = MIXED_ENCODING
                elif len(cells) <= header.index(self.names.content):
                    failure = failure or "ends before its content; complete or remove it"
                elif any(cells[len(header) :]):
                    failure = (
                        f"has {len(cells)} cells under {len(header)} headings; "
                        f"put quotes around text that has {separator!r}"
                    )
                    shown[len(header) - 1 :] = [separator.join(shown[len(header) - 1 :])]
                values = {name: cell or None for name, cell in zip(header, shown, strict=False)}
                yield Record(
                    values,
                    sum(map(len, cells)) + 64 * len(header),
                    failure and f"{file.reference}, line {line + skipped} {failure}",
                )


def _rows(
    lines: Iterator[str], separator: str, spaced: bool
) -> Iterator[tuple[int, list[str], str | None]]:
    """Each row with its line number. A quote that is never closed spoils its own line only."""
    number, taken, again = 1, list[str](), list[str]()

    def feed() -> Iterator[str]:
        while line := again.pop() if again else next(lines, ""):
            taken.append(line)
            yield line

    while True:
        try:
            for cells in csv.reader(
                feed(), delimiter=separator, skipinitialspace=spaced, strict=True
            ):
                yield number, cells, None
                number += len(taken)
                taken.clear()
            return
        except csv.Error:
            cells = taken[0].rstrip("\r\n").split(separator)
            # Tab-separated files are often written with no quoting at all.
            yield (
                number,
                cells,
                None
                if separator == "\t"
                else "has a stray quote; double it, and put quotes around its cell",
            )
            number += 1
            again.extend(reversed(taken[1:]))
            taken.clear()
