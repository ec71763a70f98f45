"""The readers that run in a worker process, and not on the core's threads."""

from collections.abc import Callable

from ..data import kinds
from .office.readers import OFFICE_READERS
from .pdf import read_pdf
from .requests import Reading, Request

READERS: dict[str, Callable[[bytes, Request], Reading]] = {
    kinds.PDF: read_pdf,
    **OFFICE_READERS,
}
MAIL_TYPES = (kinds.MAIL, kinds.OUTLOOK)
"""The core reads mail, and leaves only its attachments and a body in RTF to other readers."""
FILE_TYPES = frozenset([*READERS, *MAIL_TYPES])
