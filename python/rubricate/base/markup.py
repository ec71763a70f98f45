"""The pieces of HTML that every display is made of.

Styles are inline, as a saved notebook loses its style sheets. Colours are translucent and text
inherits its own, which suits light and dark themes alike. Arguments named `html` are trusted;
all others are escaped.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from html import escape

AMBER, BLUE, GREEN, RED, GREY = "245,166,35", "66,133,244", "52,168,83", "234,67,53", "128,128,128"
LINE = f"1px solid rgba({GREY},.35)"
BAR_PIXELS = 70
MAX_TALLIED = 6


def text(value: object, limit: int = 300) -> str:
    """`value` as text that neither a browser nor MathJax interprets."""
    shown = str(value)
    shown = shown if len(shown) <= limit else shown[:limit] + "…"
    shown = escape(shown.encode(errors="replace").decode())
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


def label(html: str) -> str:
    """A short cell of a table, which a long one beside it does not squeeze."""
    return f'<div style="width:max-content;max-width:9em">{html}</div>'


def chip(value: str, colour: str = BLUE, strength: float = 0.2) -> str:
    style = "display:inline-block;padding:0 5px;margin:1px 0"
    return tint(f"<bdi>{text(value, 160)}</bdi>", colour, strength, style=style)


def chips(values: Sequence[str], colour: str = BLUE, most: int = 8) -> str:
    shown = [chip(value, colour) for value in values[:most]]
    if hidden := len(values) - len(shown):
        shown.append(faint(f"and {hidden:,} more"))
    return " ".join(shown)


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
    rows = list(html_rows)
    if not rows:
        return ""
    if header:
        rows.insert(0, [*(label(faint(name)) for name in header[:-1]), faint(header[-1])])
    body = "".join(map(_row, rows))
    look = "border-collapse:collapse;table-layout:auto;margin:4px 0;font-size:inherit"
    return f'<table style="{look}">{body}</table>'


def _row(html_cells: Sequence[str]) -> str:
    """The last cell takes the width that the others leave."""
    style = f"text-align:start;vertical-align:top;padding:3px 10px 3px 0;border-bottom:{LINE}"
    *first, last = html_cells
    cells = "".join(f'<td dir="auto" style="{style}">{cell}</td>' for cell in first)
    cells += f'<td dir="auto" style="{style};padding-right:0;width:100%">{last}</td>'
    return f'<tr style="background-color:transparent">{cells}</tr>'


def entries(html_pairs: Iterable[tuple[str, str]]) -> str:
    """Each name with its value beside it, or below it where the card is narrow."""
    return "".join(
        f'<div style="display:flex;flex-wrap:wrap;padding:3px 0;border-top:{LINE}">'
        f'<div style="flex:0 1 13em;min-width:0;margin-right:10px">{name}</div>'
        f'<div dir="auto" style="flex:1 1 18em;min-width:0">{value}</div></div>'
        for name, value in html_pairs
    )


def tally(heading: str, counts: Mapping[str, int], total: int, colour: str = BLUE) -> str:
    """The commonest of `counts`, each as a share of `total`."""
    if not counts:
        return ""
    common = Counter(counts).most_common(MAX_TALLIED)
    rows = [
        [bar(count / total, colour), label(f"{count:,}"), text(name, 200)] for name, count in common
    ]
    if others := len(counts) - len(common):
        rest = sum(counts.values()) - sum(count for _, count in common)
        rows.append([bar(rest / total, GREY), label(f"{rest:,}"), faint(counted(others, "other"))])
    return f'<div style="margin-top:8px"><b>{text(heading)}</b></div>{table(rows)}'


def folded(summary: str, html: str) -> str:
    """Shown on a click."""
    return f'<details><summary style="cursor:pointer">{faint(summary)}</summary>{html}</details>'


def passage(html: str) -> str:
    """A document's text. Each paragraph takes the direction of its own script."""
    style = (
        "white-space:pre-wrap;unicode-bidi:plaintext;text-align:start;"
        "line-height:1.6;max-height:420px;overflow:auto;margin-top:6px"
    )
    return f'<div dir="auto" style="{style}">{html}</div>'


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


def card(heading: str, *html: str, note: str = "") -> str:
    top = (
        f'<div style="margin-bottom:4px"><b><bdi>{text(heading)}</bdi></b> '
        f"&ensp;{faint(note)}</div>"
    )
    style = (
        f"border:{LINE};border-radius:6px;padding:8px 12px;line-height:1.5;"
        "width:100%;box-sizing:border-box;overflow-wrap:anywhere"
    )
    return inert(top + "".join(html), style)
