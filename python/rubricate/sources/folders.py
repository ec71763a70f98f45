"""Searches a local folder, or one in an object store."""

import hashlib
import itertools
import os
import stat
import warnings
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from .globs import ANY_DEPTH, WILDCARDS, Glob, visible
from .locations import Location
from .pieces import File, readable

_VERSION_KEYS = (
    "ETag",
    "etag",
    "generation",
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
    except OSError:
        # It stays, to fail its row and say why.
        if glob.is_deep and Path(root.path, folder).exists():
            below = folder.removesuffix("/")
            files.append(File(root, below, readable(below or root.name), size=0, modified=0))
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
    """In the order of their paths. One listing gives every size and version."""
    fixed = list(itertools.takewhile(WILDCARDS.isdisjoint, glob.parts[:-1]))
    depth = None if ANY_DEPTH in glob.parts else len(glob.parts) - len(fixed)
    start = "/".join([root.path, *fixed])
    found = root.filesystem.find(start, maxdepth=depth, detail=True)
    prefix = f"{root.path}/".lstrip("/")
    files = []
    for path, details in found.items():
        below = path.lstrip("/").removeprefix(prefix)
        # A store's console marks a folder with an empty object whose name ends in a slash.
        is_file = details["type"] == "file" and not path.endswith("/")
        if is_file and glob.matches(below.split("/")):
            files.append(remote_file(root, below, details))
    return sorted(files, key=lambda file: file.below.split("/"))


def remote_file(root: Location, below: str, details: Mapping[str, Any]) -> File:
    """A store's clock may count whole seconds, so a tag of the content is preferred."""
    version = next((details[key] for key in _VERSION_KEYS if details.get(key)), None)
    digest = hashlib.blake2b(str(version).encode(), digest_size=_VERSION_BYTES).digest()
    size = details.get("size") or 0
    return File(root, below, readable(below or root.name), size, int.from_bytes(digest))
