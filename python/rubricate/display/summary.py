"""How an enrichment went."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from ..base import markup
from ..base.errors import check_choice
from ..base.terminal import printable
from ..data import columns
from ..data.batch import CONTENT_TYPE, ERROR, NO_TEXT, REJECTED, UNREAD, Batch, unread_cause
from ..data.changes import OTHER_FIELDS
from ..data.inputs import TableInput
from ..data.values import Values
from ..ops.title import CUT_MARK
from .histogram import histogram

MAX_REPEATED = 20
SHOWN_ROWS = 3
MAX_LABELS, LONGEST_LABEL = 24, 24
"""A field with so few and so short values sorts rows into kinds, as the source of a title does."""
NO_FIELDS = (
    "This frame has no field to summarise. Call df.rb.enrich(pipeline) and keep its result, "
    'or name the columns: df.rb.summary(["title"]).'
)
_OUTCOMES = (ERROR, NO_TEXT, REJECTED)
_NO_FINDINGS = ("content", "reference", "text", CONTENT_TYPE, OTHER_FIELDS, UNREAD, *_OUTCOMES)
_SELDOM_STATED = ("dc:description", "dc:creator", "dc:date", "dc:language")
"""An empty one is no finding to worry about."""


def _counts(values: Values, least: int = 1, most: int | None = None) -> dict[str, int]:
    """How many rows each value leads in, commonest first."""
    counts = columns.in_arrow(values.firsts().items).value_counts()
    counts = counts.filter(pc.greater_equal(counts.field("counts"), least))
    common = counts.sort("descending", by="counts")[:most].to_pylist()
    return {entry["values"]: entry["counts"] for entry in common}


def _lengths(values: Values) -> Any:
    return pc.utf8_length(columns.in_arrow(values.items)).to_numpy()


def _are_labels(values: Values) -> bool:
    if not len(values.rows) or _lengths(values).max() > LONGEST_LABEL:
        return False
    return len(columns.in_arrow(values.items).unique()) <= MAX_LABELS


class _Field:
    def __init__(self, values: Values, size: int) -> None:
        self.lengths = lengths = _lengths(values)
        self.filled = values.keep(~values.are_blank()).filled(size)
        self.repeated = _counts(values, least=2, most=MAX_REPEATED)
        rows = int(self.filled.sum())
        is_cut = pc.ends_with(columns.in_arrow(values.items), CUT_MARK)
        shared = columns.in_arrow(values.firsts().items).value_counts().field("counts").to_numpy()
        self.figures: dict[str, Any] = {
            "rows": rows,
            "empty": size - rows,
            "coverage": rows / max(size, 1),
            "values": len(lengths),
            "median_length": float(np.median(lengths)) if len(lengths) else 0.0,
            "max_length": int(lengths.max(initial=0)),
            "truncated": int(columns.as_mask(is_cut).sum()),
            "repeated": int(shared[shared > 1].sum()),
        }


class Summary:
    """The result of `df.rb.summary()`.

    `to_frame()` has the figures of each field, and `repeated` its values that several rows share.
    `empty_in(field)` gives the rows that lack a field, and `empty_rows` those that lack them all.
    `failed_by_cause`, `no_text_by_cause` and `rejected_by_step` count rows. So does `by_value`,
    for the content type and for fields such as the source of the title. `unread_by_cause` counts
    the parts that `Parse` has not read.

    >>> frame = pd.DataFrame({"content": ["<h1>Dues rise</h1>", "Dues rise", ""]})
    >>> titling = rb.TitleGenerator(to_field="title", source_to_field="source")
    >>> summary = frame.rb.enrich(titling).rb.summary()
    >>> summary.repeated["title"], len(summary.empty_in("title"))
    ({'Dues rise': 2}, 1)
    >>> summary.by_value["source"]
    {'h1': 1, 'generated': 1}
    """

    def __init__(self, frame: pd.DataFrame, source: TableInput, names: Sequence[str]) -> None:
        fields = Batch(source).fields

        def values(name: str) -> Values:
            source.column(name, "fields")
            return fields.values(name)

        self._frame, self.size = frame.copy(deep=False), len(frame)
        texts = names or [
            name for name in fields.names() if name not in _NO_FINDINGS and fields.has_text(name)
        ]
        names = names or [name for name in texts if name not in _SELDOM_STATED]
        self._has_fields = bool(names) or any(name in frame for name in _OUTCOMES)
        self._fields = {name: _Field(values(name), self.size) for name in names}
        self.repeated = {name: field.repeated for name, field in self._fields.items()}
        self.failed_by_cause, self.no_text_by_cause, self.rejected_by_step = (
            _counts(values(name)) if name in frame else {} for name in _OUTCOMES
        )
        unread = columns.in_python(values(UNREAD).items) if UNREAD in frame else []
        self.unread_by_cause = dict(Counter(map(unread_cause, unread)).most_common())
        self.failed = sum(self.failed_by_cause.values())
        labelled = [name for name in texts if _are_labels(values(name))]
        if self._has_fields and CONTENT_TYPE in frame:
            labelled.append(CONTENT_TYPE)
        self.by_value = {name: _counts(values(name)) for name in labelled}

    @property
    def empty_rows(self) -> pd.DataFrame:
        """The rows in which no field has a value."""
        has_any = np.zeros(self.size, dtype=bool)
        for field in self._fields.values():
            has_any |= field.filled
        return self._frame[~has_any]

    def empty_in(self, field: str) -> pd.DataFrame:
        """The rows in which `field` has no value, or only blank ones."""
        check_choice("field", field, *self._fields)
        return self._frame[~self._fields[field].filled]

    def to_frame(self) -> pd.DataFrame:
        """One row a field."""
        figures = {name: field.figures for name, field in self._fields.items()}
        return pd.DataFrame.from_dict(figures, orient="index")

    def _note(self) -> str:
        parts = [markup.counted(self.size, "row"), f"{self.failed:,} failed"]
        if no_text := sum(self.no_text_by_cause.values()):
            parts.append(f"{no_text:,} without text")
        if unread := sum(self.unread_by_cause.values()):
            parts.append(f"{markup.counted(unread, 'part')} not read")
        if rejected := sum(self.rejected_by_step.values()):
            parts.append(f"{rejected:,} rejected")
        return ", ".join(parts)

    def _tallies(self) -> list[tuple[str, dict[str, int], str]]:
        """Each with its heading and its colour."""
        tallies = [
            ("Failed, by cause", self.failed_by_cause, markup.RED),
            ("Without text, by cause", self.no_text_by_cause, markup.AMBER),
            ("Parts not read, by cause", self.unread_by_cause, markup.AMBER),
            ("Rejected, by step", self.rejected_by_step, markup.GREY),
            *((f"Rows by {name}", counts, markup.BLUE) for name, counts in self.by_value.items()),
        ]
        return [tally for tally in tallies if tally[1]]

    def __repr__(self) -> str:
        if not self._has_fields:
            return NO_FIELDS
        lines = [self._note()]
        if self._fields:
            # Rounded, the coverage would hide a few empty rows among many.
            lines.append(self.to_frame().drop(columns="coverage").to_string())
        for heading, counts, _ in self._tallies():
            common = list(counts.items())[: markup.MAX_TALLIED]
            lines += [heading, *(f"{count:8,}  {name[:200]}" for name, count in common)]
            if others := len(counts) - len(common):
                lines.append(f"  and {markup.counted(others, 'other')}")
        return printable("\n".join(lines))

    def _repr_html_(self) -> str:
        if not self._has_fields:
            return markup.card("Summary", markup.text(NO_FIELDS), note="no fields")
        fields = markup.entries(
            (f"<b>{markup.text(name)}</b>", self._field_html(field))
            for name, field in self._fields.items()
        )
        tallies = (
            markup.tally(heading, counts, self.size, colour)
            for heading, counts, colour in self._tallies()
        )
        return markup.card("Summary", fields, markup.side_by_side(*tallies), note=self._note())

    def _field_html(self, field: _Field) -> str:
        figures = field.figures
        filled = f"{figures['rows']:,} of {markup.counted(self.size, 'row')}"
        lines = [f"{markup.bar(figures['coverage'], markup.GREEN)} {filled}"]
        if figures["empty"]:
            lines.append(f"{figures['empty']:,} empty: {self._names_of(~field.filled)}")
        if figures["truncated"]:
            lines.append(f"{figures['truncated']:,} truncated")
        if figures["repeated"]:
            common = [f"{count:,} × {value[:60]}" for value, count in field.repeated.items()]
            chips = markup.chips(common[:2], markup.AMBER)
            lines.append(f"{figures['repeated']:,} repeated, most often {chips}")
        plot = ""
        if figures["values"]:
            plot = histogram(field.lengths) + markup.faint(
                f"{markup.counted(figures['values'], 'value')}, median length "
                f"{figures['median_length']:,.0f}, longest {figures['max_length']:,}"
            )
        return markup.side_by_side("".join(map(markup.line, lines)), plot)

    def _names_of(self, rows: Any) -> str:
        numbers = np.flatnonzero(rows)
        first = self._frame.iloc[numbers[:SHOWN_ROWS]]
        references = first["reference"] if "reference" in first else [None] * len(first)
        names = [
            reference if isinstance(reference, str) else f"row {label}"
            for label, reference in zip(first.index, references, strict=True)
        ]
        hidden = len(numbers) - len(names)
        more = markup.faint(f" and {hidden:,} more") if hidden else ""
        return markup.chips(names, markup.RED) + more
