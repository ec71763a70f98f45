"""The few things that an output needs of a disk or an object store."""

import contextlib
import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any, BinaryIO, Protocol, cast

import pyarrow as pa

from ...base.errors import RubricateError
from ...base.options import as_tuple
from ...sources.locations import OBJECT_STORES, Location

_MAX_S3_COPY = 5_000_000_000
"""pyarrow copies in one request, which S3 refuses for more. s3fs copies in parts."""
_COPY_SECONDS = 3600


class Store(Protocol):
    def sizes(self, folder: str) -> dict[str, int]:
        """Of all that is in a folder, by name. A missing folder is empty."""

    def size(self, path: str) -> int | None:
        """None if there is no such file."""

    def is_folder(self, path: str) -> bool: ...

    def make_folder(self, path: str) -> None: ...

    def open(self, path: str) -> AbstractContextManager[BinaryIO]: ...

    def create(self, path: str) -> BinaryIO:
        """A stream for a new file, which lasts once it is given to `keep`."""

    def keep(self, stream: BinaryIO, path: str) -> None: ...

    def touch(self, path: str) -> None: ...

    def move(self, path: str, to: str) -> None:
        """`to` is replaced in one step. After a kill, `path` may still be there too."""

    def delete(self, path: str) -> None:
        """It need not exist."""


class Disk:
    def sizes(self, folder: str) -> dict[str, int]:
        try:
            names = os.listdir(folder)  # noqa: PTH208
        except FileNotFoundError:
            return {}
        return {name: self.size(f"{folder}/{name}") or 0 for name in names}

    def size(self, path: str) -> int | None:
        try:
            return Path(path).stat().st_size
        except FileNotFoundError:
            return None

    def is_folder(self, path: str) -> bool:
        return Path(path).is_dir()

    def make_folder(self, path: str) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)

    def open(self, path: str) -> BinaryIO:
        return Path(path).open("rb")

    def create(self, path: str) -> BinaryIO:
        return Path(path).open("xb")

    def keep(self, stream: BinaryIO, path: str) -> None:
        with stream:
            stream.flush()
            os.fsync(stream.fileno())

    def touch(self, path: str) -> None:
        Path(path).touch()

    def move(self, path: str, to: str) -> None:
        Path(path).replace(to)

    def delete(self, path: str) -> None:
        Path(path).unlink(missing_ok=True)


class Remote:
    """An object store moves a file by a copy on the server, which appears whole, and a delete."""

    def __init__(self, location: Location) -> None:
        self._location = location
        self._filesystem = location.filesystem

    def __reduce__(self) -> tuple[type, tuple[Location]]:
        return Remote, (self._location,)

    @contextmanager
    def _connected(self) -> Iterator[Any]:
        """Each driver has exceptions of its own, which may quote credentials."""
        try:
            yield self._filesystem
        except (RubricateError, pa.ArrowInvalid):
            raise
        except Exception as error:
            raise OSError(self._location.redacted(f"{type(error).__name__}: {error}")) from None

    def sizes(self, folder: str) -> dict[str, int]:
        found = []
        with self._connected() as filesystem, contextlib.suppress(FileNotFoundError):
            found = filesystem.ls(folder, detail=True)
        sizes = {info["name"].rstrip("/"): info["size"] or 0 for info in found}
        sizes.pop(folder, None)  # Some tools store an empty object for the folder itself.
        return {path.rpartition("/")[2]: size for path, size in sizes.items()}

    def size(self, path: str) -> int | None:
        with self._connected() as filesystem, contextlib.suppress(FileNotFoundError):
            info = filesystem.info(path)
            return int(info["size"]) if info["type"] == "file" else None
        return None

    def modified(self, path: str) -> float | None:
        """In seconds by the store's clock, or None if the file is gone."""
        with self._connected() as filesystem, contextlib.suppress(FileNotFoundError):
            return float(filesystem.modified(path).timestamp())
        return None

    def is_folder(self, path: str) -> bool:
        with self._connected() as filesystem:
            return bool(filesystem.isdir(path))

    def make_folder(self, path: str) -> None:
        with self._connected() as filesystem:
            # Making a folder there could make a bucket of a mistyped name.
            if OBJECT_STORES.isdisjoint(as_tuple(filesystem.protocol)):
                filesystem.makedirs(path, exist_ok=True)

    @contextmanager
    def open(self, path: str) -> Iterator[BinaryIO]:
        with self._connected() as filesystem, filesystem.open(path, "rb") as stream:
            yield stream

    def create(self, path: str) -> BinaryIO:
        return cast(BinaryIO, tempfile.TemporaryFile())

    def keep(self, stream: BinaryIO, path: str) -> None:
        stream.seek(0)
        with stream, self._connected() as filesystem, filesystem.open(path, "wb") as upload:
            shutil.copyfileobj(stream, upload)

    def touch(self, path: str) -> None:
        with self._connected() as filesystem:
            filesystem.pipe_file(path, b"")

    def move(self, path: str, to: str) -> None:
        with self._connected() as filesystem:
            is_arrows = self._location.is_arrows()
            if is_arrows and filesystem.protocol == "s3" and filesystem.size(path) > _MAX_S3_COPY:
                _upload_again(filesystem, path, to)
            elif is_arrows and filesystem.protocol in OBJECT_STORES:
                filesystem.fs.copy_file(path, to)
            elif type(filesystem).mv.__qualname__ == "AbstractFileSystem.mv":
                # That would take the paths for patterns, and not wait for a copy on Azure.
                _copy(filesystem, path, to)
            else:
                filesystem.mv(path, to)
                return
            filesystem.rm_file(path)

    def delete(self, path: str) -> None:
        with self._connected() as filesystem, contextlib.suppress(FileNotFoundError):
            filesystem.rm_file(path)


def _copy(filesystem: Any, path: str, to: str) -> None:
    """adlfs only starts a copy. Until it has ended, the new blob is empty."""
    size = filesystem.size(path)
    filesystem.cp_file(path, to)
    deadline = time.monotonic() + _COPY_SECONDS
    while filesystem.size(to) != size:
        if time.monotonic() > deadline:
            raise TimeoutError(f"the copy to {to} has not ended")
        time.sleep(1)


def _upload_again(filesystem: Any, path: str, to: str) -> None:
    with filesystem.open(path, "rb") as old:
        try:
            with filesystem.open(to, "wb") as new:
                shutil.copyfileobj(old, new)
        except BaseException:
            filesystem.rm_file(to)  # Closing it has made a file of the part that was sent.
            raise
