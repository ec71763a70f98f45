"""The way from a file, a string or a dict to handlers, and back to a file."""

import os
import re
import secrets
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from ..base.errors import RubricateError, brief, check_choice
from ..data.paths import user_path
from ..handlers import Handler
from . import writer
from .layout import importer_of
from .norconex3 import Model
from .reader import read_handlers
from .shapes import options_of
from .syntax import READERS
from .texts import check_size, normalised, read_text, variables_beside
from .tree import ConfigError, Node, from_python
from .variables import Variables
from .velocity import Template

Given = Mapping[str, object] | None
_STARTS_AS_XML = re.compile(r"(?:\s|#\*(?s:.*?)(?:\*#|\Z)|#.*)*+<")
_BY_FIRST_CHARACTER = {"{": "json", "/": "json", "<": "xml"}
_SUFFIXES = {".yaml": "yaml", ".yml": "yaml", ".json": "json", ".xml": "xml"}


@contextmanager
def _named(source: object) -> Iterator[None]:
    try:
        yield
    except ConfigError as error:
        raise RubricateError(f"{source}{',' if error.place else ':'} {error}") from None
    except OSError as error:
        raise RubricateError(f"{source}: {error.strerror}; check the path and its disk") from None


def _path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise RubricateError(f"got {brief(path)}; give the path of a configuration file")
    return user_path(path)


def from_dict(config: object, variables: Given, crawler: str | None) -> list[Handler]:
    with _named("the configuration"):
        return _handlers(from_python(config), Variables(variables), crawler)


def from_string(
    text: str, format: str | None, variables: Given, crawler: str | None
) -> list[Handler]:
    if not isinstance(text, str):
        raise RubricateError(f"got {brief(text)}; give the text of a configuration")
    check_choice("format", format, None, *READERS)
    with _named("the configuration"):
        check_size(text)
        return _from_text(normalised(text), format, Variables(variables), crawler)


def from_file(path: object, variables: Given, crawler: str | None) -> list[Handler]:
    path = _path(path)
    format = _SUFFIXES.get(path.suffix.lower())
    with _named(path):
        return _from_text(read_text(path), format, Variables(variables), crawler, path)


def _from_text(
    text: str,
    format: str | None,
    variables: Variables,
    crawler: str | None,
    path: Path | None = None,
) -> list[Handler]:
    if not text.strip():
        raise ConfigError("", "it is empty, so it has no handlers; add a handlers list")
    is_xml = format == "xml" if format else bool(_STARTS_AS_XML.match(text))
    if path:
        variables.beside = variables_beside(path, is_xml=is_xml)
    template = Template(text, path, variables, is_xml=is_xml)
    read = READERS[format or _BY_FIRST_CHARACTER.get(template.text.lstrip()[:1], "yaml")]
    try:
        return _handlers(read(template.text), variables, crawler)
    except ConfigError as error:
        raise ConfigError(template.origin(error.place), variables.shown(error.problem)) from None


def _handlers(root: Node, variables: Variables, crawler: str | None) -> list[Handler]:
    importer = importer_of(root, crawler, variables)
    # We state a version in all that we write, and there a `$name` is plain text.
    is_norconex = variables.fills_bare_names = not importer.get("formatVersion")
    handlers = read_handlers(importer, variables)
    return list(map(_appending, handlers)) if is_norconex else handlers


def _appending(options: Model) -> Model:
    """With `on_set="append"` where it has none, as that is what Norconex does then."""
    if "on_set" in type(options).model_fields:
        return options.model_copy(update={"on_set": vars(options)["on_set"] or "append"})
    inner = {
        option.name: tuple(map(_appending, getattr(options, option.name)))
        for option in options_of(type(options))
        if option.is_list and option.model is not None
    }
    return options.model_copy(update=inner)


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
