"""Bytes to text: by the core's decoder, or by a charset that the user names."""

from .. import _native
from ..base.errors import RubricateError

SNIFFED = 8192
"""How much of the start tells what kind of data it is."""
DECODING = _native.Kernel.decode()


def decode(data: bytes, content_type: str | None = None) -> str | None:
    """The text of `data`, or None if it is binary."""
    text: str | None = DECODING.one(data, hints=[content_type])
    return text


def decode_strictly(data: bytes, charset: str) -> str | None:
    """The same for bytes that must fit `charset`, which is any of Python's."""
    start = data[:SNIFFED].decode(charset, "replace").encode(errors="replace")
    if data.startswith(b"%PDF-") or _native.is_binary(start):
        return None
    try:
        return data.decode(charset).removeprefix("\ufeff")
    except UnicodeError as error:
        raise RubricateError(f"the bytes are not {charset} ({error}); check the charset") from None
