"""Gives each copy a path of its own, for good and across processes."""

import enum
import hashlib
import itertools
import os
import re
import sqlite3
import stat
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from ..base.errors import RubricateError
from . import format1
from .names import HASH_LENGTH, digest, key, with_suffix

VERSION = 2
BOOKKEEPING = ".rubricate"
DATABASE = Path(BOOKKEEPING, "ledger.sqlite")
CHECKSUM = "sha256"
# A folder has only a key. A file that format 1 saved has no checksum or path until it is met again.
_TABLE = """CREATE TABLE paths (key TEXT PRIMARY KEY, reference TEXT, checksum BLOB, path TEXT)
    WITHOUT ROWID"""
_WAIT_SECONDS = 0.2
_MESSAGE = re.compile(r"(.+/)[0-9a-f]{16}\.eml")
_NUMBERED_MESSAGE = re.compile(r"(.+/)\d{1,9}\.eml")
"""Version 0.2.0 named the messages of a mailbox by their places in it."""


class Copy(NamedTuple):
    """What a file is: certain bytes, saved for a certain reference."""

    reference: str
    checksum: bytes


class Holder(enum.Enum):
    """What has a path, if no copy does."""

    NOBODY = enum.auto()
    FOLDER = enum.auto()
    STRANGER = enum.auto()
    """A file or link that we did not save, and so never replace or follow."""


class Ledger:
    """One transaction's view of who has which path."""

    def __init__(
        self, root: str, database: sqlite3.Connection, default_file_name: str, mark: str
    ) -> None:
        """`mark` goes between a name and the suffix that it gets if it is taken."""
        self._mark = mark
        self._root, self._database, self._default = root, database, default_file_name
        self._known: dict[str, Copy | Holder] = {BOOKKEEPING: Holder.STRANGER}
        self._folders: dict[str, str] = {"": ""}
        self._numbered: dict[str, dict[Copy, str]] = {}
        self.claims: list[tuple[str, str | None, bytes | None, str | None]] = []
        # Nothing can be in a folder that is new, which saves looking for each file.
        is_new = not database.execute("SELECT 1 FROM paths").fetchone()
        self._new = {""} if is_new and os.listdir(root) == [BOOKKEEPING] else set()  # noqa: PTH208

    def _holder(self, folder: str, name: str) -> Copy | Holder:
        path = folder + name
        if (known := self._known.get(key(path))) is not None:
            return known
        if folder in self._new:
            return Holder.NOBODY
        query = "SELECT reference, checksum FROM paths WHERE key = ?"
        if row := self._database.execute(query, [key(path)]).fetchone():
            return Holder.FOLDER if row[0] is None else Copy(row[0], row[1] or b"")
        try:
            mode = os.lstat(f"{self._root}/{path}").st_mode
        except OSError:
            return Holder.NOBODY
        return Holder.FOLDER if stat.S_ISDIR(mode) else Holder.STRANGER

    def _claim_file(self, path: str, copy: Copy) -> None:
        self._known[key(path)] = copy
        self.claims.append((key(path), *copy, path))

    def folder(self, wanted: str) -> str:
        """The folder, with a final `/`, that stands for `wanted`: a file keeps its name from it."""
        if wanted not in self._folders:
            folder = ""
            for name in wanted.split("/"):
                folder = self._subfolder(folder, name)
            self._folders[wanted] = folder
        return self._folders[wanted]

    def _subfolder(self, parent: str, wanted: str) -> str:
        for name in _names(wanted, self._mark, parent + wanted, is_file=False):
            if (holder := self._holder(parent, name)) in (Holder.NOBODY, Holder.FOLDER):
                break
        path = parent + name
        if holder is Holder.NOBODY:
            self._known[key(path)] = Holder.FOLDER
            self.claims.append((key(path), None, None, None))
            self._new.add(f"{path}/")
        return f"{path}/"

    def file(self, copy: Copy, wanted: str, room: int | None) -> str:
        """The path of `copy`, of at most `room` characters.

        A path may have been reported, so it never gets other bytes. The first bytes of a reference
        have its plain name, and later ones a name made from their checksum.
        """
        if message := _MESSAGE.fullmatch(copy.reference):
            earlier = self._numbered_messages(self.folder(wanted.rpartition("/")[0]))
            if (saved := earlier.get(Copy(message[1], copy.checksum))) is not None:
                return saved
        path, holder = self._find(
            wanted, room, copy.reference, lambda other: other.reference == copy.reference
        )
        if isinstance(holder, Copy) and not holder.checksum:
            holder = Copy(copy.reference, _checksum_of(Path(self._root, path)) or copy.checksum)
            self._claim_file(path, holder)
        if holder not in (Holder.NOBODY, copy):
            seed = f"{copy.checksum.hex()}:{copy.reference}"
            path, holder = self._find(wanted, room, seed, lambda other: other == copy)
        if holder is Holder.NOBODY:
            self._claim_file(path, copy)
        return path

    def _numbered_messages(self, folder: str) -> dict[Copy, str]:
        """The paths of a folder's messages from 0.2.0, by their mailboxes and checksums."""
        if folder not in self._numbered:
            self._numbered[folder] = {}
            if isinstance(self._holder(folder, "1.eml"), Copy):
                query = "SELECT reference, checksum, path FROM paths WHERE key BETWEEN ? AND ?"
                rows = self._database.execute(query, [key(f"{folder}0"), key(f"{folder}:")])
                for reference, checksum, path in rows:
                    if found := _NUMBERED_MESSAGE.fullmatch(reference or ""):
                        self._numbered[folder][Copy(found[1], checksum)] = path
        return self._numbered[folder]

    def _find(
        self, wanted: str, room: int | None, seed: str, is_own: Callable[[Copy], bool]
    ) -> tuple[str, Copy | Holder]:
        """The first path for `wanted` that fits in `room`, and is free or held by an own copy."""
        path, holder = self._first_open(wanted, seed, is_own)
        attempt = 0
        while room is not None and len(path) > room:
            attempt += 1
            shorter = shortened(path, f"{attempt}:{seed}", room)
            path, holder = self._first_open(shorter, seed, is_own)
        return path, holder

    def _first_open(
        self, wanted: str, seed: str, is_own: Callable[[Copy], bool]
    ) -> tuple[str, Copy | Holder]:
        parent, _, name = wanted.rpartition("/")
        folder = self.folder(parent)
        while (holder := self._holder(folder, name)) is Holder.FOLDER:
            folder, name = f"{folder}{name}/", self._default
        others = itertools.islice(_names(name, self._mark, seed, is_file=True), 1, None)
        while not (is_own(holder) if isinstance(holder, Copy) else holder is Holder.NOBODY):
            name = next(others)
            holder = self._holder(folder, name)
        return folder + name, holder


