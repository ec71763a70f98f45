"""`Series.rb` and `DataFrame.rb`."""

import functools
import os
from collections.abc import Callable, Hashable, Sequence
from typing import Any

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from . import _native, text
from .base.options import OnError, OrIgnore, as_tuple, checked, takes
from .data import convert
from .data.convert import Backend
from .display.explore import Explorer
from .display.review import Review
from .display.summary import Summary
from .formats.calls import Call
from .frames.changing import EnrichOptions
from .frames.pandas import as_input, to_pandas
from .handlers import SaveDocument
from .ops.between import MARKERS, BetweenOptions
from .ops.matchers import Marker
from .ops.passages import PassageOptions
from .ops.sentences import SentenceSplitter, splitting
from .ops.title import TitleOptions
from .pipeline import Pipeline
from .tables import Steps, enrich

PATH = "path"


def _on_series(function: Callable[..., Any]) -> Callable[..., Any]:
    """A text function as a method, with the same signature and help."""

    @functools.wraps(function)
    def method(self: "SeriesAccessor", /, *args: Any, **options: Any) -> Any:
        return function(self._series, *args, **options)

    return method


def _exploded(call: Call, kernel: _native.Kernel, name: str) -> pd.DataFrame:
    convert.check_backend(call.dtype_backend)
    slices, spans = call.slices_and_spans(kernel)
    rows = np.asarray(pc.list_parent_indices(spans))
    offsets = {side: spans.values.field(side).to_numpy().copy() for side in ("start", "end")}
    values = to_pandas(slices.values, call.dtype_backend)
    return pd.DataFrame({name: values, **offsets}, call.given.index[rows])


def _has_only(column: "pd.Series[Any]", paths: "pd.Series[Any]") -> bool:
    """Whether each cell of `column` is missing, or is its row's path."""
    cells = zip(column.tolist(), paths.fillna("").tolist(), strict=True)
    return all(convert.is_missing(cell) or str(cell) == path for cell, path in cells)


class SeriesAccessor:
    """The text functions, on a column.

    >>> pd.Series(["Dues rise. Boats pay."]).rb.title().tolist()
    ['Dues rise.']
    """

    def __init__(self, series: "pd.Series[Any]") -> None:
        self._series = series

    title = _on_series(text.title)
    sentence_spans = _on_series(text.sentence_spans)
    plain_text = _on_series(text.plain_text)
    markdown = _on_series(text.markdown)
    score_titles = _on_series(text.score_titles)

    @checked
    def sentences(
        self,
        language: str | SentenceSplitter | None = None,
        *,
        explode: bool = False,
        on_error: OrIgnore = "raise",
        dtype_backend: Backend = None,
    ) -> Any:
        """Each row's sentences as a list. With `explode`, a frame with one row a sentence, its
        offsets, and the label of the row that it came from.

        >>> pd.Series(["One. Two."]).rb.sentences(explode=True)
          sentence  start  end
        0     One.      0    4
        0     Two.      5    9
        """
        if not explode:
            return text.sentences(
                self._series, language, on_error=on_error, dtype_backend=dtype_backend
            )
        call = Call(self._series, "sentences", on_error, dtype_backend)
        return _exploded(call, splitting(language), "sentence")

    @takes(BetweenOptions, without=MARKERS)
    def between(
        self,
        start: Marker,
        end: Marker | None,
        *args: Any,
        explode: bool = False,
        spans: bool = False,
        on_error: OrIgnore = "raise",
        dtype_backend: Backend = None,
        **options: Any,
    ) -> Any:
        """Each row's values, as `rb.between` finds them. With `explode`, a frame with one row a
        value, its offsets, and the label of the row that it came from.

        >>> pd.Series(["[a] [bc]"]).rb.between("[", "]", explode=True)
          value  start  end
        0     a      1    2
        0    bc      5    7
        """
        if not explode:
            options |= {"spans": spans, "on_error": on_error, "dtype_backend": dtype_backend}
            return text.between(self._series, start, end, *args, **options)
        kernel, _ = text.between_kernel(start, end, *args, **options)
        return _exploded(Call(self._series, "between", on_error, dtype_backend), kernel, "value")

    @takes(PassageOptions)
    def passages(
        self,
        *args: Any,
        explode: bool = False,
        on_error: OrIgnore = "raise",
        dtype_backend: Backend = None,
        **options: Any,
    ) -> Any:
        """Each row's passages as a list of dicts. With `explode`, a frame with one row a passage,
        and the label of the row that it came from.

        >>> pd.Series(["<h1>Dues</h1><p>They rise."]).rb.passages(max_length=10, explode=True)
                 text headings  page  start  end
        0        Dues   [Dues]  <NA>      0    4
        0  They rise.   [Dues]  <NA>      6   16
        """
        if not explode:
            return text.passages(
                self._series, *args, on_error=on_error, dtype_backend=dtype_backend, **options
            )
        chosen = PassageOptions._from_call("passages", args, options)
        call = Call(self._series, "passages", on_error, dtype_backend)
        lists = call.in_arrow(functools.partial(text.passage_lists, call, chosen))
        parts = zip(lists.type.value_type, lists.values.flatten(), strict=True)
        frame = pd.DataFrame(
            {field.name: to_pandas(values, dtype_backend) for field, values in parts},
            self._series.index[np.asarray(pc.list_parent_indices(lists))],
        )
        return frame if dtype_backend else frame.astype({"page": "Int64"})


