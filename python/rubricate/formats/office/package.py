"""The zip archive that a modern office file or an EPUB is."""

import contextlib
import io
import re
import zipfile
from collections.abc import Callable, Collection, Iterator
from typing import Any
from xml.etree.ElementTree import Element, ParseError, XMLPullParser

from ...base.errors import RubricateError
from ...data.containers import BOUNDED_METHODS
from ..parsed import MAX_UNPACKED_BYTES
from .libraries import damaged, encrypted

_PICTURE = re.compile(r"(?i)\.(?:png|jpe?g|gif|bmp|tiff?|[ew]m[fz]|webp|wdp|svm)$")
_WITHOUT_TEXT = re.compile(r"(?i)\.(?:mp[34]|m4[av]|wav|wm[av]|avi|mov|[ot]tf|odttf|woff2?)$")
_HAS_PASSWORD = 1
_MAX_XML_BYTES = 2 << 20
"""Of one part, when it is read for a title, metadata or a page header."""


class Package:
    """The parts that may hold text.

    The libraries get a new archive of these, so a zip directory that lies about sizes never
    reaches them.
    """

    def __init__(self, data: bytes) -> None:
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                self.parts = dict(_unpacked(archive))
                pictures = filter(_PICTURE.search, archive.namelist())
        except (RubricateError, MemoryError):
            raise
        except Exception as error:  # From zipfile and zlib, with no common base.
            raise damaged(error) from None
        self.has_pictures = any("thumbnail" not in name.lower() for name in pictures)

    def names(self, pattern: str) -> list[str]:
        return sorted(filter(re.compile(pattern).fullmatch, self.parts))

    def change(self, names: str, changed: Callable[[bytes], bytes]) -> None:
        for name in self.names(names):
            self.parts[name] = changed(self.parts[name])

    def zipped(self) -> bytes:
        with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
            for name, part in self.parts.items():
                archive.writestr(name, part)
        return file.getvalue()

    def xml(self, name: str) -> Element:
        """The start of a part, as far as it is sound, with no namespaces in its names."""
        start = self.parts.get(name, b"")[:_MAX_XML_BYTES]
        parser: Any = XMLPullParser(["start"])
        elements: list[Element] = []
        if b"<!ENTITY" not in start.replace(b"\0", b""):
            # The last two are for an encoding that the parser lacks.
            with contextlib.suppress(ParseError, LookupError, ValueError):
                parser.feed(start)
                for _, element in parser.read_events():
                    element.tag = _local(element.tag)
                    element.attrib = {_local(key): value for key, value in element.items()}
                    elements.append(element)
        return elements[0] if elements else Element("missing")


def _unpacked(archive: zipfile.ZipFile) -> Iterator[tuple[str, bytes]]:
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise RubricateError(f"the file unpacks to over {MAX_UNPACKED_BYTES >> 20} MB; split it")
    for member in archive.infolist():
        name = member.filename.replace("\\", "/")
        if member.flag_bits & _HAS_PASSWORD:
            raise encrypted()
        if member.is_dir() or _PICTURE.search(name) or _WITHOUT_TEXT.search(name):
            continue
        if member.compress_type not in BOUNDED_METHODS:
            raise damaged(f"{name} is packed in a way that office programs do not read")
        with archive.open(member) as part:
            # Without a size, zipfile unpacks far more than the directory states before it stops.
            yield name, part.read(member.file_size)


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def walk(root: Element, closed: Collection[str]) -> Iterator[Element]:
    """The elements below `root` in order, but not those inside one whose tag is `closed`."""
    stack = list(reversed(root))
    while stack:
        yield (element := stack.pop())
        if element.tag not in closed:
            stack.extend(reversed(element))


def attribute(element: Element, path: str, name: str) -> str:
    found = element.find(path)
    return "" if found is None else found.get(name, "")


def without_elements(xml: bytes, name: bytes) -> bytes:
    """Without the elements of this name, which hold none of their kind."""
    start = rb"<%s(?:\s[^<>]*)?(?<!/)>" % name
    return re.sub(rb"(?s)%s(?:(?!</?%s[\s>]).)*+</%s>" % (start, name, name), b"", xml)
