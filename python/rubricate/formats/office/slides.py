"""PowerPoint files, new and old."""

from collections.abc import Iterator
from typing import Any

from ...base.errors import RubricateError
from ..parsed import Parsed, Request
from .headline import Line, completed, line_of, titles_of_slide
from .libraries import document_model, sections
from .package import Package
from .properties import core_properties, summary
from .text import paragraphs_of

_DEFAULT_HALF_POINTS = 36


def read_slides(data: bytes, request: Request) -> Parsed:
    package = Package(data)
    return _read(package.zipped(), "pptx", core_properties(package), package.has_pictures)


def read_old_slides(data: bytes, request: Request) -> Parsed:
    return _read(data, "ppt", summary(data), has_pictures=False)


def _read(data: bytes, suffix: str, properties: Parsed, has_pictures: bool) -> Parsed:
    document = document_model(data, suffix)
    paragraphs = paragraphs_of(document)
    try:
        slides = (list(_lines(slide.get("elements", []))) for slide in sections(data, suffix))
        first = next(filter(None, slides), [])
    except RubricateError:  # The stricter library costs a file no more than its exact title.
        first = [Line(text) for text in paragraphs[:1]]
    titles = titles_of_slide(first, properties)
    return completed(properties, paragraphs, titles, has_pictures or bool(document.assets))


def _lines(elements: list[dict[str, Any]]) -> Iterator[Line]:
    for element in elements:
        if element["type"] == "text_box":
            yield from _lines(element.get("content", []))
        elif element["type"] in ("heading", "paragraph"):
            runs = (
                (run.get("text", " "), run.get("font_size_half_pt", _DEFAULT_HALF_POINTS))
                for run in element.get("content", [])
            )
            line = line_of(runs, "title" if element["type"] == "heading" else "body")
            if line.text:
                yield line
