"""The titles that are most worth a look."""

from collections import Counter
from collections.abc import Hashable
from typing import Any, NamedTuple, cast

import numpy as np
import pandas as pd

from ..base import markup
from ..base.errors import RubricateError, suggestion
from ..base.progress import Progress
from ..base.terminal import printable
from ..data import columns
from ..data.batch import Batch
from ..data.inputs import TableInput
from ..formats.reading import read_one, texts_in
from ..formats.titles import FOR_TITLES, Titled, for_titles
from ..ops.title import TitleOptions
from .explain import TitleExplanation, explained

MIN_SHARED = 3
OPENING_CHARACTERS = 320
RUNNERS_UP = 3
USUAL_FIELDS = ("title", "document.generatedTitle")


class Doubt(NamedTuple):
    label: Hashable
    reference: str | None
    title: str | None
    confidence: float
    shared: int
    opening: str
    runners_up: list[str]


class Review:
    """The result of `df.rb.review()`."""

    def __init__(
        self,
        frame: pd.DataFrame,
        source: TableInput,
        field: Hashable,
        count: int,
        options: TitleOptions,
    ) -> None:
        batch = Batch(source, keep_going=True)
        with Progress("review") as progress:
            batch.progress, rows = progress, np.ones(len(frame), dtype=bool)
            titled = Titled(*texts_in(batch, rows, for_titles(options), None))
            judged = titled.judged(options, batch.fail, progress=progress)
        own, chances = (
            columns.in_python(judged.get(name, [None] * len(frame)))
            for name in ("title", "confidence")
        )
        field = _title_field(frame, field)
        titles = (
            own
            if field is None
            else columns.in_python(batch.read(str(field)).as_column(len(frame)))
        )
        # A title that someone has changed is no longer the one that was in doubt.
        is_ours = [title in (mine, None) for title, mine in zip(titles, own, strict=True)]
        counts = Counter(filter(None, titles))
        self._frame = pd.DataFrame(
            {
                "title": titles,
                "confidence": pd.Series(chances, dtype=float)
                .fillna(0)
                .where(np.array(is_ours, dtype=bool)),
                "shared": [counts[title] for title in titles],
            }
        ).sort_values("confidence", kind="stable")
        self._labels = frame.index
        self._shared = {title: n for title, n in counts.most_common() if n >= MIN_SHARED}
        self._doubts = [self._doubt(batch, row, options) for row in self._frame.index[:count]]

    def _doubt(self, batch: Batch, row: int, options: TitleOptions) -> Doubt:
        title, confidence, shared = (cast(Any, self._frame.at[row, name]) for name in self._frame)
        title = title if isinstance(title, str) else None
        references = batch.known_references()
        reference = None if references is None else columns.item(references, row)
        content = next(
            filter(None, (columns.item(side, row) for side in batch.content if side is not None)),
            "",
        )
        try:
            why = explained(
                read_one(content, FOR_TITLES._replace(explains=True), reference), options
            )
            opening, others = " ".join(why.text[: 4 * OPENING_CHARACTERS].split()), _runners_up(why)
        except RubricateError as error:
            opening, others = str(error), []
        return Doubt(self._labels[row], reference, title, confidence, shared, opening, others)

    def to_frame(self) -> pd.DataFrame:
        """Every row under its label, least confident first, with how many share its title."""
        return self._frame.set_axis(self._labels[self._frame.index])

    def __repr__(self) -> str:
        doubts = (
            f"{one.confidence:.2f}  {one.reference or one.label}: {one.title}"
            for one in self._doubts
        )
        shared = (
            f"{n:,} rows share: {title}"
            for title, n in list(self._shared.items())[: markup.MAX_TALLIED]
        )
        return printable("\n".join([*doubts, *shared]))

    def _repr_html_(self) -> str:
        shared = markup.tally(
            "Titles that many rows share", self._shared, len(self._frame), markup.AMBER
        )
        return markup.card(
            "The least confident titles",
            markup.entries(map(_entry, self._doubts)),
            shared,
            note=f"{len(self._doubts):,} of {len(self._frame):,}; .to_frame() has all",
        )


def _title_field(frame: pd.DataFrame, field: Hashable) -> Hashable:
    if field is None:
        return next((name for name in USUAL_FIELDS if name in frame), None)
    if field not in frame:
        hint = suggestion(str(field), map(str, frame.columns))
        raise RubricateError(f"field: there is no column {field!r}; {hint}")
    return field


def _runners_up(why: TitleExplanation) -> list[str]:
    """One from each place in the text."""
    others, taken = [one.text for one in why.stated if one.weight > 0], [why.span or (0, 0)]
    for one in why.candidates:
        if all(one.end <= start or end <= one.start for start, end in taken):
            others.append(" ".join(one.text.split()))
            taken.append(one.span)
    return [text for text in dict.fromkeys(others) if text != why.title][:RUNNERS_UP]


def _entry(doubt: Doubt) -> tuple[str, str]:
    is_known = not np.isnan(doubt.confidence)
    chance = (
        f"{markup.bar(doubt.confidence, markup.AMBER)} {doubt.confidence:.2f}" if is_known else ""
    )
    place = markup.faint(
        f"{doubt.label}: {doubt.reference}" if doubt.reference else f"row {doubt.label}"
    )
    title = (
        f"<b><bdi>{markup.text(doubt.title)}</bdi></b>" if doubt.title else markup.faint("No title")
    )
    if doubt.shared >= MIN_SHARED:
        title += " " + markup.chip(f"{doubt.shared:,} rows", markup.AMBER)
    lines = [title, markup.text(doubt.opening, OPENING_CHARACTERS)]
    if doubt.runners_up:
        lines.append(f"{markup.faint('or')} {markup.chips(doubt.runners_up)}")
    return f"{chance}<br>{place}", "".join(map(markup.line, lines))
