"""Finds the files of a source."""

import itertools
import os
from collections.abc import Mapping, Sequence
from pathlib import Path, PurePath
from typing import Any

from ..base.errors import RubricateError, brief
from .folders import local_file, local_files, remote_file, remote_files
from .globs import WILDCARDS, Glob
from .locations import Location, is_url, without_credentials
from .pieces import File, UniqueNames, described, readable

PathOrUrl = str | os.PathLike[str]
Sources = PathOrUrl | Sequence[PathOrUrl]
_EVERYTHING = "**/*"


def list_files(
    source: Sources,
    glob: str | None,
    storage_options: Mapping[str, Any] | None = None,
) -> list[File]:
    """The files of each source in turn, in the order of their paths."""
    sources = source if isinstance(source, list | tuple) else [source]
    files = [file for one in sources for file in _files_at(one, glob, storage_options)]
    if not files:
        hint = "'**/*.html' also looks in subfolders" if glob else "check the path"
        wanted = ", ".join(map(_shown, sources)) or "an empty list"
        if glob:
            wanted += f" with glob {glob!r}"
        raise RubricateError(f"source: no file matches {wanted}; {hint}")
    return files if len(sources) == 1 else _told_apart(files)


def _shown(source: object) -> str:
    return without_credentials(str(source)) if is_url(source) else str(source)


def _files_at(
    source: object, glob: str | None, storage_options: Mapping[str, Any] | None
) -> list[File]:
    if not isinstance(source, str | os.PathLike) or not str(source):
        raise RubricateError(
            f"source: got {brief(source)}; "
            "give a folder, a glob, a file or a URL. For a DataFrame, use df.rb.enrich"
        )
    location = Location.of(source, storage_options)
    files = _local(location, glob) if location.is_local else _remote(location, glob)
    if files is None:
        raise RubricateError(f"source: {_shown(source)} does not exist; check the path")
    return files


def _local(location: Location, glob: str | None) -> list[File] | None:
    path = Path(location.path)
    if path.is_dir():
        return local_files(location, Glob.of(glob or _EVERYTHING))
    if os.path.lexists(path):
        file = local_file(location, "", path)
        return [] if file is None else [file]
    folder = Path(*itertools.takewhile(WILDCARDS.isdisjoint, path.parts))
    if folder == path:
        return None
    return local_files(Location.local(folder), Glob.of(path.relative_to(folder).as_posix()))


def _remote(location: Location, glob: str | None) -> list[File] | None:
    try:
        details = _details(location)
        if details is None:
            return _remote_matches(location)
        if details["type"] == "directory":
            return remote_files(location, Glob.of(glob or _EVERYTHING))
        return [remote_file(location, "", details)]
    except RubricateError:
        raise
    except Exception as error:  # Each store's library has errors of its own.
        raise RubricateError(
            f"source: {location} cannot be listed ({location.redacted(described(error))}); "
            "check the URL and storage_options"
        ) from None


def _details(location: Location) -> Mapping[str, Any] | None:
    try:
        details: Mapping[str, Any] = location.filesystem.info(location.path)
    except FileNotFoundError:
        return None
    return details


def _remote_matches(location: Location) -> list[File] | None:
    """The files of a URL that has wildcards in it."""
    pattern = list(itertools.dropwhile(WILDCARDS.isdisjoint, location.names))
    for _ in pattern:
        location = location.parent
    return remote_files(location, Glob.of("/".join(pattern))) if pattern else None


def _told_apart(files: list[File]) -> list[File]:
    """With several sources, a name alone could stand for two files. One found twice is one."""
    paths = [PurePath(os.path.normpath(file.path)) for file in files]
    have_one_protocol = len({path.parts[0] for path in paths}) == 1
    if have_one_protocol or all(file.root.is_local for file in files):
        references = distinct_references(paths)
    else:
        references = [str(file) for file in files]
    names = UniqueNames()
    unique: dict[tuple[str, str | None], File] = {}
    for file, reference in zip(files, map(readable, references), strict=True):
        # Two URLs may differ only in their queries, which no reference shows.
        identity = reference, None if file.root.is_local else file.location.path
        if identity not in unique:
            unique[identity] = file._replace(reference=names.take(reference))
    return list(unique.values())


def distinct_references(paths: Sequence[PurePath]) -> list[str]:
    """Each path from the deepest folder that they share. Paths on two drives share none."""
    folders = {path.parent for path in paths}
    for base in paths[0].parents:
        if all(folder.is_relative_to(base) for folder in folders):
            return ["/".join(path.parts[len(base.parts) :]) for path in paths]
    return [path.as_posix() for path in paths]
