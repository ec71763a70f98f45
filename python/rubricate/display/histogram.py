"""A small plot of how long a field's values are."""

import numpy as np
from numpy.typing import NDArray

from ..base import markup

BINS = 20
WIDTH, HEIGHT = 160, 40
"""In pixels."""


def histogram(lengths: NDArray[np.int64]) -> str:
    """Bins hold whole numbers of characters. Each axis has its name and its range."""
    step = int(lengths.max()) // BINS + 1
    counts = np.bincount(lengths // step).tolist()
    top = max(counts)
    bars = "".join(
        f'<div title="{at * step:,} to {(at + 1) * step - 1:,} characters: {count:,}" '
        f'style="flex:1 1 0;margin-left:1px;height:{np.ceil(HEIGHT * count / top):.0f}px;'
        f'background-color:rgba({markup.BLUE},.85)"></div>'
        for at, count in enumerate(counts)
    )
    axis = f"1px solid rgb({markup.GREY})"
    plot = (
        f'<div style="display:flex;align-items:flex-end;height:{HEIGHT}px;'
        f'border-left:{axis};border-bottom:{axis}">{bars}</div>'
    )
    upwards = _axis([f"{top:,}", "values", "0"], f"flex-direction:column;height:{HEIGHT}px")
    across = _axis(["0", "characters", f"{len(counts) * step:,}"], "margin-top:2px")
    return (
        '<div style="display:flex;font-size:80%;line-height:1.1;white-space:nowrap;margin:3px 0">'
        f'<div style="text-align:end;margin-right:4px">{upwards}</div>'
        f'<div style="flex:0 1 {WIDTH}px">{plot}{across}</div></div>'
    )


def _axis(labels: list[str], style: str) -> str:
    spread = f"display:flex;justify-content:space-between;{style}"
    return f'<div style="{spread}">{"".join(map(markup.faint, labels))}</div>'
