"""Pieces of bounded length, for a search index or a language model."""

import sys
from typing import Annotated, Any, NamedTuple

import pyarrow as pa
import pydantic

from .. import _native
from ..base.errors import Fail
from ..base.options import PositionalOptions, cached
from ..base.progress import Progress
from ..data import columns
from ..data.columns import PASSAGE, Column
from ..data.native import each
from .sentences import SentenceSplitter, native_splitter


class Passage(NamedTuple):
    """A slice of a document's text, from `start` to `end` in code points.

    `headings` are those above its last line, the outermost first. `page` is the page, slide or
    sheet on which it starts, from 1, or None.

    >>> rb.passages("<h1>Dues</h1><p>They rise.")[0].headings
    ('Dues',)
    """

    text: str
    headings: tuple[str, ...]
    page: int | None
    start: int
    end: int

    @staticmethod
    def of(text: str, headings: list[str], page: int | None, start: int, end: int) -> "Passage":
        return Passage(text, tuple(headings), page, start, end)


class PassageOptions(PositionalOptions):
    max_length: Annotated[int, pydantic.Field(ge=1, le=sys.maxsize)] = 1000
    main_content: bool = False


@cached
def _cutting(max_length: int) -> _native.Kernel:
    return _native.Kernel.passages(max_length, native_splitter(SentenceSplitter()))


def cut(
    texts: Column,
    outlines: "Column | None",
    max_length: int,
    fail: Fail,
    progress: Progress | None = None,
) -> Any:
    """A list for each text: in Arrow, or for a lone text in Python and of tuples."""
    return each(_cutting(max_length), texts, fail, hints=[outlines], progress=progress)


def in_arrow(lists: Column) -> pa.ChunkedArray:
    return columns.as_arrow(lists, pa.list_(PASSAGE))
