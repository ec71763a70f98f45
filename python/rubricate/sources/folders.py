"""Searches a local folder, or one in an object store."""

import hashlib
import itertools
import os
import stat
import warnings
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from ..base.errors import RubricateError
from .globs import ANY_DEPTH, WILDCARDS, Glob, visible
from .locations import Location
from .pieces import File, described, readable

_VERSION_KEYS = (
    "ETag",
    "etag",
    "generation",
    "CRC",
    "LastModified",
    "Last-Modified",
    "last_modified",
    "mtime",
    "time",
    "created",
)
"""What filesystems call the detail that changes when a file is written, the surest first."""
_VERSION_BYTES = 7
"""They fit a signed 64-bit integer."""

_Entry = os.DirEntry[str] | Path


def local_files(root: Location, glob: Glob) -> list[File]:
    """In the order of their paths."""
    files: list[File] = []
    # A stack of the folders that are being gone through, as they may be nested to any depth.
    stack = [_search(root, "", glob, files)]
    while stack:
        if (subfolder := next(stack[-1], None)) is None:
            stack.pop()
        else:
            stack.append(_search(root, *subfolder, files))
    return files


def _search(
    root: Location, folder: str, glob: Glob, files: list[File]
) -> Iterator[tuple[str, Glob]]:
    """Adds one folder's files, and pauses at each subfolder that is to be searched."""
    try:
        entries = _entries(Path(root.path, folder), glob)
    except (FileNotFoundError, NotADirectoryError):
        return
    except OSError as error:
        files.append(_unlisted(root, folder.removesuffix("/"), error))
        return
    takes = glob.takes
    for entry in entries:
        name = entry.name
        try:
            is_folder = entry.is_dir()
        except OSError:  # A link to itself.
            is_folder = False
        if not is_folder:
            if takes(name) and (file := local_file(root, folder + name, entry)):
                files.append(file)
        elif inner := glob.inside(name, is_link=entry.is_symlink()):
            yield f"{folder}{name}/", inner
        elif glob.is_deep and entry.is_symlink():
            warnings.warn(
                f"{os.fspath(entry)} links to a folder, and is left out; add it as a source",
                stacklevel=1,
            )


def _unlisted(root: Location, below: str, error: Exception) -> File:
    cause = root.redacted(getattr(error, "strerror", None) or described(error))
    if not below:
        raise RubricateError(
            f"source: {root} cannot be listed ({cause}); check it and its permissions"
        )
    return File(root, below, readable(below), size=0, modified=0, listing_error=cause)


def _entries(folder: Path, glob: Glob) -> list[_Entry]:
    entries: list[_Entry] = []
    spelt_out = glob.plain_names
    if glob.needs_listing:
        with os.scandir(folder) as listing:
            entries += listing
        spelt_out &= {os.pardir}  # No listing has this one.
    entries += filter(os.path.exists, (folder / name for name in spelt_out))
    by_name = {entry.name: entry for entry in entries}
    names = sorted(by_name)
    return [by_name[name] for name in (names if glob.shows_hidden else visible(names))]


def local_file(root: Location, below: str, entry: _Entry) -> File | None:
    """None for a device. What cannot be read stays, to fail its row and say why."""
    reference = below if below and below.isascii() else readable(below or entry.name)
    try:
        status = entry.stat()
    except OSError:
        return File(root, below, reference, size=0, modified=0)
    if stat.S_ISREG(status.st_mode):
        return File(root, below, reference, status.st_size, status.st_mtime_ns)
    return None


def remote_files(root: Location, glob: Glob) -> list[File]:
    """In the order of their paths. A listing gives every size and version."""
    fixed = list(itertools.takewhile(WILDCARDS.isdisjoint, glob.parts[:-1]))
    filesystem, start = root.filesystem, "/".join([root.path, *fixed])
    prefix, files, folders = f"{root.path}/".lstrip("/"), [], [start]
    # Elsewhere fsspec's `find` goes a folder at a time, and hides the listings that fail.
    is_flat = ANY_DEPTH in glob.parts and root.is_object_store
    while folders:
        folder = folders.pop()
        try:
            found = (
                filesystem.find(folder, detail=True).values()
                if is_flat
                else filesystem.ls(folder, detail=True)
            )
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError as error:
            below = "" if folder == start else folder.lstrip("/").removeprefix(prefix)
            files.append(_unlisted(root, below, error))
            continue
        for details in found:
            path = details["name"]
            if path.strip("/") == root.path.strip("/"):
                continue
            below = path.strip("/").removeprefix(prefix)
            if details["type"] == "directory":
                if len(path.strip("/")) > len(folder.strip("/")) and glob.below(below.split("/")):
                    folders.append(path.rstrip("/"))
            # A store's console marks a folder with an empty object whose name ends in a slash.
            elif (
                details["type"] == "file"
                and not path.endswith("/")
                and glob.matches(below.split("/"))
            ):
                files.append(remote_file(root, below, details))
    return sorted(files, key=lambda file: file.below.split("/"))


def remote_file(root: Location, below: str, details: Mapping[str, Any]) -> File:
    """A store's clock may count whole seconds, so a tag of the content is preferred."""
    version = next((details[key] for key in _VERSION_KEYS if details.get(key)), None)
    digest = hashlib.blake2b(str(version).encode(), digest_size=_VERSION_BYTES).digest()
    size = details.get("size") or 0
    return File(root, below, readable(below or root.name), size, int.from_bytes(digest))
