"""The handler that saves copies."""

import os
import re
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Self

import numpy as np
import pydantic

from .. import _native
from ..base.errors import RubricateError
from ..base.options import FieldName, Length, OnSet, Options, cached
from ..data import columns
from ..data.batch import Batch
from ..data.columns import Mask
from ..data.native import each
from ..data.paths import user_path
from ..data.values import Values
from ..ops.matchers import TextMatcher, compiled
from ..saving import names, template
from ..saving.folder import save
from .base import Handler

DEFAULT_DIR = "savedDocuments"
_URL = re.compile(r"[A-Za-z][\w+.-]+://")


def _folder(path: object) -> object:
    path = os.fspath(path) if isinstance(path, os.PathLike) else path
    if isinstance(path, str) and (not path or "\0" in path):
        raise ValueError(f"{path!r} is no path; name a folder")
    if isinstance(path, str) and (url := _URL.match(path)):
        raise ValueError(f"copies cannot be saved to a URL such as {url[0]}…; name a local folder")
    return path


def _file_name(name: str) -> str:
    if name in ("", ".", "..") or names.safe(name, escape=False) != name:
        raise ValueError(f"{name!r} is no plain file name; give one such as 'index.html'")
    return name


def _pattern(pattern: str) -> str:
    _splitting(pattern)
    return pattern


@cached
def _splitting(pattern: str) -> _native.Kernel:
    return _native.Kernel.split(compiled(TextMatcher(pattern, method="regex"), whole=False))


class SaveDocument(Handler, name="SaveDocumentTransformer"):
    """Saves each document's bytes under `save_dir`, at a path made from its reference, or from a
    `name` such as "{title}{suffix}", which may hold any field and the reference's `{stem}`.

    A file appears whole or not at all. Two references never share a file, and a saved file never
    moves. `dir_split_pattern` is a Java regex for where the reference splits into folders.

    >>> handler = rb.SaveDocument("raw", path_to_field="path")
    >>> doc = handler(rb.Document("<p>Tea</p>", reference="https://example.org/tea.html"))
    >>> Path(doc.metadata["path"][0]).parts[-4:]
    ('raw', 'https', 'example.org', 'tea.html')
    """

    save_dir: Annotated[str, pydantic.BeforeValidator(_folder)] = DEFAULT_DIR
    name: Annotated[str | None, pydantic.AfterValidator(template.checked)] = None
    path_to_field: FieldName = None
    default_file_name: Annotated[str, pydantic.AfterValidator(_file_name)] = "default.file"
    dir_split_pattern: Annotated[str, pydantic.AfterValidator(_pattern)] = r"[\:/]"
    escape: bool = False
    max_path_length: Length = -1
    on_set: OnSet = None

    def __init__(self, save_dir: str | os.PathLike[str] = DEFAULT_DIR, **options: Any) -> None:
        Options.__init__(self, save_dir=save_dir, **options)

    def _anchored(self) -> Self:
        root = os.path.abspath(user_path(self.save_dir))  # noqa: PTH100 (links stay links)
        return self.model_copy(update={"save_dir": root})

    def _folders(self) -> Iterator[Path]:
        yield Path(self._anchored().save_dir).resolve()

    def _room(self, root: str) -> int | None:
        """The characters that a path may have below `root`."""
        room = self.max_path_length - len(root) - 1
        if self.max_path_length < names.HASH_LENGTH:
            return None
        if room < names.HASH_LENGTH:
            warnings.warn(
                f"max_path_length={self.max_path_length} leaves no room for a name "
                f"under {root}, so paths are not shortened",
                stacklevel=1,
            )
            return None
        return room

    def _wanted(self, batch: Batch, rows: Mask) -> dict[int, tuple[str, str]]:
        """The reference of each row, and the path that it asks for."""
        references = columns.only(batch.references, rows)
        lists = each(_splitting(self.dir_split_pattern), references, batch.fail)
        all_pieces = columns.in_python(lists)
        all_references = columns.in_python(references)
        wanted = {}
        for row in np.flatnonzero(rows & batch.outcomes.kept).tolist():
            try:
                path = names.path_for(
                    all_references[row], all_pieces[row], self.default_file_name, self.escape
                )
                wanted[row] = all_references[row], path
            except RubricateError as error:
                batch.fail(row, str(error))
        return wanted

    def _named(self, batch: Batch, rows: Mask) -> dict[int, tuple[str, str]]:
        """The same by `name`. The path stands in for a reference that is missing."""
        name = str(self.name)
        references = columns.in_python(batch.known_references() or [None] * batch.size)
        fields = {
            field: columns.in_python(batch.read(field).as_column(batch.size))
            for field in template.fields_in(name)
        }
        wanted = {}
        for row in np.flatnonzero(rows & batch.outcomes.kept).tolist():
            values = {field: column[row] for field, column in fields.items()}
            try:
                path = template.filled(name, values, references[row])
            except RubricateError as error:
                batch.fail(row, str(error))
                continue
            if self.escape:
                path = "/".join(names.safe(part, escape=True) for part in path.split("/"))
            wanted[row] = references[row] or path, path
        return wanted

    def _apply(self, batch: Batch, rows: Mask) -> None:
        contents = batch.content.as_bytes()
        wanted = (self._wanted if self.name is None else self._named)(
            batch, rows & columns.valid(contents)
        )
        paths: list[str | None] = [None] * batch.size
        if wanted:
            root = self._anchored().save_dir
            saved = save(
                root,
                wanted,
                contents,
                self.default_file_name,
                "" if self.name is None else template.MARK,
                self._room(root),
                batch.fail,
                batch.progress,
            )
            prefix = root.rstrip(os.sep) + os.sep
            for row, path in saved.items():
                paths[row] = prefix + path.replace("/", os.sep)
            batch.fields.gained[list(saved)] = True
        if self.path_to_field:
            found = Values.of(paths).within(batch.outcomes.kept)
            batch.fields.set(self.path_to_field, found, rows, on_set=self.on_set, single=True)
