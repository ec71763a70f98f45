"""The pieces of HTML that every display is made of.

Styles are inline, as a saved notebook loses its style sheets. Colours are translucent and text
inherits its own, which suits light and dark themes alike. Arguments named `html` are trusted;
all others are escaped.
"""

from collections.abc import Iterable, Sequence
from html import escape

AMBER, BLUE, GREEN, RED, GREY = "245,166,35", "66,133,244", "52,168,83", "234,67,53", "128,128,128"
LINE = f"1px solid rgba({GREY},.35)"


def text(value: object, limit: int = 300) -> str:
    """`value` as text that neither a browser nor MathJax interprets."""
    shown = str(value)
    shown = shown if len(shown) <= limit else shown[:limit] + "…"
    shown = escape(shown.encode(errors="replace").decode())
    # MathJax pairs delimiters only within one run of text, so each gets an element of its own.
    return shown.replace("$", "<span>$</span>").replace("\\", "<span>\\</span>")


def tint(html: str, colour: str, strength: float = 0.3, *, tip: str = "", style: str = "") -> str:
    title = f' title="{escape(tip)}"' if tip else ""
    look = f"background-color:rgba({colour},{strength:.2f});border-radius:3px;{style}"
    return f'<span{title} style="{look}">{html}</span>'


def faint(value: object) -> str:
    return f'<span style="opacity:.7;font-weight:normal">{text(value)}</span>'


def chips(values: Sequence[str], colour: str = BLUE, most: int = 8) -> str:
    shown = [
        tint(f"<bdi>{text(value, 160)}</bdi>", colour, 0.2, style="padding:1px 5px")
        for value in values[:most]
    ]
    if hidden := len(values) - len(shown):
        shown.append(faint(f"and {hidden:,} more"))
    return " ".join(shown)


def bar(share: float, colour: str = BLUE) -> str:
    fill = (
        "<div "
        f'style="width:{100 * max(0, min(share, 1)):.0f}%;height:9px;'
        f'background-color:rgba({colour},.85)"></div>'
    )
    return (
        "<div "
        f'style="display:inline-block;width:70px;background-color:rgba({GREY},.2)">{fill}</div>'
    )


def table(html_rows: Iterable[Sequence[str]], header: Sequence[str] = ()) -> str:
    style = f"text-align:start;vertical-align:top;padding:3px 10px 3px 0;border-bottom:{LINE}"
    rows = list(html_rows)
    if header:
        rows.insert(0, [faint(name) for name in header])
    body = "".join(
        '<tr style="background-color:transparent">'
        + "".join(f'<td dir="auto" style="{style}">{cell}</td>' for cell in row)
        + "</tr>"
        for row in rows
    )
    return (
        '<table style="border-collapse:collapse;table-layout:auto;margin:4px '
        f'0;font-size:inherit">{body}</table>'
        if rows
        else ""
    )


def passage(html: str) -> str:
    """A document's text. Each paragraph takes the direction of its own script."""
    style = (
        "white-space:pre-wrap;overflow-wrap:anywhere;unicode-bidi:plaintext;text-align:start;"
        "line-height:1.6;max-height:420px;overflow:auto;margin-top:6px"
    )
    return f'<div dir="auto" style="{style}">{html}</div>'


def side_by_side(left_html: str, right_html: str) -> str:
    return (
        '<div style="display:flex;flex-wrap:wrap">'
        f'<div style="flex:3 1 380px;min-width:0;margin-right:18px">{left_html}</div>'
        f'<div style="flex:2 1 280px;min-width:0">{right_html}</div></div>'
    )


def inert(html: str, style: str = "") -> str:
    """A block that MathJax leaves alone."""
    return f'<div class="rubricate tex2jax_ignore mathjax_ignore" style="{style}">{html}</div>'


def card(heading: str, *html: str, note: str = "") -> str:
    top = (
        f'<div style="margin-bottom:4px"><b><bdi>{text(heading)}</bdi></b> '
        f"&ensp;{faint(note)}</div>"
    )
    style = (
        f"border:{LINE};border-radius:6px;padding:10px "
        "14px;line-height:1.5;width:100%;box-sizing:border-box"
    )
    return inert(top + "".join(html), style)
