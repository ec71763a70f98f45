"""The core's reading of text, for columns and for the pieces of other formats."""

from functools import cache

from .. import _native
from .parsed import Parsed, Request


@cache
def reading_text(request: Request, is_file: bool) -> _native.Kernel:
    return _native.Kernel.read_text(request, is_file)


@cache
def reading_bytes(request: Request) -> _native.Kernel:
    return _native.Kernel.read_bytes(request)


def read_as(content_type: str, text: str) -> Parsed:
    """All that a reader would read of a page, or what Markdown states."""
    whole = text.encode(errors="replace").decode()
    kernel = reading_text(Request(main_content=False), False)
    return Parsed(**kernel.one(whole, hints=[None, content_type]))
