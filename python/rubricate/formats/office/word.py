"""Word files: .docx, with macros, as templates, and in the strict form."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from ..parsed import Parsed, Request
from .headline import Line, Role, completed, line_of, role_of, titles_of_text
from .libraries import TooLarge, bare_text, document_model
from .package import Package, attribute, walk, without_elements
from .properties import core_properties
from .text import paragraphs_of, tidied, with_margins

_STORIES = r"word/(?:document|footnotes|endnotes|header|footer)\d*\.xml"
_NOT_SHOWN = frozenset({"del", "moveFrom", "Fallback", "pPr"})
"""A `Fallback` repeats a text box for old programs."""
_SPACES = frozenset({"tab", "ptab", "br", "cr"})
_DEFAULT_HALF_POINTS = 20
_MAX_BASES = 20
_OUTLINE_LEVELS = frozenset("012345678")
_TOO_DEEP = "max_xml_depth"


def read_word(data: bytes, request: Request) -> Parsed:
    package = Package(data)
    package.change(_STORIES, _simplified)
    styles = _Styles(package.xml("word/styles.xml"))
    margins = [*package.names(r"word/header\d*\.xml"), *package.names(r"word/footer\d*\.xml")]
    additions = (line.text for name in margins for line in _lines(package.xml(name), styles))
    paragraphs = with_margins(_body(package.zipped()), additions, request)
    properties = core_properties(package)
    main = next(iter(package.names(r"word/document\d*\.xml")), "")
    titles = titles_of_text(_lines(package.xml(main), styles), properties)
    return completed(properties, paragraphs, titles, package.has_pictures)


def _body(data: bytes) -> list[str]:
    try:
        return paragraphs_of(document_model(data, "docx"))
    except TooLarge as error:
        if _TOO_DEEP in str(error):
            raise
    # anydoc's tree ends at about a thousand pages.
    return tidied(bare_text(data, "docx")).splitlines()


def _simplified(xml: bytes) -> bytes:
    """With plain runs for what the libraries drop: words under ruby, and non-breaking hyphens."""
    if b"<w:ruby>" in xml:
        xml = without_elements(without_elements(xml, b"w:rt"), b"w:rubyPr")
        xml = re.sub(rb"<w:ruby>\s*(?:<w:rubyPr/>\s*)?<w:rubyBase>", b"</w:r>", xml)
        xml = re.sub(rb"</w:rubyBase>\s*</w:ruby>", b"<w:r>", xml)
    return re.sub(rb"<w:noBreakHyphen\s*/>", b"<w:t>-</w:t>", xml)


class _Styles:
    def __init__(self, root: Element) -> None:
        self._by_id = {style.get("styleId"): style for style in root.iterfind("style")}
        usual = root.find("style[@type='paragraph'][@default='1']")
        self.usual = "" if usual is None else usual.get("styleId", "")
        self.default_size = _size(root.find("docDefaults/rPrDefault")) or _DEFAULT_HALF_POINTS

    def _with_bases(self, name: str) -> Iterator[Element]:
        for _ in range(_MAX_BASES):
            if (style := self._by_id.get(name)) is None:
                return
            yield style
            name = attribute(style, "basedOn", "val")

    def size(self, name: str) -> int:
        return next(filter(None, map(_size, self._with_bases(name))), 0)

    def role(self, name: str) -> Role:
        for style in self._with_bases(name):
            shown = attribute(style, "name", "val")
            if (role := role_of(shown)) != "body" or shown.lower() == "subtitle":
                return role
            # The heading of a table of contents is based on Heading 1, but has no level.
            if level := attribute(style, "pPr/outlineLvl", "val"):
                return "heading" if level in _OUTLINE_LEVELS else "body"
        return role_of(name)


def _size(element: Element | None) -> int:
    half_points = "" if element is None else attribute(element, "rPr/sz", "val")
    return int(half_points) if re.fullmatch(r"[0-9]{1,4}", half_points) else 0


def _lines(root: Element, styles: _Styles) -> Iterator[Line]:
    for paragraph in walk(root, _NOT_SHOWN):
        if paragraph.tag == "p":
            style = attribute(paragraph, "pPr/pStyle", "val") or styles.usual
            yield line_of(_runs(paragraph, style, styles), styles.role(style))


def _runs(paragraph: Element, style: str, styles: _Styles) -> Iterator[tuple[str, float]]:
    inherited = styles.size(style) or styles.default_size
    for run in walk(paragraph, _NOT_SHOWN | {"r", "p"}):
        if run.tag == "r":
            size = _size(run) or styles.size(attribute(run, "rPr/rStyle", "val")) or inherited
            for part in run:
                if part.tag == "t" or part.tag in _SPACES:
                    yield (part.text or "" if part.tag == "t" else " "), size
