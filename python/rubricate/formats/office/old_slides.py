"""PowerPoint 97 to 2003."""

from typing import Any

from ..._native import Builder
from ..requests import Reading, Request
from .libraries import slides
from .properties import summary

_DEFAULT_HALF_POINTS = 36
_MAX_HALF_POINTS = 8000
Element = dict[str, Any]


def read_old_slides(data: bytes, request: Request) -> Reading:
    out, has_pictures = Builder(request, summary(data)), False
    for slide in slides(data):
        out.turn_page()
        elements = sorted(slide.get("elements", []), key=lambda own: own["type"] != "heading")
        has_pictures |= any(element["type"] == "image" for element in elements)
        _write(elements, out)
        _write(slide.get("speaker_notes") or [], out, is_note=True)
    out.state_for_slides()
    return Reading.of(out.finish(), has_pictures)


def _write(elements: list[Element], out: Builder, *, is_note: bool = False) -> None:
    for element in elements:
        match element["type"]:
            case "heading" | "paragraph":
                out.begin(1 if element["type"] == "heading" else None, is_quoted=is_note)
                _runs(element, out)
            case "text_box":
                _write(element.get("content", []), out, is_note=is_note)
            case "list":
                _list(element, out, 1, is_note)
            case "table":
                _table(element, out)


def _runs(paragraph: Element, out: Builder) -> None:
    for run in paragraph.get("content", []):
        out.write(
            run.get("text", "\n"),
            bool(run.get("bold")),
            bool(run.get("italic")),
            run.get("vertical_align") == "superscript",
            run.get("hyperlink"),
            min(run.get("font_size_half_pt") or _DEFAULT_HALF_POINTS, _MAX_HALF_POINTS),
        )


def _list(listing: Element, out: Builder, depth: int, is_note: bool) -> None:
    for number, item in enumerate(listing.get("items", []), listing.get("start_number") or 1):
        out.begin(None, depth, f"{number}." if listing.get("ordered") else "", is_note)
        for paragraph in item.get("content", []):
            _runs(paragraph, out)
        if item.get("nested"):
            _list(item["nested"], out, depth + 1, is_note)


def _table(table: Element, out: Builder) -> None:
    number = out.new_table()
    for row, cells in enumerate(table.get("rows", [])):
        column = 0
        for cell in cells.get("cells", []):
            out.set_cell((number, row, column))
            _write(cell.get("content", []), out)
            column += cell.get("col_span", 1)
    out.set_cell(None)
