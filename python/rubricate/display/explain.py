"""Why a title won."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import pandas as pd

from ..base import markup
from ..base.errors import RubricateError, brief
from ..base.options import takes
from ..base.terminal import printable
from ..formats.parsed import Parsed, StatedTitle
from ..formats.reading import read_one
from ..formats.titles import FOR_TITLES
from ..ops.title import TitleOptions, titler
from .marked import Mark, render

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

    def _reason(self) -> str:
        return f"stated in {self.source}" if self.rule == "stated" else _REASONS[self.rule]

    def to_frame(self) -> pd.DataFrame:
        """One row a candidate, best first."""
        rows = [
            (
                *candidate[:4],
                list(dict.fromkeys(term.text for term in candidate.terms)),
                candidate[1:3] == self.span,
            )
            for candidate in self.candidates
        ]
        return pd.DataFrame(rows, columns=[*Candidate._fields, "chosen"])

    def __repr__(self) -> str:
        lines = (
            f"  {c.weight:8.4g}  {' '.join(c.text[:200].split())[:80]}" for c in self.candidates[:5]
        )
        stated = (f"  {one.weight:8.3g}  {one.source}: {one.text[:80]}" for one in self.stated[:8])
        return printable("\n".join([f"{self.title!r} ({self._reason()})", *stated, *lines]))

    def _stated_html(self) -> str:
        rows = [
            [
                markup.faint(f"{one.weight:.2f}"),
                markup.faint(one.source),
                markup.text(one.text, 140),
            ]
            for one in self.stated[:8]
        ]
        return markup.table(rows, ["weight", "source", "stated title"] if rows else [])

    def _repr_html_(self) -> str:
        best = self.candidates[:60]
        top = max([candidate.weight for candidate in best] + [1e-9])
        # Of phrases that overlap, only the best is shaded.
        shaded: list[Candidate] = []
        for candidate in best:
            if candidate.weight > 0 and all(
                candidate.end <= other.start or other.end <= candidate.start for other in shaded
            ):
                shaded.append(candidate)
        marks = [
            Mark(
                (c.start, c.end),
                markup.BLUE,
                0.45 * (c.weight / top) ** 0.7,
                f"weight {c.weight:.3g}",
            )
            for c in shaded
            if c[1:3] != self.span
        ]
        if self.span:
            marks.append(Mark(self.span, markup.AMBER, 0.45, "the title"))
            terms = next((c.terms for c in best if c[1:3] == self.span), [])[:40]
            marks += [
                Mark(
                    (t.start, t.end),
                    markup.AMBER,
                    0,
                    f"term, {t.weight:.2g}",
                    "font-weight:bold;text-decoration:underline",
                )
                for t in terms
            ]
        rows = [
            [
                markup.bar(c.weight / top, markup.AMBER if c[1:3] == self.span else markup.BLUE)
                + "<br>"
                + markup.faint(f"{c.weight:.3g}"),
                markup.text(c.text, 140)
                + "<br>"
                + markup.faint(", ".join(dict.fromkeys(term.text for term in c.terms))),
            ]
            for c in best[:5]
        ]
        table = markup.table(rows, ["weight", "candidate and its terms"] if rows else [])
        return markup.card(
            self.title or "No title",
            markup.side_by_side(render(self.text, marks), self._stated_html() + table),
            note=self._reason(),
        )


@takes(TitleOptions)
def explain_title(text: str | bytes, *args: Any, **options: Any) -> TitleExplanation:
    """The title that `rb.title` gives with these options, the rule that decided, and the ranked
    candidates. In a notebook it shows the text shaded by weight.

    >>> why = rb.explain_title("We met. Harbour dues rise in May. Boats pay harbour dues.")
    >>> why.rule, why.title == why.candidates[0].text
    ('weight', True)
    """
    if not isinstance(text, str | bytes):
        raise RubricateError(f"got {brief(text)}; pass one text, such as df.text.iloc[0]")
    chosen = TitleOptions.from_call("explain_title", args, options)
    return explained(read_one(text, FOR_TITLES._replace(explains=True)), chosen)


def explained(parsed: Parsed, options: TitleOptions) -> TitleExplanation:
    source = parsed.text or ""
    stated = (parsed.stated_titles or []) if options.strategy == "auto" else []
    if stated and parsed.headline is not None:
        start = source.find(parsed.headline)
        place = None if start < 0 else (start, start + len(parsed.headline))
        headline = titler(options).fitted(parsed.headline)
        return TitleExplanation(
            source, headline, "stated", place, [], parsed.headline_source, stated
        )
    found = titler(options).explain(source)
    if found is None:
        return TitleExplanation(source, None, None, None, [], None, stated)
    title, rule, span, ranked = found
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
    origin = "first line" if rule == "heading" else "generated"
    return TitleExplanation(source, title, rule, span, candidates, origin, stated)
