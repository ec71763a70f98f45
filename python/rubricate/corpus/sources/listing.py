"""Finds the files of a source."""

import itertools
import os
from collections.abc import Mapping, Sequence
from pathlib import Path, PurePath
from typing import Any

from ...base.errors import RubricateError, brief
from ..places import Place, is_url, without_credentials
from .folders import local_file, local_files, remote_file, remote_files
from .globs import WILDCARDS, Glob
from .pieces import File, UniqueNames, described, readable

Location = str | os.PathLike[str]
Locations = Location | Sequence[Location]
_EVERYTHING = "**/*"


def list_files(
    source: Locations,
    glob: str | None,
    storage_options: Mapping[str, Any] | None = None,
) -> list[File]:
    """The files of each location in turn, in the order of their paths."""
    locations = source if isinstance(source, list | tuple) else [source]
    files = [file for one in locations for file in _files_at(one, glob, storage_options)]
    if not files:
        hint = "'**/*.html' also looks in subfolders" if glob else "check the path"
        wanted = ", ".join(map(_shown, locations)) or "an empty list"
        if glob:
            wanted += f" with glob {glob!r}"
        raise RubricateError(f"source: no file matches {wanted}; {hint}")
    return files if len(locations) == 1 else _told_apart(files)


def _shown(location: object) -> str:
    return without_credentials(str(location)) if is_url(location) else str(location)


def _files_at(
    location: object, glob: str | None, storage_options: Mapping[str, Any] | None
) -> list[File]:
    if not isinstance(location, str | os.PathLike) or not str(location):
        raise RubricateError(
            f"source: got {brief(location)}; "
            "give a folder, a glob, a file or a URL. For a DataFrame, use df.rb.enrich"
        )
    place = Place.of(location, storage_options)
    files = _local(place, glob) if place.is_local else _remote(place, glob)
    if files is None:
        raise RubricateError(f"source: {_shown(location)} does not exist; check the path")
    return files


def _local(place: Place, glob: str | None) -> list[File] | None:
    path = Path(place.path)
    if path.is_dir():
        return local_files(place, Glob.of(glob or _EVERYTHING))
    if os.path.lexists(path):
        file = local_file(place, "", path)
        return [] if file is None else [file]
    folder = Path(*itertools.takewhile(WILDCARDS.isdisjoint, path.parts))
    if folder == path:
        return None
    return local_files(Place.local(folder), Glob.of(path.relative_to(folder).as_posix()))


def _remote(place: Place, glob: str | None) -> list[File] | None:
    try:
        details = _details(place)
        if details is None:
            return _remote_matches(place)
        if details["type"] == "directory":
            return remote_files(place, Glob.of(glob or _EVERYTHING))
        return [remote_file(place, "", details)]
    except RubricateError:
        raise
    except Exception as error:  # Each store's library has errors of its own.
        raise RubricateError(
            f"source: {place} cannot be listed ({place.redacted(described(error))}); "
            "check the URL and storage_options"
        ) from None


def _details(place: Place) -> Mapping[str, Any] | None:
    try:
        details: Mapping[str, Any] = place.filesystem.info(place.path)
    except FileNotFoundError:
        return None
    return details


def _remote_matches(place: Place) -> list[File] | None:
    """The files of a URL that has wildcards in it."""
    pattern = list(itertools.dropwhile(WILDCARDS.isdisjoint, place.names))
    for _ in pattern:
        place = place.parent
    return remote_files(place, Glob.of("/".join(pattern))) if pattern else None


def _told_apart(files: list[File]) -> list[File]:
    """With several locations, a name alone could stand for two files. One found twice is one."""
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
        identity = reference, None if file.root.is_local else file.place.path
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
