"""From a reference to a path that a file system accepts."""

import base64
import hashlib
import os
import re
import unicodedata

from ..base.errors import RubricateError

HASH_LENGTH = 10
MAX_NAME_BYTES = 255
_ALL_BUT_PLAIN = re.compile(r"[^A-Za-z0-9.-]")
_DEVICE = r"(?:con|conin\$|conout\$|prn|aux|nul|(?:com|lpt)[0-9¹²³]) *(?:\.|\Z)"
"""An extension or spaces do not disguise a device's name."""
_WINDOWS = re.compile(rf'[\0-\x1f/\\:*?"<>|]|[. ]\Z|^(?={_DEVICE}).', re.IGNORECASE)
ORIGIN = re.compile(r"[A-Za-z][\w+.-]+://[^/?#]+")
"""A URL's scheme and host."""
_REFUSED = _WINDOWS if os.name == "nt" else re.compile(r"[\0/]")


def _escaped(match: re.Match[str]) -> str:
    """Norconex's spelling: each UTF-16 unit as its number between underscores."""
    units = match[0].encode("utf-16-be")
    return "".join(f"_{int.from_bytes(units[at : at + 2])}_" for at in range(0, len(units), 2))


def is_device(name: str) -> bool:
    return re.match(_DEVICE, name, re.IGNORECASE) is not None


def digest(text: str) -> str:
    return base64.b32encode(hashlib.sha256(text.encode()).digest())[:HASH_LENGTH].decode().lower()


def with_suffix(name: str, suffix: str, *, is_file: bool = True) -> str:
    """`suffix` goes before a file's extension, and the stem gives way if the name gets too long."""
    dot = name.rfind(".", max(1, len(name) - 16)) if is_file else -1
    stem, extension = (name[:dot], name[dot:]) if dot > 0 else (name, "")
    room = MAX_NAME_BYTES - len((suffix + extension).encode())
    return stem.encode()[:room].decode(errors="ignore") + suffix + extension


def safe(name: str, escape: bool) -> str:
    if escape:
        name = _ALL_BUT_PLAIN.sub(_escaped, name)
    name = _REFUSED.sub(_escaped, name)
    is_long = len(name) > MAX_NAME_BYTES // 4 and len(name.encode()) > MAX_NAME_BYTES
    return with_suffix(name, digest(name)) if is_long else name


def path_for(reference: str, pieces: list[str] | None, default_file_name: str, escape: bool) -> str:
    """The path, with `/` between its names, for the pieces of a reference."""
    if not pieces or pieces == [""]:
        raise RubricateError("a document needs a reference to be saved; give it one")
    path: list[str] = []
    for piece in pieces:
        if piece == "..":
            if not path:
                raise RubricateError("the reference leads out of save_dir; remove its '..'")
            if len(path) > _names_in_origin(reference, pieces):  # As in a browser.
                path.pop()
        elif piece and piece != ".":
            path.append(safe(piece, escape))
    if pieces[-1] in ("", ".", ".."):
        path.append(default_file_name)
    return "/".join(path)


def _names_in_origin(reference: str, pieces: list[str]) -> int:
    """How many folders a URL's scheme, host and port make."""
    origin, at, count = ORIGIN.match(reference), 0, 0
    for piece in filter(None, pieces):
        at = reference.find(piece, at)
        if origin is None or at >= origin.end():
            break
        at, count = at + len(piece), count + 1
    return count


def key(path: str) -> str:
    """The same for all paths that are one file on macOS or Windows."""
    if path.isascii():
        return path.lower()
    # Folding turns the Greek iota subscript into a letter, so the accents must be in order first.
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", path).casefold())
