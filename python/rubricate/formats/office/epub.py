"""EPUB books."""

from urllib.parse import unquote

from ..parsed import Parsed, Request, StatedTitle
from .headline import LATE_HEADING, completed, titles_of_metadata
from .libraries import document_model, encrypted
from .package import Package, attribute, without_elements
from .properties import dublin_core
from .text import block_text, paragraphs_of

_CHAPTERS = r"(?i).*\.x?html?"


def read_epub(data: bytes, request: Request) -> Parsed:
    package = Package(data)
    # Fonts are listed there too, in books that anyone can read.
    locked = package.xml("META-INF/encryption.xml").iter("CipherReference")
    if {unquote(part.get("URI", "")) for part in locked} & set(package.names(_CHAPTERS)):
        raise encrypted()
    package.change(_CHAPTERS, lambda xml: without_elements(without_elements(xml, b"rt"), b"rp"))
    document = document_model(package.zipped(), "epub")
    index = attribute(package.xml("META-INF/container.xml"), ".//rootfile", "full-path")
    properties = dublin_core(package.xml(index))
    paragraphs = paragraphs_of(document)
    headings = [block_text(block) for block in document.blocks if block.kind == "heading"]
    if properties.title is not None:  # anydoc puts it before the text, as a heading.
        paragraphs, headings = paragraphs[1:], headings[1:]
    titles = [
        *titles_of_metadata(properties, ()),
        *(StatedTitle(text, "heading", LATE_HEADING) for text in headings[:1]),
    ]
    return completed(properties, paragraphs, titles, package.has_pictures)
