"""The readers that run in a worker process, and not on the core's threads."""

from collections.abc import Callable

from ..data import kinds
from .mail import read_mime, read_outlook
from .office.readers import OFFICE_READERS
from .pdf import read_pdf
from .requests import Reading, Request

READERS: dict[str, Callable[[bytes, Request], Reading]] = {
    kinds.MAIL: read_mime,
    kinds.OUTLOOK: read_outlook,
    kinds.PDF: read_pdf,
    **OFFICE_READERS,
}
