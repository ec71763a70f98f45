"""The text functions. Each takes one document or a column, and returns the same kind."""

from functools import partial
from typing import Any

from . import _native
from .base.errors import RubricateError
from .base.options import OrIgnore, cached, checked, takes
from .base.progress import Progress
from .data import columns
from .data.content import Content
from .data.convert import Backend, raising_for
from .data.paths import Lone, loaded
from .formats.calls import Call
from .formats.options import ParseOptions
from .formats.reading import Reader, lone_fields
from .formats.readings import Readings
from .formats.requests import Request
from .formats.titles import Titled, for_titles, title_of
from .ops.between import MARKERS, BetweenOptions, extracting
from .ops.kernels import raise_plainly, texts_of
from .ops.matchers import Marker
from .ops.passages import Passage, PassageOptions, cut, in_arrow
from .ops.sentences import SentenceSplitter, splitting
from .ops.title import CUT_MARK, TitleOptions

Column = Any
"""A list, a pandas or polars Series, or a pyarrow array."""


def _search(
    kernel: _native.Kernel,
    text: Any,
    label: str,
    on_error: OrIgnore,
    dtype_backend: Backend,
    spans: bool = False,
    first: bool = False,
) -> Any:
    # The search of a short text takes less time than setting up a `Call`.
    if isinstance(text, str) and on_error == "raise" and not first:
        return kernel.one(text, spans)
    return Call(text, label, on_error, dtype_backend).search(kernel, spans=spans, first=first)


@checked
def sentences(
    text: Lone | Column,
    language: str | SentenceSplitter | None = None,
    *,
    on_error: OrIgnore = "raise",
    dtype_backend: Backend = None,
) -> Any:
    """The sentences of `text`, as trimmed slices of it.

    `language` is a code ("de", "pt-BR"), a name ("german") or a `SentenceSplitter`.
    Without it, the language is guessed where it matters.

    >>> rb.sentences("Dr. Okafor opened the clinic. It was busy.")
    ['Dr. Okafor opened the clinic.', 'It was busy.']
    """
    return _search(splitting(language), text, "sentences", on_error, dtype_backend)


@checked
def sentence_spans(
    text: Lone | Column,
    language: str | SentenceSplitter | None = None,
    *,
    on_error: OrIgnore = "raise",
    dtype_backend: Backend = None,
) -> Any:
    """The start and end of each sentence, in code points.

    >>> rb.sentence_spans("One. Two.")
    [(0, 4), (5, 9)]
    """
    return _search(splitting(language), text, "sentences", on_error, dtype_backend, spans=True)


@cached
def _title_options(*args: Any, **options: Any) -> TitleOptions:
    return TitleOptions._from_call("title", args, options)


