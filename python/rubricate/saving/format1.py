"""Ledgers of format 1: no checksums, and keys that fold case before they order accents."""

import sqlite3
import unicodedata
from pathlib import Path

from . import names

# What an iota subscript folds to. Only a key that has one can differ between the formats.
_IOTA = "\N{GREEK SMALL LETTER IOTA}"


def key(path: str) -> str:
    return unicodedata.normalize("NFC", path.casefold())


def migrate(database: sqlite3.Connection, root: str) -> None:
    """To format 2, within the caller's transaction. No saved file is touched."""
    database.execute("ALTER TABLE paths ADD COLUMN checksum BLOB")
    database.execute("ALTER TABLE paths ADD COLUMN path TEXT")
    rows = database.execute("SELECT key, reference FROM paths")
    doubtful = {old: name for old, name in rows if _IOTA in unicodedata.normalize("NFD", old)}
    if not doubtful:
        return
    # A folded key no longer says where its accents stood, but the file's name does.
    paths = (path.relative_to(root).as_posix() for path in sorted(Path(root).rglob("*")))
    moved = {key(path): names.key(path) for path in paths if key(path) in doubtful}
    database.executemany("DELETE FROM paths WHERE key = ?", [[old] for old in moved])
    # If two files now have one key, the second is as a user's own file: it is never replaced.
    database.executemany(
        "INSERT OR IGNORE INTO paths (key, reference) VALUES (?, ?)",
        [(new, doubtful[old]) for old, new in moved.items()],
    )
