"""The rows behind a count."""

import numpy as np
import pandas as pd

from ..base import markup
from ..data import columns
from ..data.columns import Mask, Positions
from ..data.values import Values

LISTED_ROWS = 25


def names_of(frame: pd.DataFrame, positions: Positions) -> list[str]:
    """A row's reference, or else its label."""
    has_references = "reference" in frame
    references = frame["reference"].iloc[positions] if has_references else [None] * len(positions)
    return [
        reference if isinstance(reference, str) else f"row {label}"
        for label, reference in zip(frame.index[positions], references, strict=True)
    ]


def rows_html(frame: pd.DataFrame, rows: Mask, call: str, values: Values | None) -> str:
    """The first rows, each with its first of any `values`, and the call that gives them all."""
    positions = np.flatnonzero(rows)
    first = positions[:LISTED_ROWS]
    lines = list(map(markup.text, names_of(frame, first)))
    if values is not None:
        texts = columns.in_python(values.keep(np.isin(values.rows, first)).firsts().items)
        lines = [f"{line}<br>{markup.faint(text)}" for line, text in zip(lines, texts, strict=True)]
    return markup.scrolling("".join(map(markup.line, lines)), 240) + call_html(call, len(positions))


def call_html(call: str, count: int) -> str:
    gives = markup.faint(f"gives {markup.counted(count, 'row')}")
    return markup.line(f"{markup.code(f'.{call}')} {gives}")
