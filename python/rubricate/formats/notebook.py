"""Jupyter notebooks."""

import json
import re
from collections.abc import Iterator
from typing import Any

from ..base.errors import RubricateError
from ..data.decoding import decode
from .core import read_as
from .parsed import Parsed, Request, StatedTitle

_COLOURS = re.compile(r"\x1b\[[0-9;]*m")
_HTML_HEADING = re.compile(r"<h[1-6][\s>]", re.IGNORECASE)


def read_notebook(data: bytes, request: Request) -> Parsed:
    """The text is the cells with their printed output. The main content is the prose alone."""
    try:
        notebook = json.loads(decode(data) or "")
        # Before version 4, the cells were in worksheets.
        sheets = notebook.get("worksheets", [notebook])
        cells = [cell for sheet in sheets for cell in sheet["cells"]]
        prose = [_prose(cell) for cell in cells if cell["cell_type"] in ("markdown", "heading")]
        text = _joined([text for cell in cells for text in _texts(cell)])
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise RubricateError(f"the notebook is damaged ({error!r}); get a new copy") from None
    heading = next(filter(None, map(_heading, prose)), None)
    main = _joined(prose) or text
    parsed = Parsed(text=main if request.main_content else text, title=heading, main_text=main)
    return parsed.stating([StatedTitle(heading or "", "heading", 1)])


def _whole(lines: str | list[str]) -> str:
    return "".join(lines)


def _joined(texts: list[str]) -> str:
    joined = "\n\n".join(text.strip("\n") for text in texts if text.strip())
    return joined.encode(errors="replace").decode()


def _prose(cell: dict[str, Any]) -> str:
    source = _whole(cell["source"])
    return f"# {source}" if cell["cell_type"] == "heading" else source


def _texts(cell: dict[str, Any]) -> Iterator[str]:
    yield _whole(cell.get("source") or cell.get("input") or "")
    for output in cell.get("outputs", ()):
        printed = output.get("text") or output.get("data", {}).get("text/plain") or ""
        yield _COLOURS.sub("", _whole(printed))


def _heading(markdown: str) -> str | None:
    """A cell may be written in HTML, to centre or colour its heading."""
    stated = read_as("text/markdown", markdown).headline
    if stated is None and _HTML_HEADING.search(markdown):
        return read_as("text/html", markdown).headline
    return stated
