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
from .formats.reading import Reader, read_one
from .formats.requests import ParseOptions, Readings, Request
from .formats.titles import Titled, for_titles, title_of
from .ops.between import MARKERS, BetweenOptions, extracting
from .ops.kernels import apply, over_column, raise_plainly, texts_of
from .ops.matchers import Marker
from .ops.passages import Passage, PassageOptions, cut, in_arrow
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
            titled = Titled.read(Reader(for_titles(chosen), fail, progress=progress), content)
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
    """The text of a page, a PDF, an office file or a mail. Plain text and Markdown pass through,
    and other binary content gives None. With `main_content`, a page gives its article alone.

    >>> rb.plain_text("<h1>Dues</h1><nav>Home</nav><p>They rise in May.</p>")
    'Dues\\n\\nThey rise in May.'
    """
    request = Request(ParseOptions.from_call("plain_text", (), options).main_content)
    return _written(content, request, "plain text", dtype_backend)


@takes(ParseOptions)
def markdown(
    content: str | bytes | Column, *, dtype_backend: Backend = None, **options: Any
) -> Any:
    """What `plain_text` reads, as CommonMark with pipe tables. Markdown passes through.

    >>> rb.markdown("<h1>Dues</h1><ul><li>They <b>rise</b> by 2 * 5.</li></ul>")
    '# Dues\\n\\n- They **rise** by 2 \\\\* 5.'
    """
    main_content = ParseOptions.from_call("markdown", (), options).main_content
    return _written(content, Request(main_content, as_markdown=True), "Markdown", dtype_backend)


def _written(content: Any, request: Request, label: str, dtype_backend: Backend) -> Any:
    if isinstance(content, str | bytes):
        return read_one(content, request).text
    if convert.is_missing(content):
        return None
    convert.check_backend(dtype_backend)
    with Progress(label) as progress:
        texts = _read_column(content, request, progress).column("text", len(content))
    return convert.like(content, columns.whole(columns.in_arrow(texts)), dtype_backend)


def _read_column(content: Column, request: Request, progress: Progress) -> Readings:
    fail = raising_for(content)
    documents = Content.borrowed(content, convert.name_of(content), fail)
    return Reader(request, fail, progress=progress).read(documents, documents.present())


@cached
def _passage_options(*args: Any, **options: Any) -> PassageOptions:
    return PassageOptions.from_call("passages", args, options)


@takes(PassageOptions)
def passages(
    content: str | bytes | Column, *args: Any, dtype_backend: Backend = None, **options: Any
) -> Any:
    """Slices of the document's `plain_text`, none longer than `max_length` characters.

    One ends before a heading, else with a block, else with a sentence. A document gives a list of
    `Passage`, and so does each item of a list. A Series or an array gets lists of structs.

    >>> rb.passages("<h1>Dues</h1><p>They rise. Boats pay.", max_length=20)[1]
    Passage(text='Boats pay.', headings=('Dues',), page=None, start=17, end=27)
    """
    chosen = _passage_options(*args, **options)
    if isinstance(content, str | bytes):
        return passages_of(content, chosen)
    if convert.is_missing(content):
        return None
    convert.check_backend(dtype_backend)
    lists = passage_lists(content, chosen)
    if isinstance(content, list | tuple):
        return [own and [Passage.of(**one) for one in own] for own in lists.to_pylist()]
    return convert.like(content, lists, dtype_backend)


def passages_of(
    content: str | bytes, options: PassageOptions, reference: str | None = None
) -> list[Passage] | None:
    reading = read_one(content, Request(options.main_content), reference)
    (found,) = cut([reading.text], [reading.outline], options.max_length, raise_plainly)
    return None if found is None else [Passage.of(*one) for one in found]


def passage_lists(content: Column, options: PassageOptions) -> Any:
    with Progress("passages") as progress:
        readings = _read_column(content, Request(options.main_content), progress)
        texts, outlines = readings.column("text", len(content)), readings.get("outline")
        lists = cut(texts, outlines, options.max_length, raising_for(content), progress)
    return columns.whole(in_arrow(lists))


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