def _checksum_of(path: Path) -> bytes | None:
    if path.is_symlink() or not path.is_file():
        return None
    with path.open("rb") as file:
        return hashlib.file_digest(file, CHECKSUM).digest()


def _names(name: str, mark: str, seed: str, *, is_file: bool) -> Iterator[str]:
    yield name
    for attempt in itertools.count():
        yield with_suffix(name, mark + digest(f"{attempt}:{seed}"), is_file=is_file)


def shortened(path: str, seed: str, room: int | None) -> str:
    if room is None or len(path) <= room:
        return path
    parent, slash, name = path[: room - HASH_LENGTH].rpartition("/")
    return parent + slash + with_suffix(name, digest(seed), is_file=False)


@contextmanager
def open_ledger(root: str, default_file_name: str, mark: str = "") -> Iterator[Ledger]:
    """Other threads and processes wait until the claims are stored, which is before any write."""
    database = sqlite3.connect(Path(root, DATABASE), timeout=_WAIT_SECONDS, isolation_level=None)
    with closing(database):
        _when_free(database, "BEGIN IMMEDIATE")
        version = _version(database, root)
        if version == 0:
            database.execute(_TABLE)
        elif version == 1:
            format1.migrate(database, root)
        if version != VERSION:
            database.execute(f"PRAGMA user_version = {VERSION}")
        ledger = Ledger(root, database, default_file_name, mark)
        yield ledger
        database.executemany("REPLACE INTO paths VALUES (?, ?, ?, ?)", ledger.claims)
        _when_free(database, "COMMIT")


def saved_files(root: str | os.PathLike[str]) -> Callable[[str], bool]:
    """A test for whether we saved a `/`-separated path below `root`. It creates nothing there."""
    try:
        version, paths = _saved_paths(root)
    except sqlite3.Error as error:
        raise RubricateError(
            f"save_dir: cannot read {Path(root, DATABASE)} ({error}); restore it, or save elsewhere"
        ) from error
    key_for = format1.key if version == 1 else key

    def is_saved(path: str) -> bool:
        if key_for(path) not in paths:
            return False
        saved = paths[key_for(path)]
        # Where letter case counts, a user's A.txt can stand beside our a.txt.
        return saved in (None, path) or _is_one_file(Path(root, str(saved)), Path(root, path))

    return is_saved


def _saved_paths(root: str | os.PathLike[str]) -> tuple[int, dict[str, str | None]]:
    """The ledger's format, and each file's key with its path, where that is known."""
    if not Path(root, DATABASE).is_file():
        return 0, {}
    # Not read-only, so that SQLite can undo the half commit of a process that was killed.
    with closing(sqlite3.connect(Path(root, DATABASE), timeout=_WAIT_SECONDS)) as database:
        database.execute("BEGIN")
        _when_free(database, "SELECT 1 FROM sqlite_master")
        if (version := _version(database, root)) == 0:
            return 0, {}
        path = "NULL" if version == 1 else "path"
        query = f"SELECT key, {path} FROM paths WHERE reference IS NOT NULL"
        return version, dict(database.execute(query))


def _is_one_file(one: Path, other: Path) -> bool:
    return one.exists() and other.exists() and one.samefile(other)


def _version(database: sqlite3.Connection, root: str | os.PathLike[str]) -> int:
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    if version > VERSION:
        raise RubricateError(f"{root} is in format {version}, from a newer rubricate; upgrade")
    return version


def _when_free(database: sqlite3.Connection, statement: str) -> None:
    """Waits in short turns, because Ctrl-C cannot break into SQLite's own wait."""
    while True:
        try:
            database.execute(statement)
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
