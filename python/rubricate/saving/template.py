"""From a template such as `{title}{suffix}` to a path that a person can read, on every system."""

import re
import unicodedata
from collections.abc import Mapping
from pathlib import PurePosixPath
from urllib.parse import unquote

from ..base.errors import RubricateError
from .names import MAX_NAME_BYTES, ORIGIN, is_device, with_suffix

MARK = "~"
"""Sets a name apart from the letters that make it differ from an equal one."""
MAX_VALUE_BYTES = 200
_OF_REFERENCE = ("stem", "suffix")
_PLACEHOLDER = re.compile(r"\{([^{}]+)\}")
_NOT_IN_TEMPLATES = re.compile(r'[\0-\x1f\\:*?"<>|{}]')
_STAND_INS = str.maketrans(
    {"/": "-", "\\": "-", "|": "-", ":": "-", '"': "'"} | dict.fromkeys("*?<>")
)
# Marks of direction can make `gpj.exe` read as `exe.jpg`.
_UNSEEN = re.compile(r"[\s\0-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]+")
_SUFFIX = re.compile(r"\.[A-Za-z0-9]{1,10}")


def checked(template: str | None) -> str | None:
    if template is None:
        return None
    literal = _PLACEHOLDER.sub("_", template)
    if wrong := _NOT_IN_TEMPLATES.search(literal):
        raise ValueError(f"{wrong[0]!r} cannot stand in a name; write one as '{{title}}{{suffix}}'")
    if not all(part.strip(". ") for part in literal.split("/")):
        raise ValueError(
            f"{template!r} is no path below save_dir; write one as '{{title}}{{suffix}}'"
        )
    return template


def fields_in(template: str) -> list[str]:
    return [name for name in _PLACEHOLDER.findall(template) if name not in _OF_REFERENCE]


def filled(template: str, values: Mapping[str, str | None], reference: str | None) -> str:
    """A value is never more than a part of one name, and a missing one is the reference's stem."""
    stem, suffix = _stem_and_suffix(reference or "")

    def value(placeholder: re.Match[str]) -> str:
        if placeholder[1] == "suffix":
            return suffix
        if part := _readable(values.get(placeholder[1]) or "") or _readable(stem):
            return part
        raise RubricateError(
            f"name: {placeholder[0]} has no value, nor the reference a name; give one"
        )

    return "/".join(map(_acceptable, _PLACEHOLDER.sub(value, template).split("/")))


def _stem_and_suffix(reference: str) -> tuple[str, str]:
    if origin := ORIGIN.match(reference):
        reference = unquote(re.split("[?#]", reference[origin.end() :])[0])
        if not reference.strip("/"):
            return origin[0].rpartition("/")[2].rpartition("@")[2], ""
    path = PurePosixPath(reference.replace("\\", "/"))
    return (path.stem, path.suffix) if _SUFFIX.fullmatch(path.suffix) else (path.name, "")


def _readable(value: str) -> str:
    """A first dot would hide the file, and a first hyphen make its name an option of commands."""
    value = unicodedata.normalize("NFC", value[: 4 * MAX_VALUE_BYTES])
    value = _UNSEEN.sub(" ", value.replace(": ", " - ").translate(_STAND_INS))
    return value.lstrip(" .-").encode()[:MAX_VALUE_BYTES].decode(errors="ignore").rstrip(" .-")


def _acceptable(name: str) -> str:
    name = name.rstrip(". ") or "_"
    name = f"_{name}" if is_device(name) else name
    return with_suffix(name, "") if len(name.encode()) > MAX_NAME_BYTES else name
