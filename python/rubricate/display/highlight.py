"""Markers, values and sentences, shown in place."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from .. import _native
from ..base import markup
from ..base.errors import brief
from ..base.options import takes
from ..data.paths import Lone
from ..formats.searching import one_searchable
from ..ops.between import MARKERS, PICKS, BetweenOptions, extracting, markers
from ..ops.kernels import raise_plainly
from ..ops.matchers import Marker
from ..ops.sentences import SentenceSplitter, splitting
from .marked import Mark, Span, excerpt, passage

Spans = NDArray[np.int64]
"""A row for each span. A loose marker has a million on a large page, too many for tuples."""

SHOWN_VALUES, SHOWN_STARTS, SHOWN_ENDS = 3, 2, 1
"""So many fit a screen together."""
MAX_FOLDED = 30
SHORT_TEXT, SHORT_LINES = 600, 8
"""A text within both limits is shown whole."""
SHOWN_SENTENCES, SHOWN_CHARACTERS = 200, 20_000


def _spans_of(kernel: _native.Kernel, text: str) -> Spans:
    lists, failures = kernel.column([text], spans=True)
    for row, cause in failures:
        raise_plainly(row, cause)
    return np.column_stack(pa.array(lists).flatten().flatten()).astype(np.int64)


def _listed(spans: Spans) -> list[Span]:
    return [(start, end) for start, end in spans.tolist()]


def _without(spans: Spans, others: Spans) -> Spans:
    """Also without the empty ones. Each span is compared as one number."""
    weights = [spans.max(initial=0) + others.max(initial=0) + 1, 1]
    keys, known = spans @ weights, np.sort(others @ weights)
    # Faster than `np.isin`, which cannot know that the keys ascend.
    is_other = known.searchsorted(keys, "right") > known.searchsorted(keys, "left")
    remaining: Spans = spans[~is_other & (spans[:, 0] < spans[:, 1])]
    return remaining


@dataclass(frozen=True, repr=False, eq=False)
class Highlight(ABC):
    """The result of `rb.highlight` or `rb.highlight_sentences`.

    >>> found = rb.highlight("[a] [b", "[", "]")
    >>> found.values, found.spans, found.unmatched
    (['a'], [(1, 2)], [(4, 5)])
    """

    text: str
    _spans: Spans

    @cached_property
    def spans(self) -> list[Span]:
        """Where each value starts and ends, in code points."""
        return _listed(self._spans)

    @property
    def values(self) -> list[str]:
        """The text at each of `spans`."""
        return [self.text[start:end] for start, end in self.spans]

    @property
    def unmatched(self) -> list[Span]:
        """The markers that are in no pair."""
        return []

    @abstractmethod
    def _repr_html_(self) -> str: ...

    def _first_values(self) -> str:
        spans = _listed(self._spans[:7])
        return brief([self.text[start : min(end, start + 200)] for start, end in spans])


class _Sentences(Highlight):
    def __repr__(self) -> str:
        return f"Sentences: {len(self._spans):,} {self._first_values()}"

    def _repr_html_(self) -> str:
        first = _listed(self._spans[:SHOWN_SENTENCES])
        shown = [span for span in first if span[0] - first[0][0] < SHOWN_CHARACTERS]
        colours = (markup.AMBER, markup.BLUE)
        marks = [
            Mark(span, colours[number % 2], 0.25, f"sentence {number}")
            for number, span in enumerate(shown, 1)
        ]
        hidden = len(self._spans) - len(shown)
        window = (0, shown[-1][1] if hidden else len(self.text))
        return markup.card(
            f"Sentences: {len(self._spans):,}",
            passage(self.text, marks, window),
            note=f"the last {hidden:,} are not shown; .values has all" if hidden else "",
        )


def _value(span: Span) -> Mark:
    return Mark(span, markup.GREEN, 0.25, "value")


def _marker(span: Span) -> Mark:
    return Mark(span, markup.BLUE, 0.35, "marker", is_marker=True)


def _unmatched(span: Span) -> Mark:
    style = "text-decoration:underline"
    return Mark(span, markup.RED, 0.35, "unmatched marker", style, is_marker=True)


@dataclass(frozen=True, repr=False, eq=False)
class _Between(Highlight):
    _paired: Spans
    """The start and the end marker of each value, in turn."""
    _unclosed: Spans
    _stray: Spans

    @property
    def unmatched(self) -> list[Span]:
        return sorted(_listed(self._unclosed) + _listed(self._stray))

    def _note(self) -> str:
        count = len(self._unclosed) + len(self._stray)
        return f"unmatched markers: {count:,}" if count else ""

    def __repr__(self) -> str:
        return f"Values: {len(self._spans):,} {self._first_values()} {self._note()}".strip()

    def _repr_html_(self) -> str:
        is_short = len(self.text) <= SHORT_TEXT and self.text.count("\n") < SHORT_LINES
        samples = (kind((0, 0)) for kind in (_value, _marker, _unmatched))
        return markup.card(
            f"Values: {len(self._spans):,}",
            self._whole() if is_short else self._excerpts(),
            markup.legend(*(mark.around(mark.tip) for mark in samples)),
            note=self._note(),
        )

    def _whole(self) -> str:
        marks = [
            *map(_value, self.spans),
            *map(_marker, _listed(self._paired)),
            *map(_unmatched, self.unmatched),
        ]
        return passage(self.text, marks, (0, len(self.text)))

    def _excerpts(self) -> str:
        """The answer comes first, so that no number of stray markers can push it out of sight."""

        def pair(at: int) -> list[Mark]:
            start, end = _listed(self._paired[2 * at : 2 * at + 2])
            ((left, right),) = _listed(self._spans[at : at + 1])
            inner = max(left, start[1]), max(min(right, end[0]), start[1])
            return [_marker(start), _value(inner), _marker(end)]

        def lone(spans: Spans) -> Callable[[int], list[Mark]]:
            return lambda at: [_unmatched(_listed(spans[at : at + 1])[0])]

        groups = (
            self._group("value", len(self._spans), SHOWN_VALUES, pair),
            self._group("unclosed start", len(self._unclosed), SHOWN_STARTS, lone(self._unclosed)),
            self._group("stray end", len(self._stray), SHOWN_ENDS, lone(self._stray)),
        )
        size = markup.counted(len(self.text), "character")
        return "".join(groups) or markup.faint(f"Neither marker is in the text ({size}).")

    def _group(self, noun: str, count: int, most: int, marks: Callable[[int], list[Mark]]) -> str:
        """The first `most` in sight, some more on a click, and a count of the rest."""
        rows, line, counted_to = [], 1, 0
        for own in map(marks, range(min(count, most + MAX_FOLDED))):
            line += self.text.count("\n", counted_to, own[0].span[0])
            counted_to = own[0].span[0]
            rows.append((markup.faint(f"{noun}, line {line:,}"), excerpt(self.text, own)))
        if count <= most:
            return markup.entries(rows)
        more = markup.entries(rows[most:])
        attribute = ".values" if noun == "value" else ".unmatched"
        if rest := count - len(rows):
            more += markup.faint(f"and {rest:,} more in {attribute}")
        summary = markup.counted(count - most, f"more {noun}")
        return markup.entries(rows[:most]) + markup.folded(summary, more)


@takes(BetweenOptions, without=(*MARKERS, "clean"))
def highlight(
    text: Lone, start: Marker, end: Marker | None, *args: Any, **options: Any
) -> Highlight:
    """Show what `rb.between` finds: values in green, their markers in blue, and in red the
    markers that are in no pair. Of a long text it shows each in a little context, values first.

    >>> rb.highlight("<b>salt</b> and <b>tar", "<b>", "</b>")
    Values: 1 ['salt'] unmatched markers: 1
    """
    pair = BetweenOptions._from_call("highlight", args, options | {"start": start, "end": end})
    source, matchers = one_searchable(text) or "", markers(pair)

    def markers_of(options: BetweenOptions) -> Spans:
        return _spans_of(_native.Kernel.markers(*matchers, options), source)

    # A pair that is not picked is still a pair, and its markers are not unmatched.
    paired = markers_of(pair.model_copy(update=dict.fromkeys(PICKS, False)))
    starts, ends = (
        paired[:0] if one is None else _spans_of(_native.Kernel.matches(one), source)
        for one in matchers
    )
    unclosed = _without(starts, paired)
    stray = _without(ends, np.concatenate([paired, unclosed]))
    picked = markers_of(pair) if pair._picks_one() else paired
    return _Between(source, _spans_of(extracting(pair), source), picked, unclosed, stray)


def highlight_sentences(text: Lone, language: str | SentenceSplitter | None = None) -> Highlight:
    """Show the sentences of `text` in alternating colours.

    >>> rb.highlight_sentences("One. Two.")
    Sentences: 2 ['One.', 'Two.']
    """
    source = one_searchable(text) or ""
    return _Sentences(source, _spans_of(splitting(language), source))
