"""Users' paths. A `Path` stands for its file's bytes, and a `str` never does."""

import os
from pathlib import Path, PurePath
from typing import Any

from ..base.errors import Fail, RubricateError, brief
from ..base.guard import guarded

Lone = str | bytes | PurePath
"""One document's content."""


def user_path(path: str | os.PathLike[str]) -> Path:
    """`Path.expanduser` fails on a name such as Word's `~$notes.docx`."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def loaded(content: Lone) -> tuple[str | bytes, str | None]:
    """The content, and the file's name, whose suffix may tell its format."""
    if isinstance(content, str | bytes):
        return content, None
    if not isinstance(content, PurePath):
        raise RubricateError(f"got {brief(content)}; pass one text, such as df.text.iloc[0]")
    return _bytes_at(content), _name(content)


def has_paths(column: object) -> bool:
    kinds = set(map(type, column)) if isinstance(column, list) else ()
    return any(issubclass(kind, PurePath) for kind in kinds)


def all_loaded(objects: list[Any], fail: Fail) -> list[Any]:
    return [
        guarded(fail, row, "reading", _bytes_at, item) if isinstance(item, PurePath) else item
        for row, item in enumerate(objects)
    ]


def names_in(column: Any) -> list[str | None] | None:
    if not has_paths(column):
        return None
    return [_name(item) if isinstance(item, PurePath) else None for item in column]


def _name(path: PurePath) -> str:
    return path.name.encode(errors="replace").decode()


def _bytes_at(path: PurePath) -> bytes:
    try:
        return user_path(path).read_bytes()
    except OSError as error:
        raise RubricateError(
            f"cannot read {brief(str(path))} ({error.strerror}); check the path"
        ) from None