@takes(TitleOptions)
def title(
    text: Lone | Column,
    *args: Any,
    on_error: OrIgnore = "raise",
    dtype_backend: Backend = None,
    **options: Any,
) -> Any:
    """The title of a document of any format, as `str`, `bytes` or `Path`. None if it has no words.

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
    call = Call(text, "title", on_error, dtype_backend)

    def one(document: Lone) -> str | None:
        content, name = loaded(document)
        return title_of(content, chosen, name)

    def lists_of(reader: Reader, content: Content) -> Any:
        return Titled.read(reader, content).titles(chosen, reader.fail, progress=reader.progress)

    return call.result(one, partial(call.by_row, lists_of, for_titles(chosen), first=True))


@cached
def between_kernel(
    start: Marker, end: Marker | None, *args: Any, **options: Any
) -> tuple[_native.Kernel, bool]:
    """The kernel, and whether it picks one value."""
    between = BetweenOptions._from_call("between", args, options | {"start": start, "end": end})
    return extracting(between), between._picks_one()


@takes(BetweenOptions, without=MARKERS)
def between(
    text: Lone | Column,
    start: Marker,
    end: Marker | None,
    *args: Any,
    spans: bool = False,
    on_error: OrIgnore = "raise",
    dtype_backend: Backend = None,
    **options: Any,
) -> Any:
    """The text between each `start` and the next `end`, in document order.

    A str is literal, a compiled pattern means what it means in Python, and an `rb.TextMatcher`
    what it means in Norconex. An `end` of None is the end of the text, and with `or_end` that
    closes a value too. A PDF or an office file is searched in its text.

    The search resumes after each end; with `overlap`, after each start. With `nearest`, the last
    start before an end counts. `first`, `last` or `longest` gives one value or None in place of a
    list. `strip` trims white space, and `clean` strips tags and decodes entities. `spans` gives
    offsets in code points in place of text.

    >>> rb.between("<b>salt</b> and <b>tar</b>", "<b>", "</b>")
    ['salt', 'tar']
    >>> rb.between("|a|b|", "|", "|", overlap=True, spans=True)
    [(1, 2), (3, 4)]
    """
    kernel, picks_one = between_kernel(start, end, *args, **options)
    return _search(kernel, text, "between", on_error, dtype_backend, spans, picks_one)


@cached
def _text_request(function: str, /, **options: Any) -> Request:
    main_content = ParseOptions._from_call(function, (), options).main_content
    return Request(main_content, as_markdown=function == "markdown", only_text=True)


@takes(ParseOptions)
def plain_text(
    content: Lone | Column,
    *,
    on_error: OrIgnore = "raise",
    dtype_backend: Backend = None,
    **options: Any,
) -> Any:
    """The text of a page, a PDF, an office file or a mail. Plain text and Markdown pass through,
    and other binary content gives None. With `main_content`, a page gives its article alone.

    >>> rb.plain_text("<h1>Dues</h1><nav>Home</nav><p>They rise in May.</p>")
    'Dues\\n\\nThey rise in May.'
    """
    request = _text_request("plain_text", **options)
    return _written(Call(content, "plain text", on_error, dtype_backend), request)


@takes(ParseOptions)
def markdown(
    content: Lone | Column,
    *,
    on_error: OrIgnore = "raise",
    dtype_backend: Backend = None,
    **options: Any,
) -> Any:
    """What `plain_text` reads, as CommonMark with pipe tables. Markdown passes through.

    >>> rb.markdown("<h1>Dues</h1><ul><li>They <b>rise</b> by 2 * 5.</li></ul>")
    '# Dues\\n\\n- They **rise** by 2 \\\\* 5.'
    """
    request = _text_request("markdown", **options)
    call = Call(content, "Markdown", on_error, dtype_backend)
    return _written(call, request)


def _written(call: Call, request: Request) -> Any:
    def one(document: Lone) -> str | None:
        content, name = loaded(document)
        text: str | None = lone_fields(content, request, name)["text"]
        return text

    def many(progress: Progress) -> Any:
        texts = _readings(call, request, progress).column("text", len(call.given))
        return columns.whole(columns.in_arrow(texts))

    return call.result(one, many)


def _readings(call: Call, request: Request, progress: Progress) -> Readings:
    reader, documents = call.documents(request, progress)
    return reader.read(documents, documents.present())


@cached
def _passage_options(*args: Any, **options: Any) -> PassageOptions:
    return PassageOptions._from_call("passages", args, options)


@takes(PassageOptions)
def passages(
    content: Lone | Column,
    *args: Any,
    on_error: OrIgnore = "raise",
    dtype_backend: Backend = None,
    **options: Any,
) -> Any:
    """Slices of the document's `plain_text`, none longer than `max_length` characters.

    One ends before a heading, else with a block, else with a sentence. A document gives a list of
    `Passage`, and so does each item of a list. A Series or an array gets lists of structs.

    >>> rb.passages("<h1>Dues</h1><p>They rise. Boats pay.", max_length=20)[1]
    Passage(text='Boats pay.', headings=('Dues',), page=None, start=17, end=27)
    """
    chosen = _passage_options(*args, **options)
    call = Call(content, "passages", on_error, dtype_backend)

    def one(document: Lone) -> list[Passage] | None:
        data, name = loaded(document)
        return passages_of(data, chosen, name)

    found = call.result(one, partial(passage_lists, call, chosen))
    if isinstance(content, list | tuple):
        return [own and [Passage.of(**fields) for fields in own] for own in found]
    return found


def passages_of(
    content: str | bytes, options: PassageOptions, reference: str | None = None
) -> list[Passage] | None:
    fields = lone_fields(content, Request(options.main_content), reference)
    (found,) = cut([fields["text"]], [fields["outline"]], options.max_length, raise_plainly)
    return None if found is None else [Passage.of(*one) for one in found]


def passage_lists(call: Call, options: PassageOptions, progress: Progress) -> Any:
    readings = _readings(call, Request(options.main_content), progress)
    texts, outlines = readings.column("text", len(call.given)), readings.get("outline")
    lists = cut(texts, outlines, options.max_length, call.fail, progress)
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
    import pandas as pd  # It is slow to import.

    index = next((side.index for side in (generated, true) if isinstance(side, pd.Series)), None)
    return pd.Series(scores, index=index, name="score", dtype=float)
