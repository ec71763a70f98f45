"""Gives each reference a path of its own, for good and across processes."""

import enum
import itertools
import os
import sqlite3
import stat
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from ...base.errors import RubricateError
from .names import HASH_LENGTH, digest, key, with_suffix

VERSION = 1
BOOKKEEPING = ".rubricate"


class Holder(enum.Enum):
    """What has a path, if no reference does."""

    NOBODY = enum.auto()
    FOLDER = enum.auto()
    STRANGER = enum.auto()
    """A file or link that we did not save, and so never replace or follow."""


class Ledger:
    """One transaction's view of who has which path."""

    def __init__(self, root: str, database: sqlite3.Connection, default_file_name: str) -> None:
        self._root, self._database, self._default = root, database, default_file_name
        self._known: dict[str, str | Holder] = {BOOKKEEPING: Holder.STRANGER}
        self._folders: dict[str, str] = {"": ""}
        self.claims: list[tuple[str, str | None]] = []
        # Nothing can be in a folder that is new, which saves looking for each file.
        is_new = not database.execute("SELECT 1 FROM paths").fetchone()
        self._new = {""} if is_new and os.listdir(root) == [BOOKKEEPING] else set()  # noqa: PTH208

    def _holder(self, folder: str, name: str) -> str | Holder:
        path = folder + name
        if (known := self._known.get(key(path))) is not None:
            return known
        if folder in self._new:
            return Holder.NOBODY
        if row := self._database.execute(
            "SELECT reference FROM paths WHERE key = ?", [key(path)]
        ).fetchone():
            return Holder.FOLDER if row[0] is None else str(row[0])
        try:
            mode = os.lstat(f"{self._root}/{path}").st_mode
        except OSError:
            return Holder.NOBODY
        return Holder.FOLDER if stat.S_ISDIR(mode) else Holder.STRANGER

    def _claim(self, path: str, reference: str | None) -> None:
        self._known[key(path)] = Holder.FOLDER if reference is None else reference
        self.claims.append((key(path), reference))

    def folder(self, wanted: str) -> str:
        """The folder, with a final `/`, that stands for `wanted`: a file keeps its name from it."""
        if wanted not in self._folders:
            folder = ""
            for name in wanted.split("/"):
                for candidate in _names(name, folder + name, is_file=False):
                    if (holder := self._holder(folder, candidate)) in (
                        Holder.NOBODY,
                        Holder.FOLDER,
                    ):
                        break
                if holder is Holder.NOBODY:
                    self._claim(folder + candidate, None)
                    self._new.add(f"{folder}{candidate}/")
                folder += f"{candidate}/"
            self._folders[wanted] = folder
        return self._folders[wanted]

    def _free_path(self, reference: str, wanted: str) -> tuple[str, bool]:
        """The path, and whether it has yet to be claimed."""
        parent, _, name = wanted.rpartition("/")
        folder = self.folder(parent)
        while (holder := self._holder(folder, name)) is Holder.FOLDER:
            folder, name = f"{folder}{name}/", self._default
        if holder not in (Holder.NOBODY, reference):
            for name in _names(name, reference, is_file=True):  # noqa: B020
                if (holder := self._holder(folder, name)) in (Holder.NOBODY, reference):
                    break
        return folder + name, holder is Holder.NOBODY

    def file(self, reference: str, wanted: str, room: int | None) -> str:
        """The path of `reference`, of at most `room` characters."""
        path, is_new = self._free_path(reference, wanted)
        attempt = 0
        while room is not None and len(path) > room:
            attempt += 1
            path, is_new = self._free_path(
                reference, shortened(path, f"{attempt}:{reference}", room)
            )
        if is_new:
            self._claim(path, reference)
        return path


def _names(name: str, seed: str, *, is_file: bool) -> Iterator[str]:
    yield name
    for attempt in itertools.count():
        yield with_suffix(name, digest(f"{attempt}:{seed}"), is_file=is_file)


def shortened(path: str, seed: str, room: int | None) -> str:
    if room is None or len(path) <= room:
        return path
    parent, slash, name = path[: room - HASH_LENGTH].rpartition("/")
    return parent + slash + with_suffix(name, digest(seed), is_file=False)


@contextmanager
def open_ledger(root: str, default_file_name: str) -> Iterator[Ledger]:
    """Other threads and processes wait until the claims are stored, which is before any write."""
    path = Path(root, BOOKKEEPING, "ledger.sqlite")
    with closing(sqlite3.connect(path, timeout=0.2, isolation_level=None)) as database:
        _when_free(database, "BEGIN IMMEDIATE")
        version = database.execute("PRAGMA user_version").fetchone()[0]
        if version > VERSION:
            raise RubricateError(f"{root} is in format {version}, from a newer rubricate; upgrade")
        if version == 0:
            database.execute(
                "CREATE TABLE paths (key TEXT PRIMARY KEY, reference TEXT) WITHOUT ROWID"
            )
            database.execute(f"PRAGMA user_version = {VERSION}")
        ledger = Ledger(root, database, default_file_name)
        yield ledger
        database.executemany("INSERT INTO paths VALUES (?, ?)", ledger.claims)
        _when_free(database, "COMMIT")


def saved_files(root: str | os.PathLike[str]) -> Callable[[str], bool]:
    """A test for whether we saved a `/`-separated path below `root`. It changes nothing there."""
    path = Path(root, BOOKKEEPING, "ledger.sqlite").absolute()
    keys: set[str] = set()
    if path.is_file():
        with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as database:
            if database.execute("PRAGMA user_version").fetchone()[0]:
                rows = database.execute("SELECT key FROM paths WHERE reference IS NOT NULL")
                keys = {row[0] for row in rows}
    return lambda relative: key(relative) in keys


def _when_free(database: sqlite3.Connection, statement: str) -> None:
    """Waits in short turns, because Ctrl-C cannot break into SQLite's own wait."""
    while True:
        try:
            database.execute(statement)
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
