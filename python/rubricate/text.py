"""The text functions. Each takes a str or a column, and returns the same kind."""

from typing import Any, Literal

import pandas as pd
import pyarrow as pa

from . import _native
from .base.errors import RubricateError
from .base.options import cached, checked
from .base.progress import Progress
from .data import columns
from .data.content import Content
from .formats.parsing import parse_row
from .handlers.between import Pair, extracting
from .handlers.title import Strategy, TitleGenerator, titling
from .ops.kernels import apply, name_of, raising_for, texts_of
from .ops.matchers import Marker
from .ops.sentences import SentenceSplitter, splitting

Backend = Literal["pyarrow"] | None
Column = Any
"""A list, a pandas or polars Series, or a pyarrow array."""


@checked
def sentences(
    text: str | Column,
    language: str | SentenceSplitter | None = None,
    *,
    dtype_backend: Backend = None,
) -> Any:
    """The sentences of `text`, as trimmed slices of it.

    `language` is a code ("de", "pt-BR"), a name ("german") or a `SentenceSplitter`.
    Without it, the language is guessed where it matters.

    >>> rb.sentences("Dr. Okafor opened the clinic. It was busy.")
    ['Dr. Okafor opened the clinic.', 'It was busy.']
    """
    return apply(splitting(language), text, "sentences", dtype_backend=dtype_backend)


@checked
def sentence_spans(
    text: str | Column,
    language: str | SentenceSplitter | None = None,
    *,
    dtype_backend: Backend = None,
) -> Any:
    """The start and end of each sentence, in code points.

    >>> rb.sentence_spans("One. Two.")
    [(0, 4), (5, 9)]
    """
    return apply(splitting(language), text, "sentences", spans=True, dtype_backend=dtype_backend)


@cached
def _titling(**options: Any) -> _native.Kernel:
    return titling(TitleGenerator(**options))


@checked
def title(
    text: str | Column,
    strategy: Strategy = "sentence",
    detect_heading: bool = False,
    title_max_length: int | None = 150,
    *,
    detect_heading_min_length: int = 10,
    detect_heading_max_length: int = 150,
    max_read_size: int = 10_000_000,
    language: str | None = None,
    splitter: SentenceSplitter | None = None,
    dtype_backend: Backend = None,
) -> Any:
    """A title in the document's own words, or None if it has no words.

    `strategy` chooses the best whole "sentence", the best headline-length "phrase", or a sentence
    by Norconex's "frequency" formula. With `detect_heading`, a first line that stands alone wins.
    A title over `title_max_length` is cut and marked with "[...]".

    >>> text = "We met on Monday. The harbour dues rise in May. Boats pay harbour dues by length."
    >>> rb.title(text)
    'The harbour dues rise in May.'
    >>> rb.title("Notice to mariners\\n\\n" + text, detect_heading=True)
    'Notice to mariners'
    """
    kernel = _titling(
        strategy=strategy,
        detect_heading=detect_heading,
        title_max_length=title_max_length,
        detect_heading_min_length=detect_heading_min_length,
        detect_heading_max_length=detect_heading_max_length,
        max_read_size=max_read_size,
        language=language,
        splitter=splitter,
    )
    return apply(kernel, text, "title", first=True, dtype_backend=dtype_backend)


@cached
def _extracting(start: Marker, end: Marker, **options: Any) -> _native.Kernel:
    return extracting(Pair(start, end, **options))


@checked
def between(
    text: str | Column,
    start: Marker,
    end: Marker,
    inclusive: bool = False,
    overlap: bool = False,
    ignore_case: bool = False,
    first: bool = False,
    *,
    clean: bool = False,
    spans: bool = False,
    dtype_backend: Backend = None,
) -> Any:
    """The text between each `start` and the next `end`, in document order.

    A str is literal, a compiled pattern means what it means in Python, and an `rb.TextMatcher`
    what it means in Norconex. The search resumes after each end; with `overlap`, after each
    start. `first` gives one value or None in place of a list. `clean` strips tags and decodes
    entities. `spans` gives offsets in code points in place of text.

    >>> rb.between("<b>salt</b> and <b>tar</b>", "<b>", "</b>")
    ['salt', 'tar']
    >>> rb.between("|a|b|", "|", "|", overlap=True, spans=True)
    [(1, 2), (3, 4)]
    """
    kernel = _extracting(
        start,
        end,
        inclusive=inclusive,
        overlap=overlap,
        ignore_case=ignore_case,
        first=first,
        clean=clean,
    )
    return apply(kernel, text, "between", spans=spans, first=first, dtype_backend=dtype_backend)


@checked
def plain_text(content: str | bytes | Column, *, dtype_backend: Backend = None) -> Any:
    """The text of an HTML, PDF or Word document. Plain text and Markdown pass through, and
    other binary content gives None.

    >>> rb.plain_text("<h1>Dues</h1><nav>Home</nav><p>They rise in May.</p>")
    'Dues\\n\\nThey rise in May.'
    """
    if isinstance(content, str | bytes):
        return plain_text([content])[0]
    if columns.is_missing(content):
        return None
    columns.check_backend(dtype_backend)
    fail = raising_for(content)
    documents = Content.of(content, name_of(content), fail)
    texts: list[str | None] = []
    with Progress("plain text") as progress:
        for row, is_present in enumerate(documents.present()):
            progress(row / len(content))
            parsed = parse_row(row, fail, documents.at(row)) if is_present else None
            texts.append(parsed.text if parsed else None)
    return columns.like(content, pa.array(texts, columns.TEXT), dtype_backend)


def score_titles(generated: str | Column, true: str | Column) -> Any:
    """How close each generated title is to the true one: ROUGE-1 F1 on words, from 0 to 100.

    Columns are paired by position and give a Series. A missing generated title scores 0, and a
    missing true one NaN, which `.mean()` leaves out.

    >>> rb.score_titles("Harbour dues rise", "Harbour dues")
    80.0
    >>> float(rb.score_titles(["Dues rise", None], ["Dues rise", "Tides"]).mean())
    50.0
    """
    if isinstance(generated, str | None) and isinstance(true, str):
        return 100 * _native.rouge1((generated or "").removesuffix("[...]"), true)
    ours, theirs = (texts_of(side, raising_for(side)).to_pylist() for side in (generated, true))
    if len(ours) != len(theirs):
        raise RubricateError(
            f"got {len(ours)} generated titles and {len(theirs)} true ones; give one of each"
        )
    scores = [
        None if truth is None else score_titles(one, truth)
        for one, truth in zip(ours, theirs, strict=True)
    ]
    index = next((side.index for side in (generated, true) if isinstance(side, pd.Series)), None)
    return pd.Series(scores, index=index, name="score", dtype=float)