class FrameAccessor:
    """Pipelines on a frame, whose columns are the documents' fields.

    >>> frame = pd.DataFrame({"content": ["Dues rise."]})
    >>> frame.rb.enrich(rb.TitleGenerator(to_field="title"))
          content       title
    0  Dues rise.  Dues rise.
    """

    def __init__(self, frame: pd.DataFrame) -> None:
        self._frame = frame

    @takes(EnrichOptions)
    def enrich(self, pipeline: Steps, *args: Any, **options: Any) -> pd.DataFrame:
        """A copy of the frame with a column for each field that `pipeline` writes.

        A field that can hold only one value gives strings, and any other gives lists. Text from
        `Parse` comes in the column `text`. With `on_error="record"`, a row that fails gets its
        cause in the column `rubricate.error`.

        >>> frame = pd.DataFrame({"html": ["<b>salt</b> and <b>tar</b>"]})
        >>> frame.rb.enrich(rb.TextBetween("<b>", "</b>", to_field="bold"), content="html").bold[0]
        ['salt', 'tar']
        """
        enriched: pd.DataFrame = enrich(self._frame, pipeline, *args, **options)
        return enriched

    def save(
        self,
        save_dir: str | os.PathLike[str],
        content: Hashable = "content",
        reference: Hashable = "reference",
        *,
        path_to_field: str | None = PATH,
        on_error: OnError = "raise",
        progress: bool | None = None,
        **options: Any,
    ) -> pd.DataFrame:
        """Save each row's content under `save_dir`, and return the frame with each file's path.
        If that would overwrite other values in `path`, they go to `path_saved`. `options` are
        those of `rb.SaveDocument`, such as `name="{title}{suffix}"`.

        >>> frame = pd.DataFrame({"reference": ["notes/may.txt"], "content": ["Dues rise."]})
        >>> Path(frame.rb.save("copies").path[0]).read_text()
        'Dues rise.'
        """
        handler = SaveDocument(save_dir, path_to_field=path_to_field, **options)
        saved = self.enrich(handler, content, reference, on_error=on_error, progress=progress)
        if path_to_field is None or path_to_field not in self._frame:
            return saved
        paths, name = saved[path_to_field], path_to_field
        while name in self._frame and not _has_only(self._frame[name], paths):
            name += "_saved"
        saved[path_to_field] = self._frame[path_to_field]
        saved[name] = paths
        return saved

    def summary(self, fields: Sequence[str] | str | None = None) -> Summary:
        """How the columns of text, or else `fields`, turned out: their empty rows, lengths,
        truncated and repeated values. It counts failures and documents with no text by cause.
        Each count opens to its rows.

        >>> frame = pd.DataFrame({"content": ["Dues rise.", ""]}).rb.enrich(rb.TitleGenerator())
        >>> frame.rb.summary().to_frame().coverage.tolist()
        [0.5]
        """
        return Summary(self._frame, as_input(self._frame), as_tuple(fields))

    def review(
        self,
        count: int = 10,
        *,
        field: Hashable = None,
        content: Hashable = "content",
        reference: Hashable = "reference",
        **options: Any,
    ) -> Review:
        """The `count` least confident titles, each beside its document's opening and its
        runners-up, and the titles that many rows share. `field` is their column, if that is not
        `title`. Give the options that made them.

        >>> pd.DataFrame({"content": ["The harbour dues rise in May.", "Yes."]}).rb.review(1)
        0.20  1: Yes.
        """
        chosen = TitleOptions._from_call("review", (), options)
        return Review(self._frame, as_input(self._frame, content, reference), field, count, chosen)

    def explore(
        self,
        start: Marker = "",
        end: Marker = "",
        *,
        content: Hashable = "content",
        reference: Hashable = "reference",
    ) -> Explorer:
        """A widget to page through the documents, try markers and title options, and copy out
        the pipeline. It needs the `widgets` extra.

        >>> pd.DataFrame({"content": ["<b>Dues</b> rise."]}).rb.explore("<b>", "</b>")
        Explorer of 1 documents (it shows in a running notebook)
        """
        return Explorer(
            len(self._frame),
            lambda row: as_input(self._frame.iloc[row : row + 1], content, reference),
            start,
            end,
            Pipeline,
        )


class DaskAccessor:
    def __init__(self, frame: Any) -> None:
        self._frame = frame

    @takes(EnrichOptions, without=("progress",))
    def enrich(self, pipeline: Steps, *args: Any, **options: Any) -> Any:
        """As for pandas, but lazy. Each partition takes one thread."""
        return enrich(self._frame, pipeline, *args, **options)
