"""Why a title won."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

import pandas as pd

from ..base import markup
from ..base.options import takes
from ..base.terminal import printable
from ..data.paths import Lone, loaded
from ..formats.reading import read_one
from ..formats.requests import Reading, StatedTitle
from ..formats.titles import FOR_TITLES
from ..ops.title import TitleOptions, titler
from .marked import Mark, one_line, passage, window_around

SHOWN_STATED, SHOWN_CANDIDATES = 6, 4
MAX_LISTED = 30
MAX_SHADED, MAX_TERMS = 60, 40
BEFORE_TITLE, AFTER_TITLE = 150, 500
"""How many characters are shown on each side of the title."""
_TITLE_SHADE = 0.45
_TERM_STYLE = "font-weight:bold;text-decoration:underline"
_NOT_READ = "this str names a file, but is taken as text: to read the file, pass a Path"

_REASONS: dict[str | None, str] = {
    "heading": "the first line stands alone as a heading",
    "weight": "the highest weight",
    "fallback": "too little to weigh, so the first sentence",
    None: "the document has no words",
}


class Term(NamedTuple):
    text: str
    start: int
    end: int
    weight: float


class Candidate(NamedTuple):
    text: str
    start: int
    end: int
    weight: float
    terms: list[Term]

    @property
    def span(self) -> tuple[int, int]:
        return self.start, self.end


@dataclass(frozen=True, repr=False)
class TitleExplanation:
    """The result of `rb.explain_title`. Candidates come best first; offsets count code points.

    >>> rb.explain_title("Dues rise.").to_frame().columns.tolist()
    ['text', 'start', 'end', 'weight', 'terms', 'chosen']
    """

    text: str
    title: str | None
    rule: Literal["stated", "heading", "weight", "fallback"] | None
    span: tuple[int, int] | None
    candidates: list[Candidate]
    source: str | None = None
    """Where the title came from, such as "h1", "og:title" or "generated"."""
    stated: Sequence[StatedTitle] = ()
    """The titles that the document states, best first, each with its source and weight."""
    confidence: float | None = None
    """The chance that a reader accepts the title."""
    _names_file: bool = False

    def _reason(self) -> str:
        reason = f"stated in {self.source}" if self.rule == "stated" else _REASONS[self.rule]
        if self.confidence is not None:
            reason += f"; confidence {self.confidence:.2f}"
        return f"{reason}; {_NOT_READ}" if self._names_file else reason

    def to_frame(self) -> pd.DataFrame:
        """One row a candidate, best first."""
        rows = [
            (
                *candidate[:4],
                _words(candidate),
                candidate.span == self.span,
            )
            for candidate in self.candidates
        ]
        return pd.DataFrame(rows, columns=[*Candidate._fields, "chosen"])

    def __repr__(self) -> str:
        lines = (f"  {c.weight:8.4g}  {one_line(c.text, 80)}" for c in self.candidates[:5])
        stated = (
            f"  {one.weight:8.3g}  {one.source}: {one_line(one.text, 80)}"
            for one in self.stated[:8]
        )
        return printable("\n".join([f"{self.title!r} ({self._reason()})", *stated, *lines]))

    def _repr_html_(self) -> str:
        weighed = self._candidates_html() + self._stated_html()
        return markup.card(
            self.title or "No title",
            markup.side_by_side(self._text_html(), weighed),
            note=self._reason(),
        )

    def _text_html(self) -> str:
        """The title where it stands, or else the start of the text."""
        if not self.text.strip():
            return ""
        window = window_around(self.text, self.span or (0, 0), BEFORE_TITLE, AFTER_TITLE)
        keys = []
        if self.span:
            keys.append(markup.tint("the title", markup.AMBER, _TITLE_SHADE))
        elif self.title:
            keys.append(
                markup.faint("The start of the text, which does not have the title word for word.")
            )
        if self.candidates:
            keys.append(markup.tint("its terms", markup.AMBER, 0, style=_TERM_STYLE))
            keys.append(markup.tint("other candidates, stronger with weight", markup.BLUE))
        return passage(self.text, self._marks(), window) + markup.legend(*keys)

    def _marks(self) -> list[Mark]:
        best = self.candidates[:MAX_SHADED]
        marks = [
            Mark(one.span, markup.BLUE, _shade(one.weight / best[0].weight), f"{one.weight:.3g}")
            for one in _apart(best)
            if one.span != self.span
        ]
        if self.span:
            marks.append(Mark(self.span, markup.AMBER, _TITLE_SHADE, "the title"))
            terms = next((one.terms for one in best if one.span == self.span), [])
            marks += [
                Mark((start, end), markup.AMBER, 0, f"term, {weight:.2g}", _TERM_STYLE)
                for _, start, end, weight in terms[:MAX_TERMS]
            ]
        return marks

    def _candidates_html(self) -> str:
        if not self.candidates:
            return ""
        rows = [
            [
                _weight(one.weight, self.candidates[0].weight, one.span == self.span),
                f"{markup.text(one.text, 140)}<br>{markup.faint(', '.join(_words(one)))}",
            ]
            for one in self.candidates[:MAX_LISTED]
        ]
        key = "A weight ranks the candidates of this text: the higher, the better a title."
        table = markup.table_of_first(SHOWN_CANDIDATES, rows, ["weight", "candidate and its terms"])
        return table + _key(key, len(self.candidates) - len(rows), ".candidates")

    def _stated_html(self) -> str:
        if not self.stated:
            return ""
        rows = [
            [
                _weight(one.weight, self.stated[0].weight, self.rule == "stated" and rank == 0),
                markup.label(f"{markup.text(one.source)}<br>{markup.faint(self._verdict(rank))}"),
                markup.text(one.text, 140),
            ]
            for rank, one in enumerate(self.stated[:MAX_LISTED])
        ]
        key = (
            "The highest weight above 0 wins. A title gains by standing out at the top, and when "
            "text and metadata agree. A site's name, a file name or a mere label gets none."
        )
        table = markup.table_of_first(SHOWN_STATED, rows, ["weight", "source", "stated title"])
        return table + _key(key, len(self.stated) - len(rows), ".stated")

    def _verdict(self, rank: int) -> str:
        one, best = self.stated[rank], self.stated[0]
        if one.weight <= 0:
            return "passed over"
        if rank == 0:
            return "chosen"
        return "agrees" if one.text.casefold() == best.text.casefold() else "weighs less"


def _words(candidate: Candidate) -> list[str]:
    return list(dict.fromkeys(term.text for term in candidate.terms))


def _shade(share: float) -> float:
    """Weak candidates stay visible."""
    return float(_TITLE_SHADE * share**0.7)


def _apart(candidates: list[Candidate]) -> list[Candidate]:
    """Those with any weight. Of phrases that overlap, only the best."""
    kept: list[Candidate] = []
    for one in candidates:
        if one.weight > 0 and all(one.end <= had.start or had.end <= one.start for had in kept):
            kept.append(one)
    return kept


def _weight(weight: float, top: float, is_chosen: bool) -> str:
    bar = markup.bar(weight / top if top > 0 else 0, markup.AMBER if is_chosen else markup.BLUE)
    return f"{bar}<br>{markup.faint(f'{weight:.3g}')}"


def _key(meaning: str, hidden: int, attribute: str) -> str:
    return markup.legend(
        markup.faint(f"{hidden:,} more are in {attribute}. {meaning}" if hidden else meaning)
    )


@takes(TitleOptions)
def explain_title(text: Lone, *args: Any, **options: Any) -> TitleExplanation:
    """The title that `rb.title` gives with these options, the rule that decided, and the ranked
    candidates. In a notebook it shows the title in its place, beside all that was weighed.

    >>> why = rb.explain_title("We met. Harbour dues rise in May. Boats pay harbour dues.")
    >>> why.rule, why.title == why.candidates[0].text
    ('weight', True)
    """
    chosen = TitleOptions._from_call("explain_title", args, options)
    content, name = loaded(text)
    explanation = explained(read_one(content, FOR_TITLES._replace(explains=True), name), chosen)
    # Unlike `Path.is_file`, this takes a text of any length.
    names_file = isinstance(text, str) and os.path.isfile(text)  # noqa: PTH113
    return replace(explanation, _names_file=names_file)


def explained(parsed: Reading, options: TitleOptions) -> TitleExplanation:
    source = parsed.text or ""
    stated = (parsed.stated_titles or []) if options.strategy == "auto" else []
    if stated and parsed.headline is not None and not titler(options).passes_over(parsed.headline):
        # In the text, a headline may go over several lines.
        match = re.search(r"\s+".join(map(re.escape, parsed.headline.split())), source)
        place = match.span() if match else None
        headline = titler(options).fitted(parsed.headline)
        confidence = float(parsed.headline_confidence or 0)
        return TitleExplanation(
            source, headline, "stated", place, [], parsed.headline_source, stated, confidence
        )
    found = titler(options).explain(source, parsed.outline)
    if found is None:
        return TitleExplanation(source, None, None, None, [], None, stated)
    title, rule, origin, confidence, span, ranked = found
    candidates = [
        Candidate(
            source[start:end],
            start,
            end,
            weight,
            [Term(source[a:b], a, b, share) for a, b, share in terms],
        )
        for (start, end, weight), terms in ranked
    ]
    return TitleExplanation(source, title, rule, span, candidates, origin, stated, confidence)
