"""The reader for each type of office file."""

from collections.abc import Callable

from ...data import kinds
from ..parsed import Parsed, Request
from .epub import read_epub
from .libraries import encrypted
from .old_word import read_old_word
from .opendocument import read_open_sheets, read_open_slides, read_open_text
from .rtf import read_rtf
from .sheets import read_old_sheets, read_sheets
from .slides import read_old_slides, read_slides
from .word import read_word


def refuse_encrypted(data: bytes, request: Request) -> Parsed:
    raise encrypted()


OFFICE_READERS: dict[str, Callable[[bytes, Request], Parsed]] = {
    **dict.fromkeys(kinds.WORD_TYPES.values(), read_word),
    **dict.fromkeys(kinds.SLIDES_TYPES.values(), read_slides),
    **dict.fromkeys(kinds.SHEETS_TYPES.values(), read_sheets),
    **dict.fromkeys(kinds.OPEN_TEXT_TYPES.values(), read_open_text),
    **dict.fromkeys(kinds.OPEN_SLIDES_TYPES.values(), read_open_slides),
    **dict.fromkeys(kinds.OPEN_SHEETS_TYPES.values(), read_open_sheets),
    kinds.OLD_WORD: read_old_word,
    kinds.OLD_SLIDES: read_old_slides,
    kinds.OLD_SHEETS: read_old_sheets,
    kinds.RTF: read_rtf,
    kinds.EPUB: read_epub,
    kinds.ENCRYPTED_OFFICE: refuse_encrypted,
}
