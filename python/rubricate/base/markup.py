"""The pieces of HTML that every display is made of.

Styles are inline, as a saved notebook loses its style sheets. Colours are translucent and text
inherits its own, which suits light and dark themes alike. Arguments named `html` are trusted;
all others are escaped.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from html import escape

AMBER, BLUE, GREEN, RED, GREY = "245,166,35", "66,133,244", "52,168,83", "234,67,53", "128,128,128"
LINE = f"1px solid rgba({GREY},.35)"
BAR_PIXELS = 70
MAX_TALLIED, MAX_OTHERS = 6, 100
"""The rows of a tally that are in sight, and the rows or chips that a click shows."""
MONOSPACE = "font-family:monospace;font-size:95%"
_TAG = re.compile(r"(<[/!?]?[A-Za-z][^<>\n]{0,300}(?:>|$)|&#?[A-Za-z0-9]{1,10};)")


def cut(value: str, limit: int) -> str:
    """Plain text, with a mark where it is cut."""
    return value if len(value) <= limit else value[:limit] + "…"


def text(value: object, limit: int = 300) -> str:
    """`value` as text that neither a browser nor MathJax interprets."""
    pieces = _TAG.split(cut(str(value), limit).encode(errors="replace").decode())
    # Unless it is isolated, `</b>` in right-to-left text shows as `<b/>`.
    shown = "".join(
        f"<bdi>{escape(piece)}</bdi>" if at % 2 else escape(piece)
        for at, piece in enumerate(pieces)
    )
    # MathJax pairs delimiters only within one run of text, so each gets an element of its own.
    return shown.replace("$", "<span>$</span>").replace("\\", "<span>\\</span>")


def counted(count: int, noun: str) -> str:
    """Plain text, for a noun whose plural ends in s."""
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def tint(html: str, colour: str, strength: float = 0.3, *, tip: str = "", style: str = "") -> str:
    title = f' title="{escape(tip)}"' if tip else ""
    look = f"background-color:rgba({colour},{strength:.2f});border-radius:3px;{style}"
    return f'<span{title} style="{look}">{html}</span>'


def faint(value: object) -> str:
    return f'<span style="opacity:.7;font-weight:normal">{text(value)}</span>'


def line(html: str) -> str:
    return f'<div style="margin:3px 0">{html}</div>'


def heading(words: str, note: str = "") -> str:
    """Of a section in a card."""
    return f'<div style="margin-top:8px"><b>{text(words)}</b> {faint(note) if note else ""}</div>'


def code(source: str, limit: int = 2000) -> str:
    """To be copied."""
    look = f"white-space:pre-wrap;{MONOSPACE}"
    return f'<span dir="ltr" style="{look}">{text(source, limit)}</span>'


def label(html: str) -> str:
    """A short cell of a table, which a long one beside it does not squeeze."""
    return f'<div style="width:max-content;max-width:9em">{html}</div>'


def chip(value: str, colour: str = BLUE, strength: float = 0.2) -> str:
    style = "display:inline-block;max-width:100%;box-sizing:border-box;padding:0 5px;margin:1px 0"
    return tint(f"<bdi>{text(value, 160)}</bdi>", colour, strength, style=style)


def chips(values: Sequence[str], colour: str = BLUE, most: int = 8) -> str:
    shown = [chip(value, colour) for value in values[: most + MAX_OTHERS]]
    if len(values) <= most:
        return " ".join(shown)
    if rest := len(values) - len(shown):
        shown.append(faint(f"and {rest:,} more"))
    return " ".join(shown[:most]) + folded(f"{len(values) - most:,} more", " ".join(shown[most:]))


def legend(*html: str) -> str:
    return f'<div style="font-size:90%;margin-top:6px">{" &ensp;".join(html)}</div>'


def bar(share: float, colour: str = BLUE) -> str:
    """It looks empty only at 0, and full only at 1."""
    pixels = round(BAR_PIXELS * max(0, min(share, 1)))
    if 0 < share < 1:
        pixels = max(2, min(pixels, BAR_PIXELS - 2))
    fill = f'<div style="width:{pixels}px;height:9px;background-color:rgba({colour},.85)"></div>'
    track = f"display:inline-block;width:{BAR_PIXELS}px;background-color:rgba({GREY},.2)"
    return f'<div style="{track}">{fill}</div>'


def table(html_rows: Iterable[Sequence[str]], header: Sequence[str] = ()) -> str:
    """Not a `<table>`: Jupyter aligns those right, and an untrusted notebook loses the
    `text-align:start` that would undo it."""
    rows = list(html_rows)
    if not rows:
        return ""
    if header:
        rows.insert(0, [*(label(faint(name)) for name in header[:-1]), faint(header[-1])])
    body = "".join(map(_row, rows))
    return f'<div role="table" style="display:table;width:100%;margin:4px 0">{body}</div>'


def table_of_first(most: int, html_rows: list[list[str]], header: Sequence[str] = ()) -> str:
    """The other rows show on a click."""
    html, others = table(html_rows[:most], header), html_rows[most:]
    return html + folded(counted(len(others), "other"), table(others)) if others else html


def _row(html_cells: Sequence[str]) -> str:
    """The last cell takes the width that the others leave, and no more for a long word."""
    style = f"display:table-cell;vertical-align:top;padding:3px 10px 3px 0;border-bottom:{LINE}"
    *first, last = html_cells
    cell = f'<div role="cell" dir="auto" style="{style}'
    cells = "".join(f'{cell}">{html}</div>' for html in first)
    cells += f'{cell};padding-right:0;width:100%;max-width:0">{last}</div>'
    return f'<div role="row" style="display:table-row">{cells}</div>'


def entries(html_pairs: Iterable[tuple[str, str]]) -> str:
    """Each name with its value beside it, or below it where the card is narrow."""
    return "".join(
        f'<div style="display:flex;flex-wrap:wrap;padding:3px 0;border-top:{LINE}">'
        f'<div style="flex:0 1 13em;min-width:0;margin-right:10px">{name}</div>'
        f'<div dir="auto" style="flex:1 1 18em;min-width:0">{value}</div></div>'
        for name, value in html_pairs
    )


def tally(
    title: str,
    counts: Mapping[str, int],
    total: int,
    colour: str = BLUE,
    html_of: Callable[[str], str] = text,
) -> str:
    """The commonest of `counts`, each as a share of `total`, and the others on a click."""
    if not counts:
        return ""
    common = Counter(counts).most_common(MAX_TALLIED + MAX_OTHERS)
    rows = [
        [bar(count / total, colour), label(f"{count:,}"), html_of(name)] for name, count in common
    ]
    if rarer := len(counts) - len(common):
        rest = sum(counts.values()) - sum(count for _, count in common)
        rows.append([bar(rest / total, GREY), label(f"{rest:,}"), faint(f"{rarer:,} rarer ones")])
    return heading(title) + table_of_first(MAX_TALLIED, rows)


def opening(html_summary: str, html: str) -> str:
    """A line that opens on a click."""
    summary = f'<summary style="cursor:pointer;display:list-item">{html_summary}</summary>'
    return f'<details>{summary}<div style="margin:0 1em">{html}</div></details>'


def folded(summary: str, html: str) -> str:
    return opening(faint(summary), html)


def paragraph(html: str, style: str = "") -> str:
    """With its line breaks, and in the direction of its own script."""
    return f'<div dir="auto" style="white-space:pre-wrap;margin:4px 0;{style}">{html}</div>'


def scrolling(html: str, pixels: int = 420) -> str:
    return f'<div style="max-height:{pixels}px;overflow:auto">{html}</div>'


def passage(html: str) -> str:
    """A document's text. Each paragraph takes the direction of its own script."""
    return scrolling(paragraph(html, "unicode-bidi:plaintext;line-height:1.6"))


def side_by_side(*html: str) -> str:
    """One below the other where the card is narrow."""
    sides = "".join(
        f'<div style="flex:1 1 300px;min-width:0;margin-right:14px">{side}</div>'
        for side in html
        if side
    )
    return f'<div style="display:flex;flex-wrap:wrap">{sides}</div>'


def inert(html: str, style: str = "") -> str:
    """A block that MathJax leaves alone."""
    return f'<div class="rubricate tex2jax_ignore mathjax_ignore" style="{style}">{html}</div>'


def card(title: str, *html: str, note: str = "") -> str:
    top = (
        f'<div style="margin-bottom:4px"><b><bdi>{text(title)}</bdi></b> &ensp;{faint(note)}</div>'
    )
    style = (
        f"border:{LINE};border-radius:6px;padding:8px 12px;line-height:1.5;"
        "width:100%;box-sizing:border-box;"
        # An untrusted notebook keeps only the first of these.
        "overflow-wrap:break-word;overflow-wrap:anywhere"
    )
    return inert(top + "".join(html), style)
