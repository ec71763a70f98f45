"""The core's reading of the kinds of document that are text."""

from functools import cache

from .. import _native
from .requests import Request


@cache
def reading_text(request: Request, is_file: bool) -> _native.Kernel:
    return _native.Kernel.read_text(request, is_file)


@cache
def reading_bytes(request: Request) -> _native.Kernel:
    return _native.Kernel.read_bytes(request)
