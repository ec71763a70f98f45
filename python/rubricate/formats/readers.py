"""The reader for each format that the core does not read."""

from collections.abc import Callable

from ..data import kinds
from .parsed import Parsed
from .pdf import read_pdf
from .word import read_word

READERS: dict[str, Callable[[bytes], Parsed]] = {
    kinds.PDF: read_pdf,
    kinds.WORD: read_word,
    kinds.RTF: lambda _: Parsed(),
}
