"""OpenDocument texts, slides and spreadsheets."""

import re
from collections.abc import Iterator
from functools import reduce
from xml.etree.ElementTree import Element

from ..parsed import Parsed, Request
from .headline import Line, Role, completed, line_of, role_of, titles_of_slide, titles_of_text
from .libraries import document_model, encrypted
from .package import Package, attribute, walk, without_elements
from .properties import dublin_core
from .sheets import titles_of_sheet
from .text import paragraphs_of, with_additions, with_margins

_PARAGRAPHS = frozenset({"p", "h"})
_ASIDE = frozenset({"note", "annotation", "tracked-changes", "notes", "index-title", "index-body"})
_NOT_IN_LINE = _ASIDE | _PARAGRAPHS | {"title", "desc"}
_SPACES = frozenset({"s", "tab", "line-break"})
_UNREAD = (b"text:ruby-text", b"office:annotation", b"svg:title", b"svg:desc")
_SHAPES = rb"draw:(?:custom-shape|rect|ellipse|circle|polygon|polyline|path|line|connector|caption)"
_SIZE = re.compile(r"([0-9]{1,4}(?:\.[0-9]+)?)(pt|%)")
_DEFAULT_POINTS = 12
_MAX_BASES = 20


def read_open_text(data: bytes, request: Request) -> Parsed:
    package, paragraphs, properties = _read(data, "odt")
    content, shared = package.xml("content.xml"), package.xml("styles.xml")
    styles = _Styles(shared, content)
    margins = (line.text for page in shared.iter("master-page") for line in _lines(page, styles))
    titles = titles_of_text(_lines(content, styles), properties)
    paragraphs = with_margins(paragraphs, margins, request)
    return completed(properties, paragraphs, titles, package.has_pictures)


def read_open_slides(data: bytes, request: Request) -> Parsed:
    package, paragraphs, properties = _read(data, "odp")
    content = package.xml("content.xml")
    styles = _Styles(package.xml("styles.xml"), content)
    slides = (list(_slide_lines(page, styles)) for page in content.iter("page"))
    titles = titles_of_slide(next(filter(None, slides), []), properties)
    return completed(properties, paragraphs, titles, package.has_pictures)


def read_open_sheets(data: bytes, request: Request) -> Parsed:
    package, paragraphs, properties = _read(data, "ods")
    content = package.xml("content.xml")
    name = attribute(content, "body/spreadsheet/table", "name")
    rows = "\n".join(paragraphs[:3]).removeprefix(f"{name}\n")
    styles = _Styles()
    boxes = (box for box in walk(content, {"frame", "custom-shape"}) if "z-index" in box.attrib)
    paragraphs = with_additions(
        paragraphs, (line.text for box in boxes for line in _lines(box, styles))
    )
    titles = titles_of_sheet(name, rows, properties)
    return completed(properties, paragraphs, titles, package.has_pictures)


def _read(data: bytes, suffix: str) -> tuple[Package, list[str], Parsed]:
    package = Package(data)
    if "encrypted-package" in package.parts:
        raise encrypted()
    package.change(r"content\.xml", _simplified)
    if suffix == "odt":
        package.change(r"content\.xml", _with_shapes_as_boxes)
    paragraphs = paragraphs_of(document_model(package.zipped(), suffix))
    return package, paragraphs, dublin_core(package.xml("meta.xml"))


def _simplified(xml: bytes) -> bytes:
    """Without what anydoc would glue to the words around it."""
    return reduce(without_elements, _UNREAD, xml)


def _with_shapes_as_boxes(xml: bytes) -> bytes:
    """anydoc gives a text box paragraphs of its own, but no other shape in a text."""
    xml = re.sub(rb"<%s(?:\s[^<>]*)?(?<!/)>" % _SHAPES, b"<draw:frame><draw:text-box>", xml)
    return re.sub(rb"</%s>" % _SHAPES, b"</draw:text-box></draw:frame>", xml)


class _Styles:
    def __init__(self, *roots: Element) -> None:
        self._by_name = {style.get("name"): style for root in roots for style in root.iter("style")}

    def _with_bases(self, name: str) -> Iterator[Element]:
        for _ in range(_MAX_BASES):
            if (style := self._by_name.get(name)) is None:
                return
            yield style
            name = style.get("parent-style-name", "")

    def size(self, element: Element, inherited: float) -> float:
        scale = 1.0
        for style in self._with_bases(element.get("style-name", "")):
            if size := _SIZE.fullmatch(attribute(style, "text-properties", "font-size")):
                if size[2] == "pt":
                    return scale * float(size[1])
                scale *= float(size[1]) / 100
        return scale * inherited

    def role(self, paragraph: Element) -> Role:
        own = paragraph.get("style-name", "")
        for name in [own, *(style.get("name", "") for style in self._with_bases(own))]:
            if name == "Subtitle":
                break
            # "Heading" without a level is the base of all large styles.
            if name != "Heading" and (role := role_of(name.replace("_20_", " "))) != "body":
                return role
        return "heading" if paragraph.tag == "h" else "body"


def _lines(root: Element, styles: _Styles, size: float = _DEFAULT_POINTS) -> Iterator[Line]:
    for paragraph in walk(root, _ASIDE):
        if paragraph.tag in _PARAGRAPHS:
            yield line_of(_runs(paragraph, styles, size), styles.role(paragraph))


def _runs(paragraph: Element, styles: _Styles, size: float) -> Iterator[tuple[str, float]]:
    stack: list[tuple[Element | str, float]] = [(paragraph, size)]
    while stack:
        item, size = stack.pop()
        if isinstance(item, str):
            yield item, size
        elif item.tag in _SPACES:
            yield " ", size
        elif item is paragraph or item.tag not in _NOT_IN_LINE:
            size = styles.size(item, size)
            yield item.text or "", size
            for child in reversed(item):
                stack += [(child.tail or "", size), (child, size)]


def _slide_lines(page: Element, styles: _Styles) -> Iterator[Line]:
    shapes = {"frame", "custom-shape", "rect"}
    for shape in walk(page, _ASIDE | shapes):
        if shape.tag in shapes:
            role: Role = "title" if shape.get("class") == "title" else "body"
            lines = _lines(shape, styles, styles.size(shape, _DEFAULT_POINTS))
            yield from (line._replace(role=role) for line in lines if line.text)
