"""Finds the files of a source."""

import itertools
import os
import stat
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path, PurePath
from typing import Any

from ...base.errors import RubricateError, brief
from ...base.options import user_path
from ..places import Place
from .pieces import File, readable

Location = str | os.PathLike[str]
Locations = Location | Sequence[Location]
LeftOut = Callable[[Path, Path], bool]
"""Takes a folder that is searched and a file found in it, and says whether to pass over that."""
_WILDCARDS = frozenset("*?[")


def list_files(
    source: Locations,
    glob: str | None,
    left_out: LeftOut | None = None,
    storage_options: Mapping[str, Any] | None = None,
) -> list[File]:
    """The files in order. One that the source names itself is never left out."""
    locations = source if isinstance(source, list | tuple) else [source]
    files, hint = [], "'**/*.html' also looks in subfolders" if glob else "check the path"
    for location in locations:
        root, pattern = _split(location, glob)
        if pattern is None:
            files.append(_file(Place.local(root), "", root))
            continue
        place = Place.local(root)
        for below in _matching(root, pattern):
            path = root / below
            if left_out is not None and left_out(root, path):
                hint = "a run does not read its own output or the copies in its save_dir"
            else:
                files.append(_file(place, below, path))
    found = [file for file in files if file is not None]
    if not found:
        wanted = f"{source} with glob {glob!r}" if glob else source
        raise RubricateError(f"source: no file matches {wanted}; {hint}")
    if len(locations) == 1:
        return found
    # With several locations, a name alone could stand for two files.
    references = distinct_references([Path(os.path.normpath(file.path)) for file in found])
    return [
        file._replace(reference=readable(reference))
        for file, reference in zip(found, references, strict=True)
    ]


def distinct_references(paths: Sequence[PurePath]) -> list[str]:
    """Each path from the deepest folder that they share. Paths on two drives share none."""
    folders = {path.parent for path in paths}
    for base in paths[0].parents:
        if all(folder.is_relative_to(base) for folder in folders):
            return [path.relative_to(base).as_posix() for path in paths]
    return [path.as_posix() for path in paths]


def _split(location: object, glob: str | None) -> tuple[Path, str | None]:
    """A folder and the pattern to look for in it, or a file and None."""
    if not isinstance(location, str | os.PathLike) or not str(location):
        raise RubricateError(
            f"source: got {brief(location)}; "
            "give a folder, a glob or a file. For a DataFrame, use df.rb.enrich"
        )
    path = user_path(location).absolute()
    if path.is_dir():
        return path, glob or "**/*"
    if os.path.lexists(path):
        return path, None
    folder = Path(*itertools.takewhile(_WILDCARDS.isdisjoint, path.parts))
    if folder == path:
        raise RubricateError(f"source: {location} does not exist; check the path")
    return folder, path.relative_to(folder).as_posix()


def _matching(folder: Path, pattern: str) -> Iterator[str]:
    """The paths below `folder`, in order."""
    try:
        found = list(folder.glob(pattern))
    except (ValueError, NotImplementedError) as error:
        raise RubricateError(
            f"glob: {pattern!r} is no pattern ({error}); give one such as '**/*.html'"
        ) from None
    if "**" in pattern:
        found += _unlisted(folder)
    shows_hidden = any(part.startswith(".") for part in pattern.split("/"))
    for parts in sorted({match.parts[len(folder.parts) :] for match in found}):
        if shows_hidden or not any(map(_is_hidden, parts)):
            yield "/".join(parts)


def _is_hidden(name: str) -> bool:
    return name.startswith(".") or name == "_rubricate"


def _unlisted(folder: Path) -> list[Path]:
    """The subfolders that cannot be read, which `Path.glob` passes over in silence."""
    errors: list[OSError] = []
    for parent, names, _ in os.walk(folder, onerror=errors.append):
        names[:] = [name for name in names if not _is_hidden(name)]
        for link in filter(Path.is_symlink, (Path(parent, name) for name in names)):
            warnings.warn(
                f"{link} links to a folder, and is left out; add it as a source", stacklevel=1
            )
    return [Path(error.filename) for error in errors]


def _file(root: Place, below: str, path: Path) -> File | None:
    """None for a folder or a device. What cannot be read stays, to fail its row and say why."""
    name = readable(below or path.name)
    try:
        status = path.stat()
    except OSError:
        return File(root, below, name, size=0, modified=0)
    is_locked_folder = stat.S_ISDIR(status.st_mode) and not os.access(path, os.R_OK)
    if stat.S_ISREG(status.st_mode) or is_locked_folder:
        return File(root, below, name, status.st_size, status.st_mtime_ns)
    return None
