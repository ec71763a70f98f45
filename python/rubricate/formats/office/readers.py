"""The reader for each type of office file."""

from collections.abc import Callable
from functools import partial

from ... import _native
from ...data import kinds
from ..requests import Reading, Request
from .libraries import encrypted
from .old_sheets import read_old_sheets
from .old_slides import read_old_slides
from .old_word import read_old_word
from .rtf import read_rtf

_OPEN_TYPES = kinds.OPEN_TEXT_TYPES | kinds.OPEN_SLIDES_TYPES | kinds.OPEN_SHEETS_TYPES


def read_zipped(format: str, data: bytes, request: Request) -> Reading:
    return Reading.of(*_native.read_office(data, format, request))


def refuse_encrypted(data: bytes, request: Request) -> Reading:
    raise encrypted()


OFFICE_READERS: dict[str, Callable[[bytes, Request], Reading]] = {
    **dict.fromkeys(kinds.WORD_TYPES.values(), partial(read_zipped, "word")),
    **dict.fromkeys(kinds.SLIDES_TYPES.values(), partial(read_zipped, "slides")),
    **dict.fromkeys(kinds.SHEETS_TYPES.values(), partial(read_zipped, "sheets")),
    **dict.fromkeys(_OPEN_TYPES.values(), partial(read_zipped, "opendocument")),
    kinds.EPUB: partial(read_zipped, "book"),
    kinds.OLD_WORD: read_old_word,
    kinds.OLD_SLIDES: read_old_slides,
    kinds.OLD_SHEETS: read_old_sheets,
    kinds.RTF: read_rtf,
    kinds.ENCRYPTED_OFFICE: refuse_encrypted,
}
