"""The reader for each format that the core does not read. Each runs in a worker process."""

from collections.abc import Callable

from ..data import kinds
from .mail import read_mime, read_outlook
from .notebook import read_notebook
from .office.readers import OFFICE_READERS
from .parsed import Parsed, Request
from .pdf import read_pdf

READERS: dict[str, Callable[[bytes, Request], Parsed]] = {
    kinds.MAIL: read_mime,
    kinds.NOTEBOOK: read_notebook,
    kinds.OUTLOOK: read_outlook,
    kinds.PDF: read_pdf,
    **OFFICE_READERS,
}
