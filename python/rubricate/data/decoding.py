"""Bytes to text: the core's UTF-8 check, and for anything else one call of chardet."""

import codecs
import re

from .. import _native
from ..base.errors import RubricateError

SNIFFED = 8192
"""How much of the start tells what kind of data it is."""

_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
_CHARSET = re.compile(r"""charset\s*=\s*["']?([\w.:-]+)""", re.IGNORECASE)
_DECLARATION = re.compile(rb"charset|coding", re.IGNORECASE)
_WESTERN = "cp1252"
_CLOSE_CALL = 2 / 3
"""A few accents fit several code pages. The commonest wins with this share of the best score."""


def decode(data: bytes, charset: str | None = None, content_type: str | None = None) -> str | None:
    """The text of `data`, or None if it is binary. The bytes must fit `charset`, if it is given."""
    if data.startswith(b"%PDF-"):
        return None
    if charset is not None:
        return _decode_strictly(data, charset)
    if (text := _native.utf8_text(data)) is not None:
        return text
    codec = _declared(data, content_type) or _detected(data)
    return None if codec is None else _unless_binary(data.decode(codec, "replace"))


def charset_of(sample: bytes) -> str:
    """The codec for a table that starts with `sample`. What its cells declare does not count."""
    if _native.utf8_text(sample) is not None:
        return "utf-8"
    return _detected(_DECLARATION.sub(b"", sample)) or "utf-8"


def _decode_strictly(data: bytes, charset: str) -> str | None:
    try:
        return _unless_binary(data.decode(charset))
    except UnicodeError as error:
        if _unless_binary(data[:SNIFFED].decode(charset, "replace")) is None:
            return None
        raise RubricateError(f"the bytes are not {charset} ({error}); check the charset") from None


def _unless_binary(text: str) -> str | None:
    is_binary = _native.is_binary(text[:SNIFFED].encode(errors="replace"))
    return None if is_binary else text.removeprefix("\ufeff")


def _declared(data: bytes, content_type: str | None) -> str | None:
    """The codec that `content_type` names for bytes that are no UTF-8 and have no mark."""
    label = _CHARSET.search(content_type or "")
    if label is None or data.startswith(_MARKS):
        return None
    from chardet.output_names import PREFERRED_SUPERSET
    from chardet.registry import lookup_encoding

    codec = lookup_encoding(label[1])
    if codec is None or codec.startswith("utf-8"):
        return None
    # Text that is labelled Latin-1 or Shift JIS is mostly written in Windows' wider form of it.
    return {**PREFERRED_SUPERSET, "shift_jis_2004": "cp932"}.get(codec, codec)


def _detected(data: bytes) -> str | None:
    """The codec that a mark, a declaration in the text or its letters point to. None if binary."""
    import chardet

    guesses = chardet.detect_all(
        data,
        ignore_threshold=True,
        # The code pages of DOS, old Macs and mainframes win many short Western texts by chance.
        encoding_era=chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_ISO,
        max_bytes=len(data),
        prefer_superset=True,
        compat_names=False,
    )
    close = _CLOSE_CALL * guesses[0]["confidence"]
    if any(guess["encoding"] == _WESTERN and guess["confidence"] >= close for guess in guesses):
        return _WESTERN
    return guesses[0]["encoding"]
