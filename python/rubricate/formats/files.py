"""Has one file read by the reader of its format, with the files that are inside it."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from ..base.errors import MACHINE_FAULT, RubricateError, SetupError
from ..data import kinds
from .compressed import unpacked
from .parsed import Attachment, Parsed, Request
from .readers import READERS

MAX_NESTING = 2
"""A compressed mail with an attachment has that many files inside each other."""


@dataclass(frozen=True)
class FileReader:
    request: Request
    call: Callable[..., Parsed]
    """Calls a reader, in a worker or here."""
    read_inner: Callable[[Attachment], Parsed]
    nesting: int

    def read(self, kind: str, file: Attachment) -> Parsed:
        if kind == kinds.GZIP:
            return self._unpacking(file)
        parsed = self.call(READERS[kind], file.data, self.request)
        if parsed.attachments and self.nesting < MAX_NESTING:
            texts = [parsed.text, *map(self._attached_text, parsed.attachments)]
            parsed = parsed._replace(text="\n\n".join(filter(None, texts)))
        return parsed._replace(content_type=kind, attachments=None)

    def _unpacking(self, file: Attachment) -> Parsed:
        """A compressed file has the type of what is in it."""
        inside = unpacked(file.data)
        if self.nesting >= MAX_NESTING:
            raise RubricateError(f"the file is compressed more than {MAX_NESTING} times; unpack it")
        declared = None if "gzip" in (file.declared or "") else file.declared
        return self.read_inner(Attachment(re.sub(r"(?i)\.gz$", "", file.name), declared, inside))

    def _attached_text(self, attachment: Attachment) -> str:
        """An attachment that cannot be read is only named, and does not cost the mail its text."""
        name = attachment.name.encode(errors="replace").decode()
        try:
            text = self.read_inner(attachment._replace(name=name)).text
        except RubricateError as error:
            if isinstance(error, SetupError) or str(error).startswith(MACHINE_FAULT):
                raise
            text = None
        return "\n\n".join(filter(None, [name, text and text.strip()]))
