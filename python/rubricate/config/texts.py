"""Reads the text of a configuration, and the variable file beside it."""

import html
import re
from pathlib import Path

from ..data.decoding import decode
from .tree import ConfigError

MAX_BYTES = 2 << 20
_CONTINUED = re.compile(r"^[ \t\f]*[#!].*|(\\\\)|\\\n[ \t\f]*", re.MULTILINE)
_PROPERTY = re.compile(r"[ \t\f]*((?:[^\\=: \t\f]|\\.)++)[ \t\f]*[=:]?[ \t\f]*(.*)")
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|.?)")
_CONTROLS = {"t": "\t", "n": "\n", "r": "\r", "f": "\f"}
_ENTITY = re.compile(r"&(?:lt|gt|amp|quot|apos|#\d{1,7}|#x[0-9a-fA-F]{1,6});")


def check_size(content: str | bytes, place: str = "") -> None:
    if len(content) > MAX_BYTES:
        raise ConfigError(place, f"it is over {MAX_BYTES >> 20} MB; keep only the importer block")


def normalised(text: str) -> str:
    return re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))


def read_text(path: Path, place: str = "") -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise ConfigError(place, f"{error.strerror}; check the path and its disk") from None
    check_size(data, place)
    if (text := decode(data)) is None:
        raise ConfigError(place, "it is not text; save it as UTF-8")
    return normalised(text)


def variables_beside(path: Path, *, is_xml: bool) -> dict[str, str]:
    """Norconex pastes values into the XML, so there they are written with its entities."""
    for suffix, read in ((".properties", _properties), (".variables", _variables)):
        file = path.with_suffix(suffix)
        if file != path and file.is_file():
            values = read(read_text(file, str(file)))
            return {name: _from_xml(values[name]) for name in values} if is_xml else values
    return {}


def _from_xml(text: str) -> str:
    return _ENTITY.sub(lambda found: html.unescape(found[0]), text)


def _variables(text: str) -> dict[str, str]:
    lines = (line.partition("=") for line in text.split("\n") if not line.startswith("#"))
    return {name.strip(): value.strip() for name, equals, value in lines if equals}


def _properties(text: str) -> dict[str, str]:
    """Java's syntax."""
    lines = _CONTINUED.sub(r"\1", text).split("\n")
    entries = filter(None, map(_PROPERTY.fullmatch, lines))
    return {_unescaped(entry[1]): _unescaped(entry[2]) for entry in entries}


def _unescaped(text: str) -> str:
    def character(found: re.Match[str]) -> str:
        code = found[1]
        return chr(int(code[1:], 16)) if len(code) > 1 else _CONTROLS.get(code, code)

    # Java escapes a character beyond U+FFFF as two halves.
    halves = _ESCAPE.sub(character, text).encode("utf-16", "surrogatepass")
    return halves.decode("utf-16", "replace")
