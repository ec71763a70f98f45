"""Markers, values and sentences, shown in place."""

from dataclasses import dataclass
from typing import Any

from .. import _native
from ..base import markup
from ..base.errors import brief
from ..base.options import takes
from ..ops.between import MARKERS, BetweenOptions, extracting, markers
from ..ops.kernels import one_text
from ..ops.matchers import Marker
from ..ops.sentences import SentenceSplitter, splitting
from .marked import MAX_MARKS, Mark, Span, render


@dataclass(frozen=True, repr=False)
class Highlight:
    """The result of `rb.highlight` or `rb.highlight_sentences`.

    >>> found = rb.highlight("[a] [b", "[", "]")
    >>> found.values, found.spans, found.unmatched
    (['a'], [(1, 2)], [(4, 5)])
    """

    text: str
    spans: list[Span]
    unmatched: list[Span]
    _heading: str
    _marks: list[Mark]

    @property
    def values(self) -> list[str]:
        """The text at each of `spans`."""
        return [self.text[start:end] for start, end in self.spans]

    def _note(self) -> str:
        return f"unmatched markers: {len(self.unmatched):,}" if self.unmatched else ""

    def __repr__(self) -> str:
        shown = brief([self.text[start : min(end, start + 200)] for start, end in self.spans[:7]])
        return f"{self._heading} {shown} {self._note()}".strip()

    def _repr_html_(self) -> str:
        return markup.card(self._heading, render(self.text, self._marks), note=self._note())


@takes(BetweenOptions, without=(*MARKERS, "clean"))
def highlight(
    text: str | bytes, start: Marker, end: Marker, *args: Any, **options: Any
) -> Highlight:
    """Show what `rb.between` finds: values in green, their markers in blue, and in red the
    markers that are in no pair.

    >>> rb.highlight("<b>salt</b> and <b>tar", "<b>", "</b>")
    Values: 1 ['salt'] unmatched markers: 1
    """
    source = one_text(text)
    options |= {"start_matcher": start, "end_matcher": end}
    pair = BetweenOptions.from_call("highlight", args, options)
    spans = extracting(pair).one(source, spans=True)
    used = _native.Kernel.markers(*markers(pair), pair.overlap, False).one(source, spans=True)
    every = {
        span
        for marker in markers(pair)
        for span in _native.Kernel.matches(marker).one(source, spans=True)
    }
    unmatched = sorted(span for span in every.difference(used) if span[0] < span[1])
    most = MAX_MARKS // 4
    marks = [
        Mark(span, markup.GREEN, 0.25, f"value {number}")
        for number, span in enumerate(spans[:most], 1)
    ]
    marks += [Mark(span, markup.BLUE, 0.35, "marker") for span in used[: 2 * min(most, len(spans))]]
    marks += [
        Mark(span, markup.RED, 0.35, "unmatched marker", "text-decoration:underline")
        for span in unmatched[:most]
    ]
    return Highlight(source, spans, unmatched, f"Values: {len(spans):,}", marks)


def highlight_sentences(
    text: str | bytes, language: str | SentenceSplitter | None = None
) -> Highlight:
    """Show the sentences of `text` in alternating colours.

    >>> rb.highlight_sentences("One. Two.")
    Sentences: 2 ['One.', 'Two.']
    """
    source = one_text(text)
    spans = splitting(language).one(source, spans=True)
    colours = (markup.AMBER, markup.BLUE)
    marks = [
        Mark(span, colours[number % 2], 0.25, f"sentence {number}")
        for number, span in enumerate(spans[:MAX_MARKS], 1)
    ]
    return Highlight(source, spans, [], f"Sentences: {len(spans):,}", marks)
