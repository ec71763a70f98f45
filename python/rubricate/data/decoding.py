"""Bytes to text."""

import re

from ..base.errors import RubricateError

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
SNIFFED = 8192
_WESTERN = "https://example.uk/"
"""Never fetched. Browsers take a site's country as a hint, and this one favours Windows-1252."""


def decode(data: bytes, charset: str | None = None, content_type: str | None = None) -> str | None:
    """The text as a browser would read it, unless `charset` is given. None for binary data."""
    if data.startswith(b"%PDF-"):
        return None
    if charset is None:
        from w3lib.encoding import html_to_unicode

        # A lone accent at the very end would pass for UTF-8 that was cut off.
        padding = b" " * data[:-3].isascii()
        text = html_to_unicode(content_type, data + padding, url=_WESTERN)[1]
        text = text[: len(text) - len(padding)]
        return None if _is_binary(text) else text
    try:
        text = data.decode(charset).removeprefix("\ufeff")
        return None if _is_binary(text) else text
    except UnicodeError as error:
        if _is_binary(data[:SNIFFED].decode(charset, "replace")):
            return None
        raise RubricateError(f"the bytes are not {charset} ({error}); check the charset") from None


def charset_of(sample: bytes) -> str:
    """The codec for a table that starts with `sample`. What its cells declare does not count."""
    from w3lib.encoding import html_to_unicode

    return html_to_unicode(None, sample.replace(b"<", b" "), url=_WESTERN)[0]


def _is_binary(text: str) -> bool:
    """One byte in ten of compressed data is a control character; text has a stray one at most."""
    head = text[:SNIFFED]
    return len(_CONTROL.findall(head)) > len(head) / 50
