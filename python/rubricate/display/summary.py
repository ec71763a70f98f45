"""How an enrichment went."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from ..base import markup
from ..base.errors import check_choice
from ..base.terminal import printable
from ..data import columns, kinds
from ..data.batch import CONTENT_TYPE, ERROR, NO_TEXT, REJECTED, UNREAD, Batch, unread_cause
from ..data.changes import OTHER_FIELDS
from ..data.columns import Mask
from ..data.inputs import TableInput
from ..data.spelling import spell
from ..data.values import Values
from .figures import FieldFigures, are_labels, counts_of, rows_where
from .histogram import histogram
from .marked import one_line
from .rows import call_html, names_of, rows_html

SHOWN_ROWS = 2
NO_FIELDS = (
    "This frame has no field to summarise. Call df.rb.enrich(pipeline) and keep its result, "
    'or name the columns: df.rb.summary(["title"]).'
)
_OUTCOMES = (ERROR, NO_TEXT, REJECTED)
_NO_FINDINGS = ("content", "reference", "text", CONTENT_TYPE, OTHER_FIELDS, UNREAD, *_OUTCOMES)
_SELDOM_STATED = ("dc:description", "dc:creator", "dc:date", "dc:language")
"""An empty one is no finding to worry about."""
_PARSERS_PREFIXES = ("dc:", "message.", "rubricate.")
_OFFICE_TYPES = {
    **kinds.WORD_TYPES,
    **kinds.SLIDES_TYPES,
    **kinds.SHEETS_TYPES,
    **kinds.OPEN_TEXT_TYPES,
    **kinds.OPEN_SLIDES_TYPES,
    **kinds.OPEN_SHEETS_TYPES,
    "doc": kinds.OLD_WORD,
    "ppt": kinds.OLD_SLIDES,
    "xls": kinds.OLD_SHEETS,
    "msg": kinds.OUTLOOK,
}
_SHORT_NAMES = {content_type: suffix for suffix, content_type in _OFFICE_TYPES.items()}


def _is_parsers(field: str) -> bool:
    return field.startswith(_PARSERS_PREFIXES)


def _short(value: str) -> str:
    return _SHORT_NAMES.get(value) or one_line(value, 200)


class _Tally(NamedTuple):
    heading: str
    field: str
    counts: dict[str, int]
    colour: str


class Summary:
    """The result of `df.rb.summary()`.

    `to_frame()` has the figures of each field, and `repeated` its values that several rows share.
    `empty_in`, `truncated_in`, `repeated_in` and `rows_with` give the rows behind a count, and
    `empty_rows` those that lack every field.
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
            if name not in self._values:
                self._values[name] = fields.values(name)
            return self._values[name]

        self._values: dict[str, Values] = {}
        self._frame, self.size = frame.copy(deep=False), len(frame)
        found = (name for name in fields.names() if name not in _NO_FINDINGS)
        texts = names or sorted(filter(fields.has_text, found), key=_is_parsers)
        names = names or [name for name in texts if name not in _SELDOM_STATED]
        self._has_fields = bool(names) or any(name in frame for name in _OUTCOMES)
        self._fields = {name: FieldFigures(values(name), self.size) for name in names}
        self.repeated = {name: field.repeated for name, field in self._fields.items()}
        self.failed_by_cause, self.no_text_by_cause, self.rejected_by_step = (
            counts_of(values(name)) if name in frame else {} for name in _OUTCOMES
        )
        self.unread_by_cause: dict[str, int] = {}
        if UNREAD in frame:
            rows, parts = values(UNREAD)
            causes = list(map(unread_cause, columns.in_python(parts)))
            self._values[UNREAD] = Values(rows, causes)
            self.unread_by_cause = dict(Counter(causes).most_common())
        self.failed = sum(self.failed_by_cause.values())
        labelled = [name for name in texts if are_labels(values(name))]
        if self._has_fields and CONTENT_TYPE in frame:
            labelled.append(CONTENT_TYPE)
        self.by_value = {name: counts_of(values(name)) for name in labelled}

    @property
    def empty_rows(self) -> pd.DataFrame:
        """The rows in which no field has a value."""
        has_any = np.zeros(self.size, dtype=bool)
        for field in self._fields.values():
            has_any |= field.filled
        return self._frame[~has_any]

    def empty_in(self, field: str) -> pd.DataFrame:
        """The rows in which `field` has no value, or only blank ones."""
        return self._frame[~self._field(field).filled]

    def truncated_in(self, field: str) -> pd.DataFrame:
        """The rows in which a value of `field` ends in "[...]"."""
        return self._frame[self._field(field).truncated]

    def repeated_in(self, field: str) -> pd.DataFrame:
        """The rows that share their first value of `field` with another."""
        return self._frame[self._field(field).shared]

    def rows_with(self, field: str, value: object = None) -> pd.DataFrame:
        """The rows whose first value of `field` is `value`, or else that have any. For
        `rubricate.unread`, the rows that have a part with this cause."""
        check_choice("field", field, *self._values)
        return self._frame[self._having(field, None if value is None else spell(value))]

    def _field(self, name: str) -> FieldFigures:
        check_choice("field", name, *self._fields)
        return self._fields[name]

    def _having(self, field: str, value: str | None) -> Mask:
        values = self._values[field]
        if value is None:
            return values.worded(self.size)
        if field == CONTENT_TYPE:
            value = _OFFICE_TYPES.get(value, value)
        values = values if field == UNREAD else values.firsts()
        return rows_where(values, pc.equal(columns.in_arrow(values.items), value), self.size)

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

    def _tallies(self) -> list[_Tally]:
        tallies = [
            _Tally("Failed, by cause", ERROR, self.failed_by_cause, markup.RED),
            _Tally("Without text, by cause", NO_TEXT, self.no_text_by_cause, markup.AMBER),
            _Tally("Parts not read, by cause", UNREAD, self.unread_by_cause, markup.AMBER),
            _Tally("Rejected, by step", REJECTED, self.rejected_by_step, markup.GREY),
            *(
                _Tally(f"Rows by {name}", name, counts, markup.BLUE)
                for name, counts in self.by_value.items()
            ),
        ]
        return [tally for tally in tallies if tally.counts]

    def __repr__(self) -> str:
        if not self._has_fields:
            return NO_FIELDS
        lines = [self._note()]
        if self._fields:
            # Rounded, the coverage would hide a few empty rows among many.
            lines.append(self.to_frame().drop(columns="coverage").to_string())
        for heading, _, counts, _ in self._tallies():
            common = list(counts.items())[: markup.MAX_TALLIED]
            lines += [heading, *(f"{count:8,}  {_short(name)}" for name, count in common)]
            if others := len(counts) - len(common):
                lines.append(f"  and {markup.counted(others, 'other')}")
        return printable("\n".join(lines))

    def _repr_html_(self) -> str:
        if not self._has_fields:
            return markup.card("Summary", markup.text(NO_FIELDS), note="no fields")
        fields = markup.entries((_name_html(name), self._field_html(name)) for name in self._fields)
        tallies = (
            markup.tally(heading, counts, self.size, colour, partial(self._value_html, field))
            for heading, field, counts, colour in self._tallies()
        )
        return markup.card("Summary", fields, markup.side_by_side(*tallies), note=self._note())

    def _field_html(self, name: str) -> str:
        field = self._fields[name]
        figures, plot = field.figures, ""
        if figures["values"]:
            plot = histogram(field.lengths) + markup.faint(
                f"{markup.counted(figures['values'], 'value')}, median length "
                f"{figures['median_length']:,.0f}, longest {figures['max_length']:,}"
            )
        return markup.side_by_side("".join(map(markup.line, self._counts_html(name))), plot)

    def _counts_html(self, name: str) -> Iterator[str]:
        """Each opens to its rows."""
        field = self._fields[name]
        figures = field.figures
        filled = f"{figures['rows']:,} of {markup.counted(self.size, 'row')}"
        filled = f"{markup.bar(figures['coverage'], markup.GREEN)} {filled}"
        yield markup.opening(filled, self._rows_html(field.filled, f"rows_with({name!r})", name))
        if count := figures["empty"]:
            empty = f"{count:,} empty"
            # Many a sound file states no title of its own.
            if not _is_parsers(name):
                first = np.flatnonzero(~field.filled)[:SHOWN_ROWS]
                more = " …" if count > len(first) else ""
                empty += f": {markup.chips(names_of(self._frame, first), markup.RED)}{more}"
            yield markup.opening(empty, self._rows_html(~field.filled, f"empty_in({name!r})"))
        if count := figures["truncated"]:
            rows = self._rows_html(field.truncated, f"truncated_in({name!r})", name)
            yield markup.opening(f"{count:,} truncated", rows)
        if figures["repeated"] and name not in self.by_value:
            yield self._repeated_html(name)

    def _repeated_html(self, name: str) -> str:
        field = self._fields[name]
        commonest, count = next(iter(field.repeated.items()))
        colour = markup.GREY if _is_parsers(name) else markup.AMBER
        chip = markup.chip(f"{count:,} × {one_line(commonest, 60)}", colour)
        html_of = partial(self._value_html, name)
        values = markup.tally("The commonest", field.repeated, self.size, markup.AMBER, html_of)
        return markup.opening(
            f"{field.figures['repeated']:,} repeated, most often {chip}",
            values + call_html(f"repeated_in({name!r})", field.figures["repeated"]),
        )

    def _value_html(self, field: str, value: str) -> str:
        named = _SHORT_NAMES.get(value, value) if field == CONTENT_TYPE else value
        rows = self._rows_html(self._having(field, value), f"rows_with({field!r}, {named!r})")
        return markup.opening(markup.text(_short(value)), rows)

    def _rows_html(self, rows: Mask, call: str, field: str | None = None) -> str:
        return rows_html(self._frame, rows, call, None if field is None else self._values[field])


def _name_html(field: str) -> str:
    note = f"<br>{markup.faint('from the parser')}" if _is_parsers(field) else ""
    return f"<b>{markup.text(field)}</b>{note}"
