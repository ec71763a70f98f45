"""The text functions. Each takes a str or a column, and returns the same kind."""

from typing import Any

import pandas as pd

from . import _native
from .base.errors import Fail, RubricateError
from .base.options import cached, checked, takes
from .base.progress import Progress
from .data import columns, convert
from .data.content import Content
from .data.convert import Backend, raising_for
from .formats.parsed import ParseOptions, Request
from .formats.reading import Reader, read_one
from .formats.titles import FOR_TITLES, Titled, title_of
from .ops.between import MARKERS, BetweenOptions, extracting
from .ops.kernels import apply, over_column, texts_of
from .ops.matchers import Marker
from .ops.sentences import SentenceSplitter, splitting
from .ops.title import CUT_MARK, TitleOptions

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
def _title_options(*args: Any, **options: Any) -> TitleOptions:
    return TitleOptions.from_call("title", args, options)


@takes(TitleOptions)
def title(
    text: str | bytes | Column, *args: Any, dtype_backend: Backend = None, **options: Any
) -> Any:
    """The title of a document of any format, as `str` or `bytes`, or None if it has no words.

    "auto" gives the headline that the document states, and otherwise generates a title from its
    main content. The other strategies always generate: the best whole "sentence", the best
    headline-length "phrase", or a sentence by Norconex's "frequency" formula. With
    `detect_heading`, a first line that stands alone wins over a generated title.
    A title over `title_max_length` is cut and marked with "[...]".

    >>> rb.title("<title>Harbour dues | Port of Tenby</title><h1>Harbour dues</h1>")
    'Harbour dues'
    >>> text = "We met on Monday. The harbour dues rise in May. Boats pay harbour dues by length."
    >>> rb.title(text)
    'The harbour dues rise in May.'
    >>> rb.title("Notice to mariners\\n\\n" + text, detect_heading=True)
    'Notice to mariners'
    """
    chosen = _title_options(*args, **options)
    if isinstance(text, str | bytes):
        return title_of(text, chosen)
    if convert.is_missing(text):
        return None
    convert.check_backend(dtype_backend)
    with Progress("title") as progress:

        def lists_of(content: Content, fail: Fail) -> Any:
            titled = Titled.read(Reader(FOR_TITLES, fail, progress=progress), content)
            return titled.titles(chosen, fail, progress=progress)

        return convert.like(text, over_column(text, lists_of, first=True), dtype_backend)


@cached
def _extracting(
    start: Marker, end: Marker, *args: Any, **options: Any
) -> tuple[_native.Kernel, bool]:
    """The kernel, and whether it stops at the first value."""
    between = BetweenOptions.from_call(
        "between", args, options | {"start_matcher": start, "end_matcher": end}
    )
    return extracting(between), between.first


@takes(BetweenOptions, without=MARKERS)
def between(
    text: str | Column,
    start: Marker,
    end: Marker,
    *args: Any,
    spans: bool = False,
    dtype_backend: Backend = None,
    **options: Any,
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
    kernel, first = _extracting(start, end, *args, **options)
    return apply(kernel, text, "between", spans=spans, first=first, dtype_backend=dtype_backend)


@takes(ParseOptions)
def plain_text(
    content: str | bytes | Column, *, dtype_backend: Backend = None, **options: Any
) -> Any:
    """The text of an HTML, PDF or Word document. Plain text and Markdown pass through, and
    other binary content gives None. With `main_content`, a page gives its article alone.

    >>> rb.plain_text("<h1>Dues</h1><nav>Home</nav><p>They rise in May.</p>")
    'Dues\\n\\nThey rise in May.'
    """
    request = Request(ParseOptions.from_call("plain_text", (), options).main_content)
    if isinstance(content, str | bytes):
        return read_one(content, request).text
    if convert.is_missing(content):
        return None
    convert.check_backend(dtype_backend)
    fail = raising_for(content)
    documents = Content.borrowed(content, convert.name_of(content), fail)
    with Progress("plain text") as progress:
        readings = Reader(request, fail, progress=progress).read(documents, documents.present())
    texts = columns.in_arrow(readings.column("text", len(content)))
    return convert.like(content, columns.whole(texts), dtype_backend)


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
        return 100 * _native.rouge1((generated or "").removesuffix(CUT_MARK), true)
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
