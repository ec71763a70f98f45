"""How an enrichment went."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from ..base import markup
from ..data import columns
from ..data.batch import CONTENT_TYPE, ERROR, Batch
from ..data.inputs import TableInput
from ..ops.title import CUT_MARK

BINS = 16


class Summary:
    """The result of `df.rb.summary()`.

    `to_frame()` has the figures of each field, `repeated` its values that several rows share, and
    `empty_rows` the rows in which no field has a value.

    >>> frame = pd.DataFrame({"content": ["Dues rise.", "Dues rise.", ""]})
    >>> summary = frame.rb.enrich(rb.TitleGenerator(to_field="title")).rb.summary()
    >>> summary.repeated, len(summary.empty_rows)
    ({'title': {'Dues rise.': 2}}, 1)
    """

    def __init__(self, frame: pd.DataFrame, source: TableInput, names: Sequence[str]) -> None:
        batch = Batch(source)
        if not names:
            others = (
                name
                for name in frame
                if name not in ("content", "reference", "text", CONTENT_TYPE, ERROR)
            )
            names = [
                name for name in others if isinstance(name, str) and batch.fields.has_text(name)
            ]
        self.size = len(frame)
        self.failed = int(frame[ERROR].notna().sum()) if ERROR in frame else 0
        self.repeated: dict[str, dict[str, int]] = {}
        self._figures: dict[str, dict[str, Any]] = {}
        self._histograms: dict[str, Any] = {}
        anything = np.zeros(len(frame), dtype=bool)
        for name in names:
            source.column(name, "fields")
            values = batch.fields.field(name).values
            strings = columns.in_arrow(values.strings)
            filled = values.filled(len(frame))
            anything |= filled
            lengths = pc.utf8_length(strings).to_numpy()
            # A value is repeated if it leads in several rows.
            counts = columns.in_arrow(values.firsts().strings).value_counts()
            counts = counts.filter(pc.greater(counts.field("counts"), 1))
            common = counts.sort("descending", by="counts")[:20].to_pylist()
            self.repeated[name] = {entry["values"]: entry["counts"] for entry in common}
            self._histograms[name] = np.histogram(
                lengths, BINS, (0, max(lengths.max(initial=1), 1))
            )[0]
            self._figures[name] = {
                "rows": int(filled.sum()),
                "coverage": filled.sum() / max(len(frame), 1),
                "values": len(lengths),
                "median_length": float(np.median(lengths)) if len(lengths) else 0.0,
                "max_length": int(lengths.max(initial=0)),
                "truncated": int(columns.as_mask(pc.ends_with(strings, CUT_MARK)).sum()),
                "repeated": pc.sum(counts.field("counts")).as_py() or 0,
            }
        self.empty_rows = frame[~anything]

    def to_frame(self) -> pd.DataFrame:
        """One row a field."""
        return pd.DataFrame.from_dict(self._figures, orient="index")

    def _note(self) -> str:
        return f"{self.size:,} rows, {len(self.empty_rows):,} got nothing, {self.failed:,} failed"

    def __repr__(self) -> str:
        return f"{self._note()}\n{self.to_frame().round(3).to_string()}"

    def _repr_html_(self) -> str:
        rows = [
            [
                f"<b>{markup.text(name)}</b>",
                f"{markup.bar(figures['coverage'], markup.GREEN)} {figures['coverage']:.0%}",
                f"{figures['values']:,}",
                _histogram(self._histograms[name])
                + markup.faint(
                    f"median {figures['median_length']:,.0f}, max {figures['max_length']:,}"
                ),
                f"{figures['truncated']:,}",
                f"{figures['repeated']:,} "
                + markup.chips(
                    [f"{count}× {value[:60]}" for value, count in self.repeated[name].items()][:2],
                    markup.AMBER,
                ),
            ]
            for name, figures in self._figures.items()
        ]
        empty = self.empty_rows.head(8)
        labels = empty.get("reference", empty.index)
        nothing = ""
        if len(empty):
            chips = markup.chips([str(label) for label in labels], markup.RED)
            nothing = markup.faint("Rows that got nothing: ") + chips
        header = ["field", "coverage", "values", "lengths", "truncated", "repeated"]
        return markup.card("Summary", markup.table(rows, header), nothing, note=self._note())


def _histogram(counts: Any) -> str:
    heights = np.ceil(26 * counts / max(counts.max(), 1))
    bars = "".join(
        "<div "
        f'style="width:6px;margin-right:1px;height:{height:.0f}px;'
        f'background-color:rgba({markup.BLUE},.85)"></div>'
        for height in heights
    )
    style = f"display:flex;align-items:flex-end;height:26px;width:{7 * BINS}px"
    return f'<div style="{style};border-bottom:{markup.LINE}">{bars}</div>'
