"""Has one file read by the reader of its format, with the files that are inside it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from .. import _native
from ..base.errors import MACHINE_FAULT, RubricateError, SetupError
from ..data import kinds
from .compressed import unpacked
from .readers import MAIL_TYPES, READERS
from .requests import Attachment, Metadata, Reading, Request

MAX_NESTING = 2
"""A compressed mail with an attachment has that many files inside each other."""


@dataclass(frozen=True)
class FileReader:
    request: Request
    call: Callable[..., Reading]
    """Calls a reader in a worker."""
    read_inner: Callable[[Attachment], Reading]
    nesting: int

    def read(self, kind: str, file: Attachment) -> Reading:
        if kind == kinds.GZIP:
            return self._unpacking(file)
        if kind in MAIL_TYPES:
            fields, files = _native.read_mail(file.data, self.request, self._rtf_body)
            parsed = Reading(**fields, attachments=list(map(Attachment._make, files)))
        else:
            parsed = self.call(READERS[kind], file.data, self.request)
        if parsed.attachments:
            parsed = _joined(parsed, [*map(self._attached, parsed.attachments)])
        return parsed._replace(content_type=kind, attachments=None)

    def _rtf_body(self, rtf: bytes) -> tuple[str | None, str | None]:
        body = _tried(partial(self.call, READERS[kinds.RTF], rtf, Request(main_content=False)))
        return body.text, body.no_text

    def _unpacking(self, file: Attachment) -> Reading:
        """A compressed file has the type of what is in it."""
        inside = unpacked(file.data)
        if self.nesting >= MAX_NESTING:
            raise RubricateError(f"the file is compressed more than {MAX_NESTING} times; unpack it")
        declared = None if "gzip" in (file.declared or "") else file.declared
        return self.read_inner(Attachment(re.sub(r"(?i)\.gz$", "", file.name), declared, inside))

    def _attached(self, attachment: Attachment) -> Reading:
        """Its name and its text. One that cannot be read does not cost the mail its own."""
        name = " ".join(attachment.name.encode(errors="replace").decode().split())
        inner = self._inner(attachment._replace(name=name))
        if inner.no_text:
            unread = [f"{name or 'an attachment'}: {inner.no_text}"]
        else:
            unread = [f"{name}/{line}" for line in _lines(inner.unread)]
        heading = _native.Builder(self.request, Metadata())
        heading.begin(level=0)
        heading.write(name)
        both = _joined(Reading(**heading.finish()), [inner], as_parts=False)
        return both._replace(unread="\n".join(unread))

    def _inner(self, attachment: Attachment) -> Reading:
        if self.nesting >= MAX_NESTING:
            return Reading(no_text="nested too deeply")
        return _tried(partial(self.read_inner, attachment))


def _tried(read: Callable[[], Reading]) -> Reading:
    try:
        return read()
    except RubricateError as error:
        if isinstance(error, SetupError) or str(error).startswith(MACHINE_FAULT):
            raise
        # Without its details and its advice, so that causes can be counted.
        return Reading(no_text=re.split(r" \(|[;:]", str(error))[0])


def _lines(unread: str | None) -> list[str]:
    return unread.split("\n") if unread else []


def _joined(first: Reading, others: list[Reading], *, as_parts: bool = True) -> Reading:
    """`first` with the texts of `others`, which are no main content, after its own."""
    worded = [part for part in (first, *others) if part.text and part.text.strip()]
    texts = [((part.text or "").rstrip(), part.outline) for part in worded]
    text, outline = _native.join_texts(texts, as_parts)
    plain = first.plain_text is not None and [part.plain_text or part.text for part in worded]
    dropped = [(*block[:2], "dropped") for part in others for block in part.blocks or ()]
    return first._replace(
        text=text,
        outline=outline,
        plain_text="\n\n".join(filter(None, plain)) if plain else None,
        unread="\n".join(line for part in (first, *others) for line in _lines(part.unread)) or None,
        blocks=first.blocks and first.blocks + dropped,
    )
