"""The way from a file, a string or a dict to handlers, and back to a file."""

import os
import re
import secrets
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from ..base.errors import RubricateError, brief, check_choice
from ..base.options import user_path
from ..data.decoding import decode
from ..handlers import Handler
from . import writer
from .layout import importer_of
from .reader import read_handlers
from .syntax import READERS
from .tree import ConfigError, from_python
from .variables import refuse_directives

MAX_BYTES = 2 << 20
Variables = Mapping[str, object] | None
_SUFFIXES = {".yaml": "yaml", ".yml": "yaml", ".json": "json", ".xml": "xml"}


@contextmanager
def _named(source: object) -> Iterator[None]:
    try:
        yield
    except ConfigError as error:
        raise RubricateError(f"{source}, {error}") from None
    except OSError as error:
        raise RubricateError(f"{source}: {error.strerror}; check the path and its disk") from None


def _check_size(content: str | bytes) -> None:
    if len(content) > MAX_BYTES:
        raise ConfigError("", f"it is over {MAX_BYTES >> 20} MB; keep only the importer block")


def _path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise RubricateError(f"got {brief(path)}; give the path of a configuration file")
    return user_path(path)


def from_dict(config: object, variables: Variables, crawler: str | None) -> list[Handler]:
    with _named("the configuration"):
        return read_handlers(importer_of(from_python(config), crawler), variables)


def from_string(
    text: str,
    format: str | None,
    variables: Variables,
    crawler: str | None,
    source: object = "the configuration",
) -> list[Handler]:
    if not isinstance(text, str):
        raise RubricateError(f"got {brief(text)}; give the text of a configuration")
    check_choice("format", format, None, *READERS)
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
    format = format or {"{": "json", "/": "json", "<": "xml"}.get(text.lstrip()[:1], "yaml")
    with _named(source):
        _check_size(text)
        if not text.strip():
            raise ConfigError("", "it is empty, so it has no handlers; add a handlers list")
        refuse_directives(text)
        return read_handlers(importer_of(READERS[format](text), crawler), variables)


def from_file(path: object, variables: Variables, crawler: str | None) -> list[Handler]:
    path = _path(path)
    with _named(path), path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
        _check_size(data)
    if (text := decode(data)) is None:
        raise RubricateError(f"{path} is not text; save it as UTF-8")
    return from_string(text, _SUFFIXES.get(path.suffix.lower()), variables, crawler, path)


def to_string(handlers: Iterable[Handler], format: str) -> str:
    check_choice("format", format, *READERS)
    return writer.to_string(handlers, format)


def to_file(handlers: Iterable[Handler], path: object) -> None:
    path = _path(path)
    check_choice(f"the suffix of {path}", path.suffix.lower(), *_SUFFIXES)
    text = writer.to_string(handlers, _SUFFIXES[path.suffix.lower()])
    with _named(path):
        _write_whole(Path(os.path.realpath(path)), text)


def _write_whole(path: Path, text: str) -> None:
    """Or not at all, since a file that is cut short may still load, as a shorter pipeline."""
    if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
        # A rename would replace a pipe or a read-only file. Opening it does the right thing.
        path.write_text(text, encoding="utf-8")
        return
    draft = path.with_name(f".rubricate-{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("x", encoding="utf-8") as file:
            if path.exists():
                shutil.copymode(path, draft)
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
