"""Finds the files of a source."""

import itertools
import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path, PurePath
from typing import Any, NamedTuple

from ..base.errors import RubricateError, brief
from .folders import local_file, local_files, remote_file, remote_files
from .globs import WILDCARDS, Glob
from .locations import Location, is_url, options_for, without_credentials
from .options import SourceOptions
from .pieces import File, UniqueNames, described, readable

PathOrUrl = str | os.PathLike[str]
Sources = PathOrUrl | Sequence[PathOrUrl]
_EVERYTHING = "**/*"
_GONE = (404, 410)


class _Listing(NamedTuple):
    folder: Location
    """Where the search began, whether or not it found anything."""
    files: list[File]


def list_files(source: Sources, options: SourceOptions, to: str | None = None) -> list[File]:
    """The files of each source in turn, in the order of their paths. `to` shares the options."""
    sources, glob, storage = as_list(source), options.glob, options.storage_options
    listings = [
        _listing(one, glob, options_for(one, [*sources, to] if storage else [], storage))
        for one in sources
    ]
    files = [file for listing in listings for file in listing.files]
    for pattern in options.exclude:
        unwanted = Glob.of(pattern.removesuffix("/"), "exclude")
        files = [file for file in files if not _is_within(unwanted, file)]
    if not files:
        hint = "'**/*.html' also looks in subfolders" if glob else "check that it has files"
        wanted = ", ".join(map(_shown, sources)) or "an empty list"
        if glob:
            wanted += f" with glob {', '.join(map(repr, glob))}"
        if options.exclude:
            wanted += f" without {', '.join(map(repr, options.exclude))}"
        raise RubricateError(f"source: no file matches {wanted}; {hint}")
    return (
        files if len(sources) == 1 else _told_apart(files, [listing.folder for listing in listings])
    )


def _is_within(pattern: Glob, file: File) -> bool:
    """A folder that cannot be listed stands for the files in it."""
    names = (file.below or file.reference).split("/")
    return pattern.covers([*names, "*"] if file.listing_error else names)


def _matching(
    search: Callable[[Location, Glob], list[File]], folder: Location, patterns: Sequence[str]
) -> list[File]:
    if len(patterns) < 2:
        return search(folder, Glob.of(patterns[0] if patterns else _EVERYTHING))
    found = {file.below: file for one in patterns for file in search(folder, Glob.of(one))}
    return sorted(found.values(), key=lambda file: file.below.split("/"))


def as_list(source: Sources) -> Sequence[object]:
    return source if isinstance(source, list | tuple) else [source]


def _shown(source: object) -> str:
    return without_credentials(str(source)) if is_url(source) else str(source)


def _listing(
    source: object, glob: Sequence[str], storage_options: Mapping[str, Any] | None
) -> _Listing:
    if not isinstance(source, str | os.PathLike) or not str(source):
        raise RubricateError(
            f"source: got {brief(source)}; "
            "give a folder, a glob, a file or a URL. For a DataFrame, use df.rb.enrich"
        )
    location = Location.of(source, storage_options)
    listing = _local(location, glob) if location.is_local else _remote(location, glob)
    if listing is None:
        raise RubricateError(f"source: {_shown(source)} does not exist; check the path")
    return listing


def _local(location: Location, glob: Sequence[str]) -> _Listing | None:
    path = Path(location.path)
    if path.is_dir():
        return _Listing(location, _matching(local_files, location, glob))
    if os.path.lexists(path):
        file = local_file(location, "", path)
        return _Listing(location.parent, [] if file is None else [file])
    folder = Path(*itertools.takewhile(WILDCARDS.isdisjoint, path.parts))
    if folder == path:
        return None
    root, pattern = Location.local(folder), path.relative_to(folder).as_posix()
    return _Listing(root, local_files(root, Glob.of(pattern)))


def _remote(location: Location, glob: Sequence[str]) -> _Listing | None:
    try:
        details = _details(location)
        if details is None:
            return _remote_matches(location)
        if details["type"] == "directory" or _marks_folder(location, details):
            return _Listing(location, _matching(remote_files, location, glob))
        return _Listing(location.parent, [remote_file(location, "", details)])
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
    except FileNotFoundError as error:
        # fsspec says so for any answer of a web server but success, and for none at all.
        cause = error.__cause__
        if (
            location.is_web
            and isinstance(cause, Exception)
            and getattr(cause, "status", 0) not in _GONE
        ):
            raise cause from None
        return None
    return details


def _marks_folder(location: Location, details: Mapping[str, Any]) -> bool:
    """Some tools store an empty object with the very name of a folder."""
    if details.get("size") != 0 or location.is_web:
        return False
    return bool(remote_files(location, Glob.of(_EVERYTHING)))


def _remote_matches(location: Location) -> _Listing | None:
    """The files of a URL that has wildcards in it."""
    pattern = list(itertools.dropwhile(WILDCARDS.isdisjoint, location.names))
    for _ in pattern:
        location = location.parent
    if not pattern:
        return None
    return _Listing(location, remote_files(location, Glob.of("/".join(pattern))))


def _told_apart(files: list[File], folders: list[Location]) -> list[File]:
    """With several sources, a name alone could stand for two files. One found twice is one."""
    # A name in each folder counts too, so that no reference depends on which folders have files.
    anchors = [File(folder, "_", "", size=0, modified=0) for folder in folders]
    paths = [PurePath(os.path.normpath(file.path)) for file in files + anchors]
    have_one_protocol = len({path.parts[0] for path in paths}) == 1
    if have_one_protocol or all(folder.is_local for folder in folders):
        references = distinct_references(paths)[: len(files)]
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
