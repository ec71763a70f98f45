"""What a summary counts in one field."""

from typing import Any

import numpy as np
import pyarrow.compute as pc

from ..data import columns
from ..data.columns import Mask
from ..data.values import Values
from ..ops.title import CUT_MARK

MAX_REPEATED = 20
MAX_LABELS, LONGEST_LABEL = 24, 24
"""A field with so few and so short values sorts rows into kinds, as the source of a title does."""


def counts_of(values: Values, least: int = 1, most: int | None = None) -> dict[str, int]:
    """How many rows each value leads in, commonest first."""
    counts = columns.in_arrow(values.firsts().items).value_counts()
    counts = counts.filter(pc.greater_equal(counts.field("counts"), least))
    common = counts.sort("descending", by="counts")[:most].to_pylist()
    return {entry["values"]: entry["counts"] for entry in common}


def _lengths(values: Values) -> Any:
    return pc.utf8_length(columns.in_arrow(values.items)).to_numpy()


def are_labels(values: Values) -> bool:
    if not len(values.rows) or _lengths(values).max() > LONGEST_LABEL:
        return False
    return len(columns.in_arrow(values.items).unique()) <= MAX_LABELS


def rows_where(values: Values, wanted: Any, size: int) -> Mask:
    return values.keep(columns.as_mask(wanted)).filled(size)


class FieldFigures:
    def __init__(self, values: Values, size: int) -> None:
        self.lengths = lengths = _lengths(values)
        self.filled = values.worded(size)
        self.repeated = counts_of(values, least=2, most=MAX_REPEATED)
        rows = int(self.filled.sum())
        is_cut = pc.ends_with(columns.in_arrow(values.items), CUT_MARK)
        self.truncated = rows_where(values, is_cut, size)
        firsts = values.firsts()
        codes = columns.whole(columns.in_arrow(firsts.items)).dictionary_encode().indices.to_numpy()
        self.shared = firsts.keep(np.bincount(codes)[codes] > 1).filled(size)
        self.figures: dict[str, Any] = {
            "rows": rows,
            "empty": size - rows,
            "coverage": rows / max(size, 1),
            "values": len(lengths),
            "median_length": float(np.median(lengths)) if len(lengths) else 0.0,
            "max_length": int(lengths.max(initial=0)),
            "truncated": int(self.truncated.sum()),
            "repeated": int(self.shared.sum()),
        }
