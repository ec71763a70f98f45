"""A document's passages and its Markdown, with their headings and pages."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from ..base import markup
from ..base.options import takes
from ..base.terminal import printable
from ..data.paths import Lone, loaded
from ..formats.options import ParseOptions
from ..formats.reading import read_one
from ..formats.requests import EMPTY, Request
from ..ops.kernels import raise_plainly
from ..ops.passages import Passage, PassageOptions, cut
from .listing import Listing, abridged, in_full
from .marked import one_line

SHOWN_AS_TEXT = 8
MARKDOWN_PIECE = 3000
"""About a page, so that a long section still says where it is."""
HEIGHT = 560


@dataclass(frozen=True, repr=False)
class _Pieces(Listing):
    text: str
    passages: list[Passage]
    no_text: str | None
    """Why it has no text, if so."""

    def to_frame(self) -> pd.DataFrame:
        """One row a passage."""
        return pd.DataFrame(self.passages, columns=list(Passage._fields)).astype({"page": "Int64"})

    def _note(self) -> str:
        if self.no_text:
            return f"no text: {self.no_text}"
        return markup.counted(len(self.text), "character")


class PassagesView(_Pieces):
    """The result of `rb.show_passages`: the document's `text`, and its `passages`.

    >>> rb.show_passages("<h1>Dues</h1><p>They rise.").to_frame().columns.tolist()
    ['text', 'headings', 'page', 'start', 'end']
    """

    def _title(self) -> str:
        return f"Passages: {len(self.passages):,}"

    def __repr__(self) -> str:
        rest = self.passages[self._start :]
        lines = [f"  {_place(one)}{one_line(one.text, 60)}" for one in rest[:SHOWN_AS_TEXT]]
        if hidden := len(rest) - len(lines):
            lines.append(f"  and {hidden:,} more in .to_frame()")
        return printable("\n".join([f"{self._title()} ({self._note()})", *lines]))

    def _repr_html_(self) -> str:
        shown, onward = self._fitting([_path(one) + one.text for one in self.passages], "passage")
        rows = (_entry(*numbered) for numbered in enumerate(self.passages[shown], shown.start))
        listed = markup.scrolling(markup.entries(rows), HEIGHT)
        return markup.card(self._title(), listed, onward, note=self._note())


class MarkdownView(_Pieces):
    """The result of `rb.show_markdown`. `text` is the Markdown, and `passages` its sections.

    >>> rb.show_markdown("<h1>Dues</h1>").text
    '# Dues'
    """

    def __repr__(self) -> str:
        return printable(f"Markdown ({self._note()})\n{markup.cut(self.text, 1000)}".rstrip())

    def _repr_html_(self) -> str:
        sources = self._sources()
        shown, onward = self._fitting(sources, "section")
        sections = (
            _place_html(one) + in_full(source, f"unicode-bidi:plaintext;{markup.MONOSPACE}")
            for one, source in zip(self.passages[shown], sources[shown], strict=True)
        )
        listed = markup.scrolling("".join(sections), HEIGHT)
        return markup.card("Markdown", listed, onward, note=self._note())

    def _sources(self) -> list[str]:
        """The passages with their indents, which have a meaning here."""
        starts = [0, *(one.end for one in self.passages)]
        return [
            self.text[start : one.end].lstrip("\r\n")
            for start, one in zip(starts, self.passages, strict=False)
        ]


def _path(passage: Passage) -> str:
    return " › ".join(one_line(heading, 80) for heading in passage.headings)


def _page(passage: Passage) -> str:
    return "" if passage.page is None else f"page {passage.page:,}"


def _place(passage: Passage) -> str:
    place = ", ".join(filter(None, [_page(passage), _path(passage)]))
    return f"[{place}] " if place else ""


def _place_html(passage: Passage) -> str:
    page = markup.chip(_page(passage), markup.GREY) if passage.page else ""
    path = markup.tint(markup.text(_path(passage), 600), markup.BLUE, 0.2)
    return f'<div dir="auto" style="margin-top:4px">{page} {path}</div>'


def _entry(number: int, passage: Passage) -> tuple[str, str]:
    size = markup.faint(markup.counted(len(passage.text), "character"))
    body = _place_html(passage) + abridged(passage.text)
    return markup.line(f"<b>{number}</b>&ensp;{size}"), body


def _read(
    content: Lone, request: Request, max_length: int
) -> tuple[str, list[Passage], str | None]:
    data, name = loaded(content)
    reading = read_one(data, request, name)
    (found,) = cut([reading.text], [reading.outline], max_length, raise_plainly)
    passages = [Passage.of(*fields) for fields in found or ()]
    return reading.text or "", passages, None if passages else reading.no_text or EMPTY


@takes(PassageOptions)
def show_passages(content: Lone, *args: Any, **options: Any) -> PassagesView:
    """Show what `rb.passages` gives: each passage with its length, its page and its headings.

    >>> rb.show_passages("<h1>Dues</h1><p>They rise. Boats pay.", max_length=20)
    Passages: 2 (27 characters)
      [Dues] Dues They rise.
      [Dues] Boats pay.
    """
    chosen = PassageOptions._from_call("show_passages", args, options)
    return PassagesView(*_read(content, Request(chosen.main_content), chosen.max_length))


@takes(ParseOptions)
def show_markdown(content: Lone, **options: Any) -> MarkdownView:
    """Show what `rb.markdown` gives, as it is written, each section under its page and headings.

    >>> rb.show_markdown("<p>Dues <b>rise</b>.")
    Markdown (14 characters)
    Dues **rise**.
    """
    chosen = ParseOptions._from_call("show_markdown", (), options)
    request = Request(chosen.main_content, as_markdown=True)
    return MarkdownView(*_read(content, request, MARKDOWN_PIECE))
